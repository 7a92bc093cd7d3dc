//! `judge test`: judges solutions on their stored cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::OnProgress;
use super::practice::{Practice, Try};
use super::prepare::Preparer;
use super::{manifest, scores};
use crate::build::{Profile, Program};
use crate::files;
use crate::model::{
    Entry, Event, Origin, Problem, Readiness, Reporter, Solution, SolutionResult, Summary, Verdict,
};
use crate::process::Cancel;
use crate::session::{Schedule, Session};
use crate::text::shell;
use crate::workspace::{
    Location, NO_SOLUTION, NO_WORKSPACE, OnNote, Pick, Plan, Planner, Settings, Suitability,
    Workspace, problem_in, save_settings,
};

pub struct Options {
    pub targets: Vec<String>,
    /// Take only the most recently edited solution.
    pub last: bool,
    /// Names or patterns of the cases to run; none means all.
    pub wanted_cases: Vec<String>,
    /// A folder to take the problem from, in place of the workspace's.
    pub cases_dir: Option<PathBuf>,
    /// A command line to judge beside any targets.
    pub command: Option<String>,
    pub jobs: usize,
    pub fail_fast: bool,
    pub profile: Profile,
    pub settings: Settings,
}

/// A run that is ready to start.
pub struct TestRun<'a> {
    options: &'a Options,
    pub location: Location,
    pub plan: Plan,
}

pub struct Outcome {
    pub summary: Summary,
    /// What the run meant for the practice attempts in it.
    pub tries: Vec<Try>,
}

impl<'a> TestRun<'a> {
    pub fn plan(options: &'a Options) -> Result<Self> {
        let location = Location::of(options.targets.first().map(String::as_str))?;
        let plan = match &options.cases_dir {
            Some(dir) => plan_folder(options, dir, &location)?,
            None => plan_workspace(options, location.workspace().context(NO_WORKSPACE)?)?,
        };
        Ok(Self { options, location, plan })
    }

    /// Plans, and first makes what a problem still lacks. One that cannot be prepared breaks only
    /// its own entries.
    pub fn prepare(options: &'a Options, on_progress: OnProgress, on_note: OnNote) -> Result<Self> {
        let run = Self::plan(options)?;
        let preparer =
            Preparer { location: &run.location, jobs: options.jobs, on_progress, on_note };
        let mut outcomes = HashMap::new();
        for problem in run.plan.entries.iter().filter_map(|entry| entry.problem()) {
            if problem.preparation.is_needed() && !problem.lacks_interactor() {
                outcomes.entry(&problem.dir).or_insert_with(|| preparer.prepare(problem));
            }
        }
        if outcomes.is_empty() {
            return Ok(run);
        }
        let mut prepared = Self::plan(options)?;
        for entry in &mut prepared.plan.entries {
            if let Some(Err(error)) = entry.problem().and_then(|problem| outcomes.get(&problem.dir))
            {
                entry.readiness = Readiness::Broken(format!("{error:#}"));
            }
        }
        Ok(prepared)
    }

    /// Writes the flags' settings into the one problem's file. Gives its path and the new lines.
    pub fn save_settings(&self) -> Result<(PathBuf, Vec<String>)> {
        let settings = &self.options.settings;
        ensure!(
            *settings != Settings::default(),
            "--save has nothing to save; add a setting, like --tolerance 1e-6"
        );
        let mut problems = self.plan.entries.iter().filter_map(|entry| entry.problem());
        let problem =
            problems.next().context("nothing was saved, as the problem cannot be read")?;
        ensure!(
            problems.all(|other| other.dir == problem.dir),
            "--save would change several problems; name one, like `judge test {} … --save`",
            problem.name
        );
        save_settings(problem, settings)
    }

    pub fn session(&self, cancel: Cancel) -> Result<Session> {
        Session::new(self.location.root(), self.options.profile, cancel)
    }

    /// Judges the entries, and then brings the workspace's own files up to date.
    pub fn judge_and_record(
        &self,
        session: &Session,
        reporter: &mut dyn Reporter,
        on_note: OnNote,
    ) -> Result<Outcome> {
        let options = self.options;
        for note in &self.plan.notes {
            on_note(note);
        }
        let schedule =
            Schedule { fail_fast: options.fail_fast, ..Schedule::new(session, options.jobs) };
        let counts = has_real_rules(options.profile, &options.settings);
        let mut with_standing = |event: &Event| {
            reporter.report(add_standing(event, counts, on_note).as_ref().unwrap_or(event));
        };
        let judged = schedule.run(&self.plan.entries, &mut with_standing)?;

        let mut tries = Vec::new();
        if let Some(workspace) = self.location.workspace()
            && options.cases_dir.is_none()
        {
            self.update_manifest(workspace, session, on_note);
            // Trouble with the history must not change what the verdicts say.
            match self.record_tries(workspace, &judged.results, on_note) {
                Ok(recorded) => tries = recorded,
                Err(error) => on_note(&format!("{error:#}")),
            }
        }
        Ok(Outcome { summary: judged.summary, tries })
    }

