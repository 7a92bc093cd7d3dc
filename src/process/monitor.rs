//! Holds a running program to its limits, by samples that the system takes of it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{Exceeded, ResourceLimits};

/// How often a program is sampled. Its end is seen at once.
pub const INTERVAL: Duration = Duration::from_millis(10);

/// A longer gap between samples means that the judge itself was busy or stopped, and nothing is
/// known of what the program did meanwhile.
const LONGEST_GAP: Duration = Duration::from_millis(50);

/// A look at a running program together with all that it started.
#[derive(Debug, Default)]
pub struct Sample {
    /// CPU time of the living processes and of the children that they have waited for.
    pub cpu: Duration,
    /// Each living process's own CPU time, by its id.
    pub cpu_by_process: Vec<(i32, Duration)>,
    pub memory: u64,
    pub stack: u64,
    /// Some thread is running, or lacks only a processor.
    pub is_running: bool,
}

/// One sleep that a process has asked for. Its next one is not equal to it.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(any(not(target_os = "linux"), judge_portable), allow(dead_code))]
pub struct TimedSleep {
    pub pid: i32,
    /// How often the process has waited so far.
    pub number: u64,
}

pub struct Monitor {
    pub limits: ResourceLimits,
    last_sampled: Instant,
    idle: Duration,
    /// A child that nobody waits for takes its CPU time with it, so the last reading is kept.
    cpu_by_process: HashMap<i32, Duration>,
    last_memory: u64,
    /// The most memory seen in two samples in a row; one alone may catch a fork halfway.
    pub memory: u64,
    pub stack: u64,
}

impl Monitor {
    pub fn new(limits: ResourceLimits) -> Self {
        Self {
            limits,
            last_sampled: Instant::now(),
            idle: Duration::ZERO,
            cpu_by_process: HashMap::new(),
            last_memory: 0,
            memory: 0,
            stack: 0,
        }
    }

    pub fn until_next_sample(&self) -> Duration {
        INTERVAL.saturating_sub(self.last_sampled.elapsed())
    }

    /// The CPU time of every process that any sample has seen.
    pub fn cpu(&self) -> Duration {
        self.cpu_by_process.values().sum()
    }

    /// The time that the next sample stands for.
    pub fn since_last_sample(&self) -> Duration {
        self.last_sampled.elapsed().min(LONGEST_GAP)
    }

    pub fn add_idle_time(&mut self, time: Duration) -> Option<Exceeded> {
        self.idle += time;
        self.limits.wall.filter(|wall| self.cpu() + self.idle > *wall).map(|_| Exceeded::Wall)
    }

    /// Gives the limit that is broken by now. `is_idle` means that the program sleeps, and that
    /// nobody else is holding it up.
    pub fn add(&mut self, sample: &Sample, is_idle: bool) -> Option<Exceeded> {
        if is_idle {
            self.idle += self.since_last_sample();
        }
        self.last_sampled = Instant::now();
        self.cpu_by_process.extend(sample.cpu_by_process.iter().copied());
        self.memory = self.memory.max(sample.memory.min(self.last_memory));
        self.last_memory = sample.memory;
        self.stack = self.stack.max(sample.stack);

        let cpu = sample.cpu.max(self.cpu());
        if self.memory > self.limits.memory {
            Some(Exceeded::Memory)
        } else if cpu > self.limits.cpu {
            Some(Exceeded::Cpu)
        } else if is_idle && self.limits.wall.is_some_and(|wall| cpu + self.idle > wall) {
            Some(Exceeded::Wall)
        } else {
            None
        }
    }
}
