//! What grows when `judge bench --scale` asks for inputs of rising size.

use super::scope::Scope;
use super::syntax::{IntervalEnd, Node, Shape, Syntax};

#[derive(Debug)]
pub struct Axis {
    pub node_ids: Vec<usize>,
    /// The name of the node whose limit is highest.
    pub label: String,
    /// That node's limit.
    pub limit: i64,
}

/// A node that can grow, and how far.
struct Growing<'a> {
    node: &'a Node,
    limit: i64,
}

impl Axis {
    /// Takes the nodes with high limits, from the first of the groups in which any can grow.
    pub fn of(syntax: &Syntax, groups: &[Vec<&Node>]) -> Self {
        let highest = Scope::at_end(syntax, IntervalEnd::High);
        let mut growing = Vec::new();
        for group in groups {
            for &node in group {
                if let Some(limit) = own_limit(node, syntax, &highest) {
                    growing.push(Growing { node, limit });
                }
            }
            if !growing.is_empty() {
                break;
            }
        }
        let limit = growing.iter().map(|one| one.limit).max().unwrap_or(0);
        // A small limit beside a large one is a constant factor.
        growing.retain(|one| one.limit.saturating_mul(one.limit) >= limit);
        let mut largest = growing.iter().filter(|one| one.limit == limit);
        let label = largest.find_map(|one| label(one.node, syntax));
        Self {
            node_ids: growing.iter().map(|one| one.node.id).collect(),
            label: label.unwrap_or_else(|| "size".to_owned()),
            limit,
        }
    }
}

fn label(node: &Node, syntax: &Syntax) -> Option<String> {
    let name = syntax.name_of(node)?;
    Some(match node.shape {
        Shape::List(_) => format!("len({name})"),
        _ => name.to_owned(),
    })
}

/// A node's upper limit, unless it only follows from a name that could be scaled in its place.
fn own_limit(node: &Node, syntax: &Syntax, highest: &Scope) -> Option<i64> {
    let interval = node.size_interval()?;
    let varies = |&slot: &usize| {
        syntax.names[slot].interval.as_ref().is_some_and(|interval| !interval.is_exact())
    };
    if interval.is_exact() || interval.high.slots().iter().any(varies) {
        return None;
    }
    let limit = i64::try_from(highest.value(&interval.high)?).ok()?;
    (limit > 1).then_some(limit)
}
