//! Trees and graphs, with the words that may follow them.

use super::cursor::Parser;
use crate::spec::expression::{Expr, Measure, Op};
use crate::spec::graph::edge_bounds;
use crate::spec::syntax::{Bounds, Flaw, Graph, GraphKind, Kind, List, Node, Notation, Shape};

#[derive(Default)]
struct Options {
    kind: GraphKind,
    first_vertex: i64,
    weights: Vec<Node>,
    as_parents: bool,
}

impl Parser<'_> {
    pub fn tree(&mut self) -> Result<List, Flaw> {
        let start = self.at - 2;
        let vertices = self.expression()?;
        self.expect(")", "tree(n)")?;
        self.must_hold(1.into(), vertices.clone(), start, "a tree needs a vertex")?;
        let options = self.options(&["from", "weights", "directed", "parents"])?;
        let edges = Bounds::exactly(vertices.clone().with(Op::Subtract, 1));
        if options.as_parents {
            return self.parents(edges, &options, start);
        }
        let kind = GraphKind {
            connected: true,
            acyclic: true,
            rooted: options.kind.directed,
            ..GraphKind::default()
        };
        Ok(self.edges(vertices, edges, Options { kind, ..options }, start))
    }

    pub fn graph(&mut self) -> Result<List, Flaw> {
        let start = self.at - 2;
        let vertices = self.expression()?;
        self.expect(",", "graph(n, m)")?;
        let edges = self.length()?;
        self.expect(")", "graph(n, m)")?;
        let options = self.options(&[
            "connected",
            "directed",
            "acyclic",
            "loops",
            "multi",
            "from",
            "weights",
        ])?;
        let GraphKind { acyclic, loops, multi, directed, .. } = options.kind;
        if acyclic && (loops || (multi && !directed)) {
            return Err(Flaw::new(
                &self.since(start),
                "a loop or a doubled edge is a cycle; drop `acyclic`",
            ));
        }
        let possible = edge_bounds(options.kind, &vertices);
        self.must_hold(
            possible.low,
            edges.high.clone(),
            start,
            "so few edges cannot connect the vertices",
        )?;
        self.must_hold(
            edges.low.clone(),
            possible.high,
            start,
            "so many edges do not fit between the vertices",
        )?;
        Ok(self.edges(vertices, edges, options, start))
    }

    pub fn binary_tree(&mut self) -> Result<List, Flaw> {
        const FORM: &str = "binary_tree(0..=100, -9..=9)";
        let start = self.at - 2;
        let length = self.length()?;
        self.expect(",", FORM)?;
        let value = self.enclosed(Self::value)?;
        self.check_line(std::slice::from_ref(&value), false)?;
        self.expect(")", FORM)?;
        let null = self.node(Shape::Word("null".to_owned(), false), start);
        Ok(List {
            is_level_order: true,
            ..List::new(self.node(Shape::Choice(vec![value, null]), start), length)
        })
    }

    fn options(&mut self, known: &[&'static str]) -> Result<Options, Flaw> {
        let mut options = Options { first_vertex: 1, ..Options::default() };
        while let Some(word) = self.modifier(known)? {
            match word {
                "connected" => options.kind.connected = true,
                "directed" => options.kind.directed = true,
                "acyclic" => options.kind.acyclic = true,
                "loops" => options.kind.loops = true,
                "multi" => options.kind.multi = true,
                "parents" => options.as_parents = true,
                "from" => options.first_vertex = self.first_label()?,
                _ => options.weights.push(self.enclosed(Self::value)?),
            }
        }
        self.check_line(&options.weights, false)?;
        Ok(options)
    }

    fn edges(&mut self, vertices: Expr, count: Bounds, options: Options, start: usize) -> List {
        let Options { kind, first_vertex, weights, .. } = options;
        let ends = [(); 2].map(|()| self.label(&vertices, first_vertex, start));
        let mut edge = self.node(Shape::Group(ends.into_iter().chain(weights).collect()), start);
        self.make_row(&mut edge);
        List { graph: Some(Graph { vertices, first_vertex, kind }), ..List::new(edge, count) }
    }

    /// For each vertex but the first, an earlier one.
    fn parents(&mut self, count: Bounds, options: &Options, start: usize) -> Result<List, Flaw> {
        let span = self.since(start);
        if !options.weights.is_empty() {
            return Err(Flaw::new(
                &span,
                "`parents` takes no weights; give them as an array on the next line",
            ));
        }
        let first = Expr::Number(options.first_vertex.into());
        let latest = self.enclosed(|parser| parser.declare("", &span, Kind::Integer, None))?;
        let bounds = Bounds { low: first.clone(), high: Expr::Name(latest, Measure::Size) };
        let parent = self.node(Shape::Number(bounds, Notation::Integer), start);
        Ok(List { index: Some((latest, first)), ..List::new(parent, count) })
    }
}
