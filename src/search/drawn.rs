//! An input that a source has given to a search.

use std::time::Duration;

use crate::model::Case;
use crate::spec::{Extent, Generated, WorstCase};

pub struct DrawnInput {
    pub text: Vec<u8>,
    pub origin: InputOrigin,
    /// How far the spec's values went, if it made the input.
    pub extent: Extent,
    pub tests: u64,
    /// Set if it is of the largest size.
    pub shape: Option<WorstCase>,
    /// False for an input that the reference is to be spared.
    pub with_reference: bool,
    /// If the reference takes longer than this, the input is passed over.
    pub patience: Option<Duration>,
}

pub enum InputOrigin {
    Stored(Box<Case>),
    /// The generator has made it, or else the spec.
    Random,
    /// The spec has made it, even beside a generator.
    Worst,
}

impl DrawnInput {
    pub fn new(text: Vec<u8>, origin: InputOrigin) -> Self {
        Self {
            text,
            origin,
            extent: Extent::default(),
            tests: 0,
            shape: None,
            with_reference: true,
            patience: None,
        }
    }

    pub fn made(Generated { text, extent, tests, .. }: Generated) -> Self {
        Self { extent, tests, ..Self::new(text, InputOrigin::Random) }
    }
}
