//! A parsed spec. Lines, blocks and tuples are all groups; repeats, strings and graphs are all lists.

use std::cmp::Ordering;
use std::ops::Range;

use super::expression::{Expr, Slot};

/// Bytes of the spec's text.
pub type Span = Range<usize>;

/// What is wrong, and the place in the spec that it concerns.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub span: Span,
    pub message: String,
}

impl Flaw {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

impl Bounds {
    pub fn exactly(value: Expr) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }
}

#[derive(Debug)]
pub struct Node {
    pub shape: Shape,
    /// Tells it from every other node of the spec.
    pub id: usize,
    /// Where it has a name.
    pub slot: Option<Slot>,
    pub span: Span,
    pub ends_line: bool,
}

#[derive(Debug)]
pub enum Shape {
    Number(Bounds, Notation),
    /// Its text, and whether JSON has it in quotes.
    Word(String, bool),
    List(Box<List>),
    Group(Vec<Node>),
    Choice(Vec<Node>),
}

/// How a number is written.
#[derive(Debug)]
pub enum Notation {
    Integer,
    /// It counts units of the last decimal.
    Decimals(u32),
    /// It is a position in this alphabet.
    Letter(Vec<char>),
}

#[derive(Debug)]
pub struct List {
    pub item: Node,
    pub length: Bounds,
    /// The name that counts the items, and its first value.
    pub index: Option<(Slot, Expr)>,
    /// Its letters make one token.
    pub is_string: bool,
    pub is_distinct: bool,
    /// How no item may compare with the one before it.
    pub forbidden_step: Option<Ordering>,
    /// Its items are lists of one length.
    pub is_rectangular: bool,
    /// It is a binary tree as LeetCode lists one; each item is a choice of a value or null.
    pub is_level_order: bool,
    /// Its items are edges: two vertices, and then any weights.
    pub graph: Option<Graph>,
}

impl List {
    pub fn new(item: Node, length: Bounds) -> Self {
        Self {
            item,
            length,
            index: None,
            is_string: false,
            is_distinct: false,
            forbidden_step: None,
            is_rectangular: false,
            is_level_order: false,
            graph: None,
        }
    }

    /// The bounds of its items, if they are numbers that all have the same.
    pub fn common_bounds(&self) -> Option<&Bounds> {
        match &self.item.shape {
            Shape::Number(bounds, _) if self.index.is_none() && self.item.slot.is_none() => {
                Some(bounds)
            }
            _ => None,
        }
    }

    pub fn sort(&self, items: &mut [Value]) {
        match self.forbidden_step {
            Some(Ordering::Less) => items.sort_unstable(),
            Some(_) => items.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
    }

    /// Whether it is a string that may hold spaces.
    pub fn is_sentence(&self) -> bool {
        self.is_string
            && matches!(&self.item.shape, Shape::Number(_, Notation::Letter(all)) if all.contains(&' '))
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Expr,
    pub first_vertex: i64,
    pub kind: GraphKind,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphKind {
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
    /// A tree whose edges all point away from the first vertex.
    pub rooted: bool,
}

impl Node {
    pub fn children(&self) -> &[Node] {
        match &self.shape {
            Shape::Number(..) | Shape::Word(..) => &[],
            Shape::List(list) => std::slice::from_ref(&list.item),
            Shape::Group(parts) | Shape::Choice(parts) => parts,
        }
    }

    /// Itself and all below it.
    pub fn descendants(&self) -> Vec<&Node> {
        std::iter::once(self).chain(self.children().iter().flat_map(Self::descendants)).collect()
    }

    /// Whether it takes whole lines.
    pub fn has_lines(&self) -> bool {
        self.ends_line || self.children().iter().any(Self::has_lines)
    }
}

/// What a name stands for, and what holds for it.
#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub kind: Kind,
    /// Of an integer, or of a list's length.
    pub bounds: Option<Bounds>,
    /// The `require` lines in which it is the last name to get its value.
    pub checks: Vec<(Expr, Span)>,
    /// Inequalities that narrow its range before it is drawn, so that few draws are wasted.
    pub guides: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Integers,
    OtherList,
    Other,
}

/// A `sum` line.
#[derive(Debug)]
pub struct Total {
    pub term: Expr,
    pub limit: Expr,
    /// The term is added each time that this name gets a value.
    pub trigger: Slot,
    pub span: Span,
}

#[derive(Debug)]
pub struct Syntax {
    pub root: Node,
    pub names: Vec<Name>,
    pub totals: Vec<Total>,
    pub node_count: usize,
    pub is_leetcode: bool,
}

/// An input, in the shape of its spec. A word is 0, and a choice is its position and then its value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(i64),
    List(Vec<Value>),
}

impl Value {
    pub fn chosen(position: usize, value: Self) -> Self {
        Self::List(vec![Self::Number(position as i64), value])
    }

    pub fn choice(&self) -> (usize, &Self) {
        (self.items()[0].number() as usize, &self.items()[1])
    }

    /// For a list, its length.
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::List(items) => items.len() as i64,
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::Number(_) => &[],
            Self::List(items) => items,
        }
    }
}
