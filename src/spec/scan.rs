//! A place in an input's text, from which tokens are taken in the plain format or in LeetCode's.

use std::borrow::Cow;

use crate::text::{escape, is_blank, is_space};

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

    /// The first byte of the next token. In the plain format that must be on this line.
    pub fn peek(&mut self) -> Option<u8> {
        self.take_while(if self.is_json { is_space } else { is_blank });
        self.text.get(self.at).copied().filter(|&byte| byte != b'\n')
    }

    pub fn take(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == Some(mark);
        self.at += usize::from(is_next);
        is_next
    }

    /// Empty where there is none.
    pub fn token(&mut self) -> &'a [u8] {
        self.peek();
        let is_json = self.is_json;
        self.take_while(|byte| !(is_space(byte) || (is_json && b",[]=\"".contains(&byte))))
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

    /// False if a token is left on the line. An editor may have dropped a few empty lines at the end.
    pub fn end_line(&mut self) -> bool {
        const MOST_DROPPED: u32 = 100;
        if self.peek().is_some() {
            return false;
        }
        if self.at < self.text.len() {
            self.at += 1;
        } else {
            self.dropped_lines += 1;
        }
        self.dropped_lines <= MOST_DROPPED
    }

    pub fn is_at_line_start(&self) -> bool {
        self.text[..self.at]
            .iter()
            .rev()
            .find(|&&byte| !is_blank(byte))
            .is_none_or(|&byte| byte == b'\n')
    }

    pub fn is_at_end(&self) -> bool {
        self.text[self.at..].iter().all(|&byte| is_space(byte))
    }

    pub fn skip_space(&mut self) {
        self.take_while(is_space);
    }

    /// What comes next, in words.
    pub fn found(mut self) -> String {
        match (self.peek(), self.token()) {
            (None, _) if self.is_at_end() && self.is_at_line_start() => {
                "the end of the input".to_owned()
            }
            (None, _) => "the end of the line".to_owned(),
            (Some(mark), []) => format!("`{}`", escape::line([mark])),
            (_, token) => format!("`{}`", escape::clip(token, 32)),
        }
    }
}
