//! A spec's text as tokens.

use crate::spec::error::{Span, SpecError};
use crate::text::is_in_word;

/// This bounds how deep an expression can be.
const MOST_TOKENS_A_LINE: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Number(Literal),
    Name(&'a str),
    /// What stands between quotes.
    Text(String),
    Mark(&'static str),
    LineEnd,
    End,
}

impl Token<'_> {
    /// An integer that is written with no point or exponent.
    pub fn integer(digits: i128) -> Self {
        Self::Number(Literal { digits, exponent: 0 })
    }
}

/// A number as it is written: `digits × 10^exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal {
    pub digits: i128,
    pub exponent: i32,
}

impl Literal {
    /// The number in units of the last of so many decimals, if that is an integer that fits.
    pub fn in_units(self, decimals: u32) -> Option<i128> {
        let exponent = self.exponent + decimals as i32;
        let scale = 10i128.checked_pow(exponent.unsigned_abs())?;
        if exponent >= 0 {
            return self.digits.checked_mul(scale);
        }
        (self.digits % scale == 0).then(|| self.digits / scale)
    }
}

/// Longer marks come before those that they start with.
const MARKS: [&str; 26] = [
    "..=", "..", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[",
    "]", "{", "}", ",", ":", ";", "|", "=", ".",
];
/// Marks as they come when constraints are copied from a statement.
const TYPESET: [(char, &str); 8] = [
    ('≤', "<="),
    ('≥', ">="),
    ('≠', "!="),
    ('−', "-"),
    ('–', "-"),
    ('×', "*"),
    ('·', "*"),
    ('⋅', "*"),
];

pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>, SpecError> {
    let mut lexer = Lexer { text, at: 0 };
    let mut tokens = Vec::new();
    let mut tokens_on_line = 0;
    while let Some(first) = lexer.skip_to_token() {
        let start = lexer.at;
        let token = lexer.token(first)?;
        let span = start..lexer.at;
        tokens_on_line = if token == Token::LineEnd { 0 } else { tokens_on_line + 1 };
        if tokens_on_line > MOST_TOKENS_A_LINE {
            let message = format!("a line may have {MOST_TOKENS_A_LINE} tokens; use an array");
            return Err(SpecError::new(&span, message));
        }
        tokens.push((token, span));
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !holds(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// An error that points at the next `length` bytes.
    fn error(&self, length: usize, message: impl Into<String>) -> SpecError {
        SpecError::new(&(self.at..self.at + length), message)
    }

    /// Passes spaces and a comment, and gives the character that comes next.
    fn skip_to_token(&mut self) -> Option<char> {
        self.take_while(|c| c.is_whitespace() && c != '\n');
        if self.rest().starts_with('#') || self.rest().starts_with("//") {
            self.take_while(|c| c != '\n');
        }
        self.rest().chars().next()
    }

    fn token(&mut self, first: char) -> Result<Token<'a>, SpecError> {
        match first {
            '\n' => {
                self.at += 1;
                Ok(Token::LineEnd)
            }
            '0'..='9' => self.number(),
            '"' | '\'' | '“' | '‘' => self.quoted(first),
            _ if first.is_alphabetic() || first == '_' => {
                Ok(Token::Name(self.take_while(is_in_word)))
            }
            _ => self.mark(first),
        }
    }

    fn number(&mut self) -> Result<Token<'a>, SpecError> {
        let rest = self.rest();
        let follows_comma = self.text[..self.at].ends_with(',');
        if follows_comma && matches!(rest.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            let message =
                "a comma separates values; write a large number like 200000, 200_000 or 2e5";
            return Err(self.error(2, message));
        }
        let length = number_length(rest.as_bytes());
        if rest[length..].starts_with(|c: char| c.is_alphabetic() || c == '(') {
            return Err(self.error(length, "a product needs its sign, as in 2 * n"));
        }
        let Some(literal) = literal(&rest[..length]) else {
            return Err(self.error(length, "this number is too large"));
        };
        self.at += length;
        Ok(Token::Number(literal))
    }

    fn quoted(&mut self, opening: char) -> Result<Token<'a>, SpecError> {
        let closing = match opening {
            '“' => '”',
            '‘' => '’',
            plain => plain,
        };
        let fail = |message| Err(self.error(opening.len_utf8(), message));
        let mut content = String::new();
        let mut chars = self.rest()[opening.len_utf8()..].chars();
        loop {
            match chars.next() {
                None | Some('\n') => return fail("this quote is not closed"),
                Some(c) if c == closing => break,
                Some('\\') => match chars.next() {
                    Some(c) if c == '\\' || c == closing => content.push(c),
                    _ => return fail("only a backslash or a quote may follow a backslash"),
                },
                Some(c) if c.is_control() => {
                    return fail("a text may hold no tab or other control character");
                }
                Some(c) => content.push(c),
            }
        }
        self.at = self.text.len() - chars.as_str().len();
        Ok(Token::Text(content))
    }

    fn mark(&mut self, first: char) -> Result<Token<'a>, SpecError> {
        let rest = self.rest();
        if rest.starts_with("<<") {
            return Err(self.error(2, "there is no shift; write a power like 2^30"));
        }
        if let Some(mark) = MARKS.into_iter().find(|mark| rest.starts_with(mark)) {
            self.at += mark.len();
            return Ok(Token::Mark(mark));
        }
        if let Some((_, mark)) = TYPESET.into_iter().find(|&(typeset, _)| typeset == first) {
            self.at += first.len_utf8();
            return Ok(Token::Mark(mark));
        }
        Err(self.error(first.len_utf8(), format!("`{first}` has no meaning in a spec")))
    }
}

/// A point or an `e` belongs to a number only if digits follow it, so `1..2` is three tokens.
fn number_length(text: &[u8]) -> usize {
    let end_of_digits = |from: usize| {
        from + text[from..].iter().take_while(|c| c.is_ascii_digit() || **c == b'_').count()
    };
    let mut end = end_of_digits(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = end_of_digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => end_of_digits(end + 1),
        [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => end_of_digits(end + 2),
        _ => end,
    }
}

fn literal(text: &str) -> Option<Literal> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}").parse().ok()?;
    let exponent = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    Some(Literal { digits, exponent })
}
