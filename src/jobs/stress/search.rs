//! Tries input after input. Runs go side by side but count in order, so `--jobs` changes no finding.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, bail};

use super::duel::{Culprit, Duel, Round};
use super::{Finding, Options, Progress, SearchStats, sizes};
use crate::inputs::{MOST_REJECTIONS, too_many_rejections};
use crate::judging::TempCase;
use crate::session::in_parallel;
use crate::spec::{Extent, Generated, Size, Spec};
use crate::sync::lock;

/// Past so many, a reference is broken rather than small.
const MOST_CRASHES: usize = 4;

pub struct Search<'a> {
    pub duel: &'a Duel<'a>,
    pub options: &'a Options,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub deadline: Option<Instant>,
    pub stats: SearchStats,
    /// What the reference can take.
    pub ceiling: Extent,
}

/// How a run ended.
enum Ending {
    /// With the input's extent, if the reference was given it.
    Passed(Option<Extent>),
    Rejected(String),
    Stopped(Result<Stop>),
}

/// What the search must attend to before it goes on.
enum Stop {
    Failed(Box<Finding>, Extent),
    ReferenceTooSlow(Generated),
}

/// Holds runs back until all before them have ended.
struct Ledger {
    stats: SearchStats,
    waiting: BTreeMap<u64, Ending>,
    rejections_in_a_row: u64,
    stop: Option<Result<Stop>>,
}

impl Ledger {
    fn add(&mut self, run: u64, ending: Ending) {
        self.waiting.insert(run, ending);
        while let Some(ending) =
            self.waiting.remove(&self.stats.runs).filter(|_| self.stop.is_none())
        {
            self.stats.runs += 1;
            match ending {
                Ending::Passed(compared) => {
                    self.rejections_in_a_row = 0;
                    self.stats.compared = self.stats.compared.max(compared.unwrap_or_default());
                }
                Ending::Rejected(complaint) => {
                    self.stats.rejected += 1;
                    self.rejections_in_a_row += 1;
                    if self.rejections_in_a_row == MOST_REJECTIONS {
                        self.stop = Some(Err(too_many_rejections(&complaint)));
                    }
                    self.stats.last_complaint = complaint;
                }
                Ending::Stopped(stop) => self.stop = Some(stop),
            }
        }
    }
}

