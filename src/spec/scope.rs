//! The values that names have at one point of an input, and the constraints that bind them.

use std::ops::Range;

use super::error::{Span, SpecError};
use super::expression::{Expr, Measure, NameValues, Slot};
use super::syntax::{Interval, IntervalEnd, List, MOST_SUMS, NameKind, Node, Syntax};
use super::value::{Value, ValueRange};

pub struct Scope<'a> {
    syntax: &'a Syntax,
    /// For each name, one figure for each [`Measure`].
    measures: Vec<[i128; Measure::ALL.len()]>,
    /// For each name, its items if some expression takes one of them.
    items: Vec<Vec<i64>>,
    /// What each `sum` line has come to so far.
    pub sums: [i128; MOST_SUMS],
}

impl NameValues for Scope<'_> {
    fn measure(&self, slot: Slot, measure: Measure) -> Option<i128> {
        Some(self.measures[slot][measure as usize])
    }

    fn item(&self, slot: Slot, position: usize) -> Option<i128> {
        self.items.get(slot)?.get(position).map(|item| (*item).into())
    }
}

impl<'a> Scope<'a> {
    pub fn new(syntax: &'a Syntax) -> Self {
        let measures = vec![[0; Measure::ALL.len()]; syntax.names.len()];
        Self { syntax, measures, items: Vec::new(), sums: [0; MOST_SUMS] }
    }

    /// A scope with every name at one end of its range.
    pub fn at_end(syntax: &'a Syntax, end: IntervalEnd) -> Self {
        let mut scope = Self::new(syntax);
        scope.assume(0..syntax.names.len(), end);
        scope
    }

    /// `None` after an overflow or a division by zero.
    pub fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(self)
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.value(condition) == Some(1)
    }

    pub fn integer(&self, expr: &Expr, span: &Span) -> Result<i64, SpecError> {
        self.value(expr).and_then(|value| value.try_into().ok()).ok_or_else(|| {
            SpecError::new(
                span,
                "this divides by zero, takes an item that is not there, or does not fit in 64 bits",
            )
        })
    }

    pub fn range(&self, interval: &Interval, span: &Span) -> Result<ValueRange, SpecError> {
        let low = self.integer(&interval.low, span)?;
        let high = self.integer(&interval.high, span)?;
        Ok(ValueRange { low, high })
    }

    pub fn set(&mut self, slot: Slot, measure: Measure, value: i128) {
        self.measures[slot][measure as usize] = value;
    }

    /// Sets the list's index, if it has one, for the item at `position`.
    pub fn set_index(&mut self, list: &List, position: usize) {
        if let Some(index) = &list.index {
            let first = self.value(&index.first).unwrap_or(0);
            self.set(index.slot, Measure::Size, first.saturating_add(position as i128));
        }
    }

    /// Puts names that have no value yet at one end of their ranges.
    pub fn assume(&mut self, slots: Range<Slot>, end: IntervalEnd) {
        for slot in slots {
            let interval = self.syntax.names[slot].interval.as_ref();
            let value = interval.and_then(|interval| self.value(interval.end(end)));
            self.set(slot, Measure::Size, value.unwrap_or(0));
        }
    }

    /// Gives a node's name its value, and checks the constraints that this completes.
    pub fn bind(&mut self, node: &Node, value: &Value) -> Result<(), SpecError> {
        let Some(slot) = node.slot else { return Ok(()) };
        let name = &self.syntax.names[slot];
        self.set(slot, Measure::Size, value.number().into());
        if name.kind == NameKind::IntegerList {
            let first = value.items().first().map_or(0, Value::number);
            let (mut sum, mut min, mut max) = (0, first, first);
            for number in value.items().iter().map(Value::number) {
                sum += i128::from(number);
                (min, max) = (min.min(number), max.max(number));
            }
            self.set(slot, Measure::Sum, sum);
            self.set(slot, Measure::Min, min.into());
            self.set(slot, Measure::Max, max.into());
        }
        if name.is_indexed {
            self.items.resize(self.syntax.names.len(), Vec::new());
            self.items[slot] = value.items().iter().map(Value::number).collect();
        }
        for requirement in &name.requirements {
            if !self.holds(&requirement.condition) {
                let values = self.show_names_in(&requirement.condition);
                let message = format!("this does not hold for {values}");
                return Err(SpecError::new(&requirement.span, message));
            }
        }
        self.add_to_sums(slot)
    }

    fn add_to_sums(&mut self, slot: Slot) -> Result<(), SpecError> {
        for (at, sum_limit) in self.syntax.sum_limits.iter().enumerate() {
            if sum_limit.trigger != slot {
                continue;
            }
            let term = self.value(&sum_limit.term).unwrap_or(i128::MAX);
            let sum = self.sums[at].saturating_add(term);
            self.sums[at] = sum;
            let limit = self.integer(&sum_limit.limit, &sum_limit.span)?;
            if sum > limit.into() {
                let message = format!("the sum reaches {sum}, over {limit}");
                return Err(SpecError::new(&sum_limit.span, message));
            }
        }
        Ok(())
    }

    /// The values that an expression uses, as in `n = 3, len(a) = 2`.
    fn show_names_in(&self, expr: &Expr) -> String {
        let mut shown = Vec::new();
        for (slot, name) in self.syntax.names.iter().enumerate() {
            for measure in Measure::ALL {
                if !expr.uses(slot, measure) {
                    continue;
                }
                let value = self.measures[slot][measure as usize];
                shown.push(match name.kind {
                    NameKind::Integer => format!("{} = {value}", name.text),
                    _ => format!("{}({}) = {value}", measure.function_name(), name.text),
                });
            }
        }
        if shown.is_empty() { "this input".to_owned() } else { shown.join(", ") }
    }
}
