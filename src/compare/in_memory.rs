//! `json` and `any_order`, which work on texts in memory.
//!
//! Nothing is built from a text but a batch of its items' offsets (see `pairing`), so the two
//! texts and all work on them take about three times the size of one.

use anyhow::{Result, ensure};

use super::describe::{self, Discrepancy};
use super::hold::HeldText;
use super::json;
use super::rule::TokenRule;
use super::stream::excerpt_of;
use super::unordered::TextItems;
use crate::model::{Comparison, Mode};

pub fn is_needed(comparison: &Comparison) -> bool {
    match comparison.mode() {
        Mode::Json => true,
        Mode::Lines | Mode::Tokens => comparison.order.is_free(),
        _ => false,
    }
}

/// Whether an output with this `start` can be judged without holding any more of it.
pub fn is_overlong(
    comparison: &Comparison,
    rule: &TokenRule,
    expected: &[u8],
    start: &[u8],
) -> bool {
    match comparison.mode() {
        Mode::Json => json::is_overlong(expected, start),
        mode => TextItems::new(mode, rule).is_overlong(expected, start),
    }
}

/// `actual` must be whole, unless [`is_overlong`] said that it need not be.
pub fn compare(
    comparison: &Comparison,
    rule: &TokenRule,
    expected: &[u8],
    actual: &mut HeldText,
) -> Result<Option<Discrepancy>> {
    // Offsets are kept in 32 bits.
    ensure!(
        u32::try_from(expected.len().max(actual.bytes.len())).is_ok(),
        "`json` and `any_order` compare texts of up to 4 GB; use a checker"
    );
    let located = match comparison.mode() {
        Mode::Json => json::difference(rule, comparison.order, expected, actual)?,
        mode => TextItems::new(mode, rule).difference(expected, actual)?,
    };
    Ok(located.map(|located| {
        let expected = excerpt_of(expected, located.expected, true);
        let actual = excerpt_of(&actual.bytes, located.actual, actual.is_whole());
        describe::at_spans(comparison, expected, actual, located.complaint)
    }))
}
