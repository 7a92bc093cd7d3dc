//! A compiler's warnings: kept with a build, read back as one line each, and left out of errors.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::files;
use crate::model::Warning;
use crate::text::escape;

/// In a build's output: what its compiler printed.
const PRINTED: &str = "compiler-output.txt";

/// What follows the place in a warning of GCC, Clang, javac or Python.
const LABELS: [&str; 3] = [": warning: ", ": SyntaxWarning: ", ": DeprecationWarning: "];

/// A template may raise one warning thousands of times.
const MOST_WARNINGS: usize = 200;

pub fn store(output_dir: &Path, printed: &str) -> io::Result<()> {
    if printed.is_empty() { Ok(()) } else { fs::write(output_dir.join(PRINTED), printed) }
}

/// Those about the user's own files, with the likely bugs of `source` first. `points_to_bug`
/// takes a message and the code before its place.
pub fn of_build(
    output_dir: &Path,
    source: &Path,
    points_to_bug: impl Fn(&str, &str) -> bool,
) -> Vec<Warning> {
    let Ok(printed) = fs::read_to_string(output_dir.join(PRINTED)) else { return Vec::new() };
    let printed = escape::without_colour(&printed);
    let lines: Vec<_> = printed.lines().collect();
    let text = files::read_text(source).unwrap_or_default();
    let mut warnings = Vec::new();
    for (place, message) in (0..lines.len()).filter_map(|at| warning_at(&lines[at..])) {
        let Some((path, line, column)) = parse_place(place) else { continue };
        let points_to_bug =
            path == source && points_to_bug(message, code_before(&text, line, column));
        let warning = Warning { path, line, message: message.to_owned(), points_to_bug };
        if !files::is_systems(&warning.path) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
        if warnings.len() == MOST_WARNINGS {
            break;
        }
    }
    // A shadowed name is often meant, and so comes after the other likely bugs.
    warnings.sort_by_key(|warning| (!warning.points_to_bug, warning.message.contains("shadow")));
    warnings
}

/// The place and the message of the warning that these lines start with. rustc takes two lines.
fn warning_at<'a>(lines: &[&'a str]) -> Option<(&'a str, &'a str)> {
    if let Some(message) = lines[0].strip_prefix("warning: ") {
        return Some((lines.get(1)?.trim_start().strip_prefix("--> ")?, message));
    }
    LABELS.iter().find_map(|label| lines[0].split_once(label))
}

/// Reads `path:line:column` or `path:line`, which stands for the first column.
fn parse_place(place: &str) -> Option<(PathBuf, u32, u32)> {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (before, number) = text.rsplit_once(':')?;
        Some((before, number.parse().ok()?))
    }
    let (before, last) = split_number(place)?;
    let (path, line, column) = match split_number(before) {
        Some((path, line)) => (path, line, last),
        None => (before, last, 1),
    };
    Path::new(path).is_absolute().then(|| (path.into(), line, column))
}

/// GCC takes a tab for up to eight columns.
fn code_before(text: &str, line: u32, column: u32) -> &str {
    let line = text.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
    let mut width = 0;
    let reaches_column = |c: char| {
        width += if c == '\t' { 8 - width % 8 } else { 1 };
        width >= column
    };
    line.split(reaches_column).next().unwrap_or_default()
}

/// A failed compile's message without its warnings, which would push the errors off the screen.
pub fn remove_from(message: &str) -> String {
    let lines: Vec<_> = message.split_inclusive('\n').collect();
    let mut errors = String::new();
    let mut introduction = String::new();
    let mut is_in_warning = false;
    for (at, line) in lines.iter().enumerate() {
        match LineKind::of(line, lines.get(at + 1).unwrap_or(&"")) {
            LineKind::Introduction => introduction += line,
            LineKind::Detail if !introduction.is_empty() => introduction += line,
            LineKind::Detail if is_in_warning => {}
            LineKind::Warning => {
                is_in_warning = true;
                introduction.clear();
            }
            LineKind::Detail | LineKind::Other => {
                is_in_warning = false;
                errors += &std::mem::take(&mut introduction);
                errors += line;
            }
        }
    }
    errors += &introduction;
    if errors.trim().is_empty() { message.to_owned() } else { errors }
}

/// What a line of a compiler's output is.
enum LineKind {
    /// It belongs to the message that follows, like "In function 'f':".
    Introduction,
    Warning,
    /// It belongs to the message before: quoted source, or a note.
    Detail,
    /// An error, or anything that is not known.
    Other,
}

impl LineKind {
    fn of(line: &str, next: &str) -> Self {
        let [line, next] = [line, next].map(escape::without_colour);
        let has_margin =
            line.split(" |").next().is_some_and(|margin| margin.parse::<u32>().is_ok());
        let is_underlined =
            next.contains('^') && next.trim_matches([' ', '\t', '\n', '^', '~']).is_empty();
        let is_label = |part: &&str| {
            ["warning", "note", "help"].contains(part) || part.to_lowercase().ends_with("error")
        };
        if line.starts_with([' ', '\t', '\n'])
            || line.starts_with("...")
            || has_margin
            || is_underlined
        {
            return Self::Detail;
        }
        match line.split(": ").find(is_label) {
            Some("warning") => Self::Warning,
            Some("note" | "help") => Self::Detail,
            None if line.trim_end().ends_with([':', ',']) || line.contains("  required ") => {
                Self::Introduction
            }
            _ => Self::Other,
        }
    }
}
