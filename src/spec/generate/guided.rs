//! Where an input that a search asks for takes its ideas in.

use super::Generator;
use super::guidance::Guidance;
use crate::spec::ideas::Guide;
use crate::spec::random::{log_uniform, one_in};
use crate::spec::syntax::{Node, Notation};
use crate::spec::value::ValueRange;

impl Generator<'_> {
    pub(super) fn guide(&self) -> Option<Guide<'_>> {
        Some(self.guidance.as_ref()?.ideas.guide)
    }

    /// Each test of many is drawn as if it were an input of its own.
    pub(super) fn begin_test(&mut self) {
        let Some(guidance) = self.guidance.as_mut().filter(|_| self.size.is_biased()) else {
            return;
        };
        *guidance = Guidance::new(guidance.ideas.guide, self.syntax.node_count, self.rng);
        for id in 0..self.distributions.len() {
            self.distributions[id] = super::pick_distribution(self.rng, self.size);
        }
    }

    /// The number that was drawn for a node, or an idea in its place.
    pub(super) fn with_idea(&mut self, node: &Node, drawn: i64, range: ValueRange) -> i64 {
        let is_open = self.size.is_biased() && !self.is_retrying;
        let Some(Guidance { ideas, shares }) = self.guidance.as_mut().filter(|_| is_open) else {
            return drawn;
        };
        match node.notation() {
            Notation::Letter(_) => ideas.letter(self.rng, range).unwrap_or(drawn),
            // Rounding goes wrong at whole numbers and at halves.
            Notation::Decimals(decimals @ 1..) if self.rng.u8(..8) < shares[node.id] => {
                let half = 5 * 10i64.pow(self.rng.u32(..*decimals));
                range.clamp(drawn / half * half)
            }
            Notation::Decimals(_) => drawn,
            Notation::Integer => {
                let is_wanted = self.rng.u8(..8) < shares[node.id];
                let number = is_wanted.then(|| ideas.number(self.rng, range)).flatten();
                ideas.note_number(number.unwrap_or(drawn));
                number.unwrap_or(drawn)
            }
        }
    }

    /// The same for the items of a list, which are free to be anything in `range`.
    pub(super) fn add_ideas(&mut self, item: &Node, numbers: &mut [i64], range: ValueRange) {
        for number in &mut *numbers {
            *number = self.with_idea(item, *number, range);
        }
        let is_open = self.size.is_biased() && !self.is_retrying && one_in(self.rng, 3);
        match (self.guidance.as_ref().filter(|_| is_open), item.notation()) {
            (Some(Guidance { ideas, .. }), Notation::Letter(alphabet)) => {
                let allowed = &alphabet[..alphabet.len().min(range.high as usize + 1)];
                ideas.echo_string(self.rng, numbers, allowed);
            }
            (Some(Guidance { ideas, .. }), _) => ideas.echo_list(self.rng, numbers, range),
            (None, _) => {}
        }
    }

    pub(super) fn note_list(&mut self, item: &Node, numbers: &[i64]) {
        match (self.guidance.as_mut().filter(|_| self.size.is_biased()), item.notation()) {
            (Some(Guidance { ideas, .. }), Notation::Letter(alphabet)) => {
                ideas.note_string(numbers.iter().map(|at| alphabet[*at as usize]).collect());
            }
            (Some(Guidance { ideas, .. }), _) => ideas.note_list(numbers),
            (None, _) => {}
        }
    }

    /// How far above its least a count of a small input is, up to `most`, if that is guided.
    pub(super) fn guided_count(&mut self, is_tests: bool, low: i64, most: u64) -> Option<u64> {
        let ideas = &self.guidance.as_ref()?.ideas;
        if is_tests {
            let tests = ideas.guide.tests;
            return Some(self.rng.u64(tests / 2..=tests).saturating_sub(low.unsigned_abs()));
        }
        match self.rng.u8(..8) {
            0 => {
                let range = ValueRange::new(low, low.saturating_add_unsigned(most));
                Some(ideas.constant(self.rng, range)?.abs_diff(low))
            }
            // Many queries about a few items, or the other way round.
            1 | 2 => Some(log_uniform(self.rng, most)),
            _ => None,
        }
    }
}
