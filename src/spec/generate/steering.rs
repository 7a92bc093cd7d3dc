//! Narrows a range before a value is drawn from it, so that constraints seldom fail afterwards.

use super::Generator;
use crate::spec::expression::{Expr, Measure, Op, Slot};
use crate::spec::roles::Role;
use crate::spec::scope::End;
use crate::spec::syntax::{Flaw, Node};

impl Generator<'_> {
    /// The part of a range that leaves the constraints on the node's name a chance.
    pub(super) fn range(&mut self, node: &Node, mut range: (i64, i64)) -> Result<(i64, i64), Flaw> {
        if range.0 > range.1 {
            return Err(Flaw::new(
                &node.span,
                format!("the range comes to {}..={}, which is empty", range.0, range.1),
            ));
        }
        let Some(slot) = node.slot else { return Ok(range) };
        for guide in &self.syntax.names[slot].guides {
            range = narrow(range, |value| {
                [End::Low, End::High]
                    .into_iter()
                    .any(|end| self.supposing(slot, value, guide, end) == Some(1))
            });
        }
        for (at, total) in self.syntax.totals.iter().enumerate() {
            let Some(limit) = self.scope.value(&total.limit) else { continue };
            let (room, least) =
                (limit.saturating_sub(self.scope.totals[at]), self.roles.least_terms[at]);
            if total.term.mentions(slot) && total.term.uses_only_sizes() {
                let each_later =
                    if self.shares_totals { least.max(room / (self.upcoming + 1)) } else { least };
                let own = room.saturating_sub(each_later.saturating_mul(self.upcoming));
                let fits = |this: &mut Self, value| {
                    this.supposing(slot, value, &total.term, End::Low)
                        .is_some_and(|term| term <= own)
                };
                range = if fits(self, range.0) {
                    narrow(range, |value| fits(self, value))
                } else {
                    (range.0, range.0)
                };
            } else if self.roles.get(node) == Role::Tests {
                range = narrow(range, |tests| least.saturating_mul(tests.into()) <= room);
            }
        }
        Ok(range)
    }

    /// What `expr` would come to if `slot` had this value, and every later name were at one end.
    fn supposing(&mut self, slot: Slot, value: i64, expr: &Expr, end: End) -> Option<i128> {
        self.scope.set(slot, value.into());
        self.scope.suppose(slot + 1..expr.last_slot()? + 1, end);
        self.scope.value(expr)
    }

    /// What an array's items may add up to, if a constraint has a say in that.
    pub(super) fn allowed_sums(
        &mut self,
        slot: Slot,
        length: usize,
        (low, high): (i64, i64),
    ) -> Option<(i64, i64)> {
        let sum = Expr::Name(slot, Measure::Sum);
        let mut limits: Vec<_> = self.syntax.names[slot]
            .checks
            .iter()
            .flat_map(|(check, _)| check.inequalities())
            .collect();
        for (at, total) in
            self.syntax.totals.iter().enumerate().filter(|(_, total)| total.trigger == slot)
        {
            let room = total
                .limit
                .clone()
                .with(Op::Subtract, self.scope.totals[at])
                .with(Op::Divide, self.upcoming + 1);
            limits.push(total.term.clone().with(Op::AtMost, room));
        }
        limits.retain(|limit| limit.any(&|part| *part == sum));
        self.scope.set(slot, length as i128);
        let possible = (low.saturating_mul(length as i64), high.saturating_mul(length as i64));
        let narrowed = limits.iter().fold(possible, |range, limit| {
            narrow(range, |value| {
                self.scope.set_sum(slot, value.into());
                self.scope.holds(limit)
            })
        });
        (narrowed != possible).then_some(narrowed)
    }
}

/// Where `holds` is true at just one end of a range, the part from that end to where it turns.
fn narrow((low, high): (i64, i64), mut holds: impl FnMut(i64) -> bool) -> (i64, i64) {
    let holds_at_low = holds(low);
    if holds_at_low == holds(high) {
        return (low, high);
    }
    let (mut good, mut bad) = if holds_at_low { (low, high) } else { (high, low) };
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        if holds(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    if holds_at_low { (low, good) } else { (good, high) }
}
