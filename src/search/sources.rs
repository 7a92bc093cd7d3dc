//! Where a search gets its inputs.

use std::collections::HashMap;
use std::fmt;
use std::sync::Mutex;

use anyhow::{Result, bail};
use xxhash_rust::xxh3::xxh3_64;

use super::inputs::Inputs;
use super::sizes::{self, Planned};
use super::tester::Tester;
use crate::files;
use crate::model::{Case, Problem};
use crate::session::TempCase;
use crate::spec::{Extent, Generated, Size, Spec, WorstCase};
use crate::sync::lock;

pub trait InputSource: Sync {
    /// The input with this number, from 0. Several threads draw at once, so it must not depend on
    /// the order of the calls.
    fn draw(&self, number: u64) -> Result<Draw>;

    /// Learns that an input of this extent was too much for the oracle's reference.
    fn keep_below(&mut self, _too_large: Extent, _tester: &Tester) -> Result<()> {
        Ok(())
    }
}

pub enum Draw {
    Input(DrawnInput),
    /// There is no input with this number, for this reason.
    Nothing(Option<String>),
    /// There are no more.
    End,
}

pub struct DrawnInput {
    pub text: Vec<u8>,
    pub origin: InputOrigin,
    /// How far the spec's values went, if it made the input.
    pub extent: Extent,
    /// False for an input that the reference is to be spared.
    pub with_reference: bool,
}

pub enum InputOrigin {
    Stored(Box<Case>),
    Random,
    Worst(WorstCase),
}

impl DrawnInput {
    pub fn new(text: Vec<u8>, origin: InputOrigin) -> Self {
        Self { text, origin, extent: Extent::default(), with_reference: true }
    }
}

/// The inputs that a problem has already. `check` tries them first, so that a bug that is still there
/// is not saved a second time.
pub struct Corpus<'a>(Vec<&'a Case>);

impl<'a> Corpus<'a> {
    /// A case without an answer is most likely an earlier finding, and goes first.
    pub fn of(problem: &'a Problem, is_wanted: impl Fn(&Case) -> bool) -> Self {
        let cases = problem.cases.iter();
        let mut cases: Vec<_> =
            cases.filter(|case| is_wanted(case) && !case.rules.is_transcript).collect();
        cases.sort_by_key(|case| case.expected.is_some());
        Self(cases)
    }
}

impl InputSource for Corpus<'_> {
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

/// Inputs from the generator, or from the spec, where they start tiny and grow.
pub struct Random<'a> {
    pub inputs: &'a Inputs<'a>,
    pub seed: u64,
    /// What the reference is known to take.
    pub ceiling: Extent,
    /// Whether some of the inputs are as large as the spec allows.
    pub tries_largest: bool,
}

/// The error of a search in which the reference answered nothing.
#[derive(Debug)]
pub struct ReferenceTooSlow(pub &'static str);

impl fmt::Display for ReferenceTooSlow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for ReferenceTooSlow {}

impl InputSource for Random<'_> {
    fn draw(&self, number: u64) -> Result<Draw> {
        let (Generated { text, extent, .. }, with_reference) = self.generate(number)?;
        Ok(Draw::Input(DrawnInput { text, origin: InputOrigin::Random, extent, with_reference }))
    }

    fn keep_below(&mut self, too_large: Extent, tester: &Tester) -> Result<()> {
        let Some(spec) = self.inputs.making_spec() else { return Ok(()) };
        if too_large == Extent::default() {
            bail!(ReferenceTooSlow(
                "the reference breaks a limit even on the smallest input; mend it, or raise \
                 --time-limit"
            ));
        }
        let mut lowered = self.ceiling;
        if is_magnitude_to_blame(spec, too_large, tester)? {
            lowered.magnitude = sizes::well_below(too_large.magnitude);
        } else {
            lowered.length = sizes::well_below(too_large.length);
        }
        self.ceiling = self.ceiling.min(lowered);
        Ok(())
    }
}

impl Random<'_> {
    /// Gives the input, and whether the reference is to get it.
    fn generate(&self, run: u64) -> Result<(Generated, bool)> {
        let inputs = self.inputs;
        let seed = self.seed.wrapping_add(run);
        let Some(spec) = inputs.making_spec() else {
            return Ok((inputs.make(seed, Size::Largest)?, true));
        };
        let longest = spec.axis().map_or(0, |(_, limit)| limit);
        let Planned { mut size, with_reference } =
            sizes::of_run(self.seed, run, longest, self.ceiling);
        if size.extent().is_none() && !self.tries_largest {
            return Ok((spec.generate(seed, sizes::small(seed))?, true));
        }
        // A spec may allow more than any real test has.
        if size == Size::Largest && !spec.is_modest() {
            size = Size::LargeAndBiased;
        }
        // A condition that chance meets on a small input may be out of its reach on a large one.
        let input =
            spec.generate(seed, size).or_else(|_| spec.generate(seed, sizes::small(seed)))?;
        Ok((input, with_reference))
    }
}

/// A short input with equally large numbers shows whether those are too much for the reference.
fn is_magnitude_to_blame(spec: &Spec, too_large: Extent, tester: &Tester) -> Result<bool> {
    if too_large.length == 0 {
        return Ok(true);
    }
    if too_large.magnitude <= 100 {
        return Ok(false);
    }
    let short = Size::UpTo(Extent { length: too_large.length.min(2), ..too_large });
    let mut probes = (0..100).filter_map(|seed| spec.generate(seed, short).ok());
    let has_large_numbers = |probe: &Generated| probe.extent.magnitude >= too_large.magnitude / 2;
    let Some(probe) = probes.find(has_large_numbers) else { return Ok(false) };
    let mut case = TempCase::new(tester.inputs.problem)?;
    case.set_input(&probe.text)?;
    Ok(tester.ask_reference(&mut case)?.is_some())
}

/// Inputs of the largest size: each of some shapes once, and then mixed extremes.
pub struct WorstCases<'a> {
    spec: &'a Spec,
    seed: u64,
    pub shapes: Vec<WorstCase>,
    /// The least number that has given each digest, as several shapes may come to one input.
    first_with: Mutex<HashMap<u64, u64>>,
}

impl<'a> WorstCases<'a> {
    pub fn new(spec: &'a Spec, seed: u64, shapes: Vec<WorstCase>) -> Self {
        Self { spec, seed, shapes, first_with: Mutex::default() }
    }

    fn is_repeat(&self, input: &[u8], number: u64) -> bool {
        let digest = xxh3_64(input);
        let mut first_with = lock(&self.first_with);
        let first = first_with.entry(digest).or_insert(number);
        *first = number.min(*first);
        *first < number
    }
}

impl InputSource for WorstCases<'_> {
    fn draw(&self, number: u64) -> Result<Draw> {
        let shape = self.shapes.get(number as usize).copied().unwrap_or(WorstCase::Mixed);
        Ok(match self.spec.generate(self.seed.wrapping_add(number), Size::Worst(shape)) {
            Err(error) => Draw::Nothing(error.to_string().lines().next().map(str::to_owned)),
            Ok(input) if self.is_repeat(&input.text, number) => Draw::Nothing(None),
            Ok(input) => Draw::Input(DrawnInput::new(input.text, InputOrigin::Worst(shape))),
        })
    }
}
