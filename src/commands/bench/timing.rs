//! A variant's time over several rounds, and its rank among the others.

use std::time::Duration;

/// Two builds of one program differ by this share, however often they are run.
const LEAST_SHARE: f64 = 0.05;
/// They also differ by this time for each case.
const LEAST_TIME: Duration = Duration::from_micros(100);

pub struct Timing {
    /// The median of the CPU time for all cases.
    pub median: Duration,
    /// The median distance from the median.
    pub spread: Duration,
    pub rounds: usize,
    /// Counts from 1. Variants within the noise of one another share it.
    pub rank: usize,
    fastest_round: Duration,
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

impl Timing {
    pub(super) fn of(rounds: Vec<Duration>) -> Self {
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
        let scatter = (self.spread + faster.spread) * 2;
        let noise = scatter.max(faster.median.mul_f64(LEAST_SHARE)).max(LEAST_TIME * cases);
        self.fastest_round <= faster.median || self.median <= faster.median + noise
    }
}

/// The fastest comes first. Each is held against the first of the group before it.
pub fn assign_ranks<'a>(timings: impl Iterator<Item = &'a mut Timing>, cases: u32) {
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
