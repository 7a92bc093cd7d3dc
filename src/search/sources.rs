//! Where a search gets its inputs.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

pub use super::drawn::{DrawnInput, InputOrigin};
use super::tester::Tester;
use crate::files;
use crate::model::{Case, Problem, Trace};
use crate::spec::{Size, Spec, WorstCase};
use crate::sync::lock;

pub trait InputSource: Sync {
    /// The input with this number, from 0. Several threads draw at once, so it must not depend on
    /// the order of the calls.
    fn draw(&self, number: u64) -> Result<Draw>;

    /// Whether an earlier number has given the same input. The answer is final once all of those
    /// have been asked about.
    fn is_repeat(&self, _number: u64, _input: &DrawnInput) -> bool {
        false
    }

    /// Hears how long an input's round took, as soon as that has ended.
    fn note_time(&self, _input: &DrawnInput, _time: Duration) {}

    /// Hears that an input was passed over, as its `patience` ran out.
    fn put_off(&self, _input: &DrawnInput) {}

    /// Hears what the solution did on each input that it passed, in the order of their numbers.
    fn learn(&self, _number: u64, _input: &DrawnInput, _trace: &Trace) {}

    /// The numbers from this one on will be drawn again.
    fn rewind(&mut self, _number: u64) {}

    /// Learns that this input was too much for the oracle's reference.
    fn keep_below(&mut self, _too_large: &DrawnInput, _tester: &Tester) -> Result<()> {
        Ok(())
    }
}

pub enum Draw {
    Input(DrawnInput),
    /// There is no input with this number, for this reason.
    Nothing(Option<String>),
    /// The input with this number is not worth trying, and does not count.
    Skip,
    /// There are no more.
    End,
}

/// The inputs that a problem has already. `check` tries them first, so that a bug that is still there
/// is not saved a second time.
pub struct Stored<'a>(Vec<&'a Case>);

impl<'a> Stored<'a> {
    /// A case without an answer is most likely an earlier finding, and goes first.
    pub fn of(problem: &'a Problem, is_wanted: impl Fn(&Case) -> bool) -> Self {
        let cases = problem.cases.iter();
        let mut cases: Vec<_> =
            cases.filter(|case| is_wanted(case) && !case.rules.is_transcript).collect();
        cases.sort_by_key(|case| case.expected.is_some());
        Self(cases)
    }
}

impl InputSource for Stored<'_> {
    fn draw(&self, number: u64) -> Result<Draw> {
        let Some(&case) = self.0.get(number as usize) else { return Ok(Draw::End) };
        // One that is too large to hold is judged as a case all the same.
        let Ok(text) = files::read_text(&case.input) else { return Ok(Draw::Nothing(None)) };
        Ok(Draw::Input(DrawnInput::new(
            text.into_bytes(),
            InputOrigin::Stored(Box::new(case.clone())),
        )))
    }
}

/// Inputs that an earlier search has made.
pub struct Listed<'a>(pub &'a [Vec<u8>]);

impl InputSource for Listed<'_> {
    fn draw(&self, number: u64) -> Result<Draw> {
        let input =
            |text: &Vec<u8>| Draw::Input(DrawnInput::new(text.clone(), InputOrigin::Random));
        Ok(self.0.get(number as usize).map_or(Draw::End, input))
    }
}

/// The least number that has given each input, by the input's digest.
#[derive(Default)]
pub struct Repeats(Mutex<HashMap<u64, u64>>);

impl Repeats {
    /// An input that the reference was spared is new again once it is to get it.
    fn digest(input: &DrawnInput) -> u64 {
        xxh3_64(&input.text) ^ u64::from(input.with_reference)
    }

    pub fn is_repeat(&self, input: &DrawnInput, number: u64) -> bool {
        let digest = Self::digest(input);
        let mut first_with = lock(&self.0);
        let first = first_with.entry(digest).or_insert(number);
        *first = number.min(*first);
        *first < number
    }

    pub fn forget(&self, input: &DrawnInput) {
        lock(&self.0).remove(&Self::digest(input));
    }

    pub fn forget_from(&mut self, number: u64) {
        lock(&self.0).retain(|_, first| *first < number);
    }
}

/// Inputs of the largest size: each of some shapes once, and then mixed extremes.
pub struct WorstCases<'a> {
    spec: &'a Spec,
    seed: u64,
    pub shapes: Vec<WorstCase>,
    /// Several shapes may come to one input.
    repeats: Repeats,
}

impl<'a> WorstCases<'a> {
    pub fn new(spec: &'a Spec, seed: u64, shapes: Vec<WorstCase>) -> Self {
        Self { spec, seed, shapes, repeats: Repeats::default() }
    }
}

impl InputSource for WorstCases<'_> {
    fn draw(&self, number: u64) -> Result<Draw> {
        let shape = self.shapes.get(number as usize).copied().unwrap_or(WorstCase::Mixed);
        Ok(match self.spec.generate(self.seed.wrapping_add(number), Size::Worst(shape)) {
            Err(error) => Draw::Nothing(error.to_string().lines().next().map(str::to_owned)),
            Ok(input) => {
                let input = DrawnInput::new(input.text, InputOrigin::Worst);
                let input = DrawnInput { shape: Some(shape), ..input };
                if self.repeats.is_repeat(&input, number) {
                    Draw::Nothing(None)
                } else {
                    Draw::Input(input)
                }
            }
        })
    }
}
