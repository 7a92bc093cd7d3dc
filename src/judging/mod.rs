//! One case to one verdict, in four steps:
//!
//! 1. [`stage`] puts the case's files in place, and decides what will judge the output.
//! 2. [`run`] runs the solution under its limits. In the usual case, with an expected file and no
//!    checker, it also compares the output as it comes, so that none has to be stored.
//! 3. [`check`] rules on how it ended and on what it printed, and asks the checker if there is one.
//! 4. [`score`] makes the case's result from the ruling and the evidence.
//!
//! What is different for a LeetCode-style solution is in `function`.
//! Only `session` calls into this module.

mod attached;
mod case_files;
mod check;
mod drafts;
mod failure;
mod file_habits;
mod function;
mod helper;
mod input_tools;
mod interaction;
mod protocol;
mod ruling;
mod run;
mod score;
mod several_answers;
mod stage;
mod temp_case;
mod trial;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files;
use crate::model::{Case, CaseResult};
use crate::process::{self, Cancelled};
pub use attached::run_attached;
use check::check;
pub use check::{Response, try_helper};
pub use input_tools::{run_generator, run_validator};
use run::run;
use score::score;
use stage::stage;
pub use temp_case::TempCase;
pub use trial::{Programs, Trial, Worker};

/// The only error is [`Cancelled`]: any other failure on the judge's side is the verdict JE.
pub fn judge_case(worker: &mut Worker, trial: Trial) -> Result<CaseResult, Cancelled> {
    match all_passes(worker, trial) {
        Ok(result) => Ok(result),
        Err(error) if error.is::<Cancelled>() => Err(Cancelled),
        Err(error) => {
            process::halt_if_interrupted();
            Ok(score::judge_error(trial, &error))
        }
    }
}

/// A multi-pass problem takes the steps again on each input that its helper hands on.
fn all_passes(worker: &mut Worker, trial: Trial) -> Result<CaseResult> {
    let (mut result, mut next_input) = four_steps(worker, trial)?;
    let mut pass = 1;
    while let Some(handed_on) = next_input {
        ensure!(
            trial.problem.passes.is_some_and(|passes| pass < passes),
            "another pass was asked for after pass {pass}; allow more with `passes` in problem.toml"
        );
        pass += 1;
        let case = Case { input: worker.launcher.private_path("pass")?, ..trial.case.clone() };
        files::rename(&handed_on, &case.input)?;
        let earlier = result.usage;
        (result, next_input) = four_steps(worker, Trial { case: &case, pass, ..trial })?;
        result.usage = result.usage.max(earlier);
    }
    if trial.problem.passes.is_some() && result.verdict.is_failure() {
        result.message = format!("pass {pass}: {}", result.message);
    }
    Ok(result)
}

/// With the result comes the input of another pass, if one is asked for.
fn four_steps(worker: &mut Worker, trial: Trial) -> Result<(CaseResult, Option<PathBuf>)> {
    let staged = stage(worker, trial)?;
    let ran = run(worker, trial, &staged)?;
    let mut ruling = check(worker, trial, &staged, &ran)?;
    let next_input = ruling.next_input.take();
    Ok((score(trial, &staged, ran, ruling), next_input))
}
