//! The letters that a text in quotes names.

use super::lexer::Token;
use super::parser::{Parsed, Parser};

const MOST_LETTERS: usize = 1000;

impl Parser<'_> {
    /// The letters that the next token names. It is not taken.
    pub fn alphabet_ahead(&self, example: &str) -> Parsed<Vec<char>> {
        let Token::Text(text) = self.peek(0) else {
            return Err(self.expected(&format!("letters in quotes, as in {example}")));
        };
        alphabet(text).map_err(|complaint| self.error_here(complaint))
    }
}

/// `a-z` is a range, and a dash at either end is itself.
fn alphabet(text: &str) -> Result<Vec<char>, String> {
    let is_writable =
        |letter: char| letter == ' ' || !(letter.is_control() || letter.is_whitespace());
    let characters: Vec<_> = text.chars().collect();
    let mut rest = &characters[..];
    let mut letters = Vec::new();
    loop {
        let (range, length) = match *rest {
            [first, '-', last, ..] => (first..=last, 3),
            [only, ..] => (only..=only, 1),
            [] => break,
        };
        if range.is_empty() {
            return Err("a range of letters goes backwards; for a dash itself, put it last".into());
        }
        for letter in range {
            if is_writable(letter) && !letters.contains(&letter) {
                letters.push(letter);
            }
            if letters.len() > MOST_LETTERS {
                return Err(format!("an alphabet may have {MOST_LETTERS} letters"));
            }
        }
        rest = &rest[length..];
    }
    if letters.is_empty() {
        return Err("name at least one letter, as in \"a-z\"".into());
    }
    Ok(letters)
}
