//! Puts one input to the validator, the reference and the target in turn.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::Result;

use super::finding::Culprit;
use super::test_by_test;
use crate::commands::inputs::InputSource;
use crate::commands::reference::Reference;
use crate::model::units::show_size;
use crate::model::{CaseResult, Cause, Mode, Verdict};
use crate::session::{Answer, Programs, TempCase, Trial};

/// One in so many forked rounds is done the ordinary way too. All forks of a server share its seed
/// for hashing strings, which could hide a bug.
const SPOT_CHECK_EVERY: u64 = 20;

pub enum Progress {
    /// So many runs have ended.
    Searching(u64),
    /// The smallest failing input has so many bytes.
    Shrinking(usize),
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Searching(runs) => write!(f, "{runs} inputs"),
            Self::Shrinking(bytes) => {
                write!(f, "found a failure; shrinking it, now {}", show_size(bytes as u64))
            }
        }
    }
}

/// What counts as the target's failure. Under all but the first, a broken limit does not, as the
/// caller has lowered the limits to save time.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    AnyFailure,
    Crashes,
    WrongOutputs,
    /// The reference is another build of the target.
    OtherBuild,
    /// The reference is the target itself, and gets each of an input's tests alone.
    TestByTest,
}

pub struct Tester<'a> {
    pub aim: Aim,
    /// The first input on which the target broke a limit that did not count.
    pub over_limit: OnceLock<Vec<u8>>,
    /// Whether an output has differed from the reference's where several answers are right.
    pub has_differed: AtomicBool,
    pub inputs: &'a InputSource<'a>,
    pub target: Programs,
    pub reference: Option<Reference>,
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
    /// The target and the reference again, started the quick way, if either has one.
    forked: Option<(Programs, Option<Programs>)>,
    /// A forked round has ended otherwise than the ordinary one, so no more are forked.
    has_fork_misled: AtomicBool,
    forked_rounds: AtomicU64,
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

impl<'a> Tester<'a> {
    pub fn new(
        inputs: &'a InputSource<'a>,
        target: Programs,
        reference: Option<Reference>,
        on_progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Self {
        let references = reference.as_ref().map(|reference| &reference.programs);
        let can_fork = !inputs.problem.interactive
            && (target.can_fork() || references.is_some_and(Programs::can_fork));
        let forked = can_fork.then(|| (target.forked(), references.map(Programs::forked)));
        Self {
            aim: Aim::AnyFailure,
            over_limit: OnceLock::new(),
            has_differed: AtomicBool::new(false),
            inputs,
            target,
            reference,
            on_progress,
            forked,
            has_fork_misled: AtomicBool::new(false),
            forked_rounds: AtomicU64::new(0),
        }
    }

    /// Whether more than the target's limits and its exit code are judged.
    pub fn judges_output(&self) -> bool {
        let comparison = &self.inputs.problem.rules.comparison;
        let compares = self.reference.is_some()
            && comparison.mode() != Mode::None
            && !comparison.several_answers;
        compares || self.target.checker.is_some() || self.target.interactor.is_some()
    }

    /// Without the reference, as for an input that is beyond it, only limits and crashes count.
    pub fn test(&self, case: &mut TempCase, input: &[u8], with_reference: bool) -> Result<Round> {
        case.set_input(input)?;
        if let Some(complaint) = self.inputs.ask_validator(&case.case)? {
            return Ok(Round::Invalid(complaint));
        }
        // An input beyond the reference takes far longer than an interpreter takes to start.
        if self.reference.is_some() && !with_reference {
            // A checker may need the answer.
            return self.judge(case, &Programs::without_helpers(self.target.solution.clone()));
        }
        let Some((target, reference)) =
            self.forked.as_ref().filter(|_| !self.has_fork_misled.load(Ordering::Relaxed))
        else {
            return self.ordinary_round(case);
        };
        let forked = self.round(case, target, reference.as_ref())?;
        let has_passed = matches!(forked, Round::Passed);
        let is_spot_check =
            self.forked_rounds.fetch_add(1, Ordering::Relaxed).is_multiple_of(SPOT_CHECK_EVERY);
        // Two programs that both lost their output would agree.
        let is_trusted = has_passed && !case.answer_is_empty() && !is_spot_check;
        if is_trusted || matches!(forked, Round::TooLarge) {
            return Ok(forked);
        }
        let confirmed = self.ordinary_round(case)?;
        if matches!(confirmed, Round::Passed) != has_passed {
            self.has_fork_misled.store(true, Ordering::Relaxed);
        }
        Ok(confirmed)
    }

    fn ordinary_round(&self, case: &mut TempCase) -> Result<Round> {
        self.round(case, &self.target, self.reference.as_ref().map(|reference| &reference.programs))
    }

    fn round(
        &self,
        case: &mut TempCase,
        target: &Programs,
        reference: Option<&Programs>,
    ) -> Result<Round> {
        match self.ask(case, reference)? {
            Round::Passed => self.judge(case, target),
            unanswered => Ok(unanswered),
        }
    }

    pub fn ask_reference(&self, case: &mut TempCase) -> Result<Round> {
        self.ask(case, self.reference.as_ref().map(|reference| &reference.programs))
    }

    fn ask(&self, case: &mut TempCase, reference: Option<&Programs>) -> Result<Round> {
        let Some(reference) = reference else { return Ok(Round::Passed) };
        let answer = match self.aim {
            Aim::TestByTest => test_by_test::ask(self.inputs, reference, case)?,
            _ => self.inputs.session.ask(self.inputs.problem, reference, case)?,
        };
        Ok(match answer {
            Answer::Given => Round::Passed,
            Answer::TooLarge(_) => Round::TooLarge,
            Answer::Crashed(result) => Round::Failed(Culprit::Reference, result),
        })
    }

    fn judge(&self, case: &TempCase, target: &Programs) -> Result<Round> {
        let InputSource { session, problem, .. } = self.inputs;
        let trial = Trial::new(problem, target, &case.case);
        let minds_limits = self.aim == Aim::AnyFailure;
        let result =
            if minds_limits { session.judge(trial)? } else { session.judge_once(trial)? };
        if !minds_limits && has_broken_a_limit(&result, target) {
            let _ = self.over_limit.set(case.input()?);
            return Ok(Round::Passed);
        }
        if result.verdict == Verdict::Ran && result.mismatch.is_some() {
            self.has_differed.store(true, Ordering::Relaxed);
        }
        Ok(match result.verdict {
            Verdict::Je => Round::Failed(Culprit::Judge, Box::new(result)),
            Verdict::Wa if self.aim == Aim::Crashes => Round::Passed,
            verdict if verdict.is_failure() => Round::Failed(Culprit::Target, Box::new(result)),
            _ => Round::Passed,
        })
    }
}

/// A debug build's larger frames may fill a stack that the normal build's would not.
fn has_broken_a_limit(result: &CaseResult, target: &Programs) -> bool {
    matches!(result.verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole)
        || target.solution.profile.is_debug() && result.cause == Some(Cause::StackOverflow)
}
