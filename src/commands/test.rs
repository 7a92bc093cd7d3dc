//! `judge test`: judges solutions on their stored cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};

use super::last_verdict::{Recorder, speaks_for_problem};
use super::practice::Practice;
use super::prepare::Preparer;
use super::{Context, manifest, scores};
use crate::build::{Profile, Program};
use crate::events::Events;
use crate::files::shown;
use crate::model::{Entry, Origin, Problem, Readiness, Solution, SolutionResult, Verdict};
use crate::outcome::practice::Try;
use crate::outcome::{Outcome, Tested};
use crate::session::{OneTest, Schedule, Session, TempCase};
use crate::text::shell;
use crate::workspace::{
    Location, NO_SOLUTION, NO_WORKSPACE, Pick, Plan, Planner, Settings, Suitability, Workspace,
    cases, last_edited, save_settings,
};

#[derive(Default)]
pub struct Options {
    pub targets: Vec<String>,
    /// Take only the most recently edited solution.
    pub last: bool,
    /// Names or patterns of the cases to run; none means all.
    pub wanted_cases: Vec<String>,
    /// Run only this test of the one wanted case. It counts from 1.
    pub test: Option<usize>,
    /// A folder to take the problem from, in place of the workspace's.
    pub cases_dir: Option<PathBuf>,
    /// A command line to judge beside any targets.
    pub command: Option<String>,
    pub jobs: usize,
    pub fail_fast: bool,
    pub profile: Profile,
    pub settings: Settings,
    /// Write the settings into problem.toml.
    pub save: bool,
}

impl Options {
    /// Whether the entry's run goes into the histories of scores and of practice.
    fn counts(&self, entry: &Entry) -> bool {
        has_real_rules(self.profile, &self.settings) && has_only_stored_cases(entry)
    }
}

pub fn test(options: &Options, context: &Context) -> Result<Outcome> {
    let run = TestRun::prepare(options, context)?;
    if options.save {
        let (path, written) = run.save_settings()?;
        context.events.note(format!("saved in {}: {}", shown(&path), written.join(", ")));
    }
    let session = context.session(run.location.root(), options.profile)?;
    run.judge_and_record(&session, context.events).map(Outcome::Tested)
}

/// A run that is ready to start.
pub(super) struct TestRun<'a> {
    options: &'a Options,
    pub location: Location,
    pub plan: Plan,
}

impl<'a> TestRun<'a> {
    pub fn plan(options: &'a Options, context: &Context) -> Result<Self> {
        let location = context.location(options.targets.first().map(String::as_str))?;
        let plan = match &options.cases_dir {
            Some(dir) => plan_folder(options, dir, &location)?,
            None => plan_workspace(options, location.workspace().context(NO_WORKSPACE)?)?,
        };
        Ok(Self { options, location, plan })
    }

    /// Plans, and first makes what a problem still lacks. One that cannot be prepared breaks only
    /// its own entries.
    pub fn prepare(options: &'a Options, context: &Context) -> Result<Self> {
        let run = Self::plan(options, context)?;
        let preparer = Preparer { location: &run.location, jobs: options.jobs, context };
        let mut outcomes = HashMap::new();
        for problem in run.plan.entries.iter().filter_map(|entry| entry.problem()) {
            if problem.preparation.is_needed() && !problem.lacks_own_interactor() {
                outcomes.entry(&problem.dir).or_insert_with(|| preparer.prepare(problem));
            }
        }
        if outcomes.is_empty() {
            return Ok(run);
        }
        let mut prepared = Self::plan(options, context)?;
        for entry in &mut prepared.plan.entries {
            if let Some(Err(error)) = entry.problem().and_then(|problem| outcomes.get(&problem.dir))
            {
                entry.readiness = Readiness::Broken(format!("{error:#}"));
            }
        }
        Ok(prepared)
    }

    /// Writes the flags' settings into the one problem's file. Gives its path and the new lines.
    fn save_settings(&self) -> Result<(PathBuf, Vec<String>)> {
        let settings = &self.options.settings;
        ensure!(
            *settings != Settings::default(),
            "--save has nothing to save; add a setting, like --tolerance 1e-6"
        );
        let mut problems = self.plan.entries.iter().filter_map(|entry| entry.problem());
        let problem = problems.next().with_context(|| match self.plan.entries.first() {
            Some(Entry { readiness: Readiness::Broken(error), .. }) => {
                format!("nothing was saved: {error}")
            }
            _ => "nothing was saved, as the problem cannot be read".to_owned(),
        })?;
        ensure!(
            problems.all(|other| other.dir == problem.dir),
            "--save would change several problems; name one, like `judge test {} … --save`",
            problem.name
        );
        save_settings(problem, settings)
    }

    /// Judges the entries, and then brings the workspace's own files up to date.
    pub fn judge_and_record(mut self, session: &Session, events: Events) -> Result<Tested> {
        let options = self.options;
        let recorder =
            Recorder::start(&self.location, options.cases_dir.as_deref(), &options.settings);
        events.notes(&self.plan.notes);
        let mut tests_alone = Vec::new();
        if let Some(number) = options.test {
            for entry in &mut self.plan.entries {
                tests_alone.extend(narrow_to_test(entry, number, session, events)?);
            }
        }
        // Trouble with a history must not change what the verdicts say.
        let complete = &|entry: &Entry, result: &mut SolutionResult| match scores::standing(
            entry,
            result,
            options.counts(entry),
            events,
        ) {
            Ok(standing) => result.standing = standing,
            Err(error) => events.note(format!("{error:#}")),
        };
        let usual = Schedule::new(session, events, options.jobs);
        let schedule = Schedule { fail_fast: options.fail_fast, complete, ..usual };
        let judged = schedule.run(&self.plan.entries)?;

        let mut tries = Vec::new();
        if let Some(workspace) = self.location.workspace()
            && options.cases_dir.is_none()
        {
            self.update_manifest(workspace, session, events);
            self.record_verdicts(&recorder, &judged.results);
            match self.record_tries(workspace, &judged.results, events) {
                Ok(recorded) => tries = recorded,
                Err(error) => events.note(format!("{error:#}")),
            }
        }
        let results = self.plan.entries.into_iter().zip(judged.results).collect();
        Ok(Tested { results, summary: judged.summary, tries })
    }

