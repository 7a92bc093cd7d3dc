//! One test of an input that has several, as a case of its own.

use anyhow::{Context, Result, ensure};

use super::failing_test::spec_with_tests;
use super::first_tests::FirstTests;
use super::workers::Session;
use crate::build::Program;
use crate::files;
use crate::judging::TempCase;
use crate::model::{Case, Problem};
use crate::spec::Tests;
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
        let lines: Vec<_> = whole.trim_end().lines().collect();
        let own = match self.tests.count() {
            1 => &lines[..],
            all if all == lines.len() => &lines[self.number - 1..self.number],
            _ => self.between_the_others(&lines, session, solution)?,
        };
        Some(own.iter().flat_map(|line| [line, "\n"]).collect())
    }

    fn between_the_others<'l>(
        &self,
        expected: &'l [&'l str],
        session: &Session,
        solution: &Program,
    ) -> Option<&'l [&'l str]> {
        let mut first = FirstTests::new(session, self.problem, solution, &self.tests)?;
        let mut output_of = |count| String::from_utf8(first.run(count)?.output).ok();
        let (before, with_it) = (output_of(self.number - 1)?, output_of(self.number)?);
        let all = output_of(self.tests.count())?;
        with_it.starts_with(before.trim_end()).then_some(())?;
        let after = all.strip_prefix(with_it.trim_end())?;

        let is_filled = |line: &&str| !line.trim().is_empty();
        let is_same = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
        let mut rest = expected;
        for printed in before.lines().filter(is_filled) {
            let at = rest.iter().position(is_filled).filter(|at| is_same(rest[*at], printed))?;
            rest = &rest[at + 1..];
        }
        for printed in after.lines().rev().filter(is_filled) {
            let at = rest.iter().rposition(is_filled).filter(|at| is_same(rest[*at], printed))?;
            rest = &rest[..at];
        }
        // A blank line may be either neighbour's, and so might a line that one has left out.
        let own_lines = with_it.trim_end().lines().count() - before.trim_end().lines().count();
        let is_sure = rest.iter().all(is_filled) && rest.len() == own_lines;
        is_sure.then_some(rest)
    }
}
