//! A forgiving scan of Rust, Java and their kin, for questions that come before compiling.
//! It sees through comments and strings, and never fails: the source may be half written.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    Mark(char),
}

pub fn scan(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let (token, length) = next(rest);
        tokens.extend(token);
        rest = rest.get(length..).unwrap_or_default().trim_start();
    }
    tokens
}

/// The token that `text` starts with, and its length. A comment or a character literal is none.
fn next(text: &str) -> (Option<Token<'_>>, usize) {
    let through = |from: usize, end: &str| {
        let found = text.get(from..).and_then(|rest| rest.find(end));
        found.map_or(text.len(), |at| from + at + end.len())
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = &text[..text.find(|c| !is_word(c)).unwrap_or(text.len())];
    let after_word = &text[word.len()..];
    let fence = after_word.len() - after_word.trim_start_matches('#').len();
    let mut chars = text.chars();
    match (chars.next().unwrap_or(' '), chars.next(), chars.next()) {
        ('/', Some('/'), _) => (None, through(2, "\n")),
        ('/', Some('*'), _) => (None, through(2, "*/")),
        ('\'', Some('\\'), _) => (None, through(3, "'")),
        ('\'', Some(c), Some('\'')) => (None, 2 + c.len_utf8()),
        ('"', ..) => {
            let mut escaped = false;
            let length = text[1..].find(|c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            });
            let length = length.unwrap_or(text.len() - 1);
            (Some(Token::Text(&text[1..=length])), length + 2)
        }
        _ if matches!(word, "r" | "br") && after_word[fence..].starts_with('"') => {
            let (start, closer) = (word.len() + fence + 1, format!("\"{}", "#".repeat(fence)));
            let end = through(start, &closer);
            (text[start..end].strip_suffix(&closer).map(Token::Text), end)
        }
        (mark, ..) if word.is_empty() => (Some(Token::Mark(mark)), mark.len_utf8()),
        _ => (Some(Token::Word(word)), word.len()),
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
        }
    }
}
