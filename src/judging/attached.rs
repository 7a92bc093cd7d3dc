//! Runs a solution on the user's own stdin, stdout and stderr. Its output is not judged.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::Result;

use super::staging::Staged;
use super::{Ruling, Worker, bounds, failure_of};
use crate::build::Program;
use crate::files;
use crate::model::{Limits, Problem};
use crate::process::{Finished, ResourceLimits};

pub struct Attached {
    pub finished: Finished,
    pub failure: Option<Ruling>,
    /// What it wrote, for a problem that has an `output_file`.
    pub output_file: Option<File>,
}

/// `input` is a case's input file; without one the program reads the user's stdin.
pub fn run_attached(
    worker: &mut Worker,
    problem: &Problem,
    program: &Program,
    limits: &Limits,
    input: Option<&Path>,
) -> Result<Attached> {
    let launcher = worker.launcher.get()?;
    let scratch = launcher.fresh_scratch()?.to_owned();
    let typed = launcher.private_path("typed");
    if input.is_none() && problem.input_file.is_some() {
        io::copy(&mut io::stdin(), &mut File::create(&typed)?)?;
    }
    let input = input.or(problem.input_file.as_ref().map(|_| typed.as_path()));
    let staged =
        input.map(|path| Staged::new(path, launcher, "input", &mut worker.buffer)).transpose()?;
    let stdin = staged
        .map(|staged| anyhow::Ok(staged.deliver(problem, &scratch)?.unwrap_or(staged.file)))
        .transpose()?;

    let usual = bounds(problem, &program.limits(limits), 0);
    // The user may be typing or paging, and may send the output to a file of any size.
    let bounds = ResourceLimits { wall: None, file_size: u64::MAX, ..usual };
    let mut command = program.command(bounds.memory, bounds.stack);
    if problem.input_file.is_none() && problem.output_file.is_none() {
        command.dir = Some(files::current_dir().to_owned());
    }
    let own = (io::stdin(), io::stdout(), io::stderr());
    let finished = launcher.run_attached(
        &command,
        [stdin.as_ref().map_or(own.0.as_fd(), File::as_fd), own.1.as_fd(), own.2.as_fd()],
        bounds,
    )?;
    let output_file =
        problem.output_file.as_ref().and_then(|name| File::open(scratch.join(name)).ok());
    Ok(Attached { failure: failure_of(&finished, &bounds), finished, output_file })
}
