//! Makes any bytes safe and plain to show: nothing invisible, nothing that drives a terminal.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use super::range_in;

/// Zero-width and direction marks, and the two characters that XML forbids.
const INVISIBLE: [RangeInclusive<char>; 9] = [
    '\u{AD}'..='\u{AD}',
    '\u{61C}'..='\u{61C}',
    '\u{200B}'..='\u{200F}',
    '\u{202A}'..='\u{202E}',
    '\u{2060}'..='\u{206F}',
    '\u{FEFF}'..='\u{FEFF}',
    '\u{FFF9}'..='\u{FFFB}',
    '\u{FFFE}'..='\u{FFFF}',
    '\u{E0000}'..='\u{E007F}',
];

/// Combining marks take no columns, so a clipped text is also limited to so many glyphs a column.
const MOST_GLYPHS_A_COLUMN: usize = 4;

/// One character or stray byte of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    Byte(u8),
}

impl Glyph {
    /// Whether the glyph is shown as itself.
    pub fn is_plain(self) -> bool {
        let Self::Char(c) = self else { return false };
        if c.is_ascii() {
            return !c.is_ascii_control();
        }
        !(c.is_control() || c.is_whitespace() || INVISIBLE.iter().any(|range| range.contains(&c)))
    }

    /// Appends the glyph or its escape, and gives the columns that this takes.
    pub fn push_to(self, out: &mut String) -> usize {
        if let Self::Char(c) = self
            && self.is_plain()
        {
            out.push(c);
            return c.width().unwrap_or(0);
        }
        let escape = self.escape();
        out.push_str(&escape);
        escape.len()
    }

    fn escape(self) -> String {
        match self {
            Self::Char('\t') => "\\t".to_owned(),
            Self::Char('\r') => "\\r".to_owned(),
            Self::Char('\n') => "\\n".to_owned(),
            Self::Char(c) if c.is_ascii() => format!("\\x{:02x}", u32::from(c)),
            Self::Char(c) => format!("\\u{{{:x}}}", u32::from(c)),
            Self::Byte(byte) => format!("\\x{byte:02x}"),
        }
    }
}

/// Each glyph of a text with its byte offset.
pub fn glyphs(text: &[u8]) -> impl Iterator<Item = (usize, Glyph)> {
    text.utf8_chunks().flat_map(move |chunk| {
        let valid = range_in(text, chunk.valid().as_bytes());
        let chars = chunk.valid().char_indices();
        let chars = chars.map(move |(at, c)| (valid.start + at, Glyph::Char(c)));
        let strays = (valid.end..).zip(chunk.invalid());
        chars.chain(strays.map(|(at, &byte)| (at, Glyph::Byte(byte))))
    })
}

/// The text on one line.
pub fn line(text: impl AsRef<[u8]>) -> String {
    clip(text, usize::MAX)
}

/// The text on one line of at most `width` columns, ending in `…` where it is cut.
pub fn clip(text: impl AsRef<[u8]>, width: usize) -> String {
    let mut out = String::new();
    let mut columns = 0;
    // How much of `out` leaves room for the ellipsis.
    let mut length_if_cut = 0;
    for (count, (_, glyph)) in glyphs(text.as_ref()).enumerate() {
        columns += glyph.push_to(&mut out);
        if columns > width || count / MOST_GLYPHS_A_COLUMN > width {
            out.truncate(length_if_cut);
            out.push('…');
            break;
        }
        if columns < width {
            length_if_cut = out.len();
        }
    }
    out
}

/// The last `most` lines of what a program has said, each cut to a length that can be read.
pub fn last_lines(text: &[u8], most: usize) -> Vec<String> {
    const WIDTH: usize = 300;
    let last = text.trim_ascii().rsplit(|&byte| byte == b'\n').take(most);
    let mut lines: Vec<_> = last.map(|line| clip(line.trim_ascii_end(), WIDTH)).collect();
    lines.reverse();
    lines
}

/// The text with its lines kept and its tabs as spaces.
pub fn lines(text: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    for (_, glyph) in glyphs(text.as_ref()) {
        match glyph {
            Glyph::Char('\n') => out.push('\n'),
            Glyph::Char('\t') => out.push_str("    "),
            _ => {
                glyph.push_to(&mut out);
            }
        }
    }
    out
}

/// Like `lines`, but colours stay. All other terminal codes are escaped.
pub fn lines_in_colour(text: impl AsRef<[u8]>) -> String {
    coloured_pieces(text.as_ref()).map(|(code, piece)| code.to_owned() + &lines(piece)).collect()
}

/// Like `clip`, but colours stay, and end with the line.
pub fn clip_in_colour(text: &str, width: usize) -> String {
    let plain: Vec<_> = coloured_pieces(text.as_bytes()).map(|(_, piece)| piece).collect();
    let clipped = clip(plain.concat(), width);
    let mut left = clipped.chars();
    let mut out = String::new();
    for (code, piece) in coloured_pieces(text.as_bytes()) {
        if !left.as_str().is_empty() {
            out += code;
            out.extend(left.by_ref().take(line(piece).chars().count()));
        }
    }
    if out.contains('\x1b') { out + "\x1b[0m" } else { out }
}

/// Cuts a text at its colour codes. Each piece comes with the code before it.
fn coloured_pieces(mut text: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    std::iter::from_fn(move || {
        let (code, rest) = Some(text).filter(|text| !text.is_empty())?.split_at(code_length(text));
        let end = (0..rest.len()).find(|at| code_length(&rest[*at..]) > 0).unwrap_or(rest.len());
        text = &rest[end..];
        // GCC follows each colour with an erase-to-end-of-line.
        let code = str::from_utf8(code).ok().filter(|code| code.ends_with('m'));
        Some((code.unwrap_or_default(), &rest[..end]))
    })
}

/// It is 0 unless the text starts with a colour code, or with an erase-to-end-of-line.
fn code_length(text: &[u8]) -> usize {
    let Some(rest) = text.strip_prefix(b"\x1b[") else { return 0 };
    let parameters = rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
    let is_code = rest.get(parameters) == Some(&b'm') || rest.starts_with(b"K");
    if is_code { parameters + 3 } else { 0 }
}

/// Whether the text can be shown as it is.
pub fn is_plain(text: &str) -> bool {
    glyphs(text.as_bytes()).all(|(_, glyph)| glyph.is_plain())
}

pub fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_width::UnicodeWidthStr;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn clipped_text_is_harmless_and_fits(bytes: Vec<u8>, width in 1usize..40) {
            let shown = clip(&bytes, width);
            prop_assert!(!shown.chars().any(char::is_control));
            prop_assert!(shown.width() <= width);
        }

        #[test]
        fn colours_take_no_room_and_nothing_else_gets_through(
            text in "(\x1b\\[[0-9;]{0,4}[mJ]|\x1b|[a-z é\x07]){0,30}",
            width in 1usize..40,
        ) {
            let shown = clip_in_colour(&text, width);
            let plain = crate::text::regex!("\x1b\\[[0-9;]*m").replace_all(&text, "");
            prop_assert_eq!(without_colour(&shown), clip(&*plain, width));
            prop_assert!(!shown.contains('\x1b') || shown.ends_with("\x1b[0m"));
        }
    }

    #[test]
    fn only_colours_survive_in_a_compiler_message() {
        let message = "\x1b[1;31m\x1b[Kerror\x1b[m \x1b]0;title\x07 \x1b[2J";
        assert_eq!(lines_in_colour(message), "\x1b[1;31merror\x1b[m \\x1b]0;title\\x07 \\x1b[2J");
    }
}
