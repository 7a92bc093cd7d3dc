//! Makes a finding of a failure, with the smallest input that fails in the same way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::doubts;
use super::inputs::Inputs;
use super::searching::Search;
use super::sources::{DrawnInput, InputOrigin};
use super::tester::{Failure, Round, Tester};
use crate::events::Activity;
use crate::language::pypy;
use crate::model::units::KB;
use crate::model::{Cause, PyPy, Verdict};
use crate::outcome::{Doubt, Finding, FindingKind, FoundInput, Saved};
use crate::session::{TempCase, suspect_input};
use crate::spec::{CandidateResult, Size, Spec};

/// A failure on the judge's side is only shown, so it is worth less of a wait.
const TIME_FOR_OTHERS: Duration = Duration::from_secs(5);
/// An input that is only just too slow would pass on the next try.
const TLE_MARGIN: f64 = 1.5;
/// PyPy's time moves with its version and the machine, so within this a site may well be in time.
const PYPY_MARGIN: f64 = 2.0;
/// How many more inputs a generator program makes, of which the smallest that fails is kept.
const FURTHER_SEEDS: u64 = 300;
/// What is kept of the clock's time for the ordinary round on the smallest input, besides twice the
/// failing run's own.
const TIME_TO_CONFIRM: Duration = Duration::from_millis(300);
/// A larger input is better sent to a site as a program that prints it.
const LARGEST_PASTED: usize = 64 * KB as usize;

#[derive(Clone, Copy)]
pub struct Effort {
    /// The search's first.
    pub seed: u64,
    pub time: Duration,
    /// Whether an input that stays large is to come with a program that prints it.
    pub wants_script: bool,
}

/// A stored input stays as it is.
pub fn shrink(
    search: &Search,
    (input, failure): (DrawnInput, Failure),
    effort: Effort,
) -> Result<Finding> {
    let tester = &search.tester;
    let Inputs { session, problem, .. } = tester.inputs;
    let mut found = FoundInput {
        first_size: input.text.len(),
        text: input.text,
        answer: None,
        script: None,
        ran_out_of_time: false,
        saved: Saved::No,
    };
    if let InputOrigin::Stored(case) = &input.origin {
        let doubts = doubts::about(tester, &input.origin, &failure);
        let Failure { kind, mut result, .. } = failure;
        result.name.clone_from(&case.name);
        result.suspect = suspect_input(session, problem, case).map(Box::new);
        found.saved = Saved::Already(case.clone());
        return Ok(Finding { kind, result: *result, input: Some(found), doubts });
    }

    // The first words name the real limit.
    let first_words = (failure.result.message.clone(), failure.result.hint.clone());
    let is_timeout = failure.result.verdict == Verdict::Tle;
    // A timeout is the solution's alone. For a crash the reference takes part if it could.
    let with_reference =
        failure.kind != FindingKind::Fails || !is_timeout && failure.answer.is_some();
    let case = TempCase::new(problem)?;
    let origin = input.origin;
    let mut shrinking =
        Shrinking { search, found, origin, failure, case, with_reference, unconfirmed: None };
    let doubt = shrinking.run(effort)?;

    let mut doubts = doubts::about(tester, &shrinking.origin, &shrinking.failure);
    doubts.extend(doubt);
    let Shrinking { mut found, failure: Failure { kind, mut result, answer }, .. } = shrinking;
    if is_timeout {
        (result.message, result.hint) = first_words;
    }
    if kind == FindingKind::DiffersFromDraft {
        // It is never confirmed, so only the user can make a case of this answer.
        found.answer = answer;
    } else if kind.is_solutions_fault() && tester.oracle.is_trusted() {
        found.answer =
            answer.map_or_else(|| late_answer(tester, &found.text), |it| Ok(Some(it)))?;
    }
    let place = if kind == FindingKind::ReferenceCrashes { ", in the reference" } else { "" };
    result.name = format!("this input{place}");
    Ok(Finding { kind, result: *result, input: Some(found), doubts })
}

fn late_answer(tester: &Tester, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut case = TempCase::new(tester.inputs.problem)?;
    case.set_input(input)?;
    tester.inputs.session.in_time(tester.ask_reference(&mut case))?;
    case.answer()
}

struct Shrinking<'a> {
    search: &'a Search<'a>,
    /// The smallest input that an ordinary run has failed on, with that failure.
    found: FoundInput,
    origin: InputOrigin,
    failure: Failure,
    case: TempCase,
    with_reference: bool,
    /// A smaller one that only a warm run has failed on.
    unconfirmed: Option<Vec<u8>>,
}

