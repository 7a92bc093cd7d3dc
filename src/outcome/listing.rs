//! What `judge list` finds.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::json::{self, joined};
use crate::files::shown;
use crate::model::units::KB;
use crate::model::{Entry, Problem, Readiness, Verdict};

pub struct Listing {
    pub problems: Vec<Listed>,
    /// Where the user has asked about one problem, and so sees its solutions too.
    pub close_look: Option<CloseLook>,
}

pub struct CloseLook {
    /// The code and the settings that bear on its solutions' verdicts, beside those solutions.
    pub depends_on: Vec<PathBuf>,
}

pub struct Listed {
    pub name: String,
    pub problem: Result<Problem, String>,
    pub entries: Vec<Entry>,
    pub last: Option<LastVerdict>,
    /// That of the last verdict, or else of the last edit, in seconds since 1970.
    pub time: u64,
}

pub struct LastVerdict {
    pub verdict: Verdict,
    pub source: PathBuf,
    /// In seconds since 1970.
    pub time: u64,
    /// The source is no longer the one that was judged.
    pub is_edited: bool,
}

impl Listed {
    /// A problem that only lacks cases is not in error here, as the list shows that it has none.
    pub fn errors(&self) -> Vec<&str> {
        match &self.problem {
            Err(error) => vec![error],
            Ok(problem) if problem.cases.is_empty() => Vec::new(),
            Ok(_) => self.entries.iter().filter_map(error_of).collect(),
        }
    }

    pub(super) fn json(&self, close_look: Option<&CloseLook>) -> Value {
        let problem = self.problem.as_ref().ok();
        let cases = problem.iter().flat_map(|problem| &problem.cases);
        let solution = |entry: &Entry| {
            let source = entry.solution.source();
            json!({
                "name": entry.solution.variant,
                "path": source.map(|source| shown(&source.path)),
                "language": source.map(|source| &source.language.name),
                "expected": entry.expectation.to_string(),
                "skip": entry.is_set_aside(),
            })
        };
        let last = |last: &LastVerdict| {
            json!({
                "verdict": last.verdict.code(),
                "path": shown(&last.source),
                "time": last.time,
                "edited": last.is_edited,
            })
        };
        let fields = json!({
            "name": self.name,
            "title": problem.and_then(|problem| problem.title.as_ref()),
            "url": problem.and_then(|problem| problem.url.as_ref()),
            "status": problem.and_then(|problem| Some(problem.status?.name())),
            "tags": problem.map_or(&[][..], |problem| &problem.tags),
            "last": self.last.as_ref().map(last),
            "time": self.time,
            "cases": cases.map(|case| &case.name).collect::<Vec<_>>(),
            "checker": problem.is_some_and(|problem| problem.helpers.checker.is_some()),
            "interactive": problem.is_some_and(|problem| problem.interactive),
            "solutions": self.entries.iter().map(solution).collect::<Value>(),
            "error": self.errors().first(),
        });
        joined(fields, problem.zip(close_look).map(details).unwrap_or_default())
    }
}

/// What an editor needs to show a problem before it has run anything.
fn details((problem, CloseLook { depends_on }): (&Problem, &CloseLook)) -> Value {
    json!({
        "dir": json::path(&problem.dir),
        "statement": problem.statement.as_deref().map(json::path),
        "files": problem.cases.iter().map(json::case_files).collect::<Value>(),
        "depends_on": depends_on.iter().map(|path| json::path(path)).collect::<Value>(),
        "time_limit_ms": json::milliseconds(problem.rules.limits.time),
        "memory_limit_kb": problem.rules.limits.memory / KB,
        "prepared": !problem.preparation.is_needed(),
        "submit_command": !problem.site.submit.is_empty(),
    })
}

fn error_of(entry: &Entry) -> Option<&str> {
    match &entry.readiness {
        Readiness::Broken(error) => Some(error),
        _ => None,
    }
}
