//! A failure that `stress` or `check` has found, and what a stress run comes to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::json::{self, joined, milliseconds};
use crate::files;
use crate::model::{Case, CaseResult, Solution, Verdict, Warning};

pub struct Finding {
    pub kind: FindingKind,
    /// It has the name of the case that holds the input, if one does.
    pub result: CaseResult,
    /// `None` where no search was needed to find it.
    pub input: Option<FoundInput>,
    /// The constraints that its input may break, as the spec leaves them out.
    pub unmet: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FindingKind {
    /// The solution crashes, breaks a limit, or is wrong by the problem's own rules.
    Fails,
    DiffersFromVariant,
    DiffersFromTestsAlone,
    DiffersFromCheckedBuild,
    ReferenceCrashes,
    /// The checker or the interactor fails.
    HelperFails,
}

pub struct FoundInput {
    pub text: Vec<u8>,
    /// What a trusted reference printed for it.
    pub answer: Option<Vec<u8>>,
    /// Its size in bytes before shrinking.
    pub first_size: usize,
    /// Shrinking was cut short, so a smaller input may fail too.
    pub ran_out_of_time: bool,
    pub saved: Saved,
}

pub enum Saved {
    /// As a rule, because the solution is not at fault.
    No,
    New(PathBuf),
    /// The problem has this very case.
    Already(Box<Case>),
    /// A folder that cannot be written to must not cost the user the finding. With the error.
    Failed(String),
}

impl FindingKind {
    pub fn is_solutions_fault(self) -> bool {
        !matches!(self, Self::ReferenceCrashes | Self::HelperFails)
    }
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        if self.kind.is_solutions_fault() { self.result.verdict } else { Verdict::Je }
    }

    /// Whether `judge test` shows the failure again on the saved case.
    pub fn fails_as_case(&self) -> bool {
        let has_answer = self.input.as_ref().is_some_and(|input| input.answer.is_some());
        self.kind == FindingKind::Fails
            || (self.kind == FindingKind::DiffersFromVariant && has_answer)
    }

    pub fn saved_path(&self) -> Option<&Path> {
        match &self.input.as_ref()?.saved {
            Saved::New(path) => Some(path),
            Saved::Already(case) => Some(&case.input),
            Saved::No | Saved::Failed(_) => None,
        }
    }
}

pub struct Stressed {
    pub solution: Solution,
    pub reference: Option<Solution>,
    pub seed: u64,
    /// Whether more than the solution's limits and its exit code were judged.
    pub judged_output: bool,
    pub has_checker: bool,
    /// The compiler's, about the solution.
    pub warnings: Vec<Warning>,
    /// The number of inputs up to and with the one that failed.
    pub runs: u64,
    /// How many of those the validator rejected.
    pub rejected: u64,
    /// The time of the search, without the shrinking.
    pub elapsed: Duration,
    pub finding: Option<Finding>,
    /// The constraints that the spec leaves out.
    pub unmet: Vec<String>,
    /// What the search could not do.
    pub notes: Vec<String>,
    /// What went wrong, where that was not the solution.
    pub error: Option<String>,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

impl Stressed {
    pub fn verdict(&self) -> Verdict {
        let clean = if self.judged_output { Verdict::Ac } else { Verdict::Ran };
        self.finding.as_ref().map_or(clean, Finding::verdict)
    }

    pub(super) fn json(&self) -> Value {
        let finding = self.finding.as_ref();
        let input = finding.and_then(|finding| finding.input.as_ref());
        let saved = finding.and_then(Finding::saved_path);
        let fields = json!({
            "reference": self.reference.as_ref().map(|reference| &reference.variant),
            "runs": self.runs,
            "seed": self.seed,
            "verdict": self.verdict().code(),
            "input": input.map(|input| String::from_utf8_lossy(&input.text)),
            "saved": saved.map(|path| files::name_below(path, &self.root)),
            "case": finding.map(|finding| json::case_with_evidence(&finding.result)),
            "error": self.error,
            "unmet": self.unmet,
            "rejected": self.rejected,
            "notes": self.notes,
            "elapsed_ms": milliseconds(self.elapsed),
        });
        joined(json::names(&self.solution), fields)
    }
}
