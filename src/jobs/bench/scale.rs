//! Times one program on inputs of growing size.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Progress;
use super::growth::{self, Fit, Point};
use crate::inputs::InputSource;
use crate::judging::{Programs, TempCase, Trial};
use crate::model::Verdict;
use crate::session::TimeoutRecord;
use crate::spec::Size;

/// Sizes stop doubling once a run takes so long.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
/// A size is run up to so many times in a row, within that time, and its quickest run ever counts.
const REPEATS: usize = 3;
/// A machine has slow spells, so the sizes that count are gone through again: at least so often, and until they fit.
const PASSES: RangeInclusive<usize> = 2..=15;
/// Quick programs get more passes, to fill this time.
const SHORTEST_REFINING: Duration = Duration::from_secs(1);
const LONGEST_REFINING: Duration = Duration::from_secs(5);
/// How many sizes should take clearly longer than starting up, and how many more are tried to get them.
const WANTED_POINTS: usize = 6;
/// Less above the start-up time is noise: a time, and a share of the start-up time.
const NOISE: (f64, f64) = (0.0005, 0.3);

/// Times so far below the longest still show the lower terms.
const WIDEST_SPAN: f64 = 25.0;

pub struct Curve {
    /// Sizes with their CPU times, in order.
    pub points: Vec<(u64, Duration)>,
    pub fit: Option<Fit>,
    pub largest: Largest,
}

/// How it would do on the largest input.
pub enum Largest {
    Measured(Duration),
    /// In seconds.
    Predicted(f64),
    /// At this size, which may be less.
    Failed(u64, Verdict),
    Unknown,
}

struct Probe<'a> {
    inputs: &'a InputSource<'a>,
    programs: &'a Programs,
    draft: TempCase,
    seed: u64,
    limit: u64,
    show: &'a dyn Fn(u64),
    at_limit: Option<Duration>,
    times: BTreeMap<u64, Duration>,
    /// What the spec was asked for, to get each size.
    asked_for: BTreeMap<u64, u64>,
    /// The smallest size at which it failed.
    failure: Option<(u64, Verdict)>,
}

