//! The step `stress`: the solution against the reference, a checker, or another variant.

use anyhow::Result;

use super::references::References;
use super::searches::{CUT_SHORT, Check, GUESSED, NO_TIME, inputs_in_words};
use crate::model::{Case, Cause, Mode, Verdict};
use crate::outcome::{Finding, FindingKind, Step, StepResult};
use crate::search::oracles::{Oracle, OtherVariant, ProblemRules};
use crate::search::{LargestInputs, LimitPolicy, ReferenceTooSlow, drafts_in_words, is_small};
use crate::session::Programs;
use crate::text::shell::shell_word;

const RUNS_A_SECOND: u64 = 500;

/// `corpus` takes the inputs that have each done something new.
pub fn run(
    check: &Check,
    programs: &Programs,
    references: &References,
    corpus: &mut Vec<Vec<u8>>,
) -> Result<StepResult> {
    let problem = check.problem();
    let name = shell_word(&problem.name);
    let has_judge = problem.has_judge();
    let comparison = &problem.rules.comparison;
    if let Some(lack) = check.lack_of_inputs() {
        return Ok(StepResult::skipped(lack));
    }
    let is_unsure = comparison.several_answers && !references.exist();
    if !has_judge && (is_unsure || comparison.mode() == Mode::None) {
        return Ok(StepResult::skipped(format!(
            "it needs a checker; start one with `judge new {name} --helper checker`"
        )));
    }
    let mut passed_over = Vec::new();
    let chosen = references.choose(check, &mut passed_over)?;
    if chosen.is_none() && !has_judge {
        if passed_over.is_empty() {
            passed_over.push(match &references.idle {
                Some(variant) => format!(
                    "it needs a second solution, and {variant} is still a template or a copy"
                ),
                None => {
                    format!("it needs a second solution; start one with `judge new {name}/brute`")
                }
            });
        }
        return Ok(StepResult::clean(&[], &passed_over));
    }
    let is_trusted = chosen.as_ref().is_some_and(|it| references.is_trusted(&it.solution));
    let drafts = drafts_in_words(problem, chosen.as_ref());
    let (against, oracle): (_, Box<dyn Oracle>) = match &chosen {
        Some(it) if is_trusted || it.is_draft => (&*it.solution.variant, it.oracle()),
        Some(it) => (&it.solution.variant, Box::new(OtherVariant(it.programs.clone()))),
        None if problem.interactive => ("the interactor", Box::new(ProblemRules(None))),
        None => ("the checker", Box::new(ProblemRules(None))),
    };
    let names = (against, drafts.as_deref());
    let result = match search_against(check, programs, &*oracle, names, corpus) {
        Err(error) if error.is::<ReferenceTooSlow>() => {
            StepResult::skipped("the other solution is too slow for the inputs that were made")
        }
        // That says nothing of this solution, and only the reference must be mended first.
        Ok(result) if !is_trusted && result.finding().is_some_and(is_others_crash) => {
            let other = shell_word(&format!("{}/{against}", problem.name));
            let message = format!("{against} crashed before the end; try `judge check {other}`");
            StepResult::new(Verdict::Ran, message)
        }
        result => result?,
    };
    if drafts.is_none() || result.verdict != Verdict::Skip && !result.rests_on_draft() {
        return Ok(result);
    }
    // A draft has ended the search, which may have been about to find what is sure without it.
    let sure = if problem.helpers.checker.is_some() {
        search_against(check, programs, &ProblemRules(None), ("the checker", None), corpus)?
    } else if is_trusted && result.rests_on_draft() {
        search_against(check, &programs.without_checker(), &*oracle, (against, None), corpus)?
    } else {
        return Ok(result);
    };
    Ok(if sure.ends_the_check() && sure.verdict != Verdict::Je { sure } else { result })
}

fn is_others_crash(finding: &Finding) -> bool {
    finding.kind == FindingKind::ReferenceCrashes && !finding.rests_on_draft()
}

/// `against` names the oracle, and `drafts` those that take part in it.
fn search_against(
    check: &Check,
    programs: &Programs,
    oracle: &dyn Oracle,
    (against, drafts): (&str, Option<&str>),
    corpus: &mut Vec<Vec<u8>>,
) -> Result<StepResult> {
    let time = check.time_for(Step::Stress);
    let problem = check.with_lowered_limit(&programs.solution, time / 4);
    let inputs = check.inputs_of(&problem)?;
    let mut search = check.search(&inputs, programs.clone(), oracle, LimitPolicy::Lowered);
    let is_earlier_finding = |case: &Case| case.expected.is_none() && is_small(case);
    let mut failure = check.try_stored(&mut search, is_earlier_finding, time / 2)?;
    let mut source = check.guided(&inputs, LargestInputs::Compared);
    if failure.is_none() {
        failure = check.try_guided(&mut search, &mut source, RUNS_A_SECOND, time)?;
    }
    let Some((input, failure)) = failure else {
        let stats = search.stats;
        if stats.random == 0 {
            return Ok(StepResult::skipped(NO_TIME));
        }
        *corpus = source.corpus();
        let tried = inputs_in_words(&stats, &source, "input");
        let (verdict, against) = drafts.map_or((Verdict::Ac, against), |it| (Verdict::Ran, it));
        let mut passed = StepResult::new(verdict, format!("{tried} against {against}"));
        if inputs.are_bounds_guessed() {
            passed.verdict = Verdict::Ran;
            passed.message += &format!("; {GUESSED}");
        }
        if stats.has_cut_a_run() {
            passed.verdict = Verdict::Ran;
            passed.message += &format!("; {CUT_SHORT}");
        }
        if stats.has_differed {
            passed.verdict = Verdict::Ran;
            passed.warning = Some(format!(
                "it differs from {against}; if only one answer is right, remove \
                     several_answers from problem.toml, and else start a checker"
            ));
        }
        return Ok(check.confirm_slow(stats.cut_short, programs)?.unwrap_or(passed));
    };
    if failure.result.cause == Some(Cause::NoAnswer) {
        return Ok(StepResult::skipped("the checker needs an answer; add a variant named `brute`"));
    }
    // The checker is sure of what it rejects with no help from the other variant.
    if failure.kind.is_against_another() && problem.helpers.checker.is_some() {
        let alone =
            check.search(&inputs, programs.clone(), &ProblemRules(None), LimitPolicy::Lowered);
        if let Some(failure) = alone.tester.confirm(&input.text)? {
            return Ok(explained(check.finding(&alone, (input, failure))?, "the checker"));
        }
    }
    Ok(explained(check.finding(&search, (input, failure))?, against))
}

fn explained(finding: Finding, against: &str) -> StepResult {
    let message = match finding.kind {
        FindingKind::ReferenceCrashes => format!("{against} crashes; mend it or the spec"),
        FindingKind::DiffersFromVariant => format!("it disagrees with {against}"),
        _ if finding.differs_from_draft() => "it differs from the drafted brute force".to_owned(),
        _ if finding.result.drafts_verdict.is_some() => finding.result.message.clone(),
        _ if finding.result.verdict == Verdict::Wa => format!("it fails against {against}"),
        _ => finding.result.message.clone(),
    };
    StepResult::found(finding, message)
}