impl Search<'_> {
    /// A brute force often crashes only on what is too large for it. So the search goes on below its
    /// first crash, which is the finding only if the target has none.
    pub fn run(&mut self, draft: &mut TempCase) -> Result<Option<Finding>> {
        let mut crashes = Vec::new();
        while let Some(stop) = self.next_stop() {
            match stop? {
                Stop::Failed(finding, extent) if finding.culprit == Culprit::Reference => {
                    crashes.push(*finding);
                    if extent == Extent::default() || crashes.len() == MOST_CRASHES {
                        break;
                    }
                    self.lower_ceiling(draft, extent)?;
                }
                Stop::Failed(finding, _) => return Ok(Some(*finding)),
                Stop::ReferenceTooSlow(input) => {
                    self.stats.too_large += 1;
                    if let Round::Failed(culprit, result) =
                        self.duel.play_alone(draft, &input.text)?
                    {
                        return Ok(Some(Finding::new(culprit, input.text, *result)));
                    }
                    self.lower_ceiling(draft, input.extent)?;
                }
            }
        }
        Ok(crashes.into_iter().next())
    }

    /// `None` once the runs or the time are used up.
    fn next_stop(&mut self) -> Option<Result<Stop>> {
        let stats = std::mem::take(&mut self.stats);
        let (next, end) =
            (AtomicU64::new(stats.runs), AtomicU64::new(self.options.runs.unwrap_or(u64::MAX)));
        let ledger = Mutex::new(Ledger {
            stats,
            waiting: BTreeMap::new(),
            rejections_in_a_row: 0,
            stop: None,
        });
        in_parallel(self.options.jobs, || {
            let mut draft = None;
            while self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let run = next.fetch_add(1, Ordering::Relaxed);
                if run >= end.load(Ordering::Relaxed) {
                    return;
                }
                let ending =
                    self.play(&mut draft, run).unwrap_or_else(|error| Ending::Stopped(Err(error)));
                let is_stop = matches!(ending, Ending::Stopped(_));
                let mut ledger = lock(&ledger);
                ledger.add(run, ending);
                if is_stop || ledger.stop.is_some() {
                    end.fetch_min(run, Ordering::Relaxed);
                }
                (self.progress)(Progress::Searching(ledger.stats.runs));
            }
        });
        let mut ledger = lock(&ledger);
        self.stats = std::mem::take(&mut ledger.stats);
        ledger.stop.take()
    }

    fn play(&self, draft: &mut Option<TempCase>, run: u64) -> Result<Ending> {
        let draft = match draft {
            Some(draft) => draft,
            None => draft.insert(TempCase::new(self.duel.inputs.problem)?),
        };
        let (input, is_beyond_reference) = self.input_of(run)?;
        let play = if is_beyond_reference { Duel::play_alone } else { Duel::play };
        Ok(match play(self.duel, draft, &input.text)? {
            Round::Passed => Ending::Passed((!is_beyond_reference).then_some(input.extent)),
            Round::Rejected(complaint) => Ending::Rejected(complaint),
            Round::TooLarge => Ending::Stopped(Ok(Stop::ReferenceTooSlow(input))),
            Round::Failed(culprit, result) => Ending::Stopped(Ok(Stop::Failed(
                Box::new(Finding::new(culprit, input.text, *result)),
                input.extent,
            ))),
        })
    }

    /// With whether the reference is to be spared it.
    fn input_of(&self, run: u64) -> Result<(Generated, bool)> {
        let (inputs, seed) = (self.duel.inputs, self.options.seed.wrapping_add(run));
        let Some(spec) = inputs.making_spec() else {
            return Ok((inputs.make(seed, Size::Largest)?, false));
        };
        let (size, is_beyond_reference) = sizes::of_run(
            self.options.seed,
            run,
            spec.axis().map_or(0, |(_, limit)| limit),
            self.ceiling,
        );
        // A spec may allow more than any real test has.
        let size =
            if size == Size::Largest && !spec.is_modest() { Size::LargeAndOdd } else { size };
        // A condition that chance meets on a small input may be out of its reach on a large one.
        let input =
            spec.generate(seed, size).or_else(|_| spec.generate(seed, sizes::small(seed)))?;
        Ok((input, is_beyond_reference))
    }

    fn lower_ceiling(&mut self, draft: &mut TempCase, too_large: Extent) -> Result<()> {
        let Some(spec) = self.duel.inputs.making_spec() else { return Ok(()) };
        if too_large == Extent::default() {
            bail!(
                "the reference breaks a limit even on the smallest input; mend it, or raise --time-limit"
            );
        }
        let lowered = if self.minds_magnitude(spec, draft, too_large)? {
            Extent { magnitude: sizes::well_below(too_large.magnitude), ..self.ceiling }
        } else {
            Extent { length: sizes::well_below(too_large.length), ..self.ceiling }
        };
        self.ceiling = self.ceiling.min(lowered);
        Ok(())
    }

    /// A short input with equally large numbers shows whether those are too much for the reference.
    fn minds_magnitude(
        &self,
        spec: &Spec,
        draft: &mut TempCase,
        too_large: Extent,
    ) -> Result<bool> {
        if too_large.length == 0 || too_large.magnitude <= 100 {
            return Ok(too_large.length == 0);
        }
        let short = Size::UpTo(Extent { length: too_large.length.min(2), ..too_large });
        let mut probes = (0..100).filter_map(|seed| spec.generate(seed, short).ok());
        let Some(probe) = probes.find(|probe| probe.extent.magnitude >= too_large.magnitude / 2)
        else {
            return Ok(false);
        };
        draft.set_input(&probe.text)?;
        Ok(!matches!(self.duel.ask_reference(draft)?, Round::Passed))
    }
}
