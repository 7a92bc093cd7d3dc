//! What a sentence says in words of strings' letters, and of what a string or a table must have.

use std::collections::BTreeSet;

use super::facts::{Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::prose::{Id, Meaning, Phrase, Term, regex};

impl SentenceReader<'_> {
    pub(super) fn alphabet(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let Some(texts) = self.subjects(&|id| self.is_text(id)) else {
            // Any number is made of digits, but those of a binary array are each one.
            return match phrase.argument {
                "01" => self.one_of(
                    &self.subjects(&|id| self.layout.is_item(id))?,
                    &[0, 1].map(Term::Number),
                ),
                class => (class == "0-9").then(Vec::new),
            };
        };
        let letter = |term: &Term| term.spelling()?.parse::<char>().ok().filter(char::is_ascii);
        let letters = match (phrase.meaning, &phrase.values[..]) {
            (Meaning::First, [count]) => {
                let first = |id| Fact::Modifier(id, Meaning::First, self.meaning(count));
                return Some(texts.into_iter().map(first).collect());
            }
            (Meaning::LetterRange, [first, last]) => (letter(first)?..=letter(last)?).collect(),
            (Meaning::Letters, []) => letters_of(phrase.argument),
            (Meaning::Letters, [_]) if phrase.words.starts_with(" contain") => return None,
            (Meaning::Letters, listed) => listed.iter().map(letter).collect::<Option<_>>()?,
            _ => return None,
        };
        Some(texts.into_iter().map(|id| Fact::Letters(id, BTreeSet::clone(&letters))).collect())
    }

    /// "It has no leading zeroes", which any integer of a spec keeps to anyway.
    pub(super) fn unpadded(&self) -> Option<Vec<Fact>> {
        let seen = &self.names.observed.seen;
        let is_of_digits =
            |id: Id| self.is_text(id) && seen[id].letters.iter().all(char::is_ascii_digit);
        match self.subjects(&is_of_digits) {
            Some(numbers) => Some(numbers.into_iter().map(Fact::unpadded).collect()),
            None => self.subjects(&|id| self.is_text(id)).is_none().then(Vec::new),
        }
    }

    /// A modifier for each of `arguments`, or one if it takes none.
    pub(super) fn modified(&self, word: Meaning, arguments: &[Term]) -> Option<Vec<Fact>> {
        let wants_text = matches!(word, Meaning::Balanced | Meaning::Distinct)
            || matches!(arguments, [Term::Text(_), ..]);
        let suits = |id| self.is_text(id) || !wants_text && self.layout.is_item(id);
        let ids =
            self.subjects(&suits).filter(|ids| ids.len() == 1 || !self.subject.terms.is_empty())?;
        // A spec would ask that of the whole grid.
        let is_of_rows =
            regex!(" (each|every|all|rows?|columns?|lines?) ").is_match(&self.sentence.words);
        let is_sought = matches!(word, Meaning::Once | Meaning::Containing);
        if is_sought && is_of_rows && ids.iter().any(|id| self.is_listed(*id)) {
            return None;
        }
        let mut facts = Vec::new();
        for id in ids {
            if arguments.is_empty() {
                facts.push(Fact::Modifier(id, word, None));
            }
            if word == Meaning::Balanced {
                facts.push(Fact::Letters(id, self.names.observed.seen[id].letters.clone()));
            }
            for argument in arguments {
                facts.push(self.modifier_with(id, word, argument)?);
            }
        }
        Some(facts)
    }

    pub(super) fn modifier_with(&self, id: Id, word: Meaning, argument: &Term) -> Option<Fact> {
        let argument = if self.is_text(id) {
            Term::Text(argument.spelling().filter(|letter| letter.chars().count() == 1)?)
        } else {
            self.meaning(argument)?
        };
        Some(Fact::Modifier(id, word, Some(argument)))
    }

    /// Of a string, a value of one letter is what each of its letters may be.
    pub(super) fn one_of(&self, subjects: &[Id], values: &[Term]) -> Option<Vec<Fact>> {
        // In `{L, R}`, a name is a letter if it means nothing, or is said of a string.
        let are_of_text = subjects.iter().all(|id| self.is_text(*id));
        let is_literal = |term: &Term| match term.plain_name() {
            Some(name) => name.len() == 1 && (are_of_text || self.meaning(term).is_none()),
            None => true,
        };
        let spelling = |term: &Term| term.spelling().filter(|_| is_literal(term));
        let values: Vec<_> = values.iter().map(spelling).collect::<Option<_>>()?;
        let fact = |&id: &Id| match &values[..] {
            _ if self.subject.measure.is_some() || self.subject.is_summed => None,
            _ if self.is_text(id) && values.iter().all(|value| value.chars().count() == 1) => {
                Some(Fact::Letters(id, values.concat().chars().collect()))
            }
            [only] if !self.is_text(id) => Some(Fact::compare(
                Term::Quantity(id),
                Sign::Equal,
                Term::Number(only.parse().ok()?),
            )),
            _ => Some(Fact::OneOf(id, values.clone())),
        };
        subjects.iter().map(fact).collect::<Option<Vec<_>>>().filter(|facts| !facts.is_empty())
    }
}

/// Of a class like `a-z0-9`.
fn letters_of(class: &str) -> BTreeSet<char> {
    let ranges = regex!("(.)-(.)|.").find_iter(class).map(|found| found.as_str().as_bytes());
    ranges.flat_map(|range| range[0]..=range[range.len() - 1]).map(char::from).collect()
}

/// A sentence's classes and letters add up, unless the letters only narrow the class before them,
/// as in "the digits `4` and `7`".
pub fn join_alphabets(facts: Vec<Fact>) -> Vec<Fact> {
    let mut joined: Vec<Fact> = Vec::new();
    for fact in facts {
        let earlier = joined.iter_mut().find_map(|earlier| match (earlier, &fact) {
            (Fact::Letters(own, letters), Fact::Letters(id, more)) if own == id => {
                Some((letters, more))
            }
            _ => None,
        });
        match earlier {
            Some((letters, more)) => {
                let is_alike = |a: &char, b: &char| {
                    (a.is_lowercase(), a.is_uppercase(), a.is_numeric())
                        == (b.is_lowercase(), b.is_uppercase(), b.is_numeric())
                };
                if letters.len() >= 10 && letters.is_superset(more) {
                    letters.retain(|old| {
                        !more.iter().any(|new| new.is_alphanumeric() && is_alike(old, new))
                    });
                }
                letters.extend(more);
            }
            None => joined.push(fact),
        }
    }
    joined
}
