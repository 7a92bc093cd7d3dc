//! Runs a solution on the user's own stdin, stdout and stderr. Its output is not judged.

use std::fs::File;
use std::io;

use anyhow::Result;

use super::clean_file::CleanFile;
use super::failure::failure;
use super::stage::{copy_input_file, resource_limits, stdin_for};
use super::trial::Worker;
use crate::build::Program;
use crate::files;
use crate::model::{Case, Problem};
use crate::process::{CrashKind, Input, Output, ResourceLimits, Status};

pub struct AttachedRun {
    /// The program's own, or 1 if it broke a limit.
    pub exit_code: u8,
    /// A verdict with its reason, where the exit code alone would not explain the end.
    pub explanation: Option<String>,
    /// What it wrote, for a problem that has an `output_file`.
    pub output_file: Option<File>,
}

/// Without a case, the program reads the user's stdin.
pub fn run_attached(
    worker: &mut Worker,
    problem: &Problem,
    program: &Program,
    case: Option<&Case>,
) -> Result<AttachedRun> {
    let scratch = worker.launcher.fresh_scratch()?;
    let input = input_file(worker, problem, case)?;
    let mut stdin = Input::Inherited;
    if let Some(input) = &input {
        copy_input_file(problem, input, &scratch)?;
        stdin = stdin_for(problem, input);
    }

    let rules = case.map_or(&problem.rules, |case| &case.rules);
    let usual = resource_limits(problem, &program.limits(&rules.limits), 0);
    // The user may be typing or paging, and may send the output to a file of any size.
    let limits = ResourceLimits { wall: None, file_size: u64::MAX, ..usual };
    let mut command = program.command(&limits);
    if problem.input_file.is_none() && problem.output_file.is_none() {
        command = command.in_dir(files::current_dir());
    }
    let finished = worker.launcher.run(&command, stdin, Output::Inherited, limits)?;

    // An exit code speaks for itself, and so does a reader that has had enough.
    let (exit_code, needs_words) = match &finished.status {
        _ if finished.exceeded.is_some() => (1, true),
        Status::Code(code) => (*code as u8, false),
        Status::Crashed(crash) => (crash.exit_code, crash.kind != CrashKind::ClosedPipe),
    };
    let explanation = needs_words.then(|| {
        let ruling = failure(program, &finished, &limits);
        let hint = ruling.hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        format!("{}: {}{hint}", ruling.verdict, ruling.message)
    });
    let output_path = problem.output_file.as_ref().map(|name| scratch.join(name));
    let output_file = output_path.and_then(|path| File::open(path).ok());
    Ok(AttachedRun { exit_code, explanation, output_file })
}

/// `None` where the program can read the user's stdin itself.
fn input_file(
    worker: &mut Worker,
    problem: &Problem,
    case: Option<&Case>,
) -> Result<Option<CleanFile>> {
    let path = match case {
        Some(case) => case.input.clone(),
        None if problem.input_file.is_none() => return Ok(None),
        None => {
            let typed = worker.launcher.private_path("typed")?;
            io::copy(&mut io::stdin(), &mut File::create(&typed)?)?;
            typed
        }
    };
    CleanFile::of(&path, "input", worker).map(Some)
}
