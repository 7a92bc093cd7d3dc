//! One search for a failing input, from the stored cases to the shrunk and saved finding.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::outcome::{Comparand, Failure, FoundInput, StepResult};
use super::{Check, OnProgress};
use crate::build::Program;
use crate::commands::inputs::InputSource;
use crate::commands::reference::Reference;
use crate::commands::stress::{
    self, Aim, Culprit, Finding, Progress, Round, Search, SearchOptions, Tester,
};
use crate::files;
use crate::model::{Case, Problem, Verdict};
use crate::session::{Answer, Programs, TempCase};
use crate::spec::Extent;

/// The outputs of such runs were never judged.
pub const CUT_SHORT: &str = "some runs were cut short as too slow";

/// A search leaves longer inputs to `largest`, or to the worst cases of `debug`.
const LONGEST: u64 = 3000;

/// The least time that a run is given, which is enough for any runtime to start.
const SHORTEST_RUN: Duration = Duration::from_millis(700);

pub struct Hunt<'a> {
    check: &'a Check<'a>,
    pub tester: Tester<'a>,
    case: TempCase,
    /// How many stored cases and how many new inputs have been tried.
    pub stored: usize,
    pub made: usize,
    /// Whether the finding's input is a stored one, which is not to be shrunk.
    is_on_stored: bool,
}

/// The problem with a time limit under which one run of this program takes at most `time`.
pub fn hurried(problem: &Problem, program: &Program, time: Duration) -> Problem {
    let mut problem = problem.clone();
    let limits = &mut Arc::make_mut(&mut problem.rules).limits;
    let allowed = program.limits(limits).time;
    limits.time = limits.time.mul_f64(time.max(SHORTEST_RUN).div_duration_f64(allowed).min(1.0));
    problem
}

pub fn in_words(on_progress: OnProgress<'_>) -> impl Fn(Progress) + Sync {
    move |progress| on_progress(progress.to_string())
}

impl<'a> Hunt<'a> {
    pub fn new(check: &'a Check, mut tester: Tester<'a>, aim: Aim) -> Result<Self> {
        tester.aim = aim;
        let case = TempCase::new(tester.inputs.problem)?;
        Ok(Self { check, tester, case, stored: 0, made: 0, is_on_stored: false })
    }

    pub fn try_input(&mut self, input: Vec<u8>) -> Result<Option<Finding>> {
        Ok(match self.tester.test(&mut self.case, &input, true)? {
            Round::Failed(culprit, result) => Some(Finding::new(culprit, input, *result)),
            _ => None,
        })
    }

