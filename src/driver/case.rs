//! How LeetCode writes a case, like `m = 3, nums = [4]`, and what a problem's examples show.

use super::json::{Json, JsonParser, is_number};
use super::names::is_identifier;
use crate::files;
use crate::model::{Case, Problem};
use crate::text::escape;

pub struct Argument<'a> {
    pub name: Option<&'a str>,
    pub value: Json<'a>,
}

/// One call in the case of a design problem. The first makes the object.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: &'a [Json<'a>],
}

impl Call<'_> {
    /// How many arguments it has. Some statements write none as `[null]`.
    pub fn count(&self) -> usize {
        if matches!(self.arguments, [only] if only.is_null()) { 0 } else { self.arguments.len() }
    }
}

/// The error says where the text stops making sense.
pub fn read_arguments(text: &str) -> Result<Vec<Argument<'_>>, String> {
    let mut parser = JsonParser { rest: text.trim().trim_start_matches("Input:") };
    let mut arguments = Vec::new();
    while !parser.is_at_end() {
        let start = parser;
        let name = parser.word().filter(|_| parser.take('='));
        if name.is_none() {
            parser = start;
        }
        let Some(value) = parser.value() else {
            let place = escape::clip(start.rest.trim_start(), 30);
            return Err(format!("expected a JSON value at `{place}`"));
        };
        arguments.push(Argument { name, value });
        parser.take(',');
    }
    Ok(arguments)
}

/// The calls, if the case is a list of names and a list with as many lists of arguments.
pub fn calls<'a>(case: &'a [Argument]) -> Option<Vec<Call<'a>>> {
    let [names, arguments] = case else { return None };
    let names = names.value.items()?;
    let arguments = arguments.value.items()?;
    if names.is_empty() || names.len() != arguments.len() {
        return None;
    }
    let call = |(name, arguments): (&'a Json, &'a Json)| match name {
        Json::Text(name) => Some(Call { name, arguments: arguments.items()? }),
        _ => None,
    };
    names.iter().zip(arguments).map(call).collect()
}

/// The forms in which statements write an answer, not all of which are JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerForm {
    /// A list, or the notation of a structure.
    Array,
    /// Any other value. For a node, that is the node's own value.
    Single,
    /// `2, nums = [4,7,_]`: a length, and so many items of an argument that was changed.
    Prefix,
}

impl AnswerForm {
    pub fn of(answer: &str) -> Self {
        match answer.trim_start().chars().next() {
            Some('[') => Self::Array,
            Some('"' | '\'' | '{') => Self::Single,
            _ if split_prefix(answer).is_some() => Self::Prefix,
            _ => Self::Single,
        }
    }
}

/// The first number of a text, and the array that it ends with.
pub fn split_prefix(answer: &str) -> Option<(i64, Vec<Json<'_>>)> {
    let (words, array) = answer.split_at(answer.find('[')?);
    let mut numbers = words.split(|c: char| !c.is_ascii_digit() && c != '-');
    let length = numbers.find_map(|word| word.parse().ok())?;
    let Json::Array(items) = Json::parse(array.trim_end().trim_end_matches('.'))? else {
        return None;
    };
    Some((length, items))
}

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
        read_arguments(&self.input).unwrap_or_default()
    }

    /// The class that the input makes, if it is a list of calls.
    pub(super) fn class(&self) -> Option<String> {
        let arguments = self.arguments();
        let name = calls(&arguments)?[0].name;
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
            && read_arguments(&self.input).is_err()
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
