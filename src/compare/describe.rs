//! Puts a difference into words: which token, and what stands in its place. A diff learns from
//! [`Likeness`] what counts as different.

use std::ops::Range;

use super::rule::{self, TokenRule};
use super::stream::Stream;
use super::streaming::same_tokens;
use crate::model::{Comparison, Difference, Excerpt, Mismatch, Mode};
use crate::text::{escape, is_blank, is_space, range_in, trim_end};

/// The most columns that a quoted token takes.
const QUOTE_WIDTH: usize = 32;

/// How an output differs.
#[derive(Debug)]
pub struct Discrepancy {
    pub message: String,
    /// The message without its place.
    pub complaint: String,
    /// The settings under which the output would pass, and when they are the right ones.
    pub hint: Option<String>,
    pub mismatch: Mismatch,
    pub difference: Difference,
}

/// A difference between two texts in memory.
pub struct Located {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
    /// What to say where "expected this, got that" would not do.
    pub complaint: Option<String>,
}

/// Where an item is in its text, or the end of the text if there is no item.
pub fn span_or_end(text: &[u8], item: Option<&[u8]>) -> Range<usize> {
    match item {
        Some(item) => range_in(text, item),
        None => {
            let end = trim_end(text).len();
            end..end
        }
    }
}

/// Describes excerpts whose focus is the first differing byte.
pub fn at_focus(
    comparison: &Comparison,
    mut expected: Excerpt,
    mut actual: Excerpt,
) -> Discrepancy {
    let inside_token = follows_token(&expected)
        && follows_token(&actual)
        && (is_at_token(&expected) || is_at_token(&actual));
    for excerpt in [&mut expected, &mut actual] {
        let start = if inside_token {
            start_of_run(excerpt, |byte| !is_space(byte))
        } else {
            end_of_run(excerpt, excerpt.focus, is_blank)
        };
        excerpt.span = start..end_of_run(excerpt, start, |byte| !is_space(byte));
    }

    let likeness = Likeness::of(comparison);
    let only_spacing_differs = !inside_token
        && likeness.minds_spacing()
        && likeness.same_token(spanned(&expected), spanned(&actual));
    if only_spacing_differs {
        before_spans(comparison, expected, actual)
    } else {
        at_spans(comparison, expected, actual, None)
    }
}

/// Describes excerpts whose spans are the same, while the whitespace before the spans is not.
fn before_spans(
    comparison: &Comparison,
    mut expected: Excerpt,
    mut actual: Excerpt,
) -> Discrepancy {
    let at_line_ends = expected.span.is_empty() && actual.span.is_empty();
    for excerpt in [&mut expected, &mut actual] {
        let has_newline = at_line_ends && excerpt.span.start < excerpt.bytes.len();
        let end = excerpt.span.start + usize::from(has_newline);
        excerpt.span = start_of_run(excerpt, is_blank)..end;
    }
    let name = |excerpt: &Excerpt| match spanned(excerpt) {
        [] if at_line_ends => "end of output".to_owned(),
        [] => "no space".to_owned(),
        spacing => format!("\"{}\"", quote(spacing, 0)),
    };
    let complaint = format!("expected {}, got {}", name(&expected), name(&actual));
    at_spans(comparison, expected, actual, Some(complaint))
}

/// Describes excerpts whose span is the part that differs.
pub fn at_spans(
    comparison: &Comparison,
    expected: Excerpt,
    actual: Excerpt,
    complaint: Option<String>,
) -> Discrepancy {
    let complaint = complaint.unwrap_or_else(|| {
        format!("expected {}, got {}", name_span(&expected), name_span(&actual))
    });
    let position = actual.position();
    Discrepancy {
        message: format!("line {}: {complaint}", position.line),
        complaint,
        hint: None,
        mismatch: Mismatch {
            position,
            expected: quote_span(&expected),
            actual: quote_span(&actual),
        },
        difference: Difference { expected, actual, comparison: comparison.clone() },
    }
}

fn spanned(excerpt: &Excerpt) -> &[u8] {
    &excerpt.bytes[excerpt.span.clone()]
}

fn quote_span(excerpt: &Excerpt) -> String {
    quote(spanned(excerpt), excerpt.focus.saturating_sub(excerpt.span.start))
}

fn name_span(excerpt: &Excerpt) -> String {
    if excerpt.span.is_empty() { name_empty_span(excerpt).to_owned() } else { quote_span(excerpt) }
}

/// What stands where there is no token.
fn name_empty_span(excerpt: &Excerpt) -> &'static str {
    if excerpt.is_whole() && trim_end(&excerpt.bytes).is_empty() {
        return if excerpt.bytes.is_empty() { "no output" } else { "only blank lines" };
    }
    let (before, after) = excerpt.bytes.split_at(excerpt.span.start);
    let line_is_blank =
        before.iter().rfind(|&&byte| !is_blank(byte)).is_none_or(|&byte| byte == b'\n');
    let nothing_follows = excerpt.reaches_end && trim_end(after).is_empty();
    if nothing_follows && (line_is_blank || after.is_empty()) {
        "end of output"
    } else if line_is_blank {
        "a blank line"
    } else {
        "end of line"
    }
}

/// A token, safe to show and cut so that its byte at `focus` is in view.
pub fn quote(token: &[u8], focus: usize) -> String {
    /// So much of what follows the focus should show too.
    const AFTER_FOCUS: usize = 8;
    if focus + AFTER_FOCUS < QUOTE_WIDTH || token.len() <= QUOTE_WIDTH {
        return escape::clip(token, QUOTE_WIDTH);
    }
    let mut glyph_starts = escape::glyphs(token).map(|(at, _)| at);
    let from = glyph_starts.find(|at| at + QUOTE_WIDTH / 2 >= focus).unwrap_or(0);
    format!("…{}", escape::clip(&token[from..], QUOTE_WIDTH - 1))
}

fn is_at_token(excerpt: &Excerpt) -> bool {
    excerpt.bytes.get(excerpt.focus).is_some_and(|&byte| !is_space(byte))
}

fn follows_token(excerpt: &Excerpt) -> bool {
    excerpt.bytes[..excerpt.focus].last().is_some_and(|&byte| !is_space(byte))
}

/// Where the run of such bytes that ends at the focus starts.
fn start_of_run(excerpt: &Excerpt, belongs: impl Fn(u8) -> bool) -> usize {
    let before = &excerpt.bytes[..excerpt.focus];
    before.iter().rposition(|&byte| !belongs(byte)).map_or(0, |other| other + 1)
}

/// Where the run of such bytes that begins at `start` ends.
fn end_of_run(excerpt: &Excerpt, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    start + excerpt.bytes[start..].iter().take_while(|&&byte| belongs(byte)).count()
}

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
