//! The numbers that are left for a list's items.

use std::ops::Range;
use std::rc::Rc;

use crate::spec::value::ValueRange;

/// A range with holes. Its numbers have *ranks*, which start at the range's low end and have no
/// holes, so whatever works on a range works on those. Without holes, a number is its own rank.
pub struct Pool {
    pub range: ValueRange,
    /// These rise. They are shared, as many short lists may keep out of one long array.
    excluded: Option<Rc<[i64]>>,
    /// Which of those lie in the range.
    within: Range<usize>,
}

impl Pool {
    pub fn new(range: ValueRange) -> Self {
        Self { range, excluded: None, within: 0..0 }
    }

    fn holes(&self) -> &[i64] {
        self.excluded.as_ref().map_or(&[], |excluded| &excluded[self.within.clone()])
    }

    pub fn exclude(&mut self, numbers: &[i64]) {
        if !numbers.is_empty() {
            let mut all = [self.holes(), numbers].concat();
            all.sort_unstable();
            all.dedup();
            self.set_excluded(all.into());
        }
    }

    /// The same for numbers that rise.
    pub fn exclude_rising(&mut self, numbers: Rc<[i64]>) {
        if self.holes().is_empty() { self.set_excluded(numbers) } else { self.exclude(&numbers) }
    }

    fn set_excluded(&mut self, excluded: Rc<[i64]>) {
        let start = excluded.partition_point(|&number| number < self.range.low);
        let end = excluded.partition_point(|&number| number <= self.range.high);
        self.within = start..end.max(start);
        self.excluded = Some(excluded);
    }

    pub fn contains(&self, number: i64) -> bool {
        self.range.contains(number) && self.holes().binary_search(&number).is_err()
    }

    pub fn ranks(&self) -> ValueRange {
        self.ranks_within(self.range)
    }

    /// The ranks of those of its numbers that lie in `part`.
    pub fn ranks_within(&self, part: ValueRange) -> ValueRange {
        let ValueRange { low, high } = part.intersect(self.range);
        let below_low = self.holes().partition_point(|&hole| hole < low);
        let up_to_high = self.holes().partition_point(|&hole| hole <= high);
        match high.checked_sub(up_to_high as i64) {
            Some(high) => ValueRange::new(low - below_low as i64, high),
            None => ValueRange::new(1, 0),
        }
    }

    /// The rank of the number, or else of the next below it, or else the lowest. There must be one.
    pub fn rank(&self, number: i64) -> i64 {
        let number = self.range.clamp(number);
        let holes = self.holes().partition_point(|&hole| hole <= number);
        number.saturating_sub(holes as i64).max(self.range.low)
    }

    pub fn number(&self, rank: i64) -> i64 {
        let holes = self.holes();
        let (mut passed, mut most) = (0, holes.len());
        while passed < most {
            let middle = passed.midpoint(most);
            if holes[middle] - middle as i64 <= rank {
                passed = middle + 1;
            } else {
                most = middle;
            }
        }
        rank + passed as i64
    }

    /// From its lowest number to its highest. There must be one.
    pub fn span(&self) -> ValueRange {
        let ValueRange { low, high } = self.ranks();
        ValueRange::new(self.number(low), self.number(high))
    }

    /// Moves numbers out of the holes. What one loses another gains, so that their sum stays.
    pub fn leave_holes(&self, numbers: &mut [i64]) {
        let mut owed = 0;
        for at in (0..numbers.len()).chain(0..numbers.len()) {
            let wanted = numbers[at].saturating_add(owed);
            numbers[at] = self.number(self.rank(wanted));
            owed = wanted.saturating_sub(numbers[at]);
        }
    }
}

/// Makes numbers of a range distinct, in their old order, with as little movement as can be. Equal
/// ones get the order of `tie_break` of their positions. `None` if the range has too few.
pub fn make_distinct(
    numbers: &mut [i64],
    range: ValueRange,
    tie_break: impl Fn(usize) -> i64,
) -> Option<()> {
    if range.count() < numbers.len() as i64 {
        return None;
    }
    let mut rising: Vec<usize> = (0..numbers.len()).collect();
    rising.sort_by_cached_key(|&at| (numbers[at], tie_break(at)));
    let mut lowest_free = range.low;
    for (rank, &at) in rising.iter().enumerate() {
        let numbers_above = (rising.len() - 1 - rank) as i64;
        numbers[at] = numbers[at].max(lowest_free).min(range.high - numbers_above);
        lowest_free = numbers[at].saturating_add(1);
    }
    Some(())
}
