//! One sentence of a statement.

use std::borrow::Cow;

use super::meaning::Meaning;
use super::term::{Chain, Formula, Reference, Term};

#[rustfmt::skip]
const NUMBER_WORDS: [&[&str]; 2] = [
    &["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    &["ноль", "одно", "два", "три", "четыре", "пять", "шесть"],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Legend,
    Input,
    Constraints,
    Output,
    Interaction,
    /// Examples, notes and scores.
    Other,
}

pub struct Sentence {
    /// As the statement has it.
    pub text: String,
    /// Its words in lower case, with one space around each word and mark. `@3` stands for the list
    /// that is formula 3, `#3` for a chain of comparisons, and `?` for what could not be read.
    pub words: String,
    pub formulas: Vec<Formula>,
    pub section: Section,
    pub phrases: Vec<Phrase>,
}

/// One meaning of a phrase, with the formulas in its rule's slots.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub meaning: Meaning,
    pub argument: &'static str,
    pub names: Vec<Term>,
    pub values: Vec<Term>,
    pub chains: Vec<Chain>,
    /// All the words of the phrase, as a [`Sentence`] has them.
    pub words: String,
    /// Whether it is the phrase's first meaning.
    pub is_first: bool,
    /// Whether the phrase also brings in the values, as "n distinct integers" does.
    pub is_of_values: bool,
}

impl Phrase {
    /// The start of its last word, which the singular and the plural share.
    pub fn noun(&self) -> Option<&str> {
        let last = self.words.split_whitespace().next_back()?;
        Some(last.trim_end_matches("ies").trim_end_matches("es").trim_end_matches('s'))
    }
}

impl Sentence {
    pub fn says(&self, meaning: Meaning) -> bool {
        self.phrases.iter().any(|phrase| phrase.meaning == meaning)
    }

    pub fn is_whole(&self) -> bool {
        !self.phrases.is_empty() && !self.says(Meaning::Unknown)
    }

    /// The terms of a placeholder like `@3`.
    pub fn list(&self, placeholder: &str) -> &[Term] {
        match self.formula(placeholder) {
            Some(Formula::List(terms)) => terms,
            _ => &[],
        }
    }

    /// The terms of all its lists.
    pub fn listed(&self) -> impl Iterator<Item = &Term> {
        self.words.split(' ').flat_map(|word| self.list(word))
    }

    /// The variables in its chains.
    pub fn compared(&self) -> impl Iterator<Item = &Reference> {
        self.chains().flat_map(Chain::terms).flat_map(Term::references)
    }

    /// The terms of a placeholder, or the number that a word like "three" is.
    pub fn terms(&self, word: &str) -> Cow<'_, [Term]> {
        let number = NUMBER_WORDS.iter().find_map(|words| words.iter().position(|it| *it == word));
        number.map_or(self.list(word).into(), |number| vec![Term::Number(number as i128)].into())
    }

    pub fn formula(&self, placeholder: &str) -> Option<&Formula> {
        let number = placeholder.trim().strip_prefix(['@', '#'])?;
        self.formulas.get(number.parse::<usize>().ok()?)
    }

    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.formulas.iter().filter_map(|formula| match formula {
            Formula::Chain(chain) => Some(chain),
            Formula::List(_) => None,
        })
    }
}
