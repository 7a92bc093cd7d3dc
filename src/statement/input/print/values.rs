//! A single value in a spec: a number, a string or a word.

use std::collections::BTreeSet;

use super::Printer;
use crate::statement::input::claims::{Fact, Sign};
use crate::statement::input::layout::Part;
use crate::statement::prose::{Id, Meaning, Term};

/// A real is written with so many decimals at most.
const MOST_DECIMALS: usize = 9;

impl Printer<'_> {
    pub(super) fn named(&self, part: &Part) -> String {
        let value = self.value(part);
        match part.fields().first() {
            Some(field) if self.layout.is_leetcode() => {
                format!("{}: {value}", self.parameter_name(field.id))
            }
            Some(field) => format!("{}: {value}", self.names[field.id]),
            None => value,
        }
    }

    pub(super) fn value(&self, part: &Part) -> String {
        match part {
            Part::Value(field) => self.single(field.id),
            Part::Fixed(word) => literal(word, word.parse::<i64>().is_err()),
            Part::List(list) => self.array(list),
            Part::Row(columns) => {
                let column = |part: &Part| match part.field() {
                    Some(field) => format!("{}: {}", self.names[field.id], self.value(part)),
                    None => self.value(part),
                };
                let values: Vec<_> = columns.iter().map(column).collect();
                let conditions = self.conditions(part).join(" and ");
                let word = if conditions.is_empty() { "" } else { " where " };
                format!("({}{word}{conditions})", values.join(", "))
            }
            Part::Block(_) | Part::Choice(_) => String::new(),
        }
    }

    fn single(&self, id: Id) -> String {
        let seen = &self.observed.seen[id];
        let words = self.use_facts(|fact| match fact {
            Fact::OneOf(of, words) if *of == id => Some(words.clone()),
            _ => None,
        });
        if let Some(words) = words.first() {
            return one_of(words, seen.is_text);
        }
        if seen.is_bool {
            return "true | false".to_owned();
        }
        if seen.is_text {
            return self.of_letters("string", &self.text_length(id), id);
        }
        if seen.decimals > 0 {
            return self.real(id);
        }
        let others = self.use_facts(|fact| match fact {
            Fact::Also(of, number) if *of == id => Some(format!("{number} | ")),
            _ => None,
        });
        others.concat() + &self.range(id)
    }

    /// Where the samples have only single letters and the statement no length, that is the length.
    pub(super) fn text_length(&self, id: Id) -> String {
        let length = id - 1;
        if self.hoisted.contains(&length) {
            return self.names[length].clone();
        }
        let is_letter = self.observed.seen[length].span.is_none_or(|span| span == (1, 1));
        if is_letter && self.bounds[length].high.is_none() {
            "1".to_owned()
        } else {
            self.range(length)
        }
    }

    /// A string or a grid with its alphabet, and the words after it.
    pub(super) fn of_letters(&self, function: &str, sizes: &str, id: Id) -> String {
        let alphabet = spell_alphabet(&self.letters(id));
        format!("{function}({sizes}, {alphabet}){}", self.modifiers(id))
    }

    /// What the statement lists, unless the samples show that it has not listed all.
    fn letters(&self, id: Id) -> BTreeSet<char> {
        let seen = &self.observed.seen[id].letters;
        let stated = self.use_facts(|fact| match fact {
            Fact::Letters(of, letters) if *of == id => Some(letters.clone()),
            _ => None,
        });
        // A story's "lowercase" may be about another string than the constraints' list.
        let narrowest = stated
            .iter()
            .filter(|letters| letters.is_superset(seen) && letters.len() > 1)
            .min_by_key(|letters| letters.len());
        let mut letters =
            narrowest.cloned().unwrap_or_else(|| stated.iter().flatten().copied().collect());
        for fact in self.facts {
            if let Fact::Modifier(of, Meaning::Once | Meaning::Containing, needed) = fact
                && let Some(Term::Text(needed)) = needed
                && *of == id
                && !letters.is_empty()
            {
                letters.extend(needed.chars());
            }
        }
        if letters.is_empty() || !letters.is_superset(seen) {
            self.guess(&self.names[id]);
            letters.extend(seen);
        }
        letters
    }

    /// Each has a space before it.
    pub(super) fn modifiers(&self, id: Id) -> String {
        let mut words = self.use_facts(|fact| {
            let Fact::Modifier(of, word, argument) = fact else { return None };
            let argument = match argument.as_ref().filter(|_| *of == id) {
                Some(Term::Text(letters)) => format!(" {}", literal(letters, true)),
                Some(term) => format!(" {}", self.spell(term)),
                None => String::new(),
            };
            (*of == id).then(|| format!(" {}{argument}", format!("{word:?}").to_lowercase()))
        });
        words.dedup();
        words.concat()
    }

    fn real(&self, id: Id) -> String {
        let stated = self.use_facts(|fact| match fact {
            Fact::Decimals(of, decimals) if *of == id => Some(*decimals),
            _ => None,
        });
        let decimals =
            stated.into_iter().min().unwrap_or(self.observed.seen[id].decimals).min(MOST_DECIMALS);
        let is_less = |left: &Term, right: &Term| {
            let (left, right) = (left.clone(), right.clone());
            self.facts.contains(&&Fact::compare(left, Sign::Less, right))
        };
        let own = Term::Quantity(id);
        let (Some(low), Some(high)) = (&self.bounds[id].low, &self.bounds[id].high) else {
            let range = self.range(id).replace("..=", "..").replace("..", "..=");
            return format!("real({range}, {decimals})");
        };
        let start = match low {
            Term::Number(number) if is_less(low, &own) => {
                format!("{:.decimals$}", *number as f64 + 0.1f64.powi(decimals as i32))
            }
            _ => self.spell(low),
        };
        let dots = if is_less(&own, high) { ".." } else { "..=" };
        format!("real({start}{dots}{}, {decimals})", self.spell(high))
    }
}

/// Numbers in a row are a range, which other values can then use.
fn one_of(words: &[String], is_text: bool) -> String {
    let mut numbers: Vec<i64> = words.iter().filter_map(|word| word.parse().ok()).collect();
    numbers.sort();
    let is_run = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    if !is_text && numbers.len() == words.len() && numbers.len() > 1 && is_run {
        return format!("{}..={}", numbers[0], numbers[numbers.len() - 1]);
    }
    words.iter().map(|word| literal(word, is_text)).collect::<Vec<_>>().join(" | ")
}

fn literal(word: &str, is_text: bool) -> String {
    if !is_text {
        return word.to_owned();
    }
    let plain: String = word.chars().filter(|c| !c.is_control()).collect();
    format!("\"{}\"", plain.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A dash comes last, where it stands for itself.
fn spell_alphabet(letters: &BTreeSet<char>) -> String {
    let mut ordered: Vec<_> = letters.iter().copied().filter(|letter| *letter != '-').collect();
    ordered.sort_by_key(|letter| (!letter.is_lowercase(), !letter.is_uppercase(), *letter));
    let mut text = String::new();
    for run in
        ordered.chunk_by(|a, b| a.is_ascii_alphanumeric() && u32::from(*a) + 1 == u32::from(*b))
    {
        match run {
            [first, _, _, .., last] => text.extend([*first, '-', *last]),
            short => text.extend(short),
        }
    }
    text.extend(letters.get(&'-'));
    literal(&text, true)
}
