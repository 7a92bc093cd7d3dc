//! What a statement can say about the values of a layout.

use std::collections::BTreeSet;

use crate::statement::prose::{Id, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Condition),
    Either(Condition, Condition),
    /// Words or numbers, as an input has them.
    OneOf(Id, Vec<String>),
    /// A value that it may have besides those within its bounds.
    Also(Id, i128),
    Letters(Id, BTreeSet<char>),
    NeedsLetter {
        text: Id,
        letter: char,
        is_only_once: bool,
    },
    DistinctLetters(Id),
    /// A string has only so many of the first letters of its alphabet.
    FirstLetters(Id, Term),
    /// Some query starts with this word.
    NeedsKind(String),
    Prime(Id),
    /// A string of digits does not start with 0.
    Unpadded(Id),
    Decimals(Id, usize),
    /// No two items of a list agree in all of these.
    Distinct(Vec<Id>),
    Order {
        item: Id,
        is_rising: bool,
        is_strict: bool,
    },
    Permutation(Id),
    /// A limit on a total over the whole input.
    Total(Term, Term),
    Graph(GraphWord),
}

impl Fact {
    pub fn compare(left: Term, sign: Sign, right: Term) -> Self {
        Self::Compare(Condition { left, sign, right })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub left: Term,
    pub sign: Sign,
    pub right: Term,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Equal,
    Unequal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphWord {
    Tree,
    Connected,
    Acyclic,
    NoLoops,
    NoRepeats,
    Directed,
}

pub struct Claim {
    pub fact: Fact,
    pub sentence: usize,
    /// It is from a story or an explanation, so it may be about something other than the input.
    pub is_tentative: bool,
}

#[derive(Default)]
pub struct Claims {
    pub claims: Vec<Claim>,
    /// The sentences that restrict an input in a way that was not understood.
    pub not_understood: BTreeSet<usize>,
    /// The statement's name for each length that has one, like the `n` of `n == nums.length`.
    pub length_names: Vec<(String, Id)>,
}
