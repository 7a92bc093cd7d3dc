//! Runs a solution on the first tests of an input, to tell which part of its texts is whose.

use super::workers::Session;
use crate::build::Program;
use crate::judging::{Programs, TempCase};
use crate::model::{Problem, Snippet, Verdict};
use crate::spec::Tests;

pub struct FirstTests<'a> {
    session: &'a Session,
    problem: &'a Problem,
    solution: Programs,
    pub tests: &'a Tests,
    case: TempCase,
}

#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    pub stderr: Snippet,
}

impl<'a> FirstTests<'a> {
    pub fn new(
        session: &'a Session,
        problem: &'a Problem,
        solution: &Program,
        tests: &'a Tests,
    ) -> Option<Self> {
        let solution = Programs::without_helpers(solution.clone());
        Some(Self { session, problem, solution, tests, case: TempCase::new(problem).ok()? })
    }

    /// `None` if it does not end well.
    pub fn run(&mut self, count: usize) -> Option<Printed> {
        if count == 0 {
            return Some(Printed::default());
        }
        self.case.set_input(&self.tests.input_of(0..count)).ok()?;
        let result = self.session.judge(self.case.answering(self.problem, &self.solution)).ok()?;
        self.case.set_answered(matches!(result.verdict, Verdict::Ran | Verdict::Ac));
        Some(Printed { output: self.case.answer().ok()??, stderr: result.evidence.stderr })
    }
}
