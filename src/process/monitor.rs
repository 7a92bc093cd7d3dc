//! Holds a running program to its limits, by samples that the system takes of it.

use std::collections::HashMap;
use std::mem::take;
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

/// The samples see a longer sleep well. Such a gap may also hold a pause of the whole run.
const LONGEST_PACED_GAP: Duration = Duration::from_millis(50);

/// Times the short gaps between the pieces of a program's output.
///
/// Samples miss the sleeps in such gaps: each piece wakes the judge, so it mostly looks when the
/// program has just printed and is still awake. But a program that goes on to print without being
/// sent anything was not waiting for input, so the gap is its own time.
pub struct Pace {
    gap_started: Instant,
    last_gap: Duration,
    /// The sum of all short gaps.
    gaps: Duration,
    /// The part of `gaps` that ended in output to which the program was sent an answer.
    gaps_before_questions: Duration,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            gap_started: Instant::now(),
            last_gap: Duration::ZERO,
            gaps: Duration::ZERO,
            gaps_before_questions: Duration::ZERO,
        }
    }

    /// `is_backed_up` means that the program may have had to wait for room in a pipe.
    pub fn add_output(&mut self, is_backed_up: bool) {
        let gap = self.gap_started.elapsed();
        self.gap_started += gap;
        self.last_gap = if is_backed_up || gap > LONGEST_PACED_GAP { Duration::ZERO } else { gap };
        self.gaps += self.last_gap;
    }

    pub fn add_input(&mut self) {
        self.gap_started = Instant::now();
        self.gaps_before_questions += take(&mut self.last_gap);
    }

    pub fn gaps(&self) -> Duration {
        self.gaps
    }

    /// The least that the program can have computed or slept. It has waited `queued` for a
    /// processor, and the judge may have seen its questions `judges_delay` late in all.
    pub fn own_time(&self, queued: Duration, judges_delay: Duration) -> Duration {
        self.gaps.saturating_sub(queued + judges_delay.min(self.gaps_before_questions))
    }
}
