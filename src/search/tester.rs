//! Puts one input to the validator, the oracle's reference and the solution in turn.
//!
//! It does that with warm runs where it can. They only sift the inputs: a failure counts once an
//! ordinary run has repeated it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::drawn::DrawnInput;
use super::inputs::Inputs;
use super::oracles::{Oracle, Ran};
use super::warm::{WarmPrograms, needs_a_compile};
use crate::build::{Program, Warmth};
use crate::model::units::KB;
use crate::model::{CaseResult, Cause, Trace, Usage, Verdict};
use crate::outcome::FindingKind;
use crate::session::{Answer, Programs, TempCase, Trial};

/// On a larger input, starting a program is the least of its time, and limits are what matters.
const LARGEST_WARM: u64 = 256 * KB;
/// A smaller input cannot spill far out of an array.
const LEAST_SPILL: u64 = KB;

/// What a broken limit means.
#[derive(Clone, Copy, PartialEq)]
pub enum LimitPolicy {
    /// It is a failure, once a timeout has come again with nothing else running.
    Real,
    /// It is a failure at once, and every program is started as a site would. For measuring.
    Timed,
    /// Like `Timed`, for a run with nothing beside it, whose timeout is final.
    TimedAlone,
    /// Nothing, as the caller has lowered the limits to save time.
    Lowered,
}

pub struct Tester<'a> {
    pub inputs: &'a Inputs<'a>,
    pub oracle: &'a dyn Oracle,
    solution: Programs,
    limits: LimitPolicy,
    warm: Option<WarmPrograms>,
    /// Only a reference's first crash is ever shown, so only that one is confirmed.
    pub has_reference_crashed: bool,
    has_reference_answered: AtomicBool,
}

/// What came of one input.
pub enum Round {
    Passed(Pass),
    /// The solution broke a limit that was lowered.
    CutShort,
    /// The validator rejected the input, with this complaint.
    Invalid(String),
    /// The reference broke a limit.
    TooLarge,
    Failed(Failure),
}

pub struct Pass {
    pub usage: Usage,
    /// The output is not the expected one, but several answers are right.
    pub differs: bool,
    pub trace: Option<Trace>,
}

pub struct Failure {
    pub kind: FindingKind,
    pub result: Box<CaseResult>,
    /// What the oracle's reference printed.
    pub answer: Option<Vec<u8>>,
}

impl Round {
    fn failure(&self) -> Option<&Failure> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

impl<'a> Tester<'a> {
    pub fn new(
        inputs: &'a Inputs,
        solution: Programs,
        oracle: &'a dyn Oracle,
        limits: LimitPolicy,
    ) -> Self {
        let (has_reference_crashed, has_reference_answered) = Default::default();
        Self {
            inputs,
            oracle,
            solution,
            limits,
            warm: None,
            has_reference_crashed,
            has_reference_answered,
        }
    }

    pub fn solution(&self) -> &Program {
        &self.solution.solution
    }

    fn may_run_warm(&self) -> bool {
        !self.inputs.problem.interactive
            && matches!(self.limits, LimitPolicy::Real | LimitPolicy::Lowered)
    }

    /// Gives the programs their warm forms, and says whether a compile would give more.
    pub fn warm_up(&mut self, may_compile: bool) -> bool {
        if !self.may_run_warm() || self.warm.as_ref().is_some_and(|warm| !warm.is_in_use()) {
            return false;
        }
        let reference = self.oracle.reference();
        self.warm = WarmPrograms::of(self.inputs, &self.solution, reference, may_compile);
        let mut programs = reference.into_iter().chain([&self.solution]);
        !may_compile && programs.any(|programs| needs_a_compile(&programs.solution))
    }

    /// An ordinary round, apart from any search.
    pub fn test(&self, case: &mut TempCase, input: &[u8], with_reference: bool) -> Result<Round> {
        self.round(case, input, with_reference, None, None)
    }

    /// The failure of an input that another search has found, if this tester is sure of one too.
    pub fn confirm(&self, input: &[u8]) -> Result<Option<Failure>> {
        let round = self.test(&mut TempCase::new(self.inputs.problem)?, input, true);
        Ok(match self.inputs.session.in_time(round)? {
            Some(Round::Failed(failure)) if failure.kind == FindingKind::Fails => Some(failure),
            _ => None,
        })
    }

