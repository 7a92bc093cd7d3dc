//! An input's shape: which values stand where, with nothing yet about their ranges.

use crate::statement::prose::{Id, Reference, Term};

/// The values that an input may name. Several steps take time by the square of this.
pub const MOST_FIELDS: usize = 100;

/// It is given a field's name and suffix.
type NameTest<'a> = &'a dyn Fn(&str, &str) -> bool;

#[derive(Clone, Debug)]
pub enum Part {
    Value(Field),
    Fixed(String),
    /// One line, or a tuple in LeetCode's format.
    Row(Vec<Part>),
    Block(Vec<Part>),
    List(Box<List>),
    Choice(Vec<Part>),
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// `x_1` has the name `x` and the suffix `1`, so that `x_i` can mean it and its siblings.
    pub name: String,
    pub suffix: String,
    /// Another name and suffix: for `u` in `edges[i] = [u, v]`, `edges` and `0`.
    pub alias: Option<(String, String)>,
    /// The sentence that introduces it, or 0 if its place among them does not matter.
    pub sentence: usize,
    /// The statement calls it a string.
    pub is_text: bool,
    pub id: Id,
}

#[derive(Clone, Debug)]
pub struct List {
    /// `None` where only the list's end shows it.
    pub length: Option<Term>,
    /// The index of the first item.
    pub first: i128,
    pub item: Part,
    /// Whether it has one length wherever it is repeated.
    pub is_rectangular: bool,
    /// Whether it is a binary tree in LeetCode's level order.
    pub is_tree: bool,
    pub id: Id,
}

impl Part {
    pub fn list(length: Option<Term>, first: i128, item: Self) -> Self {
        let list = List { length, first, item, is_rectangular: false, is_tree: false, id: 0 };
        Self::List(Box::new(list))
    }

    pub fn named(name: &str, sentence: usize) -> Self {
        Self::Value(Field { name: name.to_owned(), sentence, ..Field::default() })
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Value(_) | Self::Fixed(_) => &[],
            Self::Row(parts) | Self::Block(parts) | Self::Choice(parts) => parts,
            Self::List(list) => std::slice::from_ref(&list.item),
        }
    }

    pub fn field(&self) -> Option<&Field> {
        if let Self::Value(field) = self { Some(field) } else { None }
    }

    /// The word that a query of this form starts with.
    pub fn kind(&self) -> Option<&str> {
        if let [Self::Fixed(kind), ..] = self.children() { Some(kind) } else { None }
    }

    pub fn fields(&self) -> Vec<&Field> {
        self.field().into_iter().chain(self.children().iter().flat_map(Self::fields)).collect()
    }
}

/// A number that a constraint can be about.
#[derive(Clone, Debug)]
pub struct Quantity {
    pub kind: QuantityKind,
    /// The lists and the options of choices that lie around it, the outermost first.
    pub scope: Vec<Id>,
}

#[derive(Clone, Debug)]
pub enum QuantityKind {
    Value {
        field: Field,
        /// Whether it is itself the item of a list, and not a part of a row or of a tuple.
        is_item: bool,
    },
    /// The length of the next quantity, if that turns out to be a string.
    TextLength,
    ListLength {
        /// What the layout says that it is.
        stated: Option<Term>,
        first: i128,
        /// The number of values in an item, if that is a row or a tuple.
        width: Option<usize>,
    },
    /// It only gives an option of a choice a scope of its own.
    Option,
}

pub struct Layout {
    pub root: Part,
    /// In the order in which an input settles them.
    pub quantities: Vec<Quantity>,
    pub notation: Notation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Lines,
    /// LeetCode's `a = [1,2], k = 3`.
    Parameters,
    /// LeetCode's design problems. Each row is a call.
    Calls,
}

impl Layout {
    /// `None` if it has too many values, or a length uses a name that has no value there.
    pub fn new(mut root: Part, notation: Notation) -> Option<Self> {
        (root.fields().len() <= MOST_FIELDS).then_some(())?;
        let mut layout = Self { root: Part::Block(Vec::new()), quantities: Vec::new(), notation };
        layout.number(&mut root, &[], false)?;
        layout.root = root;
        Some(layout)
    }

    pub fn is_leetcode(&self) -> bool {
        self.notation != Notation::Lines
    }

    /// The list of a design problem's calls.
    pub fn calls(&self) -> Option<Id> {
        let [_, Part::List(calls)] = self.root.children() else { return None };
        (self.notation == Notation::Calls).then_some(calls.id)
    }

    fn add(&mut self, kind: QuantityKind, scope: &[Id]) -> Id {
        self.quantities.push(Quantity { kind, scope: scope.to_vec() });
        self.quantities.len() - 1
    }

