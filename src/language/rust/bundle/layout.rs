//! The white space, comments and licence notices of a bundle.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::source::SourceFile;
use crate::files;
use crate::language::rust::cargo::Package;
use crate::text::escape;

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
        if is_notice(gap) {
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
    line.trim_start().starts_with("//") && !line.contains("*/") && !is_notice(line)
}

/// MIT and the BSD licences, which ask to be copied whole, are shorter than this.
const LONGEST_COPIED: usize = 2500;

fn is_notice(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    ["copyright", "licen", "spdx"].iter().any(|sign| comment.contains(sign))
}

/// The crate's name and its shortest licence text, or of a long text the copyright lines.
pub fn licence_notice(package: &Package) -> String {
    let dir = package.manifest_path.with_file_name("");
    let mut licence_files = files_starting_with(&dir, &["LICEN", "COPYING"]);
    if let Some(file) = &package.license_file {
        licence_files.push(dir.join(file));
    }
    let licences = licence_files.iter().filter_map(|path| files::read_text(path).ok());
    let shortest = licences.min_by_key(String::len).unwrap_or_default();

    let mut heading = format!("{} {}", package.name, package.version);
    if let Some(licence) = &package.license {
        heading += &format!(", under the licence {licence}");
    }
    let mut out = comment(&heading);
    for line in shortest.trim().lines() {
        if shortest.len() <= LONGEST_COPIED || is_copyright_line(line) {
            out += &comment(line);
        }
    }
    for path in files_starting_with(&dir, &["NOTICE"]) {
        out.extend(files::read_text(&path).unwrap_or_default().lines().map(comment));
    }
    out
}

fn files_starting_with(dir: &Path, prefixes: &[&str]) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files::entries_of(dir).collect();
    paths.retain(|path| {
        let name = files::name_of(path).to_uppercase();
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    paths.sort();
    paths
}

fn is_copyright_line(line: &str) -> bool {
    line.trim_start().starts_with("Copyright") && line.contains(|c: char| c.is_ascii_digit())
}

fn comment(line: &str) -> String {
    let comment = format!("// {}", escape::line(line.replace('\t', " ")));
    format!("{}\n", comment.trim_end())
}
