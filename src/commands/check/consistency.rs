//! The step `consistency`: the solution against itself and the statement, which needs no reference.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::debug::Outputs;
use super::modulus;
use super::searches::{CUT_SHORT, Check, GUESSED, inputs_in_words};
use crate::build::Program;
use crate::files;
use crate::language::support;
use crate::model::{Case, Mode, Problem, Verdict, Warning};
use crate::outcome::{Step, StepResult};
use crate::search::oracles::{CheckedBuild, FreshProcess, Oracle, TestsAlone};
use crate::search::{LargestInputs, LimitPolicy, ReferenceTooSlow, is_example, is_small};
use crate::session::{Programs, spec_with_tests};
use crate::text::words::count;

const RUNS_A_SECOND: u64 = 40;
/// So many stored inputs come before each one, in the process of a LeetCode-style solution.
const MOST_EARLIER: usize = 4;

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
    outputs: Outputs,
) -> Result<StepResult> {
    let against_itself = compare_with_itself(check, programs, checked_build)?;
    if against_itself.ends_the_check() {
        return Ok(against_itself);
    }
    let (source, project) = (&check.subject.source, &check.session.project);
    let mistyped = check.written.wording.modulus().and_then(|modulus| {
        let imports =
            support(&source.language).imports(source, &project.shared_dirs(&source.language));
        modulus::mistyped(source, &imports, modulus)
    });
    let mut result = match outputs {
        _ if against_itself.is_kept() => against_itself,
        Outputs::Impossible(result) => *result,
        Outputs::Plausible(form) if against_itself.finding().is_none() => {
            let plausible = format!("each output looks like an answer ({form})");
            match against_itself.verdict {
                // That is a guess, which passes nothing.
                Verdict::Skip => StepResult::new(Verdict::Ran, plausible),
                verdict => {
                    StepResult::new(verdict, format!("{}; {plausible}", against_itself.message))
                }
            }
        }
        _ => against_itself,
    };
    if let Some(finding) = mistyped {
        let message = finding.result.message.clone();
        match result.finding() {
            Some(_) => result.warning = Some(message),
            None => result = StepResult::found(finding, message),
        }
    }
    if result.finding().is_none() {
        result.warning = result.warning.or_else(|| unset_variable(&programs.solution));
    }
    Ok(result)
}

/// Both builds may happen to give it a harmless value, and the site's another.
fn unset_variable(solution: &Program) -> Option<String> {
    let mut likely_bugs = solution.warnings.iter().filter(|it| it.points_to_bug);
    let Warning { path, line, message, .. } =
        likely_bugs.find(|it| it.message.ends_with("uninitialized]"))?;
    let words = message.split(" [-W").next()?;
    Some(format!("the compiler says of {}:{line} that {words}", files::name_of(path)))
}

/// `left_out` takes those that cannot be had.
fn second_runs(
    check: &Check,
    programs: &Programs,
    checked_build: Option<Program>,
    left_out: &mut Vec<String>,
) -> Vec<SecondRun> {
    let (solution, mut runs) = (&programs.solution, Vec::new());
    let alone = || Programs::without_helpers(solution.clone());
    match spec_with_tests(check.problem()) {
        Some(spec) if spec.allows_one_test() => runs.push(SecondRun {
            program: solution.clone(),
            oracle: Box::new(TestsAlone(alone())),
            splits_tests: true,
            agrees: "tests agree alone and together",
            disagrees: "a test's answer depends on the tests before it",
        }),
        Some(_) => left_out.push("the spec allows no input of one test alone".to_owned()),
        None => {}
    }
    let may_come_first = |case: &&Case| solution.signature.is_some() && is_small(case);
    let cases = check.problem().cases.iter().filter(may_come_first).take(MOST_EARLIER);
    let read = |case: &Case| Some((case.name.clone(), files::read_text_bytes(&case.input).ok()?));
    let (earlier_names, earlier_inputs): (Vec<_>, Vec<_>) = cases.filter_map(read).unzip();
    if !earlier_inputs.is_empty() {
        runs.push(SecondRun {
            program: solution.clone(),
            oracle: Box::new(FreshProcess { programs: alone(), earlier_inputs, earlier_names }),
            splits_tests: false,
            agrees: "answers agree alone and after other tests",
            disagrees: "its answer changes after other tests, which LeetCode runs in one process",
        });
    }
    runs.extend(checked_build.map(|program| SecondRun {
        oracle: Box::new(CheckedBuild(Programs::without_helpers(program.clone()))),
        program,
        splits_tests: false,
        agrees: "both builds agree",
        disagrees: "the build with checks and the normal one disagree",
    }));
    runs
}

