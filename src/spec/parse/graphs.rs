//! Trees and graphs, with the words that may follow them.

use super::parser::{Parsed, Parser};
use crate::spec::error::SpecError;
use crate::spec::expression::{Expr, Measure, Op};
use crate::spec::graph::edge_counts;
use crate::spec::syntax::{
    Graph, GraphKind, Guarantee, Interval, List, ListIndex, NameKind, Node, Notation, Shape,
};

const TREE_MODIFIERS: [&str; 5] = ["from", "weights", "directed", "parents", "ordered"];
const GRAPH_MODIFIERS: [&str; 8] =
    ["connected", "directed", "acyclic", "loops", "multi", "from", "weights", "ordered"];

/// What the words after a tree or a graph say.
#[derive(Default)]
struct GraphModifiers {
    kind: GraphKind,
    first_vertex: i64,
    weights: Vec<Node>,
    as_parents: bool,
    is_ordered: bool,
}

impl Parser<'_> {
    /// A tree or a graph, if one comes next.
    pub fn tree_or_graph(&mut self) -> Parsed<Option<List>> {
        let start = self.at;
        if self.take_call("binary_tree") {
            self.binary_tree(start).map(Some)
        } else if self.take_call("tree") {
            self.tree(start).map(Some)
        } else if self.take_call("graph") {
            self.graph(start).map(Some)
        } else {
            Ok(None)
        }
    }

    fn tree(&mut self, start: usize) -> Parsed<List> {
        let vertices = self.expression()?;
        self.expect(")", "tree(n)")?;
        self.require_at_most(&Expr::Number(1), &vertices, start, "a tree needs a vertex")?;
        let mut modifiers = self.graph_modifiers(&TREE_MODIFIERS)?;
        let edges = Interval::exactly(vertices.clone().with(Op::Subtract, 1));
        if modifiers.as_parents {
            return self.parent_list(edges, &modifiers, start);
        }
        let rooted = modifiers.kind.directed;
        modifiers.kind =
            GraphKind { connected: true, acyclic: true, rooted, ..GraphKind::default() };
        Ok(self.edge_list(vertices, edges, modifiers, start))
    }

    fn graph(&mut self, start: usize) -> Parsed<List> {
        const EXAMPLE: &str = "graph(n, m)";
        const TOO_FEW: &str = "so few edges cannot connect the vertices";
        const TOO_MANY: &str = "so many edges do not fit between the vertices";
        let vertices = self.expression()?;
        self.expect(",", EXAMPLE)?;
        let edges = self.length()?;
        self.expect(")", EXAMPLE)?;
        let modifiers = self.graph_modifiers(&GRAPH_MODIFIERS)?;
        let kind = modifiers.kind;
        if (kind.acyclic && kind.loops) || (kind.is_forest() && kind.multi) {
            let message = "a loop or a doubled edge is a cycle; drop `acyclic`";
            return Err(self.error_since(start, message));
        }
        let possible = edge_counts(kind, &vertices);
        self.require_at_most(&possible.low, &edges.high, start, TOO_FEW)?;
        self.require_at_most(&edges.low, &possible.high, start, TOO_MANY)?;
        Ok(self.edge_list(vertices, edges, modifiers, start))
    }

    fn binary_tree(&mut self, start: usize) -> Parsed<List> {
        const EXAMPLE: &str = "binary_tree(0..=100, -9..=9)";
        let length = self.length()?;
        self.expect(",", EXAMPLE)?;
        let value = self.cell()?;
        self.expect(")", EXAMPLE)?;
        let mut guarantee = None;
        while let Some(word) = self.modifier(&["distinct", "search"])? {
            let Some(values) = value.size_interval().filter(|_| value.is_integer()) else {
                let message = format!("`{word}` needs values that are one range of integers");
                return Err(self.error_since(self.at - 1, message));
            };
            self.steer_by(&length.low.clone().with(Op::AtMost, values.count()));
            guarantee = match word {
                "search" => Some(Guarantee::SearchTree),
                _ => guarantee.or(Some(Guarantee::DistinctNodes)),
            };
        }
        let null = self.node(Shape::Word { text: "null".to_owned(), is_quoted: false }, start);
        let item = self.node(Shape::Choice(vec![value, null]), start);
        Ok(List { is_level_order: true, guarantee, ..List::new(item, length) })
    }

    fn graph_modifiers(&mut self, known: &[&'static str]) -> Parsed<GraphModifiers> {
        let mut modifiers = GraphModifiers { first_vertex: 1, ..GraphModifiers::default() };
        while let Some(word) = self.modifier(known)? {
            match word {
                "connected" => modifiers.kind.connected = true,
                "directed" => modifiers.kind.directed = true,
                "acyclic" => modifiers.kind.acyclic = true,
                "loops" => modifiers.kind.loops = true,
                "multi" => modifiers.kind.multi = true,
                "ordered" => modifiers.is_ordered = true,
                "parents" => modifiers.as_parents = true,
                "from" => modifiers.first_vertex = self.first_label()?,
                // The only word left is `weights`.
                _ => modifiers.weights.push(self.scoped(Self::value)?),
            }
        }
        if modifiers.is_ordered && modifiers.kind.directed {
            let message = "`ordered` fixes each edge's direction already; drop `directed`";
            return Err(self.error_since(self.at - 1, message));
        }
        self.check_shared_line(&modifiers.weights)?;
        Ok(modifiers)
    }

    fn edge_list(
        &mut self,
        vertices: Expr,
        count: Interval,
        modifiers: GraphModifiers,
        start: usize,
    ) -> List {
        let GraphModifiers { kind, first_vertex, weights, is_ordered, .. } = modifiers;
        let from = self.label(&vertices, first_vertex, start);
        let to = self.label(&vertices, first_vertex, start);
        let parts = [from, to].into_iter().chain(weights).collect();
        let mut edge = self.node(Shape::Group(parts), start);
        self.make_row(&mut edge);
        List {
            graph: Some(Graph { vertices, first_vertex, is_ordered, kind }),
            ..List::new(edge, count)
        }
    }

    /// A list that has an earlier vertex for each vertex but the first.
    fn parent_list(
        &mut self,
        count: Interval,
        modifiers: &GraphModifiers,
        start: usize,
    ) -> Parsed<List> {
        let span = self.span_since(start);
        if !modifiers.weights.is_empty() {
            let message = "`parents` takes no weights; give them as an array on the next line";
            return Err(SpecError::new(&span, message));
        }
        let first = Expr::Number(modifiers.first_vertex.into());
        // This nameless index is the vertex before the child: the last that can be its parent.
        let slot = self.scoped(|parser| parser.declare("", &span, NameKind::Integer, None))?;
        let earlier = Interval { low: first.clone(), high: Expr::Name(slot, Measure::Size) };
        let parent = self.node(Shape::Number(earlier, Notation::Integer), start);
        Ok(List { index: Some(ListIndex { slot, first }), ..List::new(parent, count) })
    }
}
