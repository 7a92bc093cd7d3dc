//! Draws one number, as its role and the input's size ask.

use super::{AMPLE_VALUES, Generator};
use crate::spec::dice::{self, simplest};
use crate::spec::expression::Expr;
use crate::spec::roles::Role;
use crate::spec::size::Size;
use crate::spec::syntax::{Bounds, Node, Notation};

impl Generator<'_> {
    pub(super) fn number(
        &mut self,
        node: &Node,
        bounds: &Bounds,
        notation: &Notation,
        (low, high): (i64, i64),
    ) -> i64 {
        let role = self.roles.get(node);
        let is_at_limit = role == Role::Parameter
            && self.size.extent().is_none()
            && bounds.high.constant().is_some();
        if matches!(role, Role::Tests | Role::Length) || is_at_limit {
            return self.count(node, low, high);
        }
        let (low, mut high) = self.within_magnitude(bounds, notation, low, high);
        // A few items numbered up to a huge n would never meet.
        if let Some(extent) =
            self.size.extent().filter(|_| self.roles.bounds_items(node) && self.rng.u8(..8) > 0)
        {
            high = high.min(simplest(low, high).saturating_add_unsigned(extent.length));
        }
        let number = self.habit(node).draw(self.rng, low, high);
        self.note_magnitude(notation, number.abs_diff(simplest(low, high)));
        number
    }

    pub(super) fn note_magnitude(&mut self, notation: &Notation, distance: u64) {
        if matches!(notation, Notation::Integer) {
            self.reached.magnitude = self.reached.magnitude.max(distance);
        }
    }

    /// An end that follows from other names is already as small as they are.
    pub(super) fn within_magnitude(
        &self,
        bounds: &Bounds,
        notation: &Notation,
        low: i64,
        high: i64,
    ) -> (i64, i64) {
        let reach = match (self.size.extent(), notation) {
            (Some(extent), Notation::Integer) => extent.magnitude,
            (Some(extent), Notation::Decimals(count)) => {
                extent.magnitude.saturating_mul(10u64.pow(*count))
            }
            _ => return (low, high),
        };
        let (origin, is_fixed) = (simplest(low, high), |end: &Expr| matches!(end, Expr::Number(_)));
        (
            if is_fixed(&bounds.low) {
                low.max(origin.saturating_sub_unsigned(reach))
            } else {
                low
            },
            if is_fixed(&bounds.high) {
                high.min(origin.saturating_add_unsigned(reach))
            } else {
                high
            },
        )
    }

    /// A number that decides how large the input is.
    pub(super) fn count(&mut self, node: &Node, low: i64, high: i64) -> i64 {
        let (role, is_axis) = (self.roles.get(node), self.roles.axis.nodes.contains(&node.id));
        let room = if self.is_odd() && role != Role::Parameter {
            AMPLE_VALUES.saturating_sub(self.kept)
        } else {
            u64::MAX
        };
        let reach = high.abs_diff(low).min(room);
        let one_test = u64::from(low < 1).min(reach);
        let above_low = match self.size {
            Size::UpTo(extent) => {
                let few_tests =
                    if role == Role::Tests && self.rng.u8(..8) > 0 { 3 } else { u64::MAX };
                let reach = reach.min(extent.length).min(few_tests);
                match self.rng.u8(..10) {
                    0 => 0,
                    1..=3 => reach,
                    _ => self.rng.u64(..=reach),
                }
            }
            Size::Scaled(size) if is_axis => {
                let scaled =
                    i128::from(high) * i128::from(size) / i128::from(self.roles.axis.limit);
                (scaled - i128::from(low)).clamp(0, reach.into()) as u64
            }
            // Under a sum, the slowest input of a size is most often the one with the fewest tests.
            Size::Scaled(_) if role == Role::Tests && !self.syntax.totals.is_empty() => one_test,
            Size::Largest if role == Role::Tests => {
                self.roles.tests_to_fill.saturating_sub(low).max(0).unsigned_abs().min(reach)
            }
            Size::LargeAndOdd if role == Role::Tests && self.rng.bool() => one_test,
            Size::Reaching(_) if role == Role::Tests => one_test,
            Size::Reaching(extent) => reach.min(extent.length),
            _ => reach,
        };
        let stepped_back = if self.is_retrying && !matches!(self.size, Size::UpTo(_)) {
            dice::scattered(self.rng, above_low)
        } else {
            0
        };
        let count = low.saturating_add_unsigned(above_low - stepped_back);
        let reached = if role == Role::Parameter {
            &mut self.reached.magnitude
        } else {
            &mut self.reached.length
        };
        *reached = (*reached).max(above_low);
        if is_axis {
            self.on_axis = self.on_axis.max(count);
        }
        count
    }
}
