//! Answers an input of several tests by running a program on each test alone.

use anyhow::Result;
use regex_lite::Captures;

use crate::commands::inputs::InputSource;
use crate::session::{Answer, Programs, TempCase};
use crate::text::regex;

/// With more tests than this, a run takes several.
const MOST_RUNS: usize = 12;

/// The answers, one after another, become the case's expected output.
pub fn ask(inputs: &InputSource, programs: &Programs, case: &mut TempCase) -> Result<Answer> {
    let InputSource { session, problem, spec, .. } = inputs;
    let input = case.input()?;
    let Some(tests) = spec.as_ref().and_then(|spec| spec.tests_of(&input)) else {
        return session.ask(problem, programs, case);
    };
    let per_run = tests.count().div_ceil(MOST_RUNS).max(1);
    let mut answers = String::new();
    for first in (0..tests.count()).step_by(per_run) {
        case.set_input(&tests.input_of(first..tests.count().min(first + per_run)))?;
        let answer = session.ask(problem, programs, case)?;
        if !matches!(answer, Answer::Given) {
            case.set_input(&input)?;
            return Ok(answer);
        }
        let output = case.answer()?.unwrap_or_default();
        answers += renumbered(&String::from_utf8_lossy(&output), first).trim_end();
        answers.push('\n');
    }
    case.set_input(&input)?;
    case.set_answer(answers.as_bytes())?;
    Ok(Answer::Given)
}

/// Some problems start each answer like `Case #1:`.
fn renumbered(output: &str, tests_before: usize) -> String {
    let label = regex!(r"(?mi)^((?:case|test|scenario|data set)(?: case)? #?)(\d{1,9})\b");
    let later = |found: &Captures| {
        format!("{}{}", &found[1], found[2].parse::<usize>().unwrap_or(0) + tests_before)
    };
    label.replace_all(output, later).into_owned()
}
