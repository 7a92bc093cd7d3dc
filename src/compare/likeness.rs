//! What a diff needs to know of a comparison, so that it marks only what counts as different.

use super::rule::{self, TokenRule};
use super::stream::Stream;
use super::streaming::same_tokens;
use crate::model::{Comparison, Mode};
use crate::text::trim_end;

/// Tells whether two tokens, or two whole lines, count as the same.
pub struct Likeness {
    mode: Mode,
    rule: TokenRule,
}

impl Likeness {
    pub fn of(comparison: &Comparison) -> Self {
        Self { mode: comparison.mode(), rule: rule::for_comparison(comparison).unwrap_or_default() }
    }

    /// Whether line endings and whitespace at the ends of lines count.
    pub fn is_strict(&self) -> bool {
        self.mode == Mode::Exact || self.rule.same_spacing
    }

    /// Whether the whitespace between tokens counts.
    pub fn minds_spacing(&self) -> bool {
        self.is_strict() || self.mode == Mode::Lines
    }

    pub fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.rule.same_token(expected, actual)
    }

    pub fn same_line(&self, mut expected: &[u8], mut actual: &[u8]) -> bool {
        if expected == actual {
            return true;
        }
        match self.mode {
            Mode::Exact => false,
            Mode::Lines => self.same_token(trim_end(expected), trim_end(actual)),
            _ => {
                let mut expected = Stream::new(&mut expected);
                let mut actual = Stream::new(&mut actual);
                same_tokens(&mut expected, &mut actual, &self.rule)
            }
        }
    }
}
