//! The values that names have at one point of an input, and the constraints that bind them.

use std::ops::Range;
use std::rc::Rc;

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
    /// For each name, its different items in order, if a later array keeps outside them.
    rising_items: Vec<Rc<[i64]>>,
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
        Self { syntax, measures, items: Vec::new(), rising_items: Vec::new(), sums: [0; MOST_SUMS] }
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

    pub fn number(&self, expr: &Expr) -> Result<i64, String> {
        self.value(expr).and_then(|value| value.try_into().ok()).ok_or_else(|| {
            "this divides by zero, takes an item that is not there, or does not fit in 64 bits"
                .to_owned()
        })
    }

    pub fn numbers(&self, interval: &Interval) -> Result<ValueRange, String> {
        Ok(ValueRange::new(self.number(&interval.low)?, self.number(&interval.high)?))
    }

    /// [`Self::number`], with an error that points into the spec.
    pub fn integer(&self, expr: &Expr, span: &Span) -> Result<i64, SpecError> {
        self.number(expr).map_err(|message| SpecError::new(span, message))
    }

    /// The same for [`Self::numbers`].
    pub fn range(&self, interval: &Interval, span: &Span) -> Result<ValueRange, SpecError> {
        self.numbers(interval).map_err(|message| SpecError::new(span, message))
    }

    pub fn name(&self, slot: Slot) -> &str {
        &self.syntax.names[slot].text
    }

    /// The different items of an array that follows some `outside`.
    pub fn rising_items(&self, slot: Slot) -> Rc<[i64]> {
        Rc::clone(&self.rising_items[slot])
    }

    /// Whether such an array has this item.
    pub fn has_item(&self, slot: Slot, number: i64) -> bool {
        self.rising_items[slot].binary_search(&number).is_ok()
    }

    /// A number or a length for the node, moved by one if it would give a balanced string an odd
    /// length.
    pub fn evened(&mut self, node: &Node, number: i64, range: ValueRange) -> i64 {
        if node.as_list().is_some_and(List::is_balanced) {
            return range.suitable_near(number, |length| length % 2 == 0);
        }
        let Some(slot) = node.slot else { return number };
        let lengths = &self.syntax.names[slot].even_lengths;
        range.suitable_near(number, |near| {
            lengths.iter().all(|length| {
                self.set(slot, Measure::Size, near.into());
                self.value(length).is_some_and(|length| length % 2 == 0)
            })
        })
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
        if !name.outsiders.is_empty() {
            let mut items: Vec<_> = value.items().iter().map(Value::number).collect();
            items.sort_unstable();
            items.dedup();
            self.rising_items.resize_with(self.syntax.names.len(), Rc::default);
            self.rising_items[slot] = items.into();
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
