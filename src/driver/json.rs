//! JSON as statements write it, where quotes may be single and a word may stand for itself.

use std::fmt::{self, Write};

/// Reading and writing recurse once for each level.
const DEEPEST: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Json<'a> {
    /// A number, `true`, `false`, `null`, or a mark like `#` or `_`.
    Word(&'a str),
    Text(String),
    Array(Vec<Json<'a>>),
    Object(Vec<(String, Json<'a>)>),
}

impl<'a> Json<'a> {
    /// The one value that is all of the text.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parser = JsonParser { rest: text };
        parser.value().filter(|_| parser.is_at_end())
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Word("null" | "None"))
    }

    pub fn number<T: std::str::FromStr>(&self) -> Option<T> {
        if let Self::Word(word) = self { word.parse().ok() } else { None }
    }
}

/// Strict JSON with no spaces. A word that JSON lacks becomes a string.
impl fmt::Display for Json<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word("true" | "True") => out.write_str("true"),
            Self::Word("false" | "False") => out.write_str("false"),
            Self::Word(_) if self.is_null() => out.write_str("null"),
            Self::Word(word) if is_number(word) => out.write_str(word),
            Self::Word(word) => write_text(word, out),
            Self::Text(text) => write_text(text, out),
            Self::Array(items) => {
                out.write_char('[')?;
                for (at, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", if at == 0 { "" } else { "," })?;
                }
                out.write_char(']')
            }
            Self::Object(fields) => {
                out.write_char('{')?;
                for (at, (key, value)) in fields.iter().enumerate() {
                    out.write_str(if at == 0 { "" } else { "," })?;
                    write_text(key, out)?;
                    write!(out, ":{value}")?;
                }
                out.write_char('}')
            }
        }
    }
}

pub fn is_number(word: &str) -> bool {
    serde_json::from_str::<serde_json::Number>(word).is_ok()
}

/// Uses only the three escapes that every runtime reads.
fn write_text(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(out, "\\{c}")?,
            '\0'..='\x1f' => write!(out, "\\u{:04x}", u32::from(c))?,
            _ => out.write_char(c)?,
        }
    }
    out.write_char('"')
}

#[derive(Clone, Copy)]
pub struct JsonParser<'a> {
    pub rest: &'a str,
}

impl<'a> JsonParser<'a> {
    pub fn is_at_end(&self) -> bool {
        self.rest.trim_start().is_empty()
    }

    pub fn take(&mut self, mark: char) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let ends_word = |c: char| !c.is_alphanumeric() && !"_+-.#".contains(c);
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        self.rest = rest;
        (!word.is_empty()).then_some(word)
    }

    pub fn value(&mut self) -> Option<Json<'a>> {
        self.value_at(0)
    }

    fn value_at(&mut self, depth: usize) -> Option<Json<'a>> {
        if depth > DEEPEST {
            return None;
        }
        if self.take('[') {
            return self.list(']', |parser| parser.value_at(depth + 1)).map(Json::Array);
        }
        if self.take('{') {
            return self.list('}', |parser| parser.field(depth + 1)).map(Json::Object);
        }
        match ['"', '\''].into_iter().find(|quote| self.take(*quote)) {
            Some(quote) => self.rest_of_text(quote).map(Json::Text),
            None => self.word().map(Json::Word),
        }
    }

    fn list<T>(&mut self, closer: char, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(closer) {
            if !items.is_empty() && !self.take(',') {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn field(&mut self, depth: usize) -> Option<(String, Json<'a>)> {
        let key = match self.value_at(depth)? {
            Json::Text(key) => key,
            Json::Word(key) => key.to_owned(),
            _ => return None,
        };
        self.take(':').then_some(())?;
        Some((key, self.value_at(depth)?))
    }

    /// Goes by way of UTF-16, as an escaped character may come in two halves.
    fn rest_of_text(&mut self, quote: char) -> Option<String> {
        let mut units = Vec::new();
        let mut chars = self.rest.chars();
        loop {
            match chars.next()? {
                '\\' => units.push(escaped_unit(&mut chars)?),
                end if end == quote => break,
                plain => units.extend_from_slice(plain.encode_utf16(&mut [0; 2])),
            }
        }
        self.rest = chars.as_str();
        String::from_utf16(&units).ok()
    }
}

/// Takes what follows a backslash.
fn escaped_unit(chars: &mut std::str::Chars) -> Option<u16> {
    let unit = match chars.next()? {
        'u' => return u16::from_str_radix(&chars.take(4).collect::<String>(), 16).ok(),
        'b' => b'\x08',
        'f' => b'\x0c',
        'n' => b'\n',
        'r' => b'\r',
        't' => b'\t',
        itself @ ('"' | '\'' | '\\' | '/') => itself as u8,
        _ => return None,
    };
    Some(unit.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::testing::seeded;

    fn values() -> impl Strategy<Value = Value> {
        let scalars = prop_oneof![
            any::<i64>().prop_map(Value::from),
            any::<bool>().prop_map(Value::from),
            Just(Value::Null),
            "[a\"'\\\\\n\t\\],é𝄞]{0,5}".prop_map(Value::from),
        ];
        scalars.prop_recursive(3, 12, 3, |inner| {
            let arrays = prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from);
            prop_oneof![arrays, inner.prop_map(|value| json!({ "a\"": value }))]
        })
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn strict_json_keeps_its_value(value in values()) {
            let written = Json::parse(&format!("{value:#}")).unwrap().to_string();
            prop_assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), value);
        }

        #[test]
        fn whatever_is_read_is_written_as_strict_json(text in "[\\[\\]{}\"':,1e#u\\\\ -]{0,9}") {
            if let Some(json) = Json::parse(&text) {
                prop_assert!(serde_json::from_str::<Value>(&json.to_string()).is_ok());
            }
        }
    }
}
