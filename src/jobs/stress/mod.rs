//! Finds an input on which a solution fails, and makes it small.

mod duel;
mod reduce;
mod search;
pub mod sizes;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

pub use duel::{Culprit, Duel};

use crate::judging::TempCase;
use crate::model::CaseResult;
use crate::spec::Extent;
use reduce::Reduction;
use search::Search;

pub struct Options {
    pub seed: u64,
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
    pub jobs: usize,
    /// What the reference is known to take.
    pub ceiling: Extent,
}

pub enum Progress {
    /// So many runs have ended.
    Searching(u64),
    /// The smallest failing input has so many bytes.
    Shrinking(usize),
}

#[derive(Default)]
pub struct SearchStats {
    /// Up to and with the one that failed.
    pub runs: u64,
    /// By the validator.
    pub rejected: u64,
    last_complaint: String,
    /// For the reference.
    pub too_large: u64,
    /// The most that the reference was given, and answered.
    pub compared: Extent,
}

pub struct Finding {
    pub culprit: Culprit,
    pub input: Vec<u8>,
    /// The reference's.
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
    /// In bytes, before shrinking.
    pub first_size: usize,
    /// It might shrink further.
    pub ran_out_of_time: bool,
}

impl Finding {
    fn new(culprit: Culprit, input: Vec<u8>, result: CaseResult) -> Self {
        Self {
            culprit,
            first_size: input.len(),
            input,
            answer: None,
            result,
            ran_out_of_time: false,
        }
    }
}

pub struct Outcome {
    pub stats: SearchStats,
    /// What inputs were kept within for the reference's sake.
    pub ceiling: Extent,
    /// Of the search, without the shrinking.
    pub elapsed: Duration,
    pub finding: Option<Finding>,
}

pub fn stress(
    duel: &Duel,
    options: &Options,
    progress: &(dyn Fn(Progress) + Sync),
) -> Result<Outcome> {
    let (started, draft) = (Instant::now(), &mut TempCase::new(duel.inputs.problem)?);
    let deadline = options.duration.map(|duration| started + duration);
    let mut search = Search {
        duel,
        options,
        progress,
        deadline,
        stats: SearchStats::default(),
        ceiling: options.ceiling,
    };
    let finding = search.run(draft)?;
    let (Search { stats, ceiling, .. }, elapsed) = (search, started.elapsed());
    if finding.is_none() {
        ensure!(stats.runs > 0, "no input was tried in the time; give a longer --duration");
        ensure!(
            stats.rejected < stats.runs,
            "the validator rejected every input, the last with: {}",
            stats.last_complaint
        );
        ensure!(
            stats.rejected + stats.too_large < stats.runs,
            "the reference broke a limit on every input; make the inputs smaller, or raise --time-limit"
        );
    }
    let finding = finding
        .map(|finding| Reduction { duel, progress, draft, finding }.run(options, stats.runs))
        .transpose()?;
    Ok(Outcome { stats, ceiling, elapsed, finding })
}
