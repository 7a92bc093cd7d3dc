//! Makes any bytes safe and plain to show: nothing invisible, nothing that drives a terminal.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

/// One character or stray byte of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Char(char),
    Byte(u8),
}

impl Glyph {
    /// Whether it is shown as itself.
    pub fn is_plain(self) -> bool {
        let Self::Char(c) = self else { return false };
        // Zero-width and direction marks, and the two characters that XML forbids.
        let hidden = matches!(c,
            '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
            | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{FFFE}' | '\u{FFFF}' | '\u{E0000}'..='\u{E007F}');
        c == ' ' || !(c.is_control() || c.is_whitespace() || hidden)
    }

    /// Appends what stands for it, and gives the columns that takes.
    pub fn push_to(self, out: &mut String) -> usize {
        let before = out.len();
        // Writing to a string cannot fail.
        let _ = match self {
            Self::Char(c) if self.is_plain() => {
                out.push(c);
                return c.width().unwrap_or(0);
            }
            Self::Char('\t') => out.write_str("\\t"),
            Self::Char('\r') => out.write_str("\\r"),
            Self::Char('\n') => out.write_str("\\n"),
            Self::Char(c) if c.is_ascii() => write!(out, "\\x{:02x}", u32::from(c)),
            Self::Char(c) => write!(out, "\\u{{{:x}}}", u32::from(c)),
            Self::Byte(byte) => write!(out, "\\x{byte:02x}"),
        };
        out.len() - before
    }
}

/// Each glyph with its byte offset.
pub fn glyphs(text: &[u8]) -> impl Iterator<Item = (usize, Glyph)> {
    text.utf8_chunks().flat_map(move |chunk| {
        let (valid, start) = (chunk.valid(), super::range_in(text, chunk.valid().as_bytes()).start);
        let chars = valid.char_indices().map(move |(at, c)| (start + at, Glyph::Char(c)));
        let strays = chunk.invalid().iter().zip(start + valid.len()..);
        chars.chain(strays.map(|(&byte, at)| (at, Glyph::Byte(byte))))
    })
}

/// The text on one line.
pub fn line(text: impl AsRef<[u8]>) -> String {
    clip(text, usize::MAX)
}

/// The text on one line of at most `width` columns, ending in `…` where it is cut.
pub fn clip(text: impl AsRef<[u8]>, width: usize) -> String {
    let (mut out, mut used, mut fits) = (String::new(), 0, 0);
    for (count, (_, glyph)) in glyphs(text.as_ref()).enumerate() {
        used += glyph.push_to(&mut out);
        // Combining marks take no columns, so they are bounded by their number.
        if used > width || count / 4 > width {
            out.truncate(fits);
            out.push('…');
            break;
        }
        if used < width {
            fits = out.len();
        }
    }
    out
}

/// The text with its lines kept and its tabs as spaces.
pub fn lines(text: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    for (_, glyph) in glyphs(text.as_ref()) {
        match glyph {
            Glyph::Char('\n') => out.push('\n'),
            Glyph::Char('\t') => out.push_str("    "),
            _ => _ = glyph.push_to(&mut out),
        }
    }
    out
}

/// Like `lines`, but a compiler's colours stay. Its message quotes the source, so no other code may.
pub fn lines_in_colour(text: &str) -> String {
    // GCC follows each colour with an erase-to-end-of-line.
    let text = text.replace("\x1b[K", "");
    let mut pieces = text.split('\x1b');
    let mut out = lines(pieces.next().unwrap_or_default());
    for piece in pieces {
        let colour = piece.strip_prefix('[').and_then(|code| code.split_once('m'));
        match colour
            .filter(|(code, _)| code.bytes().all(|byte| byte.is_ascii_digit() || byte == b';'))
        {
            Some((code, rest)) => out += &format!("\x1b[{code}m{}", lines(rest)),
            None => out += &format!("\\x1b{}", lines(piece)),
        }
    }
    out
}

/// The word as it must be typed to a shell.
pub fn shell_word(word: &str) -> String {
    if glyphs(word.as_bytes()).all(|(_, glyph)| glyph.is_plain()) {
        return shlex::try_quote(word).unwrap_or_default().into_owned();
    }
    let bytes: String = word.bytes().map(|byte| format!("\\x{byte:02x}")).collect();
    format!("$'{bytes}'")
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
    }

    #[test]
    fn only_colours_survive_in_a_compiler_message() {
        let message = "\x1b[1;31m\x1b[Kerror\x1b[m \x1b]0;title\x07 \x1b[2J";
        assert_eq!(lines_in_colour(message), "\x1b[1;31merror\x1b[m \\x1b]0;title\\x07 \\x1b[2J");
    }
}
