//! One input, put to the validator, the reference and the target in turn.

use anyhow::Result;

use crate::inputs::{InputSource, Reply, ask};
use crate::judging::{Programs, TempCase, Trial};
use crate::model::{CaseResult, Mode, Verdict};
use crate::session::TimeoutRecord;

pub struct Duel<'a> {
    pub inputs: &'a InputSource<'a>,
    pub target: Programs,
    /// It has no checker.
    pub reference: Option<Programs>,
}

/// Whose fault a failure is.
#[derive(Clone, Copy, PartialEq)]
pub enum Culprit {
    Target,
    Reference,
    /// The checker or the interactor.
    Judge,
}

pub enum Round {
    Passed,
    /// By the validator, with its complaint.
    Rejected(String),
    /// The reference broke a limit.
    TooLarge,
    Failed(Culprit, Box<CaseResult>),
}

impl Duel<'_> {
    /// Whether more than the target's limits and its exit code are judged.
    pub fn judges_output(&self) -> bool {
        let compares =
            self.reference.is_some() && self.inputs.problem.rules.comparison.mode() != Mode::None;
        compares || self.target.checker.is_some() || self.target.interactor.is_some()
    }

    pub fn play(&self, draft: &mut TempCase, input: &[u8]) -> Result<Round> {
        if let Some(complaint) = self.admit(draft, input)? {
            return Ok(Round::Rejected(complaint));
        }
        match self.ask_reference(draft)? {
            Round::Passed => self.judge_target(draft, &self.target),
            unanswered => Ok(unanswered),
        }
    }

    /// For an input that is beyond the reference: only limits and crashes count.
    pub fn play_alone(&self, draft: &mut TempCase, input: &[u8]) -> Result<Round> {
        match self.admit(draft, input)? {
            Some(complaint) => Ok(Round::Rejected(complaint)),
            None if self.reference.is_some() => {
                self.judge_target(draft, &Programs::alone(self.target.solution.clone()))
            }
            None => self.judge_target(draft, &self.target),
        }
    }

    fn admit(&self, draft: &mut TempCase, input: &[u8]) -> Result<Option<String>> {
        draft.set_input(input)?;
        self.inputs.validators_complaint(&draft.case.input)
    }

    pub fn ask_reference(&self, draft: &mut TempCase) -> Result<Round> {
        let Some(reference) = &self.reference else { return Ok(Round::Passed) };
        Ok(match ask(self.inputs.session, self.inputs.problem, reference, draft)? {
            Reply::Answered => Round::Passed,
            Reply::TooLarge(_) => Round::TooLarge,
            Reply::Crashed(result) => Round::Failed(Culprit::Reference, result),
        })
    }

    fn judge_target(&self, draft: &TempCase, target: &Programs) -> Result<Round> {
        let result = self.inputs.session.judge(
            Trial::new(self.inputs.problem, target, &draft.case),
            &TimeoutRecord::default(),
        )?;
        Ok(match result.verdict {
            Verdict::Je => Round::Failed(Culprit::Judge, Box::new(result)),
            verdict if verdict.is_failure() => Round::Failed(Culprit::Target, Box::new(result)),
            _ => Round::Passed,
        })
    }
}
