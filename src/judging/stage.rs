//! The first step: puts a case's files in place, and decides what will judge the output.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::case_files::{CleanInput, Expected};
use super::function::StagedCalls;
use super::trial::{Trial, Worker};
use crate::build::Program;
use crate::files;
use crate::model::units::GB;
use crate::model::{Comparison, Limits, Mode, Problem};
use crate::process::{Input, Launcher, ResourceLimits};

pub struct Staged<'a> {
    pub input: CleanInput,
    /// The solution's working folder.
    pub scratch: PathBuf,
    /// Where the output goes if a file is needed for it.
    pub output_path: PathBuf,
    pub limits: ResourceLimits,
    pub output_judge: OutputJudge<'a>,
    /// What a function-style solution reads in place of the input.
    pub calls: Option<StagedCalls<'a>>,
}

/// What says whether an output is right.
pub enum OutputJudge<'a> {
    Expected(Expected<'a>),
    Checker(&'a Program),
    Interactor(&'a Program),
    /// Nothing does, as the case lacks its answer in this way.
    NoAnswer(&'static str),
    /// The settings say that nothing does.
    Nothing,
}

pub fn stage<'a>(worker: &mut Worker, trial: Trial<'a>) -> Result<Staged<'a>> {
    let Trial { problem, programs, case, .. } = trial;
    let scratch = scratch_for(&programs.solution, &mut worker.launcher)?;
    let input = CleanInput::of(&case.input, worker)?;
    copy_input_file(problem, &input, &scratch)?;
    let expected_size = match &case.expected {
        Some(path) => path.metadata().with_context(|| files::cannot_read(path))?.len(),
        None => 0,
    };
    let limits = programs.solution.limits(&case.rules.limits);
    let mut calls = None;
    if let Some(signature) = &programs.solution.signature {
        ensure!(programs.interactor.is_none(), "an interactor needs a solution with a `main`");
        let expected = case.expected.as_deref();
        let (earlier, launcher) = (trial.earlier_inputs, &mut worker.launcher);
        calls = Some(StagedCalls::new(signature, earlier, &input.path, expected, launcher)?);
    }
    Ok(Staged {
        calls,
        input,
        scratch,
        output_path: worker.launcher.private_path("output")?,
        limits: resource_limits(problem, &limits, expected_size),
        output_judge: output_judge(trial),
    })
}

fn output_judge(trial: Trial<'_>) -> OutputJudge<'_> {
    let Trial { programs, case, .. } = trial;
    if case.rules.is_transcript {
        let comparison = Cow::Owned(Comparison::of(Mode::Tokens));
        return match &case.expected {
            Some(path) => OutputJudge::Expected(Expected { path, comparison }),
            None => OutputJudge::NoAnswer("its transcript has only one side"),
        };
    }
    if let Some(interactor) = &programs.interactor {
        return OutputJudge::Interactor(interactor);
    }
    if let Some(checker) = &programs.checker {
        return OutputJudge::Checker(checker);
    }
    let Some(path) = &case.expected else {
        return OutputJudge::NoAnswer("it has no expected file");
    };
    let comparison = programs.solution.comparison(&case.rules.comparison);
    if comparison.mode() == Mode::None {
        return OutputJudge::Nothing;
    }
    OutputJudge::Expected(Expected { path, comparison })
}

/// A working folder with nothing but the program's own data.
pub fn scratch_for(program: &Program, launcher: &mut Launcher) -> Result<PathBuf> {
    let scratch = launcher.fresh_scratch()?;
    for file in &program.work_files {
        file.copy_into(&scratch)?;
    }
    Ok(scratch)
}

/// For a problem whose solutions read a named file.
pub fn copy_input_file(problem: &Problem, input: &CleanInput, scratch: &Path) -> Result<()> {
    if let Some(name) = &problem.input_file {
        io::copy(&mut File::open(&input.path)?, &mut File::create(scratch.join(name))?)?;
    }
    Ok(())
}

pub fn stdin_for<'a>(problem: &Problem, input: &'a CleanInput) -> Input<'a> {
    if problem.input_file.is_some() { Input::Nothing } else { Input::File(&input.file) }
}

/// What a solution may use under `limits`.
pub fn resource_limits(problem: &Problem, limits: &Limits, expected_size: u64) -> ResourceLimits {
    let output = limits.output_beside(expected_size);
    // An output file may grow one byte past the limit, so that its size shows the excess even if
    // the program ignores the failed write. Any other file is bounded only to save the disk.
    let file_size = if problem.output_file.is_some() { output + 1 } else { output.max(GB / 4) };
    ResourceLimits {
        cpu: limits.time,
        wall: Some(limits.wall()),
        memory: limits.memory,
        stack: limits.stack(),
        output,
        file_size,
    }
}
