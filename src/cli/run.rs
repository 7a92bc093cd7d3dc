//! `judge run`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::options::{Build, LimitFlags};
use super::place;
use crate::judging::{Attached, run_attached};
use crate::model::{Problem, Solution};
use crate::process::{Cancel, Status};
use crate::report::console;
use crate::text::words::suggest;
use crate::workspace::{self, Config, Workspace};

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
        let workspace = place::find()?;
        let (solution, problem) = self.choose(workspace.as_ref())?;
        let case = self.case.as_ref().map(|name| {
            let names: Vec<_> = problem.cases.iter().map(|case| &case.name).collect();
            let case =
                problem.cases.iter().find(|case| case.name == *name || Some(&*case.name) == name.strip_suffix(".in"));
            case.with_context(|| format!("there is no case `{name}`; {}", suggest(name, &names)))
        });
        let case = case.transpose()?;

        let session = place::session(workspace.as_ref(), self.build.profile(), Cancel::default())?;
        let built = session.solution(&solution);
        if let Some(workspace) = workspace.filter(|_| session.builder.has_compiled()) {
            place::list_binaries(&workspace);
        }
        let program = match built {
            Ok(program) => program,
            Err(not_run) => return place::give_up(&solution, not_run),
        };
        let (limits, input) =
            case.map_or((&problem.rules.limits, None), |case| (&case.rules.limits, Some(case.input.as_path())));
        let Attached { finished, failure, output_file } =
            session.share(|worker| run_attached(worker, &problem, &program, limits, input)).0?;
        if let Some(mut file) = output_file {
            io::copy(&mut file, &mut io::stdout())?;
        }
        // An exit code speaks for itself, and so does a reader that has had enough.
        let needs_words =
            finished.exceeded.is_some() || matches!(finished.status, Status::Signal(signal) if signal != libc::SIGPIPE);
        if let Some(failure) = failure.filter(|_| needs_words) {
            console::note(&format!("{}: {}", failure.verdict, failure.message));
        }
        Ok(match finished.status {
            _ if finished.exceeded.is_some() => 1,
            Status::Code(code) => code as u8,
            Status::Signal(signal) => 128 + signal as u8,
        })
    }

    fn choose(&self, workspace: Option<&Workspace>) -> Result<(Solution, Problem)> {
        let (flags, built_in) = (self.limits.settings(), Config::load(None)?);
        let config = workspace.map_or(&built_in, |workspace| &workspace.config);
        let file = self.target.as_deref().map(Path::new).filter(|path| path.is_file());
        let solution = match (workspace, file) {
            (Some(workspace), None) => place::one_solution(workspace, self.target.as_ref())?,
            (None, None) => place::one_solution(&place::workspace()?, self.target.as_ref())?,
            // Any file can be run, also one that belongs to no problem.
            (_, Some(file)) => workspace
                .and_then(|workspace| workspace.solution_at(file).ok())
                .map_or_else(|| config.loose_solution(file, ""), Ok)?,
        };
        let problem = match (&self.cases, workspace) {
            (Some(dir), _) => workspace::problem_in(dir, config, &flags)?,
            (None, Some(workspace)) if !solution.problem.is_empty() => workspace.problem(&solution.problem, &flags)?,
            (None, _) => workspace::no_problem(config, &flags)?,
        };
        Ok((solution, problem))
    }
}
