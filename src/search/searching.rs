//! Tries input after input. Runs go side by side but count in order, so that the number of jobs
//! changes no finding.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::inputs::{MOST_REJECTIONS, too_many_rejections};
use super::sources::{Draw, DrawnInput, InputOrigin, InputSource, ReferenceTooSlow};
use super::tester::{Failure, Round, Tester};
use crate::events::{Activity, Events};
use crate::model::Usage;
use crate::outcome::FindingKind;
use crate::session::{TempCase, map_in_order};
use crate::spec::Extent;

/// Past so many crashes, a reference is broken rather than small.
const MOST_CRASHES: usize = 4;

/// How long one source is drawn from. Its first input is tried however short that is.
#[derive(Clone, Copy)]
pub struct Budget {
    pub inputs: Option<u64>,
    pub time: Option<Duration>,
}

pub struct Search<'a> {
    pub tester: Tester<'a>,
    pub events: Events<'a>,
    jobs: usize,
    pub stats: Stats,
}

/// What has come of the inputs so far, up to and with one that failed.
#[derive(Default)]
pub struct Stats {
    /// How many valid inputs of each origin were tried.
    pub stored: u64,
    pub random: u64,
    pub worst: u64,
    /// How far the last source was drawn.
    pub drawn: u64,
    /// Why a source last had no input.
    pub trouble: Option<String>,
    /// How many random inputs the validator rejected.
    pub rejected: u64,
    rejected_in_a_row: u64,
    last_complaint: String,
    /// How many random inputs were too large for the reference.
    pub too_large: u64,
    /// The most that the reference was given, and answered.
    pub compared: Extent,
    /// Whether an output has differed from the reference's where several answers are right.
    pub has_differed: bool,
    /// The first input on which the solution broke a lowered limit.
    pub cut_short: Option<DrawnInput>,
    /// Of the inputs that passed, the one that took the most time.
    pub slowest: Option<DrawnInput>,
    /// The most that any of those used.
    pub usage: Usage,
}

enum Attempt {
    Tried(DrawnInput, Round),
    Nothing(Option<String>),
    End,
}

impl<'a> Search<'a> {
    pub fn new(tester: Tester<'a>, jobs: usize, events: Events<'a>) -> Self {
        Self { tester, events, jobs, stats: Stats::default() }
    }

    /// A brute force often crashes only on what is too large for it. So the search goes on below
    /// its first crash, which is the result only if the solution has no failure.
    pub fn run(
        &mut self,
        source: &mut dyn InputSource,
        budget: Budget,
    ) -> Result<Option<(DrawnInput, Failure)>> {
        let started = Instant::now();
        self.stats.drawn = 0;
        let mut crashes = Vec::new();
        while let Some((input, round)) = self.run_until_stop(source, budget, started)? {
            let extent = input.extent;
            match round {
                Round::Failed(failure) if failure.kind == FindingKind::ReferenceCrashes => {
                    crashes.push((input, failure));
                    if extent == Extent::default() || crashes.len() == MOST_CRASHES {
                        break;
                    }
                }
                Round::Failed(failure) => return Ok(Some((input, failure))),
                _ => {
                    let mut case = TempCase::new(self.tester.inputs.problem)?;
                    if let Round::Failed(failure) =
                        self.tester.test(&mut case, &input.text, false)?
                    {
                        return Ok(Some((input, failure)));
                    }
                }
            }
            source.keep_below(extent, &self.tester)?;
        }
        if crashes.is_empty() {
            self.stats.ensure_something_was_judged()?;
        }
        Ok(crashes.into_iter().next())
    }

