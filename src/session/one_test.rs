//! One test of an input that has several, as a case of its own.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::failing_test::spec_with_tests;
use super::first_tests::FirstTests;
use super::workers::Session;
use crate::build::Program;
use crate::files;
use crate::judging::TempCase;
use crate::model::{Case, Problem};
use crate::spec::{Tests, renumbered};
use crate::text::shell::shell_word;
use crate::text::words::count;

pub struct OneTest<'a> {
    problem: &'a Problem,
    whole: &'a Case,
    tests: Tests,
    /// It counts from 1.
    number: usize,
}

impl<'a> OneTest<'a> {
    pub fn of(problem: &'a Problem, whole: &'a Case, number: usize) -> Result<Self> {
        let spec = spec_with_tests(problem).context(
            "--test needs an input.spec that tells the tests apart, like `t: 1..=100` and then \
             `repeat t { … }`",
        )?;
        let tests =
            spec.tests_of(files::read_text(&whole.input)?.as_bytes()).with_context(|| {
                let name = shell_word(&problem.name);
                format!(
                    "{} does not fit input.spec; `judge validate {name}` says where",
                    whole.name
                )
            })?;
        let all = count(tests.count(), "test");
        ensure!((1..=tests.count()).contains(&number), "{} has only {all}", whole.name);
        Ok(Self { problem, whole, tests, number })
    }

    /// It has the name and the rules of the whole case.
    pub fn case(&self, answer: Option<&str>) -> Result<TempCase> {
        let mut alone = TempCase::new(self.problem)?;
        alone.set_input(&self.tests.input_of(self.number - 1..self.number))?;
        if let Some(answer) = answer {
            alone.set_answer(answer.as_bytes())?;
        }
        alone.case.name.clone_from(&self.whole.name);
        alone.case.rules = self.whole.rules.clone();
        alone.case.is_one_test = true;
        Ok(alone)
    }

    /// Its part of the expected output: its line, or what is left once the solution has answered
    /// all other tests as expected.
    pub fn answer(&self, session: &Session, solution: &Program) -> Option<String> {
        let whole = files::read_text(self.whole.expected.as_deref()?).ok()?;
        if self.tests.count() == 1 {
            return Some(whole);
        }
        let mut first = FirstTests::new(session, self.problem, solution, &self.tests)?;
        let mut lines_of = |count| {
            let output = String::from_utf8(first.run(count)?.output).ok()?;
            Some(Vec::from_iter(output.trim_end().lines().map(str::to_owned)))
        };
        let (before, with_it) = (lines_of(self.number - 1)?, lines_of(self.number)?);
        let expected: Vec<_> = whole.trim_end().lines().collect();
        // As many lines as tests may be chance, where some tests have none.
        let has_one_each = expected.len() == self.tests.count()
            && (before.len(), with_it.len()) == (self.number - 1, self.number);
        let own = if has_one_each {
            &expected[self.number - 1..self.number]
        } else {
            let all = lines_of(self.tests.count())?;
            between(&expected, before.len()..with_it.len(), &all)
                .filter(|_| with_it.starts_with(&before) && all.starts_with(&with_it))?
        };
        let own: String = own.iter().flat_map(|line| [line, "\n"]).collect();
        Some(renumbered(&own, |number| if number == self.number { 1 } else { number }))
    }
}

/// The expected lines in the place of `own`, if all the other lines are printed as expected.
fn between<'l>(
    expected: &'l [&'l str],
    own: Range<usize>,
    printed: &[String],
) -> Option<&'l [&'l str]> {
    let is_right = |at: usize| expected[at].split_whitespace().eq(printed[at].split_whitespace());
    let mut others = (0..printed.len()).filter(|at| !own.contains(at));
    (expected.len() == printed.len() && others.all(is_right)).then(|| expected.get(own.clone()))?
}
