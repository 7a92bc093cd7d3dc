//! When two JSON values are the same, and how values sort for `any_order`.

use std::cmp::Ordering;

use super::value::{self, Field, Type, closing_bracket, fields, inside, type_of, values};
use crate::compare::number::{Number, NumberRule};
use crate::compare::pairing::{ItemRule, hash_key, number_key};
use crate::compare::rule::TokenRule;
use crate::model::Tolerance;
use crate::text::range_in;

/// From here on, different integers may round to one floating-point number.
const LEAST_INEXACT: f64 = 1e15;

/// The first place where two values differ. All slices are parts of those values.
pub struct ValueDifference<'a> {
    pub expected: &'a [u8],
    pub actual: &'a [u8],
    pub cause: DifferenceKind<'a>,
}

pub enum DifferenceKind<'a> {
    Value,
    /// One of these arrays is the start of the other.
    Length {
        expected: &'a [u8],
        actual: &'a [u8],
    },
    MissingKey(&'a [u8]),
    ExtraKey(&'a [u8]),
}

pub struct JsonRule<'a>(pub &'a TokenRule);

impl JsonRule<'_> {
    pub fn first_difference<'a>(
        &self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<ValueDifference<'a>> {
        if expected == actual {
            return None;
        }
        let is_same = match (type_of(expected), type_of(actual)) {
            (Type::Array, Type::Array) => return self.array_difference(expected, actual),
            (Type::Object, Type::Object) => return self.object_difference(expected, actual),
            (Type::String, Type::String) => self.string_order(expected, actual).is_eq(),
            (Type::Number, Type::Number) => self.number_rule().same(expected, actual),
            _ => false,
        };
        (!is_same).then_some(ValueDifference { expected, actual, cause: DifferenceKind::Value })
    }

    /// Even with no tolerance, numbers compare by value: `2` is `2.0`.
    fn number_rule(&self) -> NumberRule {
        match self.0.numbers {
            NumberRule::AsText => NumberRule::Within(Tolerance::default()),
            tolerant => tolerant,
        }
    }

    fn string_order(&self, a: &[u8], b: &[u8]) -> Ordering {
        value::string_order(a, b, self.0.ignore_case)
    }

    fn array_difference<'a>(
        &self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<ValueDifference<'a>> {
        let mut wanted_items = values(inside(expected));
        let mut got_items = values(inside(actual));
        loop {
            match (wanted_items.next(), got_items.next()) {
                (None, None) => return None,
                (Some(wanted), Some(got)) => {
                    if let Some(difference) = self.first_difference(wanted, got) {
                        return Some(difference);
                    }
                }
                (wanted, got) => {
                    return Some(ValueDifference {
                        expected: wanted.unwrap_or(closing_bracket(expected)),
                        actual: got.unwrap_or(closing_bracket(actual)),
                        cause: DifferenceKind::Length { expected, actual },
                    });
                }
            }
        }
    }

    /// A key too many is reported only if all the expected fields are right.
    fn object_difference<'a>(
        &self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> Option<ValueDifference<'a>> {
        let mut got_fields = fields(actual).peekable();
        let mut first_extra = None;
        for wanted in fields(expected) {
            while let Some(extra) = got_fields.next_if(|got| key_order(got, &wanted).is_lt()) {
                first_extra.get_or_insert(extra);
            }
            let Some(got) = got_fields.next_if(|got| key_order(got, &wanted).is_eq()) else {
                return Some(ValueDifference {
                    expected: wanted.value,
                    actual: closing_bracket(actual),
                    cause: DifferenceKind::MissingKey(wanted.key),
                });
            };
            if let Some(difference) = self.first_difference(wanted.value, got.value) {
                return Some(difference);
            }
        }
        let extra = first_extra.or_else(|| got_fields.next())?;
        Some(ValueDifference {
            expected: closing_bracket(expected),
            actual: extra.value,
            cause: DifferenceKind::ExtraKey(extra.key),
        })
    }

    /// Values that are the same with no tolerance have one hash.
    fn hash(&self, json: &[u8]) -> u32 {
        let of_string =
            |string, ignore_case| hash_key(value::characters(string, ignore_case).map(u32::from));
        match type_of(json) {
            Type::String => of_string(json, self.0.ignore_case),
            Type::Number => hash_key(sort_value(json).to_le_bytes().map(u32::from)),
            Type::Array => hash_key(values(inside(json)).map(|item| self.hash(item))),
            Type::Object => hash_key(
                fields(json)
                    .flat_map(|field| [of_string(field.key, false), self.hash(field.value)]),
            ),
            word => word as u32,
        }
    }

    fn array_order(&self, a: &[u8], b: &[u8]) -> Ordering {
        let items = |array| values(inside(array));
        let by_length = items(a).count().cmp(&items(b).count());
        by_length.then_with(|| first_unequal(items(a).zip(items(b)).map(|(a, b)| self.order(a, b))))
    }

    /// Objects sort by their keys, and only then by their values.
    fn object_order(&self, a: &[u8], b: &[u8]) -> Ordering {
        let mut b_fields = fields(b);
        let mut by_values = Ordering::Equal;
        for a_field in fields(a) {
            let Some(b_field) = b_fields.next() else { return Ordering::Greater };
            let by_key = key_order(&a_field, &b_field);
            if by_key.is_ne() {
                return by_key;
            }
            by_values = by_values.then_with(|| self.order(a_field.value, b_field.value));
        }
        if b_fields.next().is_some() { Ordering::Less } else { by_values }
    }
}

