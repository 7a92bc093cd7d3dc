//! A forgiving scan of Rust, Java and their kin, for questions that come before compiling.
//! It sees through comments and strings, and never fails: the source may be half written.

use std::ops::Range;

use super::is_in_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    Mark(char),
}

pub fn scan(source: &str) -> Vec<Token<'_>> {
    scan_with_places(source).into_iter().map(|(token, _)| token).collect()
}

/// For JavaScript and Go, where three kinds of quotes make a string.
pub fn scan_script(source: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let mut tokens: Vec<(Token, _)> = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some(after) = skip_comment(rest) {
            rest = after.trim_start();
            continue;
        }
        // A slash where a value may start opens a regular expression.
        let opens_pattern = first == '/'
            && matches!(
                tokens.last(),
                Some((
                    Token::Mark('(' | ',' | '=' | ':' | '!' | '&' | '|') | Token::Word("return"),
                    _
                ))
            );
        let (token, after) = match split_word(rest) {
            _ if opens_pattern || matches!(first, '"' | '\'' | '`') => {
                let (text, after) = split_string(&rest[1..], first);
                (Token::Text(text), after)
            }
            ("", _) => (Token::Mark(first), &rest[first.len_utf8()..]),
            (word, after) => (Token::Word(word), after),
        };
        tokens.push((token, source.len() - rest.len()..source.len() - after.len()));
        rest = after.trim_start();
    }
    tokens
}

pub fn scan_with_places(source: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        if let Some(after) = skip_comment(rest).or_else(|| skip_character_literal(rest)) {
            rest = after.trim_start();
            continue;
        }
        let (word, after_word) = split_word(rest);
        let (token, after) = if let Some(raw) = RawString::after(word, after_word) {
            // One that is not closed takes the rest of the source.
            let Some((text, after)) = raw.body.split_once(&raw.closer) else { break };
            (Token::Text(text), after)
        } else if let Some((block, after)) = split_text_block(rest) {
            (Token::Text(block), after)
        } else if first == '"' {
            let (text, after) = split_string(&rest[1..], '"');
            (Token::Text(text), after)
        } else if word.is_empty() {
            (Token::Mark(first), &rest[first.len_utf8()..])
        } else {
            (Token::Word(word), after_word)
        };
        tokens.push((token, source.len() - rest.len()..source.len() - after.len()));
        rest = after.trim_start();
    }
    tokens
}

/// Java's string of several lines, and what follows it.
fn split_text_block(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix("\"\"\"\n")?.split_once("\"\"\"")
}

/// What follows `end` in a text, which is nothing if `end` never comes.
fn skip_past<'a>(text: &'a str, end: &str) -> &'a str {
    text.split_once(end).map_or("", |(_, after)| after)
}

/// What follows the comment that a text starts with, if it starts with one.
fn skip_comment(text: &str) -> Option<&str> {
    match text.strip_prefix("//") {
        Some(comment) => Some(skip_past(comment, "\n")),
        None => text.strip_prefix("/*").map(|comment| skip_past(comment, "*/")),
    }
}

/// The same for a character literal. A quote that is not closed at once starts a lifetime.
fn skip_character_literal(text: &str) -> Option<&str> {
    let mut chars = text.strip_prefix('\'')?.chars();
    if chars.next()? == '\\' {
        chars.next();
        return Some(skip_past(chars.as_str(), "'"));
    }
    chars.as_str().strip_prefix('\'')
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

/// Splits what follows an opening quote into the string and the text after its closing quote.
fn split_string(text: &str, quote: char) -> (&str, &str) {
    let mut is_escaped = false;
    for (at, c) in text.char_indices() {
        if c == quote && !is_escaped {
            return (&text[..at], &text[at + 1..]);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    (text, "")
}

/// The start of a string like `r#"…"#`.
struct RawString<'a> {
    /// All that follows the opening quote.
    body: &'a str,
    closer: String,
}

impl<'a> RawString<'a> {
    fn after(prefix: &str, text: &'a str) -> Option<Self> {
        if !matches!(prefix, "r" | "br") {
            return None;
        }
        let after_hashes = text.trim_start_matches('#');
        let hashes = &text[..text.len() - after_hashes.len()];
        Some(Self { body: after_hashes.strip_prefix('"')?, closer: format!("\"{hashes}") })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Token::{Mark, Text, Word};
    use super::*;
    use crate::testing::seeded;

    #[test]
    fn sees_through_comments_strings_and_characters() {
        let source = "// mod a;\n/* mod b; */ '\"' '\\'' &'x \"mod \\\"c;\" r#\"\"\"# mod d;";
        let wanted = [
            Mark('&'),
            Mark('\''),
            Word("x"),
            Text("mod \\\"c;"),
            Text("\""),
            Word("mod"),
            Word("d"),
            Mark(';'),
        ];
        assert_eq!(scan(source), wanted);
    }

    proptest! {
            #![proptest_config(seeded(2000))]

            #[test]
            fn any_text_is_scanned_to_its_end(source in "[r#\"'\\\\/*é a\n]{0,20}") {
                prop_assert!(scan(&source).len() <= source.chars().count());
    prop_assert!(scan_script(&source).len() <= source.chars().count());
            }
        }
}
