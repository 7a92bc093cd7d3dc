//! Edges: how many a graph may have, when two are the same, and how an input holds them.

use crate::spec::expression::{Expr, Op};
use crate::spec::syntax::{GraphKind, Interval};
use crate::spec::value::Value;

pub type Edge = [usize; 2];

/// The edges that a list's items stand for, without their weights.
pub fn edges_of(items: &[Value], first_vertex: i64) -> Vec<Edge> {
    let vertex = |value: &Value| (value.number() - first_vertex) as usize;
    items.iter().map(|item| [vertex(&item.items()[0]), vertex(&item.items()[1])]).collect()
}

/// The two values with which an edge's item starts.
pub fn vertex_values(edge: Edge, first_vertex: i64) -> [Value; 2] {
    edge.map(|vertex| Value::Number(vertex as i64 + first_vertex))
}

/// How many edges such a graph can have.
pub fn edge_counts(kind: GraphKind, vertices: &Expr) -> Interval {
    let tree_edges = vertices.clone().with(Op::Subtract, 1).with(Op::Max, 0);
    let ordered_pairs = vertices.clone().with(Op::Multiply, tree_edges.clone());
    let mut different_edges = if kind.is_forest() {
        tree_edges.clone()
    } else if kind.directed && !kind.acyclic {
        ordered_pairs
    } else {
        ordered_pairs.with(Op::Divide, 2)
    };
    if kind.loops {
        different_edges = different_edges.with(Op::Add, vertices.clone());
    }
    let unlimited = i128::from(i64::MAX);
    let high = if kind.multi {
        // If there can be one edge, there can be any number.
        different_edges.with(Op::Min, 1).with(Op::Multiply, unlimited)
    } else {
        different_edges.with(Op::Min, unlimited)
    };
    Interval { low: if kind.connected { tree_edges } else { 0.into() }, high }
}

pub fn undirected([a, b]: Edge) -> Edge {
    [a.min(b), a.max(b)]
}

/// One form for an edge and all that may not stand beside it. In a DAG that includes its reverse,
/// and edges in this form make no cycle.
pub fn normalized(kind: GraphKind, edge: Edge) -> Edge {
    if kind.directed && !kind.acyclic { edge } else { undirected(edge) }
}
