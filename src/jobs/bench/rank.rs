//! Times variants in turn, one program at a time, and ranks them.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Contender, Progress};
use crate::judging::Trial;
use crate::model::{Case, Problem, Verdict};
use crate::session::{Session, TimeoutRecord};

const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 21;
/// Rounds past the fewest are made only within this time.
const ENOUGH: Duration = Duration::from_secs(4);
/// Two builds of one program differ by so much, however often they are run: a share, and a time a case.
const LEAST_SHARE: f64 = 0.05;
const LEAST_TIME: Duration = Duration::from_micros(100);

pub struct Timing {
    /// Of the CPU time for all cases.
    pub median: Duration,
    /// The median distance from the median.
    pub spread: Duration,
    pub rounds: usize,
    /// From 1. Those within the noise of one another share it.
    pub rank: usize,
    fastest_round: Duration,
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

impl Timing {
    fn of(rounds: Vec<Duration>) -> Self {
        let middle = median(rounds.clone());
        let spread = median(rounds.iter().map(|time| time.abs_diff(middle)).collect());
        Self {
            median: middle,
            spread,
            rounds: rounds.len(),
            rank: 0,
            fastest_round: rounds.into_iter().min().unwrap_or(middle),
        }
    }

    fn is_within_noise_of(&self, faster: &Self, cases: u32) -> bool {
        let noise = [
            (self.spread + faster.spread) * 2,
            faster.median.mul_f64(LEAST_SHARE),
            LEAST_TIME * cases,
        ];
        self.fastest_round <= faster.median
            || noise.iter().any(|noise| self.median <= faster.median + *noise)
    }
}

pub fn time(
    session: &Session,
    problem: &Problem,
    contenders: &mut [Contender],
    rounds: Option<usize>,
    progress: Progress,
) -> Result<()> {
    let cases: Vec<_> = problem
        .cases
        .iter()
        .map(|case| Case {
            expected: case
                .expected
                .clone()
                .filter(|_| problem.helpers.checker.is_none() || problem.interactive),
            ..case.clone()
        })
        .collect();
    let (started, mut samples) = (Instant::now(), vec![Vec::new(); contenders.len()]);
    for round in 0..rounds.unwrap_or(MOST_ROUNDS) {
        if rounds.is_none() && round >= FEWEST_ROUNDS && started.elapsed() > ENOUGH {
            break;
        }
        progress(format!("timing, round {}", round + 1));
        let mut totals = vec![Duration::ZERO; contenders.len()];
        // They take turns case by case, so that a noisy moment hits all alike, and each gets to go first.
        for (case, at) in cases.iter().flat_map(|case| (0..samples.len()).map(move |at| (case, at)))
        {
            let at = (at + round) % contenders.len();
            let Some(programs) = &contenders[at].programs else { continue };
            let result =
                session.judge(Trial::new(problem, programs, case), &TimeoutRecord::default())?;
            totals[at] += result.usage.cpu;
            if !matches!(result.verdict, Verdict::Ac | Verdict::Ran) {
                contenders[at].programs = None;
                (contenders[at].result.verdict, contenders[at].result.ok) = (result.verdict, false);
            }
        }
        samples.iter_mut().zip(totals).for_each(|(samples, total)| samples.push(total));
    }
    for (contender, samples) in
        contenders.iter_mut().zip(samples).filter(|(contender, _)| contender.programs.is_some())
    {
        contender.timing = Some(Timing::of(samples));
    }
    contenders.sort_by_key(|contender| {
        contender.timing.as_ref().map_or(Duration::MAX, |timing| timing.median)
    });
    assign_ranks(
        contenders.iter_mut().filter_map(|contender| contender.timing.as_mut()),
        cases.len() as u32,
    );
    Ok(())
}

/// The fastest comes first. Each is held against the first of the group before it.
fn assign_ranks<'a>(timings: impl Iterator<Item = &'a mut Timing>, cases: u32) {
    let mut leader: Option<&Timing> = None;
    for (place, timing) in (1..).zip(timings) {
        let tied_with = leader.filter(|leader| timing.is_within_noise_of(leader, cases));
        timing.rank = tied_with.map_or(place, |leader| leader.rank);
        leader = tied_with.or(Some(timing));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks<const N: usize>(milliseconds: [[u64; 5]; N]) -> [usize; N] {
        let mut timings =
            milliseconds.map(|rounds| Timing::of(rounds.map(Duration::from_millis).into()));
        assign_ranks(timings.iter_mut(), 1);
        timings.map(|timing| timing.rank)
    }

    #[test]
    fn a_difference_within_the_noise_is_a_tie() {
        assert_eq!(ranks([[100; 5], [104; 5], [108; 5], [200; 5]]), [1, 1, 3, 4]);
        assert_eq!(ranks([[80, 90, 100, 110, 120], [110, 120, 130, 140, 150]]), [1, 1]);
        assert_eq!(ranks([[99, 100, 100, 101, 900], [129, 130, 130, 131, 131]]), [1, 2]);
    }
}
