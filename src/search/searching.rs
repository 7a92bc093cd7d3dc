//! Tries input after input. Runs go side by side but count in order, so that the number of jobs
//! changes no finding.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::budget::Budget;
use super::doubts;
use super::guided::ReferenceTooSlow;
use super::inputs::{Inputs, MOST_REJECTIONS};
use super::sources::{Draw, DrawnInput, InputOrigin, InputSource};
use super::tester::{Failure, Pass, Round, Tester};
use crate::events::{Activity, Events};
use crate::model::Usage;
use crate::outcome::FindingKind;
use crate::session::{TempCase, map_in_order};
use crate::spec::Extent;

/// Past so many crashes, a reference is broken rather than small.
const MOST_CRASHES: u64 = 4;
/// The same under an incomplete spec, whose inputs may be invalid, if none has passed.
const MOST_CRASHES_ON_GUESSES: u64 = 300;
/// A source that skips so many numbers in a row has nothing new left.
const MOST_SKIPS: u64 = 3000;
/// Most bugs show within so many inputs, in less time than a compile for warm runs would take.
const INPUTS_BEFORE_A_COMPILE: u64 = 80;

pub struct Search<'a> {
    pub tester: Tester<'a>,
    pub events: Events<'a>,
    jobs: usize,
    /// Whether a long search is to compile its programs again, for warm runs.
    pub is_worth_a_compile: bool,
    /// Whether a run that is cut short ends the search, as each one more would cost as much.
    pub ends_when_cut_short: bool,
    pub stats: Stats,
}

/// What has come of the inputs so far, up to and with one that failed.
#[derive(Default)]
pub struct Stats {
    /// How many valid inputs of each origin were tried.
    pub stored: u64,
    pub random: u64,
    pub worst: u64,
    /// How far the last source was drawn, and how many of those numbers it skipped.
    drawn: u64,
    skipped: u64,
    skipped_in_a_row: u64,
    /// Why a source last had no input.
    pub trouble: Option<String>,
    /// How many random inputs the validator rejected.
    pub rejected: u64,
    rejected_in_a_row: u64,
    last_complaint: String,
    /// How many random inputs were too large for the reference.
    pub too_large: u64,
    /// How many random ones the solution passed with the oracle's full say.
    pub judged: u64,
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
    /// The places that their traces have, and whether any had no trace.
    pub reached: HashSet<i32>,
    pub has_untraced: bool,
    /// Whether the clock's limit has ended a run.
    pub ran_out_of_time: bool,
}

enum Attempt {
    Tried(DrawnInput, Round),
    Nothing(Option<String>),
    Skipped,
    OutOfTime,
    End,
}

/// Why a stretch of a search has ended.
enum Stop {
    /// A failure, or an input that is too large for the reference.
    At(Box<(DrawnInput, Round)>),
    Finished,
    EndOfStretch,
}

impl<'a> Search<'a> {
    pub fn new(mut tester: Tester<'a>, jobs: usize, events: Events<'a>) -> Self {
        let is_worth_a_compile = tester.warm_up(false);
        Self {
            tester,
            events,
            jobs,
            is_worth_a_compile,
            ends_when_cut_short: false,
            stats: Stats::default(),
        }
    }

    /// A brute force often crashes only on what is too large for it. So the search goes on below
    /// its first crash, which is the result only if the solution has no failure.
    pub fn run(
        &mut self,
        source: &mut dyn InputSource,
        budget: Budget,
    ) -> Result<Option<(DrawnInput, Failure)>> {
        let inputs = self.tester.inputs;
        let started = inputs.session.clock.now();
        (self.stats.drawn, self.stats.skipped) = (0, 0);
        let (mut first_crash, mut crashes) = (None, 0);
        loop {
            source.rewind(self.stats.drawn);
            let (input, round) = match self.run_stretch(source, budget, started)? {
                Stop::At(stop) => *stop,
                Stop::Finished => break,
                Stop::EndOfStretch => continue,
            };
            let failure = match round {
                Round::Failed(failure) if failure.kind != FindingKind::ReferenceCrashes => {
                    return Ok(Some((input, failure)));
                }
                Round::Failed(crash) => Some(crash),
                _ => match self.without_reference(&input)? {
                    Some(failure) => return Ok(Some((input, failure))),
                    None => None,
                },
            };
            crashes += u64::from(failure.is_some());
            self.tester.has_reference_crashed = crashes > 0;
            let may_be_invalid = inputs.validator.is_none() && !inputs.unmet().is_empty();
            let is_hopeless = match failure {
                None => false,
                Some(_) if may_be_invalid => {
                    crashes == MOST_CRASHES_ON_GUESSES && self.stats.judged == 0
                }
                Some(_) => crashes == MOST_CRASHES || input.extent == Extent::default(),
            };
            if !is_hopeless && (failure.is_none() || !may_be_invalid) {
                inputs.session.in_time(source.keep_below(&input, &self.tester))?;
            }
            first_crash = first_crash.or(failure.map(|crash| (input, crash)));
            if is_hopeless {
                break;
            }
        }
        if first_crash.is_none() {
            self.stats.ensure_something_was_judged(inputs)?;
        }
        Ok(first_crash)
    }

