//! One of a problem's cases, from which to tell what a solution is asked.

use super::case::{self, Argument};
use super::json::{Json, is_number};
use super::names::is_identifier;
use crate::files;
use crate::model::{Case, Problem};

/// A larger case says no more than a small one, and takes long to read.
const LARGEST_FILE: u64 = 1 << 20;

pub struct Example {
    pub input: String,
    pub expected: Option<String>,
}

impl Example {
    /// The problem's cases of a moderate size, the samples first.
    pub fn all_of(problem: &Problem) -> impl Iterator<Item = Self> {
        let (samples, others): (Vec<_>, Vec<_>) =
            problem.cases.iter().partition(|case| case.is_sample());
        samples.into_iter().chain(others).filter_map(Self::of)
    }

    fn of(case: &Case) -> Option<Self> {
        let read = |path: &std::path::PathBuf| {
            path.metadata().ok().filter(|file| file.len() <= LARGEST_FILE)?;
            files::read_text(path).ok()
        };
        Some(Self { input: read(&case.input)?, expected: case.expected.as_ref().and_then(read) })
    }

    /// There are none if the input cannot be read.
    pub(super) fn arguments(&self) -> Vec<Argument<'_>> {
        case::read(&self.input).unwrap_or_default()
    }

    /// The class that the input makes, if it is a list of calls.
    pub(super) fn class(&self) -> Option<String> {
        let arguments = self.arguments();
        let name = case::calls(&arguments)?[0].name;
        let is_class = name.starts_with(char::is_uppercase) && is_identifier(name);
        (is_class && arguments[0].name.is_none()).then(|| name.to_owned())
    }

    /// Whether it names its values or lists calls, as only LeetCode's statements do.
    pub fn is_from_leetcode(&self) -> bool {
        let arguments = self.arguments();
        let is_named = |argument: &Argument| argument.name.is_some_and(is_identifier);
        (!arguments.is_empty() && arguments.iter().all(is_named))
            || self.class().is_some()
            || self.holds_code()
    }

    /// Whether it names a function, as the cases of LeetCode's problems about JavaScript do.
    pub(super) fn holds_code(&self) -> bool {
        let Some((name, value)) = self.input.split_once(" = ") else { return false };
        is_identifier(name.trim())
            && (value.contains("=>") || value.contains("function"))
            && case::read(&self.input).is_err()
    }

    /// Whether it has one JSON value a line, as LeetCode's panel of test cases does.
    pub(super) fn has_a_value_a_line(&self) -> bool {
        let is_value = |line: &str| match Json::parse(line) {
            Some(Json::Word(word)) => is_number(word) || ["true", "false"].contains(&word),
            other => other.is_some(),
        };
        self.input.trim().split('\n').all(is_value)
    }
}

/// Whether the first case is in either of LeetCode's forms, and could not pass for plain numbers.
pub fn has_leetcodes_cases(problem: &Problem) -> bool {
    Example::all_of(problem).next().is_some_and(|example| {
        example.is_from_leetcode()
            || example.has_a_value_a_line() && example.input.contains(['[', '"'])
    })
}

/// It is empty if the problem has none.
pub fn statement_of(problem: &Problem) -> String {
    problem.statement.as_ref().and_then(|path| files::read_text(path).ok()).unwrap_or_default()
}
