//! The lines of a solution that a compiler's or a runtime's message points at.

use serde_json::{Value, json};

use crate::files;
use crate::model::Solution;
use crate::text::{escape, regex};

const MOST: usize = 50;

/// One for each error that names the solution's file.
pub fn of_compiler(message: &str, solution: &Solution) -> Value {
    let message = escape::without_colour(message);
    let lines: Vec<_> = message.lines().collect();
    let mark = |at: usize| {
        let (place, rest) = place_in(lines[at], solution)?;
        let words = if lines[at].trim_start().starts_with("--> ") {
            lines[..at].last().filter(|before| before.starts_with("error"))?
        } else if rest.is_empty() || rest.starts_with("required from") {
            // Python and Node name the error below, as GCC does one within a template.
            lines[at + 1..].iter().find(|later| later.contains("rror: "))?.trim()
        } else {
            Some(rest).filter(|rest| !rest.starts_with("note") && !rest.starts_with("warning"))?
        };
        Some(place.with(words.split_once("error: ").map_or(words, |(_, what)| what)))
    };
    (0..lines.len()).filter_map(mark).take(MOST).collect()
}

/// For the one sentence that explains a crash or a finding.
pub fn of_failure(message: &str, solution: &Solution) -> Value {
    place_in(message, solution).map(|(place, _)| place.with(message)).into_iter().collect()
}

struct Place {
    line: u32,
    column: Option<u32>,
}

impl Place {
    fn with(self, message: &str) -> Value {
        json!({"line": self.line, "column": self.column, "message": message})
    }
}

/// Reads `a.cpp:3:5`, `a.cs(3,5)` or `a.py", line 3`, and gives what follows too.
fn place_in<'a>(text: &'a str, solution: &Solution) -> Option<(Place, &'a str)> {
    let name = files::name_of(&solution.source()?.path);
    text.match_indices(&name).find_map(|(at, _)| {
        let is_whole_name = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let after = Some(&text[at + name.len()..]).filter(|_| is_whole_name)?;
        let found = regex!(r#"^(?:[:(]|", line )(\d+)(?:[:,](\d+))?[:,) ]*"#).captures(after)?;
        let column = found.get(2).and_then(|column| column.as_str().parse().ok());
        Some((Place { line: found[1].parse().ok()?, column }, &after[found[0].len()..]))
    })
}
