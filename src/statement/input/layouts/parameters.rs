//! LeetCode's shape: the parameters of its examples.

use serde_json::Value;

use crate::statement::input::layout::{Field, Part};
use crate::statement::prose::{Chain, Prose, Reference, Sentence, Term, regex};

/// Deeper lists do not occur, and each level is a level of the spec.
const DEEPEST: usize = 4;
/// A list that always has so few items, and whose items have names, is a tuple.
const LONGEST_TUPLE: usize = 8;

pub struct Examples {
    pub names: Vec<String>,
    /// For each example, a value for each name.
    pub values: Vec<Vec<Value>>,
}

impl Examples {
    /// `None` unless all are written like `nums = [1,2], k = 3`, with the same names.
    pub fn read(inputs: &[&str]) -> Option<Self> {
        let mut examples = Self { names: Vec::new(), values: Vec::new() };
        for input in inputs {
            let (names, values) = named_values(input)?;
            if !examples.values.is_empty() && names != examples.names {
                return None;
            }
            examples.names = names;
            examples.values.push(values);
        }
        (!examples.names.is_empty()).then_some(examples)
    }

    pub fn reading(&self, prose: &Prose) -> Option<Part> {
        let mut parts = Vec::new();
        for (at, name) in self.names.iter().enumerate() {
            let values: Vec<_> = self.values.iter().map(|values| &values[at]).collect();
            parts.push(Parameter { name, prose }.part(&values, 0)?);
        }
        Some(Part::Block(parts))
    }
}

fn named_values(mut input: &str) -> Option<(Vec<String>, Vec<Value>)> {
    let mut named = (Vec::new(), Vec::new());
    while !input.trim().is_empty() {
        let name = regex!(r"^[\s,]*([A-Za-z]\w*)\s*=").captures(input)?;
        let rest = &input[name[0].len()..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter();
        named.0.push(name[1].to_owned());
        named.1.push(values.next()?.ok()?);
        input = &rest[values.byte_offset()..];
    }
    Some(named)
}

pub struct Parameter<'a> {
    pub name: &'a str,
    pub prose: &'a Prose,
}

impl Parameter<'_> {
    /// `values` are all that the examples have at this depth.
    pub fn part(&self, values: &[&Value], depth: usize) -> Option<Part> {
        let lists: Vec<_> = values.iter().filter_map(|value| value.as_array()).collect();
        if lists.is_empty() {
            // An empty list in every example leaves its items to the statement.
            return match self.column_names(depth) {
                Some(names) if values.is_empty() => Some(self.tuple(&names)),
                _ => Some(self.value(depth)),
            };
        }
        if lists.len() < values.len() || depth == DEEPEST {
            return None;
        }
        let width = lists[0].len();
        let is_even = lists.iter().all(|list| list.len() == width);
        let items: Vec<_> = lists.iter().copied().flatten().collect();
        if is_even && !items.iter().any(|item| item.is_array()) && width > 1 {
            let named = self.column_names(depth).filter(|names| names.len() == width);
            if let Some(names) = named.or_else(|| self.numbered_columns(depth, width)) {
                return Some(self.tuple(&names));
            }
        }
        let is_tree = depth == 0 && self.is_binary_tree(&items);
        let items: Vec<_> = items.into_iter().filter(|item| !item.is_null()).collect();
        let mut part = Part::list(None, 0, self.part(&items, depth + 1)?);
        if let Part::List(list) = &mut part {
            list.is_tree = is_tree;
            list.is_rectangular = depth > 0 && self.is_matrix();
        }
        Some(part)
    }

    fn value(&self, depth: usize) -> Part {
        let is_node = depth == 1
            && regex!(r"^(root|head|l\d|list\d|subRoot|[pq]$)").is_match(self.name)
            || depth == 2 && self.name == "lists";
        let alias = is_node.then(|| ("Node.val".to_owned(), String::new()));
        Part::Value(Field { name: self.name.to_owned(), alias, ..Field::default() })
    }

    fn is_binary_tree(&self, items: &[&Value]) -> bool {
        let trees = regex!("binary (search )?tree|二叉");
        self.prose.sentences.iter().any(|each| trees.is_match(&each.words))
            && (items.iter().any(|item| item.is_null())
                || regex!(r"^(root|subRoot|[pq]$)").is_match(self.name))
    }

    fn is_matrix(&self) -> bool {
        let is_stated = self
            .equalities()
            .any(|(left, _)| matches!(left, Term::Length(row) if self.is_at(row, 1)));
        is_stated || regex!("(?i)grid|mat|board|image|maze|heights").is_match(self.name)
    }

    fn is_at(&self, reference: &Reference, depth: usize) -> bool {
        reference.name == self.name && reference.subscripts.len() == depth
    }

    /// Each pair of terms that the statement says are equal, in both orders.
    fn equalities(&self) -> impl Iterator<Item = (&Term, &Term)> {
        self.prose.sentences.iter().flat_map(Sentence::chains).flat_map(Chain::equalities)
    }

    /// From `edges[i] = [u_i, v_i]`.
    fn column_names(&self, depth: usize) -> Option<Vec<Reference>> {
        self.equalities().find_map(|pair| match pair {
            (Term::Variable(whole), Term::Tuple(columns))
                if self.is_at(whole, depth) && columns.len() <= LONGEST_TUPLE =>
            {
                columns.iter().map(|column| column.reference().cloned()).collect()
            }
            _ => None,
        })
    }

    /// For a list whose length is stated as a small number, or whose items are used by number.
    fn numbered_columns(&self, depth: usize, width: usize) -> Option<Vec<Reference>> {
        let chains = self.prose.sentences.iter().flat_map(|sentence| sentence.chains());
        let mut references = chains.flat_map(|chain| chain.terms()).filter_map(Term::reference);
        let is_used_by_number = references
            .any(|each| self.is_at(each, depth + 1) && each.subscripts[depth] == Term::Number(1));
        let is_stated = depth > 0
            && self.equalities().any(|pair| {
                matches!(pair, (Term::Length(row), Term::Number(_)) if self.is_at(row, depth))
                    && !regex!("(?i)grid|board|mat").is_match(self.name)
            });
        let letters =
            ["a", "b", "c", "d"].get(..width).filter(|_| is_stated || is_used_by_number)?;
        let column = |letter| Reference { name: format!("{letter}_"), subscripts: Vec::new() };
        Some(letters.iter().map(column).collect())
    }

    fn tuple(&self, columns: &[Reference]) -> Part {
        let column = |(at, reference): (usize, &Reference)| {
            Part::Value(Field {
                name: reference.name.clone(),
                suffix: reference.fixed_suffix(),
                alias: Some((self.name.to_owned(), at.to_string())),
                ..Field::default()
            })
        };
        Part::Row(columns.iter().enumerate().map(column).collect())
    }
}
