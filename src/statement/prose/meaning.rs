//! What a rule of the table can produce.

use serde::Deserialize;

/// Within one phrase they take effect in this order, so that a subject comes before all that is
/// said of it. The groups below are ranges of it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Meaning {
    // The input's lines, and what is on them.
    Line,
    Lines,
    /// One of the lines that were announced.
    Row,
    Numbers,
    Strings,
    Characters,

    // What the rest of the sentence is about.
    Named,
    /// The values that were described last.
    Latest,
    /// The same by a word of the story, which may also mean something that the input does not hold.
    Things,
    Everything,
    Nodes,
    Calls,
    Length,
    Absolute,
    Sum,

    // What holds for that.
    Compare,
    EitherOr,
    SomeItem,
    /// Comparisons that only say which items are meant.
    Where,
    AtMost,
    Below,
    AtLeast,
    Above,
    Between,
    Equal,
    Unequal,
    OneOf,
    Even,
    Odd,
    Multiple,
    Prime,
    Coprime,
    Decimals,
    SameLength,
    Letters,
    LetterRange,
    /// Of the alphabet.
    First,
    Unpadded,
    Once,
    Containing,
    Starting,
    Ending,
    Balanced,
    Symmetric,
    Diagonal,
    /// A binary search tree.
    Search,
    Outside,
    Distinct,
    DistinctLetters,
    Permutation,
    Sorted,
    Increasing,
    Descending,
    Decreasing,
    NeedsKind,
    Tree,
    Connected,
    Acyclic,
    NoLoops,
    NoRepeats,
    Directed,

    // What is no part of the spec.
    /// What an input may have restricts nothing, unless that is guaranteed.
    Permission,
    Harmless,
    /// It says what the values before it stand for, and is harmless only after those.
    Gloss,
    /// It may have words of order or likeness, and so is harmless only after single numbers.
    LooseGloss,
    /// The same as a clause of its own.
    Definition,
    Guarantee,
    /// A guarantee on LeetCode. Elsewhere, a story says so of its own rules.
    Assumption,
    Subtask,

    // How the output is judged.
    AbsoluteError,
    RelativeError,
    ErrorFormula,
    LeastDecimals,
    AnyCase,
    AnyOrder,
    SeveralAnswers,
    Interactive,
    /// An example says that another output is right too.
    OtherAnswer,
    Construction,
    /// The same with "a" for "any".
    Witness,
    OneAnswer,

    /// A word that no rule covers.
    Unknown,
}

impl Meaning {
    pub fn is_line(self) -> bool {
        self <= Self::Row
    }

    pub fn is_bound(self) -> bool {
        (Self::AtMost..=Self::Odd).contains(&self)
    }

    pub fn is_of_layout(self) -> bool {
        self <= Self::Characters
    }

    /// Its rules match nearly any words.
    pub fn is_last_resort(self) -> bool {
        matches!(self, Self::Things | Self::LooseGloss | Self::Definition)
    }

    pub fn is_subject(self) -> bool {
        (Self::Numbers..=Self::Calls).contains(&self)
    }
}
