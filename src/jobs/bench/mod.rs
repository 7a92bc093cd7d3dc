//! Compares the variants of a problem: which is fastest, and how each grows with the input.

pub mod growth;
mod rank;
mod scale;

use std::sync::Arc;

use anyhow::Result;

pub use rank::Timing;
pub use scale::{Curve, Largest, curve};

use crate::judging::Programs;
use crate::model::{Entry, Event, Problem, Readiness, SolutionResult, Verdict};
use crate::session::{self, Options, Session};

pub struct Contender {
    pub entry: Entry,
    pub result: SolutionResult,
    pub source_size: u64,
    /// `None` for one that is wrong or was not run.
    pub programs: Option<Programs>,
    pub timing: Option<Timing>,
    pub curve: Option<Curve>,
}

/// Says what is being done.
pub type Progress<'a> = &'a (dyn Fn(String) + Sync);

/// Judges all, and times those that are right. They come in the order of their rank.
pub fn rank(
    session: &Session,
    problem: &Arc<Problem>,
    entries: &[Entry],
    jobs: usize,
    rounds: Option<usize>,
    progress: Progress,
) -> Result<Vec<Contender>> {
    let mut results = Vec::new();
    let mut collect = |event: Event| match event {
        Event::Building(entry) | Event::Advanced(entry) => {
            progress(format!("judging {}", entry.solution.name()))
        }
        Event::Solution(_, result) => results.push(result.clone()),
        _ => {}
    };
    session::run(session, entries, Options { jobs, fail_fast: false }, &mut collect)?;
    let contender = |(entry, result): (&Entry, SolutionResult)| {
        let is_ready = matches!(entry.readiness, Readiness::Ready(_)) && result.message.is_none();
        let is_right = is_ready
            && !result.verdict.is_failure()
            && (result.verdict == Verdict::Ac || !entry.expectation.is_failure());
        // The output has been judged, and a checker's time would only lengthen the wait.
        let programs = is_right.then(|| session.programs(&entry.solution, problem).ok()).flatten();
        Contender {
            source_size: entry
                .solution
                .source()
                .and_then(|source| source.path.metadata().ok())
                .map_or(0, |file| file.len()),
            programs: programs.map(|programs| Programs { checker: None, ..programs }),
            entry: entry.clone(),
            result,
            timing: None,
            curve: None,
        }
    };
    let mut contenders: Vec<_> = entries.iter().zip(results).map(contender).collect();
    if !problem.cases.is_empty() {
        rank::time(session, problem, &mut contenders, rounds, progress)?;
    }
    Ok(contenders)
}
