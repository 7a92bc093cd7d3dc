//! `distinct` and `search`, of a binary tree in level order.

use std::collections::HashSet;

use super::pool::make_distinct;
use crate::spec::error::ListError;
use crate::spec::scope::Scope;
use crate::spec::syntax::{Guarantee, List};
use crate::spec::value::Value;

pub fn check_distinct(label: &str, items: &[Value]) -> Result<(), ListError> {
    let mut seen = HashSet::new();
    let Some(at) = nodes(items).find(|&at| !seen.insert(value(&items[at]))) else { return Ok(()) };
    Err(ListError::of_item(at, format!("item {} of {label} repeats an earlier one", at + 1)))
}

pub fn check_search(label: &str, items: &[Value]) -> Result<(), ListError> {
    for pair in left_to_right(items).windows(2) {
        let (left, right) = (value(&items[pair[0]]), value(&items[pair[1]]));
        if left >= right {
            let message = format!("{label} is no search tree: {left} is to the left of {right}");
            return Err(ListError::of_item(pair[0].max(pair[1]), message));
        }
    }
    Ok(())
}

/// The tree keeps its shape.
pub fn establish(list: &List, items: &mut [Value], scope: &Scope) -> Result<(), String> {
    let Some(interval) = list.distinct_node_values() else { return Ok(()) };
    let range = scope.numbers(interval)?;
    let is_search = matches!(list.guarantee, Some(Guarantee::SearchTree));
    let places = if is_search { left_to_right(items) } else { nodes(items).collect() };
    let mut values: Vec<_> = places.iter().map(|&at| value(&items[at])).collect();
    make_distinct(&mut values, range, |_| 0).ok_or("there are more nodes than values")?;
    if is_search {
        values.sort_unstable();
    }
    for (at, value) in places.into_iter().zip(values) {
        items[at] = Value::chosen(0, Value::Number(value));
    }
    Ok(())
}

fn value(node: &Value) -> i64 {
    node.choice().1.number()
}

/// The positions of the items that are not null.
fn nodes(items: &[Value]) -> impl Iterator<Item = usize> {
    (0..items.len()).filter(|&at| !items[at].is_null_node())
}

/// The same, with each node after its left subtree and before its right one.
fn left_to_right(items: &[Value]) -> Vec<usize> {
    let mut left_child = vec![0; items.len()];
    for (earlier_nodes, at) in nodes(items).enumerate() {
        left_child[at] = 2 * earlier_nodes + 1;
    }
    let (mut order, mut ancestors, mut at) = (Vec::new(), Vec::new(), 0);
    loop {
        while items.get(at).is_some_and(|item| !item.is_null_node()) {
            ancestors.push(at);
            at = left_child[at];
        }
        let Some(node) = ancestors.pop() else { return order };
        order.push(node);
        at = left_child[node] + 1;
    }
}
