//! What each command finds, as plain values, and the JSON that stands for each.

mod bench;
mod bundle;
mod check;
mod doubt;
mod finding;
pub mod json;
mod listing;
pub mod marks;
pub mod practice;
mod problems;

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{CommandStatus, Entry, Solution, SolutionResult, Summary, Verdict};
use crate::text::escape;
pub use bench::{Axis, Benched, Contender, Curve, Largest, Timing};
pub use bundle::{Bundle, Bundled, Proof, Refusal, Subject};
pub use check::{Checked, Step, StepFailure, StepResult, UnreachedLine};
pub use doubt::Doubt;
pub use finding::{Finding, FindingKind, FoundInput, Saved, Stressed};
use json::{Joined, joined};
pub use listing::{CloseLook, LastVerdict, Listed, Listing};
pub use problems::{
    Complaint, Generated, Imported, ImportedRule, ImportedSample, Inferred, InvalidInput, Validated,
};

/// How a run of a command has ended.
pub enum Outcome {
    Tested(Tested),
    Checked(Box<Checked>),
    Stressed(Box<Stressed>),
    Benched(Box<Benched>),
    Bundled(Box<Bundled>),
    Imported(Vec<Imported>),
    Listed(Listing),
    Validated {
        results: Vec<Validated>,
        errors: Vec<String>,
    },
    Generated(Generated),
    Inferred(Inferred),
    PracticeBegun(Box<practice::Begun>),
    PracticeHistory(practice::History),
    /// `judge init` has made so many files there.
    Initialised {
        root: PathBuf,
        files: usize,
    },
    /// A solution has run on the user's streams.
    Ran(AttachedRun),
    /// The command's events have said all that there is to say.
    Finished,
    FinishedWithCode(u8),
    NotCompiled(CompileFailure),
    Cancelled,
    /// An error has stopped the command.
    Failed(String),
}

pub struct Tested {
    /// They end early under `--fail-fast`.
    pub results: Vec<(Entry, SolutionResult)>,
    pub summary: Summary,
    /// What the run meant for the practice attempts in it.
    pub tries: Vec<practice::Try>,
}

impl Tested {
    pub fn note(&self) -> Option<&'static str> {
        self.summary.judged_nothing().then_some(
            "nothing was judged: every case was skipped, or had nothing to be compared with",
        )
    }
}

pub struct AttachedRun {
    /// The program's own, or 1 if it broke a limit.
    pub exit_code: u8,
    /// A verdict with its reason, where the exit code alone would not explain the end.
    pub explanation: Option<String>,
    /// Its answer, if that did not go to stdout: for a function, or a problem with `output_file`.
    pub output_file: Option<File>,
}

/// An error that is the solution's fault, unlike all others.
#[derive(Debug)]
pub struct CompileFailure {
    pub solution: Solution,
    /// The compiler's message, in colour.
    pub message: String,
}

impl fmt::Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} does not compile", self.solution.name())
    }
}

impl std::error::Error for CompileFailure {}

impl Outcome {
    pub fn status(&self) -> CommandStatus {
        let failed_if = |has_failed| {
            if has_failed { CommandStatus::SolutionFailed } else { CommandStatus::Success }
        };
        match self {
            Self::Tested(tested) => tested.summary.status(),
            Self::Checked(checked) => checked.status(),
            Self::Stressed(stressed) => CommandStatus::of(stressed.verdict()),
            Self::Benched(benched) => benched.status(),
            Self::Bundled(bundled) => failed_if(bundled.result.is_err()),
            Self::Listed(all) if all.problems.iter().any(|each| !each.errors().is_empty()) => {
                CommandStatus::Error
            }
            Self::Validated { errors, .. } if !errors.is_empty() => CommandStatus::Error,
            Self::Validated { results, .. } => {
                failed_if(results.iter().any(|it| !it.invalid.is_empty() || !it.unsure.is_empty()))
            }
            Self::Inferred(inferred) => failed_if(inferred.spec.is_none()),
            Self::Ran(run) => CommandStatus::Code(run.exit_code),
            Self::FinishedWithCode(code) => CommandStatus::Code(*code),
            Self::NotCompiled(_) => CommandStatus::SolutionFailed,
            Self::Cancelled | Self::Failed(_) => CommandStatus::Error,
            Self::Imported(_)
            | Self::Listed(_)
            | Self::Generated(_)
            | Self::PracticeBegun(_)
            | Self::PracticeHistory(_)
            | Self::Initialised { .. }
            | Self::Finished => CommandStatus::Success,
        }
    }

    /// The document of `--format json`.
    pub fn json(&self) -> impl Serialize {
        let mut lists = BTreeMap::new();
        let body = match self {
            Self::Tested(tested) => {
                let each = tested.results.iter().map(|(entry, it)| json::solution(entry, it));
                lists.insert("results", Vec::from_iter(each));
                json::without_empty(json!({"notes": tested.note().as_slice()}))
            }
            Self::Checked(checked) => checked.json(),
            Self::Stressed(stressed) => stressed.json(),
            Self::Benched(benched) => benched.json(),
            Self::Bundled(bundled) => bundled.json(),
            Self::Imported(all) if all.len() == 1 => all[0].json(),
            Self::Imported(all) => {
                json!({"problems": all.iter().map(Imported::json).collect::<Value>()})
            }
            Self::Listed(Listing { problems, close_look }) => {
                let each = problems.iter().map(|listed| listed.json(close_look.as_ref()));
                json!({"problems": each.collect::<Value>()})
            }
            Self::Validated { results, errors } => {
                let results: Value = results.iter().map(Validated::json).collect();
                json!({"results": results, "error": errors.first()})
            }
            Self::Generated(generated) => generated.json(),
            Self::Inferred(inferred) => inferred.json(),
            Self::PracticeBegun(begun) => begun.json(),
            Self::PracticeHistory(history) => history.json(),
            Self::Initialised { .. }
            | Self::Ran(_)
            | Self::Finished
            | Self::FinishedWithCode(_) => json!({}),
            Self::NotCompiled(CompileFailure { solution, message }) => {
                let message = escape::without_colour(message);
                let marks = marks::of_compiler(&message, solution);
                let fields =
                    json!({"verdict": Verdict::Ce.code(), "message": message, "marks": marks});
                joined(json::names(solution), fields)
            }
            Self::Cancelled => json!({"error": "cancelled", "cancelled": true}),
            Self::Failed(message) => json!({"error": message}),
        };
        let head = json!({"version": 1, "ok": self.status() == CommandStatus::Success});
        Joined { first: joined(head, body), second: lists }
    }
}
