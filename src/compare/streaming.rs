//! The modes that walk two streams side by side: `exact`, `lines`, `tokens` and `kattis`. On a
//! difference, both streams are left marked at it.

use super::number::LONGEST_NUMBER;
use super::rule::TokenRule;
use super::stream::{Stream, common_prefix, skip_common};
use crate::text::{is_blank, is_space};

pub fn same_bytes(expected: &mut Stream, actual: &mut Stream) -> bool {
    skip_common(expected, actual, false);
    expected.mark();
    actual.mark();
    expected.peek().is_none() && actual.peek().is_none()
}

pub fn same_lines(expected: &mut Stream, actual: &mut Stream, ignore_case: bool) -> bool {
    loop {
        skip_common(expected, actual, ignore_case);
        expected.mark();
        actual.mark();
        // Where the bytes part, both lines must have only whitespace left.
        match (expected.skip_while(is_blank), actual.skip_while(is_blank)) {
            (Some(b'\n'), Some(b'\n')) => {}
            (None, Some(b'\n') | None) => return only_blank_lines_left(actual),
            (Some(b'\n'), None) => return only_blank_lines_left(expected),
            _ => return false,
        }
    }
}

fn only_blank_lines_left(stream: &mut Stream) -> bool {
    let more = stream.skip_while(is_space);
    stream.mark();
    more.is_none()
}

pub fn same_tokens(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) -> bool {
    loop {
        skip_common(expected, actual, rule.ignore_case);
        expected.mark();
        actual.mark();
        if expected.peek().is_none() && actual.peek().is_none() {
            return true;
        }
        let is_harmless = if only_spacing_differs(expected, actual) {
            skip_spacing(expected, actual, rule)
        } else {
            skip_close_numbers(expected, actual, rule)
        };
        if !is_harmless {
            return false;
        }
        if !rule.same_spacing {
            skip_plain_matches(expected, actual, rule);
        }
    }
}

/// With both cursors at the first differing byte, whether that lies between tokens.
fn only_spacing_differs(expected: &mut Stream, actual: &mut Stream) -> bool {
    let expected_has_gap = expected.peek().is_none_or(is_space);
    let actual_has_gap = actual.peek().is_none_or(is_space);
    let follows_token = expected.behind().last().is_some_and(|&byte| !is_space(byte));
    if follows_token {
        expected_has_gap && actual_has_gap
    } else {
        expected_has_gap || actual_has_gap
    }
}

/// Passes the whitespace in both texts. False if it counts, or if just one text ends after it.
fn skip_spacing(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) -> bool {
    let expected_ends = expected.skip_while(is_space).is_none();
    let actual_ends = actual.skip_while(is_space).is_none();
    if rule.same_spacing {
        return false;
    }
    if expected_ends != actual_ends {
        expected.mark();
        actual.mark();
        return false;
    }
    true
}

/// With both cursors at the first differing byte of a token, passes it if the numbers are close.
fn skip_close_numbers(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) -> bool {
    if !rule.has_tolerance() {
        return false;
    }
    let wanted = token_at_cursor(expected);
    let got = token_at_cursor(actual);
    let is_close = rule.numbers.same(&wanted.text, &got.text);
    if is_close {
        expected.advance(wanted.bytes_ahead);
        actual.advance(got.bytes_ahead);
    }
    is_close
}

pub struct TokenAtCursor {
    /// The token, cut once it is too long for a number.
    pub text: Vec<u8>,
    /// How much of `text` lies after the cursor.
    bytes_ahead: usize,
}

pub fn token_at_cursor(stream: &mut Stream) -> TokenAtCursor {
    const LONGEST: usize = LONGEST_NUMBER + 1;
    let backwards = stream.behind().iter().rev().take(LONGEST);
    let bytes_behind = backwards.take_while(|&&byte| !is_space(byte)).count();
    stream.retreat(bytes_behind);
    let window = stream.ahead(LONGEST);
    let window = &window[..window.len().min(LONGEST)];
    let text = window[..token_length(window)].to_vec();
    stream.advance(bytes_behind);
    TokenAtCursor { bytes_ahead: text.len() - bytes_behind, text }
}

/// The quick way through texts that differ a little everywhere: passes the matching tokens that
/// lie whole in both windows, and leaves all else, from any doubt on, to the careful loop.
/// Both cursors must be between tokens.
fn skip_plain_matches(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) {
    /// After so many bytes of identical tokens, comparing by blocks is likely to be faster.
    const IDENTICAL_RUN: usize = 256;
    let expected_window = expected.ahead(1);
    let actual_window = actual.ahead(1);
    let mut expected_passed = 0;
    let mut actual_passed = 0;
    let mut identical = 0;
    while identical < IDENTICAL_RUN {
        let wanted_start = after_spaces(expected_window, expected_passed);
        let got_start = after_spaces(actual_window, actual_passed);
        let wanted = &expected_window[wanted_start..];
        let got = &actual_window[got_start..];

        let wanted_length = token_length(wanted);
        let same_text = common_prefix(wanted, got) >= wanted_length
            && got.get(wanted_length).is_some_and(|&byte| is_space(byte));
        let got_length = if same_text { wanted_length } else { token_length(got) };
        if wanted_length >= wanted.len() || got_length >= got.len() {
            break;
        }
        if !same_text && !rule.same_token(&wanted[..wanted_length], &got[..got_length]) {
            break;
        }

        let same_gap = wanted_start - expected_passed == got_start - actual_passed
            && wanted[wanted_length] == got[got_length];
        identical = if same_text && same_gap { identical + wanted_length + 1 } else { 0 };
        expected_passed = wanted_start + wanted_length + 1;
        actual_passed = got_start + got_length + 1;
    }
    expected.advance(expected_passed);
    actual.advance(actual_passed);
}

#[inline]
fn after_spaces(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(|&byte| is_space(byte)) {
        at += 1;
    }
    at
}

/// How many bytes come before the first whitespace, found sixteen at a time.
#[inline]
fn token_length(text: &[u8]) -> usize {
    const ONES: u128 = u128::MAX / 0xFF;
    let mut length = 0;
    while let Some(block) = text[length..].first_chunk() {
        let block = u128::from_le_bytes(*block);
        // The lowest set bit marks the first byte that is a space or below.
        let low = block.wrapping_sub(ONES * 0x21) & !block & (ONES * 0x80);
        length += low.trailing_zeros() as usize / 8;
        if low != 0 {
            if is_space(text[length]) {
                return length;
            }
            length += 1;
        }
    }
    length + text[length..].iter().take_while(|&&byte| !is_space(byte)).count()
}
