//! Stable sorts that share one copy of the algorithm.
//!
//! Each use of the standard library's sorts compiles all of it anew, which adds up to seconds of the
//! first build. That pays only for the millions of items that `compare` and `spec` sort.

use std::cmp::Ordering;

pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub fn by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|a, b| order(&items[a], &items[b]));
    apply(&swaps, items);
}

/// Each item's key is worked out once.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    apply(&swaps_that_sort(keys.len(), &|a, b| keys[a].cmp(&keys[b])), items);
}

/// For each place in turn, the place to swap it with.
fn swaps_that_sort(length: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| order(a, b));
    for place in 0..length {
        // An earlier swap may have moved the item that belongs here.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

fn apply<T>(swaps: &[usize], items: &mut [T]) {
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn each_agrees_with_the_standard_library(items: Vec<(u8, u8)>) {
            let key = |item: &(u8, u8)| item.0 % 8;
            let mut expected = items.clone();
            expected.sort_by_key(key);
            let mut sorted = items.clone();
            super::by_key(&mut sorted, key);
            prop_assert_eq!(&sorted, &expected);

            expected.sort();
            super::ascending(&mut sorted);
            prop_assert_eq!(sorted, expected);
        }
    }
}
