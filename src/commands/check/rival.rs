//! The step `stress`: the solution against the reference, a checker, or another variant.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;

use super::hunt::{CUT_SHORT, Hunt, hurried, in_words};
use super::outcome::{Comparand, Step, StepResult};
use super::{Check, OnProgress};
use crate::commands::bundle::Subject;
use crate::commands::inputs::is_small;
use crate::commands::reference::{self, Reference};
use crate::commands::stress::{Aim, Culprit, Finding, ReferenceTooSlow, Tester};
use crate::files;
use crate::model::{Case, Mode, Solution, Verdict};
use crate::session::{Programs, TempCase, Trial};
use crate::text::shell::shell_word;
use crate::text::words::count;
use crate::workspace::{Workspace, directives, last_edited};

const RUNS_A_SECOND: u64 = 100;

/// Each of the other variants costs a compile, so only the latest are tried.
const MOST_OTHERS: usize = 3;

/// The solutions that the one being checked can be compared with.
#[derive(Default)]
pub struct Rivals {
    pub reference: Option<Solution>,
    /// The most recently edited comes first.
    others: Vec<Solution>,
    /// The name of a reference that is of no use as it stands.
    idle_reference: Option<String>,
}

impl Rivals {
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
        let found = reference::find(Some(workspace), &subject.problem)?;
        let reference = found.clone().filter(is_of_use);
        let idle = found.filter(|found| reference.is_none() && !found.is(&subject.solution));
        let mut others = workspace.solutions_of(&subject.problem.name)?;
        others.retain(|other| {
            is_of_use(other) && !reference.as_ref().is_some_and(|reference| reference.is(other))
        });
        others.sort_by_cached_key(|other| Reverse(last_edited(other)));
        others.truncate(MOST_OTHERS);
        Ok(Self { reference, others, idle_reference: idle.map(|idle| idle.variant) })
    }

    pub fn exist(&self) -> bool {
        self.reference.is_some() || !self.others.is_empty()
    }
}

