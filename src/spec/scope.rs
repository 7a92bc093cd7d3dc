//! The values that names have at one point of an input, and the constraints that bind them.

use std::ops::Range;

use super::expression::{Expr, Measure, Slot};
use super::syntax::{Bounds, Flaw, Kind, List, Node, Span, Syntax, Value};

pub const MOST_TOTALS: usize = 8;

#[derive(Clone, Copy)]
pub enum End {
    Low,
    High,
}

pub struct Scope<'a> {
    syntax: &'a Syntax,
    /// For each name, one figure for each [`Measure`].
    measures: Vec<[i128; 4]>,
    /// What each `sum` line has come to so far.
    pub totals: [i128; MOST_TOTALS],
}

impl<'a> Scope<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        Self { syntax, measures: vec![[0; 4]; syntax.names.len()], totals: [0; MOST_TOTALS] }
    }

    /// With every name at one end of its range.
    pub fn at_end(syntax: &'a Syntax, end: End) -> Self {
        let mut scope = Self::new(syntax);
        scope.suppose(0..syntax.names.len(), end);
        scope
    }

    pub fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|slot, measure| Some(self.measures[slot][measure as usize]))
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) == Some(1)
    }

    pub fn integer(&self, expr: &Expr, span: &Span) -> Result<i64, Flaw> {
        let value = self.value(expr).and_then(|value| value.try_into().ok());
        value.ok_or_else(|| Flaw::new(span, "this divides by zero, or does not fit in 64 bits"))
    }

    pub fn range(&self, bounds: &Bounds, span: &Span) -> Result<(i64, i64), Flaw> {
        Ok((self.integer(&bounds.low, span)?, self.integer(&bounds.high, span)?))
    }

    pub fn set(&mut self, slot: Slot, size: i128) {
        self.measures[slot][Measure::Size as usize] = size;
    }

    pub fn set_sum(&mut self, slot: Slot, sum: i128) {
        self.measures[slot][Measure::Sum as usize] = sum;
    }

    /// Sets the list's index, if it has one, for the item at `position`.
    pub fn count_item(&mut self, list: &List, position: usize) {
        if let Some((slot, first)) = &list.index {
            self.set(*slot, self.value(first).unwrap_or(0).saturating_add(position as i128));
        }
    }

    /// Puts names that have no value yet at one end of their ranges.
    pub fn suppose(&mut self, slots: Range<Slot>, end: End) {
        for slot in slots {
            let bounds = self.syntax.names[slot].bounds.as_ref();
            let value =
                bounds.and_then(|bounds| self.value([&bounds.low, &bounds.high][end as usize]));
            self.set(slot, value.unwrap_or(0));
        }
    }

    /// Gives a node's name its value, and checks the constraints that this completes.
    pub fn bind(&mut self, node: &Node, value: &Value) -> Result<(), Flaw> {
        let Some(slot) = node.slot else { return Ok(()) };
        let name = &self.syntax.names[slot];
        self.set(slot, value.number().into());
        if name.kind == Kind::Integers {
            let items = || value.items().iter().map(|item| i128::from(item.number()));
            self.measures[slot][1..].copy_from_slice(&[
                items().sum(),
                items().min().unwrap_or(0),
                items().max().unwrap_or(0),
            ]);
        }
        if let Some((check, span)) = name.checks.iter().find(|(check, _)| !self.holds(check)) {
            return Err(Flaw::new(
                span,
                format!("this does not hold for {}", self.names_in(check)),
            ));
        }
        for (at, total) in
            self.syntax.totals.iter().enumerate().filter(|(_, total)| total.trigger == slot)
        {
            self.totals[at] =
                self.totals[at].saturating_add(self.value(&total.term).unwrap_or(i128::MAX));
            let limit = self.integer(&total.limit, &total.span)?;
            if self.totals[at] > limit.into() {
                return Err(Flaw::new(
                    &total.span,
                    format!("the sum reaches {}, over {limit}", self.totals[at]),
                ));
            }
        }
        Ok(())
    }

    /// `n = 3, len(a) = 2`.
    fn names_in(&self, expr: &Expr) -> String {
        let mut slots = expr.slots();
        slots.sort_unstable();
        slots.dedup();
        let mut shown = Vec::new();
        for slot in slots {
            let name = &self.syntax.names[slot];
            for (measure, call) in [Measure::Size, Measure::Sum, Measure::Min, Measure::Max]
                .into_iter()
                .zip(["len", "sum", "min", "max"])
            {
                let label = if name.kind == Kind::Integer {
                    name.text.clone()
                } else {
                    format!("{call}({})", name.text)
                };
                let is_used = expr.any(&|part| *part == Expr::Name(slot, measure));
                shown.extend(
                    is_used.then(|| format!("{label} = {}", self.measures[slot][measure as usize])),
                );
            }
        }
        shown.join(", ")
    }
}
