//! Calls a problem's generator and validator.

use std::io::Read;
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::Worker;
use super::failure::{crash_headline, how_it_failed};
use super::helper::{accepting_status, last_lines};
use super::staging::Staged;
use crate::build::Program;
use crate::model::Problem;
use crate::model::units::GB;
use crate::process::{ResourceLimits, Status};
use crate::text::escape;

fn bounds(problem: &Problem) -> ResourceLimits {
    ResourceLimits { output: GB / 4, ..ResourceLimits::generous(problem.rules.limits.helper_time) }
}

pub fn run_generator(
    worker: &mut Worker,
    problem: &Problem,
    generator: &Program,
    seed: u64,
) -> Result<Vec<u8>> {
    let (launcher, bounds, mut text) = (worker.launcher.get()?, bounds(problem), Vec::new());
    launcher.fresh_scratch()?;
    let command = generator.command(bounds.memory, bounds.stack).with_args([seed.to_string()]);
    let mut run = launcher.start(&command, std::fs::File::open("/dev/null")?.as_fd(), bounds)?;
    run.read_to_end(&mut text)?;
    let finished = run.finish()?;
    if !finished.succeeded() {
        let said = last_lines(finished.stderr.bytes.trim_ascii());
        bail!(
            "{}",
            format!(
                "the generator failed on seed {seed}: {}\n{said}",
                how_it_failed(&finished, &bounds)
            )
            .trim_end()
        );
    }
    text.extend(text.last().is_some_and(|last| *last != b'\n').then_some(b'\n'));
    Ok(text)
}

/// The validator's complaint, if it has one. A crash is one too, as validators are often a list of assertions.
pub fn run_validator(
    worker: &mut Worker,
    problem: &Problem,
    validator: &Program,
    input: &Path,
) -> Result<Option<String>> {
    let (launcher, bounds) = (worker.launcher.get()?, bounds(problem));
    launcher.fresh_scratch()?;
    let input = Staged::new(input, launcher, "input", &mut worker.buffer)?;
    let finished =
        launcher.run(&validator.command(bounds.memory, bounds.stack), Some(&input.file), bounds)?;
    ensure!(
        finished.exceeded.is_none(),
        "the validator failed: {}",
        how_it_failed(&finished, &bounds)
    );
    let outputs = [&finished.stderr.bytes, &finished.stdout.bytes].map(|bytes| bytes.trim_ascii());
    let said = || outputs.into_iter().find(|said| !said.is_empty()).map(last_lines);
    let complaint = || {
        crash_headline(outputs[0]).or_else(said).unwrap_or_else(|| match finished.status {
            Status::Code(code) => format!("the validator exited with code {code}"),
            _ => escape::line(how_it_failed(&finished, &bounds)),
        })
    };
    Ok((finished.status != accepting_status(problem.protocol)).then(complaint))
}
