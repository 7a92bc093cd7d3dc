//! The `json` mode: two texts match if they hold the same values, however those are written.

mod equality;
mod value;

use std::io::{self, BufReader, Read};

use anyhow::{Result, bail};

use super::describe::{Located, span_or_end};
use super::hold::HeldText;
use super::pairing::{Unpaired, unpaired};
use super::rule::TokenRule;
use crate::model::Order;
use crate::text::{escape, is_space, range_in};
use equality::{DifferenceKind, JsonRule};
use value::{Nesting, SyntaxError, Type, inside, type_of, validate, values};

/// The most columns that a quoted key takes.
const KEY_WIDTH: usize = 40;

/// So many values past those that can be right are kept, for a message to quote.
const SPARE_VALUES: usize = 64;

/// An expected text that is not JSON is an error, as the solution is not to blame for it.
pub fn difference(
    rule: &TokenRule,
    order: Order,
    expected: &[u8],
    actual: &mut HeldText,
) -> Result<Option<Located>> {
    if let Err(SyntaxError { reason, at }) = validate(expected) {
        let line = 1 + memchr::memchr_iter(b'\n', &expected[..at]).count();
        bail!("line {line} is not JSON ({reason}); mend it, or choose another `compare`");
    }
    let shortened;
    let (actual, cut_arrays) = match &mut actual.rest {
        Some(rest) => {
            shortened = shorten(expected, &actual.bytes, rest)?;
            (&shortened.text[..], &shortened.cut_arrays[..])
        }
        None => (&actual.bytes[..], &[][..]),
    };
    if let Err(SyntaxError { reason, at }) = validate(actual) {
        return Ok(Some(Located {
            expected: 0..0,
            actual: at..actual.len().min(at + 1),
            complaint: Some(format!("the output is not JSON: {reason}")),
        }));
    }
    let texts = ValidTexts { rule: JsonRule(rule), order, expected, actual, cut_arrays };
    Ok(texts.first_difference())
}

struct ValidTexts<'a> {
    rule: JsonRule<'a>,
    order: Order,
    expected: &'a [u8],
    actual: &'a [u8],
    /// The arrays of `actual` that are longer in the real output.
    cut_arrays: &'a [CutArray],
}

impl ValidTexts<'_> {
    fn first_difference(&self) -> Option<Located> {
        let mut wanted_values = values(self.expected);
        let mut got_values = values(self.actual);
        loop {
            match (wanted_values.next(), got_values.next()) {
                (None, None) => return None,
                (Some(wanted), Some(got)) => {
                    if let Some(located) = self.value_difference(wanted, got) {
                        return Some(located);
                    }
                }
                (wanted, got) => {
                    return Some(Located {
                        expected: span_or_end(self.expected, wanted),
                        actual: span_or_end(self.actual, got),
                        complaint: None,
                    });
                }
            }
        }
    }

    fn value_difference(&self, wanted: &[u8], got: &[u8]) -> Option<Located> {
        let are_arrays = type_of(wanted) == Type::Array && type_of(got) == Type::Array;
        let are_objects = type_of(wanted) == Type::Object && type_of(got) == Type::Object;
        if self.order == Order::AnyNested && are_objects {
            return self.unpaired(wanted, got).locate(self.expected, self.actual);
        }
        if self.order.is_free() && are_arrays {
            let mut unpaired = self.unpaired(inside(wanted), inside(got));
            if self.dropped_items(got) > 0 {
                // What seems to be missing may be among the items that were dropped.
                unpaired.missing.take_if(|_| unpaired.extra.is_some());
            }
            return unpaired.locate(self.expected, self.actual);
        }
        let difference = self.rule.first_difference(wanted, got)?;
        Some(Located {
            expected: range_in(self.expected, difference.expected),
            actual: range_in(self.actual, difference.actual),
            complaint: self.complaint(difference.cause),
        })
    }

    fn unpaired<'a>(&'a self, wanted: &'a [u8], got: &'a [u8]) -> Unpaired<'a> {
        if self.order != Order::AnyNested {
            return unpaired(&self.rule, wanted, got);
        }
        let sorted_wanted = equality::with_sorted_items(&self.rule, wanted);
        let sorted_got = equality::with_sorted_items(&self.rule, got);
        let Unpaired { missing, extra } = unpaired(&self.rule, &sorted_wanted, &sorted_got);
        Unpaired {
            missing: missing.map(|item| &wanted[range_in(&sorted_wanted, item)]),
            extra: extra.map(|item| &got[range_in(&sorted_got, item)]),
        }
    }

    /// What to say where the two values alone would not show what is wrong.
    fn complaint(&self, cause: DifferenceKind) -> Option<String> {
        match cause {
            DifferenceKind::Value => None,
            DifferenceKind::Length { expected, actual } => {
                let wanted = values(inside(expected)).count();
                let got = values(inside(actual)).count() + self.dropped_items(actual);
                Some(format!("expected an array of {wanted}, got one of {got}"))
            }
            DifferenceKind::MissingKey(key) => {
                Some(format!("the key \"{}\" is missing", quote_key(key)))
            }
            DifferenceKind::ExtraKey(key) => {
                Some(format!("the key \"{}\" is not expected", quote_key(key)))
            }
        }
    }

    fn dropped_items(&self, array: &[u8]) -> usize {
        let start = range_in(self.actual, array).start;
        self.cut_arrays.iter().find(|cut| cut.start == start).map_or(0, |cut| cut.dropped_items)
    }
}

