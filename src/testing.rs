//! What the unit tests share.

use std::io::{self, Read};

use proptest::test_runner::{Config, RngSeed};

/// Property tests that try the same inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2664), failure_persistence: None, ..Config::default() }
}

/// Hands out its bytes at most so many at a time, as a pipe may.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = out.len().min(self.1);
        self.0.read(&mut out[..length])
    }
}
