//! The step `consistency`: the solution against itself, which needs no reference.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::hunt::{CUT_SHORT, Hunt, hurried, in_words};
use super::outcome::{Comparand, Step, StepResult};
use super::{Check, OnProgress};
use crate::build::Program;
use crate::commands::reference::Reference;
use crate::commands::stress::{Aim, Finding, ReferenceTooSlow, Tester};
use crate::model::{Case, Mode, Problem, Verdict};
use crate::session::{Programs, spec_with_tests};

use crate::text::words::count;

const RUNS_A_SECOND: u64 = 40;

/// One way to run the solution a second time.
struct SecondRun {
    program: Program,
    aim: Aim,
    comparand: Comparand,
    /// The words for its agreeing and for its disagreeing, and the likely cause of that.
    agrees: &'static str,
    disagrees: &'static str,
    hint: &'static str,
}

enum Agreement {
    Failed(Box<StepResult>),
    Found(String),
    /// The runs were made, and prove nothing.
    InPart(String),
    Unknown(String),
}

impl Check<'_> {
    pub(super) fn compare_with_itself(
        &self,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        if self.problem().interactive {
            return Ok(StepResult::skipped(
                "an interactive solution has no output of its own to compare",
            ));
        }
        if let Some(lack) = self.lack_of_inputs() {
            return Ok(StepResult::skipped(lack));
        }
        let second_runs = self.second_runs(programs);
        if second_runs.is_empty() {
            let language = &self.subject.source.language.name;
            return Ok(StepResult::skipped(format!(
                "it needs several tests an input, or a build of {language} with checks"
            )));
        }
        let time = self.budget.share(Step::Consistency) / second_runs.len() as u32;
        let mut done = Vec::new();
        let mut left_out = Vec::new();
        if !self.allows_one_test_alone() && spec_with_tests(self.problem()).is_some() {
            left_out.push("the spec allows no input of one test alone".to_owned());
        }
        let mut has_run = false;
        for second in &second_runs {
            match self.compare_runs(second, programs, time, on_progress) {
                Ok(Agreement::Failed(result)) => return Ok(*result),
                Ok(Agreement::Found(words)) => done.push(words),
                Ok(Agreement::InPart(words)) => {
                    has_run = true;
                    left_out.push(words);
                }
                Ok(Agreement::Unknown(words)) => left_out.push(words),
                Err(error) if error.is::<ReferenceTooSlow>() => {
                    left_out.push(format!("too slow to see whether {}", second.agrees))
                }
                Err(error) => return Err(error),
            }
        }
        let result = StepResult::clean(&done, &left_out);
        Ok(if has_run { StepResult { verdict: Verdict::Ran, ..result } } else { result })
    }

    fn second_runs(&self, programs: &Programs) -> Vec<SecondRun> {
        let mut second_runs = Vec::new();
        if self.allows_one_test_alone() {
            second_runs.push(SecondRun {
                program: programs.solution.clone(),
                aim: Aim::TestByTest,
                comparand: Comparand::TestsAlone,
                agrees: "tests agree alone and together",
                disagrees: "a test's answer depends on the tests before it",
                hint: "something is not cleared between tests, or a test leaves input unread",
            });
        }
        if let Some(checked) = &self.checked {
            second_runs.push(SecondRun {
                program: checked.clone(),
                aim: Aim::OtherBuild,
                comparand: Comparand::CheckedBuild,
                agrees: "both builds agree",
                disagrees: "the build with checks and the normal one disagree",
                hint: "look for a variable that is read before it is set, or a missing return",
            });
        }
        second_runs
    }

    fn allows_one_test_alone(&self) -> bool {
        spec_with_tests(self.problem()).is_some_and(|spec| spec.allows_one_test())
    }

    fn compare_runs(
        &self,
        second: &SecondRun,
        programs: &Programs,
        time: Duration,
        on_progress: OnProgress,
    ) -> Result<Agreement> {
        let problem = for_comparing(hurried(self.problem(), &second.program, time));
        let inputs = self.inputs_of(&problem)?;
        let target = Programs::without_helpers(programs.solution.clone());
        let reference = Reference {
            solution: self.subject.solution.clone(),
            programs: Programs::without_helpers(second.program.clone()),
        };
        let show = in_words(on_progress);
        let new_hunt = || {
            Hunt::new(
                self,
                Tester::new(&inputs, target.clone(), Some(reference.clone()), &show),
                second.aim,
            )
        };

        // The solution passes the samples whole, so if it fails on their parts, those are no tests.
        if second.aim == Aim::TestByTest
            && new_hunt()?.try_stored(Case::is_sample, time / 4)?.is_some()
        {
            return Ok(Agreement::Unknown(
                "the samples show that the tests of an input depend on each other".to_owned(),
            ));
        }
        let mut hunt = new_hunt()?;
        let mut finding = hunt.try_stored(|case| case.expected.is_none(), time / 2)?;
        if finding.is_none() {
            finding = hunt.search(time, RUNS_A_SECOND)?;
        }
        if let Some(finding) = finding {
            let message = |finding: &Finding| match finding.result.verdict {
                Verdict::Wa => second.disagrees.to_owned(),
                _ => finding.result.message.clone(),
            };
            let result = hunt.conclude(finding, second.comparand, message)?;
            return Ok(Agreement::Failed(Box::new(result.with_hint_for_wrong_answer(second.hint))));
        }
        if let Some(result) =
            self.confirm_slow(hunt.tester.over_limit.get(), programs, on_progress)?
        {
            return Ok(Agreement::Failed(Box::new(result)));
        }
        let inputs = count(hunt.made, "input");
        Ok(if hunt.tester.has_differed.load(Ordering::Relaxed) {
            Agreement::InPart(format!(
                "cannot tell whether {}: outputs differ, but several answers are right",
                second.agrees
            ))
        } else if hunt.tester.over_limit.get().is_some() {
            Agreement::InPart(format!("{} on {inputs}, but {CUT_SHORT}", second.agrees))
        } else {
            Agreement::Found(format!("{} on {inputs}", second.agrees))
        })
    }
}

/// Two runs of one solution need not space their output alike, nor pick the same right answer.
fn for_comparing(mut problem: Problem) -> Problem {
    let comparison = &mut Arc::make_mut(&mut problem.rules).comparison;
    comparison.several_answers |=
        problem.helpers.checker.is_some() || comparison.mode() == Mode::None;
    if matches!(comparison.chosen, Some(Mode::Exact | Mode::Lines | Mode::None)) {
        comparison.chosen = Some(Mode::Tokens);
    }
    problem
}
