//! Checks that edges make a graph of the kind that a spec asks for.

use std::collections::HashSet;

use super::disjoint_sets::DisjointSets;
use super::edge::{Edge, undirected};
use crate::spec::syntax::GraphKind;

pub struct GraphError {
    /// The position of the edge at fault, if it is one edge's fault.
    pub edge: Option<usize>,
    pub message: &'static str,
}

pub fn check(kind: GraphKind, vertices: usize, edges: &[Edge]) -> Result<(), GraphError> {
    let mut seen = HashSet::new();
    let mut sets = DisjointSets::new(vertices);
    let mut components = vertices;
    // The root may not be a child, and no other vertex may be one twice.
    let mut children = HashSet::from([0]);
    for (at, &[from, to]) in edges.iter().enumerate() {
        let fail = |message| Err(GraphError { edge: Some(at), message });
        if from == to && !kind.loops {
            return fail("this edge is a loop");
        }
        let edge = if kind.directed { [from, to] } else { undirected([from, to]) };
        if !kind.multi && !seen.insert(edge) {
            return fail("this edge comes twice");
        }
        if sets.join(from, to) {
            components -= 1;
        } else if kind.is_forest() {
            return fail("this edge closes a cycle");
        }
        if kind.rooted && !children.insert(to) {
            return fail("this edge points towards the root");
        }
    }
    if kind.connected && components > 1 {
        return Err(GraphError { edge: None, message: "the graph is not connected" });
    }
    if kind.acyclic && kind.directed && has_cycle(vertices, edges) {
        return Err(GraphError { edge: None, message: "the graph has a cycle" });
    }
    Ok(())
}

/// Removes vertices that no edge leads to. Only a cycle can keep that from removing them all.
fn has_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let mut successors = vec![Vec::new(); vertices];
    let mut incoming = vec![0usize; vertices];
    for &[from, to] in edges {
        successors[from].push(to);
        incoming[to] += 1;
    }
    let mut free: Vec<_> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &successors[vertex] {
            incoming[next] -= 1;
            if incoming[next] == 0 {
                free.push(next);
            }
        }
    }
    incoming.iter().any(|&count| count > 0)
}
