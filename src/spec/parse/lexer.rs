//! A spec's text as tokens.

use crate::spec::syntax::{Flaw, Span};

/// It bounds how deep an expression can be.
const MOST_TOKENS_A_LINE: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// Its digits, times ten to its exponent.
    Number(i128, i32),
    Name(&'a str),
    Text(String),
    Mark(&'static str),
    LineEnd,
    End,
}

/// The longer ones come first.
const MARKS: [&str; 26] = [
    "..=", "..", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[",
    "]", "{", "}", ",", ":", ";", "|", "=", ".",
];
/// As they come when constraints are copied from a statement.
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

pub fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>, Flaw> {
    let (mut tokens, mut at, mut on_line) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let flaw = |length: usize, message: String| Flaw::new(&(at..at + length), message);
        let (token, length) = match first {
            '\n' => (Some(Token::LineEnd), 1),
            _ if first == '#' || rest.starts_with("//") => {
                (None, rest.find('\n').unwrap_or(rest.len()))
            }
            _ if first.is_whitespace() => (None, first.len_utf8()),
            '0' if text[..at].ends_with(',')
                && rest[1..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                return Err(flaw(
                    2,
                    "a comma separates values; write a large number like 200000, 200_000 or 2e5"
                        .into(),
                ));
            }
            '<' if rest.starts_with("<<") => {
                return Err(flaw(2, "there is no shift; write a power like 2^30".into()));
            }
            '0'..='9' => {
                let length = number_length(rest.as_bytes());
                if rest[length..].starts_with(|c: char| c.is_alphabetic() || c == '(') {
                    return Err(flaw(length, "a product needs its sign, as in 2 * n".into()));
                }
                (
                    Some(
                        number(&rest[..length])
                            .ok_or_else(|| flaw(length, "this number is too large".into()))?,
                    ),
                    length,
                )
            }
            '"' | '\'' | '“' | '‘' => {
                let (text, length) = quoted(rest, first)
                    .map_err(|message| flaw(first.len_utf8(), message.into()))?;
                (Some(Token::Text(text)), length)
            }
            _ if first.is_alphabetic() || first == '_' => {
                let length =
                    rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
                (Some(Token::Name(&rest[..length])), length)
            }
            _ => {
                let plain = MARKS
                    .iter()
                    .find(|mark| rest.starts_with(**mark))
                    .map(|mark| (*mark, mark.len()));
                let typeset = || {
                    TYPESET
                        .iter()
                        .find(|(c, _)| *c == first)
                        .map(|(_, mark)| (*mark, first.len_utf8()))
                };
                let (mark, length) = plain.or_else(typeset).ok_or_else(|| {
                    flaw(first.len_utf8(), format!("`{first}` has no meaning in a spec"))
                })?;
                (Some(Token::Mark(mark)), length)
            }
        };
        on_line = if first == '\n' { 0 } else { on_line + usize::from(token.is_some()) };
        if on_line > MOST_TOKENS_A_LINE {
            return Err(flaw(
                length,
                format!("a line may have {MOST_TOKENS_A_LINE} tokens; use an array"),
            ));
        }
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn number_length(text: &[u8]) -> usize {
    let digits = |from: usize| {
        from + text[from..].iter().take_while(|c| c.is_ascii_digit() || **c == b'_').count()
    };
    let mut end = digits(0);
    if let [b'.', b'0'..=b'9', ..] = text[end..] {
        end = digits(end + 1);
    }
    match text[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
        [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] => digits(end + 2),
        _ => end,
    }
}

fn number(text: &str) -> Option<Token<'static>> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    Some(Token::Number(format!("{whole}{fraction}").parse().ok()?, exponent))
}

/// The text between the quotes, and its length with them.
fn quoted(text: &str, opening: char) -> Result<(String, usize), &'static str> {
    let closing = match opening {
        '“' => '”',
        '‘' => '’',
        plain => plain,
    };
    let unclosed = "this quote is not closed";
    let (mut content, mut chars) = (String::new(), text.char_indices().skip(1));
    loop {
        let next = match chars.next().ok_or(unclosed)? {
            (at, c) if c == closing => return Ok((content, at + c.len_utf8())),
            (_, '\\') => chars
                .next()
                .map(|(_, c)| c)
                .filter(|c| ['\\', closing].contains(c))
                .ok_or("only a backslash or a quote may follow a backslash")?,
            (_, '\n') => return Err(unclosed),
            (_, c) if c.is_control() => {
                return Err("a text may hold no tab or other control character");
            }
            (_, c) => c,
        };
        content.push(next);
    }
}