fn compare_with_itself(
    check: &Check,
    programs: &Programs,
    checked_build: Option<Program>,
) -> Result<StepResult> {
    if check.problem().interactive {
        return Ok(StepResult::skipped(
            "an interactive solution has no output of its own to compare",
        ));
    }
    let mut left_out = Vec::from_iter(check.lack_of_inputs());
    let second_runs = second_runs(check, programs, checked_build, &mut left_out);
    if second_runs.is_empty() {
        let language = &check.subject.source.language.name;
        let lack =
            format!("no second run could differ: {language} has one build, and an input one test");
        return Ok(StepResult::skipped(check.lack_of_inputs().unwrap_or(lack)));
    }
    let time = check.time_for(Step::Consistency) / second_runs.len() as u32;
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
    let problem = for_comparing(check.with_lowered_limit(&second.program, time), &second.program);
    let inputs = check.inputs_of(&problem)?;
    let solution = Programs::without_helpers(programs.solution.clone());
    let new_search =
        || check.search(&inputs, solution.clone(), &*second.oracle, LimitPolicy::Lowered);
    // The solution passes these whole, so if it fails on their parts, those are no tests.
    if second.splits_tests && check.try_stored(&mut new_search(), is_example, time / 4)?.is_some() {
        let words = "the cases show that a test's answer depends on its place in the input";
        return Ok(Agreement::Unknown(words.to_owned()));
    }
    let mut search = new_search();
    search.is_worth_a_compile = false;
    let is_wanted: fn(&Case) -> bool = if second.splits_tests {
        |case| case.expected.is_none()
    } else {
        |case| case.expected.is_none() || is_small(case)
    };
    let mut failure = check.try_stored(&mut search, is_wanted, time / 2)?;
    let mut tried = count(search.stats.stored as usize, "case");
    if failure.is_none() && check.lack_of_inputs().is_none() {
        let mut source = check.guided(&inputs, LargestInputs::None);
        failure = check.try_guided(&mut search, &mut source, RUNS_A_SECOND, time)?;
        tried = inputs_in_words(&search.stats, &source, "input");
    }
    if let Some(failure) = failure {
        let finding = check.finding(&search, failure)?;
        let is_wrong = finding.result.verdict == Verdict::Wa;
        let message = if is_wrong { second.disagrees } else { &finding.result.message }.to_owned();
        return Ok(Agreement::Failed(Box::new(StepResult::found(finding, message))));
    }
    let stats = search.stats;
    let was_cut_short = stats.has_cut_a_run();
    if let Some(result) = check.confirm_slow(stats.cut_short, programs)? {
        return Ok(Agreement::Failed(Box::new(result)));
    }
    let agrees = second.agrees;
    Ok(if stats.stored + stats.random == 0 {
        Agreement::Unknown(format!("there was no input or no time to see whether {agrees}"))
    } else if stats.has_differed {
        Agreement::InPart(format!(
            "cannot tell whether {agrees}: outputs differ, but several answers are right"
        ))
    } else if was_cut_short {
        Agreement::InPart(format!("{agrees} on {tried}, but {CUT_SHORT}"))
    } else {
        Agreement::Found(format!("{agrees} on {tried}"))
    })
}

/// Two runs of one solution need not space their output alike, nor pick the same right answer.
fn for_comparing(mut problem: Problem, program: &Program) -> Problem {
    let has_checker = problem.helpers.checker.is_some();
    let comparison = &mut Arc::make_mut(&mut problem.rules).comparison;
    comparison.several_answers |= has_checker || comparison.mode() == Mode::None;
    if matches!(program.comparison(comparison).mode(), Mode::Exact | Mode::Lines | Mode::None) {
        comparison.chosen = Some(Mode::Tokens);
    }
    problem
}
