//! `judge list`: the problems with their cases and solutions.

use serde_json::{Value, json};

use super::console;
use super::json::print_json;
use super::style::{self, BAD, BOLD, DIM, NOTICE, pad, paint};
use crate::commands::list::Listed;
use crate::files::shown;
use crate::model::{Entry, Readiness};
use crate::text::escape;
use crate::text::words::count;

fn is_skipped(entry: &Entry) -> bool {
    matches!(entry.readiness, Readiness::Skipped(..))
}

fn path_of(entry: &Entry) -> String {
    entry.solution.source().map(|source| shown(&source.path)).unwrap_or_default()
}

pub fn print_human(problems: &[Listed]) {
    let entries = problems.iter().flat_map(|listed| &listed.entries);
    let name_width = style::widest(entries.map(|entry| escape::line(&entry.solution.variant)));
    for listed in problems {
        let mut out = problem_line(listed);
        for entry in &listed.entries {
            out += &solution_line(entry, name_width);
        }
        if listed.entries.is_empty() {
            out += &format!("  {}\n", paint(DIM, "no solution yet"));
        }
        console::print(&out);
        for error in listed.errors() {
            console::error(error);
        }
    }
}

fn problem_line(listed: &Listed) -> String {
    let mut line = paint(BOLD, escape::line(&listed.name));
    let Ok(problem) = &listed.problem else {
        return format!("{line}  {}\n", paint(BAD, "(in error)"));
    };
    if let Some(title) = &problem.title {
        line += &format!("  {}", escape::line(title));
    }
    let mut facts = count(problem.cases.len(), "case");
    if problem.preparation.is_needed() {
        facts += ", not prepared";
    }
    if !problem.subtasks.is_empty() {
        facts += &format!(", {}", count(problem.subtasks.len(), "subtask"));
    }
    if problem.helpers.checker.is_some() {
        facts += ", checker";
    }
    if problem.interactive {
        facts += ", interactive";
    }
    format!("{line}  {}\n", paint(DIM, format!("({facts})")))
}

fn solution_line(entry: &Entry, name_width: usize) -> String {
    let mut columns = vec![
        pad(&escape::line(&entry.solution.variant), name_width),
        paint(DIM, escape::line(path_of(entry))),
    ];
    if entry.expectation.is_failure() {
        columns.push(paint(NOTICE, format!("expect {}", entry.expectation)));
    }
    if is_skipped(entry) {
        columns.push(paint(NOTICE, "skip"));
    }
    format!("  {}\n", columns.join("  "))
}

pub fn print_as_json(problems: &[Listed], ok: bool) {
    let problems: Value = problems.iter().map(problem_json).collect();
    print_json(ok, json!({ "problems": problems }));
}

fn problem_json(listed: &Listed) -> Value {
    let problem = listed.problem.as_ref().ok();
    let cases = problem.iter().flat_map(|problem| &problem.cases);
    json!({
        "name": listed.name,
        "title": problem.and_then(|problem| problem.title.as_ref()),
        "url": problem.and_then(|problem| problem.url.as_ref()),
        "cases": cases.map(|case| &case.name).collect::<Vec<_>>(),
        "checker": problem.is_some_and(|problem| problem.helpers.checker.is_some()),
        "interactive": problem.is_some_and(|problem| problem.interactive),
        "solutions": listed.entries.iter().map(solution_json).collect::<Value>(),
        "error": listed.errors().first(),
    })
}

fn solution_json(entry: &Entry) -> Value {
    json!({
        "name": entry.solution.variant,
        "path": path_of(entry),
        "language": entry.solution.source().map(|source| &source.language.name),
        "expected": entry.expectation.to_string(),
        "skip": is_skipped(entry),
    })
}