    /// Stops at a failure, or at an input that is too large for the reference.
    fn run_until_stop(
        &mut self,
        source: &dyn InputSource,
        budget: Budget,
        started: Instant,
    ) -> Result<Option<(DrawnInput, Round)>> {
        let Self { tester, events, stats, .. } = self;
        // Each thread has a case of its own, made for its first input.
        let attempt = |case: &mut Option<TempCase>, number: u64| -> Result<Attempt> {
            if number > 0 && budget.time.is_some_and(|time| started.elapsed() >= time) {
                return Ok(Attempt::End);
            }
            let input = match source.draw(number)? {
                Draw::Input(input) => input,
                Draw::Nothing(reason) => return Ok(Attempt::Nothing(reason)),
                Draw::End => return Ok(Attempt::End),
            };
            events.progress(match input.origin {
                InputOrigin::Worst(shape) => Activity::TryingLargest(shape.name()),
                _ => {
                    let per_second = number as f64 / started.elapsed().as_secs_f64();
                    Activity::Searching { inputs: number, per_second }
                }
            });
            let case = match case {
                Some(case) => case,
                None => case.insert(TempCase::new(tester.inputs.problem)?),
            };
            let round = tester.test(case, &input.text, input.with_reference)?;
            Ok(Attempt::Tried(input, round))
        };
        let work = |case: &mut Option<TempCase>, number| match attempt(case, number) {
            last @ (Err(_)
            | Ok(Attempt::End | Attempt::Tried(_, Round::Failed(_) | Round::TooLarge))) => {
                ControlFlow::Break(last)
            }
            other => ControlFlow::Continue(other),
        };
        let mut stop = Ok(None);
        map_in_order(self.jobs, stats.drawn..budget.inputs.unwrap_or(u64::MAX), work, |attempt| {
            stop = attempt.and_then(|attempt| stats.add(attempt));
            if matches!(stop, Ok(None)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        stop
    }
}

impl Stats {
    /// Counts the next attempt in order, and gives it back if the search must attend to it.
    fn add(&mut self, attempt: Attempt) -> Result<Option<(DrawnInput, Round)>> {
        self.drawn += u64::from(!matches!(attempt, Attempt::End));
        let (input, round) = match attempt {
            Attempt::Tried(input, round) => (input, round),
            Attempt::Nothing(Some(reason)) => {
                self.trouble = Some(reason);
                return Ok(None);
            }
            Attempt::Nothing(None) | Attempt::End => return Ok(None),
        };
        match (&input.origin, &round) {
            (InputOrigin::Random, Round::Invalid(complaint)) => {
                self.rejected += 1;
                self.rejected_in_a_row += 1;
                self.last_complaint.clone_from(complaint);
                ensure!(self.rejected_in_a_row < MOST_REJECTIONS, too_many_rejections(complaint));
            }
            (InputOrigin::Random, _) => {
                self.random += 1;
                self.rejected_in_a_row = 0;
                self.too_large += u64::from(matches!(round, Round::TooLarge));
            }
            (_, Round::Invalid(_)) => {}
            (InputOrigin::Stored(_), _) => self.stored += 1,
            (InputOrigin::Worst(_), _) => self.worst += 1,
        }
        if input.with_reference && matches!(round, Round::Passed(_) | Round::Differed) {
            self.compared = self.compared.max(input.extent);
        }
        match round {
            Round::Failed(_) | Round::TooLarge => return Ok(Some((input, round))),
            Round::Passed(usage) => {
                if self.slowest.is_none() || usage.cpu > self.usage.cpu {
                    self.slowest = Some(input);
                }
                self.usage = self.usage.max(usage);
            }
            Round::Differed => self.has_differed = true,
            Round::CutShort => _ = self.cut_short.get_or_insert(input),
            Round::Invalid(_) => {}
        }
        Ok(None)
    }

    fn ensure_something_was_judged(&self) -> Result<()> {
        ensure!(
            self.rejected == 0 || self.random > 0,
            "the validator rejected every input, the last with: {}",
            self.last_complaint
        );
        ensure!(
            self.too_large == 0 || self.too_large < self.random,
            ReferenceTooSlow(
                "the reference broke a limit on every input; make the inputs smaller, or raise \
                 --time-limit"
            )
        );
        Ok(())
    }
}
