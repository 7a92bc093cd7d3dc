//! The second step: runs the solution under its limits.

use std::fs::{self, File};
use std::io::{self, Read, Seek};

use anyhow::{Context, Result};

use super::clean_file::head_of;
use super::interaction::{self, Interaction};
use super::stage::{Oracle, Staged, stdin_for};
use super::trial::{Trial, Worker};
use crate::compare::Discrepancy;
use crate::process::{Exceeded, Finished, Output, Run};

const CANNOT_STORE: &str = "cannot store the output; set TMPDIR to a folder with more room";

pub struct Ran {
    pub solution: Finished,
    pub output: Produced,
}

/// What became of the solution's output.
pub enum Produced {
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
}

pub fn run(worker: &mut Worker, trial: Trial, staged: &Staged) -> Result<Ran> {
    if let Oracle::Interactor(interactor) = staged.oracle {
        let (solution, interaction) = interaction::run(worker, trial, staged, interactor)?;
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

/// Stdout is compared as it comes, so that its size costs nothing. Only a checker needs a file.
fn take_stdout(running: &mut Run, trial: Trial, staged: &Staged) -> Result<Produced> {
    match &staged.oracle {
        Oracle::Expected(expected) => Ok(match expected.compare(running)? {
            None => Produced::Matching,
            Some(discrepancy) => Produced::Differing(Box::new(discrepancy)),
        }),
        Oracle::Checker(_) => {
            io::copy(running, &mut File::create(&staged.output_path)?).context(CANNOT_STORE)?;
            Ok(Produced::Stored)
        }
        Oracle::Interactor(_) | Oracle::Nothing(_) => {
            if let Some(file) = trial.answer_file {
                overwrite(file, running).context(CANNOT_STORE)?;
            }
            Ok(Produced::Unjudged)
        }
    }
}

fn take_output_file(
    mut solution: Finished,
    name: &str,
    trial: Trial,
    staged: &Staged,
) -> Result<Ran> {
    let written = staged.scratch.join(name);
    let Some(file) = fs::symlink_metadata(&written).ok().filter(fs::Metadata::is_file) else {
        return Ok(Ran { solution, output: Produced::NoFile });
    };
    if file.len() > staged.limits.output {
        solution.exceeded.get_or_insert(Exceeded::Output);
    }
    // What it wrote may have been cut short, which is not its fault.
    anyhow::ensure!(!crate::files::is_disk_full(&staged.scratch), CANNOT_STORE);
    fs::rename(&written, &staged.output_path)?;
    solution.stdout = head_of(&staged.output_path)?;
    if let Some(answer_file) = trial.answer_file {
        overwrite(answer_file, &mut File::open(&staged.output_path)?).context(CANNOT_STORE)?;
    }
    Ok(Ran { solution, output: Produced::Stored })
}

/// Emptying the file first would make some file systems write it to disk.
pub fn overwrite(mut file: &File, content: &mut dyn Read) -> io::Result<()> {
    file.rewind()?;
    let length = io::copy(content, &mut file)?;
    file.set_len(length)
}
