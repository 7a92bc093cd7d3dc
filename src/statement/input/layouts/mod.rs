//! The readings of an input's shape that a statement allows, the likeliest first.

pub mod calls;
mod description;
mod format;
pub mod parameters;
mod queries;
mod samples_only;

pub use samples_only::guess;

use super::layout::{MOST_FIELDS, Part};
use crate::statement::prose::{Prose, Section, Term};

pub fn readings(prose: &Prose) -> Vec<Part> {
    let mut plain = format::readings(prose);
    plain.extend(description::reading(prose));
    plain.retain(|lines| lines.len() <= MOST_FIELDS);
    let mut readings: Vec<_> = plain.iter().flat_map(|lines| with_tests(lines)).collect();
    for lines in &plain {
        readings.extend(mended(lines, prose).iter().flat_map(|lines| with_tests(lines)));
    }
    readings.into_iter().map(Part::Block).collect()
}

/// The lines as they are, and as tests that are counted by a first line with one number.
fn with_tests(lines: &[Part]) -> Vec<Vec<Part>> {
    let mut readings = vec![lines.to_vec()];
    let [first @ Part::Row(values), test @ ..] = lines else { return readings };
    let Some(count) = values.first().and_then(Part::field).filter(|_| !test.is_empty()) else {
        return readings;
    };
    let repeated = |test: Vec<Part>| {
        vec![first.clone(), Part::list(Some(Term::named(&count.name)), 1, Part::Block(test))]
    };
    let is_count_used =
        matches!(test, [Part::List(list)] if list.length == Some(Term::named(&count.name)));
    // A sample with one test fits both readings.
    let is_likely = count.name.eq_ignore_ascii_case("t") && values.len() == 1 && !is_count_used;
    readings.insert(usize::from(!is_likely), repeated(test.to_vec()));
    readings.push(repeated([&[Part::Row(Vec::new())], test].concat()));
    readings
}

/// Each reading that differs in one place, where a sentence may have been misread.
fn mended(lines: &[Part], prose: &Prose) -> Vec<Vec<Part>> {
    let phrases = prose.section(Section::Input).flat_map(|(_, sentence)| &sentence.phrases);
    let announced: Vec<_> = phrases.filter(|it| it.words.ends_with(" lines ")).collect();
    let mut readings = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let mut replace = |count: usize, new: Vec<Part>| {
            readings.push([&lines[..at], &new, &lines[at + count..]].concat());
        };
        replace(1, Vec::new());
        // "The roads follow" does not say how many lines do.
        let rows_above = lines[..at].iter().filter(|line| matches!(line, Part::Row(_)));
        for count in rows_above.flat_map(Part::children).filter_map(Part::field).rev().take(3) {
            let repeated = |item| vec![Part::list(Some(Term::named(&count.name)), 1, item)];
            replace(1, repeated(line.clone()));
            // Nor does "the line contains integers a_i" say how many.
            if let [only @ Part::Value(_)] = line.children() {
                replace(1, vec![Part::Row(repeated(only.clone()))]);
            }
            if at + 1 < lines.len() {
                replace(lines.len() - at, repeated(Part::Block(lines[at..].to_vec())));
            }
        }
        // "There are three lines. Each has two integers."
        for count in announced.iter().flat_map(|it| &it.values).filter(|_| at + 1 == lines.len()) {
            replace(1, vec![Part::list(Some(count.clone()), 1, line.clone())]);
        }
        let alone = |value: &Part| Part::Row(vec![value.clone()]);
        match (line, lines.get(at + 1)) {
            (Part::Row(values), next) => {
                if let Some(Part::Row(more)) = next {
                    replace(2, vec![Part::Row([&values[..], more].concat())]);
                }
                if let [first @ .., last] = &values[..]
                    && !first.is_empty()
                {
                    replace(1, values.iter().map(alone).collect());
                    replace(1, vec![Part::Row(first.to_vec()), alone(last)]);
                    replace(1, vec![Part::Row(first.to_vec())]);
                }
                if let [Part::List(list)] = &values[..] {
                    replace(
                        1,
                        vec![Part::list(list.length.clone(), list.first, alone(&list.item))],
                    );
                }
            }
            (Part::List(list), next) => {
                let repeated = |item| Part::list(list.length.clone(), list.first, item);
                if let Some(next) = next {
                    replace(2, vec![repeated(Part::Block(vec![list.item.clone(), next.clone()]))]);
                    if let (Part::Row(first), Part::Row(more)) = (&list.item, next) {
                        replace(2, vec![repeated(Part::Row([&first[..], more].concat()))]);
                    }
                }
                // "n lines hold the strings s_1, …, s_n" has one on each.
                if let [Part::List(inner)] = list.item.children() {
                    replace(1, vec![repeated(alone(&inner.item))]);
                }
                if let Part::Row(values) = &list.item
                    && let [first @ .., _] = &values[..]
                    && !first.is_empty()
                {
                    replace(1, vec![repeated(Part::Row(first.to_vec()))]);
                }
            }
            _ => {}
        }
    }
    readings.retain(|lines| !lines.is_empty());
    readings
}
