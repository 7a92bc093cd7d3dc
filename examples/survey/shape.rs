//! When two specs have the same shape: the code for one reads any input as that for the other does.
//!
//! They must have the same lines, with the same kinds of value (integer, real or word), each count
//! tied to the same earlier value, and tests or none. Names, ranges and integers' widths do not
//! matter, nor whether a constant number of values or lines is written as a list.

use judge::Spec;
use judge::reading::{Field, Kind, Step};

/// A text that is equal for equal shapes. `None` in LeetCode's format.
pub fn of(spec: &Spec, statement: &str) -> Option<String> {
    let reading = spec.reading(spec.has_tests(statement))?;
    let start = if reading.has_tests { "tests: " } else { "" };
    Some(start.to_owned() + &lines(&reading.steps, Vec::new()))
}

/// `names` are those of the values so far. A count calls each by its place among them.
fn lines<'a>(steps: &'a [Step], mut names: Vec<&'a str>) -> String {
    let each = steps.iter().map(|step| match step {
        Step::Line(fields) => line(fields, &mut names),
        Step::Rows { count, fields, .. } => {
            repeated(&line(fields, &mut names.clone()), "; ", count, &names)
        }
        Step::Repeat { count, steps, .. } => {
            repeated(&lines(steps, names.clone()), "; ", count, &names)
        }
        Step::Choice { first, forms } => {
            let kind = line(std::slice::from_ref(first), &mut Vec::new());
            let rest = |fields| line(fields, &mut [&names[..], &[""]].concat());
            let mut forms: Vec<_> = forms.iter().map(|(word, it)| (word, rest(it))).collect();
            forms.sort();
            if forms.iter().all(|(_, rest)| *rest == forms[0].1) {
                format!("{kind} {}", forms[0].1)
            } else {
                format!("{forms:?}")
            }
        }
        Step::Unread(_) => "unread".to_owned(),
    });
    each.collect::<Vec<_>>().join("; ")
}

fn line<'a>(fields: &'a [Field], names: &mut Vec<&'a str>) -> String {
    let each = fields.iter().map(|field| {
        let kind = match field.kind {
            Kind::Size | Kind::Integer => "int",
            Kind::Real => "real",
            Kind::Word => "word",
        };
        let Some(length) = &field.length else {
            names.push(&field.name);
            return kind.to_owned();
        };
        repeated(kind, " ", length, names)
    });
    each.collect::<Vec<_>>().join(" ")
}

fn repeated(item: &str, between: &str, count: &str, names: &[&str]) -> String {
    if let Ok(count @ ..=100) = count.parse() {
        return vec![item; count].join(between);
    }
    let spaced = count.replace('(', "( ").replace(')', " )");
    let words = spaced.split(' ').map(|word| match names.iter().position(|name| *name == word) {
        Some(place) => format!("#{}", place + 1),
        None => word.to_owned(),
    });
    let [open, close] = if between == " " { ['[', ']'] } else { ['{', '}'] };
    format!("{open}{item}{close}×{}", words.collect::<String>())
}
