//! `judge libtest`: the workspace's cases as tests, for `cargo test` and cargo-nextest.

use std::ffi::OsString;
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::Result;
use clap::Parser;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use super::place;
use crate::build::{Profile, missing_tool};
use crate::jobs::practice::Practice;
use crate::model::{Case, Entry, Event, Mode, Problem, Readiness, Reporter, Verdict};
use crate::process::Cancel;
use crate::report::{Human, Rerun};
use crate::session::{self, Options, Session};
use crate::sync::lock;
use crate::text::escape;
use crate::workspace::{Pick, Planner, Settings, Workspace};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// libtest's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

#[derive(Parser)]
struct Libtest {
    #[command(flatten)]
    args: Arguments,
    /// A test runs if any filter matches
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
}

/// Made by the first test that runs, so that listing builds nothing.
type SharedSession =
    LazyLock<Result<Session, String>, Box<dyn FnOnce() -> Result<Session, String> + Send>>;

impl Args {
    pub fn run(&self) -> Result<u8> {
        let Libtest { mut args, more_filters } =
            Libtest::parse_from(std::iter::once("judge libtest".into()).chain(self.args.clone()));
        let filters: Vec<_> = args.filter.iter().cloned().chain(more_filters).collect();
        let workspace = place::workspace()?;
        let load = |name: &str| workspace.problem(name, &Settings::default());
        let mut plan =
            Planner::new(Some(&workspace), &[]).plan(picks(&workspace, &args, &filters)?, &load)?;
        Practice::load(&workspace)?.set_aside(&mut plan.entries, false);
        if !args.list {
            place::print_notes(&plan.notes);
        }

        let open = move || {
            place::session(Some(&workspace), Profile::Contest, Cancel::default())
                .map_err(|error| format!("{error:#}"))
        };
        let session: Arc<SharedSession> = Arc::new(LazyLock::new(Box::new(open)));
        let mut trials: Vec<_> = plan
            .entries
            .iter()
            .flat_map(|entry| trials(entry, &session, args.list || args.ignored))
            .collect();
        if filters.len() > 1 {
            args.filter = None;
            trials.retain(|trial| {
                filters.iter().any(|filter| {
                    if args.exact { trial.name() == filter } else { trial.name().contains(filter) }
                })
            });
        }
        Ok(if libtest_mimic::run(&args, trials).has_failed() { 101 } else { 0 })
    }
}

/// cargo-nextest starts a process for each test, which then need not read the whole workspace.
fn picks(workspace: &Workspace, args: &Arguments, filters: &[String]) -> Result<Vec<Pick>> {
    let of_one_problem = match filters {
        [name] if args.exact => {
            workspace.solutions_of(name.split("::").next().unwrap_or_default())?
        }
        _ => Vec::new(),
    };
    let solutions =
        if of_one_problem.is_empty() { workspace.all_solutions()? } else { of_one_problem };
    Ok(solutions.into_iter().map(|solution| Pick { solution, named: false }).collect())
}

/// A case with no answer is run all the same, as it may crash, unless `sets_aside_unjudged`.
fn trials(entry: &Entry, session: &Arc<SharedSession>, sets_aside_unjudged: bool) -> Vec<Trial> {
    let name = format!("{}::{}", entry.solution.problem, entry.solution.variant);
    let trial = |name: String, entry: Entry, is_ignored| {
        let session = session.clone();
        Trial::ignorable_test(escape::line(name), move || judge(session.as_ref().as_ref()?, entry))
            .with_ignored_flag(is_ignored)
    };
    let (Readiness::Ready(problem) | Readiness::Skipped(problem, _)) = &entry.readiness else {
        return vec![trial(name, entry.clone(), false)];
    };
    let sources = [
        entry.solution.source(),
        problem.helpers.checker.as_ref(),
        problem.helpers.interactor.as_ref(),
    ];
    let is_skipped = matches!(entry.readiness, Readiness::Skipped(..))
        || sources.into_iter().flatten().any(|source| missing_tool(&source.language).is_some());
    if entry.expectation.is_failure() || problem.cases.is_empty() {
        return vec![trial(name, entry.clone(), is_skipped)];
    }
    let without_cases = Problem { cases: Vec::new(), ..Problem::clone(problem) };
    let for_case = |case: &Case| {
        let alone = Arc::new(Problem { cases: vec![case.clone()], ..without_cases.clone() });
        let readiness = if let Readiness::Skipped(_, reason) = &entry.readiness {
            Readiness::Skipped(alone, reason.clone())
        } else {
            Readiness::Ready(alone)
        };
        let is_judged = entry.has_checker()
            || problem.interactive
            || (case.expected.is_some() && case.rules.comparison.mode() != Mode::None);
        trial(
            format!("{name}::{}", case.name),
            Entry { readiness, ..entry.clone() },
            is_skipped || (sets_aside_unjudged && !is_judged),
        )
    };
    problem.cases.iter().map(for_case).collect()
}

fn judge(session: &Session, entry: Entry) -> Result<Completion, Failed> {
    let report = Arc::new(Mutex::new(String::new()));
    let written = report.clone();
    let mut human = Human::new(Some(Rerun::default()), false)
        .printing_with(move |text| lock(&written).push_str(text));
    let mut outcome = Ok(Completion::Completed);
    let mut reporter = |event: Event| match event {
        Event::Solution(_, result) if result.verdict == Verdict::Je && result.message.is_some() => {
            outcome =
                Err(escape::lines_in_colour(result.message.as_deref().unwrap_or_default()).into());
        }
        Event::Solution(_, result) if !result.verdict.is_judged() => {
            outcome = Ok(Completion::ignored_with(escape::line(
                result.message.as_deref().unwrap_or("nothing to judge the output by"),
            )));
        }
        Event::Solution(_, result) if !result.ok => {
            human.report(event);
            outcome = Err(lock(&report).trim_end().into());
        }
        _ => human.report(event),
    };
    session::run(session, &[entry], Options { jobs: 1, fail_fast: false }, &mut reporter)?;
    outcome
}
