//! `input.spec`: one description of a problem's input that generates, validates and shrinks.
//! docs/reference/spec.md has the language. Nothing here opens a file or runs a program.
//!
//! `parse` makes a tree of nodes (`syntax`), and an input is a tree of the same shape (`value`).
//! `generate`, `enumerate`, `read`, `write` and `edit` each walk the two trees side by side.

mod analysis;
mod counts;
mod edit;
mod enumerate;
mod error;
mod expression;
mod formula;
mod generate;
mod graph;
mod guarantee;
mod ideas;
mod multi_test;
mod mutate;
mod parse;
mod primes;
#[cfg(test)]
mod properties;
mod random;
mod read;
pub mod reading;
mod scope;
mod shrink;
mod size;
mod syntax;
mod unmet;
mod unwritten;
mod value;
mod write;

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, ensure};

pub use expression::Op;
pub use generate::Generated;
pub use ideas::{Constants, Guide};
pub use multi_test::{Tests, renumbered};
pub use shrink::CandidateResult;
pub use size::{Extent, Size, WorstCase};
pub use unmet::{Guessed, UNMET, Unmet};

use crate::model::HashTable;
use crate::model::units::{KB, show_size};
use crate::text::escape;
use analysis::{Analysis, Scaling};
use error::SpecText;
use multi_test::CountedTests;
use mutate::Mutator;
use shrink::Shrinker;
use syntax::Syntax;

const LARGEST_SPEC: u64 = 64 * KB;
/// The most columns that a quoted constraint takes.
const CONSTRAINT_WIDTH: usize = 200;

pub struct Spec {
    text: SpecText,
    syntax: Syntax,
    analysis: Analysis,
    unmet: Vec<Unmet>,
}

/// How an input breaks its spec.
#[derive(Clone, Debug)]
pub struct Violation {
    /// The line of the input.
    pub line: usize,
    pub message: String,
    /// The broken constraint as the spec has it.
    pub constraint: String,
    pub spec_line: usize,
}

