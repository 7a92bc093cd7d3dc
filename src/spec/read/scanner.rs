//! A place in an input's text, from which tokens are taken in the plain format or in LeetCode's.

use std::borrow::Cow;

use crate::spec::syntax::Notation;
use serde_json::value::RawValue;

use crate::text::{escape, is_blank, is_space};

/// The most columns that a quoted token takes.
pub const QUOTE_WIDTH: usize = 32;
/// An editor may have dropped so many empty lines at the end of an input.
const MOST_DROPPED_LINES: u32 = 100;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a [u8],
    pub at: usize,
    pub is_json: bool,
    dropped_lines: u32,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], is_json: bool) -> Self {
        Self { text, at: 0, is_json, dropped_lines: 0 }
    }

    fn take_while(&mut self, holds: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let length = rest.iter().position(|&byte| !holds(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// In the plain format, this does not leave the line.
    pub fn skip_to_token(&mut self) {
        self.take_while(if self.is_json { is_space } else { is_blank });
    }

    /// The first byte of the next token. In the plain format that must be on this line.
    pub fn peek(&mut self) -> Option<u8> {
        self.skip_to_token();
        self.text.get(self.at).copied().filter(|&byte| byte != b'\n')
    }

    pub fn take(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += usize::from(is_next);
        is_next
    }

    /// The next token, which is empty where there is none.
    pub fn token(&mut self) -> &'a [u8] {
        self.skip_to_token();
        let is_json = self.is_json;
        self.take_while(|byte| !(is_space(byte) || (is_json && b",[]=\"".contains(&byte))))
    }

    /// The next token as the number that it stands for, if it is written in this notation.
    pub fn number(&mut self, notation: &Notation) -> Option<i128> {
        match notation {
            Notation::Integer => parse_decimal(self.token(), 0),
            Notation::Decimals(decimals) => parse_decimal(self.token(), *decimals),
            Notation::Letter(alphabet) => {
                let letter: char = self.text()?.parse().ok()?;
                alphabet.iter().position(|&known| known == letter).map(|at| at as i128)
            }
        }
    }

    pub fn rest_of_line(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte != b'\n')
    }

    /// A token, or in JSON what stands in quotes.
    pub fn text(&mut self) -> Option<Cow<'a, str>> {
        if !self.is_json {
            return Some(String::from_utf8_lossy(self.token()));
        }
        let mut strings =
            serde_json::Deserializer::from_slice(&self.text[self.at..]).into_iter::<String>();
        let text = strings.next()?.ok()?;
        self.at += strings.byte_offset();
        Some(text.into())
    }

    /// In LeetCode's format, takes a whole value with its name and its comma.
    pub fn parameter(&mut self) -> Option<&'a RawValue> {
        let mut ahead = *self;
        ahead.token();
        if ahead.take(b'=') {
            *self = ahead;
        }
        let mut values = serde_json::Deserializer::from_slice(&self.text[self.at..]).into_iter();
        let value = values.next()?.ok()?;
        self.at += values.byte_offset();
        self.take(b',');
        Some(value)
    }

    /// Goes to the next line. False if a token is left on this one, or if the text is long over.
    pub fn end_line(&mut self) -> bool {
        if self.peek().is_some() {
            return false;
        }
        if self.at < self.text.len() {
            self.at += 1;
        } else {
            self.dropped_lines += 1;
        }
        self.dropped_lines <= MOST_DROPPED_LINES
    }

    fn is_at_line_start(&self) -> bool {
        let last = self.text[..self.at].iter().rfind(|&&byte| !is_blank(byte));
        last.is_none_or(|&byte| byte == b'\n')
    }

    pub fn is_at_end(&self) -> bool {
        self.text[self.at..].iter().all(|&byte| is_space(byte))
    }

    pub fn skip_space(&mut self) {
        self.take_while(is_space);
    }

    /// What comes next, in words.
    pub fn describe_next(mut self) -> String {
        let Some(first) = self.peek() else {
            let is_over = self.is_at_end() && self.is_at_line_start();
            return if is_over { "the end of the input" } else { "the end of the line" }.to_owned();
        };
        if self.is_json
            && let Some(text) = self.text()
        {
            return format!("`\"{}\"`", escape::clip(&*text, QUOTE_WIDTH));
        }
        match self.token() {
            [] => format!("`{}`", escape::line([first])),
            token => format!("`{}`", escape::clip(token, QUOTE_WIDTH)),
        }
    }
}

/// A plain decimal, in units of its last permitted place. One that is too long is the largest.
fn parse_decimal(token: &[u8], decimals: u32) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let (whole, fraction) = match unsigned.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 == unsigned.len() => return None,
        Some(point) => (&unsigned[..point], &unsigned[point + 1..]),
        None => (unsigned, &[][..]),
    };
    let has_leading_zero = matches!(whole, [b'0', _, ..]);
    if whole.is_empty() || has_leading_zero {
        return None;
    }
    let missing_decimals = decimals.checked_sub(fraction.len().try_into().ok()?)?;
    let mut digits = 0u64;
    for &byte in whole.iter().chain(fraction) {
        if !byte.is_ascii_digit() {
            return None;
        }
        digits = digits.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
    }
    let size = i128::from(digits) * 10i128.pow(missing_decimals);
    Some(if token.starts_with(b"-") { -size } else { size })
}
