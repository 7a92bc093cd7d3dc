//! Reads lists and strings, and checks what a spec asks of their items taken together.

use std::collections::HashSet;

use super::{InputReader, not_within};
use crate::spec::error::{ListError, ReadError, SpecError};
use crate::spec::scope::Scope;
use crate::spec::size::MOST_VALUES;
use crate::spec::syntax::{Format, Graph, List, Node, Notation};
use crate::spec::value::{Value, ValueRange};
use crate::spec::{graph, guarantee};
use crate::text::escape;
use crate::text::words::count;

impl InputReader<'_> {
    pub fn list(&mut self, node: &Node, owner: &Node, list: &List) -> Result<Value, ReadError> {
        let lengths = self.range(&list.length, node)?;
        let start = self.scanner.at;
        let mut item_starts = Vec::new();
        let items = if list.is_string {
            self.string(owner, list, lengths.high)?
        } else {
            self.items(owner, list, lengths.high, &mut item_starts)?
        };

        let unnamed = if list.is_string { "the string" } else { "the list" };
        let label = self.syntax.name_of(node).unwrap_or(unnamed);
        let checked = check_length(list, label, items.len(), lengths, self.syntax.format)
            .and_then(|()| check_items(list, label, &items, &self.scope));
        if let Err(ListError { item, message }) = checked {
            let at = item.and_then(|item| item_starts.get(item)).copied().unwrap_or(start);
            return Err(ReadError { at, error: SpecError::new(&owner.span, message) });
        }
        Ok(Value::List(items))
    }

    /// Reads the items that are there, and notes in `starts` where each begins.
    fn items(
        &mut self,
        owner: &Node,
        list: &List,
        most: i64,
        starts: &mut Vec<usize>,
    ) -> Result<Vec<Value>, ReadError> {
        let items_are_lines = list.item.has_lines();
        let is_exact = list.length.is_exact();
        let is_json_array = self.scanner.is_json && !items_are_lines;
        let diagonal_column = self.diagonal_column.take();
        let mut items = Vec::new();
        if is_json_array {
            self.json_mark(b'[', owner)?;
        }
        loop {
            let is_over = if is_json_array {
                self.scanner.take(b']')
            } else if is_exact && items.len() as i64 >= most {
                true
            } else if items_are_lines {
                // A row may be empty, so those that are due are read even at the end of the input.
                !is_exact && self.scanner.is_at_end()
            } else {
                self.scanner.peek().is_none()
            };
            if is_over {
                return Ok(items);
            }
            if is_json_array && !items.is_empty() {
                self.json_mark(b',', owner)?;
            }
            self.scope.set_index(list, items.len());
            starts.push(self.scanner.at);
            let item = if diagonal_column == Some(items.len()) {
                self.diagonal_cell(&list.item, owner)
            } else {
                self.diagonal_column = list.has_diagonal().then_some(items.len());
                self.node(&list.item, owner)
            };
            self.diagonal_column = None;
            items.push(item?);
        }
    }

    fn string(&mut self, owner: &Node, list: &List, most: i64) -> Result<Vec<Value>, ReadError> {
        let start = self.scanner.at;
        let text = if self.scanner.is_json {
            self.scanner.text().ok_or_else(|| self.expected(&owner.span, "a string in quotes"))?
        } else if list.is_sentence() {
            String::from_utf8_lossy(self.scanner.rest_of_line())
        } else if most == 0 {
            // An empty string has no token, so the next one belongs to another value.
            "".into()
        } else {
            self.scanner.text().unwrap_or_default()
        };

        let allowed =
            list.item_interval().map(|positions| self.range(positions, owner)).transpose()?;
        let count = allowed.and_then(|range| usize::try_from(range.high + 1).ok()).unwrap_or(0);
        let mut letters = Vec::new();
        for letter in text.chars().take(MOST_VALUES as usize + 1) {
            let is_on_diagonal = self.diagonal_column == Some(letters.len());
            let alphabet = if is_on_diagonal { list.alphabet() } else { &list.alphabet()[..count] };
            let Some(position) = alphabet.iter().position(|&known| known == letter) else {
                let letter = escape::line(letter.to_string());
                let message = format!("`{letter}` is not one of the letters");
                let error = SpecError::new(&owner.span, message);
                return Err(ReadError { at: start + 1, error });
            };
            letters.push(Value::Number(position as i64));
        }
        Ok(letters)
    }
}

