//! What is judged, and what it is judged with.

use std::fs::File;
use std::time::Instant;

use crate::build::Program;
use crate::model::{Case, Problem};
use crate::process::{Cancel, Launcher};

/// A solution with the helpers that judge it, all built.
#[derive(Clone, Debug)]
pub struct Programs {
    pub solution: Program,
    pub checker: Option<Program>,
    /// It has a say on an output that the problem's own rules have not accepted.
    pub drafted_checker: Option<Program>,
    pub interactor: Option<Program>,
}

impl Programs {
    pub fn without_helpers(solution: Program) -> Self {
        Self { solution, checker: None, drafted_checker: None, interactor: None }
    }

    pub fn without_checker(&self) -> Self {
        Self { checker: None, drafted_checker: None, ..self.clone() }
    }
}

/// A solution on a case.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub programs: &'a Programs,
    pub case: &'a Case,
    /// It counts from 1.
    pub(super) pass: u32,
    /// For a reference: its output is written here and not judged.
    pub(super) answer_file: Option<&'a File>,
    /// What a function-style solution is called with first, in the same process.
    pub(super) earlier_inputs: &'a [Vec<u8>],
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem, programs: &'a Programs, case: &'a Case) -> Self {
        Self { problem, programs, case, pass: 1, answer_file: None, earlier_inputs: &[] }
    }

    pub fn after(self, earlier_inputs: &'a [Vec<u8>]) -> Self {
        Self { earlier_inputs, ..self }
    }

    pub fn with_programs(self, programs: &'a Programs) -> Self {
        Self { programs, ..self }
    }
}

/// What one thread needs to judge one case after another.
pub struct Worker {
    pub launcher: Launcher,
    /// An interactor runs beside the solution.
    pub(super) interactor_launcher: Launcher,
    pub(super) read_buffer: Vec<u8>,
}

impl Worker {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            launcher: Launcher::new(cancel),
            interactor_launcher: Launcher::new(cancel),
            read_buffer: vec![0; 128 << 10],
        }
    }

    /// A run that has not ended by then is cancelled.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.launcher.deadline = deadline;
        self.interactor_launcher.deadline = deadline;
    }
}
