//! `judge run`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::options::{Build, Format, LimitFlags};
use super::place;
use super::surroundings::Surroundings;
use crate::judging::{Attached, run_attached};
use crate::process::{Cancel, Status};
use crate::report::console;
use crate::text::words::suggest;

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// Read this case's input instead of stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Take the case from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let here = Surroundings::of(self.target.as_ref())?;
        let solution = here.one_solution(self.target.as_ref(), &|_| false)?;
        let problem = here.problem_of(&solution, self.cases.as_deref(), &self.limits.settings())?;
        let case = self.case.as_ref().map(|name| {
            let names: Vec<_> = problem.cases.iter().map(|case| &case.name).collect();
            let case = problem
                .cases
                .iter()
                .find(|case| case.name == *name || Some(&*case.name) == name.strip_suffix(".in"));
            case.with_context(|| format!("there is no case `{name}`; {}", suggest(name, &names)))
        });
        let case = case.transpose()?;

        let session = place::session(here.workspace(), self.build.profile(), Cancel::default())?;
        let built = session.solution(&solution, &problem);
        if let Some(workspace) = here.workspace().filter(|_| session.builder.has_compiled()) {
            place::list_binaries(workspace);
        }
        let program = match built {
            Ok(program) => program,
            Err(not_run) => return place::give_up(&solution, not_run, Format::Human),
        };
        let (limits, input) = case.map_or((&problem.rules.limits, None), |case| {
            (&case.rules.limits, Some(case.input.as_path()))
        });
        let Attached { finished, failure, output_file } =
            session.share(|worker| run_attached(worker, &problem, &program, limits, input)).0?;
        if let Some(mut file) = output_file {
            io::copy(&mut file, &mut io::stdout())?;
        }
        // An exit code speaks for itself, and so does a reader that has had enough.
        let needs_words = finished.exceeded.is_some()
            || matches!(finished.status, Status::Signal(signal) if signal != libc::SIGPIPE);
        if let Some(failure) = failure.filter(|_| needs_words) {
            console::note(&format!("{}: {}", failure.verdict, failure.message));
        }
        Ok(match finished.status {
            _ if finished.exceeded.is_some() => 1,
            Status::Code(code) => code as u8,
            Status::Signal(signal) => 128 + signal as u8,
        })
    }
}