    fn number(&mut self, part: &mut Part, scope: &[Id], is_item: bool) -> Option<()> {
        match part {
            Part::Fixed(_) => {}
            Part::Value(field) => {
                field.id = self.add(QuantityKind::TextLength, scope) + 1;
                self.add(QuantityKind::Value { field: field.clone(), is_item }, scope);
            }
            Part::Row(parts) | Part::Block(parts) => {
                parts.iter_mut().try_for_each(|part| self.number(part, scope, false))?;
            }
            Part::Choice(options) => {
                for option in options {
                    let id = self.add(QuantityKind::Option, scope);
                    self.number(option, &[scope, &[id]].concat(), false)?;
                }
            }
            Part::List(list) => {
                let stated = match &list.length {
                    Some(length) => Some(self.count(length, scope)?),
                    None => None,
                };
                let width =
                    if let Part::Row(parts) = &list.item { Some(parts.len()) } else { None };
                let own_scope = if list.is_rectangular { &[] } else { scope };
                list.id = self
                    .add(QuantityKind::ListLength { stated, first: list.first, width }, own_scope);
                self.number(&mut list.item, &[scope, &[list.id]].concat(), true)?;
            }
        }
        Some(())
    }

    /// A list's length in terms of the values before it, or of the index `i` of the list around it.
    fn count(&self, length: &Term, scope: &[Id]) -> Option<Term> {
        length.resolved(&|term| {
            let reference = term.reference()?;
            let is_visible = |id: &Id| scope.starts_with(&self.quantities[*id].scope);
            let found = self.named(reference, true).into_iter().rfind(is_visible);
            // `k_i` may also be the item of an earlier array that goes with this row.
            let item = || self.named(reference, true).pop().filter(|_| !scope.is_empty());
            let index = || scope.last().copied().filter(|_| reference.name == "i").map(Term::Index);
            found.map(Term::Quantity).or_else(|| item().map(Term::Quantity)).or_else(index)
        })
    }

    pub fn field(&self, id: Id) -> Option<&Field> {
        let QuantityKind::Value { field, .. } = &self.quantities[id].kind else { return None };
        Some(field)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        (0..self.quantities.len()).filter_map(|id| self.field(id))
    }

    /// The values that a reference may mean. One with a number as its subscript is about one item,
    /// and means a whole list only if `takes_lists` is set.
    pub fn named(&self, reference: &Reference, takes_lists: bool) -> Vec<Id> {
        let spelt: Vec<_> = reference.subscripts.iter().filter_map(Term::spelling).collect();
        let fixed = reference.fixed_suffix();
        let whole = |suffix: &str| format!("{}{suffix}", reference.name);
        let find = |is_meant: NameTest| -> Vec<Id> {
            let has_name = |field: &&Field| {
                is_meant(&field.name, &field.suffix)
                    || field.alias.as_ref().is_some_and(|(name, suffix)| is_meant(name, suffix))
            };
            self.fields().filter(has_name).map(|field| field.id).collect()
        };
        let is_family = takes_lists || !reference.has_number_as_subscript();
        let tests: [NameTest; 4] = [
            &|name, suffix| {
                !spelt.is_empty() && format!("{name}{suffix}") == whole(&spelt.concat())
            },
            &|name, suffix| format!("{name}{suffix}") == whole(&fixed),
            &|name, _| is_family && name == reference.name,
            &|name, _| is_family && name.eq_ignore_ascii_case(&reference.name) && name != "I",
        ];
        tests.iter().map(|test| find(*test)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The innermost list around a quantity.
    pub fn list_around(&self, id: Id) -> Option<Id> {
        self.lists_around(id).pop()
    }

    pub fn lists_around(&self, id: Id) -> Vec<Id> {
        let scope = self.quantities[id].scope.iter().copied();
        scope.filter(|id| self.is_list(*id) && Some(*id) != self.calls()).collect()
    }

    pub fn is_list(&self, id: Id) -> bool {
        matches!(self.quantities[id].kind, QuantityKind::ListLength { .. })
    }

    pub fn is_item(&self, id: Id) -> bool {
        matches!(self.quantities[id].kind, QuantityKind::Value { is_item: true, .. })
    }

    /// A list's length: what the layout states, or else the quantity itself.
    pub fn length_of(&self, list: Id) -> Term {
        match &self.quantities[list].kind {
            QuantityKind::ListLength { stated: Some(stated), .. } => stated.clone(),
            _ => Term::Quantity(list),
        }
    }

    pub fn first_index(&self, list: Id) -> i128 {
        let QuantityKind::ListLength { first, .. } = self.quantities[list].kind else { return 1 };
        first
    }
}