fn quote_key(key: &[u8]) -> String {
    // A column may hold several characters, but `clip` shows no more than this many.
    let start: String = value::characters(key, false).take(8 * KEY_WIDTH).collect();
    escape::clip(start, KEY_WIDTH)
}

/// Whether no output that starts so can match `expected`, so that its start alone is judged.
///
/// Only values outside objects are counted. An object of any length may be right, because a
/// repeated key replaces what it held before.
pub fn is_overlong(expected: &[u8], start: &[u8]) -> bool {
    has_early_error(start) || find_cut(expected, start).is_some()
}

/// Whether a text's start has a syntax error that does not come of stopping there.
fn has_early_error(start: &[u8]) -> bool {
    const LONGEST_ESCAPE: usize = "\\u0000".len();
    validate(start).is_err_and(|error| error.at + LONGEST_ESCAPE < start.len())
}

/// An array that goes on past the place where its text was cut.
pub struct CutArray {
    /// The offset of its opening bracket.
    pub start: usize,
    pub dropped_items: usize,
}

/// The start of an overlong output, as a text that differs first where the whole output does.
struct Shortened {
    text: Vec<u8>,
    cut_arrays: Vec<CutArray>,
}

/// `start` must be overlong. `rest` is read only to count the items of arrays that are cut.
fn shorten(expected: &[u8], start: &[u8], rest: impl Read) -> io::Result<Shortened> {
    let cut = if has_early_error(start) { None } else { find_cut(expected, start) };
    let Some(Cut { at, mut open_arrays }) = cut else {
        return Ok(Shortened { text: start.to_vec(), cut_arrays: Vec::new() });
    };
    let mut text = start[..at].to_vec();
    text.resize(at + open_arrays.len(), b']');
    count_dropped_items(&mut open_arrays, start[at..].chain(rest))?;
    Ok(Shortened { text, cut_arrays: open_arrays })
}

/// A place just after a value, outside all objects.
struct Cut {
    at: usize,
    /// The outermost comes first.
    open_arrays: Vec<CutArray>,
}

/// The first place by which more values have ended than the expected text has bytes.
fn find_cut(expected: &[u8], text: &[u8]) -> Option<Cut> {
    let mut nesting = Nesting::default();
    let mut open_arrays = Vec::new();
    let mut values = 0;
    for (at, &byte) in text.iter().enumerate() {
        let is_outside_objects = !nesting.in_string && nesting.depth == open_arrays.len();
        if is_outside_objects && follows_value(text, at, nesting.depth) {
            values += 1;
            if values > expected.len() + SPARE_VALUES {
                return Some(Cut { at, open_arrays });
            }
        }
        nesting.step(byte);
        if is_outside_objects && byte == b'[' {
            open_arrays.push(CutArray { start: at, dropped_items: 0 });
        }
        open_arrays.truncate(nesting.depth);
    }
    None
}

/// Whether the byte at `at`, which is in no string or object, shows that a value has ended.
fn follows_value(text: &[u8], at: usize, depth: usize) -> bool {
    if depth > 0 {
        return text[at] == b',';
    }
    match text[..at].last() {
        Some(b']' | b'}' | b'"') => true,
        Some(&before) => !is_space(before) && is_space(text[at]),
        None => false,
    }
}

fn count_dropped_items(arrays: &mut [CutArray], dropped: impl Read) -> io::Result<()> {
    let mut still_open = arrays.len();
    let mut nesting = Nesting::at_depth(still_open);
    for byte in BufReader::new(dropped).bytes() {
        let byte = byte?;
        nesting.step(byte);
        still_open = still_open.min(nesting.depth);
        if still_open == 0 {
            break;
        }
        if byte == b',' && !nesting.in_string && nesting.depth == still_open {
            arrays[still_open - 1].dropped_items += 1;
        }
    }
    Ok(())
}
