//! Puts a difference into words: which token, and what stands in its place.

use std::ops::Range;

use super::{Discrepancy, Likeness, spanned};
use crate::model::{Comparison, Difference, Excerpt, Mismatch};
use crate::text::{escape, is_blank, is_space};

/// The most columns that a quoted token takes.
const QUOTE_WIDTH: usize = 32;

/// From excerpts whose focus is the first differing byte.
pub fn first_difference(
    comparison: &Comparison,
    mut expected: Excerpt,
    mut actual: Excerpt,
) -> Discrepancy {
    let token_goes_on =
        |excerpt: &Excerpt| excerpt.bytes.get(excerpt.focus).is_some_and(|&byte| !is_space(byte));
    let follows_token = |excerpt: &Excerpt| {
        excerpt.bytes[..excerpt.focus].last().is_some_and(|&byte| !is_space(byte))
    };
    let inside_token = follows_token(&expected)
        && follows_token(&actual)
        && (token_goes_on(&expected) || token_goes_on(&actual));
    for excerpt in [&mut expected, &mut actual] {
        let start = if inside_token {
            run_before(excerpt, |byte| !is_space(byte))
        } else {
            run_from(excerpt, excerpt.focus, is_blank).end
        };
        excerpt.span = run_from(excerpt, start, |byte| !is_space(byte));
    }

    let likeness = Likeness::of(comparison);
    let at_line_ends = spanned(&expected).is_empty() && spanned(&actual).is_empty();
    let only_spacing = !inside_token
        && likeness.minds_spacing()
        && likeness.same_token(spanned(&expected), spanned(&actual));
    if only_spacing {
        for excerpt in [&mut expected, &mut actual] {
            let newline = at_line_ends && excerpt.span.start < excerpt.bytes.len();
            excerpt.span = run_before(excerpt, is_blank)..excerpt.span.start + usize::from(newline);
        }
    }
    let complaint = only_spacing.then(|| {
        let [wanted, got] = [&expected, &actual].map(|excerpt| match spanned(excerpt) {
            [] if at_line_ends => "end of output".to_owned(),
            [] => "no space".to_owned(),
            spacing => format!("\"{}\"", quote(spacing, 0)),
        });
        format!("expected {wanted}, got {got}")
    });
    located(comparison, expected, actual, complaint)
}

/// From excerpts whose span is the part that differs.
pub fn located(
    comparison: &Comparison,
    expected: Excerpt,
    actual: Excerpt,
    complaint: Option<String>,
) -> Discrepancy {
    let [wanted, got] = [&expected, &actual]
        .map(|excerpt| quote(spanned(excerpt), excerpt.focus.saturating_sub(excerpt.span.start)));
    let name = |quoted: &str, excerpt: &Excerpt| {
        if quoted.is_empty() { absence(excerpt).to_owned() } else { quoted.to_owned() }
    };
    let complaint = complaint.unwrap_or_else(|| {
        format!("expected {}, got {}", name(&wanted, &expected), name(&got, &actual))
    });
    let position = actual.position();
    Discrepancy {
        message: format!("line {}: {complaint}", position.line),
        hint: None,
        mismatch: Mismatch { position, expected: wanted, actual: got },
        difference: Difference { expected, actual, comparison: comparison.clone() },
    }
}

/// What stands where there is no token.
fn absence(excerpt: &Excerpt) -> &'static str {
    let (before, after) = excerpt.bytes.split_at(excerpt.span.start);
    let line_is_blank =
        before.iter().rfind(|&&byte| !is_blank(byte)).is_none_or(|&byte| byte == b'\n');
    let nothing_follows = excerpt.reaches_end && after.iter().all(|&byte| is_space(byte));
    match () {
        () if excerpt.is_whole() && excerpt.bytes.is_empty() => "no output",
        () if excerpt.is_whole() && excerpt.bytes.iter().all(|&byte| is_space(byte)) => {
            "only blank lines"
        }
        () if nothing_follows && (line_is_blank || after.is_empty()) => "end of output",
        () if line_is_blank => "a blank line",
        () => "end of line",
    }
}

/// A token, safe to show and cut so that its byte at `focus` is in view.
pub fn quote(token: &[u8], focus: usize) -> String {
    let whole = escape::clip(token, QUOTE_WIDTH);
    if focus < QUOTE_WIDTH - 8 || token.len() <= QUOTE_WIDTH {
        return whole;
    }
    let from = escape::glyphs(token)
        .map(|(at, _)| at)
        .find(|at| at + QUOTE_WIDTH / 2 >= focus)
        .unwrap_or(0);
    format!("…{}", escape::clip(&token[from..], QUOTE_WIDTH - 1))
}

/// Where the run of such bytes that ends at the focus starts.
fn run_before(excerpt: &Excerpt, belongs: impl Fn(u8) -> bool) -> usize {
    excerpt.bytes[..excerpt.focus]
        .iter()
        .rposition(|&byte| !belongs(byte))
        .map_or(0, |other| other + 1)
}

fn run_from(excerpt: &Excerpt, start: usize, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    start..start + excerpt.bytes[start..].iter().take_while(|&&byte| belongs(byte)).count()
}