    /// With the round comes its time, apart from any repeat. Without the reference, as for an input
    /// that is beyond it, only limits and crashes count.
    pub fn test_and_time(
        &self,
        case: &mut TempCase,
        drawn: &DrawnInput,
    ) -> Result<(Round, Duration)> {
        let DrawnInput { text: ref input, with_reference, patience, shape, .. } = *drawn;
        let started = Instant::now();
        // Whether a native program crashes on too small an array depends on how it was linked.
        let may_spill =
            shape.is_some() && input.len() as u64 > LEAST_SPILL && needs_a_compile(self.solution());
        let warm = self.warm_for(input).filter(|_| !may_spill);
        let mut first = self.round(case, input, with_reference, warm, patience)?;
        let time = started.elapsed();
        let Some(warm) = warm.filter(|warm| self.needs_repeating(&first, case, input, warm)) else {
            return Ok((first, time));
        };
        let warm_answer = case.answer()?;
        let mut second = self.round(case, input, with_reference, None, None)?;
        // Two programs that both lost their output would agree.
        if warm_answer.is_some_and(|answer| answer.is_empty()) && !case.answer_is_empty() {
            warm.give_up();
        }
        match (&mut first, &mut second) {
            (Round::Passed(first), Round::Passed(second)) => {
                warm.compare_times(first.usage.cpu, second.usage.cpu);
                second.trace = first.trace.take();
            }
            (Round::CutShort, Round::Passed(_) | Round::Failed(_)) => warm.give_up(),
            // Warm runs are not for measuring.
            (Round::Failed(failure), _) if is_over_a_limit(&failure.result) => {
                warm.compare_times(Duration::MAX, Duration::ZERO);
            }
            (first, second) if first.failure().is_some() != second.failure().is_some() => {
                warm.give_up();
            }
            _ => {}
        }
        Ok((second, time))
    }

    /// One round and no repeat, with whether it was a warm one. The caller must confirm a failure
    /// of that kind.
    pub fn test_once(
        &self,
        case: &mut TempCase,
        input: &[u8],
        with_reference: bool,
        may_be_warm: bool,
    ) -> Result<(Round, bool)> {
        let warm = self.warm_for(input).filter(|_| may_be_warm);
        Ok((self.round(case, input, with_reference, warm, None)?, warm.is_some()))
    }

    fn warm_for(&self, input: &[u8]) -> Option<&WarmPrograms> {
        // Only a warm run is traced, and a build that was made for tracing is never timed.
        let solution = self.solution();
        let is_for_tracing =
            solution.warmth == Warmth::Traced && self.inputs.session.pypy_for(solution).is_none();
        let suits = input.len() as u64 <= LARGEST_WARM || is_for_tracing;
        self.warm.as_ref().filter(|warm| suits && warm.is_in_use())
    }

    fn needs_repeating(
        &self,
        round: &Round,
        case: &TempCase,
        input: &[u8],
        warm: &WarmPrograms,
    ) -> bool {
        match round {
            Round::Failed(failure) if failure.kind == FindingKind::ReferenceCrashes => {
                !self.has_reference_crashed
            }
            Round::Failed(_) => true,
            Round::Passed(_) => {
                warm.is_due_for_a_spot_check() || case.answer_is_empty() && warm.is_oddity_due()
            }
            // A build with checks is as slow either way.
            Round::CutShort => {
                input.len() as u64 <= LARGEST_WARM
                    && !self.solution().profile.is_debug()
                    && warm.is_oddity_due()
            }
            Round::Invalid(_) | Round::TooLarge => false,
        }
    }

    /// Gives the case its answer, or else says how the round ends without one.
    pub fn ask_reference(&self, case: &mut TempCase) -> Result<Option<Round>> {
        self.oracle.reference().map_or(Ok(None), |reference| self.ask(case, reference))
    }

    fn round(
        &self,
        case: &mut TempCase,
        input: &[u8],
        with_reference: bool,
        warm: Option<&WarmPrograms>,
        patience: Option<Duration>,
    ) -> Result<Round> {
        case.set_input(input)?;
        if let Some(complaint) = self.inputs.ask_validator(&case.case)? {
            return Ok(Round::Invalid(complaint));
        }
        let (solution, reference) = match warm {
            Some(warm) => (&warm.solution, warm.reference.as_ref()),
            None => (&self.solution, self.oracle.reference()),
        };
        let is_final = warm.is_none();
        match reference {
            // A checker may need the answer.
            Some(_) if !with_reference => {
                self.judge(case, input, &solution.without_checker(), is_final)
            }
            Some(reference) => {
                let rules = case.case.rules.clone();
                if let Some(patience) = patience {
                    let limits = &mut Arc::make_mut(&mut case.case.rules).limits;
                    reference.solution.keep_within(patience, limits);
                }
                let unanswered = self.ask_the_quickest(case, reference, input);
                case.case.rules = rules;
                unanswered?.map_or_else(|| self.judge(case, input, solution, is_final), Ok)
            }
            None => self.judge(case, input, solution, is_final),
        }
    }

