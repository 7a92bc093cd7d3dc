//! The step `cases`: builds the solution, and judges it on the stored cases.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::outcome::{Failure, StepResult};
use super::{Check, OnProgress};
use crate::build::BuildError;
use crate::commands::manifest;
use crate::files;
use crate::model::{Entry, Expectation, Problem, Readiness, Solution, Verdict};
use crate::session::{FirstFailure, Schedule};
use crate::text::shell::shell_word;
use crate::text::words::count;

/// Whether a case's name says that the judge made its input.
pub fn was_made(case: &Path) -> bool {
    ["check-", "stress-", "gen-", "max-"]
        .iter()
        .any(|prefix| files::name_of(case).starts_with(prefix))
}

impl Check<'_> {
    pub(super) fn judge_cases(&mut self, on_progress: OnProgress) -> Result<StepResult> {
        on_progress("building".to_owned());
        match self.session.programs(&self.subject.solution, self.problem()) {
            Ok(programs) => self.programs = Some(programs),
            Err(BuildError::Compile(message)) => {
                return Ok(StepResult::failed(
                    Verdict::Ce,
                    "it does not compile",
                    Failure::Compile(message),
                ));
            }
            Err(BuildError::Unavailable(reason)) => {
                self.halted = Some("it cannot be run here".to_owned());
                return Ok(StepResult::skipped(reason));
            }
            Err(other) => return Err(other.into()),
        }
        if let Some(root) = self.location.root()
            && self.session.project.builder.has_compiled()
        {
            // `judge test` reports any trouble with the list.
            manifest::update(root, &|_| {});
        }
        on_progress("judging".to_owned());
        let result = self.judge_stored()?;
        if !result.verdict.is_failure() {
            self.proving.start(self.options.jobs);
        }
        Ok(result)
    }

    fn judge_stored(&self) -> Result<StepResult> {
        let problem = &self.subject.problem;
        if problem.cases.is_empty() && !problem.lacks_interactor() {
            let name = shell_word(&problem.name);
            return Ok(StepResult::skipped(format!(
                "there are none; add one with `judge add {name}`"
            )));
        }
        let FirstFailure { result, case } =
            self.judge_on_cases(&self.subject.solution, problem.clone())?;
        if let Some(case) = case {
            let mut unmet = Vec::new();
            if was_made(case.name.as_ref()) {
                unmet = self.inputs_of(problem).map(|inputs| inputs.unmet()).unwrap_or_default();
            }
            let message = format!("it fails on {}", case.name);
            return Ok(StepResult {
                unmet,
                ..StepResult::failed(case.verdict, message, Failure::Case(case))
            });
        }
        if let Some(reason) = result.message {
            return Ok(StepResult::new(result.verdict, reason));
        }
        let passed = result.tally.count(Verdict::Ac);
        let unjudged = result.tally.count(Verdict::Ran);
        let mut message = format!("{} passed", count(passed, "case"));
        if unjudged > 0 {
            message += &format!(", and {unjudged} ran with nothing to judge the output by");
        }
        // A case that was saved for a crash or a limit is meant to have no answer.
        let answered = problem.cases.iter().filter(|case| case.expected.is_some()).count();
        let lacks_cases = !problem.preparation.cases.is_empty();
        if lacks_cases {
            message += "; others have not been generated yet";
        }
        let is_whole = result.verdict == Verdict::Ac && passed >= answered && !lacks_cases;
        let verdict = if is_whole { Verdict::Ac } else { Verdict::Ran };
        let warning = (result.tally.differing > 0).then(|| {
            format!(
                "its output is not the expected one on {}; read the diff with `judge test {}`",
                count(result.tally.differing, "case"),
                shell_word(&self.subject.solution.name())
            )
        });
        Ok(StepResult { warning, ..StepResult::new(verdict, message) })
    }

    /// Whatever verdict the solution is marked to expect.
    pub(super) fn judge_on_cases(
        &self,
        solution: &Solution,
        problem: Arc<Problem>,
    ) -> Result<FirstFailure> {
        let entry = Entry {
            solution: solution.clone(),
            named: true,
            expectation: Expectation::default(),
            partial: false,
            readiness: Readiness::Ready(problem),
        };
        Ok(Schedule::new(&self.session, self.options.jobs).until_failure(entry)?)
    }
}
