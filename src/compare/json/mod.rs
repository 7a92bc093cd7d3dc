//! The `json` mode: two texts match if they hold the same values, however those are written.

mod equality;
mod overlong;
mod value;

use anyhow::{Result, bail};

pub use overlong::is_overlong;

use super::describe::{Located, span_or_end};
use super::hold::HeldText;
use super::pairing::{Unpaired, unpaired};
use super::rule::TokenRule;
use crate::model::Order;
use crate::text::{escape, range_in};
use equality::{DifferenceKind, JsonRule};
use overlong::CutArray;
use value::{SyntaxError, Type, inside, type_of, validate, values};

/// The most columns that a quoted key takes.
const KEY_WIDTH: usize = 40;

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
            shortened = overlong::shorten(expected, &actual.bytes, rest)?;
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