    /// A reference in Python may be in time for a large input only under PyPy, as on its site.
    fn ask_the_quickest(
        &self,
        case: &mut TempCase,
        reference: &Programs,
        input: &[u8],
    ) -> Result<Option<Round>> {
        let Inputs { session, problem, .. } = self.inputs;
        if input.len() as u64 > LARGEST_WARM
            && self.oracle.is_trusted()
            && let Some(cpython) = self.oracle.reference()
            && let Some(pypy) = session.reference_under_pypy(&cpython.solution, problem)
            && let round @ (None | Some(Round::TooLarge)) =
                self.ask(case, &Programs::without_helpers(pypy))?
        {
            return Ok(round);
        }
        self.ask(case, reference)
    }

    fn ask(&self, case: &mut TempCase, reference: &Programs) -> Result<Option<Round>> {
        let has_answered = self.has_reference_answered.load(Ordering::Relaxed);
        let mut answer = self.oracle.ask(self.inputs, reference, case)?;
        // The search would end here, so other work must not be to blame.
        if matches!(answer, Answer::BrokeLimit(Verdict::Tle))
            && self.limits == LimitPolicy::Real
            && !has_answered
        {
            answer = self.inputs.session.ask(self.inputs.problem, reference, case)?;
        }
        Ok(match answer {
            Answer::Given => {
                self.has_reference_answered.store(true, Ordering::Relaxed);
                None
            }
            Answer::BrokeLimit(_) => Some(Round::TooLarge),
            Answer::Crashed(result) => {
                let kind = self.oracle.kind_if_reference_crashes();
                Some(Round::Failed(Failure { kind, result, answer: None }))
            }
        })
    }

    fn judge(
        &self,
        case: &TempCase,
        input: &[u8],
        solution: &Programs,
        is_final: bool,
    ) -> Result<Round> {
        let Inputs { session, problem, .. } = self.inputs;
        let trial = Trial::new(problem, solution, &case.case).after(self.oracle.earlier_inputs());
        let is_timed = matches!(self.limits, LimitPolicy::Real | LimitPolicy::TimedAlone);
        let mut result =
            if is_timed && is_final { session.judge(trial)? } else { session.judge_once(trial)? };
        result.believe_draft();
        if self.limits == LimitPolicy::Lowered && has_broken_a_limit(&result, solution) {
            return Ok(Round::CutShort);
        }
        let kind = match result.verdict {
            // As for want of a package. No input would fare better, and none may count as passed.
            Verdict::Skip => bail!("{}", result.message),
            Verdict::Je => Some(FindingKind::HelperFails),
            // A checker that cannot judge without an answer must not look content.
            _ if solution.checker.is_some() && result.cause == Some(Cause::NoAnswer) => {
                result.verdict = Verdict::Je;
                result.message = "the checker rejects it only for want of an answer".to_owned();
                Some(FindingKind::HelperFails)
            }
            _ => match self.oracle.rule(&mut result) {
                None => {
                    self.oracle.suspect(&Ran { inputs: self.inputs, trial, input }, &mut result)?
                }
                sure => sure,
            },
        };
        Ok(match kind {
            Some(kind) => {
                Round::Failed(Failure { kind, result: Box::new(result), answer: case.answer()? })
            }
            None => {
                let differs = result.mismatch.is_some() && result.drafts_verdict.is_none();
                Round::Passed(Pass { usage: result.usage, differs, trace: result.trace })
            }
        })
    }
}

fn is_over_a_limit(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole)
}

/// A debug build's larger frames may fill a stack that the normal build's would not.
fn has_broken_a_limit(result: &CaseResult, programs: &Programs) -> bool {
    is_over_a_limit(result)
        || programs.solution.profile.is_debug() && result.cause == Some(Cause::StackOverflow)
}
