//! Makes one edit to an input, and then fits all that follows to it: lengths, ranges and indices.

use std::borrow::Cow;
use std::ops::Range;

use super::dice::simplest;
use super::expression::{Expr, Measure, Slot};
use super::graph;
use super::roles::{Role, Roles};
use super::scope::Scope;
use super::syntax::{Bounds, Graph, List, Node, Shape, Syntax, Value};

/// A number of an input, or the length of one of its lists. Sites count in the order of the text.
#[derive(Clone, Copy)]
pub struct Site {
    pub value: i64,
    /// The simplest value that it may have.
    pub origin: i64,
    pub is_count: bool,
}

#[derive(Clone, Default)]
pub struct Edit {
    pub cut: Option<Cut>,
    /// For the sites that are no counts.
    pub change: Option<(Range<usize>, Change)>,
}

/// Lowers a count, and takes the items that it counted out of every list that depends on it.
#[derive(Clone)]
pub struct Cut {
    pub site: usize,
    pub items: Range<usize>,
    /// Whether numbers that the count bounds are indices, which must follow their items.
    pub renumbers: bool,
}

#[derive(Clone, Copy)]
pub enum Change {
    Simplest,
    /// To the end of its range on its own side of zero.
    Extreme,
    To(i64),
    /// Moves `from`, and all that lie beyond it, by the same amount.
    Together {
        from: i64,
        to: i64,
    },
}

/// The edited input with its sites, unless it cannot be fitted. It may still break a constraint.
pub fn refit(
    syntax: &Syntax,
    roles: &Roles,
    input: &Value,
    edit: &Edit,
) -> Option<(Value, Vec<Site>)> {
    let mut edge_counts = Vec::new();
    loop {
        let mut refitter = Refitter {
            roles,
            scope: Scope::new(syntax),
            edit,
            sites: Vec::new(),
            site_of_name: vec![usize::MAX; syntax.names.len()],
            cut_name: None,
            is_in_graph: false,
            width: None,
            edge_counts: &mut edge_counts,
            must_restart: false,
        };
        let value = refitter.node(&syntax.root, input);
        if !refitter.must_restart {
            return value.map(|value| (value, refitter.sites));
        }
    }
}

struct Refitter<'a> {
    roles: &'a Roles,
    scope: Scope<'a>,
    edit: &'a Edit,
    sites: Vec<Site>,
    site_of_name: Vec<usize>,
    /// The name whose present value is the one that was cut.
    cut_name: Option<Slot>,
    is_in_graph: bool,
    /// The length that the next list must have.
    width: Option<i64>,
    /// How many edges a graph loses with its vertices shows only after their count has gone by.
    edge_counts: &'a mut Vec<(usize, i64)>,
    must_restart: bool,
}

