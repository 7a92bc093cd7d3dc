//! What failed in the last run goes first in the next.

use std::collections::HashSet;
use std::sync::Arc;

use crate::model::{Entry, Event, Readiness};

#[derive(Default)]
pub struct Failures {
    solutions: HashSet<String>,
    /// The name of each solution with that of its case.
    cases: HashSet<(String, String)>,
}

impl Failures {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Case(entry, case) if case.verdict.is_failure() => {
                self.cases.insert((entry.solution.name(), case.name.clone()));
            }
            Event::Solution(entry, result) if !result.ok => {
                self.solutions.insert(entry.solution.name());
            }
            _ => {}
        }
    }

    pub fn put_first(&self, entries: &mut [Entry]) {
        entries.sort_by_key(|entry| !self.solutions.contains(&entry.solution.name()));
        for entry in entries {
            let solution = entry.solution.name();
            if self.solutions.contains(&solution)
                && let Readiness::Ready(problem) = &mut entry.readiness
            {
                let has_failed =
                    |case: &str| self.cases.contains(&(solution.clone(), case.to_owned()));
                Arc::make_mut(problem).cases.sort_by_key(|case| !has_failed(&case.name));
            }
        }
    }
}
