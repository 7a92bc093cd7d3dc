//! Tries input after input. Runs go side by side but count in order, so that the number of jobs
//! changes no finding.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::finding::{Culprit, Finding};
use super::sizes::{self, Planned};
use super::tester::{Progress, Round, Tester};
use crate::commands::inputs::{MOST_REJECTIONS, too_many_rejections};
use crate::session::{TempCase, map_in_order};
use crate::spec::{Extent, Generated, Size, Spec};

/// Past so many crashes, a reference is broken rather than small.
const MOST_CRASHES: usize = 4;

pub struct SearchOptions {
    pub seed: u64,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
    pub jobs: usize,
    /// What the reference is known to take.
    pub ceiling: Extent,
    /// Whether some of the inputs are as large as the spec allows.
    pub tries_largest: bool,
}

/// The error of a search in which the reference answered nothing.
#[derive(Debug)]
pub struct ReferenceTooSlow(&'static str);

impl fmt::Display for ReferenceTooSlow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for ReferenceTooSlow {}

#[derive(Default)]
pub struct SearchStats {
    /// The number of runs up to and with the one that failed.
    pub runs: u64,
    /// How many inputs the validator rejected.
    pub rejected: u64,
    rejected_in_a_row: u64,
    last_complaint: String,
    /// How many inputs were too large for the reference.
    pub too_large: u64,
    /// The most that the reference was given, and answered.
    pub compared: Extent,
}

pub struct Search<'a> {
    tester: &'a Tester<'a>,
    options: &'a SearchOptions,
    deadline: Option<Instant>,
    pub stats: SearchStats,
    /// What the reference can take.
    pub ceiling: Extent,
}

enum RunResult {
    /// With the extent that the reference answered.
    Passed(Extent),
    Invalid(String),
    OutOfTime,
    Stopped(Stop),
}

/// What the search must attend to before it goes on.
enum Stop {
    Failed(Box<Finding>, Extent),
    ReferenceTooSlow(Generated),
    Error(anyhow::Error),
}

impl<'a> Search<'a> {
    pub fn new(tester: &'a Tester, options: &'a SearchOptions) -> Self {
        Self {
            tester,
            options,
            deadline: options.duration.map(|duration| Instant::now() + duration),
            stats: SearchStats::default(),
            ceiling: options.ceiling,
        }
    }

    /// A brute force often crashes only on what is too large for it. So the search goes on below
    /// its first crash, which is the finding only if the target has none.
    pub fn run(&mut self, case: &mut TempCase) -> Result<Option<Finding>> {
        let mut crashes = Vec::new();
        while let Some(stop) = self.run_until_stop() {
            match stop {
                Stop::Error(error) => return Err(error),
                Stop::Failed(finding, extent) if finding.culprit == Culprit::Reference => {
                    crashes.push(*finding);
                    if extent == Extent::default() || crashes.len() == MOST_CRASHES {
                        break;
                    }
                    self.lower_ceiling(case, extent)?;
                }
                Stop::Failed(finding, _) => return Ok(Some(*finding)),
                Stop::ReferenceTooSlow(input) => {
                    self.stats.too_large += 1;
                    let round = self.tester.test(case, &input.text, false)?;
                    if let Round::Failed(culprit, result) = round {
                        return Ok(Some(Finding::new(culprit, input.text, *result)));
                    }
                    self.lower_ceiling(case, input.extent)?;
                }
            }
        }
        if crashes.is_empty() {
            self.stats.ensure_something_was_judged()?;
        }
        Ok(crashes.into_iter().next())
    }

    /// `None` once the runs or the time are used up.
    fn run_until_stop(&mut self) -> Option<Stop> {
        let mut stats = std::mem::take(&mut self.stats);
        let mut stop = None;
        let runs = stats.runs..self.options.runs.unwrap_or(u64::MAX);
        let work = |case: &mut Option<TempCase>, run| match self.try_run(case, run) {
            Ok(result @ (RunResult::Passed(_) | RunResult::Invalid(_))) => {
                ControlFlow::Continue(result)
            }
            Ok(result) => ControlFlow::Break(result),
            Err(error) => ControlFlow::Break(RunResult::Stopped(Stop::Error(error))),
        };
        map_in_order(self.options.jobs, runs, work, |result| {
            stop = stats.add(result);
            (self.tester.on_progress)(Progress::Searching(stats.runs));
            if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.stats = stats;
        stop
    }

    /// `case` is the thread's own, made on its first run.
    fn try_run(&self, case: &mut Option<TempCase>, run: u64) -> Result<RunResult> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Ok(RunResult::OutOfTime);
        }
        let case = match case {
            Some(case) => case,
            None => case.insert(TempCase::new(self.tester.inputs.problem)?),
        };
        let (input, with_reference) = self.input_of(run)?;
        Ok(match self.tester.test(case, &input.text, with_reference)? {
            Round::Passed if with_reference => RunResult::Passed(input.extent),
            Round::Passed => RunResult::Passed(Extent::default()),
            Round::Invalid(complaint) => RunResult::Invalid(complaint),
            Round::TooLarge => RunResult::Stopped(Stop::ReferenceTooSlow(input)),
            Round::Failed(culprit, result) => {
                let finding = Finding::new(culprit, input.text, *result);
                RunResult::Stopped(Stop::Failed(Box::new(finding), input.extent))
            }
        })
    }

