//! The white space and comments of a bundle.

use std::ops::Range;
use std::path::Path;

use super::licence;
use super::source::SourceFile;

#[derive(Clone, Copy)]
pub enum Layout {
    AsWritten,
    /// Without indentation, empty lines and comments, but for licence notices.
    Compact,
}

impl Layout {
    pub fn apply(self, code: String) -> String {
        match self {
            Self::AsWritten => code,
            Self::Compact => compact(SourceFile::new(Path::new(""), code)),
        }
    }
}

fn compact(file: SourceFile) -> String {
    if file.tokens().is_empty() {
        return file.text;
    }
    let mut out = String::new();
    let mut written = 0;
    for token in file.tokens() {
        let gap = &file.text[written..token.range.start];
        if licence::is_notice(gap) {
            out += gap;
        } else if gap.contains('\n') {
            out.push('\n');
        } else if !gap.is_empty() {
            out.push(' ');
        }
        out += &file.text[token.range.clone()];
        written = token.range.end;
    }
    out
}

/// Where the text to drop with an item starts: at the end of whatever comes before it, and not
/// before `from`. The comment lines right above it may go too, unless they are a licence notice.
pub fn cut_start(text: &str, from: usize, item: &Range<usize>, with_comments: bool) -> usize {
    let rest_of_line = text[item.end..].lines().next().unwrap_or_default();
    if !rest_of_line.trim().is_empty() {
        return item.start;
    }
    let mut gap = text[from..item.start].trim_end_matches([' ', '\t']);
    while with_comments
        && let Some(lines) = gap.strip_suffix('\n')
        && let Some((above, line)) = lines.rsplit_once('\n')
        && is_plain_comment(line)
    {
        gap = &gap[..=above.len()];
    }
    from + gap.trim_end().len()
}

fn is_plain_comment(line: &str) -> bool {
    line.trim_start().starts_with("//") && !line.contains("*/") && !licence::is_notice(line)
}
