//! Holds the raw scores of a run against those of earlier runs, and adds it to them.

mod history;
pub mod measure;

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::files::{self, shown};
use crate::model::{CaseStanding, Entry, Objective, Problem, SolutionResult, Standing};
use crate::text::words::count;
use crate::workspace::OnNote;
use history::{CaseRecord, Record};
use measure::nearness;

/// `None` for a result that has no raw scores. Only a run that `counts` is recorded.
pub fn standing(
    entry: &Entry,
    result: &SolutionResult,
    counts: bool,
    on_note: OnNote,
) -> Result<Option<Standing>> {
    let Some((problem, objective)) = with_raw_scores(entry, result) else { return Ok(None) };
    let run = Record::new(&entry.solution.variant, cases_of(problem, result)?);
    let path = history::path(problem);

    let mut earlier = Earlier::default();
    let unreadable = history::read(&path, |record| earlier.add(record, &run, objective))?;
    if unreadable > 0 {
        on_note(&format!(
            "{}: {} passed over as unreadable",
            shown(&path),
            count(unreadable, "line")
        ));
    }
    if counts && let Err(error) = history::append(&path, &run) {
        on_note(&format!("{error:#}"));
    }
    Ok(Some(earlier.hold_against(&run, problem, objective)))
}

/// Adds the run to the history, if it has raw scores, and holds it against nothing.
pub fn record(entry: &Entry, result: &SolutionResult) -> Result<()> {
    let Some((problem, _)) = with_raw_scores(entry, result) else { return Ok(()) };
    let run = Record::new(&entry.solution.variant, cases_of(problem, result)?);
    history::append(&history::path(problem), &run)
}

fn with_raw_scores<'a>(
    entry: &'a Entry,
    result: &SolutionResult,
) -> Option<(&'a Problem, Objective)> {
    let problem = entry.problem().filter(|_| result.score.is_some())?;
    Some((problem, problem.objective?))
}

fn cases_of(problem: &Problem, result: &SolutionResult) -> Result<BTreeMap<String, CaseRecord>> {
    let mut cases = BTreeMap::new();
    for case in &problem.cases {
        if let Some(mark) = result.tally.marks.get(&case.name)
            && mark.verdict.is_judged()
        {
            let input = format!("{:08x}", files::digest(&case.input)? as u32);
            cases.insert(case.name.clone(), CaseRecord { input, score: mark.score });
        }
    }
    Ok(cases)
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
        let change = self.last.as_ref().map(|last| measure::change(&last.solution, &gains));
        Standing { cases, change }
    }
}