    /// Gives the input, and whether the reference is to get it.
    fn input_of(&self, run: u64) -> Result<(Generated, bool)> {
        let inputs = self.tester.inputs;
        let seed = self.options.seed.wrapping_add(run);
        let Some(spec) = inputs.making_spec() else {
            return Ok((inputs.make(seed, Size::Largest)?, true));
        };
        let longest = spec.axis().map_or(0, |(_, limit)| limit);
        let Planned { mut size, with_reference } =
            sizes::of_run(self.options.seed, run, longest, self.ceiling);
        if size.extent().is_none() && !self.options.tries_largest {
            return Ok((spec.generate(seed, sizes::small(seed))?, true));
        }
        // A spec may allow more than any real test has.
        if size == Size::Largest && !spec.is_modest() {
            size = Size::LargeAndBiased;
        }
        // A condition that chance meets on a small input may be out of its reach on a large one.
        let input =
            spec.generate(seed, size).or_else(|_| spec.generate(seed, sizes::small(seed)))?;
        Ok((input, with_reference))
    }

    fn lower_ceiling(&mut self, case: &mut TempCase, too_large: Extent) -> Result<()> {
        let Some(spec) = self.tester.inputs.making_spec() else { return Ok(()) };
        if too_large == Extent::default() {
            bail!(ReferenceTooSlow(
                "the reference breaks a limit even on the smallest input; mend it, or raise \
                 --time-limit"
            ));
        }
        let mut lowered = self.ceiling;
        if self.is_magnitude_to_blame(spec, case, too_large)? {
            lowered.magnitude = sizes::well_below(too_large.magnitude);
        } else {
            lowered.length = sizes::well_below(too_large.length);
        }
        self.ceiling = self.ceiling.min(lowered);
        Ok(())
    }

    /// A short input with equally large numbers shows whether those are too much for the reference.
    fn is_magnitude_to_blame(
        &self,
        spec: &Spec,
        case: &mut TempCase,
        too_large: Extent,
    ) -> Result<bool> {
        if too_large.length == 0 {
            return Ok(true);
        }
        if too_large.magnitude <= 100 {
            return Ok(false);
        }
        let short = Size::UpTo(Extent { length: too_large.length.min(2), ..too_large });
        let mut probes = (0..100).filter_map(|seed| spec.generate(seed, short).ok());
        let has_large_numbers =
            |probe: &Generated| probe.extent.magnitude >= too_large.magnitude / 2;
        let Some(probe) = probes.find(has_large_numbers) else { return Ok(false) };
        case.set_input(&probe.text)?;
        Ok(!matches!(self.tester.ask_reference(case)?, Round::Passed))
    }
}

impl SearchStats {
    /// Counts the next run in order, and gives the reason to stop if it is one.
    fn add(&mut self, result: RunResult) -> Option<Stop> {
        if !matches!(result, RunResult::OutOfTime) {
            self.runs += 1;
        }
        match result {
            RunResult::Passed(compared) => {
                self.rejected_in_a_row = 0;
                self.compared = self.compared.max(compared);
                None
            }
            RunResult::Invalid(complaint) => {
                self.rejected += 1;
                self.rejected_in_a_row += 1;
                self.last_complaint = complaint;
                let is_hopeless = self.rejected_in_a_row == MOST_REJECTIONS;
                is_hopeless.then(|| Stop::Error(too_many_rejections(&self.last_complaint)))
            }
            RunResult::OutOfTime => None,
            RunResult::Stopped(stop) => {
                self.rejected_in_a_row = 0;
                Some(stop)
            }
        }
    }

    fn ensure_something_was_judged(&self) -> Result<()> {
        ensure!(self.runs > 0, "no input was tried in the time; give a longer --duration");
        ensure!(
            self.rejected < self.runs,
            "the validator rejected every input, the last with: {}",
            self.last_complaint
        );
        ensure!(
            self.rejected + self.too_large < self.runs,
            ReferenceTooSlow(
                "the reference broke a limit on every input; make the inputs smaller, or raise \
                 --time-limit"
            )
        );
        Ok(())
    }
}
