//! How a problem's variants rank, and how each grows with the input.

use std::time::Duration;

use serde_json::{Value, json};

use super::json::{milliseconds, number};
use crate::model::{CommandStatus, Entry, Problem, SolutionResult, Verdict};

pub struct Benched {
    pub problem: Problem,
    /// What grows under `--scale`.
    pub axis: Option<Axis>,
    /// In the order of their rank.
    pub contenders: Vec<Contender>,
}

/// One variant as it takes part in a benchmark.
pub struct Contender {
    pub entry: Entry,
    pub result: SolutionResult,
    pub source_size: u64,
    /// False for one that is wrong or was not run.
    pub is_right: bool,
    /// It counts from 1. Variants within the noise of one another share it.
    pub rank: Option<usize>,
    pub timing: Option<Timing>,
    /// Under an objective: the mean nearness of its cases to the best that any variant has.
    pub nearness: Option<f64>,
    pub curve: Option<Curve>,
}

pub struct Timing {
    /// The median of the CPU time for all cases.
    pub median: Duration,
    /// The median distance from the median.
    pub spread: Duration,
    pub rounds: usize,
    pub fastest_round: Duration,
}

/// The number in the spec that grows.
pub struct Axis {
    pub name: String,
    pub limit: u64,
    /// Bounds come from the samples, so the real limit may be far higher.
    pub is_guessed: bool,
}

pub struct Curve {
    /// Sizes with their CPU times, in order.
    pub points: Vec<(u64, Duration)>,
    /// The growth's name, and the exponent of the power of n that fits best.
    pub growth: Option<(&'static str, f64)>,
    pub largest: Largest,
}

/// How the program would do on the largest input.
pub enum Largest {
    Measured(Duration),
    /// In seconds.
    Predicted(f64),
    /// At this size, which may be less than the largest.
    Failed(u64, Verdict),
    Unknown,
}

impl Timing {
    /// A time is taken as at least this long where another is divided by it.
    pub const SHORTEST: Duration = Duration::from_micros(1);
}

impl Benched {
    /// Those of the ranked variants, the fastest first.
    pub fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.contenders.iter().filter_map(|contender| contender.timing.as_ref())
    }

    pub fn ratio_to_fastest(&self, timing: &Timing) -> f64 {
        let fastest = self.timings().next().unwrap_or(timing);
        timing.median.div_duration_f64(fastest.median.max(Timing::SHORTEST))
    }

    pub fn is_tie(&self, contender: &Contender) -> bool {
        let alike = self.contenders.iter().filter(|other| other.rank == contender.rank);
        contender.rank.is_some() && alike.count() > 1
    }

    pub(super) fn status(&self) -> CommandStatus {
        let failures = self.contenders.iter().filter(|contender| !contender.result.ok);
        let each = failures.map(|contender| CommandStatus::of(contender.result.verdict));
        // One that was meant to fail, and passes, has failed too.
        each.max().map_or(CommandStatus::Success, |worst| worst.max(CommandStatus::SolutionFailed))
    }

    pub fn json(&self) -> Value {
        let axis =
            self.axis.as_ref().map(|Axis { name, limit, is_guessed }| json!({"name": name, "limit": limit, "guessed": is_guessed}));
        let results: Value = self.contenders.iter().map(|each| self.contender_json(each)).collect();
        json!({"problem": self.problem.name, "axis": axis, "results": results})
    }

    fn contender_json(&self, contender: &Contender) -> Value {
        let timing = contender.timing.as_ref();
        let is_guessed = self.axis.as_ref().is_some_and(|axis| axis.is_guessed);
        json!({
            "solution": contender.entry.solution.variant,
            "verdict": contender.result.verdict.code(),
            "rank": contender.rank,
            "tie": self.is_tie(contender),
            "score": contender.result.score.as_ref().map(|score| number(score.points)),
            "cpu_ms": timing.map(|timing| milliseconds(timing.median)),
            "spread_ms": timing.map(|timing| milliseconds(timing.spread)),
            "ratio": timing.map(|timing| self.ratio_to_fastest(timing)),
            "memory_kb": contender.result.tally.worst.memory / 1024,
            "source_bytes": contender.source_size,
            "scale": contender.curve.as_ref().map(|curve| curve_json(curve, is_guessed)),
        })
    }
}

fn curve_json(curve: &Curve, is_limit_guessed: bool) -> Value {
    let largest_ms = match curve.largest {
        Largest::Measured(time) => Some(milliseconds(time)),
        // JSON has no infinity.
        Largest::Predicted(seconds) => Some(seconds.min(1e300) * 1000.0),
        Largest::Failed(..) | Largest::Unknown => None,
    };
    let fits = match curve.largest {
        Largest::Measured(_) => Some(true),
        Largest::Predicted(_) | Largest::Failed(..) => Some(false),
        Largest::Unknown => None,
    };
    let point = |&(size, time)| json!({"size": size, "cpu_ms": milliseconds(time)});
    json!({
        "growth": curve.growth.map(|(name, _)| name),
        "exponent": curve.growth.map(|(_, exponent)| exponent),
        "largest_ms": largest_ms,
        "fits": fits.filter(|_| !is_limit_guessed),
        "points": curve.points.iter().map(point).collect::<Value>(),
    })
}