impl Check<'_> {
    pub(super) fn compare_with_rival(
        &self,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        let problem = self.problem();
        let name = shell_word(&problem.name);
        let has_judge = problem.helpers.judge_outputs();
        let comparison = &problem.rules.comparison;
        if let Some(lack) = self.lack_of_inputs() {
            return Ok(StepResult::skipped(lack));
        }
        let is_unsure = comparison.several_answers && !self.rivals.exist();
        if !has_judge && (is_unsure || comparison.mode() == Mode::None) {
            return Ok(StepResult::skipped(format!(
                "it needs a checker; start one with `judge new {name} --helper checker`"
            )));
        }
        let mut passed_over = Vec::new();
        let rival = self.choose_rival(&mut passed_over, on_progress)?;
        if rival.is_none() && !has_judge {
            if passed_over.is_empty() {
                passed_over.push(match &self.rivals.idle_reference {
                    Some(variant) => format!(
                        "it needs a second solution, and {variant} is still a template or a copy"
                    ),
                    None => format!(
                        "it needs a second solution; start one with `judge new {name}/brute`"
                    ),
                });
            }
            return Ok(StepResult::clean(&[], &passed_over));
        }
        match self.stress_against(rival, programs, on_progress) {
            Err(error) if error.is::<ReferenceTooSlow>() => Ok(StepResult::skipped(
                "the other solution is too slow for the inputs that were made",
            )),
            result => result,
        }
    }

    /// The first that is not wrong on a stored case. A brute force may be too slow for one.
    fn choose_rival(
        &self,
        passed_over: &mut Vec<String>,
        on_progress: OnProgress,
    ) -> Result<Option<(Reference, Comparand)>> {
        let reference = self.rivals.reference.iter().map(|each| (each, Comparand::Trusted));
        let others = self.rivals.others.iter().map(|each| (each, Comparand::OtherVariant));
        for (solution, comparand) in reference.chain(others) {
            on_progress(format!("judging {}", solution.variant));
            let Ok(rival) = Reference::build(solution.clone(), &self.session, self.problem())
            else {
                passed_over.push(format!("{} cannot be built", solution.variant));
                continue;
            };
            let mut problem = self.problem().clone();
            problem.cases.retain(|case| case.expected.is_some() && is_small(case));
            let has_cases = !problem.cases.is_empty();
            match self.judge_on_cases(solution, Arc::new(problem))?.case {
                Some(case) if case.verdict != Verdict::Tle => {
                    passed_over.push(format!(
                        "{} gets {} on {}",
                        solution.variant, case.verdict, case.name
                    ));
                }
                _ if !has_cases && comparand != Comparand::Trusted => {
                    passed_over.push(format!("no case shows that {} is right", solution.variant));
                }
                _ => return Ok(Some((rival, comparand))),
            }
        }
        Ok(None)
    }

    fn stress_against(
        &self,
        rival: Option<(Reference, Comparand)>,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        let (reference, comparand) = rival.unzip();
        let comparand = comparand.unwrap_or(Comparand::Trusted);
        let against = match &reference {
            Some(reference) => reference.solution.variant.clone(),
            None if programs.interactor.is_some() => "the interactor".to_owned(),
            None => "the checker".to_owned(),
        };
        let time = self.budget.share(Step::Stress);
        let problem = hurried(self.problem(), &programs.solution, time / 4);
        let inputs = self.inputs_of(&problem)?;
        let show = in_words(on_progress);
        let tester = Tester::new(&inputs, programs.clone(), reference, &show);
        let mut hunt = Hunt::new(self, tester, Aim::WrongOutputs)?;
        let is_earlier_finding = |case: &Case| case.expected.is_none() && is_small(case);
        let mut finding = hunt.try_stored(is_earlier_finding, time / 2)?;
        if finding.is_none() {
            finding = hunt.search(time, RUNS_A_SECOND)?;
        }
        let Some(finding) = finding else {
            let mut passed = StepResult::new(
                Verdict::Ac,
                format!("{} against {against}", count(hunt.made, "input")),
            );
            if hunt.tester.over_limit.get().is_some() {
                passed.verdict = Verdict::Ran;
                passed.message += &format!("; {CUT_SHORT}");
            }
            if hunt.tester.has_differed.load(Ordering::Relaxed) {
                passed.verdict = Verdict::Ran;
                passed.warning = Some(format!(
                    "it differs from {against}; if only one answer is right, remove \
                     several_answers from problem.toml, and else start a checker"
                ));
            }
            return Ok(self
                .confirm_slow(hunt.tester.over_limit.get(), programs, on_progress)?
                .unwrap_or(passed));
        };
        if hunt.tester.reference.is_none() && self.checker_needs_an_answer(&finding, programs)? {
            return Ok(StepResult::skipped(
                "the checker needs an answer; add a variant named `brute`",
            ));
        }
        let message = |finding: &Finding| match (finding.culprit, finding.result.verdict) {
            (Culprit::Reference, _) => format!("{against} crashes; mend it or the spec"),
            (Culprit::Target, Verdict::Wa) if comparand == Comparand::OtherVariant => {
                format!("it disagrees with {against}, so one of the two is wrong")
            }
            (Culprit::Target, Verdict::Wa) => format!("it fails against {against}"),
            _ => finding.result.message.clone(),
        };
        hunt.conclude(finding, comparand, message)
    }

    /// It does if it accepts the same output once that is also the answer.
    fn checker_needs_an_answer(&self, finding: &Finding, programs: &Programs) -> Result<bool> {
        if programs.checker.is_none() || programs.interactor.is_some() {
            return Ok(false);
        }
        let mut case = TempCase::new(self.problem())?;
        case.set_input(&finding.input)?;
        self.session.ask(
            self.problem(),
            &Programs::without_helpers(programs.solution.clone()),
            &mut case,
        )?;
        Ok(self.session.judge(Trial::new(self.problem(), programs, &case.case))?.verdict
            == Verdict::Ac)
    }
}
