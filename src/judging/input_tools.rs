//! Calls a problem's generator and validator.

use std::fs;
use std::io::Read;

use anyhow::{Context, Result, bail};

use super::case_files::CleanInput;
use super::failure::{diagnose, failure};
use super::protocol::{accepting_status, last_words};
use super::stage::scratch_for;
use super::trial::Worker;
use crate::build::Program;
use crate::model::units::GB;
use crate::model::{Case, Problem, Protocol};
use crate::process::{Input, Output, ResourceLimits, Status};

fn limits(problem: &Problem) -> ResourceLimits {
    ResourceLimits { output: GB / 4, ..ResourceLimits::generous(problem.rules.limits.helper_time) }
}

/// Gives what it prints, or what it writes into `file`.
pub fn run_generator(
    worker: &mut Worker,
    problem: &Problem,
    generator: &Program,
    args: &[String],
    mut file: Option<&str>,
) -> Result<Vec<u8>> {
    let limits = limits(problem);
    let scratch = scratch_for(generator, &mut worker.launcher)?;
    let mut command = generator.command(&limits);
    if problem.protocol == Protocol::AtCoder {
        // It takes a file with a line for each input, and writes them into a folder.
        fs::write(scratch.join("seeds.txt"), args.join(" ") + "\n")?;
        command = command.with_args(["seeds.txt"]);
        file = Some("in/0000.txt");
    } else {
        command = command.with_args(args);
    }
    let mut run = worker.launcher.start(&command, Input::Nothing, Output::Captured, limits)?;
    let mut text = Vec::new();
    run.read_to_end(&mut text)?;
    let finished = run.finish()?;
    if !finished.succeeded() {
        let cause = failure(generator, &finished, &limits).message;
        let said = last_words([&finished.stderr.bytes[..]]);
        bail!("{}", format!("{cause}\n{said}").trim_end());
    }
    if let Some(name) = file {
        text = fs::read(scratch.join(name)).with_context(|| format!("it wrote no file {name}"))?;
    }
    if text.last().is_some_and(|last| *last != b'\n') {
        text.push(b'\n');
    }
    Ok(text)
}

/// Gives the validator's complaint, if it has one. A crash is one too, as validators are often a
/// list of assertions.
pub fn run_validator(
    worker: &mut Worker,
    problem: &Problem,
    validator: &Program,
    case: &Case,
) -> Result<Option<String>> {
    let limits = limits(problem);
    let command = validator.command(&limits).with_args(&case.rules.input_validator_args);
    let input = CleanInput::of(&case.input, worker)?;
    scratch_for(validator, &mut worker.launcher)?;
    let finished =
        worker.launcher.run(&command, Input::File(&input.file), Output::Captured, limits)?;
    if finished.exceeded.is_some() {
        bail!("the validator failed: {}", failure(validator, &finished, &limits).message);
    }
    if finished.status == accepting_status(problem.protocol) {
        return Ok(None);
    }
    let said = match diagnose(validator, &finished) {
        Some(diagnosis) => diagnosis.headline,
        None => last_words([&finished.stderr.bytes[..], &finished.stdout.bytes]),
    };
    Ok(Some(match finished.status {
        _ if !said.is_empty() => said,
        Status::Code(code) => format!("the validator exited with code {code}"),
        Status::Crashed(crash) => crash.description,
    }))
}
