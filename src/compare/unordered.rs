//! `any_order`: pairs the items of two texts off against each other.

use std::cmp::Ordering;

use super::Located;
use super::describe::quote;
use super::number::{Number, Numbers};
use super::tokens::TokenRule;
use crate::text::{range_in, tokens, trim_end};

/// Up to so many items that sorting left unpaired are tried against each other.
const MOST_LEFT_OVER: usize = 2000;

/// The items of each side that have no partner. `order` must put likely partners close together.
pub fn unpaired<T>(
    mut expected: Vec<T>,
    mut actual: Vec<T>,
    order: impl Fn(&T, &T) -> Ordering,
    same: impl Fn(&T, &T) -> bool,
) -> (Vec<T>, Vec<T>) {
    expected.sort_by(&order);
    actual.sort_by(&order);
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    let (mut expected, mut actual) =
        (expected.into_iter().peekable(), actual.into_iter().peekable());
    while let (Some(wanted), Some(got)) = (expected.peek(), actual.peek()) {
        if same(wanted, got) {
            expected.next();
            actual.next();
        } else if order(wanted, got).is_lt() {
            missing.extend(expected.next());
        } else {
            extra.extend(actual.next());
        }
    }
    missing.extend(expected);
    extra.extend(actual);
    if missing.len().max(extra.len()) <= MOST_LEFT_OVER {
        missing.retain(|wanted| {
            extra.iter().position(|got| same(wanted, got)).map(|at| extra.remove(at)).is_none()
        });
    }
    (missing, extra)
}

pub fn text_order(rule: &TokenRule, a: &[u8], b: &[u8]) -> Ordering {
    match rule.ignore_case {
        true => a.iter().map(u8::to_ascii_lowercase).cmp(b.iter().map(u8::to_ascii_lowercase)),
        false => a.cmp(b),
    }
}

pub fn line_difference(rule: &TokenRule, expected: &[u8], actual: &[u8]) -> Option<Located> {
    fn lines(text: &[u8]) -> Vec<&[u8]> {
        trim_end(text).split_inclusive(|&byte| byte == b'\n').map(trim_end).collect()
    }
    let (missing, extra) = unpaired(
        lines(expected),
        lines(actual),
        |a, b| text_order(rule, a, b),
        |a, b| rule.same_token(a, b),
    );
    locate((expected, missing), (actual, extra))
}

pub fn token_difference(rule: &TokenRule, expected: &[u8], actual: &[u8]) -> Option<Located> {
    let by_value = !matches!(rule.numbers, Numbers::AsText);
    // Adding zero makes -0.0 and 0.0 sort as one.
    let value = |token| {
        by_value
            .then(|| Number::parse(token))
            .flatten()
            .map_or(f64::NAN, |number| number.value + 0.0)
    };
    let valued = |text| tokens(text).map(|token| (value(token), token)).collect();
    let (missing, extra) = unpaired::<(f64, &[u8])>(
        valued(expected),
        valued(actual),
        |a, b| a.0.total_cmp(&b.0).then_with(|| text_order(rule, a.1, b.1)),
        |a, b| rule.same_token(a.1, b.1),
    );
    let [missing, extra] =
        [missing, extra].map(|items| items.into_iter().map(|(_, token)| token).collect());
    locate((expected, missing), (actual, extra))
}

/// Points at the earliest unpaired item of each text. The items are slices of their texts.
pub fn locate(expected: (&[u8], Vec<&[u8]>), actual: (&[u8], Vec<&[u8]>)) -> Option<Located> {
    let earliest = |(text, items): &(&[u8], Vec<&[u8]>)| {
        items.iter().map(|item| range_in(text, item)).min_by_key(|span| span.start)
    };
    let (missing, extra) = (earliest(&expected), earliest(&actual));
    let name =
        |item: &[u8]| if item.is_empty() { "a blank line".to_owned() } else { quote(item, 0) };
    let complaints = [
        extra.clone().map(|span| format!("{} is one too many", name(&actual.0[span]))),
        missing.clone().map(|span| format!("{} is missing", name(&expected.0[span]))),
    ];
    let complaint = complaints
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first}, and {second}"))?;
    let end = |text: &[u8]| trim_end(text).len()..trim_end(text).len();
    Some(Located {
        expected: missing.unwrap_or_else(|| end(expected.0)),
        actual: extra.unwrap_or_else(|| end(actual.0)),
        complaint: Some(format!("in any order, {complaint}")),
    })
}
