//! Joins the picked solutions to their problems' cases.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::{Pick, Workspace, directives};
use crate::files::{self, shown};
use crate::model::{Entry, Expectation, Problem, Readiness};
use crate::text::words::suggest;

#[derive(Default)]
pub struct Plan {
    pub entries: Vec<Entry>,
    pub notes: Vec<String>,
}

/// A problem with only the wanted cases, and whether any were left out.
type Loaded = Result<(Arc<Problem>, bool), String>;

pub struct Planner<'a> {
    /// It knows the templates.
    pub workspace: Option<&'a Workspace>,
    /// Names or patterns of the cases to run; none means all.
    pub wanted_cases: &'a [String],
    pub allows_no_cases: bool,
}

impl<'a> Planner<'a> {
    pub fn new(workspace: Option<&'a Workspace>, wanted_cases: &'a [String]) -> Self {
        Self { workspace, wanted_cases, allows_no_cases: false }
    }

    pub fn plan(&self, picks: Vec<Pick>, load: &dyn Fn(&str) -> Result<Problem>) -> Result<Plan> {
        let mut plan = Plan::default();
        let mut problems: HashMap<String, Loaded> = HashMap::new();
        let (mut unmatched, mut all_cases) = (self.wanted_cases.to_vec(), Vec::new());
        for pick in picks {
            let loaded = problems.entry(pick.solution.problem.clone()).or_insert_with_key(|name| {
                let mut problem = load(name).map_err(|error| format!("{error:#}"))?;
                plan.notes.append(&mut problem.notes);
                let total = problem.cases.len();
                if !self.wanted_cases.is_empty() {
                    all_cases.extend(problem.cases.iter().map(|case| case.name.clone()));
                    unmatched.retain(|wanted| {
                        !problem.cases.iter().any(|case| case_matches(wanted, &case.name))
                    });
                    problem.cases.retain(|case| {
                        self.wanted_cases.iter().any(|wanted| case_matches(wanted, &case.name))
                    });
                }
                let partial = problem.cases.len() < total;
                Ok((Arc::new(problem), partial))
            });
            let is_filtered_out = !self.wanted_cases.is_empty()
                && loaded.as_ref().is_ok_and(|(problem, _)| problem.cases.is_empty());
            plan.entries.extend((!is_filtered_out).then(|| self.entry(pick, loaded)));
        }
        if let Some(wanted) = unmatched.first().filter(|_| problems.values().all(Result::is_ok)) {
            bail!("no case matches `{wanted}`; {}", suggest(wanted, &all_cases));
        }
        Ok(plan)
    }

    fn entry(&self, Pick { solution, named }: Pick, loaded: &Loaded) -> Entry {
        let mut expectation = Expectation::default();
        let mut set_up = || {
            let (problem, _) = loaded.clone().map_err(|message| anyhow!(message))?;
            if let Some(source) = solution.source() {
                let text = files::read_text(&source.path)?;
                let directives = directives::read(&source.path, &text)?;
                expectation = directives.expectation;
                if directives.skip && !named {
                    return Ok(Readiness::Skipped(
                        problem,
                        "marked `judge: skip`; name it to run it".to_owned(),
                    ));
                }
                if !named
                    && self
                        .workspace
                        .is_some_and(|workspace| workspace.is_unedited_template(source, &text))
                {
                    return Ok(Readiness::Skipped(
                        problem,
                        "still the unedited template".to_owned(),
                    ));
                }
            }
            if let Some(reason) = missing_interactor(&problem) {
                return Ok(Readiness::Skipped(problem, reason));
            }
            if problem.cases.is_empty() && !self.allows_no_cases {
                bail!(
                    "{} has no cases; add {} with its answer in 1.out, or use `judge add`",
                    problem.name,
                    shown(&problem.dir.join("1.in"))
                );
            }

            Ok(Readiness::Ready(problem))
        };
        let readiness = set_up().unwrap_or_else(|error| Readiness::Broken(format!("{error:#}")));
        Entry { solution, named, expectation, partial: matches!(loaded, Ok((_, true))), readiness }
    }
}

/// Why an interactive problem cannot be judged, if so.
pub fn missing_interactor(problem: &Problem) -> Option<String> {
    let example = || shown(&problem.dir.join("interactor.rs"));
    problem
        .lacks_interactor()
        .then(|| format!("it is interactive and has no interactor; add one, like {}", example()))
}

fn case_matches(wanted: &str, name: &str) -> bool {
    [Some(wanted), wanted.strip_suffix(".in")].contains(&Some(name))
        || glob::Pattern::new(wanted).is_ok_and(|pattern| pattern.matches(name))
}
