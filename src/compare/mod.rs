//! Decides whether an output matches the expected one, and where it first does not.
//! Everything works on bytes, from readers; nothing here opens a file.

mod describe;
mod hint;
mod json;
mod kattis;
mod lines;
mod number;
#[cfg(test)]
mod properties;
mod stream;
mod tokens;
mod unordered;

use std::io::Read;

use anyhow::{Result, anyhow};

pub use kattis::check_flags as check_kattis_flags;

use crate::model::{Comparison, Difference, Excerpt, Mismatch, Mode};
use number::Numbers;
use stream::Stream;
use tokens::TokenRule;

/// How an output differs.
#[derive(Debug)]
pub struct Discrepancy {
    pub message: String,
    /// The settings under which it would pass.
    pub hint: Option<String>,
    pub mismatch: Mismatch,
    pub difference: Difference,
}

/// `None` means that they match. Reading stops soon after the first difference that settles it.
pub fn compare(
    comparison: &Comparison,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> Result<Option<Discrepancy>> {
    let rule = TokenRule::of(comparison).map_err(|flaw| anyhow!(flaw))?;
    let mode = comparison.mode();
    if mode == Mode::Json || (comparison.any_order && matches!(mode, Mode::Lines | Mode::Tokens)) {
        let (mut wanted, mut got) = (Vec::new(), Vec::new());
        expected.read_to_end(&mut wanted)?;
        actual.read_to_end(&mut got)?;
        let finding = compare_whole(comparison, &rule, &wanted, &got)?;
        return Ok(finding.map(|finding| Discrepancy {
            hint: hint::by_trying(comparison, &wanted, &got),
            ..finding
        }));
    }

    let (mut expected, mut actual) = (Stream::new(expected), Stream::new(actual));
    let same = match mode {
        Mode::Exact => lines::same_bytes(&mut expected, &mut actual),
        Mode::Lines => lines::same_lines(&mut expected, &mut actual, rule.ignore_case),
        _ => tokens::same_tokens(&mut expected, &mut actual, &rule),
    };
    let finding = (!same).then(|| {
        let mut finding =
            describe::first_difference(comparison, expected.excerpt(), actual.excerpt());
        finding.hint = hint::by_reading_on(comparison, &mut expected, &mut actual).or_else(|| {
            let Difference { expected, actual, .. } = &finding.difference;
            let whole = expected.is_whole() && actual.is_whole();
            whole.then(|| hint::by_trying(comparison, &expected.bytes, &actual.bytes))?
        });
        finding
    });
    // A failed read looks like the end of the text, which must not pass for a match.
    expected.finish()?;
    actual.finish()?;
    Ok(finding)
}

/// The modes that need both texts in memory.
fn compare_whole(
    comparison: &Comparison,
    rule: &TokenRule,
    expected: &[u8],
    actual: &[u8],
) -> Result<Option<Discrepancy>> {
    let found = match comparison.mode() {
        Mode::Json => json::difference(rule, comparison.any_order, expected, actual)?,
        Mode::Lines => unordered::line_difference(rule, expected, actual),
        _ => unordered::token_difference(rule, expected, actual),
    };
    Ok(found.map(|found| {
        let (expected, actual) = (
            stream::excerpt_of(expected, found.expected),
            stream::excerpt_of(actual, found.actual),
        );
        describe::located(comparison, expected, actual, found.complaint)
    }))
}

/// A difference between two texts in memory.
struct Located {
    expected: std::ops::Range<usize>,
    actual: std::ops::Range<usize>,
    /// Where "expected this, got that" would not do.
    complaint: Option<String>,
}

/// For a diff: whether two tokens, or two whole lines, count as the same.
pub struct Likeness {
    mode: Mode,
    rule: TokenRule,
}

impl Likeness {
    pub fn of(comparison: &Comparison) -> Self {
        Self { mode: comparison.mode(), rule: TokenRule::of(comparison).unwrap_or_default() }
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

    pub fn same_line(&self, expected: &[u8], actual: &[u8]) -> bool {
        use crate::text::trim_end;
        match self.mode {
            _ if expected == actual => true,
            Mode::Exact => false,
            Mode::Lines => self.same_token(trim_end(expected), trim_end(actual)),
            _ => tokens::same_tokens(
                &mut Stream::new(&mut &*expected),
                &mut Stream::new(&mut &*actual),
                &self.rule,
            ),
        }
    }
}

impl TokenRule {
    fn of(comparison: &Comparison) -> Result<Self, String> {
        let numbers = comparison.tolerance.map_or(Numbers::AsText, Numbers::Within);
        let plain = Self { ignore_case: comparison.ignore_case, ..Self::default() };
        match comparison.mode() {
            Mode::Exact => Ok(Self::default()),
            Mode::Lines | Mode::None => Ok(plain),
            Mode::Tokens | Mode::Json => Ok(Self { numbers, ..plain }),
            Mode::Kattis => kattis::rule(&comparison.validator_flags),
        }
    }
}

/// The text of an excerpt's differing part.
fn spanned(excerpt: &Excerpt) -> &[u8] {
    &excerpt.bytes[excerpt.span.clone()]
}
