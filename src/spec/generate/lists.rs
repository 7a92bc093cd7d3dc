//! Draws a list: its length, and then its items.

use std::collections::HashSet;

use super::{Generator, Stuck};
use crate::spec::dice::{self, Habit, simplest};
use crate::spec::graph;
use crate::spec::size::MOST_VALUES;
use crate::spec::syntax::{Bounds, Flaw, Graph, List, Node, Notation, Shape, Value};

impl Generator<'_> {
    pub(super) fn list(&mut self, node: &Node, list: &List) -> Result<Vec<Value>, Stuck> {
        let length = self.length(node, list)?;
        if self.rng.bool() {
            self.habits[list.item.id] = self.new_habit();
        }
        let mut items = match (&list.graph, list.common_bounds(), &list.item.shape) {
            _ if length == 0 => return Ok(Vec::new()),
            (Some(graph), ..) => return self.edges(node, list, graph, length),
            (_, Some(bounds), Shape::Number(_, notation)) => {
                self.numbers(node, list, bounds, notation, length)?
            }
            _ => self.items(node, list, length)?,
        };
        if self.is_odd() && !self.is_retrying && list.common_bounds().is_some() {
            dice::arrange(self.rng, &mut items, !list.is_distinct);
        }
        list.sort(&mut items);
        Ok(items)
    }

    fn length(&mut self, node: &Node, list: &List) -> Result<usize, Stuck> {
        let (low, high) = self.scope.range(&list.length, &node.span)?;
        let (mut least, mut most) = (0, i64::MAX);
        if let Some(graph) = &list.graph {
            (least, most) =
                self.scope.range(&graph::edge_bounds(graph.kind, &graph.vertices), &node.span)?;
        }
        if let Some(bounds) = list.common_bounds().filter(|_| list.is_distinct) {
            let (first, last) = self.scope.range(bounds, &node.span)?;
            most = last.saturating_sub(first).saturating_add(1).max(0);
        }
        if high < least || low > most {
            let (wanted, limit) = if high < least {
                (high, format!("least {least}"))
            } else {
                (low, format!("most {most}"))
            };
            return Err(Flaw::new(
                &node.span,
                format!("it needs {wanted} items here, but can have at {limit}"),
            )
            .into());
        }
        let length = match self.width.take() {
            Some(width) => width,
            None if list.length.is_exact() => low,
            None => {
                let (low, high) = self.range(node, (low.max(least), high.min(most)))?;
                self.count(node, low, high)
            }
        };
        let vertices =
            list.graph.as_ref().and_then(|graph| self.scope.value(&graph.vertices)).unwrap_or(0);
        let each = self.least_values(list);
        if (length as u64).saturating_mul(each).saturating_add(self.kept) > MOST_VALUES
            || vertices > MOST_VALUES.into()
        {
            let message = format!(
                "the input would pass the limit of {MOST_VALUES} values or vertices; lower a bound, or add a `sum` line"
            );
            return Err(Stuck::TooLarge(Flaw::new(&node.span, message)));
        }
        self.kept += 1;
        Ok(length as usize)
    }

    /// The values in each item of a list, as far as can be told before one is drawn.
    fn least_values(&self, list: &List) -> u64 {
        match &list.item.shape {
            Shape::List(row) if list.index.is_none() => {
                let length =
                    self.scope.value(&row.length.low).and_then(|length| u64::try_from(length).ok());
                length.unwrap_or(0).saturating_mul(self.least_values(row)).max(1)
            }
            Shape::Group(parts) => parts.len() as u64,
            _ => 1,
        }
    }

    /// The quick way, for numbers that all have one range.
    fn numbers(
        &mut self,
        node: &Node,
        list: &List,
        bounds: &Bounds,
        notation: &Notation,
        length: usize,
    ) -> Result<Vec<Value>, Stuck> {
        let (first, last) = self.range(&list.item, self.scope.range(bounds, &list.item.span)?)?;
        let (low, high) = self.within_magnitude(bounds, notation, first, last);
        let habit = self.habit(&list.item);
        let numbers = if list.is_distinct {
            let spare = length as i64 - 1;
            let (low, high) = match habit {
                Habit::Low(_) | Habit::Small(_) => (low, low),
                Habit::High(_) => (high, high),
                _ => (low, high),
            };
            let high = high.max(low.saturating_add(spare)).min(last);
            dice::distinct(self.rng, length, low.min(high - spare), high)
        } else {
            let mut numbers: Vec<_> =
                (0..length).map(|_| habit.draw(self.rng, low, high)).collect();
            if let Some(allowed) =
                node.slot.and_then(|slot| self.allowed_sums(slot, length, (first, last)))
            {
                dice::fit_sum(&mut numbers, (first, last), allowed);
            }
            numbers
        };
        let farthest = numbers.iter().map(|number| number.abs_diff(simplest(low, high))).max();
        self.note_magnitude(notation, farthest.unwrap_or(0));
        self.kept += length as u64;
        Ok(numbers.into_iter().map(Value::Number).collect())
    }

    fn items(&mut self, node: &Node, list: &List, length: usize) -> Result<Vec<Value>, Stuck> {
        let (mut items, mut seen) = (Vec::<Value>::with_capacity(length), HashSet::new());
        let (around, was_retrying, mut repeats) = (self.upcoming, self.is_retrying, 0);
        let mut open_places = 1;
        while items.len() < length {
            self.upcoming = around + (length - items.len() - 1) as i128;
            self.scope.count_item(list, items.len());
            self.width = items.first().filter(|_| list.is_rectangular).map(Value::number);
            let (totals, kept) = (self.scope.totals, self.kept);
            let mut item = self.node(&list.item)?;
            let is_repeat = list.is_distinct && !seen.insert(item.clone());
            if list.is_level_order {
                // A null must neither close the tree early nor end it.
                if item.choice().0 > 0 && (open_places == 1 || items.len() + 1 == length) {
                    item = Value::chosen(0, self.node(&list.item.children()[0])?);
                }
                open_places += if item.choice().0 == 0 { 1 } else { -1 };
            }
            self.is_retrying = was_retrying || is_repeat;
            if !is_repeat {
                items.push(item);
                continue;
            }
            self.wasted += self.kept - kept;
            (self.scope.totals, self.kept, repeats) = (totals, kept, repeats + 1);
            if repeats > 20 * (items.len() + 5) {
                return Err(Flaw::new(
                    &node.span,
                    format!("there seem to be fewer than {length} distinct items"),
                )
                .into());
            }
        }
        self.upcoming = around;
        Ok(items)
    }

    fn edges(
        &mut self,
        node: &Node,
        list: &List,
        graph: &Graph,
        count: usize,
    ) -> Result<Vec<Value>, Stuck> {
        let vertices = self.scope.integer(&graph.vertices, &node.span)?;
        if vertices < 1 {
            return Err(Flaw::new(&node.span, "an edge needs a vertex").into());
        }
        // Vertices that no edge touches cost time too.
        self.kept += (2 * count as u64).max(vertices as u64);
        let edges = graph::make(self.rng, graph.kind, vertices as usize, count);
        let with_weights = |edge: graph::Edge| {
            let ends = edge.map(|end| Value::Number(end as i64 + graph.first_vertex));
            self.nodes(&list.item.children()[2..], ends.into()).map(Value::List)
        };
        edges.into_iter().map(with_weights).collect()
    }
}