fn check_length(
    list: &List,
    label: &str,
    length: usize,
    allowed: ValueRange,
    format: Format,
) -> Result<(), ListError> {
    if allowed.contains(length as i64) {
        return Ok(());
    }
    let noun = if list.is_string {
        "letter"
    } else if format == Format::Calls && list.item.has_lines() {
        "call"
    } else if list.item.ends_line {
        "line"
    } else {
        "item"
    };
    let wanted = not_within(allowed, &Notation::Integer);
    Err(ListError::of_whole(format!("{label} has {}, {wanted}", count(length, noun))))
}

/// `label` is what messages call the list.
fn check_items(list: &List, label: &str, items: &[Value], scope: &Scope) -> Result<(), ListError> {
    let fail = |noun: &str, at: usize, complaint: &str| {
        let message = format!("{noun} {} of {label} {complaint}", at + 1);
        Err(ListError::of_item(at, message))
    };
    if list.order.is_some()
        && let Some(at) = first_wrong_step(items, |before, item| list.compare(before, item).is_gt())
    {
        return fail("item", at, "is out of order");
    }
    if list.is_rectangular
        && let Some(at) = first_wrong_step(items, |before, row| row.number() != before.number())
    {
        return fail("row", at, "differs in length from the one before");
    }
    if list.is_level_order
        && let Some(at) = first_without_parent(items)
    {
        return fail("item", at, "has no parent in the tree");
    }
    if list.is_distinct
        && let Some(at) = first_repeat(list, items)
    {
        return fail("item", at, "repeats an earlier one");
    }
    if let Some(option) = list.missing_option(items) {
        let message = format!("{label} has nothing of kind {} of its choice", option + 1);
        return Err(ListError::of_whole(message));
    }
    guarantee::check(list, label, items, scope)?;
    if list.graph.as_ref().is_some_and(|graph| graph.is_ordered)
        && let Some(at) = items.iter().position(|edge| edge.items()[0] > edge.items()[1])
    {
        return fail("edge", at, "has its higher vertex first");
    }
    match &list.graph {
        Some(graph) => check_graph(graph, items, scope),
        None => Ok(()),
    }
}

/// The first item that may not follow the one before it.
fn first_wrong_step(items: &[Value], is_wrong: impl Fn(&Value, &Value) -> bool) -> Option<usize> {
    (1..items.len()).find(|&at| is_wrong(&items[at - 1], &items[at]))
}

/// In level order each item fills one open place, and one that is not null opens two more.
fn first_without_parent(items: &[Value]) -> Option<usize> {
    let mut open_places = 1;
    for (at, item) in items.iter().enumerate() {
        if open_places == 0 {
            return Some(at);
        }
        open_places += if item.is_null_node() { -1 } else { 1 };
    }
    None
}

fn first_repeat(list: &List, items: &[Value]) -> Option<usize> {
    let mut seen = HashSet::new();
    items.iter().position(|item| !seen.insert(list.distinct_part(item)))
}

fn check_graph(graph: &Graph, items: &[Value], scope: &Scope) -> Result<(), ListError> {
    let allowed = 0..=i128::from(MOST_VALUES);
    let Some(vertices) = scope.value(&graph.vertices).filter(|count| allowed.contains(count))
    else {
        let message = format!("a graph has from 0 to {MOST_VALUES} vertices");
        return Err(ListError::of_whole(message));
    };
    let edges = graph::edges_of(items, graph.first_vertex);
    graph::check(graph.kind, vertices as usize, &edges)
}
