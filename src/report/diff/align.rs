//! Pairs the items of two sequences, lines or tokens, in the way that is easiest to read.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

const DEADLINE: Duration = Duration::from_millis(100);

/// Indices into the two sequences; one is `None` for an item that has no partner.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub expected: Option<usize>,
    pub actual: Option<usize>,
    pub is_same: bool,
}

/// `cut` tells for each side whether it goes on beyond what is given.
pub fn align(
    expected: &[&[u8]],
    actual: &[&[u8]],
    cut: [bool; 2],
    same: impl Fn(usize, usize) -> bool,
) -> Vec<Pairing> {
    let zip = |expected: std::ops::Range<usize>, actual: std::ops::Range<usize>| {
        let same = &same;
        (0..expected.len().max(actual.len())).map(move |offset| {
            let (expected, actual) = (expected.clone().nth(offset), actual.clone().nth(offset));
            Pairing {
                expected,
                actual,
                is_same: expected
                    .zip(actual)
                    .is_some_and(|(expected, actual)| same(expected, actual)),
            }
        })
    };
    // What lacks a partner only because the other side was cut is no difference.
    let trimmed = |mut pairings: Vec<Pairing>| {
        while pairings.last().is_some_and(|last| {
            (cut[0] && last.expected.is_none()) || (cut[1] && last.actual.is_none())
        }) {
            pairings.pop();
        }
        pairings
    };
    let cost = |pairings: &[Pairing]| pairings.iter().filter(|pairing| !pairing.is_same).count();

    let by_position = trimmed(zip(0..expected.len(), 0..actual.len()).collect());
    if cost(&by_position) <= 1 {
        return by_position;
    }
    let operations = capture_diff_slices_deadline(
        Algorithm::Myers,
        expected,
        actual,
        Some(Instant::now() + DEADLINE),
    );
    let by_content = trimmed(
        operations
            .iter()
            .map(similar::DiffOp::as_tag_tuple)
            .flat_map(|(_, expected, actual): (DiffTag, _, _)| zip(expected, actual))
            .collect(),
    );
    // Answers mostly belong to their place, so a shift must explain much to be believed.
    if 2 * cost(&by_content) <= cost(&by_position) { by_content } else { by_position }
}
