//! `any_order` for lines and for tokens.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::io::{self, BufReader, Read};

use super::describe::Located;
use super::hold::HeldText;
use super::number::{LONGEST_NUMBER, Number};
use super::pairing::{ItemRule, Unpaired, hash_key, number_key, unpaired};
use super::rule::TokenRule;
use crate::model::Mode;
use crate::text::{is_space, trim_end};

/// The lines of a text, without the whitespace at their ends, or else its tokens.
pub struct TextItems<'a> {
    are_lines: bool,
    rule: &'a TokenRule,
}

impl<'a> TextItems<'a> {
    pub fn new(mode: Mode, rule: &'a TokenRule) -> Self {
        Self { are_lines: mode == Mode::Lines, rule }
    }

    /// Whether an output's `start` has an item too many, unless only whitespace follows it.
    pub fn is_overlong(&self, expected: &[u8], start: &[u8]) -> bool {
        let most_items = self.items(expected).count();
        let longest = self.longest_match(expected);
        self.items(start).enumerate().any(|(at, item)| at > most_items || item.len() > longest)
    }

    pub fn difference(
        &self,
        expected: &[u8],
        actual: &mut HeldText,
    ) -> io::Result<Option<Located>> {
        let expected_items = trim_end(expected);
        let held = &actual.bytes[..];
        if let Some(rest) = &mut actual.rest {
            let counts = self.count_items(expected_items, held.chain(rest))?;
            if counts.trimmed_length > held.len() {
                // The held part is overlong, so the earliest extra item is in it.
                let extra = unpaired(self, expected_items, held).extra;
                // A count of identical items cannot tell that no close number was there.
                let missing = counts.missing.filter(|_| !self.rule.has_tolerance());
                return Ok(Unpaired { missing, extra }.locate(expected, held));
            }
        }
        Ok(unpaired(self, expected_items, trim_end(held)).locate(expected, held))
    }

    /// The length past which an item matches none of the expected ones.
    fn longest_match(&self, expected: &[u8]) -> usize {
        self.items(expected).map(<[u8]>::len).fold(LONGEST_NUMBER, usize::max)
    }

    fn ends_item(&self, byte: u8) -> bool {
        if self.are_lines { byte == b'\n' } else { is_space(byte) }
    }

    /// Counts how often each expected item occurs in an output, without holding the output.
    fn count_items<'e>(&self, expected: &'e [u8], output: impl Read) -> io::Result<ItemCounts<'e>> {
        let folded: Vec<u8> = expected.iter().map(|&byte| self.rule.fold_case(byte)).collect();
        let mut counts: HashMap<&[u8], usize> = HashMap::new();
        for item in self.items(&folded) {
            counts.insert(item, 0);
        }
        let trimmed_length =
            self.read_items(output, self.longest_match(expected), |item, times| {
                if let Some(count) = counts.get_mut(item) {
                    *count += times;
                }
            })?;
        for (item, folded_item) in self.items(expected).zip(self.items(&folded)) {
            let count = counts.entry(folded_item).or_default();
            if *count == 0 {
                return Ok(ItemCounts { missing: Some(item), trimmed_length });
            }
            *count -= 1;
        }
        Ok(ItemCounts { missing: None, trimmed_length })
    }

    /// Gives `visit` each item, with its case folded, and how often it comes in a row. An item is
    /// cut to one byte over `longest`. Returns the length up to the whitespace at the end.
    fn read_items(
        &self,
        source: impl Read,
        longest: usize,
        mut visit: impl FnMut(&[u8], usize),
    ) -> io::Result<usize> {
        let mut item = Vec::new();
        let mut blank_lines = 0;
        let mut trimmed_length = 0;
        for (at, byte) in BufReader::new(source.chain(&b"\n"[..])).bytes().enumerate() {
            let byte = self.rule.fold_case(byte?);
            if !is_space(byte) {
                trimmed_length = at + 1;
                item.truncate(longest);
                item.push(byte);
            } else if !self.ends_item(byte) {
                if item.len() <= longest {
                    item.push(byte);
                }
            } else if trim_end(&item).is_empty() {
                // Blank lines count only once something follows them.
                blank_lines += 1;
                item.clear();
            } else {
                if blank_lines > 0 {
                    visit(b"", std::mem::take(&mut blank_lines));
                }
                visit(trim_end(&item), 1);
                item.clear();
            }
        }
        Ok(trimmed_length)
    }
}

/// What is learnt of an output by reading through it once.
struct ItemCounts<'a> {
    /// The earliest expected item that the output has too few of.
    missing: Option<&'a [u8]>,
    /// The output's length without the whitespace at its end.
    trimmed_length: usize,
}

/// What is no number sorts after all numbers.
fn sort_value(token: &[u8]) -> f64 {
    Number::parse(token).map_or(f64::NAN, |number| number.sort_value())
}

impl ItemRule for TextItems<'_> {
    #[inline]
    fn split_first<'a>(&self, text: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let start = text.iter().position(|&byte| self.are_lines || !is_space(byte))?;
        let text = &text[start..];
        let end = text.iter().position(|&byte| self.ends_item(byte)).unwrap_or(text.len());
        Some((trim_end(&text[..end]), text.get(end + 1..).unwrap_or_default()))
    }

    #[inline]
    fn sort_key(&self, item: &[u8]) -> u32 {
        if self.rule.has_tolerance() {
            number_key(sort_value(item))
        } else {
            hash_key(item.iter().map(|&byte| self.rule.fold_case(byte).into()))
        }
    }

    fn order(&self, a: &[u8], b: &[u8]) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let by_text = || self.rule.text_order(a, b);
        if self.rule.has_tolerance() {
            sort_value(a).total_cmp(&sort_value(b)).then_with(by_text)
        } else {
            by_text()
        }
    }

    fn same(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.rule.same_token(expected, actual)
    }
}
