//! Tries input after input. Runs go side by side but count in order, so `--jobs` changes no finding.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Result, bail};

use super::duel::{Culprit, Duel, Round};
use super::inputs::MOST_REJECTIONS;
use super::{Finding, Options, Progress, Tally, sizes};
use crate::judging::Draft;
use crate::lock;
use crate::schedule::in_parallel;
use crate::spec::{Extent, Generated, Size, Spec};

/// Past so many, a reference is broken rather than small.
const MOST_CRASHES: usize = 4;

pub struct Search<'a> {
    pub duel: &'a Duel<'a>,
    pub options: &'a Options,
    pub progress: &'a (dyn Fn(Progress) + Sync),
    pub deadline: Option<Instant>,
    pub tally: Tally,
    /// What the reference can take.
    pub ceiling: Extent,
}

/// A run that the search must stop for.
type Event = Result<(Generated, Round)>;

/// Holds runs back until all before them have ended.
struct Ledger<'a> {
    tally: &'a mut Tally,
    waiting: BTreeMap<u64, Event>,
    rejections_in_a_row: u64,
    event: Option<Event>,
}

impl Ledger<'_> {
    fn add(&mut self, run: u64, ending: Event) {
        self.waiting.insert(run, ending);
        while let Some(ending) = self.waiting.remove(&self.tally.runs).filter(|_| self.event.is_none()) {
            self.tally.runs += 1;
            match ending {
                Ok((input, Round::Passed)) => {
                    self.rejections_in_a_row = 0;
                    self.tally.compared = self.tally.compared.max(input.extent);
                }
                Ok((input, Round::Rejected(complaint))) => {
                    self.tally.rejected += 1;
                    self.rejections_in_a_row += 1;
                    self.tally.last_complaint.clone_from(&complaint);
                    self.event = (self.rejections_in_a_row == MOST_REJECTIONS)
                        .then_some(Ok((input, Round::Rejected(complaint))));
                }
                event => self.event = Some(event),
            }
        }
    }
}

impl Search<'_> {
    /// A brute force often crashes only on what is too large for it. So the search goes on below its
    /// first crash, which is the finding only if the target has none.
    pub fn run(&mut self, draft: &mut Draft) -> Result<Option<Finding>> {
        let mut crashes = Vec::new();
        while let Some(event) = self.next_event() {
            match event? {
                (input, Round::Failed(Culprit::Reference, result)) => {
                    crashes.push(Finding::new(Culprit::Reference, input.text, *result));
                    if input.extent == Extent::default() || crashes.len() == MOST_CRASHES {
                        break;
                    }
                    self.lower_ceiling(draft, input.extent)?;
                }
                (input, Round::Failed(culprit, result)) => return Ok(Some(Finding::new(culprit, input.text, *result))),
                (_, Round::Rejected(complaint)) => {
                    bail!("the validator rejected {MOST_REJECTIONS} inputs in a row, the last with: {complaint}")
                }
                (input, _) => {
                    self.tally.too_large += 1;
                    if let Round::Failed(culprit, result) = self.duel.play_alone(draft, &input.text)? {
                        return Ok(Some(Finding::new(culprit, input.text, *result)));
                    }
                    self.lower_ceiling(draft, input.extent)?;
                }
            }
        }
        Ok(crashes.into_iter().next())
    }

    fn next_event(&mut self) -> Option<Event> {
        let mut tally = std::mem::take(&mut self.tally);
        let (next, end) = (AtomicU64::new(tally.runs), AtomicU64::new(self.options.runs.unwrap_or(u64::MAX)));
        let ledger =
            Mutex::new(Ledger { tally: &mut tally, waiting: BTreeMap::new(), rejections_in_a_row: 0, event: None });
        in_parallel(self.options.jobs, || {
            let mut draft = None;
            while self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let run = next.fetch_add(1, Ordering::Relaxed);
                if run >= end.load(Ordering::Relaxed) {
                    return;
                }
                let ending = self.play(&mut draft, run);
                let is_ordinary = matches!(ending, Ok((_, Round::Passed | Round::Rejected(_))));
                let mut ledger = lock(&ledger);
                ledger.add(run, ending);
                if !is_ordinary || ledger.event.is_some() {
                    end.fetch_min(run, Ordering::Relaxed);
                }
                (self.progress)(Progress::Searching(ledger.tally.runs));
            }
        });
        let event = lock(&ledger).event.take();
        self.tally = tally;
        event
    }

    fn play(&self, draft: &mut Option<Draft>, run: u64) -> Event {
        let inputs = self.duel.inputs;
        let draft = match draft {
            Some(draft) => draft,
            None => draft.insert(Draft::new(inputs.problem)?),
        };
        let spec = inputs.spec.as_ref().filter(|_| inputs.generator.is_none());
        let longest = spec.and_then(Spec::axis).map_or(0, |(_, limit)| limit);
        let (size, is_beyond_reference) = match (sizes::of_run(self.options.seed, run, longest, self.ceiling), spec) {
            // A spec may allow more than any real test has.
            ((Size::Largest, is_beyond), Some(spec)) if !spec.is_modest() => (Size::LargeAndOdd, is_beyond),
            ((size, is_beyond), _) => (size, is_beyond && spec.is_some()),
        };
        let seed = self.options.seed.wrapping_add(run);
        // A condition that chance meets on a small input may be out of its reach on a large one.
        let mut input = inputs
            .make(seed, size)
            .or_else(|error| if spec.is_some() { inputs.make(seed, sizes::small(seed)) } else { Err(error) })?;
        let round = if is_beyond_reference {
            self.duel.play_alone(draft, &input.text)
        } else {
            self.duel.play(draft, &input.text)
        }?;
        if is_beyond_reference {
            input.extent = Extent::default();
        }
        if matches!(round, Round::Passed | Round::Rejected(_)) {
            input.text = Vec::new();
        }
        Ok((input, round))
    }

    /// A short input with equally large numbers shows which of the two the reference minds.
    fn lower_ceiling(&mut self, draft: &mut Draft, too_large: Extent) -> Result<()> {
        let Some(spec) = self.duel.inputs.spec.as_ref().filter(|_| self.duel.inputs.generator.is_none()) else {
            return Ok(());
        };
        if too_large == Extent::default() {
            bail!("the reference breaks a limit even on the smallest input; mend it, or raise --time-limit");
        }
        let mut minds_magnitude = too_large.length == 0;
        if !minds_magnitude && too_large.magnitude > 100 {
            let short = Size::UpTo(Extent { length: too_large.length.min(2), ..too_large });
            let mut probes = (0..100).filter_map(|seed| spec.generate(seed, short).ok());
            if let Some(probe) = probes.find(|probe| probe.extent.magnitude >= too_large.magnitude / 2) {
                draft.set_input(&probe.text)?;
                minds_magnitude = !matches!(self.duel.ask_reference(draft)?, Round::Passed);
            }
        }
        let lowered = match minds_magnitude {
            true => Extent { magnitude: sizes::well_below(too_large.magnitude), ..self.ceiling },
            false => Extent { length: sizes::well_below(too_large.length), ..self.ceiling },
        };
        self.ceiling = self.ceiling.min(lowered);
        Ok(())
    }
}
