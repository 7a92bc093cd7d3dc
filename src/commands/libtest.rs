//! Cuts a workspace into tests, one for each solution and case, and runs them.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};

use super::Context;
use super::practice::Practice;
use crate::build::Profile;
use crate::events::Events;
use crate::language::missing_tool;
use crate::model::{Case, Entry, Mode, Problem, Readiness, SolutionResult};
use crate::process::Cancel;
use crate::session::{Schedule, Session};
use crate::workspace::{Pick, Planner, Settings};

pub struct Test {
    /// Like `problem::variant::case`.
    pub name: String,
    pub entry: Entry,
    pub is_skipped: bool,
    /// False for a case that can only be seen to crash or break a limit.
    pub judges_output: bool,
}

pub struct Tests {
    pub tests: Vec<Test>,
    pub notes: Vec<String>,
    pub runner: Runner,
}

pub struct Runner {
    root: PathBuf,
    cancel: Cancel,
    /// Made by the first test that runs, so that listing builds nothing.
    session: OnceLock<Result<Session>>,
}

impl Runner {
    pub fn judge(&self, entry: Entry, events: Events) -> Result<SolutionResult> {
        let open = || Session::new(&self.root, Some(&self.root), Profile::Contest, &self.cancel);
        let session =
            self.session.get_or_init(open).as_ref().map_err(|error| anyhow!("{error:#}"))?;
        Ok(Schedule::new(session, events, 1).run(&[entry])?.results.remove(0))
    }
}

/// With `exact_name`, only that test's problem is read: cargo-nextest starts a process for each.
pub fn find(exact_name: Option<&str>, context: &Context) -> Result<Tests> {
    let workspace = &context.workspace()?;
    let mut solutions = Vec::new();
    if let Some((problem, _)) = exact_name.and_then(|name| name.split_once("::")) {
        solutions = workspace.solutions_of(problem)?;
    }
    if solutions.is_empty() {
        solutions = workspace.all_solutions()?;
    }
    let picks = solutions.into_iter().map(|solution| Pick { solution, named: false }).collect();
    let load = |name: &str| workspace.problem(name, &Settings::default());
    let mut plan = Planner::new(Some(workspace), &[]).plan(picks, &load)?;
    Practice::load(workspace)?.set_aside(&mut plan.entries, false);
    let (root, cancel) = (workspace.root.clone(), context.cancel.clone());
    let runner = Runner { root, cancel, session: OnceLock::new() };
    Ok(Tests { tests: plan.entries.iter().flat_map(tests_of).collect(), notes: plan.notes, runner })
}

fn tests_of(entry: &Entry) -> Vec<Test> {
    let name = format!("{}::{}", entry.solution.problem, entry.solution.variant);
    let is_skipped = matches!(entry.readiness, Readiness::Skipped(..) | Readiness::Unprepared(_))
        || lacks_toolchain(entry);
    // A variant that is meant to fail is judged on all its cases together.
    let problem = match entry.problem() {
        Some(problem) if !entry.expectation.is_failure() && !problem.cases.is_empty() => problem,
        _ => return vec![Test { name, entry: entry.clone(), is_skipped, judges_output: true }],
    };
    let without_cases =
        Problem { cases: Vec::new(), subtasks: Vec::new(), ..Problem::clone(problem) };
    let test_of = |case: &Case| Test {
        name: format!("{name}::{}", case.name),
        entry: with_problem(entry, Problem { cases: vec![case.clone()], ..without_cases.clone() }),
        is_skipped: is_skipped || entry.solution.finds_too_large(case),
        judges_output: entry.has_checker()
            || problem.helpers.interactor.is_some()
            || (case.expected.is_some() && case.rules.comparison.mode() != Mode::None),
    };
    problem.cases.iter().map(test_of).collect()
}

fn lacks_toolchain(entry: &Entry) -> bool {
    let Some(problem) = entry.problem() else { return false };
    let helpers = problem.helpers.checker.iter().chain(&problem.helpers.interactor);
    let mut sources = entry.solution.source().into_iter().chain(helpers);
    sources.any(|source| missing_tool(&source.language).is_some())
}

fn with_problem(entry: &Entry, problem: Problem) -> Entry {
    let readiness = match &entry.readiness {
        Readiness::Skipped(_, reason) => Readiness::Skipped(Arc::new(problem), reason.clone()),
        Readiness::Unprepared(_) => Readiness::Unprepared(Arc::new(problem)),
        _ => Readiness::Ready(Arc::new(problem)),
    };
    Entry { readiness, ..entry.clone() }
}
