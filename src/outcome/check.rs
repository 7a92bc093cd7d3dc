//! The steps of a check, and what comes of each.

use std::time::Duration;

use serde_json::{Value, json};

use super::bundle::{Refusal, Subject};
use super::finding::Finding;
use super::json::{self, joined, milliseconds, without_empty};
use crate::files;
use crate::model::{CommandStatus, Verdict, Warning};
use crate::text::escape;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Step {
    Cases,
    Debug,
    Largest,
    Consistency,
    Stress,
    Bundle,
}

impl Step {
    pub const ALL: [Self; 6] =
        [Self::Cases, Self::Debug, Self::Largest, Self::Consistency, Self::Stress, Self::Bundle];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cases => "cases",
            Self::Debug => "debug",
            Self::Largest => "largest",
            Self::Consistency => "consistency",
            Self::Stress => "stress",
            Self::Bundle => "bundle",
        }
    }
}

pub struct StepResult {
    /// AC if all of the step ran and found nothing, RAN if only a part did, and SKIP if none.
    pub verdict: Verdict,
    pub message: String,
    /// What deserves a look though it is no failure.
    pub warning: Option<String>,
    pub failure: Option<StepFailure>,
    /// The compiler's, about the solution, where the step has failed.
    pub compiler_warnings: Vec<Warning>,
}

pub enum StepFailure {
    /// The text is the compiler's message.
    Compile(String),
    Finding(Box<Finding>),
    Bundle(Refusal),
}

pub struct Checked {
    pub subject: Subject,
    pub seed: u64,
    /// One for each of [`Step::ALL`].
    pub steps: Vec<(Step, StepResult)>,
    pub elapsed: Duration,
}

impl StepResult {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { verdict, message, warning: None, failure: None, compiler_warnings: Vec::new() }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self::new(Verdict::Skip, reason)
    }

    pub fn failed(verdict: Verdict, message: impl Into<String>, failure: StepFailure) -> Self {
        Self { failure: Some(failure), ..Self::new(verdict, message) }
    }

    /// A step that found nothing. `left_out` is what it could not do.
    pub fn clean(done: &[String], left_out: &[String]) -> Self {
        let verdict = match (done, left_out) {
            ([], _) => Verdict::Skip,
            (_, []) => Verdict::Ac,
            _ => Verdict::Ran,
        };
        Self::new(verdict, [done, left_out].concat().join("; "))
    }

    pub fn found(finding: Finding, message: impl Into<String>) -> Self {
        Self::failed(finding.verdict(), message, StepFailure::Finding(Box::new(finding)))
    }

    pub fn json(&self, step: Step, subject: &Subject) -> Value {
        let mut message = escape::without_colour(&self.message);
        let mut finding = None;
        match &self.failure {
            Some(StepFailure::Compile(compilers)) => {
                message += &format!(":\n{}", escape::without_colour(compilers));
            }
            Some(StepFailure::Finding(found)) => finding = Some(&**found),
            Some(StepFailure::Bundle(_)) | None => {}
        }
        if finding.is_some_and(|finding| !finding.unmet.is_empty()) {
            message += "; this input may be invalid";
        }
        if let Some(warning) = &self.warning {
            message += &format!("; warning: {warning}");
        }
        let saved = finding.and_then(Finding::saved_path);
        without_empty(json!({
            "name": step.name(),
            "verdict": self.verdict.code(),
            "message": message,
            "case": finding.map(|finding| json::case_with_evidence(&finding.result)),
            "saved": saved.map(|path| files::name_below(path, &subject.root)),
            "unmet": finding.map(|finding| &finding.unmet),
            "warning": self.warning,
        }))
    }
}

impl Checked {
    pub fn failed_step(&self) -> Option<&(Step, StepResult)> {
        self.steps.iter().find(|(_, result)| result.verdict.is_failure())
    }

    /// A bundle that compiles says nothing of what a solution does.
    pub fn has_run_anything(&self) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|(step, result)| *step != Step::Bundle && result.verdict != Verdict::Skip)
    }

    /// Whether a step has failed, or else the cases and most of the steps have passed in full.
    pub fn is_conclusive(&self) -> bool {
        let passed = self.steps.iter().filter(|(_, result)| result.verdict == Verdict::Ac);
        self.failed_step().is_some()
            || passed.clone().any(|(step, _)| *step == Step::Cases)
                && passed.count() * 2 > self.steps.len()
    }

    pub(super) fn status(&self) -> CommandStatus {
        match self.failed_step() {
            Some((_, result)) => CommandStatus::of(result.verdict),
            None if self.has_run_anything() => CommandStatus::Success,
            None => CommandStatus::Error,
        }
    }

    pub(super) fn json(&self) -> Value {
        let steps = self.steps.iter().map(|(step, result)| result.json(*step, &self.subject));
        let fields = json!({
            "seed": self.seed,
            "conclusive": self.is_conclusive(),
            "steps": steps.collect::<Value>(),
            "elapsed_ms": milliseconds(self.elapsed),
        });
        joined(json::names(&self.subject.solution), fields)
    }
}