    fn without_reference(&mut self, input: &DrawnInput) -> Result<Option<Failure>> {
        let inputs = self.tester.inputs;
        let round = self.tester.test(&mut TempCase::new(inputs.problem)?, &input.text, false);
        Ok(match inputs.session.in_time(round)? {
            Some(Round::Failed(failure)) => Some(failure),
            None | Some(Round::CutShort) => {
                self.stats.ran_out_of_time = true;
                None
            }
            Some(_) => None,
        })
    }

    /// `started` is by the session's clock.
    fn run_stretch(
        &mut self,
        source: &dyn InputSource,
        budget: Budget,
        started: Duration,
    ) -> Result<Stop> {
        let session = self.tester.inputs.session;
        let elapsed = || session.clock.now().saturating_sub(started);
        let is_over = || {
            budget.time.is_some_and(|time| elapsed() >= time)
                || session.clock.left().is_some_and(|left| left.is_zero())
        };
        let mut end =
            budget.inputs.map_or(u64::MAX, |most| most.saturating_add(self.stats.skipped));
        if self.stats.drawn >= end || self.stats.drawn > 0 && is_over() {
            return Ok(Stop::Finished);
        }
        if self.is_worth_a_compile && self.stats.tried() < INPUTS_BEFORE_A_COMPILE {
            end = end.min(INPUTS_BEFORE_A_COMPILE + self.stats.skipped);
        } else if self.is_worth_a_compile {
            self.events.progress(Activity::Building("it for warm runs"));
            self.is_worth_a_compile = self.tester.warm_up(true);
        }

        let ends_when_cut_short = self.ends_when_cut_short;
        let Self { tester, events, stats, .. } = self;
        let first = stats.drawn;
        let tried = AtomicU64::new(stats.tried());
        let must_end = AtomicBool::new(false);
        // Each thread has a case of its own, made for its first input.
        let attempt = |case: &mut Option<TempCase>, number: u64| -> Result<Attempt> {
            if number > 0 && is_over() || must_end.load(Ordering::Relaxed) {
                return Ok(Attempt::End);
            }
            let input = match source.draw(number)? {
                Draw::Input(input) if source.is_repeat(number, &input) => {
                    return Ok(Attempt::Skipped);
                }
                Draw::Input(input) => input,
                Draw::Nothing(reason) => return Ok(Attempt::Nothing(reason)),
                Draw::Skip => return Ok(Attempt::Skipped),
                Draw::End => return Ok(Attempt::End),
            };
            let inputs = tried.fetch_add(1, Ordering::Relaxed);
            events.progress(match (&input.origin, input.shape) {
                (InputOrigin::Worst, Some(shape)) => Activity::TryingLargest(shape.name()),
                _ => Activity::Searching {
                    inputs,
                    per_second: inputs as f64 / elapsed().as_secs_f64(),
                },
            });
            let case = match case {
                Some(case) => case,
                None => case.insert(TempCase::new(tester.inputs.problem)?),
            };
            let (inputs, DrawnInput { origin, text, .. }) = (tester.inputs, &input);
            if let Some(complaint) = doubts::of_drafted_validator(inputs, origin, case, text)? {
                return Ok(Attempt::Tried(input, Round::Invalid(complaint)));
            }
            let (round, time) = tester.test_and_time(case, &input)?;
            source.note_time(&input, time);
            if ends_when_cut_short && matches!(round, Round::CutShort) {
                must_end.store(true, Ordering::Relaxed);
            }
            if input.patience.is_some() && matches!(round, Round::TooLarge) {
                source.put_off(&input);
                return Ok(Attempt::Skipped);
            }
            Ok(Attempt::Tried(input, round))
        };
        let work = |case: &mut Option<TempCase>, number| {
            let attempt = session.in_time(attempt(case, number));
            match attempt.map(|attempt| attempt.unwrap_or(Attempt::OutOfTime)) {
                last @ (Err(_)
                | Ok(
                    Attempt::End | Attempt::Tried(_, Round::Failed(_) | Round::TooLarge),
                )) => ControlFlow::Break(last),
                other => ControlFlow::Continue(other),
            }
        };
        let mut stop = Ok(Stop::EndOfStretch);
        map_in_order(self.jobs, first..end, work, |attempt| {
            stop = attempt.and_then(|attempt| stats.add(attempt, source, tester.inputs));
            match stop {
                Ok(Stop::EndOfStretch) => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        });
        stop
    }
}

impl Stats {
    /// Whether some run's output was never judged, as it was too slow.
    pub fn has_cut_a_run(&self) -> bool {
        self.cut_short.is_some() || self.ran_out_of_time
    }