impl ItemRule for JsonRule<'_> {
    #[inline]
    fn split_first<'a>(&self, text: &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        value::split_first(text)
    }

    /// Under a tolerance, close numbers must sort close together, which a hash would prevent.
    fn sort_key(&self, item: &[u8]) -> u32 {
        if !self.0.has_tolerance() {
            return self.hash(item);
        }
        match type_of(item).cmp(&Type::Number) {
            Ordering::Less => u32::MIN,
            Ordering::Equal => number_key(sort_value(item)),
            Ordering::Greater => u32::MAX,
        }
    }

    fn order(&self, a: &[u8], b: &[u8]) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        match (type_of(a), type_of(b)) {
            (Type::Number, Type::Number) => number_order(a, b),
            (Type::String, Type::String) => self.string_order(a, b),
            (Type::Array, Type::Array) => self.array_order(a, b),
            (Type::Object, Type::Object) => self.object_order(a, b),
            (a_type, b_type) => a_type.cmp(&b_type),
        }
    }

    fn same(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.first_difference(expected, actual).is_none()
    }
}

/// Letter case always counts in keys.
fn key_order(a: &Field, b: &Field) -> Ordering {
    value::string_order(a.key, b.key, false)
}

fn sort_value(number: &[u8]) -> f64 {
    Number::parse(number).map_or(0.0, |number| number.sort_value())
}

fn number_order(a: &[u8], b: &[u8]) -> Ordering {
    let a_value = sort_value(a);
    let by_value = a_value.total_cmp(&sort_value(b));
    if a_value.abs() < LEAST_INEXACT { by_value } else { by_value.then_with(|| a.cmp(b)) }
}

fn first_unequal(mut orders: impl Iterator<Item = Ordering>) -> Ordering {
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

/// For `any_order = "nested"`: once the inner arrays are sorted, only the outer order is left.
///
/// A copy of the text in which all arrays within its items are sorted. Each item keeps its place
/// and its length, so what is found in the copy can be shown in the original.
pub fn with_sorted_items(rule: &JsonRule, text: &[u8]) -> Vec<u8> {
    let mut copy = text.to_vec();
    for item in values(text) {
        copy[range_in(text, item)].copy_from_slice(&sorted_within(rule, item));
    }
    copy
}

fn sorted_within(rule: &JsonRule, value: &[u8]) -> Vec<u8> {
    match type_of(value) {
        Type::Array => {
            let content = with_sorted_items(rule, inside(value));
            let mut items: Vec<_> = values(&content).collect();
            items.sort_by(|a, b| rule.order(a, b));
            let mut array = [b"[", &items.join(&b',')[..]].concat();
            array.resize(value.len() - 1, b' ');
            array.push(b']');
            array
        }
        Type::Object => [b"{", &with_sorted_items(rule, inside(value))[..], b"}"].concat(),
        _ => value.to_vec(),
    }
}
