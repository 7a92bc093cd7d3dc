//! Narrows a range before a value is drawn from it, so that constraints seldom fail afterwards.

use super::generator::Generator;
use crate::spec::error::SpecError;
use crate::spec::expression::{Expr, Measure, Op, Slot};
use crate::spec::range::ValueRange;
use crate::spec::roles::Role;
use crate::spec::syntax::{IntervalEnd, Node};

impl Generator<'_> {
    /// The part of a range that leaves the constraints on the node's name a chance.
    pub(super) fn steer(
        &mut self,
        node: &Node,
        mut range: ValueRange,
    ) -> Result<ValueRange, SpecError> {
        if range.is_empty() {
            let ValueRange { low, high } = range;
            let message = format!("the range comes to {low}..={high}, which is empty");
            return Err(SpecError::new(&node.span, message));
        }
        let Some(slot) = node.slot else { return Ok(range) };
        for inequality in &self.syntax.names[slot].steering {
            range = range.narrow(|value| self.may_hold(inequality, slot, value));
        }
        for (at, sum) in self.syntax.sum_limits.iter().enumerate() {
            let Some(limit) = self.scope.value(&sum.limit) else { continue };
            let room = limit.saturating_sub(self.scope.sums[at]);
            let least_term = self.roles.least_terms[at];
            if sum.term.mentions(slot) && sum.term.uses_only_sizes() {
                let share = self.share_of_sum(room, least_term);
                range = self.keep_term_within(&sum.term, share, slot, range);
            } else if self.roles.get(node) == Role::Tests {
                range = range.narrow(|tests| least_term.saturating_mul(tests.into()) <= room);
            }
        }
        Ok(range)
    }

    /// How much of the room under a sum this item may take, so that later ones have enough.
    fn share_of_sum(&self, room: i128, least_term: i128) -> i128 {
        let even_share = room / (self.items_to_come + 1);
        let each_later = if self.shares_sums { least_term.max(even_share) } else { least_term };
        room.saturating_sub(each_later.saturating_mul(self.items_to_come))
    }

    /// The values of `slot` for which `term` can be at most `most`, or else just the lowest.
    fn keep_term_within(
        &mut self,
        term: &Expr,
        most: i128,
        slot: Slot,
        range: ValueRange,
    ) -> ValueRange {
        let mut fits = |value| {
            self.value_if(term, slot, value, IntervalEnd::Low).is_some_and(|term| term <= most)
        };
        if fits(range.low) { range.narrow(fits) } else { ValueRange::new(range.low, range.low) }
    }

    /// Whether an inequality holds for this value, with later names all low or all high.
    fn may_hold(&mut self, inequality: &Expr, slot: Slot, value: i64) -> bool {
        self.value_if(inequality, slot, value, IntervalEnd::Low) == Some(1)
            || self.value_if(inequality, slot, value, IntervalEnd::High) == Some(1)
    }

    /// What `expr` would come to if `slot` had this value, and every later name were at one end.
    fn value_if(&mut self, expr: &Expr, slot: Slot, value: i64, end: IntervalEnd) -> Option<i128> {
        self.scope.set(slot, Measure::Size, value.into());
        self.scope.assume(slot + 1..expr.last_slot()? + 1, end);
        self.scope.value(expr)
    }

    /// What an array's items may add up to, if a constraint has a say in that.
    pub(super) fn allowed_sums(
        &mut self,
        slot: Slot,
        length: usize,
        items: ValueRange,
    ) -> Option<ValueRange> {
        let length = length as i64;
        self.scope.set(slot, Measure::Size, length.into());
        let possible =
            ValueRange::new(items.low.saturating_mul(length), items.high.saturating_mul(length));
        let mut allowed = possible;
        for inequality in self.inequalities_on_sum(slot) {
            allowed = allowed.narrow(|sum| {
                self.scope.set(slot, Measure::Sum, sum.into());
                self.scope.holds(&inequality)
            });
        }
        (allowed != possible).then_some(allowed)
    }

    fn inequalities_on_sum(&self, slot: Slot) -> Vec<Expr> {
        let mut inequalities = Vec::new();
        for requirement in &self.syntax.names[slot].requirements {
            inequalities.extend(requirement.condition.inequalities());
        }
        for (at, sum) in self.syntax.sum_limits.iter().enumerate() {
            if sum.trigger == slot {
                let room = sum.limit.clone().with(Op::Subtract, self.scope.sums[at]);
                let even_share = room.with(Op::Divide, self.items_to_come + 1);
                inequalities.push(sum.term.clone().with(Op::AtMost, even_share));
            }
        }
        inequalities.retain(|inequality| inequality.uses(slot, Measure::Sum));
        inequalities
    }
}