    /// These come first, so that a bug that is still there is not saved a second time.
    pub fn try_stored(
        &mut self,
        is_wanted: fn(&Case) -> bool,
        time: Duration,
    ) -> Result<Option<Finding>> {
        let deadline = Instant::now() + time;
        let cases = self.check.problem().cases.iter();
        let mut cases: Vec<_> =
            cases.filter(|case| is_wanted(case) && !case.rules.is_transcript).collect();
        cases.sort_by_key(|case| case.expected.is_some());
        for case in cases.into_iter().take_while(|_| Instant::now() < deadline) {
            // One that is too large to hold has been judged by `cases` all the same.
            let Ok(input) = files::read_text(&case.input) else { continue };
            self.stored += 1;
            if let Some(finding) = self.try_input(input.into_bytes())? {
                self.is_on_stored = true;
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Tries small and middling inputs, which lean towards extremes.
    pub fn search(&mut self, time: Duration, runs_a_second: u64) -> Result<Option<Finding>> {
        let options = SearchOptions {
            seed: self.check.options.seed,
            runs: Some(self.check.budget.most_runs(runs_a_second)),
            duration: Some(time),
            jobs: self.check.options.jobs,
            ceiling: Extent { length: LONGEST, ..Extent::UNLIMITED },
            tries_largest: false,
        };
        let mut search = Search::new(&self.tester, &options);
        let finding = search.run(&mut self.case)?;
        self.made += (search.stats.runs - search.stats.rejected) as usize;
        Ok(finding)
    }

    /// Shrinks a finding, saves it if the solution is at fault, and makes the step's result.
    pub fn conclude(
        &mut self,
        mut finding: Finding,
        comparand: Comparand,
        message: impl Fn(&Finding) -> String,
    ) -> Result<StepResult> {
        let check = self.check;
        if !self.is_on_stored {
            let next_seed = check.options.seed.wrapping_add(self.made as u64);
            stress::shrink(
                &mut finding,
                &self.tester,
                &mut self.case,
                next_seed,
                check.budget.shrinking_time(),
            )?;
        }
        let is_own_build = matches!(comparand, Comparand::TestsAlone | Comparand::CheckedBuild);
        if is_own_build && finding.culprit == Culprit::Reference {
            finding.culprit = Culprit::Target;
        }
        let is_at_fault = finding.culprit == Culprit::Target;
        let verdict = if is_at_fault { finding.result.verdict } else { Verdict::Je };
        let saved = if is_at_fault { Some(self.save(&mut finding, comparand)?) } else { None };
        let is_judged_as_case = finding.answer.is_some() || comparand == Comparand::Trusted;
        let fails_as_case = !is_own_build && (verdict != Verdict::Wa || is_judged_as_case);

        let message = message(&finding);
        let is_users_own = self.is_on_stored
            && !saved.iter().flat_map(|saved| saved.input_path()).any(super::cases::was_made);
        let unmet = if is_users_own { Vec::new() } else { self.tester.inputs.unmet() };
        let found = FoundInput { finding, saved, comparand, fails_as_case };
        Ok(StepResult {
            unmet,
            ..StepResult::failed(verdict, message, Failure::Input(Box::new(found)))
        })
    }

    /// Only the problem's reference is trusted with the answer. One from the solution itself could
    /// later reject the mended solution.
    fn save(&mut self, finding: &mut Finding, comparand: Comparand) -> Result<stress::Saved> {
        let Check { session, rivals, location, .. } = self.check;
        let problem = self.check.problem();
        if comparand != Comparand::Trusted || self.is_on_stored {
            finding.answer = None;
        }
        let reference = rivals.reference.clone().filter(|_| !self.is_on_stored);
        let reference =
            reference.and_then(|solution| Reference::build(solution, session, problem).ok());
        if let Some(reference) = reference.as_ref().filter(|_| finding.answer.is_none()) {
            let mut case = TempCase::new(problem)?;
            case.set_input(&finding.input)?;
            if let Answer::Given = session.ask(problem, &reference.programs, &mut case)? {
                finding.answer = case.answer()?;
            }
        }
        let brute_force =
            reference.as_ref().and_then(|each| each.source_if_brute_force(location.workspace()));
        Ok(stress::save(finding, problem, "check", brute_force))
    }
}

impl Check<'_> {
    /// A hunt for the solution's crashes and broken limits, under the problem's real limits.
    pub(super) fn hunt_alone<'s>(
        &'s self,
        inputs: &'s InputSource,
        programs: &Programs,
        on_progress: &'s (dyn Fn(Progress) + Sync),
    ) -> Result<Hunt<'s>> {
        let target = Programs { checker: None, ..programs.clone() };
        Hunt::new(self, Tester::new(inputs, target, None, on_progress), Aim::AnyFailure)
    }

    /// Gives the failure, if an input that a hurried hunt cut short breaks the real limits too.
    pub(super) fn confirm_slow(
        &self,
        input: Option<&Vec<u8>>,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<Option<StepResult>> {
        let Some(input) = input else { return Ok(None) };
        let inputs = self.inputs_of(self.problem())?;
        let show = in_words(on_progress);
        let mut hunt = self.hunt_alone(&inputs, programs, &show)?;
        let Some(finding) = hunt.try_input(input.clone())? else { return Ok(None) };
        hunt.conclude(finding, Comparand::Trusted, |finding| finding.result.message.clone())
            .map(Some)
    }
}
