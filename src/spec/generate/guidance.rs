//! The ideas that one input takes in, and how many of them.

use fastrand::Rng;

use crate::spec::ideas::{Guide, Ideas};

pub struct Guidance<'a> {
    pub ideas: Ideas<'a>,
    /// For each node, how many of eight values are ideas.
    pub shares: Vec<u8>,
}

impl<'a> Guidance<'a> {
    pub fn new(guide: Guide<'a>, nodes: usize, rng: &mut Rng) -> Self {
        let shares = (0..nodes).map(|_| [0, 0, 0, 0, 2, 4, 8, 8][rng.usize(..8)]).collect();
        Self { ideas: Ideas::new(guide, rng), shares }
    }
}
