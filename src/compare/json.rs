//! The `json` mode. Values keep their text, so integers stay exact and a difference has a place.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use serde_json::value::RawValue;

use super::Located;
use super::number::{Number, Numbers};
use super::tokens::TokenRule;
use super::unordered::{locate, text_order, unpaired};
use crate::text::{escape, range_in, trim_end};

const DEEPEST: usize = 256;

struct Node<'a> {
    text: &'a [u8],
    value: Value<'a>,
}

enum Value<'a> {
    /// `null`, `true` or `false`.
    Word,
    Number(f64),
    String(String),
    Array(Vec<Node<'a>>),
    Object(BTreeMap<String, Node<'a>>),
}

/// Why a text is not JSON, and at which byte.
struct Flaw(String, usize);

/// A text is a sequence of values, so that one answer a line works too.
fn parse(text: &[u8]) -> Result<Vec<Node<'_>>, Flaw> {
    let flaw = |error: serde_json::Error| {
        let line_start: usize = text
            .split_inclusive(|&byte| byte == b'\n')
            .take(error.line().saturating_sub(1))
            .map(<[u8]>::len)
            .sum();
        let reason = error.to_string();
        let reason = reason.split(" at line ").next().unwrap_or_default();
        Flaw(reason.to_owned(), text.len().min(line_start + error.column().saturating_sub(1)))
    };
    if let Some(at) = first_too_deep(text) {
        return Err(Flaw(format!("it nests deeper than {DEEPEST} levels"), at));
    }
    let values = serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>();
    values.map(|raw| node(text, raw.map_err(flaw)?)).collect()
}

fn first_too_deep(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    text.iter().position(|&byte| {
        match byte {
            b'"' if !escaped => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        escaped = byte == b'\\' && !escaped;
        depth > DEEPEST
    })
}

fn node<'a>(whole: &[u8], raw: &'a RawValue) -> Result<Node<'a>, Flaw> {
    let text = raw.get().as_bytes();
    let unreadable =
        |_| Flaw("a string in it is not valid Unicode".to_owned(), range_in(whole, text).start);
    let value = match text.first() {
        Some(b'[') => {
            let items: Vec<&RawValue> = serde_json::from_slice(text).map_err(unreadable)?;
            Value::Array(items.into_iter().map(|item| node(whole, item)).collect::<Result<_, _>>()?)
        }
        Some(b'{') => {
            let fields: BTreeMap<String, &RawValue> =
                serde_json::from_slice(text).map_err(unreadable)?;
            Value::Object(
                fields
                    .into_iter()
                    .map(|(key, item)| Ok((key, node(whole, item)?)))
                    .collect::<Result<_, _>>()?,
            )
        }
        Some(b'"') => Value::String(serde_json::from_slice(text).map_err(unreadable)?),
        _ => Number::parse(text).map_or(Value::Word, |number| Value::Number(number.value + 0.0)),
    };
    Ok(Node { text, value })
}

