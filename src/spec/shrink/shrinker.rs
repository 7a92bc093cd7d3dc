//! The simplest failing input so far, and the judging of candidates to replace it.

use std::collections::HashSet;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64;

use super::edit::{Edit, EditPoint};
use super::refit::refit;
use crate::spec::roles::Roles;
use crate::spec::syntax::Syntax;
use crate::spec::value::Value;
use crate::spec::{read, write};

/// What became of a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum CandidateResult {
    Fails,
    Passes,
    /// It could not be judged in time, perhaps for the size of its numbers.
    TooSlow,
    /// Shrinking is to end here.
    Stop,
}

/// Shrinking was ended early, by the judge or by the deadline.
pub struct Stopped;

pub struct Shrinker<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) roles: &'a Roles,
    judge: &'a mut dyn FnMut(&[u8]) -> CandidateResult,
    deadline: Instant,
    best: Value,
    /// The complexity of `best`.
    pub(super) complexity: Complexity,
    /// The edit points of `best`.
    pub(super) points: Vec<EditPoint>,
    /// The hashes of the texts that have been considered.
    tried: HashSet<u64>,
    /// How often `best` has been replaced.
    pub(super) improvements: usize,
    /// How large the numbers of a fresh input may be. The last goes when a candidate is too slow.
    pub(super) magnitudes: Vec<u64>,
}

/// Fewer numbers are simpler, and then earlier numbers nearer to zero.
#[derive(Default, PartialEq, PartialOrd)]
pub struct Complexity {
    pub numbers: usize,
    /// Each number's place in the order 0, 1, -1, 2, -2 and so on.
    ranks: Vec<u64>,
}

impl Complexity {
    pub fn of(input: &Value) -> Self {
        let mut complexity = Self::default();
        complexity.add(input);
        complexity
    }

    fn add(&mut self, value: &Value) {
        match value {
            Value::Number(number) => {
                self.numbers += 1;
                self.ranks.push(number.unsigned_abs().saturating_mul(2) | u64::from(*number < 0));
            }
            Value::List(items) => {
                for item in items {
                    self.add(item);
                }
            }
        }
    }
}

impl<'a> Shrinker<'a> {
    pub fn new(
        syntax: &'a Syntax,
        roles: &'a Roles,
        input: Value,
        deadline: Instant,
        judge: &'a mut dyn FnMut(&[u8]) -> CandidateResult,
    ) -> Self {
        Self {
            syntax,
            roles,
            judge,
            deadline,
            complexity: Complexity::of(&input),
            points: edit_points(syntax, roles, &input),
            best: input,
            tried: HashSet::new(),
            improvements: 0,
            magnitudes: vec![2, 10, 1000, u64::MAX],
        }
    }

    pub(super) fn check_time(&self) -> Result<(), Stopped> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(Stopped) }
    }

    /// Whether the edit gave a new best input.
    pub(super) fn try_edit(&mut self, edit: &Edit) -> Result<bool, Stopped> {
        self.check_time()?;
        match refit(self.syntax, self.roles, &self.best, edit) {
            Some(refitted) => self.try_input(refitted.input),
            None => Ok(false),
        }
    }

    /// Whether the input became the best. Only one that is simpler, new and valid is judged.
    pub(super) fn try_input(&mut self, input: Value) -> Result<bool, Stopped> {
        let complexity = Complexity::of(&input);
        if complexity >= self.complexity {
            return Ok(false);
        }
        let text = write::write(self.syntax, &input);
        if !self.tried.insert(xxh3_64(&text)) || read::read(self.syntax, &text).is_err() {
            return Ok(false);
        }
        match (self.judge)(&text) {
            CandidateResult::Fails => {
                self.points = edit_points(self.syntax, self.roles, &input);
                self.complexity = complexity;
                self.best = input;
                self.improvements += 1;
                Ok(true)
            }
            CandidateResult::Passes => Ok(false),
            CandidateResult::TooSlow => {
                self.magnitudes.pop();
                Ok(false)
            }
            CandidateResult::Stop => Err(Stopped),
        }
    }
}

fn edit_points(syntax: &Syntax, roles: &Roles, input: &Value) -> Vec<EditPoint> {
    let unchanged = refit(syntax, roles, input, &Edit::default());
    unchanged.map(|refitted| refitted.points).unwrap_or_default()
}