    /// Listing the Rust solutions in Cargo.toml means reading every problem's folder. A run of a
    /// few targets that compiled nothing has met no new solution, and is spared that time.
    fn update_manifest(&self, workspace: &Workspace, session: &Session, on_note: OnNote) {
        if self.options.targets.is_empty() || session.project.builder.has_compiled() {
            manifest::update(&workspace.root, on_note);
        }
    }

    /// Adds the results of practice attempts to the history.
    fn record_tries(
        &self,
        workspace: &Workspace,
        results: &[SolutionResult],
        on_note: OnNote,
    ) -> Result<Vec<Try>> {
        let mut practice = Practice::load(workspace)?;

        let mut tries = Vec::new();
        for (entry, result) in self.plan.entries.iter().zip(results) {
            if has_real_rules(self.options.profile, &self.options.settings)
                && let Some(counted) = practice.count_try(entry, result)?
            {
                tries.push(counted);
            } else if result.verdict == Verdict::Ac && practice.is_unfinished(&entry.solution) {
                on_note(
                    "the practice clock stops only on all cases, with no setting overridden and \
                     no --debug",
                );
            }
        }
        Ok(tries)
    }
}

/// Whether the solutions run as the online judge would run them. `flags` are the user's overrides.
pub(super) fn has_real_rules(profile: Profile, flags: &Settings) -> bool {
    profile == Profile::Contest && *flags == Settings::default()
}

/// Gives a new event for the end of a solution that has raw scores.
fn add_standing(event: &Event, counts: bool, on_note: OnNote) -> Option<Event> {
    let Event::Solution(entry, result) = event else { return None };
    // Trouble with the history must not change what the verdicts say.
    let standing = scores::standing(entry, result, counts, on_note)
        .inspect_err(|error| on_note(&format!("{error:#}")))
        .ok()??;
    let result = SolutionResult { standing: Some(standing), ..(**result).clone() };
    Some(Event::Solution(entry.clone(), Box::new(result)))
}

fn plan_workspace(options: &Options, workspace: &Workspace) -> Result<Plan> {
    let has_target = !options.targets.is_empty();
    let mut picks = workspace.pick(&options.targets)?;
    ensure!(!picks.picks.is_empty(), NO_SOLUTION);
    if options.last {
        picks = picks.latest(has_target, &|_| Suitability::Good)?;
    }
    let planner = Planner::new(Some(workspace), &options.wanted_cases);
    let mut plan = planner.plan(picks.picks, &|name| workspace.problem(name, &options.settings))?;
    plan.notes = [picks.notes, plan.notes].concat();
    let names_a_problem = has_target || workspace.problem_around(files::current_dir())?.is_some();
    set_aside_attempts(workspace, &mut plan.entries, names_a_problem);
    Ok(plan)
}

/// A history that cannot be read gets its note after the run.
fn set_aside_attempts(workspace: &Workspace, entries: &mut [Entry], names_a_problem: bool) {
    if let Ok(practice) = Practice::load(workspace) {
        practice.set_aside(entries, names_a_problem);
    }
}

fn plan_folder(options: &Options, dir: &Path, location: &Location) -> Result<Plan> {
    let problem = problem_in(dir, location.config(), &options.settings)?;
    let mut picks = Vec::new();
    if let Some(command) = &options.command {
        picks.push(Pick { solution: command_as_solution(command, &problem)?, named: true });
    }
    for target in &options.targets {
        let path = Path::new(target);
        if let Some(workspace) = location.workspace()
            && !path.is_file()
        {
            picks.extend(workspace.pick(std::slice::from_ref(target))?.picks);
        } else {
            let solution = location.config().loose_solution(path, &problem.name)?;
            picks.push(Pick { solution, named: true });
        }
    }
    ensure!(
        !picks.is_empty(),
        "--cases needs something to judge; add a source file, or --command CMD"
    );
    Planner::new(location.workspace(), &options.wanted_cases).plan(picks, &|_| Ok(problem.clone()))
}

fn command_as_solution(command: &str, problem: &Problem) -> Result<Solution> {
    let words = shell::split(command).context("--command has a quote that is not closed")?;
    // A program that is not there is a mistake in the command line, and no verdict.
    Program::from_words(&words)?;
    ensure!(
        problem.input_file.is_none() && problem.output_file.is_none(),
        "--command runs in the current folder, where input_file and output_file would overwrite \
         your files; give a source file instead"
    );
    Ok(Solution {
        problem: problem.name.clone(),
        variant: "command".to_owned(),
        origin: Origin::Command(words),
        discovered: false,
    })
}
