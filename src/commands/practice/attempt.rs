//! One attempt at a problem, and when the next is due. All times are in seconds since 1970.

use std::time::SystemTime;

pub const DAY: u64 = 24 * 60 * 60;
/// The days from each solve to the next attempt. The last holds from then on.
const INTERVALS: [u64; 7] = [1, 3, 7, 14, 30, 60, 120];

#[derive(Clone)]
pub struct Attempt {
    /// The file name of its solution.
    pub file: String,
    pub started: u64,
    pub failed_tries: usize,
    pub solved: Option<u64>,
}

impl Attempt {
    /// The seconds from the start to the first AC.
    pub fn took(&self) -> Option<u64> {
        Some(self.solved?.saturating_sub(self.started))
    }
}

/// When a problem with these attempts is to be solved again. One that was never solved has no date.
pub fn due(attempts: &[Attempt]) -> Option<u64> {
    let solves: Vec<_> = attempts.iter().filter_map(|attempt| attempt.solved).collect();
    let latest = solves.iter().max()?;
    let days = INTERVALS[solves.len().min(INTERVALS.len()) - 1];
    Some(latest.saturating_add(days * DAY))
}

pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
