//! A case whose input is all there from the start.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, Result};

use super::staging::{Staged, head_of};
use super::{Ruling, Trial, Worker, bounds, failure_of, helper, record};
use crate::build::{Program, Style};
use crate::compare::{Discrepancy, compare};
use crate::driver;
use crate::files;
use crate::model::{CaseResult, Comparison, Mode, Verdict};
use crate::process::{Exceeded, Finished, Status};
use crate::text::{decode, escape};

pub fn judge(worker: &mut Worker, trial: Trial, result: &mut CaseResult) -> Result<Ruling> {
    let Trial { problem, programs, case, keep_output } = trial;
    let launcher = worker.launcher.get()?;
    let scratch = launcher.fresh_scratch()?.to_owned();
    let input = Staged::new(&case.input, launcher, "input", &mut worker.buffer)?;
    result.evidence.input = input.head.clone();
    let other_stdin = input.deliver(problem, &scratch)?;
    let expected = case.expected.as_deref().map(Expected::open).transpose()?;
    let limits = programs.solution.limits(&case.rules.limits);
    let bounds = bounds(problem, &limits, expected.as_ref().map_or(0, |expected| expected.size));
    let comparison = &*programs.solution.comparison(&case.rules.comparison);
    let mut expected =
        expected.filter(|_| programs.checker.is_none() && comparison.mode() != Mode::None);
    let output = launcher.private_path("output");

    let command = programs.solution.command(bounds.memory, bounds.stack);
    let mut run =
        launcher.start(&command, other_stdin.as_ref().unwrap_or(&input.file).as_fd(), bounds)?;
    // Stdout is compared as it comes. Only a checker needs it in a file.
    let mut compared = None;
    if problem.output_file.is_none() {
        compared = expected.take().map(|expected| expected.compare(comparison, &mut run));
        if programs.checker.is_some() {
            io::copy(&mut run, &mut File::create(&output)?).context("cannot store the output")?;
        }
        keep_output.map(|file| refill(file, &mut run)).transpose()?;
    }
    let mut finished = run.finish()?;

    let mut missing_file = None;
    if let Some(name) = &problem.output_file {
        let written = scratch.join(name);
        match fs::symlink_metadata(&written).ok().filter(fs::Metadata::is_file) {
            Some(file) => {
                finished.exceeded =
                    finished.exceeded.or((file.len() > bounds.output).then_some(Exceeded::Output));
                fs::rename(&written, &output)?;
                finished.stdout = head_of(&output)?;
                keep_output.map(|file| refill(file, &mut File::open(&output)?)).transpose()?;
            }
            None => {
                missing_file = Some(Ruling::new(
                    Verdict::Wa,
                    format!("it did not write {name}, where this problem wants the answer"),
                ))
            }
        }
    }
    let failure = refused_case(&programs.solution, &finished)
        .or_else(|| failure_of(&finished, &bounds))
        .or(missing_file);
    record(result, finished);

    if let (None, Some(expected)) = (&failure, expected) {
        compared = Some(expected.compare(comparison, &mut File::open(&output)?));
    }
    let ruling = match (compared.transpose()?, failure, &programs.checker) {
        (_, Some(failure), _) => failure,
        (Some(None), ..) => return Ok(Ruling::new(Verdict::Ac, "")),
        (Some(Some(Discrepancy { message, hint, mismatch, difference })), ..) => {
            (result.mismatch, result.evidence.difference) = (Some(mismatch), Some(difference));
            return Ok(Ruling { verdict: Verdict::Wa, message, hint });
        }
        (None, None, Some(checker)) => {
            let answer = Staged::answer(case.expected.as_deref(), launcher, &mut worker.buffer)?;
            let ruling =
                helper::check(launcher, trial, checker, [&input.path, &output, &answer.path])?;
            if ruling.verdict == Verdict::Wa && answer.head.size > 0 {
                let finding = compare(
                    &Comparison::of(Mode::Tokens),
                    &mut &answer.file,
                    &mut File::open(&output)?,
                )?;
                result.evidence.difference = finding.map(|finding| finding.difference);
            }
            ruling
        }
        (None, None, None) if case.expected.is_some() => {
            Ruling::new(Verdict::Ran, "not judged: compare is \"none\"")
        }
        (None, None, None) => Ruling::new(Verdict::Ran, "not judged: it has no expected file"),
    };
    if ruling.verdict != Verdict::Ac {
        result.evidence.expected = case.expected.as_deref().and_then(|path| head_of(path).ok());
    }
    Ok(ruling)
}

/// Emptying the file first would make some file systems write it to disk.
fn refill(mut file: &File, content: &mut dyn Read) -> Result<()> {
    file.rewind()?;
    let length = io::copy(content, &mut file).context("cannot store the output")?;
    Ok(file.set_len(length)?)
}

/// A driver that cannot read the case never called the solution, which is then not to blame.
fn refused_case(program: &Program, finished: &Finished) -> Option<Ruling> {
    let is_refusal =
        program.style != Style::Plain && finished.status == Status::Code(driver::BAD_CASE);
    let reason = finished.stderr.bytes.strip_prefix(b"bad case: ").filter(|_| is_refusal)?;
    let ruling = Ruling::new(
        Verdict::Je,
        format!("the case does not suit the method: {}", escape::clip(reason.trim_ascii(), 300)),
    );
    Some(ruling.hint("write it as LeetCode shows it: `m = 3, n = [4]`, or one JSON value a line"))
}

struct Expected<'a> {
    path: &'a Path,
    file: File,
    size: u64,
}

impl<'a> Expected<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let file = files::open(path)?;
        Ok(Self { path, size: file.metadata()?.len(), file })
    }

    fn compare(
        self,
        comparison: &Comparison,
        actual: &mut dyn Read,
    ) -> Result<Option<Discrepancy>> {
        let mut compare_file = |file| match comparison.mode() {
            Mode::Exact | Mode::Kattis => compare(comparison, &mut decode::utf8(file)?, actual),
            _ => compare(comparison, &mut decode::clean(file)?, actual),
        };
        compare_file(self.file).with_context(|| files::cannot_read(self.path))
    }
}
