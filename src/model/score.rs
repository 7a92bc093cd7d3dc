//! The points that a solution earns on subtasks, and how raw scores stand beside earlier ones.

use std::collections::{BTreeSet, HashMap};

use super::{Problem, Scoring, Subtask, Verdict};

/// What counts of a case's result.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Score {
    pub points: f64,
    /// A raw score has no upper end.
    pub most: Option<f64>,
    pub subtasks: Vec<SubtaskResult>,
}

#[derive(Clone, Debug)]
pub struct SubtaskResult {
    pub name: String,
    pub points: f64,
    pub most: f64,
    pub verdict: Verdict,
    /// The first of its own cases that is not AC, or else the first such that it requires.
    pub deciding_case: Option<String>,
}

impl Score {
    /// `marks` has every case of the problem by its name.
    pub fn of(problem: &Problem, marks: &HashMap<String, Mark>) -> Self {
        if problem.objective.is_some() {
            let scores = problem.cases.iter().filter_map(|case| marks.get(&case.name)?.score);
            return Self { points: total(scores), most: None, subtasks: Vec::new() };
        }
        let subtasks: Vec<_> =
            problem.subtasks.iter().map(|subtask| result_of(subtask, problem, marks)).collect();
        Self {
            points: total(subtasks.iter().map(|subtask| subtask.points)),
            most: Some(total(subtasks.iter().map(|subtask| subtask.most))),
            subtasks,
        }
    }
}

/// Rounds away what thirds and tenths leave over, so that full marks equal the most.
fn total(numbers: impl Iterator<Item = f64>) -> f64 {
    let sum = numbers.fold(0.0, |sum, number| sum + number);
    if sum.abs() < 1e6 { (sum * 1e9).round() / 1e9 } else { sum }
}

fn result_of(subtask: &Subtask, problem: &Problem, marks: &HashMap<String, Mark>) -> SubtaskResult {
    let marked = |names: &BTreeSet<String>| -> Vec<_> {
        let cases = problem.cases.iter().filter(|case| names.contains(&case.name));
        cases.filter_map(|case| Some((case, *marks.get(&case.name)?))).collect()
    };
    let own = marked(&subtask.cases);
    let required = marked(&subtask.required);
    let mut shortfalls: Vec<_> =
        own.iter().chain(&required).filter(|(_, mark)| mark.verdict != Verdict::Ac).collect();
    // A case is skipped because of another's failure, which is the one to name.
    shortfalls.sort_by_key(|(_, mark)| !mark.verdict.is_failure());

    let shares = own.iter().map(|(case, mark)| match (mark.score, case.worth) {
        (Some(score), Some(worth)) if worth > 0.0 => score / worth,
        _ => f64::from(mark.verdict == Verdict::Ac),
    });
    let is_blocked = required.iter().any(|(_, mark)| mark.verdict != Verdict::Ac);
    let share = match subtask.scoring {
        _ if own.is_empty() || is_blocked => 0.0,
        Scoring::All if !shortfalls.is_empty() => 0.0,
        Scoring::All | Scoring::Min => shares.fold(1.0, f64::min),
        Scoring::Sum => (shares.sum::<f64>() / subtask.cases.len() as f64).min(1.0),
    };
    let usual = if own.is_empty() { Verdict::Skip } else { Verdict::Ac };
    SubtaskResult {
        name: subtask.name.clone(),
        points: total([share * subtask.points].into_iter()),
        most: subtask.points,
        verdict: shortfalls.first().map_or(usual, |(_, mark)| mark.verdict),
        deciding_case: shortfalls.first().map(|(case, _)| case.name.clone()),
    }
}

/// How a run stands against the earlier ones.
#[derive(Clone, Debug)]
pub struct Standing {
    pub cases: Vec<CaseStanding>,
    pub change: Option<Change>,
}

#[derive(Clone, Debug)]
pub struct CaseStanding {
    pub name: String,
    /// A case that failed has none.
    pub score: Option<f64>,
    /// The best of the earlier runs.
    pub earlier_best: Option<f64>,
    /// From 0 to 1, which the best of all runs has.
    pub nearness: f64,
    pub is_new_best: bool,
}

impl Standing {
    pub fn mean_nearness(&self) -> f64 {
        self.cases.iter().map(|case| case.nearness).sum::<f64>() / self.cases.len() as f64
    }
}

/// How one run differs from another, on the cases that both had.
#[derive(Clone, Debug)]
pub struct Change {
    /// The variant of the other run.
    pub against: String,
    /// The mean difference in nearness.
    pub gain: f64,
    pub better: usize,
    pub worse: usize,
    /// How often chance alone gives as large a difference.
    pub p_value: f64,
}

impl Change {
    pub fn is_more_than_noise(&self) -> bool {
        self.p_value < 0.05
    }
}
