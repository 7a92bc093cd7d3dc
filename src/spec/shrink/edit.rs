//! The edits by which the shrinker simplifies an input.

use std::ops::Range;

/// A number of an input, or the length of one of its lists. Edits name one by its position among
/// all of the input's, in the order of the text.
#[derive(Clone, Copy)]
pub struct EditPoint {
    pub value: i64,
    /// The simplest value that it may have.
    pub simplest: i64,
    pub is_count: bool,
}

impl EditPoint {
    /// How many items a cut can take here.
    pub fn spare_items(&self) -> usize {
        if self.is_count { (self.value - self.simplest).max(0) as usize } else { 0 }
    }
}

#[derive(Clone, Default)]
pub struct Edit {
    pub cut: Option<Cut>,
    pub change: Option<Change>,
}

/// Lowers a count, and takes the items that it counted out of every list that depends on it.
#[derive(Clone)]
pub struct Cut {
    pub point: usize,
    pub items: Range<usize>,
    /// Whether numbers that the count bounds are indices, which must follow their items.
    pub renumbers: bool,
}

/// Gives new values to those of some points that are no counts.
#[derive(Clone)]
pub struct Change {
    pub points: Range<usize>,
    pub to: NewValue,
}

impl Change {
    pub fn everywhere(to: NewValue) -> Self {
        Self { points: 0..usize::MAX, to }
    }
}

#[derive(Clone, Copy)]
pub enum NewValue {
    Simplest,
    /// The end of the number's range on its own side of zero.
    Extreme,
    Exactly(i64),
    /// Moves `from` to `to`, and all numbers that lie beyond `from` by the same amount.
    Shifted {
        from: i64,
        to: i64,
    },
}
