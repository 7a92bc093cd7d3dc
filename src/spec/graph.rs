//! Graphs over vertices numbered from 0: making one, checking one, and taking vertices out of one.

use std::collections::HashSet;
use std::ops::Range;

use fastrand::Rng;

use super::expression::{Expr, Op};
use super::syntax::{Bounds, GraphKind, Value};

pub type Edge = [usize; 2];

/// The vertices of edges that are values.
pub fn ends(edges: &[Value], first_vertex: i64) -> Vec<Edge> {
    edges
        .iter()
        .map(|edge| [0, 1].map(|end| (edge.items()[end].number() - first_vertex) as usize))
        .collect()
}

/// How many edges such a graph can have.
pub fn edge_bounds(kind: GraphKind, vertices: &Expr) -> Bounds {
    let others = vertices.clone().with(Op::Subtract, 1).with(Op::Max, 0);
    let ordered_pairs = vertices.clone().with(Op::Multiply, others.clone());
    let pairs = match kind {
        GraphKind { acyclic: true, directed: false, .. } => others.clone(),
        GraphKind { acyclic: false, directed: true, .. } => ordered_pairs,
        _ => ordered_pairs.with(Op::Divide, 2),
    };
    let places = if kind.loops { pairs.with(Op::Add, vertices.clone()) } else { pairs };
    let high = if kind.multi {
        places.with(Op::Min, 1).with(Op::Multiply, i128::from(i64::MAX))
    } else {
        places.with(Op::Min, i128::from(i64::MAX))
    };
    Bounds { low: if kind.connected { others } else { 0.into() }, high }
}

/// Two edges with the same key are one edge twice.
fn key(kind: GraphKind, [a, b]: Edge) -> Edge {
    if kind.directed && !kind.acyclic { [a, b] } else { [a.min(b), a.max(b)] }
}

/// The number of edges must be within [`edge_bounds`].
pub fn make(rng: &mut Rng, kind: GraphKind, vertices: usize, count: usize) -> Vec<Edge> {
    let is_forest = kind.acyclic && !kind.directed;
    let mut edges = if kind.connected || is_forest || rng.u8(..3) == 0 {
        tree(rng, vertices)
    } else {
        Vec::new()
    };
    if !kind.connected && rng.bool() {
        rng.shuffle(&mut edges);
    }
    edges.truncate(count);
    if kind.directed && !kind.acyclic && rng.bool() {
        edges.iter_mut().filter(|_| rng.bool()).for_each(|edge| edge.reverse());
    }
    add_edges(rng, kind, vertices, count, &mut edges);
    if rng.u8(..3) > 0 {
        let mut labels: Vec<_> = (0..vertices).collect();
        // A long path from the first vertex is the one that overflows a stack.
        let kept = usize::from(kind.rooted || rng.bool()).min(vertices);
        rng.shuffle(&mut labels[kept..]);
        rng.shuffle(&mut edges);
        for edge in &mut edges {
            *edge = edge.map(|end| labels[end]);
            if !kind.directed && !kind.rooted && rng.bool() {
                edge.reverse();
            }
        }
    }
    edges
}

/// Each edge leads from a vertex to a later one.
fn tree(rng: &mut Rng, vertices: usize) -> Vec<Edge> {
    let (shape, middle) = (rng.u8(..10), vertices / 2);
    let mut parent = |child: usize| match shape {
        0 | 1 => child - 1,
        2 => 0,
        3 => (child - 1) / 2,
        // A broom, a caterpillar, and a deep tree with short branches.
        4 => (child - 1).min(middle),
        5 => (child - 1) & !1,
        6 => rng.usize(child.saturating_sub(3)..child),
        _ => rng.usize(..child),
    };
    (1..vertices).map(|child| [parent(child), child]).collect()
}

