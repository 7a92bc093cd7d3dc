//! Checks JSON, and looks into what has been checked. A value is just its text, so that it takes no
//! memory, its integers stay exact, and a difference has a place.

use std::cmp::Ordering;
use std::str::Chars;

use serde_json::value::RawValue;

use crate::text::{is_space, range_in};

/// Comparing recurses once for each level.
const DEEPEST: usize = 256;

/// Why a text is not JSON, and at which byte.
pub struct SyntaxError {
    pub reason: String,
    pub at: usize,
}

/// Checks that a text is a sequence of JSON values, so that one answer a line works too.
pub fn validate(text: &[u8]) -> Result<(), SyntaxError> {
    if let Some(at) = first_too_deep(text) {
        return Err(SyntaxError { reason: format!("it nests deeper than {DEEPEST} levels"), at });
    }
    for value in serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| syntax_error(text, &error))?;
        if let Some(culprit) = first_not_unicode(value.get().as_bytes()) {
            let reason = "a string in it is not valid Unicode".to_owned();
            return Err(SyntaxError { reason, at: range_in(text, culprit).start });
        }
    }
    Ok(())
}

fn first_too_deep(text: &[u8]) -> Option<usize> {
    let mut nesting = Nesting::default();
    text.iter().position(|&byte| {
        nesting.step(byte);
        nesting.depth > DEEPEST
    })
}

fn syntax_error(text: &[u8], error: &serde_json::Error) -> SyntaxError {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let line_start: usize = lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum();
    let at = text.len().min(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or_default();
    SyntaxError { reason: reason.to_owned(), at }
}

/// The first string with a broken escape, or the object that has it as a key.
fn first_not_unicode(json: &[u8]) -> Option<&[u8]> {
    if !json.contains(&b'\\') {
        return None;
    }
    match type_of(json) {
        Type::String if !is_unicode(json) => Some(json),
        Type::Array => values(inside(json)).find_map(first_not_unicode),
        Type::Object if !written_keys(json).all(is_unicode) => Some(json),
        Type::Object => fields(json).find_map(|field| first_not_unicode(field.value)),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    String,
    Number,
    Array,
    False,
    Null,
    True,
    Object,
}

pub fn type_of(value: &[u8]) -> Type {
    match value.first() {
        Some(b'"') => Type::String,
        Some(b'[') => Type::Array,
        Some(b'{') => Type::Object,
        Some(b'f') => Type::False,
        Some(b'n') => Type::Null,
        Some(b't') => Type::True,
        _ => Type::Number,
    }
}

/// Follows brackets and strings through a text, byte by byte. The text need not be valid.
#[derive(Default)]
pub struct Nesting {
    pub depth: usize,
    pub in_string: bool,
    after_backslash: bool,
}

impl Nesting {
    pub fn at_depth(depth: usize) -> Self {
        Self { depth, ..Self::default() }
    }

    #[inline]
    pub fn step(&mut self, byte: u8) {
        match byte {
            b'"' if !self.after_backslash => self.in_string = !self.in_string,
            b'[' | b'{' if !self.in_string => self.depth += 1,
            b']' | b'}' if !self.in_string => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.after_backslash = byte == b'\\' && !self.after_backslash;
    }

    fn is_at_top(&self) -> bool {
        self.depth == 0 && !self.in_string
    }
}

/// The first value or key of a sequence of them, and the text after it.
#[inline]
pub fn split_first(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_separator = |byte: u8| is_space(byte) || matches!(byte, b',' | b':');
    let text = &text[text.iter().position(|&byte| !is_separator(byte))?..];
    let length = if matches!(text[0], b'"' | b'[' | b'{') {
        let mut nesting = Nesting::default();
        let last = text.iter().position(|&byte| {
            nesting.step(byte);
            nesting.is_at_top()
        });
        last.map(|last| last + 1)
    } else {
        text.iter().position(|&byte| is_separator(byte) || matches!(byte, b'"' | b'[' | b'{'))
    };
    Some(text.split_at(length.unwrap_or(text.len())))
}

/// The values of a sequence: a whole text, or the inside of an array.
pub fn values(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (value, rest) = split_first(text)?;
        text = rest;
        Some(value)
    })
}

/// What stands between a value's brackets, braces or quotes.
pub fn inside(value: &[u8]) -> &[u8] {
    &value[1..value.len() - 1]
}

pub fn closing_bracket(value: &[u8]) -> &[u8] {
    &value[value.len() - 1..]
}

/// The keys of an object as they are written, with any repeats.
fn written_keys(object: &[u8]) -> impl Iterator<Item = &[u8]> {
    values(inside(object)).step_by(2)
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// With its quotes.
    pub key: &'a [u8],
    pub value: &'a [u8],
}

/// The fields of an object in the order of their keys. Of a repeated key, the last counts.
pub fn fields(object: &[u8]) -> impl Iterator<Item = Field<'_>> {
    let text = inside(object);
    let from = move |start: u32| values(&text[start as usize..]);
    let key_at = move |start: u32| from(start).next().unwrap_or_default();

    let mut starts = Vec::with_capacity(written_keys(object).count());
    starts.extend(written_keys(object).map(|key| range_in(text, key).start as u32));
    starts.sort_unstable_by(|&a, &b| string_order(key_at(a), key_at(b), false).then(b.cmp(&a)));
    starts.dedup_by(|a, b| string_order(key_at(*a), key_at(*b), false).is_eq());
    starts.into_iter().filter_map(move |start| {
        let mut parts = from(start);
        Some(Field { key: parts.next()?, value: parts.next()? })
    })
}

/// Compares two strings by what they say, however that is escaped.
pub fn string_order(a: &[u8], b: &[u8], ignore_case: bool) -> Ordering {
    if ignore_case || a.contains(&b'\\') || b.contains(&b'\\') {
        characters(a, ignore_case).cmp(characters(b, ignore_case))
    } else {
        inside(a).cmp(inside(b))
    }
}

/// What a string says, in lower case if `ignore_case` is set.
pub fn characters(string: &[u8], ignore_case: bool) -> impl Iterator<Item = char> {
    let fold = move |c: char| if ignore_case { c.to_ascii_lowercase() } else { c };
    unescape(string).flatten().map(fold)
}

/// Whether a string has no half of a surrogate pair on its own.
fn is_unicode(string: &[u8]) -> bool {
    unescape(string).all(|character| character.is_some())
}

/// Decodes a string as it goes, since a decoded copy could be as large as the text.
/// `None` stands for an escape that names no character.
fn unescape(string: &[u8]) -> impl Iterator<Item = Option<char>> {
    let mut rest = str::from_utf8(inside(string)).unwrap_or_default().chars();
    std::iter::from_fn(move || match rest.next()? {
        '\\' => Some(escaped_character(&mut rest)),
        plain => Some(Some(plain)),
    })
}

/// Takes what follows a backslash.
fn escaped_character(rest: &mut Chars) -> Option<char> {
    match rest.next()? {
        'b' => Some('\x08'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => {
            let first = utf16_unit(rest)?;
            if let Some(character) = char::from_u32(first.into()) {
                return Some(character);
            }
            *rest = rest.as_str().strip_prefix("\\u")?.chars();
            char::decode_utf16([first, utf16_unit(rest)?]).next()?.ok()
        }
        itself => Some(itself),
    }
}

fn utf16_unit(rest: &mut Chars) -> Option<u16> {
    let (digits, after) = rest.as_str().split_at_checked(4)?;
    *rest = after.chars();
    u16::from_str_radix(digits, 16).ok()
}
