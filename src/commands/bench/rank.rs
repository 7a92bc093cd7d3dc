//! Times variants in turn, one program at a time, and ranks them.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::contender::Contender;
use super::timing::{Timing, assign_ranks};
use crate::commands::OnProgress;
use crate::model::{Case, Problem};
use crate::session::{Session, Trial};

const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 21;
/// Rounds past the fewest are made only within this time.
const ENOUGH: Duration = Duration::from_secs(4);

/// Times the contenders that are right, and puts all in the order of their rank. Without `rounds`,
/// it makes as many as fit in a few seconds.
pub fn rank(
    session: &Session,
    problem: &Problem,
    contenders: &mut [Contender],
    rounds: Option<usize>,
    on_progress: OnProgress,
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
        on_progress(format!("timing, round {}", round + 1));
        let totals = time_round(session, problem, &cases, contenders, round)?;
        for (samples, total) in samples.iter_mut().zip(totals) {
            samples.push(total);
        }
    }
    for (contender, samples) in contenders.iter_mut().zip(samples) {
        if contender.can_be_timed() {
            contender.timing = Some(Timing::of(samples));
        }
    }
    contenders.sort_by_key(|contender| {
        contender.timing.as_ref().map_or(Duration::MAX, |timing| timing.median)
    });
    let timings = contenders.iter_mut().filter_map(|contender| contender.timing.as_mut());
    assign_ranks(timings, cases.len() as u32);
    Ok(())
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
            let Some(programs) = contender.programs.as_ref().filter(|_| contender.can_be_timed())
            else {
                continue;
            };
            let result = session.judge(Trial::new(problem, programs, case))?;
            totals[at] += result.usage.cpu;
            if result.verdict.is_failure() {
                contender.disqualify(result.verdict);
            }
        }
    }
    Ok(totals)
}