impl Shrinking<'_> {
    /// Gives a doubt that it has come upon.
    fn run(&mut self, Effort { seed, mut time, wants_script }: Effort) -> Result<Option<Doubt>> {
        let Search { tester, stats, .. } = self.search;
        let inputs = tester.inputs;
        if self.failure.result.cause == Some(Cause::UnsettledTimeout) || time.is_zero() {
            return Ok(None);
        }
        if self.failure.result.verdict == Verdict::Tle
            && let Some(doubt) = self.raise_time_limit()?
        {
            return Ok(Some(doubt));
        }
        // A generator may promise more than the spec says, which only a validator can check.
        let spec_is_enough = inputs.generator.is_none() || inputs.validator.is_some();
        let spec = inputs.spec.as_ref().filter(|_| spec_is_enough);
        if let Some(spec) = spec.filter(|_| wants_script && self.found.text.len() > LARGEST_PASTED)
        {
            self.find_script(spec)?;
        }
        // Against a limit, the largest input is the surest.
        let is_over_a_limit = matches!(self.failure.result.verdict, Verdict::Tle | Verdict::Mle);
        if is_over_a_limit && self.found.script.is_some() {
            return Ok(None);
        }

        if !self.failure.kind.is_solutions_fault() {
            time = time.min(TIME_FOR_OTHERS);
        }
        if let Some(left) = inputs.session.clock.left() {
            let own = if is_over_a_limit { Duration::ZERO } else { self.failure.result.usage.wall };
            time = time.min(left.saturating_sub((TIME_TO_CONFIRM + 2 * own).min(left / 2)));
        }
        let deadline = Instant::now() + time;
        self.search.events.progress(Activity::Shrinking { bytes: self.found.text.len() });
        if inputs.generator.is_some() {
            self.try_further_seeds(seed.wrapping_add(stats.random + stats.rejected), deadline)?;
        }
        if let Some(spec) = spec {
            self.shrink_by(spec, deadline, !is_over_a_limit)?;
            // What only a warm run fails on has led it astray.
            if let Some(smallest) = self.unconfirmed.take()
                && self.try_input(&smallest, false)? != CandidateResult::Fails
            {
                self.shrink_by(spec, deadline, false)?;
            }
        }
        Ok(None)
    }

    /// From now on, only an input that is well over the limit fails.
    fn raise_time_limit(&mut self) -> Result<Option<Doubt>> {
        let tester = &self.search.tester;
        let has_pypy = pypy::is_offered_for(tester.solution())
            && self.failure.result.pypy != Some(PyPy::Untried);
        let limit = &mut Arc::make_mut(&mut self.case.case.rules).limits.time;
        *limit = limit.mul_f64(if has_pypy { PYPY_MARGIN } else { TLE_MARGIN });
        if !has_pypy {
            return Ok(None);
        }
        let round = tester.test_once(&mut self.case, &self.found.text, false, false);
        Ok(match tester.inputs.session.in_time(round)?.map(|(round, _)| round) {
            Some(Round::Failed(failure))
                if failure.result.cause != Some(Cause::UnsettledTimeout) =>
            {
                None
            }
            Some(Round::Failed(_)) | None => Some(Doubt::NoTimeToConfirm),
            Some(_) => Some(Doubt::CloseToLimit),
        })
    }

    fn find_script(&mut self, spec: &Spec) -> Result<()> {
        for script in spec.scripts_for(&self.found.text) {
            if script.input == self.found.text
                || self.try_input(&script.input, false)? == CandidateResult::Fails
            {
                self.found.script = Some(script.program);
                break;
            }
        }
        Ok(())
    }

    fn try_further_seeds(&mut self, first: u64, deadline: Instant) -> Result<()> {
        for step in 0..FURTHER_SEEDS {
            if Instant::now() > deadline {
                self.found.ran_out_of_time = true;
                break;
            }
            // A generator that fails now must not cost the finding.
            let Ok(input) = self.search.tester.inputs.make(first.wrapping_add(step), Size::Largest)
            else {
                break;
            };
            if input.text.len() < self.found.text.len()
                && self.try_input(&input.text, false)? == CandidateResult::Fails
            {
                self.origin = InputOrigin::Random;
            }
        }
        Ok(())
    }

    fn shrink_by(&mut self, spec: &Spec, deadline: Instant, may_be_warm: bool) -> Result<()> {
        let first = self.found.text.clone();
        let mut outcome = Ok(());
        let is_complete = spec.shrink(&first, deadline, &mut |input| {
            self.try_input(input, may_be_warm).unwrap_or_else(|error| {
                outcome = Err(error);
                CandidateResult::Stop
            })
        });
        self.found.ran_out_of_time = !is_complete;
        outcome
    }

    /// An input that fails in the same way takes the place of the one that was found.
    fn try_input(&mut self, input: &[u8], may_be_warm: bool) -> Result<CandidateResult> {
        let tester = &self.search.tester;
        if !tester.inputs.fits(input) {
            return Ok(CandidateResult::Passes);
        }
        let case = &mut self.case;
        let tested = match doubts::of_drafted_validator(tester.inputs, &self.origin, case, input) {
            Ok(None) => tester.test_once(case, input, self.with_reference, may_be_warm),
            Ok(Some(_)) => return Ok(CandidateResult::Passes),
            Err(error) => Err(error),
        };
        let (failure, was_warm) = match tester.inputs.session.in_time(tested)? {
            Some((Round::Failed(failure), was_warm)) => (failure, was_warm),
            Some((Round::TooLarge, _)) => return Ok(CandidateResult::TooSlow),
            Some(_) => return Ok(CandidateResult::Passes),
            None => return Ok(CandidateResult::Stop),
        };
        let verdict = failure.result.verdict;
        if failure.result.cause == Some(Cause::UnsettledTimeout) {
            return Ok(CandidateResult::Stop);
        }
        if failure.kind != self.failure.kind || verdict != self.failure.result.verdict {
            return Ok(if verdict == Verdict::Tle {
                CandidateResult::TooSlow
            } else {
                CandidateResult::Passes
            });
        }
        self.search.events.progress(Activity::Shrinking { bytes: input.len() });
        // An input with a program is worth more than a smaller one that is still too large to paste.
        let loses_script = self.found.script.is_some() && input.len() > LARGEST_PASTED;
        self.unconfirmed = was_warm.then(|| input.to_owned());
        if !was_warm && !loses_script {
            (self.found.text, self.found.script, self.failure) = (input.to_owned(), None, failure);
        }
        Ok(CandidateResult::Fails)
    }
}
