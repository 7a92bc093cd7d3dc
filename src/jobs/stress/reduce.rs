//! Looks for a smaller input that fails in the same way.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::duel::{Culprit, Duel, Round};
use super::{Finding, Options, Progress};
use crate::judging::TempCase;
use crate::model::Verdict;
use crate::spec::{CandidateResult, Size};

const LONGEST: Duration = Duration::from_secs(30);
/// An input that is only just too slow would pass on the next try.
const TLE_MARGIN: f64 = 1.5;
/// How many more inputs a generator program makes, of which the smallest that fails is kept.
const FURTHER_SEEDS: u64 = 300;

pub struct Reduction<'a> {
    pub duel: &'a Duel<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub draft: &'a mut TempCase,
    pub finding: Finding,
}

impl Reduction<'_> {
    /// `runs` have been made so far.
    pub fn run(mut self, options: &Options, runs: u64) -> Result<Finding> {
        let (inputs, deadline) = (
            self.duel.inputs,
            Instant::now()
                + if self.finding.culprit == Culprit::Target { LONGEST } else { LONGEST / 6 },
        );
        let has_answer = self.draft.set_input(&self.finding.input).and_then(|()| self.answers())?;
        let rules = self.draft.case.rules.clone();
        if self.finding.result.verdict == Verdict::Tle {
            Arc::make_mut(&mut self.draft.case.rules).limits.time =
                rules.limits.time.mul_f64(TLE_MARGIN);
        }
        let message = self.finding.result.message.clone();
        (self.progress)(Progress::Shrinking(self.finding.input.len()));
        if inputs.generator.is_some() {
            self.try_further_seeds(options.seed.wrapping_add(runs), has_answer, deadline)?;
        }
        // A generator may promise more than the spec says, and only a validator can hold it to that.
        if let Some(spec) = inputs
            .spec
            .as_ref()
            .filter(|_| inputs.generator.is_none() || inputs.validator.is_some())
        {
            let mut trouble = Ok(());
            let first = self.finding.input.clone();
            let is_complete = spec.shrink(&first, deadline, &mut |input| {
                self.try_input(input, has_answer).unwrap_or_else(|error| {
                    trouble = Err(error);
                    CandidateResult::Stop
                })
            });
            self.finding.ran_out_of_time = !is_complete;
            trouble?;
        }
        self.draft.case.rules = rules;
        if self.finding.result.verdict == Verdict::Tle {
            // The one that names the real limit.
            self.finding.result.message = message;
        }
        self.draft.set_input(&self.finding.input)?;
        if self.finding.culprit == Culprit::Target {
            self.duel.ask_reference(self.draft)?;
        }
        Ok(Finding { answer: self.draft.answer()?, ..self.finding })
    }

    fn try_further_seeds(
        &mut self,
        first: u64,
        with_reference: bool,
        deadline: Instant,
    ) -> Result<()> {
        for seed in (0..FURTHER_SEEDS).map(|step| first.wrapping_add(step)) {
            // A generator that fails now must not cost the finding.
            let Ok(input) = self.duel.inputs.make(seed, Size::Largest) else { break };
            if self.is_out_of_time(deadline) {
                break;
            }
            if input.text.len() < self.finding.input.len() {
                self.try_input(&input.text, with_reference)?;
            }
        }
        Ok(())
    }

    /// Whether the reference takes part. A timeout is the target's alone.
    fn answers(&mut self) -> Result<bool> {
        Ok(match (self.finding.culprit, self.finding.result.verdict) {
            (Culprit::Target, Verdict::Tle) => false,
            (Culprit::Target, Verdict::Re | Verdict::Mle | Verdict::Ole) => {
                matches!(self.duel.ask_reference(self.draft)?, Round::Passed)
            }
            _ => true,
        })
    }

    fn is_out_of_time(&mut self, deadline: Instant) -> bool {
        self.finding.ran_out_of_time = Instant::now() > deadline;
        self.finding.ran_out_of_time
    }

    fn try_input(&mut self, input: &[u8], with_reference: bool) -> Result<CandidateResult> {
        let round = if with_reference {
            self.duel.play(self.draft, input)
        } else {
            self.duel.play_alone(self.draft, input)
        };
        Ok(match round? {
            Round::Failed(culprit, result)
                if (culprit, result.verdict)
                    == (self.finding.culprit, self.finding.result.verdict) =>
            {
                (self.finding.input, self.finding.result) = (input.to_owned(), *result);
                (self.progress)(Progress::Shrinking(input.len()));
                CandidateResult::Fails
            }
            Round::Failed(_, result) if result.verdict == Verdict::Tle => CandidateResult::TooSlow,
            Round::TooLarge => CandidateResult::TooSlow,
            _ => CandidateResult::Passes,
        })
    }
}
