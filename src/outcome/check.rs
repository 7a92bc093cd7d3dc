//! The steps of a check, and what comes of each.

use std::time::Duration;

use serde_json::{Value, json};

use super::bundle::{Refusal, Subject};
use super::finding::{Finding, Saved};
use super::json::{self, joined, milliseconds, without_empty};
use super::marks;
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
    /// Of a check that has found nothing.
    pub unreached: Vec<UnreachedLine>,
    /// What the problem lacks for wrong answers to be found, as `judge draft` names it.
    pub lacking: Option<&'static str>,
    pub elapsed: Duration,
}

/// The first of some lines of the solution that no traced input has run.
pub struct UnreachedLine {
    pub line: usize,
    /// Where a part of the line did run, only the rest.
    pub text: String,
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
        let mut message = message.into();
        if let Some(doubts) = finding.doubts_in_words() {
            message += &format!("; {doubts}");
        }
        Self::failed(finding.verdict(), message, StepFailure::Finding(Box::new(finding)))
    }

    pub fn finding(&self) -> Option<&Finding> {
        match &self.failure {
            Some(StepFailure::Finding(finding)) => Some(finding),
            _ => None,
        }
    }

    pub fn is_unconfirmed(&self) -> bool {
        self.finding().is_some_and(|finding| !finding.is_confirmed())
    }

    pub fn rests_on_draft(&self) -> bool {
        self.finding().is_some_and(Finding::rests_on_draft)
    }

    /// Whether its input is the problem's last unconfirmed finding.
    pub fn is_kept(&self) -> bool {
        self.finding().is_some_and(|finding| matches!(finding.saved(), Saved::Apart(_)))
    }

    /// For when another input has taken that place.
    pub fn forget_keeping(&mut self) {
        if self.is_kept()
            && let Some(StepFailure::Finding(finding)) = &mut self.failure
            && let Some(input) = &mut finding.input
        {
            input.saved = Saved::No;
        }
    }

    /// The later steps would mostly meet the same bug. A guess ends nothing, as it could hide one.
    pub fn ends_the_check(&self) -> bool {
        self.verdict.is_failure() && !self.is_unconfirmed()
    }

    pub fn json(&self, step: Step, subject: &Subject) -> Value {
        let mut message = escape::without_colour(&self.message);
        if let Some(StepFailure::Compile(compilers)) = &self.failure {
            message += &format!(":\n{}", escape::without_colour(compilers));
        }
        if let Some(warning) = &self.warning {
            message += &format!("; warning: {warning}");
        }
        let marks = match &self.failure {
            Some(StepFailure::Compile(compilers)) => {
                marks::of_compiler(compilers, &subject.solution)
            }
            Some(StepFailure::Finding(it)) => {
                marks::of_failure(&it.result.message, &subject.solution)
            }
            _ => Value::Null,
        };
        let fields = json!({
            "name": step.name(),
            "verdict": self.verdict.code(),
            "message": message,
            "marks": marks,
            "unmet": self.finding().map(Finding::unmet),
            "warning": self.warning,
        });
        without_empty(joined(fields, Finding::json(self.finding(), &subject.root)))
    }
}

impl Checked {
    /// The failure that ended the check, or else the unconfirmed one that was kept, or the first.
    pub fn failed_step(&self) -> Option<&(Step, StepResult)> {
        let failures = self.steps.iter().filter(|(_, result)| result.verdict.is_failure());
        let rank =
            |it: &StepResult| (it.is_unconfirmed(), it.verdict == Verdict::Je, !it.is_kept());
        failures.min_by_key(|(_, result)| rank(result))
    }

    /// A bundle that compiles says nothing of what a solution does.
    pub fn has_run_anything(&self) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|(step, result)| *step != Step::Bundle && result.verdict != Verdict::Skip)
    }

    /// Whether a step has failed for sure, or else the cases and most of the steps have passed in full.
    pub fn is_conclusive(&self) -> bool {
        let passed = self.steps.iter().filter(|(_, result)| result.verdict == Verdict::Ac);
        self.steps.iter().any(|(_, result)| result.ends_the_check())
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
            "unreached": self.unreached.iter().map(|it| it.line).collect::<Value>(),
            "lacks": self.lacking,
            "elapsed_ms": milliseconds(self.elapsed),
        });
        joined(json::names(&self.subject.solution), fields)
    }
}
