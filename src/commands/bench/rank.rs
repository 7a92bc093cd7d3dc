//! Ranks variants: by timing them in turn, one program at a time, or by their raw scores.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::commands::scores::{change, nearness};
use crate::events::{Activity, Events};
use crate::model::{Case, Objective, Problem, Verdict};
use crate::outcome::{Contender, Timing};
use crate::session::{Programs, Session, Trial};

const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 21;
/// Rounds past the fewest are made only within this time.
const ENOUGH: Duration = Duration::from_secs(4);
/// Two builds of one program differ by this share, however often they are run.
const LEAST_SHARE: f64 = 0.05;
/// They also differ by this time for each case.
const LEAST_TIME: Duration = Duration::from_micros(100);

/// Times the contenders that are right, and puts all in the order of their rank. Without `rounds`,
/// it makes as many as fit in a few seconds.
pub fn by_time(
    session: &Session,
    problem: &Problem,
    contenders: &mut [Contender],
    rounds: Option<usize>,
    events: Events,
) -> Result<()> {
    let mut cases = problem.cases.clone();
    // The checker has had its say, and without it the expected file would reject a right output.
    if problem.helpers.checker.is_some() && !problem.interactive {
        for case in &mut cases {
            case.expected = None;
        }
    }
    let started = Instant::now();
    let mut samples = vec![Vec::new(); contenders.len()];
    for round in 0..rounds.unwrap_or(MOST_ROUNDS) {
        if rounds.is_none() && round >= FEWEST_ROUNDS && started.elapsed() > ENOUGH {
            break;
        }
        events.progress(Activity::Timing { round: round + 1 });
        let totals = time_round(session, problem, &cases, contenders, round)?;
        for (samples, total) in samples.iter_mut().zip(totals) {
            samples.push(total);
        }
    }
    for (contender, samples) in contenders.iter_mut().zip(samples) {
        if can_be_ranked(contender) {
            contender.timing = Some(timing_of(samples));
        }
    }
    contenders.sort_by_key(|contender| {
        contender.timing.as_ref().map_or(Duration::MAX, |timing| timing.median)
    });
    let ranks =
        ranks_of(contenders.iter().filter_map(|each| each.timing.as_ref()), cases.len() as u32);
    for (contender, rank) in contenders.iter_mut().zip(ranks) {
        contender.rank = Some(rank);
    }
    Ok(())
}

/// The output has been judged, and a checker's time would only lengthen the wait.
pub fn programs_to_time(
    contender: &Contender,
    session: &Session,
    problem: &Problem,
) -> Result<Programs> {
    Ok(session.programs(&contender.entry.solution, problem)?.without_checker())
}

/// Results can be compared only for the same cases.
fn can_be_ranked(contender: &Contender) -> bool {
    contender.is_right && contender.result.tally.count(Verdict::Skip) == 0
}

/// Gives each contender's CPU time for all cases. They take turns case by case, so that a noisy
/// moment hits all alike, and in each round another goes first.
fn time_round(
    session: &Session,
    problem: &Problem,
    cases: &[Case],
    contenders: &mut [Contender],
    round: usize,
) -> Result<Vec<Duration>> {
    let count = contenders.len();
    let mut totals = vec![Duration::ZERO; count];
    for case in cases {
        for at in (0..count).map(|turn| (turn + round) % count) {
            let contender = &mut contenders[at];
            if !can_be_ranked(contender) {
                continue;
            }
            let programs = programs_to_time(contender, session, problem)?;
            let result = session.time(Trial::new(problem, &programs, case))?;
            totals[at] += result.usage.cpu;
            if result.verdict.is_failure() {
                contender.is_right = false;
                contender.result.verdict = result.verdict;
                contender.result.ok = false;
            }
        }
    }
    Ok(totals)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

fn timing_of(rounds: Vec<Duration>) -> Timing {
    let middle = median(rounds.clone());
    Timing {
        median: middle,
        spread: median(rounds.iter().map(|time| time.abs_diff(middle)).collect()),
        rounds: rounds.len(),
        fastest_round: rounds.into_iter().min().unwrap_or(middle),
    }
}

fn is_within_noise(slower: &Timing, faster: &Timing, cases: u32) -> bool {
    let scatter = (slower.spread + faster.spread) * 2;
    let noise = scatter.max(faster.median.mul_f64(LEAST_SHARE)).max(LEAST_TIME * cases);
    slower.fastest_round <= faster.median || slower.median <= faster.median + noise
}

/// The fastest comes first. Each is held against the first of the group before it.
fn ranks_of<'a>(timings: impl Iterator<Item = &'a Timing>, cases: u32) -> Vec<usize> {
    let mut leader: Option<(usize, &Timing)> = None;
    let rank = |(place, timing)| {
        let tied_with = leader.filter(|(_, leader)| is_within_noise(timing, leader, cases));
        leader.insert(tied_with.unwrap_or((place, timing))).0
    };
    (1..).zip(timings).map(rank).collect()
}

/// For a problem with an objective. It puts the contenders in the order of their rank. One that
/// fails a case has none.
pub fn by_score(problem: &Problem, objective: Objective, contenders: &mut [Contender]) {
    let total_of = |contender: &Contender| {
        contender
            .result
            .score
            .as_ref()
            .filter(|_| can_be_ranked(contender))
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
        if !can_be_ranked(contender) || contender.result.score.is_none() {
            break;
        }
        let own: Vec<_> =
            bests.iter().map(|(case, best)| nearness(score_on(contender, case), *best)).collect();
        let mean = own.iter().sum::<f64>() / own.len() as f64;
        let gains: Vec<_> = own.iter().zip(&leader).map(|(own, leaders)| own - leaders).collect();
        if leader.is_empty() || change("", &gains).is_more_than_noise() {
            leader = own;
            rank = place;
        }
        contender.rank = Some(rank);
        contender.nearness = Some(mean);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks<const N: usize>(milliseconds: [[u64; 5]; N]) -> Vec<usize> {
        let timings =
            milliseconds.map(|rounds| timing_of(rounds.map(Duration::from_millis).into()));
        ranks_of(timings.iter(), 1)
    }

    #[test]
    fn a_difference_within_the_noise_is_a_tie() {
        assert_eq!(ranks([[100; 5], [104; 5], [108; 5], [200; 5]]), [1, 1, 3, 4]);
        assert_eq!(ranks([[80, 90, 100, 110, 120], [110, 120, 130, 140, 150]]), [1, 1]);
        assert_eq!(ranks([[99, 100, 100, 101, 900], [129, 130, 130, 131, 131]]), [1, 2]);
    }
}
