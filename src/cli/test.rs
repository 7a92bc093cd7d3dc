//! `judge test`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::options::{Build, Jobs, SettingFlags};
use super::surroundings::Surroundings;
use super::{place, watching};
use crate::build::Program;
use crate::files;
use crate::jobs::practice::Practice;
use crate::jobs::watch::Failure;
use crate::model::{Entry, Event, Origin, Reporter, Solution, SolutionResult, Verdict};
use crate::process::Cancel;
use crate::report::practice::print_try;
use crate::report::{Human, Json, Junit, Rerun, WithProgress, console};
use crate::session::{self, Options, Session};
use crate::workspace::{self, Config, Pick, Plan, Planner, Settings, Workspace};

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
    pub last: bool,
    /// Run only the cases that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// Take the cases from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Judge this command; it is split into words and never given to a shell
    #[arg(long, value_name = "CMD", requires = "cases", conflicts_with_all = ["targets", "debug"])]
    command: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Judge again whenever a solution, a case or a setting changes
    #[arg(short, long)]
    watch: bool,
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

/// A run that is ready to start.
pub struct Round {
    pub here: Surroundings,
    pub plan: Plan,
}

pub struct Judged {
    exit_code: u8,
    pub failures: HashSet<Failure>,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        if self.watch {
            return watching::run(self);
        }
        let round = self.plan()?;
        Ok(self.judge(&round, &self.session(&round, Cancel::default())?)?.exit_code)
    }

    pub fn plan(&self) -> Result<Round> {
        let here = Surroundings::of(self.targets.first())?;
        let plan = match &self.cases {
            Some(dir) => self.plan_folder(dir, here.config(), here.workspace())?,
            None => self.plan_workspace(here.workspace().context(place::NO_WORKSPACE)?)?,
        };
        Ok(Round { here, plan })
    }

    pub fn session(&self, round: &Round, cancel: Cancel) -> Result<Session> {
        place::session(round.here.workspace(), self.build.profile(), cancel)
    }

    pub fn judge(&self, Round { here, plan }: &Round, session: &Session) -> Result<Judged> {
        place::print_notes(&plan.notes);
        let (mut reporter, mut failures, mut results) =
            (WithProgress::new(self.reporter()), HashSet::new(), Vec::new());
        let mut observer = |event: Event| {
            match event {
                Event::Case(entry, case) if case.verdict.is_failure() => {
                    _ = failures.insert((entry.solution.name(), Some(case.name.clone())))
                }
                Event::Solution(entry, result) => {
                    failures.extend((!result.ok).then(|| (entry.solution.name(), None)));
                    results.push(result.clone());
                }
                _ => {}
            }
            reporter.report(event);
        };
        let options = Options { jobs: self.jobs.count(), fail_fast: self.fail_fast };
        let summary = session::run(session, &plan.entries, options, &mut observer)?;
        if summary.judged_nothing() {
            console::error(
                "nothing was judged: every case was skipped, or had nothing to be compared with",
            );
        }
        if let Some(workspace) = here.workspace().filter(|_| self.cases.is_none()) {
            // A new solution always means a compile, so a warm run of one problem can skip the walk.
            if self.targets.is_empty() || session.builder.has_compiled() {
                place::list_binaries(workspace);
            }
            // Trouble with the history must not change what the verdicts say.
            self.count_tries(workspace, &plan.entries, &results)
                .unwrap_or_else(|error| console::note(&format!("{error:#}")));
        }
        Ok(Judged { exit_code: summary.exit_code(), failures })
    }

    fn count_tries(
        &self,
        workspace: &Workspace,
        entries: &[Entry],
        results: &[SolutionResult],
    ) -> Result<()> {
        let (mut practice, is_faithful) = (
            Practice::load(workspace)?,
            !self.build.debug && self.settings.settings() == Settings::default(),
        );
        for (entry, result) in entries.iter().zip(results) {
            if is_faithful && let Some(counted) = practice.count_try(entry, result)? {
                print_try(&counted);
            } else if result.verdict == Verdict::Ac && practice.is_unfinished(&entry.solution) {
                console::note(
                    "the practice clock stops only on all cases, with no setting overridden and no --debug",
                );
            }
        }
        Ok(())
    }

    fn plan_workspace(&self, workspace: &Workspace) -> Result<Plan> {
        let mut picks = workspace.pick(&self.targets, files::current_dir())?;
        if self.last || picks.picks.is_empty() {
            picks = picks.latest(!self.targets.is_empty(), &|_| false)?;
        }
        let flags = self.settings.settings();
        let mut plan = Planner::new(Some(workspace), &self.case)
            .plan(picks.picks, &|name| workspace.problem(name, &flags))?;
        plan.notes.splice(..0, picks.notes);
        if let Ok(practice) = Practice::load(workspace) {
            practice.set_aside(
                &mut plan.entries,
                !self.targets.is_empty()
                    || workspace.problem_around(files::current_dir())?.is_some(),
            );
        }
        Ok(plan)
    }

    fn plan_folder(
        &self,
        dir: &Path,
        config: &Config,
        workspace: Option<&Workspace>,
    ) -> Result<Plan> {
        let problem = workspace::problem_in(dir, config, &self.settings.settings())?;
        let mut picks = Vec::new();
        if let Some(command) = &self.command {
            let words =
                shlex::split(command).context("--command has a quote that is not closed")?;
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
                Some(workspace) => picks.extend(
                    workspace.pick(std::slice::from_ref(target), files::current_dir())?.picks,
                ),
                None => picks.push(Pick {
                    solution: config.loose_solution(Path::new(target), &problem.name)?,
                    named: true,
                }),
            }
        }
        ensure!(
            !picks.is_empty(),
            "--cases needs something to judge; add a source file, or --command CMD"
        );
        Planner::new(workspace, &self.case).plan(picks, &|_| Ok(problem.clone()))
    }

    fn reporter(&self) -> Box<dyn Reporter> {
        let mut flags = Vec::new();
        flags.extend(
            self.command.iter().flat_map(|command| ["--command".to_owned(), command.clone()]),
        );
        flags.extend(self.settings.rerun_flags(self.cases.as_deref(), &self.build));
        match self.format {
            Format::Human => Box::new(Human::new(Some(Rerun { flags }), self.verbose)),
            Format::Json => Box::new(Json::default()),
            Format::Junit => Box::new(Junit::default()),
        }
    }
}
