//! The warm forms of a search's programs, for as long as they can be trusted and pay.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::inputs::Inputs;
use crate::build::{Program, Warmth};
use crate::language::support;
use crate::session::Programs;

/// These rounds, and then one in so many, are done the ordinary way too. A warm run could hide a
/// bug, as all forks of a server hash strings alike.
const FIRST_SPOT_CHECKS: [u64; 5] = [1, 4, 16, 64, 256];
const SPOT_CHECK_EVERY: u64 = 512;
/// Tracing slows a tight loop down. Past this, it costs more than starting a program does.
const MOST_LOSS: Duration = Duration::from_millis(15);
/// A machine has slow spells, so a few losses mean nothing.
const MOST_LOSSES: u64 = 2;
/// So many rounds that look like a fault of warm runs are done the ordinary way too.
const ODDITIES_CHECKED: u64 = 3;

pub struct WarmPrograms {
    pub solution: Programs,
    pub reference: Option<Programs>,
    is_given_up: AtomicBool,
    rounds: AtomicU64,
    losses_in_a_row: AtomicU64,
    oddities: AtomicU64,
}

/// Whether its warm form is worth making only for a long search.
pub fn needs_a_compile(program: &Program) -> bool {
    let language = program.source.as_ref().map(|source| &source.language);
    program.warm_start.is_none() && language.is_some_and(|it| support(it).compiles_to_run_warm())
}

impl WarmPrograms {
    /// `None` if no program has a warm form.
    pub fn of(
        inputs: &Inputs,
        solution: &Programs,
        reference: Option<&Programs>,
        may_compile: bool,
    ) -> Option<Self> {
        let Inputs { session, problem, .. } = inputs;
        let warmed = |programs: &Programs, warmth| {
            let cold = &programs.solution;
            let is_wanted = may_compile || !needs_a_compile(cold);
            let warm = is_wanted
                .then(|| session.able_to_run_warm(cold, warmth, problem)?.warm())
                .flatten();
            Programs {
                solution: warm.filter(|it| it.suits(problem)).unwrap_or_else(|| cold.clone()),
                // A helper's own build is all that it gets.
                checker: programs.checker.as_ref().map(Program::warm_if_able),
                drafted_checker: programs.drafted_checker.as_ref().map(Program::warm_if_able),
                interactor: None,
            }
        };
        let (solution, reference) = thread::scope(|scope| {
            let reference = reference.map(|it| scope.spawn(|| warmed(it, Warmth::Warm)));
            (warmed(solution, Warmth::Traced), reference.map(|thread| thread.join()))
        });
        let reference = reference.transpose().ok()?;
        let has_any = |it: &Programs| {
            it.checker.iter().chain(&it.drafted_checker).chain([&it.solution]).any(|it| it.is_warm)
        };
        let (is_given_up, rounds, losses_in_a_row, oddities) = Default::default();
        (has_any(&solution) || reference.as_ref().is_some_and(has_any)).then_some(Self {
            solution,
            reference,
            is_given_up,
            rounds,
            losses_in_a_row,
            oddities,
        })
    }

    pub fn is_in_use(&self) -> bool {
        !self.is_given_up.load(Relaxed)
    }

    /// For when a warm round has ended otherwise than the ordinary one.
    pub fn give_up(&self) {
        self.is_given_up.store(true, Relaxed);
    }

    /// Counts a round, and says whether it is to be done the ordinary way too.
    pub fn is_due_for_a_spot_check(&self) -> bool {
        let round = self.rounds.fetch_add(1, Relaxed) + 1;
        FIRST_SPOT_CHECKS.contains(&round) || round.is_multiple_of(SPOT_CHECK_EVERY)
    }

    /// Counts a round that was cut short, or that had an empty answer, and says the same.
    pub fn is_oddity_due(&self) -> bool {
        self.oddities.fetch_add(1, Relaxed) < ODDITIES_CHECKED
    }

    /// Takes the solution's CPU times on one input, run both ways.
    pub fn compare_times(&self, warm: Duration, ordinary: Duration) {
        if warm <= ordinary + MOST_LOSS {
            self.losses_in_a_row.store(0, Relaxed);
        } else if self.losses_in_a_row.fetch_add(1, Relaxed) >= MOST_LOSSES {
            self.give_up();
        }
    }
}
