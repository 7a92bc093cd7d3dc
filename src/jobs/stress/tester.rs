//! Puts one input to the validator, the reference and the target in turn.

use anyhow::Result;

use super::finding::Culprit;
use crate::jobs::inputs::InputSource;
use crate::jobs::reference::Reference;
use crate::model::{CaseResult, Mode, Verdict};
use crate::session::{Answer, Programs, TempCase, Trial};

pub enum Progress {
    /// So many runs have ended.
    Searching(u64),
    /// The smallest failing input has so many bytes.
    Shrinking(usize),
}

pub struct Tester<'a> {
    pub inputs: &'a InputSource<'a>,
    pub target: Programs,
    pub reference: Option<Reference>,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

/// What came of one input.
pub enum Round {
    Passed,
    /// The validator rejected the input, with this complaint.
    Invalid(String),
    /// The reference broke a limit.
    TooLarge,
    Failed(Culprit, Box<CaseResult>),
}

impl Tester<'_> {
    /// Whether more than the target's limits and its exit code are judged.
    pub fn judges_output(&self) -> bool {
        let mode = self.inputs.problem.rules.comparison.mode();
        let compares = self.reference.is_some() && mode != Mode::None;
        compares || self.target.checker.is_some() || self.target.interactor.is_some()
    }

    /// Without the reference, as for an input that is beyond it, only limits and crashes count.
    pub fn test(&self, case: &mut TempCase, input: &[u8], with_reference: bool) -> Result<Round> {
        case.set_input(input)?;
        if let Some(complaint) = self.inputs.ask_validator(&case.case.input)? {
            return Ok(Round::Invalid(complaint));
        }
        if self.reference.is_some() && !with_reference {
            // A checker may need the answer.
            return self.judge(case, &Programs::without_helpers(self.target.solution.clone()));
        }
        match self.ask_reference(case)? {
            Round::Passed => self.judge(case, &self.target),
            unanswered => Ok(unanswered),
        }
    }

    pub fn ask_reference(&self, case: &mut TempCase) -> Result<Round> {
        let Some(reference) = &self.reference else { return Ok(Round::Passed) };
        Ok(match self.inputs.session.ask(self.inputs.problem, &reference.programs, case)? {
            Answer::Given => Round::Passed,
            Answer::TooLarge(_) => Round::TooLarge,
            Answer::Crashed(result) => Round::Failed(Culprit::Reference, result),
        })
    }

    fn judge(&self, case: &TempCase, target: &Programs) -> Result<Round> {
        let result =
            self.inputs.session.judge(Trial::new(self.inputs.problem, target, &case.case))?;
        Ok(match result.verdict {
            Verdict::Je => Round::Failed(Culprit::Judge, Box::new(result)),
            verdict if verdict.is_failure() => Round::Failed(Culprit::Target, Box::new(result)),
            _ => Round::Passed,
        })
    }
}