fn add_edges(rng: &mut Rng, kind: GraphKind, vertices: usize, count: usize, edges: &mut Vec<Edge>) {
    if edges.len() == count {
        return;
    }
    let mut seen: HashSet<_> = edges.iter().map(|&edge| key(kind, edge)).collect();
    let mut admit = |edge: Edge| {
        let edge = key(kind, edge);
        ((kind.loops || edge[0] != edge[1]) && (kind.multi || seen.insert(edge))).then_some(edge)
    };
    // Edges that stay within a part leave even a dense graph disconnected.
    let parts = if !kind.connected && rng.u8(..3) == 0 { rng.usize(2..=3) } else { 1 };
    for _ in 0..count * 2 {
        let (a, b) = (rng.usize(..vertices), rng.usize(..vertices));
        let b = Some(b - b % parts + a % parts).filter(|&b| b < vertices).unwrap_or(a);
        edges.extend(admit([a, b]));
        if edges.len() == count {
            return;
        }
    }
    if vertices.saturating_mul(vertices) <= count * 8 && !kind.multi {
        let mut all: Vec<_> =
            (0..vertices).flat_map(|a| (0..vertices).map(move |b| [a, b])).collect();
        rng.shuffle(&mut all);
        edges.extend(all.into_iter().filter_map(&mut admit).take(count - edges.len()));
    }
    while edges.len() < count {
        edges.extend(admit([rng.usize(..vertices), rng.usize(..vertices)]));
    }
}

/// What is wrong, and with which edge if it is one edge's fault.
pub fn check(
    kind: GraphKind,
    vertices: usize,
    edges: &[Edge],
) -> Result<(), (Option<usize>, &'static str)> {
    let (mut seen, mut parts, mut joins) = (HashSet::new(), Parts::new(vertices), 0);
    let mut children = HashSet::from([0]);
    for (at, &[a, b]) in edges.iter().enumerate() {
        let joins_parts = parts.join(a, b);
        joins += usize::from(joins_parts);
        let complaint = match () {
            () if a == b && !kind.loops => "this edge is a loop",
            () if !kind.multi
                && !seen.insert(key(GraphKind { acyclic: false, ..kind }, [a, b])) =>
            {
                "this edge comes twice"
            }
            () if kind.acyclic && !kind.directed && !joins_parts => "this edge closes a cycle",
            () if kind.rooted && !children.insert(b) => "this edge points towards the root",
            () => continue,
        };
        return Err((Some(at), complaint));
    }
    match () {
        () if kind.connected && joins + 1 < vertices => Err((None, "the graph is not connected")),
        () if kind.acyclic && kind.directed && has_cycle(vertices, edges) => {
            Err((None, "the graph has a cycle"))
        }
        () => Ok(()),
    }
}

fn has_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let (mut onward, mut incoming) = (vec![Vec::new(); vertices], vec![0usize; vertices]);
    for &[from, to] in edges {
        onward[from].push(to);
        incoming[to] += 1;
    }
    let mut free: Vec<_> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &onward[vertex] {
            incoming[next] -= 1;
            free.extend((incoming[next] == 0).then_some(next));
        }
    }
    incoming.iter().any(|&count| count > 0)
}

/// Merges each of the `removed` vertices into a neighbour, which keeps paths and cycles.
/// Gives the edges that remain, each with its former position; vertices keep their numbers.
pub fn contract(
    kind: GraphKind,
    vertices: usize,
    edges: &[Edge],
    removed: &Range<usize>,
) -> Vec<(usize, Edge)> {
    let mut parts = Parts::new(vertices);
    let mut survivors = Vec::new();
    for (at, edge) in edges.iter().enumerate() {
        match edge.map(|end| parts.find(end)) {
            [a, b] if removed.contains(&b) && a != b => _ = parts.join(b, a),
            [a, b] if removed.contains(&a) && a != b => _ = parts.join(a, b),
            _ => survivors.push(at),
        }
    }
    let mut seen = HashSet::new();
    let merged = survivors.into_iter().map(|at| (at, edges[at].map(|end| parts.find(end))));
    merged
        .filter(|&(_, [a, b])| {
            !removed.contains(&a)
                && (kind.loops || a != b)
                && (kind.multi || seen.insert(key(kind, [a, b])))
        })
        .collect()
}

/// Disjoint sets.
struct Parts(Vec<usize>);

impl Parts {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// The set of `into` keeps its representative. False if they were one set already.
    fn join(&mut self, member: usize, into: usize) -> bool {
        let (from, into) = (self.find(member), self.find(into));
        self.0[from] = into;
        from != into
    }
}
