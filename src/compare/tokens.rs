//! The `tokens` and `kattis` modes. On a difference, both streams are left marked at it.

use super::number::{LONGEST_NUMBER, Numbers};
use super::stream::{Stream, common_prefix, skip_common};
use crate::text::is_space;

#[derive(Clone, Copy, Debug, Default)]
pub struct TokenRule {
    pub ignore_case: bool,
    pub numbers: Numbers,
    /// The whitespace must be identical too.
    pub same_spacing: bool,
}

impl TokenRule {
    #[inline]
    pub fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || self.numbers.same(expected, actual)
            || (self.ignore_case && expected.eq_ignore_ascii_case(actual))
    }
}

pub fn same_tokens(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) -> bool {
    loop {
        skip_common(expected, actual, rule.ignore_case);
        expected.mark();
        actual.mark();
        let next = [expected.peek(), actual.peek()];
        if next == [None, None] {
            return true;
        }
        let token_ends = next.map(|byte| byte.is_none_or(is_space));
        let inside_token = expected.behind().last().is_some_and(|&byte| !is_space(byte));
        let spacing_differs =
            if inside_token { token_ends == [true, true] } else { token_ends != [false, false] };
        if spacing_differs {
            let next = [expected.skip_while(is_space), actual.skip_while(is_space)];
            if rule.same_spacing {
                return false;
            }
            if next[0].is_none() != next[1].is_none() {
                expected.mark();
                actual.mark();
                return false;
            }
        } else if !skip_close_numbers(expected, actual, &rule.numbers) {
            return false;
        }
        if !rule.same_spacing {
            skip_plain_matches(expected, actual, rule);
        }
    }
}

/// With both cursors at the first differing byte of a token, passes it if the numbers are close.
fn skip_close_numbers(expected: &mut Stream, actual: &mut Stream, numbers: &Numbers) -> bool {
    if matches!(numbers, Numbers::AsText) {
        return false;
    }
    let (wanted, got) = (token_at_cursor(expected), token_at_cursor(actual));
    let close = numbers.same(&wanted.0, &got.0);
    if close {
        expected.advance(wanted.1);
        actual.advance(got.1);
    }
    close
}

/// The token around the cursor, cut once too long for a number, and how much of it lies ahead.
pub fn token_at_cursor(stream: &mut Stream) -> (Vec<u8>, usize) {
    let behind = stream
        .behind()
        .iter()
        .rev()
        .take(LONGEST_NUMBER + 1)
        .take_while(|&&byte| !is_space(byte))
        .count();
    stream.retreat(behind);
    let text = stream.ahead(LONGEST_NUMBER + 1);
    let token = text[..token_length(&text[..text.len().min(LONGEST_NUMBER + 1)])].to_vec();
    stream.advance(behind);
    let ahead = token.len() - behind;
    (token, ahead)
}

/// The quick way through texts that differ a little everywhere: passes the matching tokens that
/// lie whole in both windows, and leaves all else, from any doubt on, to the careful loop.
/// Both cursors must be between tokens.
fn skip_plain_matches(expected: &mut Stream, actual: &mut Stream, rule: &TokenRule) {
    /// After so many bytes of identical tokens, comparing by blocks is likely to be faster.
    const IDENTICAL_RUN: usize = 256;
    let (wanted, got) = (expected.ahead(1), actual.ahead(1));
    let (mut passed, mut identical) = ((0, 0), 0);
    while identical < IDENTICAL_RUN {
        let from = (after_spaces(wanted, passed.0), after_spaces(got, passed.1));
        let (wanted, got) = (&wanted[from.0..], &got[from.1..]);
        let length = token_length(wanted);
        let same_text = common_prefix(wanted, got) >= length
            && got.get(length).is_some_and(|&byte| is_space(byte));
        let lengths = (length, if same_text { length } else { token_length(got) });
        let whole = lengths.0 < wanted.len() && lengths.1 < got.len();
        if !whole || !(same_text || rule.same_token(&wanted[..lengths.0], &got[..lengths.1])) {
            break;
        }
        let same_gap =
            from.0 - passed.0 == from.1 - passed.1 && wanted[lengths.0] == got[lengths.1];
        identical = if same_text && same_gap { identical + length + 1 } else { 0 };
        passed = (from.0 + lengths.0 + 1, from.1 + lengths.1 + 1);
    }
    expected.advance(passed.0);
    actual.advance(passed.1);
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
