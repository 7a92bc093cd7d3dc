//! Graphs over vertices numbered from 0: making one, checking one, and taking vertices out of one.

use std::collections::HashSet;
use std::ops::Range;

use fastrand::Rng;

use super::error::ListError;
use super::expression::{Expr, Op};
use super::random::one_in;
use super::syntax::{GraphKind, Interval};
use super::value::Value;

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

fn undirected([a, b]: Edge) -> Edge {
    [a.min(b), a.max(b)]
}

/// One form for an edge and all that may not stand beside it. In a DAG that includes its reverse,
/// and edges in this form make no cycle.
fn normalized(kind: GraphKind, edge: Edge) -> Edge {
    if kind.directed && !kind.acyclic { edge } else { undirected(edge) }
}

/// Draws a graph in shapes that break solutions more often than an even draw would.
/// The number of edges must be one of the [`edge_counts`].
pub fn make(rng: &mut Rng, kind: GraphKind, vertices: usize, count: usize) -> Vec<Edge> {
    let starts_from_tree = kind.connected || kind.is_forest() || one_in(rng, 3);
    let mut edges = if starts_from_tree { tree(rng, vertices) } else { Vec::new() };
    if !kind.connected && rng.bool() {
        rng.shuffle(&mut edges);
    }
    edges.truncate(count);
    if kind.directed && !kind.acyclic && rng.bool() {
        for edge in &mut edges {
            if rng.bool() {
                edge.reverse();
            }
        }
    }
    if edges.len() < count {
        edges = EdgeSet::new(kind, edges).fill(rng, vertices, count);
    }
    if !one_in(rng, 3) {
        shuffle(rng, kind, vertices, &mut edges);
    }
    edges
}

/// A graph that starts with the tree in which each vertex has this earlier one as its parent.
pub fn around_tree(
    rng: &mut Rng,
    kind: GraphKind,
    vertices: usize,
    count: usize,
    parent: fn(usize) -> usize,
) -> Vec<Edge> {
    let edges: Vec<_> = (1..vertices).map(|child| [parent(child), child]).take(count).collect();
    if edges.len() == count { edges } else { EdgeSet::new(kind, edges).fill(rng, vertices, count) }
}

/// A tree in which each edge leads from a vertex to a later one.
fn tree(rng: &mut Rng, vertices: usize) -> Vec<Edge> {
    let shape = rng.u8(..10);
    let mut parent = |child: usize| match shape {
        0 | 1 => child - 1,                             // A path
        2 => 0,                                         // A star
        3 => (child - 1) / 2,                           // A binary tree
        4 => (child - 1).min(vertices / 2),             // A broom
        5 => (child - 1) & !1,                          // A caterpillar
        6 => rng.usize(child.saturating_sub(3)..child), // Deep, with short branches
        _ => rng.usize(..child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

/// Hides how a graph was made, in the numbers of its vertices and the order of its edges.
fn shuffle(rng: &mut Rng, kind: GraphKind, vertices: usize, edges: &mut [Edge]) {
    let mut labels: Vec<_> = (0..vertices).collect();
    // A long path from the first vertex is the one that overflows a stack.
    let keeps_first = kind.rooted || rng.bool();
    rng.shuffle(&mut labels[usize::from(keeps_first).min(vertices)..]);
    rng.shuffle(edges);
    for edge in edges {
        *edge = edge.map(|vertex| labels[vertex]);
        if !kind.directed && !kind.rooted && rng.bool() {
            edge.reverse();
        }
    }
}

/// The edges so far, to which only those that the kind of graph allows are added.
struct EdgeSet {
    kind: GraphKind,
    edges: Vec<Edge>,
    seen: HashSet<Edge>,
}

impl EdgeSet {
    fn new(kind: GraphKind, edges: Vec<Edge>) -> Self {
        let seen = edges.iter().map(|&edge| normalized(kind, edge)).collect();
        Self { kind, edges, seen }
    }

    fn add_if_allowed(&mut self, edge: Edge) {
        let edge = normalized(self.kind, edge);
        let is_forbidden_loop = edge[0] == edge[1] && !self.kind.loops;
        if !is_forbidden_loop && (self.kind.multi || self.seen.insert(edge)) {
            self.edges.push(edge);
        }
    }

    /// Adds random edges until there are `count`.
    fn fill(mut self, rng: &mut Rng, vertices: usize, count: usize) -> Vec<Edge> {
        // Edges that stay within a part leave even a dense graph disconnected.
        let parts = if !self.kind.connected && one_in(rng, 3) { rng.usize(2..=3) } else { 1 };
        for _ in 0..count * 2 {
            self.add_if_allowed(edge_within_a_part(rng, vertices, parts));
            if self.edges.len() == count {
                return self.edges;
            }
        }
        // The last free pairs of a dense graph would take too many draws to find.
        if vertices.saturating_mul(vertices) <= count * 8 && !self.kind.multi {
            let mut pairs: Vec<_> =
                (0..vertices).flat_map(|a| (0..vertices).map(move |b| [a, b])).collect();
            rng.shuffle(&mut pairs);
            for pair in pairs {
                if self.edges.len() < count {
                    self.add_if_allowed(pair);
                }
            }
        }
        while self.edges.len() < count {
            self.add_if_allowed([rng.usize(..vertices), rng.usize(..vertices)]);
        }
        self.edges
    }
}

/// A vertex's part is its remainder when divided by `parts`.
fn edge_within_a_part(rng: &mut Rng, vertices: usize, parts: usize) -> Edge {
    let from = rng.usize(..vertices);
    let near = rng.usize(..vertices);
    let to = near - near % parts + from % parts;
    [from, if to < vertices { to } else { from }]
}

pub fn check(kind: GraphKind, vertices: usize, edges: &[Edge]) -> Result<(), ListError> {
    let mut seen = HashSet::new();
    let mut sets = DisjointSets::new(vertices);
    let mut components = vertices;
    // The root may not be a child, and no other vertex may be one twice.
    let mut children = HashSet::from([0]);
    for (at, &[from, to]) in edges.iter().enumerate() {
        let fail = |message| Err(ListError::of_item(at, message));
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
        return Err(ListError::of_whole("the graph is not connected"));
    }
    if kind.acyclic && kind.directed && has_cycle(vertices, edges) {
        return Err(ListError::of_whole("the graph has a cycle"));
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

struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The member that stands for the set.
    fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// The set of `into` keeps its representative. False if the two were one set already.
    fn join(&mut self, member: usize, into: usize) -> bool {
        let from = self.find(member);
        let into = self.find(into);
        self.parents[from] = into;
        from != into
    }
}
