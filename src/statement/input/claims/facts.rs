//! What a statement can say about the values of a layout.

use std::collections::BTreeSet;

use crate::statement::prose::{Id, Meaning, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Compare(Condition),
    Either(Condition, Condition),
    /// Words or numbers, as an input has them.
    OneOf(Id, Vec<String>),
    /// A value that it may have besides those within its bounds.
    Also(Id, i128),
    Letters(Id, BTreeSet<char>),
    /// A word that a spec has after the string, the array or the table of this value. The meaning
    /// has its name.
    Modifier(Id, Meaning, Option<Term>),
    /// Some query starts with this word.
    NeedsKind(String),
    Prime(Id),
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
    Graph(Meaning),
}

impl Fact {
    pub fn unpadded(digits: Id) -> Self {
        Self::Modifier(digits, Meaning::Starting, Some(Term::Text("1-9".to_owned())))
    }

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
    /// The sentences whose bounds are only those of a subtask.
    pub of_subtasks: Vec<usize>,
    /// The statement's name for each length that has one, like the `n` of `n == nums.length`.
    pub length_names: Vec<(String, Id)>,
}