impl Refitter<'_> {
    fn node(&mut self, node: &Node, old: &Value) -> Option<Value> {
        let site = self.sites.len();
        let value = match &node.shape {
            Shape::Number(bounds, _) => Value::Number(self.number(node, bounds, old.number())?),
            Shape::Word(..) => old.clone(),
            Shape::List(list) => Value::List(self.list(node, list, old.items())?),
            Shape::Group(parts) => Value::List(
                parts
                    .iter()
                    .zip(old.items())
                    .map(|(part, old)| self.node(part, old))
                    .collect::<Option<_>>()?,
            ),
            Shape::Choice(options) => {
                let (position, old) = old.choice();
                Value::chosen(position, self.node(&options[position], old)?)
            }
        };
        if let Some(slot) = node.slot {
            self.site_of_name[slot] = site;
            let is_cut = self.sites.len() > site
                && self.edit.cut.as_ref().is_some_and(|cut| cut.site == site);
            self.cut_name =
                if is_cut { Some(slot) } else { self.cut_name.filter(|name| *name != slot) };
        }
        self.scope.bind(node, &value).ok()?;
        Some(value)
    }

    /// The value that the edit asks of a count.
    fn count(&self, old: i64) -> i64 {
        let site = self.sites.len();
        match (&self.edit.cut, self.edge_counts.iter().find(|(at, _)| *at == site)) {
            (_, Some((_, edges))) => *edges,
            (Some(cut), _) if cut.site == site => old - cut.items.len() as i64,
            _ => old,
        }
    }

    fn number(&mut self, node: &Node, bounds: &Bounds, old: i64) -> Option<i64> {
        let (low, high) =
            self.scope.range(bounds, &node.span).ok().filter(|(low, high)| low <= high)?;
        let (origin, is_count) =
            (simplest(low, high), matches!(self.roles.get(node), Role::Tests | Role::Length));
        let change =
            self.edit.change.as_ref().filter(|(sites, _)| sites.contains(&self.sites.len()));
        let value = match change.map(|(_, change)| *change) {
            _ if is_count => self.count(old),
            Some(Change::Simplest) => origin,
            Some(Change::Extreme) if !self.is_in_graph => {
                if old < 0 {
                    low
                } else {
                    high
                }
            }
            Some(Change::To(value)) => value,
            Some(Change::Together { from, to }) if old.cmp(&from) != to.cmp(&from) => {
                old.saturating_add(to.saturating_sub(from))
            }
            _ => self.renumbered(old, &bounds.high, high).unwrap_or(old),
        };
        let value = value.clamp(low, high);
        self.sites.push(Site { value, origin, is_count });
        Some(value)
    }

    /// An index after the cut. Its range tells whether it counts from 0 or from 1.
    fn renumbered(&self, old: i64, limit: &Expr, high: i64) -> Option<i64> {
        let cut = self.edit.cut.as_ref().filter(|cut| cut.renumbers || self.is_in_graph)?;
        let name = self.cut_name.filter(|name| limit.mentions(*name))?;
        let count = self.scope.value(&Expr::Name(name, Measure::Size))?;
        let position = i128::from(old) - (i128::from(high) - count) - 1;
        old.checked_sub(
            (position - cut.items.start as i128).clamp(0, cut.items.len() as i128) as i64
        )
    }

    fn list(&mut self, node: &Node, list: &List, old: &[Value]) -> Option<Vec<Value>> {
        let (low, high) =
            self.scope.range(&list.length, &node.span).ok().filter(|(low, high)| low <= high)?;
        let mut old = Cow::Borrowed(old);
        if let Some(contracted) = list.graph.as_ref().and_then(|graph| self.contracted(graph, &old))
        {
            old = contracted.into();
            self.recount_edges(list, old.len() as i64)?;
        }
        let wanted =
            self.width.take().unwrap_or_else(|| self.count(old.len() as i64)).clamp(low, high);
        let length = usize::try_from(wanted).ok().filter(|length| *length <= old.len())?;
        if !list.length.is_exact() {
            self.sites.push(Site { value: wanted, origin: low.max(0), is_count: true });
        }
        let gap = self.edit.cut.as_ref().map_or(length, |cut| cut.items.start.min(length));
        let survivors: Vec<_> = old[..gap].iter().chain(&old[gap + old.len() - length..]).collect();
        let mut items = Vec::<Value>::with_capacity(length);
        for survivor in &survivors {
            self.scope.count_item(list, items.len());
            self.width = items.first().filter(|_| list.is_rectangular).map(Value::number);
            let item = if list.graph.is_some() {
                self.edge(&list.item, survivor)
            } else {
                self.node(&list.item, survivor)
            };
            items.push(item?);
        }
        if let Some(bounds) = list.common_bounds().filter(|_| list.is_distinct) {
            spread(&mut items, &survivors, self.scope.range(bounds, &node.span).ok()?.1)?;
        }
        list.sort(&mut items);
        Some(items)
    }

    fn edge(&mut self, edge: &Node, old: &Value) -> Option<Value> {
        let parts = edge.children().iter().zip(old.items()).enumerate().map(|(at, (part, old))| {
            self.is_in_graph = at < 2;
            let value = self.node(part, old);
            self.is_in_graph = false;
            value
        });
        parts.collect::<Option<_>>().map(Value::List)
    }

    /// The edges that are left, if the cut takes vertices from this graph.
    fn contracted(&self, graph: &Graph, old: &[Value]) -> Option<Vec<Value>> {
        let cut = self
            .edit
            .cut
            .as_ref()
            .filter(|_| self.cut_name.is_some_and(|name| graph.vertices.mentions(name)))?;
        let edges = graph::ends(old, graph.first_vertex);
        let vertices = edges.iter().flatten().max().map_or(0, |last| last + 1);
        let with_weights = |(at, ends): (usize, graph::Edge)| {
            let ends = ends.map(|end| Value::Number(end as i64 + graph.first_vertex));
            Value::List([&ends, &old[at].items()[2..]].concat())
        };
        Some(
            graph::contract(graph.kind, vertices, &edges, &cut.items)
                .into_iter()
                .map(with_weights)
                .collect(),
        )
    }

    /// `None` where the name that counts the edges must be set anew.
    fn recount_edges(&mut self, list: &List, edges: i64) -> Option<()> {
        let Expr::Name(name, Measure::Size) = list.length.high else { return Some(()) };
        let site = self.site_of_name[name];
        let is_settled =
            self.cut_name == Some(name) || self.edge_counts.iter().any(|(at, _)| *at == site);
        if is_settled || self.scope.value(&list.length.high) == Some(edges.into()) {
            return Some(());
        }
        self.edge_counts.push((site, edges));
        self.must_restart = true;
        None
    }
}

/// Makes numbers distinct again, in their old order, with as little movement as can be.
fn spread(items: &mut [Value], old: &[&Value], high: i64) -> Option<()> {
    let mut order: Vec<_> =
        (0..items.len()).map(|at| (items[at].number(), old[at].number(), at)).collect();
    order.sort_unstable();
    let mut floor = i64::MIN;
    for (rank, &(number, _, at)) in order.iter().enumerate() {
        let number = number.max(floor).min(high.checked_sub((order.len() - 1 - rank) as i64)?);
        items[at] = Value::Number(number);
        floor = number.saturating_add(1);
    }
    Some(())
}