    /// How many of the last source's numbers count towards its budget.
    pub fn tried(&self) -> u64 {
        self.drawn - self.skipped
    }

    /// Counts the next attempt in order.
    fn add(&mut self, attempt: Attempt, source: &dyn InputSource, inputs: &Inputs) -> Result<Stop> {
        let number = self.drawn;
        let (input, round) = match attempt {
            Attempt::End => return Ok(Stop::Finished),
            // A later input may have failed while this one ran.
            Attempt::OutOfTime => {
                self.ran_out_of_time = true;
                return Ok(self.skip());
            }
            Attempt::Skipped => return Ok(self.skip()),
            Attempt::Tried(input, Round::Passed(_) | Round::Invalid(_) | Round::CutShort)
                if source.is_repeat(number, &input) =>
            {
                return Ok(self.skip());
            }
            Attempt::Tried(input, round) => (input, round),
            Attempt::Nothing(reason) => {
                self.drawn += 1;
                self.trouble = reason.or(self.trouble.take());
                return Ok(Stop::EndOfStretch);
            }
        };
        self.drawn += 1;
        self.skipped_in_a_row = 0;
        match (&input.origin, &round) {
            (InputOrigin::Random, Round::Invalid(complaint)) => {
                self.rejected += 1;
                self.rejected_in_a_row += 1;
                self.last_complaint.clone_from(complaint);
                let in_a_row = self.rejected_in_a_row;
                ensure!(in_a_row < MOST_REJECTIONS, inputs.no_valid_input(in_a_row, complaint));
            }
            (InputOrigin::Random, _) => {
                self.random += 1;
                self.rejected_in_a_row = 0;
                self.too_large += u64::from(matches!(round, Round::TooLarge));
            }
            (_, Round::Invalid(_)) => {}
            (InputOrigin::Stored(_), _) => self.stored += 1,
            (InputOrigin::Worst, _) => self.worst += 1,
        }
        match round {
            Round::Failed(_) | Round::TooLarge => return Ok(Stop::At(Box::new((input, round)))),
            Round::Passed(pass) => {
                if let Some(trace) = &pass.trace {
                    source.learn(number, &input, trace);
                }
                self.add_pass(input, pass);
            }
            Round::CutShort => _ = self.cut_short.get_or_insert(input),
            Round::Invalid(_) => {}
        }
        Ok(Stop::EndOfStretch)
    }

    fn skip(&mut self) -> Stop {
        self.drawn += 1;
        self.skipped += 1;
        self.skipped_in_a_row += 1;
        if self.skipped_in_a_row < MOST_SKIPS { Stop::EndOfStretch } else { Stop::Finished }
    }

    fn add_pass(&mut self, input: DrawnInput, Pass { usage, differs, trace }: Pass) {
        if input.with_reference {
            self.judged += u64::from(matches!(input.origin, InputOrigin::Random));
            self.compared = self.compared.max(input.extent);
        }
        self.has_differed |= differs;
        self.has_untraced |= trace.is_none();
        let footprints = trace.iter().flat_map(|trace| &trace.footprints);
        self.reached.extend(footprints.filter(|(it, _)| it.level == 0).map(|(it, _)| it.place));
        if self.slowest.is_none() || usage.cpu > self.usage.cpu {
            self.slowest = Some(input);
        }
        self.usage = self.usage.max(usage);
    }

    fn ensure_something_was_judged(&self, inputs: &Inputs) -> Result<()> {
        ensure!(
            self.rejected == 0 || self.random > 0,
            inputs.no_valid_input(self.rejected, &self.last_complaint)
        );
        if self.too_large > 0 && self.too_large >= self.random {
            bail!(ReferenceTooSlow(
                "the reference broke a limit on every input; make the inputs smaller, or raise \
                 --time-limit"
            ));
        }
        Ok(())
    }
}
