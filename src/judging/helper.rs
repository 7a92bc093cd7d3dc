//! Calls a checker or an interactor, and has its protocol say what its end means.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::case_files::Copies;
use super::failure::{diagnose, failure};
use super::protocol::{HelperRun, accepting_status};
use super::ruling::Ruling;
use super::stage::{Staged, scratch_for};
use super::trial::Trial;
use crate::build::Program;
use crate::model::{Cause, Protocol, Role};
use crate::process::{Command, Finished, Launcher, ResourceLimits, Status};

pub struct Helper<'a> {
    role: Role,
    program: &'a Program,
    protocol: Protocol,
    has_objective: bool,
    pub command: Command,
    pub limits: ResourceLimits,
    feedback_dir: PathBuf,
}

impl<'a> Helper<'a> {
    /// An interactor's log takes the place of the solution's output. A copy of `answer` takes the
    /// place of the case's own.
    pub fn new(
        role: Role,
        program: &'a Program,
        trial: Trial,
        staged: &Staged,
        answer: Option<&Path>,
        launcher: &mut Launcher,
    ) -> Result<Self> {
        let protocol = trial.problem.protocol;
        let rules = &trial.case.rules;
        let limits = ResourceLimits::generous(rules.limits.helper_time);
        let mut feedback_dir = scratch_for(program, launcher)?;
        if trial.problem.passes.is_some() {
            feedback_dir = lasting_feedback_dir(trial, launcher)?;
        }
        // Kattis wants the folder's name to end in a separator.
        feedback_dir.push("");
        let copies = Copies::of(trial, launcher)?;
        if let Some(answer) = answer {
            fs::copy(answer, &copies.answer)?;
        }
        let Copies { input, answer } = &copies;
        let command = program.command(&limits);
        let command = match protocol {
            Protocol::Testlib => command.with_args([input, &staged.output_path, answer]),
            Protocol::Kattis => {
                let flags = rules.comparison.validator_flags.iter();
                let flags = flags.flat_map(|flag| flag.split_whitespace());
                command.with_args([input, answer, &feedback_dir]).with_args(flags)
            }
            Protocol::AtCoder if role == Role::Checker => {
                command.with_args([input, &staged.output_path])
            }
            // A tester's arguments are the command that it is to start.
            Protocol::AtCoder => command,
        };
        let own_args = if role == Role::Checker { &rules.checker_args[..] } else { &[] };
        let command = command.with_args(own_args);
        let has_objective = trial.problem.objective.is_some();
        Ok(Self { role, program, protocol, has_objective, command, limits, feedback_dir })
    }

    pub fn ruling(&self, finished: &Finished) -> Ruling {
        let Self { role, feedback_dir, .. } = self;
        let run = HelperRun { role: *role, finished, feedback_dir };
        let code = match finished.status {
            Status::Code(code) if finished.exceeded.is_none() && !self.has_crashed(finished) => {
                code
            }
            _ => {
                let cause = failure(self.program, finished, &self.limits).message;
                return Ruling {
                    cause: finished.timed_out().then_some(Cause::Timeout),
                    ..run.judge_error("failed", &cause)
                };
            }
        };
        if let Some(exception) = self.exception_in_thread(finished) {
            return run.judge_error("failed in one of its threads", &exception);
        }
        run.ruling(self.protocol, code, self.has_objective)
    }

    /// Several runtimes end a crashed program with the very codes that testlib rejects with.
    fn has_crashed(&self, finished: &Finished) -> bool {
        self.protocol != Protocol::AtCoder
            && finished.status != accepting_status(self.protocol)
            && diagnose(self.program, finished).is_some()
    }

    /// Python and Java print a thread's uncaught exception, and then exit as if all were well.
    fn exception_in_thread(&self, finished: &Finished) -> Option<String> {
        if !String::from_utf8_lossy(&finished.stderr.bytes).contains("Exception in thread ") {
            return None;
        }
        diagnose(self.program, finished).map(|diagnosis| diagnosis.headline)
    }
}

/// What a helper leaves there lasts until the case's last pass.
fn lasting_feedback_dir(trial: Trial, launcher: &mut Launcher) -> Result<PathBuf> {
    let dir = launcher.private_path("feedback")?;
    if trial.pass == 1 {
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir(&dir)?;
    }
    Ok(dir)
}
