//! Finds which of an input's several tests a wrong answer belongs to.

use std::time::Duration;

use super::first_tests::FirstTests;
use super::workers::Session;
use crate::files;
use crate::judging::Trial;
use crate::model::{CaseResult, Evidence, FailingTest, Position, Problem, Snippet};
use crate::spec::{Spec, Tests};

/// A solution that takes longer on the whole input is not run again on parts of it.
const SLOWEST_RERUN: Duration = Duration::from_millis(150);
/// The same for a test's stderr, which takes only two runs.
const SLOWEST_FOR_STDERR: Duration = Duration::from_millis(500);
/// A program may end its stderr with so many lines that are no test's, like its running time.
const CLOSING_LINES: usize = 2;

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
    let first_tests = || FirstTests::new(session, trial.problem, &trial.programs.solution, &tests);
    let Evidence { output, stderr, .. } = &result.evidence;
    let number = match &result.mismatch {
        Some(mismatch) if has_a_line_for_each_test(trial, &tests) => {
            mismatch.position.line as usize
        }
        Some(mismatch) if result.usage.cpu <= SLOWEST_RERUN => {
            by_running_parts(first_tests()?, mismatch.position, output)?
        }
        Some(_) => return None,
        None => named_by_checker(&result.message)?,
    };
    (1..=tests.count()).contains(&number).then(|| {
        let mut input = Snippet::default();
        input.extend_head(tests.text_of(number - 1));
        let is_worth_runs = stderr.size > 0 && result.usage.cpu <= SLOWEST_FOR_STDERR;
        let stderr = is_worth_runs.then(|| stderr_of(first_tests()?, number)).flatten();
        FailingTest { number, of: tests.count(), input, stderr }
    })
}

fn has_a_line_for_each_test(trial: Trial, tests: &Tests) -> bool {
    let expected = trial.case.expected.as_deref().and_then(|path| files::read_text(path).ok());
    expected.is_some_and(|text| text.trim_end().lines().count() == tests.count())
}

/// It is the first test with which the solution's output gets as far as the difference.
fn by_running_parts(
    mut first: FirstTests,
    difference: Position,
    whole_output: &Snippet,
) -> Option<usize> {
    let (mut too_few, mut enough) = (0, first.tests.count());
    while enough - too_few > 1 {
        let count = too_few.midpoint(enough);
        let output = first.run(count)?.output;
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

/// What the test adds to the stderr of those before it. Alone it might not go wrong at all.
fn stderr_of(mut first: FirstTests, number: usize) -> Option<Snippet> {
    let (before, with_it) = (first.run(number - 1)?.stderr, first.run(number)?.stderr);
    if !with_it.is_whole() {
        let size = with_it.size.saturating_sub(before.size);
        let start = with_it.bytes.len().saturating_sub(size as usize);
        return Some(Snippet { bytes: with_it.bytes[start..].to_vec(), size });
    }
    let [before, with_it] = [&before, &with_it]
        .map(|text| Vec::from_iter(text.bytes.split_inclusive(|&byte| byte == b'\n')));
    let shared = before.iter().zip(&with_it).take_while(|(a, b)| a == b).count();
    // Lines that differ all along hold something like the number of tests that are left.
    let earlier = if before.len() - shared <= CLOSING_LINES { shared } else { before.len() };
    let bytes = with_it.get(earlier..)?.concat();
    Some(Snippet { size: bytes.len() as u64, bytes })
}

/// testlib ends a message with `(test case 3)`, and our own checkers start one with `test 3:`.
fn named_by_checker(message: &str) -> Option<usize> {
    let message = message.to_lowercase();
    ["test case ", "testcase ", "test "].iter().find_map(|words| {
        let (_, rest) = message.split_once(words)?;
        rest.trim_start_matches('#').split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}
