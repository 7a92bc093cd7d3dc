//! The step `consistency`: the solution against itself, which needs no reference.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::searches::{CUT_SHORT, Check, GUESSED};
use crate::build::Program;
use crate::model::{Case, Mode, Problem, Verdict};
use crate::outcome::{Step, StepResult};
use crate::search::LimitPolicy;
use crate::search::oracles::{CheckedBuild, Oracle, TestsAlone};
use crate::search::sources::ReferenceTooSlow;
use crate::session::{Programs, spec_with_tests};
use crate::text::words::count;

const RUNS_A_SECOND: u64 = 40;

/// One way to run the solution a second time.
struct SecondRun {
    program: Program,
    oracle: Box<dyn Oracle>,
    /// Whether it holds only where the tests of an input are independent.
    splits_tests: bool,
    /// The words for its agreeing and for its disagreeing.
    agrees: &'static str,
    disagrees: &'static str,
}

enum Agreement {
    Failed(Box<StepResult>),
    Found(String),
    /// The runs were made, and prove nothing.
    InPart(String),
    Unknown(String),
}

pub fn run(
    check: &Check,
    programs: &Programs,
    checked_build: Option<Program>,
) -> Result<StepResult> {
    if check.problem().interactive {
        return Ok(StepResult::skipped(
            "an interactive solution has no output of its own to compare",
        ));
    }
    if let Some(lack) = check.lack_of_inputs() {
        return Ok(StepResult::skipped(lack));
    }
    let mut second_runs = Vec::new();
    let mut left_out = Vec::new();
    match spec_with_tests(check.problem()) {
        Some(spec) if spec.allows_one_test() => second_runs.push(SecondRun {
            program: programs.solution.clone(),
            oracle: Box::new(TestsAlone(Programs::without_helpers(programs.solution.clone()))),
            splits_tests: true,
            agrees: "tests agree alone and together",
            disagrees: "a test's answer depends on the tests before it",
        }),
        Some(_) => left_out.push("the spec allows no input of one test alone".to_owned()),
        None => {}
    }
    second_runs.extend(checked_build.map(|program| SecondRun {
        oracle: Box::new(CheckedBuild(Programs::without_helpers(program.clone()))),
        program,
        splits_tests: false,
        agrees: "both builds agree",
        disagrees: "the build with checks and the normal one disagree",
    }));
    if second_runs.is_empty() {
        let language = &check.subject.source.language.name;
        return Ok(StepResult::skipped(format!(
            "it needs several tests an input, or a build of {language} with checks"
        )));
    }
    let time = check.time.share(Step::Consistency) / second_runs.len() as u32;
    let mut done = Vec::new();
    let mut has_run = false;
    let mut unconfirmed = None;
    for second in &second_runs {
        match compare_runs(check, second, programs, time) {
            Ok(Agreement::Failed(result)) if result.ends_the_check() => return Ok(*result),
            Ok(Agreement::Failed(result)) => _ = unconfirmed.get_or_insert(*result),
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
    if let Some(result) = unconfirmed {
        return Ok(result);
    }
    if !done.is_empty() && check.inputs_of(check.problem())?.are_bounds_guessed() {
        left_out.push(GUESSED.to_owned());
    }
    let result = StepResult::clean(&done, &left_out);
    Ok(if has_run { StepResult { verdict: Verdict::Ran, ..result } } else { result })
}

fn compare_runs(
    check: &Check,
    second: &SecondRun,
    programs: &Programs,
    time: Duration,
) -> Result<Agreement> {
    let problem = for_comparing(check.with_lowered_limit(&second.program, time));
    let inputs = check.inputs_of(&problem)?;
    let solution = Programs::without_helpers(programs.solution.clone());
    let new_search =
        || check.search(&inputs, solution.clone(), &*second.oracle, LimitPolicy::Lowered);
    // The solution passes the samples whole, so if it fails on their parts, those are no tests.
    if second.splits_tests
        && check.try_stored(&mut new_search(), Case::is_sample, time / 4)?.is_some()
    {
        let words = "the samples show that the tests of an input depend on each other";
        return Ok(Agreement::Unknown(words.to_owned()));
    }
    let mut search = new_search();
    let mut failure = check.try_stored(&mut search, |case| case.expected.is_none(), time / 2)?;
    if failure.is_none() {
        failure = check.try_random(&mut search, RUNS_A_SECOND, time)?;
    }
    if let Some(failure) = failure {
        let finding = check.finding(&search, failure)?;
        let is_wrong = finding.result.verdict == Verdict::Wa;
        let message = if is_wrong { second.disagrees } else { &finding.result.message }.to_owned();
        return Ok(Agreement::Failed(Box::new(StepResult::found(finding, message))));
    }
    let stats = search.stats;
    let was_cut_short = stats.cut_short.is_some();
    if let Some(result) = check.confirm_slow(stats.cut_short, programs)? {
        return Ok(Agreement::Failed(Box::new(result)));
    }
    let (agrees, inputs) = (second.agrees, count(stats.random as usize, "input"));
    Ok(if stats.has_differed {
        Agreement::InPart(format!(
            "cannot tell whether {agrees}: outputs differ, but several answers are right"
        ))
    } else if was_cut_short {
        Agreement::InPart(format!("{agrees} on {inputs}, but {CUT_SHORT}"))
    } else {
        Agreement::Found(format!("{agrees} on {inputs}"))
    })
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
