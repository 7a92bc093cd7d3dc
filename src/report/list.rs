//! `judge list`: the problems with their cases and solutions.

use serde_json::{Value, json};

use super::style::{self, BAD, BOLD, DIM, NOTICE, pad, paint};
use super::{console, print_json};
use crate::files::shown;
use crate::model::{Entry, Problem, Readiness};
use crate::text::escape;
use crate::text::words::count;

pub struct Listed {
    pub name: String,
    pub problem: Result<Problem, String>,
    pub entries: Vec<Entry>,
}

impl Listed {
    /// A problem that only lacks cases is not in error here: the list says so.
    pub fn errors(&self) -> Vec<&str> {
        match &self.problem {
            Err(error) => vec![error],
            Ok(problem) if problem.cases.is_empty() => Vec::new(),
            Ok(_) => self
                .entries
                .iter()
                .filter_map(|entry| {
                    if let Readiness::Broken(error) = &entry.readiness {
                        Some(&**error)
                    } else {
                        None
                    }
                })
                .collect(),
        }
    }
}

fn path_of(entry: &Entry) -> String {
    entry.solution.source().map(|source| shown(&source.path)).unwrap_or_default()
}

pub fn print_human(problems: &[Listed]) {
    let entries = || problems.iter().flat_map(|listed| &listed.entries);
    let widest = |text: &dyn Fn(&Entry) -> String| {
        entries().map(|entry| style::width(&escape::line(text(entry)))).max().unwrap_or(0)
    };
    let name_width = widest(&|entry| entry.solution.variant.clone());
    for listed in problems {
        let mut facts = Vec::new();
        if let Ok(problem) = &listed.problem {
            facts.push(count(problem.cases.len(), "case"));
            facts.extend(problem.helpers.checker.as_ref().map(|_| "checker".to_owned()));
            facts.extend(problem.interactive.then(|| "interactive".to_owned()));
        }
        let title = listed
            .problem
            .as_ref()
            .ok()
            .and_then(|problem| problem.title.as_ref())
            .map(|title| format!("  {}", escape::line(title)));
        let facts = if facts.is_empty() {
            paint(BAD, "(in error)")
        } else {
            paint(DIM, format!("({})", facts.join(", ")))
        };
        let mut out = format!(
            "{}{}  {facts}\n",
            paint(BOLD, escape::line(&listed.name)),
            title.unwrap_or_default()
        );
        for entry in &listed.entries {
            let mut columns = vec![
                pad(&escape::line(&entry.solution.variant), name_width),
                paint(DIM, escape::line(path_of(entry))),
            ];
            columns.extend(
                entry
                    .expectation
                    .is_failure()
                    .then(|| paint(NOTICE, format!("expect {}", entry.expectation))),
            );
            columns.extend(
                matches!(entry.readiness, Readiness::Skipped(..)).then(|| paint(NOTICE, "skip")),
            );
            out += &format!("  {}\n", columns.join("  "));
        }
        if listed.entries.is_empty() {
            out += &format!("  {}\n", paint(DIM, "no solution yet"));
        }
        console::print(&out);
        listed.errors().into_iter().for_each(console::error);
    }
}

pub fn print_as_json(problems: &[Listed], ok: bool) {
    let solution = |entry: &Entry| {
        json!({
            "name": entry.solution.variant,
            "path": path_of(entry),
            "language": entry.solution.source().map(|source| &source.language.name),
            "expected": entry.expectation.to_string(),
            "skip": matches!(entry.readiness, Readiness::Skipped(..)),
        })
    };
    let problem = |listed: &Listed| {
        let problem = listed.problem.as_ref().ok();
        json!({
            "name": listed.name,
            "title": problem.and_then(|problem| problem.title.as_ref()),
            "url": problem.and_then(|problem| problem.url.as_ref()),
            "cases": problem.iter().flat_map(|problem| &problem.cases).map(|case| &case.name).collect::<Vec<_>>(),
            "checker": problem.is_some_and(|problem| problem.helpers.checker.is_some()),
            "interactive": problem.is_some_and(|problem| problem.interactive),
            "solutions": listed.entries.iter().map(solution).collect::<Value>(),
            "error": listed.errors().first(),
        })
    };
    print_json(ok, json!({ "problems": problems.iter().map(problem).collect::<Value>() }));
}
