//! Shares a check's time among its steps. What one leaves goes to those after it.

use std::time::{Duration, Instant};

use super::outcome::Step;

/// However long compiling took, a step gets this much of its planned time.
const LEAST_SHARE: f64 = 0.5;
const SHORTEST_STEP: Duration = Duration::from_millis(200);

pub struct Budget {
    duration: Duration,
    deadline: Instant,
    /// The steps that are still to search, each with its weight.
    waiting: Vec<(Step, f64)>,
    total_weight: f64,
}

impl Budget {
    pub fn new(duration: Duration, can_stress: bool) -> Self {
        let mut waiting = vec![(Step::Debug, 4.0), (Step::Largest, 3.0), (Step::Consistency, 1.5)];
        if can_stress {
            waiting.push((Step::Stress, 2.5));
        }
        let total_weight = waiting.iter().map(|(_, weight)| weight).sum();
        Self { duration, deadline: Instant::now() + duration, waiting, total_weight }
    }

    /// The time for a step that starts now.
    pub fn share(&self, step: Step) -> Duration {
        let weight =
            self.waiting.iter().find(|(each, _)| *each == step).map_or(0.0, |(_, weight)| *weight);
        let waiting_weight: f64 = self.waiting.iter().map(|(_, weight)| weight).sum();
        let left = self.deadline.saturating_duration_since(Instant::now());
        let least = self.duration.mul_f64(LEAST_SHARE * weight / self.total_weight);
        left.mul_f64(weight / waiting_weight.max(1.0)).max(least).max(SHORTEST_STEP)
    }

    /// So many inputs a second of the whole duration are enough, and a quick solution ends early.
    pub fn most_runs(&self, per_second: u64) -> u64 {
        (self.duration.as_secs_f64().max(1.0) * per_second as f64) as u64
    }

    pub fn shrinking_time(&self) -> Duration {
        (self.duration / 3).max(Duration::from_secs(2))
    }

    pub fn end(&mut self, step: Step) {
        self.waiting.retain(|(each, _)| *each != step);
    }
}
