//! The second step: runs the solution under its limits.

use std::fs::{self, File};
use std::io::{self, Read};

use anyhow::{Context, Result};

use super::case_files::{head_of, overwrite};
use super::failure::solution_failure;
use super::function::StagedCalls;
use super::interaction::{self, Interaction};
use super::ruling::Ruling;
use super::stage::{OutputJudge, Staged, stdin_for};
use super::trial::{Trial, Worker};
use crate::compare::Discrepancy;
use crate::driver::Returned;
use crate::files;
use crate::model::{Protocol, Snippet};
use crate::process::{Exceeded, Finished, Input, Output, Run};
use crate::text::line_ends;

fn cannot_store() -> String {
    files::no_room_for("the output")
}

pub struct Ran<'a> {
    pub solution: Finished,
    pub output: Produced<'a>,
}

/// What became of the solution's output.
pub enum Produced<'a> {
    /// It was compared as it came, and matched.
    Matching,
    /// It was compared as it came, and did not match.
    Differing(Box<Discrepancy>),
    /// It lies at the staged output path.
    Stored,
    /// The solution did not write the problem's `output_file`.
    NoFile,
    /// Nothing will judge it.
    Unjudged,
    Interaction(Box<Interaction>),
    /// A function returned this. For a checker, it also lies at the staged output path.
    Returned(Returned<'a>),
    /// A function did not return, or returned what cannot be right.
    Failed(Box<Ruling>),
}

pub fn run<'a>(worker: &mut Worker, trial: Trial, staged: &'a Staged) -> Result<Ran<'a>> {
    if let Some(calls) = &staged.calls {
        return run_function(worker, trial, staged, calls);
    }
    if let OutputJudge::Interactor(interactor) = staged.output_judge {
        let (solution, interaction) = match trial.problem.protocol {
            Protocol::AtCoder => interaction::run_under_tester(worker, trial, staged, interactor)?,
            _ => interaction::run(worker, trial, staged, interactor)?,
        };
        if let Some(file) = trial.answer_file
            && let Ok(mut log) = File::open(&staged.output_path)
        {
            overwrite(file, &mut log).with_context(cannot_store)?;
        }
        return Ok(Ran { solution, output: Produced::Interaction(Box::new(interaction)) });
    }
    let command = trial.programs.solution.command(&staged.limits);
    let stdin = stdin_for(trial.problem, &staged.input);
    let mut running = worker.launcher.start(&command, stdin, Output::Captured, staged.limits)?;
    if let Some(name) = &trial.problem.output_file {
        return take_output_file(running.finish()?, name, trial, staged);
    }
    let output = take_stdout(&mut running, trial, staged)?;
    Ok(Ran { solution: running.finish()?, output })
}

fn run_function<'a>(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    calls: &'a StagedCalls,
) -> Result<Ran<'a>> {
    let program = &trial.programs.solution;
    let command = program.command(&staged.limits);
    let stdin = Input::File(&calls.file);
    let mut running = worker.launcher.start(&command, stdin, Output::Captured, staged.limits)?;
    let mut reply = Vec::new();
    running.read_to_end(&mut reply)?;
    let reply = String::from_utf8_lossy(&reply);
    let reply = calls.request.own_part(&reply);
    let mut solution = running.finish()?;
    solution.stdout = Snippet::default();

    let answer = match solution_failure(program, &solution, &staged.limits) {
        Some(failure) => Err(Box::new(calls.placed(failure, reply))),
        None => calls.answer(reply),
    };
    let answer = match answer {
        Ok(answer) => answer,
        Err(ruling) => return Ok(Ran { solution, output: Produced::Failed(ruling) }),
    };
    solution.stdout.extend_head(answer.text.as_bytes());
    if is_for_a_checker(trial, staged) {
        fs::write(&staged.output_path, &answer.text).with_context(cannot_store)?;
    }
    if let Some(file) = trial.answer_file {
        overwrite(file, &mut answer.text.as_bytes()).with_context(cannot_store)?;
    }
    Ok(Ran { solution, output: Produced::Returned(answer) })
}

fn is_for_a_checker(trial: Trial, staged: &Staged) -> bool {
    matches!(staged.output_judge, OutputJudge::Checker(_))
        || trial.programs.drafted_checker.is_some()
}

/// Stdout is compared as it comes, so that its size costs nothing. Only a checker needs a file.
fn take_stdout(running: &mut Run, trial: Trial, staged: &Staged) -> Result<Produced<'static>> {
    if is_for_a_checker(trial, staged) {
        io::copy(running, &mut File::create(&staged.output_path)?).with_context(cannot_store)?;
        return Ok(Produced::Stored);
    }
    if let OutputJudge::Expected(expected) = &staged.output_judge {
        return Ok(match expected.compare(running)? {
            None => Produced::Matching,
            Some(discrepancy) => Produced::Differing(Box::new(discrepancy)),
        });
    }
    if let Some(file) = trial.answer_file {
        overwrite(file, running).with_context(cannot_store)?;
    }
    Ok(Produced::Unjudged)
}

fn take_output_file(
    mut solution: Finished,
    name: &str,
    trial: Trial,
    staged: &Staged,
) -> Result<Ran<'static>> {
    let written = staged.scratch.join(name);
    let Some(file) = fs::symlink_metadata(&written).ok().filter(fs::Metadata::is_file) else {
        return Ok(Ran { solution, output: Produced::NoFile });
    };
    if file.len() > staged.limits.output {
        solution.exceeded.get_or_insert(Exceeded::Output);
    }
    // What it wrote may have been cut short, which is not its fault.
    anyhow::ensure!(!files::is_disk_full(&staged.scratch), cannot_store());
    if cfg!(windows) {
        let mut text = line_ends::as_on_unix(File::open(&written)?);
        io::copy(&mut text, &mut File::create(&staged.output_path)?).with_context(cannot_store)?;
    } else {
        files::rename(&written, &staged.output_path)?;
    }
    solution.stdout = head_of(&staged.output_path)?;
    if let Some(answer_file) = trial.answer_file {
        overwrite(answer_file, &mut File::open(&staged.output_path)?).with_context(cannot_store)?;
    }
    Ok(Ran { solution, output: Produced::Stored })
}
