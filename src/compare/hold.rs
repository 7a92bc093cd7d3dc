//! Reads a text into memory, and stops early if it is an output far too long to be right.

use std::io::{self, Read};

use super::stream::EXCERPT_AFTER;

/// The start of a text, or all of it.
pub struct HeldText<'a> {
    pub bytes: Vec<u8>,
    /// What follows `bytes`, if reading stopped early.
    pub rest: Option<&'a mut dyn Read>,
}

/// How much of an output is held before anyone asks whether it is too long. Whatever is built to
/// explain an overlong output is of the expected text's size, so it stays small beside this.
pub fn unchecked_length(expected: &[u8]) -> usize {
    (1 << 20) + 16 * expected.len()
}

pub fn read_all(source: &mut dyn Read) -> io::Result<Vec<u8>> {
    HeldText::read_output(source, usize::MAX, |_| false).map(|text| text.bytes)
}

impl<'a> HeldText<'a> {
    pub fn whole(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), rest: None }
    }

    /// Reads to the end, unless `is_overlong` says so of a start longer than `unchecked_length`.
    pub fn read_output(
        source: &'a mut dyn Read,
        unchecked_length: usize,
        is_overlong: impl Fn(&[u8]) -> bool,
    ) -> io::Result<Self> {
        const FIRST_STEP: usize = 4096;
        let mut bytes = Vec::new();
        loop {
            let is_last_step = bytes.len() > unchecked_length && is_overlong(&bytes);
            // The last step is for the diff, which shows what follows the difference. The others
            // are small because a vector that doubled could reserve twice the text's size.
            let step = if is_last_step { EXCERPT_AFTER } else { FIRST_STEP + bytes.len() / 4 };
            bytes.reserve_exact(step);
            if source.take(step as u64).read_to_end(&mut bytes)? < step {
                bytes.shrink_to_fit();
                return Ok(Self { bytes, rest: None });
            }
            if is_last_step {
                return Ok(Self { bytes, rest: Some(source) });
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        self.rest.is_none()
    }
}
