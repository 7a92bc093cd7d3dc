//! The step `debug`: looks for a crash of the build with run-time checks.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;

use super::hunt::{CUT_SHORT, Hunt, hurried, in_words};
use super::outcome::{Comparand, Failure, Step, StepResult};
use super::worst_inputs::{Tried, WorstInputs};
use super::{Check, OnProgress};
use crate::build::BuildError;
use crate::commands::stress::{Aim, Finding, Round, Tester};
use crate::files;
use crate::model::Verdict;
use crate::session::{Programs, TempCase};
use crate::text::words::count;

const RUNS_A_SECOND: u64 = 30;

impl Check<'_> {
    pub(super) fn look_for_crashes(
        &mut self,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        if let Some(reason) = self.problem().missing_interactor() {
            return Ok(StepResult::skipped(reason));
        }
        // Python and Java check every index in their ordinary build.
        if !self.subject.source.language.debug_compile.is_empty() {
            on_progress("building with checks".to_owned());
            match self.session.checked(&self.subject.source, self.problem()) {
                Ok(program) => self.checked = Some(program),
                Err(BuildError::Compile(message)) => {
                    // A compiler may lack the sanitizers, which is no fault of the solution.
                    let skipped = StepResult::skipped("the build with checks does not compile");
                    return Ok(StepResult { failure: Some(Failure::Compile(message)), ..skipped });
                }
                Err(BuildError::Unavailable(reason)) => return Ok(StepResult::skipped(reason)),
                Err(other) => return Err(other.into()),
            }
        }
        let solution = self.checked.clone().unwrap_or_else(|| programs.solution.clone());
        let problem = hurried(self.problem(), &solution, self.budget.share(Step::Debug) / 2);
        let inputs = self.inputs_of(&problem)?;
        let target = Programs { solution, checker: None, ..programs.clone() };
        let show = in_words(on_progress);
        let mut hunt = Hunt::new(self, Tester::new(&inputs, target, None, &show), Aim::Crashes)?;
        let result = self.hunt_crashes(&mut hunt, on_progress);
        let slow_input = hunt.tester.over_limit.take();
        drop(hunt);
        self.slow_input = slow_input;
        result
    }

    fn hunt_crashes(&self, hunt: &mut Hunt, on_progress: OnProgress) -> Result<StepResult> {
        let time = self.budget.share(Step::Debug);
        let deadline = Instant::now() + time;
        let mut finding = hunt.try_stored(|_| true, time / 4)?;
        let mut tried = vec![count(hunt.stored, "case")];
        let mut left_out = Vec::from_iter(self.lack_of_inputs());
        if finding.is_none() && left_out.is_empty() {
            finding = hunt.search(time / 4, RUNS_A_SECOND)?;
            tried.push(count(hunt.made, "small input"));
        }
        let inputs = hunt.tester.inputs;
        if let Some(spec) = inputs.spec.as_ref().filter(|_| finding.is_none()) {
            let worst = WorstInputs { inputs, spec, cases: spec.worst_cases(None), deadline };
            let tester = &hunt.tester;
            let run = |case: &mut TempCase, input: &[u8]| tester.test(case, input, true);
            let coverage =
                self.try_worst(&worst, on_progress, run, |Tried { input, result, .. }| {
                    let Round::Failed(culprit, result) = result else {
                        return ControlFlow::Continue(());
                    };
                    finding = Some(Finding::new(culprit, input, *result));
                    ControlFlow::Break(())
                })?;
            tried.push(format!("{} of the largest size", coverage.tried));
            left_out.extend(coverage.left_out());
        }
        if let Some(finding) = finding {
            return hunt
                .conclude(finding, Comparand::Trusted, |finding| self.crash_in_brief(finding));
        }
        if hunt.stored + hunt.made == 0 {
            return Ok(StepResult::clean(&[], &left_out));
        }
        if hunt.tester.over_limit.get().is_some() {
            left_out.push(CUT_SHORT.to_owned());
        }
        let debug_compile = &self.subject.source.language.debug_compile;
        let sanitizers = debug_compile.iter().find_map(|word| word.strip_prefix("-fsanitize="));
        if sanitizers.is_some_and(|list| !list.contains("address")) {
            left_out.push(
                "with no address sanitizer, a bad index into a plain array may pass".to_owned(),
            );
        }
        let mut done = format!("no crash on {}", tried.join(", "));
        if self.checked.is_none() {
            done +=
                &format!("; {} has no build with more checks", self.subject.source.language.name);
        }
        Ok(StepResult::clean(&[done], &left_out))
    }

    /// Like `main.cpp:9:5: runtime error: …`, without the exit code and the file's folder.
    fn crash_in_brief(&self, finding: &Finding) -> String {
        let message = &finding.result.message;
        let headline = match message.split_once(": ") {
            Some((_status, headline)) if finding.result.verdict == Verdict::Re => headline,
            _ => message,
        };
        let path = &self.subject.source.path;
        headline
            .replace(&*path.to_string_lossy(), &files::name_of(path))
            .replace(" runtime error:", "")
    }
}
