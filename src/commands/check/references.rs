//! The solutions that the one being checked can be compared with, and the choice among them.

use std::cmp::Reverse;

use anyhow::Result;

use super::searches::Check;
use crate::events::Activity;
use crate::files;
use crate::model::{Mode, Role, Solution, Verdict};
use crate::outcome::Subject;
use crate::search::{Reference, find_reference, is_example};
use crate::text::shell::shell_word;
use crate::workspace::directives::{self, is_drafted};
use crate::workspace::{Workspace, is_brute, last_edited};

/// Each of the other variants costs a compile, so only the latest are tried.
const MOST_OTHERS: usize = 3;

#[derive(Default)]
pub struct References {
    /// The problem's own reference.
    pub trusted: Option<Solution>,
    /// A draft comes first, as it shares no mistake with the user's, and then the latest edited.
    others: Vec<Solution>,
    /// The name of a reference that is of no use as it stands.
    pub idle: Option<String>,
}

impl References {
    pub fn of(subject: &Subject, workspace: Option<&Workspace>) -> Result<Self> {
        let Some(workspace) = workspace.filter(|_| !subject.problem.interactive) else {
            return Ok(Self::default());
        };
        let own_text = files::read_text(&subject.source.path)?;
        // A copy always agrees, and a template or a variant that is meant to fail never does.
        let is_of_use = |solution: &Solution| {
            let Some(source) = solution.source() else { return false };
            let Ok(text) = files::read_text(&source.path) else { return false };
            let is_marked = directives::read(&source.path, &text).is_ok_and(|marks| {
                marks.expectation.is_met_by(Verdict::Wa) || marks.expectation.is_met_by(Verdict::Re)
            });
            text != own_text && !is_marked && !workspace.is_unedited_template(solution, &text)
        };
        let found = find_reference(Some(workspace), &subject.problem)?;
        let reference = found.clone().filter(is_of_use);
        let idle = found.filter(|found| reference.is_none() && !found.is(&subject.solution));
        let mut others = workspace.solutions_of(&subject.problem.name)?;
        others.retain(|other| {
            is_of_use(other)
                && (is_meant_to_be_right(other) || is_drafted(other))
                && !reference.as_ref().is_some_and(|reference| reference.is(other))
        });
        others.sort_by_cached_key(|other| Reverse((is_drafted(other), last_edited(other))));
        others.truncate(MOST_OTHERS);
        Ok(Self { trusted: reference, others, idle: idle.map(|idle| idle.variant) })
    }

    pub fn is_trusted(&self, solution: &Solution) -> bool {
        self.trusted.as_ref().is_some_and(|trusted| trusted.is(solution))
    }

    pub fn exist(&self) -> bool {
        self.trusted.is_some() || !self.others.is_empty()
    }

    /// The draft that would do most for finding a wrong answer, if one is needed.
    pub fn lack_in(&self, Subject { problem, solution, .. }: &Subject) -> Option<&'static str> {
        // A heuristic contest has its own tools, and no right answer.
        if problem.objective.is_some() {
            return None;
        }
        let lacks = |role: Role| problem.helper_or_draft(role).is_none().then_some(role.name());
        let comparison = &problem.rules.comparison;
        let outputs_vary = comparison.several_answers || comparison.mode() == Mode::None;
        let has_reference = self.trusted.is_some()
            || self.idle.is_some()
            || self.others.iter().any(is_drafted)
            || is_brute(solution);
        if problem.interactive {
            return lacks(Role::Interactor);
        }
        let checker = lacks(Role::Checker).filter(|_| outputs_vary);
        checker.or((!has_reference).then_some("brute"))
    }

    /// The first that is not wrong on a stored case. `passed_over` takes why the others will not do.
    pub fn choose(
        &self,
        check: &Check,
        passed_over: &mut Vec<String>,
    ) -> Result<Option<Reference>> {
        let problem = check.problem();
        for solution in self.trusted.iter().chain(&self.others) {
            let (variant, name) = (&solution.variant, shell_word(&solution.name()));
            check.events.progress(Activity::Building(variant));
            let Ok(built) = Reference::build(solution.clone(), &check.session, problem) else {
                passed_over
                    .push(format!("{variant} cannot be built, as `judge test {name}` shows"));
                continue;
            };
            match built.first_mistake(&check.session, problem, check.jobs)? {
                Some(mistake) => passed_over.push(mistake),
                None if !problem.cases.iter().any(is_example) && !self.is_trusted(solution) => {
                    passed_over.push(format!("no case shows that {variant} is right"));
                }
                None => return Ok(Some(built)),
            }
        }
        Ok(None)
    }
}

/// A variant that is set aside, or written for some subtasks only, is no second opinion.
fn is_meant_to_be_right(variant: &Solution) -> bool {
    let marks = variant.source().and_then(|source| directives::of(source).ok());
    marks.is_some_and(|marks| marks.skip.is_none() && !marks.expectation.is_about_points())
}
