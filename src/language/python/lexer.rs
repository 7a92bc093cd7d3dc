//! A forgiving scan of Python. It sees through comments and strings, and never fails.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    Mark(char),
    /// A semicolon, or a line's end outside any bracket.
    End,
}

pub fn scan(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut open_brackets = 0usize;
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' if rest.starts_with("\\\n") => length = 2,
            '\n' | ';' if open_brackets == 0 => tokens.push(Token::End),
            '"' | '\'' => {
                let text;
                (text, length) = string(rest);
                tokens.push(Token::Text(text));
            }
            _ if is_word(first) => {
                length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                tokens.push(Token::Word(&rest[..length]));
            }
            _ if first.is_whitespace() => {}
            mark => {
                match mark {
                    '(' | '[' | '{' => open_brackets += 1,
                    ')' | ']' | '}' => open_brackets = open_brackets.saturating_sub(1),
                    _ => {}
                }
                tokens.push(Token::Mark(mark));
            }
        }
        rest = &rest[length..];
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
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

    use super::Token::{End, Mark, Text, Word};
    use super::*;
    use crate::testing::seeded;

    #[test]
    fn sees_through_comments_strings_and_continued_lines() {
        let tokens = scan("a('''\nimport b''', # import c\n'\\'') \\\n d; e\n");
        let string = Text("\nimport b");
        let call = [Word("a"), Mark('('), string, Mark(','), Text("\\'"), Mark(')')];
        assert_eq!(tokens, [&call[..], &[Word("d"), End, Word("e"), End]].concat());
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_text_is_scanned_to_its_end(source in "[#\"'\\\\(é a\n]{0,20}") {
            prop_assert!(scan(&source).len() <= source.chars().count());
        }
    }
}
