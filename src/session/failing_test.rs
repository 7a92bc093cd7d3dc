//! Finds which of an input's several tests a wrong answer belongs to.

use std::time::Duration;

use super::workers::{Answer, Session};
use crate::files;
use crate::judging::{Programs, TempCase, Trial};
use crate::model::{CaseResult, FailingTest, Position, Problem, Snippet};
use crate::spec::{Spec, Tests};

/// A solution that takes longer on the whole input is not run again on parts of it.
const SLOWEST_RERUN: Duration = Duration::from_millis(150);

/// The problem's spec, if its inputs have several tests. A faulty one is for other commands to
/// report.
pub fn spec_with_tests(problem: &Problem) -> Option<Spec> {
    let text = files::read_text(problem.spec.as_ref()?).ok()?;
    let spec = Spec::parse_only("input.spec", &text).ok()?;
    let statement = problem.statement.as_deref().and_then(|path| files::read_text(path).ok());
    (!problem.interactive && spec.has_tests(&statement.unwrap_or_default())).then_some(spec)
}

pub fn find(
    session: &Session,
    trial: Trial,
    spec: &Spec,
    result: &CaseResult,
) -> Option<FailingTest> {
    let tests = spec.tests_of(files::read_text(&trial.case.input).ok()?.as_bytes())?;
    if tests.count() < 2 {
        return None;
    }
    let number = match &result.mismatch {
        Some(mismatch) if has_a_line_for_each_test(trial, &tests) => {
            mismatch.position.line as usize
        }
        Some(mismatch) if result.usage.cpu <= SLOWEST_RERUN => {
            by_running_parts(session, trial, &tests, mismatch.position, &result.evidence.output)?
        }
        Some(_) => return None,
        None => named_by_checker(&result.message)?,
    };
    (1..=tests.count()).contains(&number).then(|| {
        let mut input = Snippet::default();
        input.extend_head(tests.text_of(number - 1));
        FailingTest { number, of: tests.count(), input }
    })
}

fn has_a_line_for_each_test(trial: Trial, tests: &Tests) -> bool {
    let expected = trial.case.expected.as_deref().and_then(|path| files::read_text(path).ok());
    expected.is_some_and(|text| text.trim_end().lines().count() == tests.count())
}

/// It is the first test with which the solution's output gets as far as the difference.
fn by_running_parts(
    session: &Session,
    trial: Trial,
    tests: &Tests,
    difference: Position,
    whole_output: &Snippet,
) -> Option<usize> {
    let solution = Programs::without_helpers(trial.programs.solution.clone());
    let mut case = TempCase::new(trial.problem).ok()?;
    let (mut too_few, mut enough) = (0, tests.count());
    while enough - too_few > 1 {
        let count = too_few.midpoint(enough);
        case.set_input(&tests.input_of(0..count)).ok()?;
        let Answer::Given = session.ask(trial.problem, &solution, &mut case).ok()? else {
            return None;
        };
        let output = case.answer().ok()??;
        let output = output.trim_ascii_end();
        // Otherwise the tests are not answered one after another.
        output.iter().zip(&whole_output.bytes).all(|(a, b)| a == b).then_some(())?;
        let end = Position::START.after(output);
        if !output.is_empty() && (end.line, end.column) >= (difference.line, difference.column) {
            enough = count;
        } else {
            too_few = count;
        }
    }
    Some(enough)
}

/// testlib ends a message with `(test case 3)`, and our own checkers start one with `test 3:`.
fn named_by_checker(message: &str) -> Option<usize> {
    let message = message.to_lowercase();
    ["test case ", "testcase ", "test "].iter().find_map(|words| {
        let (_, rest) = message.split_once(words)?;
        rest.trim_start_matches('#').split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}
