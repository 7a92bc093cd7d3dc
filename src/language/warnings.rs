//! A compiler's warnings: kept with a build, read back as one line each, and left out of errors.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::support::Support;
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

/// Those about the user's own files, with the likely bugs of `source` first.
pub fn of_build(output_dir: &Path, source: &Path, language: &dyn Support) -> Vec<Warning> {
    let Ok(printed) = fs::read_to_string(output_dir.join(PRINTED)) else { return Vec::new() };
    let printed = escape::without_colour(&printed);
    let lines: Vec<_> = printed.lines().collect();
    let mut warnings = Vec::new();
    for (place, message) in (0..lines.len()).filter_map(|at| warning_at(&lines[at..])) {
        let Some((path, line)) = path_and_line(place) else { continue };
        let points_to_bug = path == source && language.points_to_bug(message);
        let warning = Warning { path, line, message: message.to_owned(), points_to_bug };
        let is_wanted = warnings.len() < MOST_WARNINGS && !files::is_systems(&warning.path);
        if is_wanted && !warnings.contains(&warning) {
            warnings.push(warning);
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

/// Reads `path:line` or `path:line:column`.
fn path_and_line(place: &str) -> Option<(PathBuf, u32)> {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (before, number) = text.rsplit_once(':')?;
        Some((before, number.parse().ok()?))
    }
    let (before, number) = split_number(place)?;
    let (path, line) = split_number(before).unwrap_or((before, number));
    Path::new(path).is_absolute().then(|| (path.into(), line))
}

/// A failed compile's message without its warnings, which would push the errors off the screen.
pub fn remove_from(message: &str) -> String {
    let mut errors = String::new();
    // Lines like "In function 'f':" belong to the message that follows them.
    let mut context = String::new();
    let mut is_in_warning = false;
    for line in message.split_inclusive('\n') {
        let plain = escape::without_colour(line);
        let is_quoted_source = plain.starts_with(' ')
            || plain.split(" |").next().is_some_and(|margin| margin.parse::<u32>().is_ok());
        let has_label = |label: &str| {
            !is_quoted_source && (plain.starts_with(label) || plain.contains(&format!(": {label}")))
        };
        if has_label("warning: ") {
            is_in_warning = true;
            context.clear();
        } else if has_label("error") || has_label("fatal error") {
            is_in_warning = false;
        } else if is_in_warning && !is_quoted_source && !has_label("note: ") && is_context(&plain) {
            context += line;
        }
        if !is_in_warning {
            errors += &std::mem::take(&mut context);
            errors += line;
        }
    }
    if errors.trim().is_empty() { message.to_owned() } else { errors }
}

/// GCC's "in this function", and all that a linker says, which has no label.
fn is_context(line: &str) -> bool {
    [": In ", ": in ", "In file ", "required from ", "undefined ", "multiple definition"]
        .iter()
        .any(|words| line.contains(words))
}
