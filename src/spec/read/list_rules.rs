//! Checks what a spec asks of a list's items taken together: their order, or the graph they make.

use std::collections::HashSet;

use crate::spec::graph;
use crate::spec::scope::Scope;
use crate::spec::size::MOST_VALUES;
use crate::spec::syntax::{Graph, List};
use crate::spec::value::Value;

pub struct ListError {
    /// The position of the item at fault, if it is one item's fault.
    pub item: Option<usize>,
    pub message: String,
}

/// `label` is what messages call the list.
pub fn check(list: &List, label: &str, items: &[Value], scope: &Scope) -> Result<(), ListError> {
    let fail = |noun: &str, at: usize, complaint: &str| {
        let message = format!("{noun} {} of {label} {complaint}", at + 1);
        Err(ListError { item: Some(at), message })
    };
    if let Some(order) = list.order
        && let Some(at) = first_wrong_step(items, |before, item| !order.allows(before, item))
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
        && let Some(at) = first_repeat(items)
    {
        return fail("item", at, "repeats an earlier one");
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

fn first_repeat(items: &[Value]) -> Option<usize> {
    let mut seen = HashSet::new();
    items.iter().position(|item| !seen.insert(item))
}

fn check_graph(graph: &Graph, items: &[Value], scope: &Scope) -> Result<(), ListError> {
    let allowed = 0..=i128::from(MOST_VALUES);
    let Some(vertices) = scope.value(&graph.vertices).filter(|count| allowed.contains(count))
    else {
        let message = format!("a graph has from 0 to {MOST_VALUES} vertices");
        return Err(ListError { item: None, message });
    };
    let edges = graph::edges_of(items, graph.first_vertex);
    graph::check(graph.kind, vertices as usize, &edges)
        .map_err(|error| ListError { item: error.edge, message: error.message.to_owned() })
}
