//! Pairs the items of two texts off against each other, whatever their order.

use super::describe::{Located, quote, span_or_end};
use super::sorted::{ItemRule, SortedItems};

/// Up to so many items that sorting left unpaired are tried against each other.
const MOST_RETRIED: usize = 2000;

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
