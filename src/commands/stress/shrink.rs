//! Looks for a smaller input that fails in the same way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::finding::{Culprit, Finding};
use super::tester::{Progress, Round, Tester};
use crate::model::Verdict;
use crate::session::TempCase;
use crate::spec::{CandidateResult, Size, Spec};

/// A failure on the judge's side is only shown, so it is worth less of a wait.
const TIME_FOR_OTHERS: Duration = Duration::from_secs(5);
/// An input that is only just too slow would pass on the next try.
const TLE_MARGIN: f64 = 1.5;
/// How many more inputs a generator program makes, of which the smallest that fails is kept.
const FURTHER_SEEDS: u64 = 300;

/// Also gives the finding its answer. `next_seed` is the first that the search did not use.
pub fn shrink(
    finding: &mut Finding,
    tester: &Tester,
    case: &mut TempCase,
    next_seed: u64,
    time: Duration,
) -> Result<()> {
    let is_targets = finding.culprit == Culprit::Target;
    let deadline = Instant::now() + if is_targets { time } else { time.min(TIME_FOR_OTHERS) };
    let with_reference = needs_reference(finding, tester, case)?;
    let real_rules = case.case.rules.clone();
    let first_message = finding.result.message.clone();
    let first_hint = finding.result.hint.clone();
    let is_timeout = finding.result.verdict == Verdict::Tle;
    if is_timeout {
        Arc::make_mut(&mut case.case.rules).limits.time =
            real_rules.limits.time.mul_f64(TLE_MARGIN);
    }

    Shrinker { finding, tester, case, with_reference, deadline }.run(next_seed)?;

    case.case.rules = real_rules;
    if is_timeout {
        // The first message names the real limit.
        finding.result.message = first_message;
        finding.result.hint = first_hint;
    }
    if is_targets {
        case.set_input(&finding.input)?;
        tester.ask_reference(case)?;
        finding.answer = case.answer()?;
    }
    Ok(())
}

/// A timeout is the target's alone. For a crash the reference takes part only if it can.
fn needs_reference(finding: &Finding, tester: &Tester, case: &mut TempCase) -> Result<bool> {
    if finding.culprit != Culprit::Target || finding.result.verdict == Verdict::Wa {
        return Ok(true);
    }
    if finding.result.verdict == Verdict::Tle {
        return Ok(false);
    }
    case.set_input(&finding.input)?;
    Ok(matches!(tester.ask_reference(case)?, Round::Passed))
}

struct Shrinker<'a> {
    finding: &'a mut Finding,
    tester: &'a Tester<'a>,
    case: &'a mut TempCase,
    with_reference: bool,
    deadline: Instant,
}

impl Shrinker<'_> {
    fn run(&mut self, next_seed: u64) -> Result<()> {
        let inputs = self.tester.inputs;
        (self.tester.on_progress)(Progress::Shrinking(self.finding.input.len()));
        if inputs.generator.is_some() {
            self.try_further_seeds(next_seed)?;
        }
        // A generator may promise more than the spec says, which only a validator can check.
        let spec_is_enough = inputs.generator.is_none() || inputs.validator.is_some();
        match &inputs.spec {
            Some(spec) if spec_is_enough => self.shrink_by(spec),
            _ => Ok(()),
        }
    }

    fn try_further_seeds(&mut self, first: u64) -> Result<()> {
        for step in 0..FURTHER_SEEDS {
            if Instant::now() > self.deadline {
                self.finding.ran_out_of_time = true;
                break;
            }
            // A generator that fails now must not cost the finding.
            let Ok(input) = self.tester.inputs.make(first.wrapping_add(step), Size::Largest) else {
                break;
            };
            if input.text.len() < self.finding.input.len() {
                self.try_input(&input.text)?;
            }
        }
        Ok(())
    }

    fn shrink_by(&mut self, spec: &Spec) -> Result<()> {
        let first = self.finding.input.clone();
        let mut outcome = Ok(());
        let is_complete = spec.shrink(&first, self.deadline, &mut |input| {
            self.try_input(input).unwrap_or_else(|error| {
                outcome = Err(error);
                CandidateResult::Stop
            })
        });
        self.finding.ran_out_of_time = !is_complete;
        outcome
    }

    /// An input that fails in the same way becomes the finding's.
    fn try_input(&mut self, input: &[u8]) -> Result<CandidateResult> {
        let (culprit, result) = match self.tester.test(self.case, input, self.with_reference)? {
            Round::Failed(culprit, result) => (culprit, result),
            Round::TooLarge => return Ok(CandidateResult::TooSlow),
            Round::Passed | Round::Invalid(_) => return Ok(CandidateResult::Passes),
        };
        if culprit == self.finding.culprit && result.verdict == self.finding.result.verdict {
            self.finding.input = input.to_owned();
            self.finding.result = *result;
            (self.tester.on_progress)(Progress::Shrinking(input.len()));
            return Ok(CandidateResult::Fails);
        }
        Ok(if result.verdict == Verdict::Tle {
            CandidateResult::TooSlow
        } else {
            CandidateResult::Passes
        })
    }
}
