//! Draws a list: its length, and then its items.

use std::collections::HashSet;

use super::{DrawError, Generator};
use crate::spec::error::SpecError;
use crate::spec::graph;
use crate::spec::random::{self, Distribution};
use crate::spec::size::{MOST_VALUES, Size, WorstCase};
use crate::spec::syntax::{Graph, Interval, List, Node, Notation, Shape};
use crate::spec::value::{Value, ValueRange};

impl Generator<'_> {
    pub(super) fn list(&mut self, node: &Node, list: &List) -> Result<Vec<Value>, DrawError> {
        let length = self.length(node, list)?;
        self.check_size(node, list, length)?;
        self.kept += 1;
        if self.rng.bool() {
            self.change_distribution(&list.item);
        }
        if length == 0 && list.needed_letters.is_empty() && list.needed_options.is_empty() {
            return Ok(Vec::new());
        }
        let length = length as usize;
        let mut items = match (&list.graph, &list.item.shape) {
            (Some(graph), _) => self.edges(node, list, graph, length)?,
            (None, Shape::Number(interval, notation)) if list.item_interval().is_some() => {
                self.numbers(node, list, interval, notation, length)?
            }
            _ => self.items(node, list, length)?,
        };
        if let Some(case) = self.size.worst_case()
            && list.graph.is_none()
            && list.index.is_none()
            && !list.is_level_order
        {
            case.arrange(&mut items);
        }
        if list.missing_option(&items).is_some() {
            return Err(SpecError::new(&node.span, "a needed kind of line does not fit").into());
        }
        list.sort(&mut items);
        if !list.starts_rightly(&items) {
            items[0] =
                Value::Number(list.first_letters[self.rng.usize(..list.first_letters.len())]);
        }
        if !list.needed_letters.is_empty() {
            self.plant_letters(node, list, &mut items)?;
        }
        Ok(items)
    }

    fn plant_letters(
        &mut self,
        node: &Node,
        list: &List,
        items: &mut [Value],
    ) -> Result<(), SpecError> {
        let mut places: Vec<_> = items
            .iter_mut()
            .flat_map(|item| match item {
                Value::List(row) => row,
                letter => std::slice::from_mut(letter),
            })
            .collect();
        let needed = &list.needed_letters;
        let is_single = |letter| needed.iter().any(|one| one.is_only_once && one.letter == letter);
        let alphabet = 0..list.innermost_alphabet().len() as i64;
        let others: Vec<_> = alphabet.filter(|letter| !is_single(*letter)).collect();
        if places.len() < needed.len() || others.is_empty() && places.len() > needed.len() {
            return Err(SpecError::new(&node.span, "the needed letters do not fit this length"));
        }
        for place in places.iter_mut().filter(|place| is_single(place.number())) {
            **place = Value::Number(self.rng.choice(&others).copied().unwrap_or(0));
        }
        for one in needed {
            let at = self.rng.usize(..places.len());
            *places.swap_remove(at) = Value::Number(one.letter);
        }
        Ok(())
    }

    fn length(&mut self, node: &Node, list: &List) -> Result<i64, SpecError> {
        let wanted = self.scope.range(&list.length, &node.span)?;
        let possible = self.possible_lengths(node, list)?;
        let impossible = |wanted: i64, side: &str, limit: i64| {
            let message = format!("it needs {wanted} items here, but can have at {side} {limit}");
            Err(SpecError::new(&node.span, message))
        };
        if wanted.high < possible.low {
            return impossible(wanted.high, "least", possible.low);
        }
        if wanted.low > possible.high {
            return impossible(wanted.low, "most", possible.high);
        }
        if let Some(length) = self.row_length.take() {
            return Ok(length);
        }
        if list.length.is_exact() {
            return Ok(wanted.low);
        }
        let range = self.steer(node, wanted.intersect(possible))?;
        Ok(self.count(node, range))
    }

    /// The lengths that a list's kind allows, whatever length the spec gives it.
    fn possible_lengths(&self, node: &Node, list: &List) -> Result<ValueRange, SpecError> {
        if let Some(graph) = &list.graph {
            return self.scope.range(&graph::edge_counts(graph.kind, &graph.vertices), &node.span);
        }
        if list.is_distinct
            && let Some(interval) = list.item_interval()
        {
            let items = self.scope.range(interval, &node.span)?;
            let different_items = items.high.saturating_sub(items.low).saturating_add(1);
            return Ok(ValueRange::new(0, different_items.max(0)));
        }
        Ok(ValueRange::new(0, i64::MAX))
    }

    fn check_size(&self, node: &Node, list: &List, length: i64) -> Result<(), DrawError> {
        let vertices = list.graph.as_ref().and_then(|graph| self.scope.value(&graph.vertices));
        let values = (length as u64).saturating_mul(self.least_values_per_item(list));
        if values.saturating_add(self.kept) <= MOST_VALUES
            && vertices.is_none_or(|vertices| vertices <= MOST_VALUES.into())
        {
            return Ok(());
        }
        let message = format!(
            "the input would pass the limit of {MOST_VALUES} values or vertices; \
             lower a bound, or add a `sum` line"
        );
        Err(DrawError::TooLarge(SpecError::new(&node.span, message)))
    }

    /// The values in each item of a list, as far as can be told before one is drawn.
    fn least_values_per_item(&self, list: &List) -> u64 {
        match &list.item.shape {
            Shape::List(row) if list.index.is_none() => {
                let length = self.scope.value(&row.length.low).unwrap_or(0);
                let length = u64::try_from(length).unwrap_or(0);
                length.saturating_mul(self.least_values_per_item(row)).max(1)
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
        interval: &Interval,
        notation: &Notation,
        length: usize,
    ) -> Result<Vec<Value>, DrawError> {
        let allowed = self.scope.range(interval, &list.item.span)?;
        let allowed = self.steer(&list.item, allowed)?;
        let preferred = self.within_magnitude(interval, notation, allowed);
        let distribution = self.distribution(&list.item);
        let mut numbers = if list.is_distinct {
            let range = range_for_distinct(distribution, preferred, allowed, length);
            random::distinct(self.rng, length, range)
        } else {
            (0..length).map(|_| distribution.draw(self.rng, preferred)).collect()
        };
        if let (Size::Worst(WorstCase::Colliding(table)), Notation::Integer) = (self.size, notation)
            && let Some(keys) = random::colliding_keys(table, allowed, length)
            && (!list.is_distinct || keys.is_sorted_by(|a, b| a < b))
        {
            numbers = keys;
        }
        if !list.is_distinct
            && let Some(slot) = node.slot
            && let Some(sums) = self.allowed_sums(slot, length, allowed)
        {
            random::fit_sum(&mut numbers, allowed, sums);
        }
        let simplest = preferred.simplest();
        let farthest = numbers.iter().map(|number| number.abs_diff(simplest)).fold(0, u64::max);
        self.note_magnitude(notation, farthest);
        self.kept += length as u64;
        if self.size.is_biased() && !self.is_retrying {
            random::maybe_make_pattern(self.rng, &mut numbers, !list.is_distinct);
        }
        Ok(numbers.into_iter().map(Value::Number).collect())
    }

    /// The general way, which draws each item as a node of its own.
    fn items(&mut self, node: &Node, list: &List, length: usize) -> Result<Vec<Value>, DrawError> {
        let items_to_come_outside = self.items_to_come;
        let was_retrying = self.is_retrying;
        let mut items: Vec<Value> = Vec::with_capacity(length);
        let mut seen = HashSet::new();
        let mut repeats = 0;
        // In a binary tree, how many children are still to be listed.
        let mut open_places = 1;
        if list.index.is_some() {
            self.lean_to_tree_shape(&list.item);
        }
        while items.len() < length {
            let later_items = length - items.len() - 1;
            self.items_to_come = items_to_come_outside + later_items as i128;
            self.scope.set_index(list, items.len());
            self.row_length = list.row_length(&items);
            let sums = self.scope.sums;
            let kept = self.kept;
            let mut item = self.node(&list.item)?;
            let is_repeat =
                list.is_distinct && !seen.insert(list.distinct_part(&item).into_owned());
            if list.is_level_order {
                if self.size == Size::Worst(WorstCase::Path) {
                    item = Value::chosen(1, Value::WORD);
                }
                // A null must neither close the tree early nor end it.
                if item.is_null_node() && (open_places == 1 || later_items == 0) {
                    item = Value::chosen(0, self.node(&list.item.children()[0])?);
                }
                open_places += if item.is_null_node() { -1 } else { 1 };
            }
            self.is_retrying = was_retrying || is_repeat;
            if !is_repeat {
                items.push(item);
                continue;
            }
            self.wasted += self.kept - kept;
            self.kept = kept;
            self.scope.sums = sums;
            repeats += 1;
            if repeats > most_repeats(items.len()) {
                let message = format!("there seem to be fewer than {length} distinct items");
                return Err(SpecError::new(&node.span, message).into());
            }
        }
        self.items_to_come = items_to_come_outside;
        Ok(items)
    }

    fn edges(
        &mut self,
        node: &Node,
        list: &List,
        graph: &Graph,
        count: usize,
    ) -> Result<Vec<Value>, DrawError> {
        let vertices = self.scope.integer(&graph.vertices, &node.span)?;
        if vertices < 1 {
            return Err(SpecError::new(&node.span, "an edge needs a vertex").into());
        }
        // Vertices that no edge touches cost time too.
        self.kept += (2 * count as u64).max(vertices as u64);
        let weights = &list.item.children()[2..];
        let vertices = vertices as usize;
        let edges = match self.size.worst_case() {
            Some(WorstCase::Path) => {
                graph::around_tree(self.rng, graph.kind, vertices, count, |child| child - 1)
            }
            Some(WorstCase::Star) => {
                graph::around_tree(self.rng, graph.kind, vertices, count, |_| 0)
            }
            _ => graph::make(self.rng, graph.kind, vertices, count),
        };
        edges
            .into_iter()
            .map(|edge| self.group(graph::vertex_values(edge, graph.first_vertex).into(), weights))
            .collect()
    }
}

/// How many repeats may be drawn on the way to so many distinct items, before giving up.
fn most_repeats(distinct_items: usize) -> usize {
    20 * (distinct_items + 5)
}

/// The part of `preferred` that a distribution leans to, widened to hold `length` numbers.
fn range_for_distinct(
    distribution: Distribution,
    preferred: ValueRange,
    allowed: ValueRange,
    length: usize,
) -> ValueRange {
    let ValueRange { mut low, mut high } = preferred;
    match distribution {
        Distribution::NearLow(_) | Distribution::NearZero(_) => high = low,
        Distribution::NearHigh(_) => low = high,
        _ => {}
    }
    let least_width = length as i64 - 1;
    let high = high.max(low.saturating_add(least_width)).min(allowed.high);
    ValueRange::new(low.min(high - least_width), high)
}
