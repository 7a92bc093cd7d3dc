//! The steps of a check, and what comes of each.

use crate::commands::bundle::Refusal;
use crate::commands::stress::{Finding, Saved};
use crate::model::{CaseResult, Verdict};

#[derive(Clone, Copy, PartialEq)]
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
    pub failure: Option<Failure>,
    /// The constraints that the failing input may break, as the spec leaves them out.
    pub unmet: Vec<String>,
}

pub enum Failure {
    /// With the compiler's message.
    Compile(String),
    Case(Box<CaseResult>),
    Input(Box<FoundInput>),
    Bundle(Refusal),
}

pub struct FoundInput {
    pub finding: Finding,
    /// `None` where the solution is not at fault.
    pub saved: Option<Saved>,
    pub comparand: Comparand,
    /// Whether `judge test` shows the failure again on the saved case.
    pub fails_as_case: bool,
}

/// What gave the expected side of a finding's diff.
#[derive(Clone, Copy, PartialEq)]
pub enum Comparand {
    /// The problem's reference, if anything did.
    Trusted,
    TestsAlone,
    CheckedBuild,
    OtherVariant,
}

impl StepResult {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), warning: None, failure: None, unmet: Vec::new() }
    }

    pub fn skipped(reason: impl Into<String>) -> Self {
        Self::new(Verdict::Skip, reason)
    }

    pub fn failed(verdict: Verdict, message: impl Into<String>, failure: Failure) -> Self {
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

    /// In place of the comparer's, which takes the expected side for right.
    pub fn with_hint_for_wrong_answer(mut self, hint: &str) -> Self {
        if let Some(Failure::Input(found)) = &mut self.failure
            && self.verdict == Verdict::Wa
        {
            found.finding.result.hint = Some(hint.to_owned());
        }
        self
    }

    pub fn saved(&self) -> Option<&Saved> {
        let Some(Failure::Input(found)) = &self.failure else { return None };
        found.saved.as_ref()
    }
}

/// A bundle that compiles says nothing of what a solution does.
pub fn has_run_anything(results: &[(Step, StepResult)]) -> bool {
    results.iter().any(|(step, result)| *step != Step::Bundle && result.verdict != Verdict::Skip)
}
