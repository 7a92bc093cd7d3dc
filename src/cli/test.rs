//! `judge test`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::options::{Build, Jobs, SettingFlags};
use super::place;
use crate::build::Program;
use crate::files;
use crate::model::{Origin, Reporter, Solution};
use crate::process::Cancel;
use crate::report::{Human, Json, Junit, Rerun, WithProgress, console};
use crate::schedule::{self, Options};
use crate::workspace::{self, Config, Pick, Plan, Planner, Workspace};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Human,
    Json,
    Junit,
}

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant, a glob of those, or a source file [default: the problem whose
    /// folder you are in, else everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Take only the most recently edited solution
    #[arg(long, conflicts_with = "cases")]
    last: bool,
    /// Run only the cases that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// Take the cases from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this command; it is split into words and never given to a shell
    #[arg(long, value_name = "CMD", requires = "cases", conflicts_with_all = ["targets", "debug"])]
    command: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop at the first unexpected failure
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    build: Build,
    /// Show every case with its stdout and stderr
    #[arg(short, long)]
    verbose: bool,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = if self.cases.is_some() { place::find()? } else { Some(place::workspace()?) };
        let plan = match (&self.cases, &workspace) {
            (Some(dir), Some(workspace)) => self.plan_folder(dir, &workspace.config, Some(workspace))?,
            (Some(dir), None) => self.plan_folder(dir, &Config::load(None)?, None)?,
            (None, workspace) => self.plan_workspace(workspace.as_ref().context("no workspace")?)?,
        };
        place::print_notes(&plan.notes);

        let session = place::session(workspace.as_ref(), self.build.profile(), Cancel::default())?;
        let options = Options { jobs: self.jobs.count(), fail_fast: self.fail_fast };
        let summary = schedule::run(&session, &plan.entries, options, &mut WithProgress::new(self.reporter()))?;
        if summary.judged_nothing() {
            console::error("nothing was judged: every case was skipped, or had nothing to be compared with");
        }
        // A new solution always means a compile, so a warm run of one problem can skip the walk.
        if let Some(workspace) =
            workspace.filter(|_| self.cases.is_none() && (self.targets.is_empty() || session.builder.has_compiled()))
        {
            place::list_binaries(&workspace);
        }
        Ok(summary.exit_code())
    }

    fn plan_workspace(&self, workspace: &Workspace) -> Result<Plan> {
        let mut picks = workspace.pick(&self.targets, files::current_dir())?;
        if self.last || picks.picks.is_empty() {
            picks = picks.latest(!self.targets.is_empty(), &|_| false)?;
        }
        place::print_notes(&picks.notes);
        let flags = self.settings.settings();
        Planner { load: &|name| workspace.problem(name, &flags), wanted_cases: &self.case }.plan(picks.picks)
    }

    fn plan_folder(&self, dir: &Path, config: &Config, workspace: Option<&Workspace>) -> Result<Plan> {
        let problem = workspace::problem_in(dir, config, &self.settings.settings())?;
        let mut picks = Vec::new();
        if let Some(command) = &self.command {
            let words = shlex::split(command).context("--command has a quote that is not closed")?;
            Program::from_words(&words)?;
            ensure!(
                problem.input_file.is_none() && problem.output_file.is_none(),
                "--command runs in the current folder, where input_file and output_file would overwrite your files; give a source file instead"
            );
            let solution = Solution {
                problem: problem.name.clone(),
                variant: "command".to_owned(),
                origin: Origin::Command(words),
                discovered: false,
            };
            picks.push(Pick { solution, named: true });
        }
        for target in &self.targets {
            match workspace.filter(|_| !Path::new(target).is_file()) {
                Some(workspace) => {
                    picks.extend(workspace.pick(std::slice::from_ref(target), files::current_dir())?.picks)
                }
                None => {
                    picks.push(Pick { solution: config.loose_solution(Path::new(target), &problem.name)?, named: true })
                }
            }
        }
        ensure!(!picks.is_empty(), "--cases needs something to judge; add a source file, or --command CMD");
        Planner { load: &|_| Ok(problem.clone()), wanted_cases: &self.case }.plan(picks)
    }

    fn reporter(&self) -> Box<dyn Reporter> {
        let mut flags = Vec::new();
        flags.extend(self.command.iter().flat_map(|command| ["--command".to_owned(), command.clone()]));
        flags.extend(self.settings.rerun_flags(self.cases.as_deref(), &self.build));
        match self.format {
            Format::Human => Box::new(Human::new(Some(Rerun { flags }), self.verbose)),
            Format::Json => Box::new(Json::default()),
            Format::Junit => Box::new(Junit::default()),
        }
    }
}