    /// Listing the Rust solutions in Cargo.toml means reading every problem's folder. A run of a
    /// few targets that compiled nothing has met no new solution, and is spared that time.
    fn update_manifest(&self, workspace: &Workspace, session: &Session, events: Events) {
        if self.options.targets.is_empty() || session.project.builder.has_compiled() {
            manifest::update(&workspace.root, events);
        }
    }

    /// Of a problem's solutions, the one that was edited last gives it its verdict. A failure counts
    /// also on some of the cases, or in a debug build.
    fn record_verdicts(&self, recorder: &Recorder, results: &[SolutionResult]) {
        let mut judged: Vec<_> = self.plan.entries.iter().zip(results).collect();
        judged.retain(|(entry, result)| {
            let is_whole = !entry.partial && self.options.profile == Profile::Contest;
            (result.verdict.is_failure() || is_whole && result.verdict != Verdict::Skip)
                && has_only_stored_cases(entry)
                && speaks_for_problem(&entry.solution)
        });
        judged.sort_by_cached_key(|(entry, _)| last_edited(&entry.solution));
        let latest: HashMap<_, _> = judged.iter().map(|it| (&it.0.solution.problem, it)).collect();
        for (entry, result) in latest.into_values() {
            let failed = result.tally.cases.iter().find(|case| case.verdict.is_failure());
            let case = failed.and_then(|it| entry.cases().iter().find(|case| case.name == it.name));
            let input = case.filter(|_| self.options.profile.is_debug()).map(|case| &*case.input);
            recorder.add(&entry.solution, result.verdict, input);
        }
    }

    /// Adds the results of practice attempts to the history.
    fn record_tries(
        &self,
        workspace: &Workspace,
        results: &[SolutionResult],
        events: Events,
    ) -> Result<Vec<Try>> {
        let mut practice = Practice::load(workspace)?;

        let mut tries = Vec::new();
        for (entry, result) in self.plan.entries.iter().zip(results) {
            if self.options.counts(entry)
                && let Some(counted) = practice.count_try(entry, result)?
            {
                tries.push(counted);
            } else if result.verdict == Verdict::Ac && practice.is_unfinished(&entry.solution) {
                events.note(
                    "the practice clock stops only on all cases, with no setting overridden and \
                     no --debug",
                );
            }
        }
        Ok(tries)
    }
}

/// Puts one test in the place of the entry's one case. The files last as long as what it gives.
fn narrow_to_test(
    entry: &mut Entry,
    number: usize,
    session: &Session,
    events: Events,
) -> Result<Option<TempCase>> {
    let Readiness::Ready(problem) = &mut entry.readiness else { return Ok(None) };
    let [case] = &problem.cases[..] else {
        bail!("--test takes one case, and there are {}; name it with --case", problem.cases.len());
    };
    let test = OneTest::of(problem, case, number)?;
    // A solution that cannot be built gets its verdict from the run.
    let Ok(program) = session.solution(&entry.solution, problem) else { return Ok(None) };
    let answer = test.answer(session, &program);
    if answer.is_none() && case.expected.is_some() {
        events.note(format!("cannot tell which lines of the expected output are test {number}'s"));
    }
    let alone = test.case(answer.as_deref())?;
    Arc::make_mut(problem).cases = vec![alone.case.clone()];
    entry.partial = true;
    Ok(Some(alone))
}

/// Whether the solutions run as the online judge would run them. `flags` are the user's overrides.
pub(super) fn has_real_rules(profile: Profile, flags: &Settings) -> bool {
    profile == Profile::Contest && *flags == Settings::default()
}

/// As against a guess, or one test of a case.
fn has_only_stored_cases(entry: &Entry) -> bool {
    entry.cases().iter().all(|case| !case.is_unconfirmed && !case.is_one_test)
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
    let names_a_problem = has_target || workspace.problem_around(&workspace.here)?.is_some();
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
    let problem = location.problem_in(dir, &options.settings)?;
    let mut picks = Vec::new();
    if let Some(command) = &options.command {
        picks.push(Pick {
            solution: command_as_solution(command, &problem, location.here())?,
            named: true,
        });
    }
    for target in &options.targets {
        let path = &location.here().join(target);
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
    let planner = Planner::new(location.workspace(), &options.wanted_cases);
    if cases::sources_of(&problem, location.config()).is_empty() {
        return planner.plan(picks, &|_| Ok(problem.clone()));
    }
    // The folder may hold several problems.
    let mut plan = Plan::default();
    for pick in picks {
        let own = cases::of_solution(problem.clone(), &pick.solution, location.config());
        let Plan { entries, notes } = planner.plan(vec![pick], &|_| Ok(own.clone()))?;
        plan.entries.extend(entries);
        plan.notes = notes;
    }
    Ok(plan)
}

fn command_as_solution(command: &str, problem: &Problem, here: &Path) -> Result<Solution> {
    let words = shell::split(command).context("--command has a quote that is not closed")?;
    // A program that is not there is a mistake in the command line, and no verdict.
    Program::from_words(&words, here)?;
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
