//! Takes vertices out of a graph, for the shrinker.

use std::collections::HashSet;
use std::ops::Range;

use super::disjoint_sets::DisjointSets;
use super::edge::{Edge, normalized};
use crate::spec::syntax::GraphKind;

/// Merges each of the `removed` vertices into a neighbour, which keeps paths and cycles.
/// Gives the edges that remain, each with its former position; vertices keep their numbers.
pub fn contract(kind: GraphKind, edges: &[Edge], removed: &Range<usize>) -> Vec<(usize, Edge)> {
    let vertices = edges.iter().flatten().max().map_or(0, |last| last + 1);
    let mut merged = DisjointSets::new(vertices);
    let mut uncontracted = Vec::new();
    for (at, edge) in edges.iter().enumerate() {
        let [a, b] = edge.map(|vertex| merged.find(vertex));
        if a != b && removed.contains(&b) {
            merged.join(b, a);
        } else if a != b && removed.contains(&a) {
            merged.join(a, b);
        } else {
            uncontracted.push(at);
        }
    }

    let mut seen = HashSet::new();
    let mut remaining = Vec::new();
    for at in uncontracted {
        let [a, b] = edges[at].map(|vertex| merged.find(vertex));
        if removed.contains(&a) || (a == b && !kind.loops) {
            continue;
        }
        if kind.multi || seen.insert(normalized(kind, [a, b])) {
            remaining.push((at, [a, b]));
        }
    }
    remaining
}