impl Spec {
    /// `name` is for messages. A spec that nothing satisfies is an error too.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let spec = Self::parse_only(name, text)?;
        spec.generate(0, Size::UpTo(Extent::default()))?;
        Ok(spec)
    }

    /// Whether an input is found with little effort, for a search among many specs.
    pub fn is_easy_to_satisfy(&self) -> bool {
        // Short lists of numbers with room to differ take the fewest attempts.
        let size = Size::UpTo(Extent { length: 0, magnitude: 1000 });
        generate::generate(&self.syntax, &self.analysis, 0, size, None, generate::LITTLE_WASTED)
            .is_ok()
    }

    /// Gives also a spec that nothing satisfies.
    pub fn parse_only(name: &str, text: &str) -> Result<Self> {
        ensure!(
            text.len() as u64 <= LARGEST_SPEC,
            "{name} is over the limit of {}; describe repeats with `repeat`",
            show_size(LARGEST_SPEC)
        );
        let spec_text = SpecText::new(name, text);
        let syntax = parse::parse(text).map_err(|error| spec_text.report(&error))?;
        let unmet = text.lines().filter_map(Unmet::from_line).collect();
        Ok(Self { text: spec_text, analysis: Analysis::of(&syntax), syntax, unmet })
    }

    /// The constraints that the spec says it leaves out. Its inputs may break those.
    pub fn unmet(&self) -> Vec<&str> {
        self.unmet.iter().map(|unmet| unmet.text.as_str()).collect()
    }

    pub fn guessed(&self) -> Guessed {
        let mut causes = self.unmet.iter().map(|unmet| unmet.guessed);
        causes.find(|guessed| *guessed != Guessed::Nothing).unwrap_or(Guessed::Nothing)
    }

    /// Whether an input is several tests, each of which could be an input of its own.
    pub fn has_tests(&self, statement: &str) -> bool {
        self.name_of_test_count(statement).is_some()
    }

    pub fn name_of_test_count(&self, statement: &str) -> Option<&str> {
        let counted = CountedTests::of(&self.syntax).filter(|it| it.are_tests(statement))?;
        self.syntax.name_of(counted.count)
    }

    pub fn allows_one_test(&self) -> bool {
        CountedTests::of(&self.syntax).is_some_and(|counted| counted.may_be_one())
    }

    /// `None` for an input that the spec rejects.
    pub fn tests_of(&self, input: &[u8]) -> Option<Tests> {
        Some(CountedTests::of(&self.syntax)?.split(&read::read(&self.syntax, input).ok()?))
    }

    /// The same seed and size give the same input, within one version of the judge.
    pub fn generate(&self, seed: u64, size: Size) -> Result<Generated> {
        self.generate_guided(seed, size, None)
    }

    pub fn generate_guided(
        &self,
        seed: u64,
        size: Size,
        guide: Option<Guide>,
    ) -> Result<Generated> {
        let Self { syntax, analysis, .. } = self;
        match generate::generate(syntax, analysis, seed, size, guide, generate::MOST_WASTED) {
            Ok((_, generated)) => Ok(generated),
            Err(error) => Err(self.text.report(&error)),
        }
    }

    /// Another valid input that is much like this one, if one is found. `comparisons` are pairs of
    /// numbers that it may try to make equal.
    pub fn mutate(
        &self,
        input: &[u8],
        comparisons: &[[i64; 2]],
        guide: Guide,
        seed: u64,
    ) -> Option<Generated> {
        let (Self { syntax, analysis, .. }, rng) = (self, fastrand::Rng::with_seed(seed));
        Mutator { syntax, analysis, guide, comparisons, rng }.mutate(input)
    }

    /// What an answer's size may follow from. `None` for an input that the spec rejects.
    pub fn counts_in(&self, input: &[u8]) -> Option<BTreeMap<String, i64>> {
        Some(counts::counts(&self.syntax, &read::read(&self.syntax, input).ok()?))
    }

    /// Short programs that print this input, or valid ones that are much like it.
    pub fn scripts_for(&self, input: &[u8]) -> Vec<formula::Scripted> {
        let input = read::read(&self.syntax, input);
        input.map(|input| formula::scripts(&self.syntax, &input)).unwrap_or_default()
    }

    /// Every valid input, if there are at most so many.
    pub fn all_inputs(&self, most: usize) -> Option<Vec<Generated>> {
        enumerate::all_inputs(&self.syntax, &self.analysis, most)
    }

    pub fn check(&self, input: &[u8]) -> Result<(), Violation> {
        let Err(invalid) = read::read(&self.syntax, input) else { return Ok(()) };
        let read_part = &input[..invalid.at.min(input.len())];
        let constraint = self.text.line_at(&invalid.error.span);
        Err(Violation {
            line: 1 + memchr::memchr_iter(b'\n', read_part).count(),
            message: invalid.error.message,
            constraint: escape::clip(constraint.marked, CONSTRAINT_WIDTH),
            spec_line: constraint.number,
        })
    }

    /// Offers `judge` valid inputs, each simpler than the last that failed. An invalid input is
    /// left alone. Returns false if `judge` stopped it, or if it reached the deadline.
    pub fn shrink(
        &self,
        input: &[u8],
        deadline: Instant,
        judge: &mut dyn FnMut(&[u8]) -> CandidateResult,
    ) -> bool {
        let Ok(input) = read::read(&self.syntax, input) else { return true };
        Shrinker::new(&self.syntax, &self.analysis, input, deadline, judge).run().is_ok()
    }

    /// Whether the largest input is small enough to be tried again and again.
    pub fn is_modest(&self) -> bool {
        self.analysis.most_values <= size::MODEST_VALUES
    }

    /// `table` is the one that the solution's language has, if that can be made slow.
    pub fn worst_cases(&self, table: Option<HashTable>) -> Vec<WorstCase> {
        self.analysis.worst_cases(&self.syntax, table)
    }

    /// How many tests the worst cases keep to, if the spec allows more than anyone could run.
    pub fn most_tests_tried(&self) -> Option<i64> {
        Some(self.analysis.modest_tests).filter(|most| *most < i64::MAX && !self.is_modest())
    }

    /// The name and the limit of what [`Size::Scaled`] scales, if anything can grow.
    pub fn axis(&self) -> Option<(&str, u64)> {
        let Scaling { node_ids, label, limit } = &self.analysis.scaling;
        (!node_ids.is_empty()).then_some((label.as_str(), *limit as u64))
    }
}
