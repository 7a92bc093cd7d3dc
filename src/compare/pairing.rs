//! Pairs the items of two texts off against each other, whatever their order.

use std::cmp::Ordering;

use super::describe::{Located, quote, span_or_end};

/// Up to so many items that sorting left unpaired are tried against each other.
const MOST_RETRIED: usize = 2000;

/// A batch has one entry of 8 bytes for so many bytes of text.
const TEXT_BYTES_PER_ENTRY: usize = 16;
/// Up to so many items are always sorted in one batch.
const SMALLEST_BATCH: usize = 1 << 16;

/// The earliest item of each text that has no partner in the other, as a slice of its text.
pub struct Unpaired<'a> {
    pub missing: Option<&'a [u8]>,
    pub extra: Option<&'a [u8]>,
}

pub fn unpaired<'a>(rule: &'a impl ItemRule, expected: &'a [u8], actual: &'a [u8]) -> Unpaired<'a> {
    if expected == actual {
        return Unpaired { missing: None, extra: None };
    }
    let mut expected = SortedItems::new(rule, expected).peekable();
    let mut actual = SortedItems::new(rule, actual).peekable();
    let mut missing = Leftovers::default();
    let mut extra = Leftovers::default();
    while let (Some(&wanted), Some(&got)) = (expected.peek(), actual.peek()) {
        if rule.same(wanted, got) {
            expected.next();
            actual.next();
        } else if sorts_before(rule, wanted, got) {
            missing.push(wanted);
            expected.next();
        } else {
            extra.push(got);
            actual.next();
        }
    }
    expected.for_each(|item| missing.push(item));
    actual.for_each(|item| extra.push(item));

    // Under a tolerance, partners need not sort side by side: think of pairs of close numbers.
    if missing.has_all() && extra.has_all() {
        missing.items.retain(|wanted| !extra.remove_partner(rule, wanted));
    }
    Unpaired { missing: missing.earliest(), extra: extra.earliest() }
}

fn sorts_before(rule: &impl ItemRule, a: &[u8], b: &[u8]) -> bool {
    rule.sort_key(a).cmp(&rule.sort_key(b)).then_with(|| rule.order(a, b)).is_lt()
}

/// The items of one text that found no partner. Of very many, only the earliest matters.
#[derive(Default)]
struct Leftovers<'a> {
    items: Vec<&'a [u8]>,
}

impl<'a> Leftovers<'a> {
    fn has_all(&self) -> bool {
        self.items.len() <= MOST_RETRIED
    }

    fn push(&mut self, item: &'a [u8]) {
        if self.has_all() {
            self.items.push(item);
        } else if item.as_ptr() < self.items[0].as_ptr() {
            self.items[0] = item;
        }
    }

    /// Whether there was a partner for `wanted` to remove.
    fn remove_partner(&mut self, rule: &impl ItemRule, wanted: &[u8]) -> bool {
        let Some(at) = self.items.iter().position(|got| rule.same(wanted, got)) else {
            return false;
        };
        self.items.remove(at);
        true
    }

    fn earliest(&self) -> Option<&'a [u8]> {
        self.items.iter().copied().min_by_key(|item| item.as_ptr())
    }
}

impl Unpaired<'_> {
    /// Points at the items in the texts that they are slices of. `None` if all were paired.
    pub fn locate(&self, expected: &[u8], actual: &[u8]) -> Option<Located> {
        let mut complaints = Vec::new();
        if let Some(extra) = self.extra {
            complaints.push(format!("{} is one too many", name(extra)));
        }
        if let Some(missing) = self.missing {
            complaints.push(format!("{} is missing", name(missing)));
        }
        if complaints.is_empty() {
            return None;
        }
        Some(Located {
            expected: span_or_end(expected, self.missing),
            actual: span_or_end(actual, self.extra),
            complaint: Some(format!("in any order, {}", complaints.join(", and "))),
        })
    }
}

fn name(item: &[u8]) -> String {
    if item.is_empty() { "a blank line".to_owned() } else { quote(item, 0) }
}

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
struct SortEntry {
    key: u32,
    start: u32,
}

/// The items of a text in sorted order, in less memory than the text takes.
///
/// A list of all items could be many times the text's size, as an item may be a single byte. So
/// the text is scanned several times, and each scan sorts only the least items that are left.
/// Items that sort as equal come in the order of the text.
pub struct SortedItems<'a, R> {
    rule: &'a R,
    text: &'a [u8],
    capacity: usize,
    /// While scanning, the least items so far. Afterwards it is sorted, with the least last.
    batch: Vec<SortEntry>,
    /// What the scan in progress has yet to see.
    unscanned: Option<&'a [u8]>,
    /// The greatest item of the batch before. All up to it have been given out.
    floor: Option<SortEntry>,
    /// The greatest item of this batch, once the batch has had to leave some out.
    ceiling: Option<SortEntry>,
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

    fn item(&self, entry: SortEntry) -> &'a [u8] {
        let rest = &self.text[entry.start as usize..];
        self.rule.split_first(rest).map_or(rest, |(item, _)| item)
    }

    /// Compares entries by their items alone, wherever those stand.
    #[inline]
    fn order(&self, a: SortEntry, b: SortEntry) -> Ordering {
        a.key.cmp(&b.key).then_with(|| self.rule.order(self.item(a), self.item(b)))
    }

    /// Goes on with the scan. An item equal to the floor is the next in order, so it is returned
    /// at once: a million repeats of one item then need no room, and no further scans.
    fn scan(&mut self) -> Option<&'a [u8]> {
        while let Some((item, rest)) = self.rule.split_first(self.unscanned?) {
            self.unscanned = Some(rest);
            let start = crate::text::range_in(self.text, item).start as u32;
            let entry = SortEntry { key: self.rule.sort_key(item), start };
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
    fn offer(&mut self, entry: SortEntry) {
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
