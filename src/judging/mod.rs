//! One case to one verdict. Every command that judges comes through [`judge_case`].

mod attached;
mod batch;
mod failure;
mod helper;
mod input_tools;
mod interactive;
mod staging;
mod temp_case;

use std::fs::File;

use anyhow::Result;

pub use attached::{Attached, run_attached};
use failure::failure_of;
pub use input_tools::{run_generator, run_validator};
pub use temp_case::TempCase;

use crate::build::Program;
use crate::model::units::GB;
use crate::model::{Case, CaseResult, Limits, Problem, Verdict};
use crate::process::{self, Cancel, Cancelled, Finished, LazyLauncher, ResourceLimits};

/// A solution with the helpers that judge it, all built.
#[derive(Clone, Debug)]
pub struct Programs {
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

impl Programs {
    pub fn alone(solution: Program) -> Self {
        Self { solution, checker: None, interactor: None }
    }
}

/// What one thread needs to judge one case after another.
pub struct Worker {
    pub launcher: LazyLauncher,
    /// An interactor runs beside the solution.
    second_launcher: LazyLauncher,
    buffer: Vec<u8>,
}

impl Worker {
    pub fn new(cancel: &Cancel) -> Self {
        Self {
            launcher: LazyLauncher::new(cancel),
            second_launcher: LazyLauncher::new(cancel),
            buffer: vec![0; 128 << 10],
        }
    }
}

/// A solution on a case.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub programs: &'a Programs,
    pub case: &'a Case,
    /// Takes the output, for a case that has neither an expected file nor a checker.
    keep_output: Option<&'a File>,
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem, programs: &'a Programs, case: &'a Case) -> Self {
        Self { problem, programs, case, keep_output: None }
    }
}

/// The only error is [`Cancelled`]: any other failure on the judge's side is the verdict JE.
pub fn judge_case(worker: &mut Worker, trial: Trial) -> Result<CaseResult, Cancelled> {
    let mut result = CaseResult::new(&trial.case.name, Verdict::Je, "");
    let judged = match &trial.programs.interactor {
        Some(interactor) => interactive::judge(worker, trial, interactor, &mut result),
        None => batch::judge(worker, trial, &mut result),
    };
    match judged {
        Ok(ruling) => Ok(CaseResult {
            verdict: ruling.verdict,
            message: ruling.message,
            hint: ruling.hint,
            ..result
        }),
        Err(error) if error.is::<Cancelled>() => Err(Cancelled),
        Err(error) => {
            process::halt_if_interrupted();
            Ok(CaseResult { message: format!("{error:#}"), ..result })
        }
    }
}

/// A verdict with its reason.
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub hint: Option<String>,
}

impl Ruling {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), hint: None }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// What a solution may use under `limits`.
fn bounds(problem: &Problem, limits: &Limits, expected_size: u64) -> ResourceLimits {
    let output = limits.output_beside(expected_size);
    ResourceLimits {
        cpu: limits.time,
        wall: Some(limits.wall()),
        memory: limits.memory,
        stack: limits.memory,
        output,
        // Any other file is bounded only to save the disk.
        file_size: if problem.output_file.is_some() { output + 1 } else { output.max(GB / 4) },
    }
}

/// Moves what a run shows into the case's result.
fn record(result: &mut CaseResult, finished: Finished) {
    result.usage = finished.usage;
    result.evidence.output = finished.stdout;
    result.evidence.stderr = finished.stderr;
}