impl Probe<'_> {
    /// `None` where it failed, or the input is too large to make. The spec may only allow a size near this one.
    fn measure(&mut self, asked_for: u64) -> Result<Option<Duration>> {
        (self.show)(asked_for);
        let size = match self.inputs.make_valid(&mut self.draft, self.seed, Size::Scaled(asked_for))
        {
            Ok(input) => input.scale.max(1),
            Err(error) if self.times.is_empty() => return Err(error),
            Err(_) => return Ok(None),
        };
        if let Some(time) = self.quickest_run(size)? {
            self.times.entry(size).and_modify(|known| *known = time.min(*known)).or_insert(time);
            self.asked_for.insert(size, asked_for);
        }
        if asked_for == self.limit {
            self.at_limit = self.times.get(&size).copied();
        }
        Ok(self.times.get(&size).copied())
    }

    fn quickest_run(&mut self, size: u64) -> Result<Option<Duration>> {
        let mut times = Vec::new();
        while times.len() < REPEATS && times.iter().sum::<Duration>() < LONG_ENOUGH {
            let trial = Trial::new(self.inputs.problem, self.programs, &self.draft.case);
            let result = self.inputs.session.judge(trial, &TimeoutRecord::default())?;
            if result.verdict.is_failure() {
                self.failure = Some((size, result.verdict));
                return Ok(None);
            }
            times.push(result.usage.cpu);
        }
        Ok(times.into_iter().min())
    }

    /// Halving from the limit makes the last step a whole one.
    fn climb(&mut self) -> Result<()> {
        for halvings in (0..=self.limit.ilog2()).rev() {
            let time = self.measure(self.limit >> halvings)?;
            if time
                .is_none_or(|time| time.as_secs_f64() - self.start_up() > LONG_ENOUGH.as_secs_f64())
            {
                break;
            }
        }
        Ok(())
    }

    fn refine(&mut self) -> Result<()> {
        let started = Instant::now();
        for pass in 0..*PASSES.end() {
            let (points, _) = self.telling_points();
            let is_settled = pass >= *PASSES.start()
                && (points.is_empty()
                    || (started.elapsed() > SHORTEST_REFINING && growth::fit(&points).is_some()));
            if is_settled || started.elapsed() > LONGEST_REFINING {
                break;
            }
            let sizes: Vec<_> = self
                .times
                .keys()
                .enumerate()
                .filter(|(at, _)| *at < 3 || at + points.len() >= self.times.len())
                .map(|(_, size)| *size)
                .collect();
            for size in sizes {
                self.measure(self.asked_for[&size])?;
            }
        }
        Ok(())
    }

    fn largest(&mut self, predicted: Option<f64>) -> Result<Largest> {
        let allowed =
            self.programs.solution.limits(&self.inputs.problem.rules.limits).time.as_secs_f64();
        // Near the limit a prediction could fall on the wrong side, and a measurement is cheap.
        if self.at_limit.is_none()
            && self.failure.is_none()
            && predicted.is_none_or(|time| time < 3.0 * allowed)
        {
            self.measure(self.limit)?;
        }
        Ok(match (self.failure, self.at_limit, predicted) {
            (None, Some(time), _) => Largest::Measured(time),
            (None | Some((_, Verdict::Tle)), _, Some(time)) if time > allowed => {
                Largest::Predicted(time)
            }
            (Some((size, verdict)), ..) => Largest::Failed(size, verdict),
            _ => Largest::Unknown,
        })
    }

    fn start_up(&self) -> f64 {
        let mut smallest: Vec<_> = self.times.values().take(3).collect();
        smallest.sort();
        smallest.get(smallest.len().saturating_sub(1) / 2).map_or(0.0, |time| time.as_secs_f64())
    }

    /// The sizes from which on every time is above the noise, and the size before those.
    fn telling_points(&self) -> (Vec<Point>, Option<u64>) {
        let (start_up, mut points, mut before) = (self.start_up(), Vec::new(), None);
        let longest = self.times.values().max().map_or(0.0, Duration::as_secs_f64) - start_up;
        let least = NOISE.0.max(start_up * NOISE.1).max(longest / WIDEST_SPAN);
        for (&size, time) in &self.times {
            points.push((size as f64, time.as_secs_f64() - start_up));
            if time.as_secs_f64() - start_up < least {
                (points, before) = (Vec::new(), Some(size));
            }
        }
        (points, before)
    }

    /// The middle of the widest gap between the sizes that tell something.
    fn gap(&self) -> Option<u64> {
        let (points, before) = self.telling_points();
        let sizes: Vec<_> = before
            .into_iter()
            .chain(points.iter().map(|point| point.0 as u64))
            .chain(self.failure.map(|(size, _)| size).filter(|_| points.len() < 3))
            .collect();
        let ratio = |pair: &&[u64]| pair[1] as f64 / pair[0] as f64;
        let widest = sizes
            .windows(2)
            .filter(|pair| pair[1] > pair[0] + 1)
            .max_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        (points.len() < WANTED_POINTS)
            .then(|| ((widest[0] as f64 * widest[1] as f64).sqrt() as u64).max(widest[0] + 1))
    }
}

/// `axis` is the name and the limit of what grows.
pub fn curve(
    inputs: &InputSource,
    programs: &Programs,
    (label, limit): (&str, u64),
    seed: u64,
    progress: Progress,
) -> Result<Curve> {
    let show = |size| progress(format!("{label} = {size}"));
    let draft = TempCase::new(inputs.problem)?;
    let mut probe = Probe {
        inputs,
        programs,
        draft,
        seed,
        limit,
        show: &show,
        times: BTreeMap::new(),
        asked_for: BTreeMap::new(),
        failure: None,
        at_limit: None,
    };
    probe.climb()?;
    for _ in 0..WANTED_POINTS {
        let Some(size) = probe.gap() else { break };
        probe.measure(size)?;
    }
    probe.refine()?;
    let (points, _) = probe.telling_points();
    let fit = growth::fit(&points);
    let predicted = fit
        .zip(points.last())
        .map(|(fit, &last)| probe.start_up() + fit.growth.extrapolate(last, limit as f64));
    let largest = probe.largest(predicted)?;
    Ok(Curve { points: probe.times.into_iter().collect(), fit, largest })
}