pub fn difference(
    rule: &TokenRule,
    any_order: bool,
    expected: &[u8],
    actual: &[u8],
) -> Result<Option<Located>> {
    let wanted = parse(expected).map_err(|Flaw(reason, at)| {
        let line = 1 + memchr::memchr_iter(b'\n', &expected[..at]).count();
        anyhow!("line {line} is not JSON ({reason}); mend it, or choose another `compare`")
    })?;
    let got = match parse(actual) {
        Ok(got) => got,
        Err(Flaw(reason, at)) => {
            let complaint = Some(format!("the output is not JSON: {reason}"));
            return Ok(Some(Located {
                expected: 0..0,
                actual: at..actual.len().min(at + 1),
                complaint,
            }));
        }
    };
    let place = |wanted, got, complaint| Located {
        expected: range_in(expected, wanted),
        actual: range_in(actual, got),
        complaint,
    };
    for (wanted, got) in wanted.iter().zip(&got) {
        let found = match (&wanted.value, &got.value) {
            (Value::Array(wanted), Value::Array(got)) if any_order => {
                let same = |a: &&Node, b: &&Node| first_difference(rule, a, b).is_none();
                let left = unpaired(
                    wanted.iter().collect(),
                    got.iter().collect(),
                    |a, b| order(rule, a, b),
                    same,
                );
                let [missing, extra] =
                    [left.0, left.1].map(|nodes| nodes.iter().map(|node| node.text).collect());
                locate((expected, missing), (actual, extra))
            }
            _ => first_difference(rule, wanted, got)
                .map(|(wanted, got, complaint)| place(wanted, got, complaint)),
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    let shared = wanted.len().min(got.len());
    let next = |nodes: &[Node], text: &[u8]| match nodes.get(shared) {
        Some(node) => range_in(text, node.text),
        None => trim_end(text).len()..trim_end(text).len(),
    };
    Ok((wanted.len() != got.len()).then(|| Located {
        expected: next(&wanted, expected),
        actual: next(&got, actual),
        complaint: None,
    }))
}

/// The two texts that differ, and what to say if their texts do not say it.
type Culprits<'a> = (&'a [u8], &'a [u8], Option<String>);

fn first_difference<'a>(
    rule: &TokenRule,
    expected: &Node<'a>,
    actual: &Node<'a>,
) -> Option<Culprits<'a>> {
    let closer = |node: &Node<'a>| &node.text[node.text.len() - 1..];
    let same = match (&expected.value, &actual.value) {
        (Value::Word, Value::Word) => expected.text == actual.text,
        (Value::String(a), Value::String(b)) => {
            text_order(rule, a.as_bytes(), b.as_bytes()).is_eq()
        }
        (Value::Number(_), Value::Number(_)) => {
            let numbers = if let Numbers::AsText = rule.numbers {
                Numbers::Within(Default::default())
            } else {
                rule.numbers
            };
            expected.text == actual.text || numbers.same(expected.text, actual.text)
        }
        (Value::Array(a), Value::Array(b)) => {
            let shared = a.len().min(b.len());
            let next = |items: &[Node<'a>], array| {
                items.get(shared).map_or(closer(array), |item| item.text)
            };
            return a.iter().zip(b).find_map(|(a, b)| first_difference(rule, a, b)).or_else(|| {
                let complaint = format!("expected an array of {}, got one of {}", a.len(), b.len());
                (a.len() != b.len()).then(|| (next(a, expected), next(b, actual), Some(complaint)))
            });
        }
        (Value::Object(a), Value::Object(b)) => {
            let key_is = |key: &str, what: &str| {
                Some(format!("the key \"{}\" is {what}", escape::clip(key, 40)))
            };
            let differing = a.iter().find_map(|(key, wanted)| match b.get(key) {
                Some(got) => first_difference(rule, wanted, got),
                None => Some((wanted.text, closer(actual), key_is(key, "missing"))),
            });
            let extra = || b.iter().find(|(key, _)| !a.contains_key(*key));
            return differing.or_else(|| {
                extra().map(|(key, got)| (closer(expected), got.text, key_is(key, "not expected")))
            });
        }
        _ => false,
    };
    (!same).then_some((expected.text, actual.text, None))
}

/// A total order in which equal values are neighbours.
fn order(rule: &TokenRule, a: &Node, b: &Node) -> Ordering {
    fn sequences<'n, 'a: 'n>(
        rule: &TokenRule,
        a: impl Iterator<Item = &'n Node<'a>>,
        b: impl Iterator<Item = &'n Node<'a>>,
    ) -> Ordering {
        a.zip(b)
            .map(|(a, b)| order(rule, a, b))
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    }
    let kind = |node: &Node| if let Value::Number(_) = node.value { b'0' } else { node.text[0] };
    match (&a.value, &b.value) {
        (Value::Number(x), Value::Number(y)) if x.abs() < 1e15 => x.total_cmp(y),
        (Value::Number(x), Value::Number(y)) => x.total_cmp(y).then_with(|| a.text.cmp(b.text)),
        (Value::String(a), Value::String(b)) => text_order(rule, a.as_bytes(), b.as_bytes()),
        (Value::Array(a), Value::Array(b)) => {
            a.len().cmp(&b.len()).then_with(|| sequences(rule, a.iter(), b.iter()))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.keys().cmp(b.keys()).then_with(|| sequences(rule, a.values(), b.values()))
        }
        _ => kind(a).cmp(&kind(b)),
    }
}
