//! A forgiving scan of Python. It sees through comments and strings, and never fails.

use std::mem::replace;

use super::is_in_word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    Mark(char),
}

/// What stands before a semicolon, or before a line's end outside any bracket.
#[derive(Default)]
pub struct Statement<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The indentation of the line that it starts on.
    pub indent: usize,
    /// Where in the source its last token ends.
    pub end: usize,
}

pub fn scan(source: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    let mut current = Statement::default();
    let mut open_brackets = 0usize;
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let mut token = None;
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest.starts_with("\\\n") => length = 2,
            ';' if open_brackets == 0 => {
                let indent = current.indent;
                statements
                    .push(replace(&mut current, Statement { indent, ..Statement::default() }));
            }
            '\n' if open_brackets == 0 => {
                let indent = rest[1..].find(|c| c != ' ' && c != '\t').unwrap_or(0);
                statements
                    .push(replace(&mut current, Statement { indent, ..Statement::default() }));
            }
            '"' | '\'' => {
                let text;
                (text, length) = string(rest);
                token = Some(Token::Text(text));
            }
            _ if is_in_word(first) => {
                length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
                token = Some(Token::Word(&rest[..length]));
            }
            _ if first.is_whitespace() => {}
            mark => {
                match mark {
                    '(' | '[' | '{' => open_brackets += 1,
                    ')' | ']' | '}' => open_brackets = open_brackets.saturating_sub(1),
                    _ => {}
                }
                token = Some(Token::Mark(mark));
            }
        }
        rest = &rest[length..];
        if let Some(token) = token {
            current.tokens.push(token);
            current.end = source.len() - rest.len();
        }
    }
    statements.push(current);
    statements.retain(|statement| !statement.tokens.is_empty());
    statements
}

/// The content and the whole length of the string that `text` starts with.
fn string(text: &str) -> (&str, usize) {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (quotes, body) = text.split_at(if is_triple { 3 } else { 1 });
    let mut is_escaped = false;
    for (at, c) in body.char_indices() {
        if !is_escaped && body[at..].starts_with(quotes) {
            return (&body[..at], at + 2 * quotes.len());
        }
        if !is_escaped && !is_triple && c == '\n' {
            return (&body[..at], at + quotes.len());
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    (body, text.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Token::{Mark, Text, Word};
    use super::*;
    use crate::testing::seeded;

    #[test]
    fn sees_through_comments_strings_and_continued_lines() {
        let statements = scan("a('''\nimport b''', # import c\n'\\'') \\\n d; e\n");
        let string = Text("\nimport b");
        let call = [Word("a"), Mark('('), string, Mark(','), Text("\\'"), Mark(')')];
        let tokens: Vec<_> = statements.into_iter().map(|statement| statement.tokens).collect();
        assert_eq!(tokens, [[&call[..], &[Word("d")]].concat(), vec![Word("e")]]);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_is_scanned_to_its_end(source in "[#\"'\\\\(é a\n]{0,20}") {
            prop_assert!(scan(&source).len() <= source.chars().count());
        }
    }
}
