//! Inputs that are a count and then so many tests, each of which could be an input of its own.

use std::ops::Range;

use regex_lite::Captures;

use super::expression::{Expr, Measure};
use super::syntax::{List, Node, Shape, Syntax};
use super::value::Value;
use super::write;
use crate::text::regex;

/// The names that say by themselves that they count tests.
const COUNT_NAMES: [&str; 5] = ["t", "tt", "tc", "tests", "cases"];
const SAYS_TESTS: [&str; 4] = ["number of test", "test cases", "testcases", "independent"];

/// The text of each test of an input.
pub struct Tests(Vec<Vec<u8>>);

impl Tests {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn text_of(&self, test: usize) -> &[u8] {
        &self.0[test]
    }

    /// An input with just these tests.
    pub fn input_of(&self, tests: Range<usize>) -> Vec<u8> {
        [format!("{}\n", tests.len()).into_bytes(), self.0[tests].concat()].concat()
    }
}

/// Some problems start each answer like `Case #1:`, which depends on the tests before it.
pub fn renumbered(output: &str, new_number: impl Fn(usize) -> usize) -> String {
    let label = regex!(r"(?mi)^((?:case|test|scenario|data set)(?: case)? #?)(\d{1,9})\b");
    let moved =
        |found: &Captures| format!("{}{}", &found[1], new_number(found[2].parse().unwrap_or(0)));
    label.replace_all(output, moved).into_owned()
}

/// A spec that is a count, and then so many times the same lines.
#[derive(Clone, Copy)]
pub struct CountedTests<'a> {
    pub count: &'a Node,
    pub test: &'a Node,
    is_named_so: bool,
}

impl<'a> CountedTests<'a> {
    pub fn of(syntax: &'a Syntax) -> Option<Self> {
        let [count, list] = syntax.root.children() else { return None };
        let List { item: test, length, .. } = list.as_list()?;
        let is_counted = matches!(count.shape, Shape::Number(..))
            && length.high == Expr::Name(count.slot?, Measure::Size);
        let is_named_so = COUNT_NAMES.contains(&syntax.name_of(count)?.to_lowercase().as_str());
        (is_counted && test.has_lines()).then_some(Self { count, test, is_named_so })
    }

    /// A count of points or of commands has the same shape as one of tests, so the count's name
    /// or the statement must say which it is.
    pub fn are_tests(&self, statement: &str) -> bool {
        let statement = statement.to_lowercase();
        self.is_named_so || SAYS_TESTS.iter().any(|words| statement.contains(words))
    }

    /// Sizing an input as several tests can do no harm, so for that several lines are sign enough.
    pub fn are_sized_as_tests(&self) -> bool {
        self.are_tests("") || !self.test.ends_line && matches!(self.test.shape, Shape::Group(_))
    }

    pub fn may_be_one(&self) -> bool {
        self.count.size_interval().is_some_and(|counts| matches!(counts.low, Expr::Number(..=1)))
    }

    pub fn split(&self, input: &Value) -> Tests {
        Tests(input.items()[1].items().iter().map(|test| write::part(self.test, test)).collect())
    }
}
