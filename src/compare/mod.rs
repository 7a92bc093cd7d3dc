//! Decides whether an output matches the expected one, and where it first does not.
//! Everything works on bytes, from readers; nothing here opens a file.
//!
//! Most modes walk two streams side by side, in constant memory: see `streaming`.
//! `json` and `any_order` must look back and forth, so they hold the texts: see `in_memory`.

mod describe;
mod hint;
mod hold;
mod in_memory;
mod json;
mod number;
mod pairing;
#[cfg(test)]
mod properties;
mod rule;
mod stream;
mod streaming;
mod unordered;

use std::io::Read;

use anyhow::{Error, Result};

pub use describe::{Discrepancy, Likeness};
pub use hint::IF_SEVERAL_ANSWERS;
pub use rule::check_kattis_flags;

use crate::model::{Comparison, Difference, Mode};
use hint::LooserOutcome;
use hold::HeldText;
use rule::TokenRule;
use stream::Stream;

/// `None` means that the texts match. The output may be left unread once a difference is certain.
pub fn compare(
    comparison: &Comparison,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> Result<Option<Discrepancy>> {
    let rule = rule::for_comparison(comparison).map_err(Error::msg)?;
    if in_memory::is_needed(comparison) {
        compare_in_memory(comparison, &rule, expected, actual)
    } else {
        compare_streams(comparison, &rule, expected, actual)
    }
}

fn compare_in_memory(
    comparison: &Comparison,
    rule: &TokenRule,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> Result<Option<Discrepancy>> {
    let expected = hold::read_all(expected)?;
    let mut actual = HeldText::read_output(actual, hold::unchecked_length(&expected), |start| {
        in_memory::is_overlong(comparison, rule, &expected, start)
    })?;
    let Some(mut discrepancy) = in_memory::compare(comparison, rule, &expected, &mut actual)?
    else {
        return Ok(None);
    };
    if actual.is_whole() {
        discrepancy.hint = hint::by_trying(comparison, &expected, &actual.bytes);
    }
    Ok(Some(discrepancy))
}

fn compare_streams(
    comparison: &Comparison,
    rule: &TokenRule,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> Result<Option<Discrepancy>> {
    let mut expected = Stream::new(expected);
    let mut actual = Stream::new(actual);
    let is_same = match comparison.mode() {
        Mode::Exact => streaming::same_bytes(&mut expected, &mut actual),
        Mode::Lines => streaming::same_lines(&mut expected, &mut actual, rule.ignore_case),
        _ => streaming::same_tokens(&mut expected, &mut actual, rule),
    };
    let discrepancy = (!is_same).then(|| explain_marks(comparison, &mut expected, &mut actual));
    // A failed read looks like the end of the text, which must not pass for a match.
    expected.finish()?;
    actual.finish()?;
    Ok(discrepancy)
}

/// Describes the difference at which both streams are marked, and looks for a hint.
fn explain_marks(
    comparison: &Comparison,
    expected: &mut Stream,
    actual: &mut Stream,
) -> Discrepancy {
    let mut discrepancy = describe::at_focus(comparison, expected.excerpt(), actual.excerpt());
    let further = hint::by_reading_on(comparison, expected, actual);
    let Difference { expected, actual, .. } = &discrepancy.difference;
    let are_whole = expected.is_whole() && actual.is_whole();
    let by_trying =
        || are_whole.then(|| hint::by_trying(comparison, &expected.bytes, &actual.bytes))?;
    discrepancy.hint = match further {
        LooserOutcome::Passes(advice) => Some(advice),
        LooserOutcome::FailsBeyondCase(remark) => by_trying().or(Some(remark)),
        LooserOutcome::Fails => by_trying(),
    };
    discrepancy
}
