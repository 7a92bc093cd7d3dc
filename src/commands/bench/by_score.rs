//! Ranks the variants of a problem with an objective by their raw scores.

use super::contender::Contender;
use crate::commands::scores::measure::{change, nearness};
use crate::model::{Objective, Problem};

pub struct Placing {
    /// Counts from 1. Variants within the noise of one another share it.
    pub rank: usize,
    pub total: f64,
    /// The mean nearness of its cases to the best that any of the variants has.
    pub nearness: f64,
}

/// Puts the contenders in the order of their rank. One that fails a case has none.
pub fn rank(problem: &Problem, objective: Objective, contenders: &mut [Contender]) {
    let total_of = |contender: &Contender| {
        contender
            .result
            .score
            .as_ref()
            .filter(|_| contender.can_be_timed())
            .map(|score| score.points)
    };
    let cost = |contender: &Contender| match (total_of(contender), objective) {
        (Some(total), Objective::Max) => -total,
        (Some(total), Objective::Min) => total,
        (None, _) => f64::INFINITY,
    };
    contenders.sort_by(|a, b| cost(a).total_cmp(&cost(b)));

    let score_on =
        |contender: &Contender, case: &str| contender.result.tally.marks.get(case)?.score;
    let best_on =
        |case: &str| objective.best_of(contenders.iter().filter_map(|each| score_on(each, case)));
    let bests: Vec<_> =
        problem.cases.iter().map(|case| (&case.name, best_on(&case.name))).collect();

    // Each is held against the first of the group before it.
    let mut leader = Vec::new();
    let mut rank = 0;
    for (place, contender) in (1..).zip(contenders) {
        let Some(total) = total_of(contender) else { break };
        let own: Vec<_> =
            bests.iter().map(|(case, best)| nearness(score_on(contender, case), *best)).collect();
        let mean = own.iter().sum::<f64>() / own.len() as f64;
        let gains: Vec<_> = own.iter().zip(&leader).map(|(own, leaders)| own - leaders).collect();
        if leader.is_empty() || change("", &gains).is_more_than_noise() {
            leader = own;
            rank = place;
        }
        contender.placing = Some(Placing { rank, total, nearness: mean });
    }
}
