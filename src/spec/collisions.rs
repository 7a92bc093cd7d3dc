//! Integers that make a hash table take quadratic time.

use std::collections::HashSet;

use super::value::ValueRange;
use crate::model::HashTable;

/// The numbers of buckets that libstdc++'s tables grow through, from GCC 9 on. A table moves to
/// the next when it would hold more keys than it has buckets.
const GCC_BUCKETS: [i64; 14] =
    [59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697];

/// So many integers of the range. `None` if it has no room for enough that collide.
pub fn keys(table: HashTable, range: ValueRange, length: usize) -> Option<Vec<i64>> {
    let range = ValueRange::new(range.low.max(0), range.high);
    match table {
        HashTable::GccUnorderedMap => in_one_bucket(range, length),
        HashTable::PythonDict => along_one_probe(range, length),
    }
}

/// An integer is its own hash, so multiples of the number of buckets share a bucket. There must
/// be enough of them to bring the table to that size, and too few to take it further.
fn in_one_bucket(range: ValueRange, length: usize) -> Option<Vec<i64>> {
    let width = range.high.checked_sub(range.low)?;
    let (buckets, different) = GCC_BUCKETS.windows(2).rev().find_map(|sizes| {
        let different = (width / sizes[1]).min(sizes[1] - 1).min(length as i64);
        (different > sizes[0]).then_some((sizes[1], different))
    })?;
    Some((0..length as i64).map(|at| range.low + at % different * buckets).collect())
}

/// The first keys fill the slots that a search for the last key tries, each by hashing to its
/// slot directly. That last key then repeats.
fn along_one_probe(range: ValueRange, length: usize) -> Option<Vec<i64>> {
    // A dict with so many slots holds from a third to two thirds as many keys.
    let fits = |slots: &i64| {
        slots / 2 <= length as i64 * 2 / 3 && range.high.saturating_sub(range.low) >= 3 * slots
    };
    let slots = (6..=20).rev().map(|bits| 1i64 << bits).find(fits)?;
    let base = (range.low + slots - 1) / slots * slots;
    let repeated = base + slots;

    let mut keys = Vec::with_capacity(length);
    let mut filled = HashSet::new();
    let mut slot = repeated % slots;
    let mut perturbation = repeated;
    while keys.len() < slots as usize / 2 {
        if filled.insert(slot) {
            keys.push(base + slot);
        }
        perturbation >>= 5;
        slot = (slot * 5 + perturbation + 1) % slots;
    }
    keys.resize(length, repeated);
    Some(keys)
}
