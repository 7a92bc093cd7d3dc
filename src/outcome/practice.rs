//! Attempts at a problem, and when the next is due. All times are in seconds since 1970.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::files;
use crate::model::Problem;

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

/// What one run of the judge meant for an attempt.
pub struct Try {
    pub problem: String,
    pub attempt: Attempt,
    /// All attempts at the problem, this one among them.
    pub attempts: Vec<Attempt>,
}

pub struct Begun {
    pub problem: Problem,
    pub statement: Option<String>,
    /// The attempt's source file.
    pub path: PathBuf,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

impl Begun {
    pub(super) fn json(&self) -> Value {
        let path = files::name_below(&self.path, &self.root);
        json!({"problem": self.problem.name, "path": path, "statement": self.statement})
    }
}

/// Each problem's attempts, in the order in which they were started.
#[derive(Default)]
pub struct History(pub BTreeMap<String, Vec<Attempt>>);

impl History {
    /// Unsolved problems come first, and then the others in the order in which they fall due.
    pub fn by_urgency(&self) -> Vec<(&String, &Vec<Attempt>)> {
        let mut problems: Vec<_> = self.0.iter().collect();
        problems.sort_by_key(|(_, attempts)| due(attempts).unwrap_or(0));
        problems
    }

    pub(super) fn json(&self) -> Value {
        let problem = |(name, attempts): (&String, &Vec<Attempt>)| {
            json!({
                "problem": name,
                "due_at": due(attempts),
                "due": due(attempts).is_some_and(|time| time <= now()),
                "attempts": attempts.iter().map(attempt_json).collect::<Value>(),
            })
        };
        json!({"problems": self.by_urgency().into_iter().map(problem).collect::<Value>()})
    }
}

fn attempt_json(attempt: &Attempt) -> Value {
    json!({
        "file": attempt.file,
        "started": attempt.started,
        "seconds": attempt.took(),
        "failed_tries": attempt.failed_tries,
    })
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
