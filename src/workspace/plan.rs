//! Joins the picked solutions to their problems' cases.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::cases::matches;
use super::directives::{self, Directives};
use super::found;
use super::root::Workspace;
use super::targets::Pick;
use crate::files::{self, shown};
use crate::model::{Entry, Expectation, Problem, Readiness};
use crate::text::words::suggest;

#[derive(Default)]
pub struct Plan {
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

pub struct Planner<'a> {
    /// The workspace tells an unedited template from a solution.
    pub workspace: Option<&'a Workspace>,
    /// Names or patterns of the cases to run; none means all.
    pub wanted_cases: &'a [String],
    pub allows_no_cases: bool,
}

/// A problem with only the wanted cases.
struct Selection {
    problem: Arc<Problem>,
    /// The names of all its cases, wanted or not.
    all_cases: Vec<String>,
    subtask_names: Vec<String>,
}

impl Selection {
    fn has_no_case(&self) -> bool {
        self.problem.cases.is_empty() && self.problem.preparation.cases.is_empty()
    }
}

impl<'a> Planner<'a> {
    pub fn new(workspace: Option<&'a Workspace>, wanted_cases: &'a [String]) -> Self {
        Self { workspace, wanted_cases, allows_no_cases: false }
    }

    /// `load` gives a problem by its name. One that is in error breaks only its own entries.
    pub fn plan(&self, picks: Vec<Pick>, load: &dyn Fn(&str) -> Result<Problem>) -> Result<Plan> {
        let mut plan = Plan::default();
        let mut selections: HashMap<String, Result<Selection>> = HashMap::new();
        for pick in picks {
            let selection =
                selections.entry(pick.solution.problem.clone()).or_insert_with_key(|name| {
                    let mut problem = load(name)?;
                    plan.notes.append(&mut problem.notes);
                    Ok(self.select_cases(problem))
                });
            match selection {
                Ok(selection) if self.has_filter() && selection.has_no_case() => {}
                Ok(selection) => plan.entries.push(self.entry(pick, selection)),
                Err(error) => plan.entries.push(broken_entry(pick, error)),
            }
        }
        if selections.values().all(Result::is_ok) {
            self.check_filters_match(selections.values().flatten())?;
        }
        Ok(plan)
    }

    fn has_filter(&self) -> bool {
        !self.wanted_cases.is_empty()
    }

    fn select_cases(&self, mut problem: Problem) -> Selection {
        let missing = problem.preparation.cases.iter().map(|case| case.name.clone());
        let all_cases = problem.cases.iter().map(|case| case.name.clone()).chain(missing).collect();
        let subtask_names = problem.subtasks.iter().map(|each| each.name.clone()).collect();
        if self.has_filter() {
            let found = self.wanted_cases.iter().find_map(|word| found::case_for(&problem, word));
            // Some of the cases say nothing of the points.
            let mut subtasks = take(&mut problem.subtasks);
            let is_wanted =
                |name: &str| self.wanted_cases.iter().any(|wanted| matches(wanted, name));
            subtasks.retain(|subtask| is_wanted(&subtask.name));
            problem.cases.retain(|case| {
                is_wanted(&case.name)
                    || subtasks.iter().any(|subtask| subtask.cases.contains(&case.name))
            });
            problem.cases.extend(found);
            problem.spare_no_solution();
        }
        Selection { problem: Arc::new(problem), all_cases, subtask_names }
    }

    fn check_filters_match<'s>(
        &self,
        selections: impl Iterator<Item = &'s Selection> + Clone,
    ) -> Result<()> {
        let has_found = selections.clone().any(|each| each.problem.has_unconfirmed_case());
        let mut names: Vec<_> =
            selections.flat_map(|each| each.all_cases.iter().chain(&each.subtask_names)).collect();
        for wanted in self.wanted_cases {
            if names.iter().any(|name| matches(wanted, name)) {
                continue;
            }
            if !found::may_be_meant_by(wanted) {
                names.sort();
                bail!("no case matches `{wanted}`; {}", suggest(wanted, &names));
            }
            ensure!(has_found, found::NONE);
        }
        Ok(())
    }

    fn entry(&self, pick: Pick, selection: &Selection) -> Entry {
        let problem = selection.problem.clone();
        let directives = match self.directives_of(&pick) {
            Ok(directives) => directives,
            Err(error) => return broken_entry(pick, &error),
        };
        let partial =
            problem.cases.len() < selection.all_cases.len() || problem.has_unconfirmed_case();
        let own_reason = directives.skip.filter(|_| !pick.named).map(str::to_owned);
        let readiness = match own_reason {
            Some(reason) => Readiness::Skipped(problem, reason),
            None if problem.drafts.interactor.is_some() && problem.cases.is_empty() => {
                let reason = "it has no cases; `judge check` tries it with the drafted interactor";
                Readiness::Skipped(problem, reason.to_owned())
            }
            None if problem.lacks_own_interactor() => Readiness::Ready(problem),
            None if problem.preparation.is_needed() => Readiness::Unprepared(problem),
            None if directives.expectation.is_about_points()
                && !problem.is_scored()
                && !self.has_filter() =>
            {
                Readiness::Broken(format!(
                    "{} expects points, but no group in its problem.toml has any; add them, like \
         [group.\"small-*\"] with points = 30",
                    pick.solution.name()
                ))
            }
            None if problem.cases.is_empty() && !self.allows_no_cases => {
                Readiness::Broken(format!(
                    "{} has no cases; add {} with its answer in 1.out, or use `judge add`",
                    problem.name,
                    shown(&problem.dir.join("1.in"))
                ))
            }
            None => Readiness::Ready(problem),
        };
        let Pick { solution, named } = pick;
        Entry { solution, named, expectation: directives.expectation, partial, readiness }
    }

    /// An unedited template is skipped as if it said so.
    fn directives_of(&self, pick: &Pick) -> Result<Directives> {
        let Some(source) = pick.solution.source() else { return Ok(Directives::default()) };
        let text = files::read_text(&source.path)?;
        let mut directives = directives::read(&source.path, &text)?;
        if self
            .workspace
            .is_some_and(|workspace| workspace.is_unedited_template(&pick.solution, &text))
        {
            directives.skip.get_or_insert("still the unedited template");
        }
        Ok(directives)
    }
}

fn broken_entry(pick: Pick, error: &anyhow::Error) -> Entry {
    // The report still says what was expected of it.
    let directives = pick.solution.source().and_then(|source| directives::of(source).ok());
    Entry {
        expectation: directives.map_or_else(Expectation::default, |read| read.expectation),
        solution: pick.solution,
        named: pick.named,
        partial: false,
        readiness: Readiness::Broken(format!("{error:#}")),
    }
}
