//! Times one program on inputs of growing size.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Progress;
use super::growth::{self, Fit, Point};
use crate::judging::{Draft, Programs, Trial};
use crate::model::Verdict;
use crate::schedule::TimeoutRecord;
use crate::spec::Size;
use crate::stress::Inputs;

/// Sizes stop doubling once a run takes so long.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
/// A size is run up to so many times, within twice that time, and its quickest run counts.
const REPEATS: usize = 7;
/// How many sizes should take clearly longer than starting up, and how many more are tried to get them.
const WANTED_POINTS: usize = 6;
/// Less above the start-up time is noise: a time, and a share of the start-up time.
const NOISE: (f64, f64) = (0.0005, 0.3);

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
    inputs: &'a Inputs<'a>,
    programs: &'a Programs,
    draft: Draft,
    seed: u64,
    times: BTreeMap<u64, Duration>,
    /// The smallest size at which it failed.
    failure: Option<(u64, Verdict)>,
}

impl Probe<'_> {
    /// False where it failed. The spec may only allow a size near the one asked for.
    fn measure(&mut self, asked_for: u64) -> Result<bool> {
        let size = self.inputs.make_valid(&mut self.draft, self.seed, Size::Scaled(asked_for))?.scale.max(1);
        if self.times.contains_key(&size) {
            return Ok(true);
        }
        let mut times = Vec::new();
        while times.len() < REPEATS && times.iter().sum::<Duration>() < LONG_ENOUGH * 2 {
            let trial = Trial::new(self.inputs.problem, self.programs, &self.draft.case);
            let result = self.inputs.session.judge(trial, &TimeoutRecord::default())?;
            if result.verdict.is_failure() {
                self.failure = Some((size, result.verdict));
                return Ok(false);
            }
            times.push(result.usage.cpu);
        }
        self.times.extend(times.into_iter().min().map(|time| (size, time)));
        Ok(true)
    }

    fn start_up(&self) -> f64 {
        self.times.values().min().map_or(0.0, Duration::as_secs_f64)
    }

    /// The sizes from which on every time is above the noise, and the size before those.
    fn telling_points(&self) -> (Vec<Point>, Option<u64>) {
        let (start_up, mut points, mut before) = (self.start_up(), Vec::new(), None);
        for (&size, time) in &self.times {
            points.push((size as f64, time.as_secs_f64() - start_up));
            if time.as_secs_f64() - start_up < NOISE.0.max(start_up * NOISE.1) {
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
        let widest =
            sizes.windows(2).filter(|pair| pair[1] > pair[0] + 1).max_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        (points.len() < WANTED_POINTS).then(|| ((widest[0] as f64 * widest[1] as f64).sqrt() as u64).max(widest[0] + 1))
    }
}

pub fn curve(inputs: &Inputs, programs: &Programs, seed: u64, progress: Progress) -> Result<Curve> {
    let (label, limit) = inputs.spec.as_ref().and_then(|spec| spec.axis()).context("nothing in the spec can grow")?;
    let mut probe =
        Probe { inputs, programs, draft: Draft::new(inputs.problem)?, seed, times: BTreeMap::new(), failure: None };
    let mut reached_limit = false;
    // Halving from the limit makes the last step a whole one.
    for size in (0..=limit.ilog2()).rev().map(|halvings| limit >> halvings) {
        progress(format!("{label} = {size}"));
        let is_alive = probe.measure(size)?;
        reached_limit = is_alive && size == limit;
        if !is_alive
            || probe
                .times
                .values()
                .next_back()
                .is_some_and(|time| time.as_secs_f64() - probe.start_up() > LONG_ENOUGH.as_secs_f64())
        {
            break;
        }
    }
    for _ in 0..WANTED_POINTS {
        let Some(size) = probe.gap() else { break };
        progress(format!("{label} = {size}"));
        probe.measure(size)?;
    }
    let (points, _) = probe.telling_points();
    let fit = growth::fit(&points);
    let mut predicted =
        fit.zip(points.last()).map(|(fit, &last)| probe.start_up() + fit.growth.extrapolate(last, limit as f64));
    // Near the limit a prediction could fall on the wrong side, and a measurement is cheap.
    let time_limit = programs.solution.limits(&inputs.problem.rules.limits).time.as_secs_f64();
    if !reached_limit && probe.failure.is_none() && predicted.is_none_or(|time| time < 3.0 * time_limit) {
        progress(format!("{label} = {limit}"));
        (reached_limit, predicted) = (probe.measure(limit)?, None);
    }
    let largest = match (probe.failure, predicted, probe.times.values().next_back()) {
        (None, _, Some(time)) if reached_limit => Largest::Measured(*time),
        (None | Some((_, Verdict::Tle)), Some(time), _) if time > time_limit => Largest::Predicted(time),
        (Some((size, verdict)), ..) => Largest::Failed(size, verdict),
        _ => Largest::Unknown,
    };
    Ok(Curve { points: probe.times.into_iter().collect(), fit, largest })
}
