//! The trusted solution, which answers new inputs, and the saving of a finding with its answer.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::inputs::{Inputs, is_example};
use super::oracles::{DraftedBruteForce, Oracle, ProblemRules};
use crate::files;
use crate::model::{Problem, Role, Solution, Verdict};
use crate::outcome::{Doubt, Finding, Saved};
use crate::session::{Programs, Session, Trial, map_in_order, suspect_input};
use crate::workspace::directives::is_drafted;
use crate::workspace::store::{self, CaseContent};
use crate::workspace::{Workspace, found, is_brute};

/// A longer run on a stored case would take the time of the search.
const PATIENCE: Duration = Duration::from_millis(700);

#[derive(Clone)]
pub struct Reference {
    pub solution: Solution,
    pub programs: Programs,
    pub is_draft: bool,
}

impl Reference {
    pub fn build(solution: Solution, session: &Session, problem: &Problem) -> Result<Self> {
        let program = session.reference(&solution, problem).map_err(anyhow::Error::from);
        let program = program
            .with_context(|| format!("the reference, {}, cannot be run", solution.name()))?;
        let (programs, is_draft) = (Programs::without_helpers(program), is_drafted(&solution));
        Ok(Self { solution, programs, is_draft })
    }

    pub fn oracle(&self) -> Box<dyn Oracle> {
        match self.programs.clone() {
            programs if self.is_draft => Box::new(DraftedBruteForce(programs)),
            programs => Box::new(ProblemRules(Some(programs))),
        }
    }

    /// The first stored case that it is wrong on, in words. A brute force may be too slow for one.
    pub fn first_mistake(
        &self,
        session: &Session,
        problem: &Problem,
        jobs: usize,
    ) -> Result<Option<String>> {
        let programs = session.with_helpers(self.programs.solution.clone(), problem)?;
        let examples: Vec<_> = problem.cases.iter().filter(|case| is_example(case)).collect();
        let judge = |(): &mut (), at: u64| {
            let mut case = examples[at as usize].clone();
            programs.solution.keep_within(PATIENCE, &mut Arc::make_mut(&mut case.rules).limits);
            match session.judge_once(Trial::new(problem, &programs, &case)) {
                Ok(result) if !result.verdict.is_failure() => ControlFlow::Continue(Ok(None)),
                other => ControlFlow::Break(other.map(Some)),
            }
        };
        let mut failure = Ok(None);
        map_in_order(jobs, 0..examples.len() as u64, judge, |result| {
            failure = result;
            if let Ok(None) = failure { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let mistake = failure?.filter(|case| !matches!(case.verdict, Verdict::Tle | Verdict::Mle));
        let mend =
            if self.is_draft { "; mend that draft, or remove it and draft another" } else { "" };
        let variant = &self.solution.variant;
        Ok(mistake.map(|case| format!("{variant} gets {} on {}{mend}", case.verdict, case.name)))
    }

    /// The reference's source, if it is meant to be slow. One that is also the solution to submit
    /// must not be spared any case.
    pub fn source_if_brute_force(&self, workspace: Option<&Workspace>) -> Option<&Path> {
        let solution = &self.solution;
        let variants =
            workspace.and_then(|workspace| workspace.solutions_of(&solution.problem).ok());
        let has_other_variant =
            variants.is_none_or(|variants| variants.iter().any(|other| !other.is(solution)));
        let source = solution.source().filter(|_| !self.is_draft)?;
        (is_brute(solution) || (has_other_variant && !solution.is_main())).then_some(&source.path)
    }
}

/// The drafts that a search holds outputs against, like "the drafted checker".
pub fn drafts_in_words(problem: &Problem, reference: Option<&Reference>) -> Option<String> {
    let brute_force = reference.filter(|it| it.is_draft).map(|_| "brute force");
    let drafts: Vec<_> =
        problem.drafted_judge().map(Role::name).into_iter().chain(brute_force).collect();
    (!drafts.is_empty()).then(|| format!("the drafted {}", drafts.join(" and ")))
}

/// One whose answers may be stored, and so no draft.
pub fn find_reference(
    workspace: Option<&Workspace>,
    problem: &Problem,
) -> Result<Option<Solution>> {
    Ok(find_reference_or_draft(workspace, problem)?.filter(|solution| !is_drafted(solution)))
}

/// An interactive problem has no answers, and a folder from elsewhere has no variants.
pub fn find_reference_or_draft(
    workspace: Option<&Workspace>,
    problem: &Problem,
) -> Result<Option<Solution>> {
    let is_own = |workspace: &&Workspace| {
        files::real_path(workspace.cases_dir(&problem.name)).ok()
            == files::real_path(&problem.dir).ok()
    };
    match workspace.filter(is_own) {
        Some(workspace) if !problem.interactive => workspace.reference(problem, None),
        _ => Ok(None),
    }
}

/// Saves a new input on which the solution is at fault, once: as a case if the finding is
/// confirmed, and else apart. A `brute_force` that has given it no answer is spared the case.
pub fn save(finding: &mut Finding, inputs: &Inputs, prefix: &str, brute_force: Option<&Path>) {
    let Inputs { session, problem, .. } = inputs;
    let Some(input) = finding.input.as_mut().filter(|input| matches!(input.saved, Saved::No))
    else {
        return;
    };
    if !finding.kind.is_solutions_fault() {
        return;
    }
    let content = CaseContent {
        input: &input.text,
        answer: input.answer.as_deref(),
        too_large_for: brute_force.filter(|_| input.answer.is_none()),
    };
    let saved = if let Some(case) = store::find_same(problem, content) {
        finding.doubts.retain(|doubt| !matches!(doubt, Doubt::IncompleteSpec(_)));
        finding.result.suspect = suspect_input(session, problem, case).map(Box::new);
        Ok((case.name.clone(), Saved::Already(Box::new(case.clone()))))
    } else if finding.doubts.is_empty() {
        store::save_numbered(&problem.dir, prefix, content)
            .map(|path| (files::stem_of(&path), Saved::New(path)))
    } else {
        found::keep(problem, content)
            .map(|path| (found::name(problem).to_owned(), Saved::Apart(path)))
    };
    match saved {
        Ok(saved) => (finding.result.name, input.saved) = saved,
        Err(error) => input.saved = Saved::Failed(format!("{error:#}")),
    }
}
