//! Holds the raw scores of a run against those of earlier runs, and adds it to them.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::history;
use crate::events::Events;
use crate::files;
use crate::model::{CaseStanding, Change, Entry, Objective, Problem, SolutionResult, Standing};
use crate::outcome::practice::now;

/// The history in a problem's folder, with a record for each run.
pub const FILE: &str = "scores.jsonl";
const SHUFFLES: u32 = 4000;

#[derive(Serialize, Deserialize)]
struct Record {
    /// The time in seconds since 1970.
    time: u64,
    solution: String,
    cases: BTreeMap<String, CaseRecord>,
}

#[derive(Serialize, Deserialize)]
struct CaseRecord {
    /// A digest, as a score says nothing of another input under the same name.
    input: String,
    /// A case that failed has none.
    score: Option<f64>,
}

/// `None` for a result that has no raw scores. Only a run that `counts` is recorded.
pub fn standing(
    entry: &Entry,
    result: &SolutionResult,
    counts: bool,
    events: Events,
) -> Result<Option<Standing>> {
    let Some((problem, objective)) = with_raw_scores(entry, result) else { return Ok(None) };
    let run = Record::of(entry, problem, result)?;
    let path = problem.dir.join(FILE);

    let mut earlier = Earlier::default();
    let note = history::read(&path, |record| earlier.add(record, &run, objective))?;
    events.notes(note.as_slice());
    if counts && let Err(error) = history::append(&path, &run) {
        events.note(format!("{error:#}"));
    }
    Ok(Some(earlier.hold_against(&run, problem, objective)))
}

/// Adds the run to the history, if it has raw scores, and holds it against nothing.
pub fn record(entry: &Entry, result: &SolutionResult) -> Result<()> {
    let Some((problem, _)) = with_raw_scores(entry, result) else { return Ok(()) };
    let run = Record::of(entry, problem, result)?;
    history::append(&problem.dir.join(FILE), &run)
}

fn with_raw_scores<'a>(
    entry: &'a Entry,
    result: &SolutionResult,
) -> Option<(&'a Problem, Objective)> {
    let problem = entry.problem().filter(|_| result.score.is_some())?;
    Some((problem, problem.objective?))
}

impl Record {
    fn of(entry: &Entry, problem: &Problem, result: &SolutionResult) -> Result<Self> {
        let mut cases = BTreeMap::new();
        for case in &problem.cases {
            if let Some(mark) = result.tally.marks.get(&case.name)
                && mark.verdict.is_judged()
            {
                let input = format!("{:08x}", files::digest(&case.input)? as u32);
                cases.insert(case.name.clone(), CaseRecord { input, score: mark.score });
            }
        }
        Ok(Self { time: now(), solution: entry.solution.variant.clone(), cases })
    }
}

/// What the history has on the inputs of one run.
#[derive(Default)]
struct Earlier {
    best: HashMap<String, f64>,
    /// The last run of the same variant, or else of any.
    last: Option<Record>,
}

impl Earlier {
    fn add(&mut self, mut record: Record, run: &Record, objective: Objective) {
        record
            .cases
            .retain(|name, case| run.cases.get(name).is_some_and(|now| now.input == case.input));
        for (name, case) in &record.cases {
            let scores = self.best.get(name).copied().into_iter().chain(case.score);
            if let Some(best) = objective.best_of(scores) {
                self.best.insert(name.clone(), best);
            }
        }
        // A look at one case in between must not hide the last run on all of them.
        let fitness = |other: &Record| (other.cases.len(), other.solution == run.solution);
        let is_fitter = self.last.as_ref().is_none_or(|last| fitness(&record) >= fitness(last));
        let is_comparable = record.cases.len() * 2 > run.cases.len();
        if is_comparable && is_fitter {
            self.last = Some(record);
        }
    }

    fn hold_against(&self, run: &Record, problem: &Problem, objective: Objective) -> Standing {
        let mut cases = Vec::new();
        let mut gains = Vec::new();
        for name in problem.cases.iter().map(|case| &case.name) {
            let Some(&CaseRecord { score, .. }) = run.cases.get(name) else { continue };
            let earlier_best = self.best.get(name).copied();
            let best = objective.best_of(earlier_best.into_iter().chain(score));
            if let Some(before) = self.last.as_ref().and_then(|last| last.cases.get(name)) {
                gains.push(nearness(score, best) - nearness(before.score, best));
            }
            cases.push(CaseStanding {
                name: name.clone(),
                score,
                earlier_best,
                nearness: nearness(score, best),
                is_new_best: best != earlier_best,
            });
        }
        let change = self.last.as_ref().map(|last| change(&last.solution, &gains));
        Standing { cases, change }
    }
}

/// The score over the best one, or the best over the score where less is better. A failure has 0.
pub fn nearness(score: Option<f64>, best: Option<f64>) -> f64 {
    match score.zip(best) {
        Some((score, best)) if score == best => 1.0,
        Some((score, best)) => (1.0 - (score - best).abs() / score.abs().max(best.abs())).max(0.0),
        None => 0.0,
    }
}

/// `gains` has each case's nearness less that in the other run, and is not empty.
pub fn change(against: &str, gains: &[f64]) -> Change {
    Change {
        against: against.to_owned(),
        gain: gains.iter().sum::<f64>() / gains.len() as f64,
        better: gains.iter().filter(|gain| **gain > 0.0).count(),
        worse: gains.iter().filter(|gain| **gain < 0.0).count(),
        p_value: p_value(gains),
    }
}

/// A paired permutation test: if the runs were equally good, each gain could as well be a loss.
fn p_value(gains: &[f64]) -> f64 {
    let seen = gains.iter().sum::<f64>().abs() * (1.0 - 1e-9);
    let mut random = fastrand::Rng::with_seed(1);
    let mut as_large = 0;
    for _ in 0..SHUFFLES {
        let sum: f64 = gains.iter().map(|gain| if random.bool() { *gain } else { -gain }).sum();
        as_large += u32::from(sum.abs() >= seen);
    }
    f64::from(as_large + 1) / f64::from(SHUFFLES + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mere_noise_seldom_counts_and_a_real_gain_nearly_always_does() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut count_significant = |shift: f64| {
            let mut gains = || Vec::from_iter((0..30).map(|_| random.f64() - random.f64() + shift));
            (0..100).filter(|_| change("", &gains()).is_more_than_noise()).count()
        };
        assert!(count_significant(0.0) <= 10);
        assert!(count_significant(0.35) >= 95);
    }
}
