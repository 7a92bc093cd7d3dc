//! Calls checkers and interactors, and reads their rulings, under the testlib and Kattis protocols.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::failure::{crash_headline, how_it_failed};
use super::{Ruling, Trial};
use crate::build::Program;
use crate::model::{Protocol, Verdict};
use crate::process::{Command, Finished, Launcher, ResourceLimits, Status};
use crate::text::escape;

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// How much of a helper's message is kept.
const MESSAGE_LINES: usize = 6;
const MESSAGE_WIDTH: usize = 300;

/// The input, the output (for an interactor, its log) and the answer.
pub type Files<'a> = [&'a Path; 3];

pub fn check(
    launcher: &mut Launcher,
    trial: Trial,
    checker: &Program,
    files: Files,
) -> Result<Ruling> {
    let helper = Helper::new("checker", launcher, trial, checker, files)?;
    let stdin = (helper.protocol == Protocol::Kattis).then(|| File::open(files[1])).transpose()?;
    let finished = launcher.run(&helper.command, stdin.as_ref(), helper.bounds)?;
    Ok(helper.ruling(&finished))
}

pub struct Helper {
    role: &'static str,
    protocol: Protocol,
    pub command: Command,
    pub bounds: ResourceLimits,
    feedback_dir: PathBuf,
}

impl Helper {
    pub fn new(
        role: &'static str,
        launcher: &Launcher,
        trial: Trial,
        program: &Program,
        [input, output, answer]: Files,
    ) -> Result<Self> {
        let (protocol, rules) = (trial.problem.protocol, &trial.case.rules);
        let bounds = ResourceLimits::generous(rules.limits.helper_time);
        // Kattis wants the folder's name to end in a separator.
        let feedback_dir = launcher.fresh_scratch()?.join("");
        let command = program.command(bounds.memory, bounds.stack);
        let command = match protocol {
            Protocol::Testlib => command.with_args([input, output, answer]),
            Protocol::Kattis => command.with_args([input, answer, &feedback_dir]).with_args(
                rules.comparison.validator_flags.iter().flat_map(|flag| flag.split_whitespace()),
            ),
        };
        Ok(Self { role, protocol, command, bounds, feedback_dir })
    }

    pub fn accepting_status(&self) -> Status {
        accepting_status(self.protocol)
    }

    pub fn ruling(&self, finished: &Finished) -> Ruling {
        let said = self.message(finished);
        let broken = |what: &str| {
            Ruling::new(
                Verdict::Je,
                [&format!("the {} {what}", self.role), said.as_str()]
                    .join(": ")
                    .trim_end_matches(": "),
            )
        };
        // Python, Java and Go crash with the very codes that testlib rejects with.
        let crashed = crash_headline(&finished.stderr.bytes).is_some()
            && finished.status != self.accepting_status();
        let code = match finished.status {
            Status::Code(code) if finished.exceeded.is_none() && !crashed => code,
            _ => {
                return Ruling::new(
                    Verdict::Je,
                    format!("the {} failed: {}", self.role, how_it_failed(finished, &self.bounds)),
                );
            }
        };
        let rejected = || {
            Ruling::new(
                Verdict::Wa,
                if said.is_empty() {
                    format!("the {} rejected it", self.role)
                } else {
                    said.clone()
                },
            )
        };
        match (self.protocol, code) {
            // A partial score's exit code may be any other's, even 0.
            (Protocol::Testlib, _) if said.starts_with("partially correct") => rejected(),
            (Protocol::Testlib, 7) => broken("gave points, and only pass or fail can be judged"),
            (Protocol::Kattis, _) if self.feedback_dir.join("nextpass.in").exists() => {
                broken("asked for another pass, which cannot be judged")
            }
            (Protocol::Testlib, 0) | (Protocol::Kattis, KATTIS_ACCEPTS) => {
                Ruling::new(Verdict::Ac, said)
            }
            (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Kattis, KATTIS_REJECTS) => rejected(),
            (Protocol::Testlib, 3) => broken("found a fault on the judge's side"),
            (Protocol::Testlib, KATTIS_ACCEPTS | KATTIS_REJECTS) => {
                broken(&format!("exited with code {code}"))
                    .hint("that is a Kattis code; set protocol = \"kattis\" in problem.toml")
            }
            (Protocol::Testlib, _) => {
                broken(&format!("exited with code {code}, where testlib has 0 for AC and 1 for WA"))
            }
            (Protocol::Kattis, _) => broken(&format!(
                "exited with code {code}, where Kattis has 42 for AC and 43 for WA"
            )),
        }
    }

    fn message(&self, finished: &Finished) -> String {
        let feedback = |name| match self.protocol {
            Protocol::Kattis => super::staging::head_of(&self.feedback_dir.join(name))
                .map(|head| head.bytes)
                .unwrap_or_default(),
            Protocol::Testlib => Vec::new(),
        };
        // An interactor's stdout is its side of the dialogue.
        let stdout = if self.role == "checker" { &finished.stdout.bytes[..] } else { &[] };
        let sources = [
            &feedback("judgemessage.txt")[..],
            &feedback("teammessage.txt"),
            &finished.stderr.bytes,
            stdout,
        ];
        last_lines(
            sources
                .into_iter()
                .map(<[u8]>::trim_ascii)
                .find(|said| !said.is_empty())
                .unwrap_or_default(),
        )
    }
}

pub fn accepting_status(protocol: Protocol) -> Status {
    Status::Code(if protocol == Protocol::Kattis { KATTIS_ACCEPTS } else { 0 })
}

/// A ruling comes last, after any debugging output.
pub fn last_lines(said: &[u8]) -> String {
    let mut lines: Vec<_> = said
        .rsplit(|&byte| byte == b'\n')
        .take(MESSAGE_LINES)
        .map(|line| escape::clip(line.trim_ascii_end(), MESSAGE_WIDTH))
        .collect();
    lines.reverse();
    lines.join("\n")
}
