//! The items of a text in sorted order, in less memory than the text takes.
//!
//! A list of all items could be many times the text's size, as an item may be a single byte. So
//! the text is scanned several times, and each scan sorts only the least items that are left.

use std::cmp::Ordering;

/// A batch has one entry of 8 bytes for so many bytes of text.
const TEXT_BYTES_PER_ENTRY: usize = 16;
/// Up to so many items are always sorted in one batch.
const SMALLEST_BATCH: usize = 1 << 16;

/// How a text is cut into items, and how those compare.
pub trait ItemRule {
    /// The first item and the text after it. A text that starts at an item gives that item.
    fn split_first<'a>(&self, text: &'a [u8]) -> Option<(&'a [u8], &'a [u8])>;

    /// What items are sorted by first, to spare most calls of `order`.
    fn sort_key(&self, item: &[u8]) -> u32;

    /// Sorts items with one key. Items that are the same must end up close together.
    fn order(&self, a: &[u8], b: &[u8]) -> Ordering;

    fn same(&self, expected: &[u8], actual: &[u8]) -> bool;

    fn items<'a>(&self, mut text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        std::iter::from_fn(move || {
            let (item, rest) = self.split_first(text)?;
            text = rest;
            Some(item)
        })
    }
}

/// A sort key for items that have no order of their own (FNV-1a).
pub fn hash_key(parts: impl IntoIterator<Item = u32>) -> u32 {
    parts.into_iter().fold(0x811C_9DC5, |hash, part| (hash ^ part).wrapping_mul(0x0100_0193))
}

/// A sort key that never falls as the number rises.
pub fn number_key(number: f64) -> u32 {
    const SIGN: u32 = 1 << 31;
    let high_bits = (number.to_bits() >> 32) as u32;
    if high_bits & SIGN == 0 { high_bits | SIGN } else { !high_bits }
}

#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    start: u32,
}

/// Items that sort as equal come in the order of the text.
pub struct SortedItems<'a, R> {
    rule: &'a R,
    text: &'a [u8],
    capacity: usize,
    /// While scanning, the least items so far. Afterwards it is sorted, with the least last.
    batch: Vec<Entry>,
    /// What the scan in progress has yet to see.
    unscanned: Option<&'a [u8]>,
    /// The greatest item of the batch before. All up to it have been given out.
    floor: Option<Entry>,
    /// The greatest item of this batch, once the batch has had to leave some out.
    ceiling: Option<Entry>,
}

impl<'a, R: ItemRule> SortedItems<'a, R> {
    /// The text must be shorter than 4 GB.
    pub fn new(rule: &'a R, text: &'a [u8]) -> Self {
        Self::with_capacity(rule, text, SMALLEST_BATCH.max(text.len() / TEXT_BYTES_PER_ENTRY))
    }

    /// `capacity` is the most items in a batch, and at least 2.
    pub fn with_capacity(rule: &'a R, text: &'a [u8], capacity: usize) -> Self {
        let batch = Vec::with_capacity(capacity.min(text.len()));
        Self { rule, text, capacity, batch, unscanned: Some(text), floor: None, ceiling: None }
    }

    fn item(&self, entry: Entry) -> &'a [u8] {
        let rest = &self.text[entry.start as usize..];
        self.rule.split_first(rest).map_or(rest, |(item, _)| item)
    }

    /// Compares entries by their items alone, wherever those stand.
    #[inline]
    fn order(&self, a: Entry, b: Entry) -> Ordering {
        a.key.cmp(&b.key).then_with(|| self.rule.order(self.item(a), self.item(b)))
    }

    /// Goes on with the scan. An item equal to the floor is the next in order, so it is returned
    /// at once: a million repeats of one item then need no room, and no further scans.
    fn scan(&mut self) -> Option<&'a [u8]> {
        while let Some((item, rest)) = self.rule.split_first(self.unscanned?) {
            self.unscanned = Some(rest);
            let start = crate::text::range_in(self.text, item).start as u32;
            let entry = Entry { key: self.rule.sort_key(item), start };
            let Some(floor) = self.floor else {
                self.offer(entry);
                continue;
            };
            match self.order(entry, floor) {
                Ordering::Greater => self.offer(entry),
                Ordering::Equal if entry.start > floor.start => return Some(item),
                Ordering::Equal | Ordering::Less => {}
            }
        }
        self.unscanned = None;
        self.sort_batch();
        None
    }

    /// Adds an entry to the batch if it is among the least. A full batch drops its top quarter.
    fn offer(&mut self, entry: Entry) {
        if self.ceiling.is_some_and(|ceiling| self.order(entry, ceiling).is_ge()) {
            return;
        }
        self.batch.push(entry);
        if self.batch.len() == self.capacity {
            let kept = self.capacity * 3 / 4;
            let mut batch = std::mem::take(&mut self.batch);
            batch.select_nth_unstable_by(kept - 1, |a, b| {
                self.order(*a, *b).then(a.start.cmp(&b.start))
            });
            batch.truncate(kept);
            self.ceiling = batch.last().copied();
            self.batch = batch;
        }
    }

    fn sort_batch(&mut self) {
        let mut batch = std::mem::take(&mut self.batch);
        // Entries with one key are mostly repeats, which this leaves in order for the second sort.
        batch.sort_unstable_by_key(|entry| (entry.key, entry.start));
        for same_key in batch.chunk_by_mut(|a, b| a.key == b.key) {
            same_key.sort_unstable_by(|a, b| self.order(*a, *b).then(a.start.cmp(&b.start)));
        }
        batch.reverse();
        self.batch = batch;
    }
}

impl<'a, R: ItemRule> Iterator for SortedItems<'a, R> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(repeat) = self.scan() {
                return Some(repeat);
            }
            if let Some(entry) = self.batch.pop() {
                return Some(self.item(entry));
            }
            // A batch with no ceiling left nothing out, so it was the last.
            self.floor = Some(self.ceiling.take()?);
            self.unscanned = Some(self.text);
        }
    }
}
