//! Draws an input. A draw that breaks a constraint is made again, and then the draws around it.

use std::collections::HashSet;

use fastrand::Rng;

use super::dice::{self, Habit, simplest};
use super::expression::{Expr, Measure, Op, Slot};
use super::graph;
use super::roles::{Role, Roles};
use super::scope::{End, Scope};
use super::size::{Extent, MOST_VALUES, Size};
use super::syntax::{Bounds, Flaw, Graph, List, Node, Notation, Shape, Syntax, Value};

/// How often one node is drawn before the one around it is.
const TRIES: u32 = 6;
/// Past so many values, an input that need not be the largest takes the least lengths from there on.
pub const AMPLE_VALUES: u64 = 2_000_000;

pub enum Stuck {
    /// Other draws may do better.
    Unlucky(Flaw),
    TooLarge(Flaw),
}

impl From<Flaw> for Stuck {
    fn from(flaw: Flaw) -> Self {
        Self::Unlucky(flaw)
    }
}

pub struct Generator<'a> {
    syntax: &'a Syntax,
    roles: &'a Roles,
    scope: Scope<'a>,
    rng: &'a mut Rng,
    size: Size,
    /// By node.
    habits: Vec<Habit>,
    /// Whether tests share a `sum` evenly. Otherwise the first takes all that it may.
    shares_totals: bool,
    /// Set while drawing again, when habits would only repeat the failure.
    is_retrying: bool,
    /// How many more items the lists around the current node will have.
    upcoming: i128,
    /// The length that the next list must have.
    width: Option<i64>,
    pub kept: u64,
    /// Values drawn in vain.
    pub wasted: u64,
    pub reached: Extent,
    /// The largest value drawn for a number that is scaled.
    pub on_axis: i64,
}

impl<'a> Generator<'a> {
    pub fn new(syntax: &'a Syntax, roles: &'a Roles, rng: &'a mut Rng, size: Size) -> Self {
        let mut generator = Self {
            syntax,
            roles,
            scope: Scope::new(syntax),
            shares_totals: size != Size::Largest && rng.bool(),
            rng,
            size,
            habits: Vec::new(),
            is_retrying: false,
            upcoming: 0,
            width: None,
            kept: 0,
            wasted: 0,
            reached: Extent::default(),
            on_axis: 0,
        };
        generator.habits = (0..syntax.node_count).map(|_| generator.new_habit()).collect();
        generator
    }

    fn is_odd(&self) -> bool {
        !matches!(self.size, Size::Largest | Size::Scaled(_))
    }

    fn new_habit(&mut self) -> Habit {
        if self.is_odd() { Habit::pick(self.rng) } else { Habit::Uniform }
    }

    fn may_retry(&self) -> bool {
        self.wasted < 100_000 + 50 * self.kept
    }

    pub fn node(&mut self, node: &Node) -> Result<Value, Stuck> {
        if node.slot.is_none() && matches!(node.shape, Shape::Number(..)) {
            return self.draw(node);
        }
        let (totals, kept, upcoming, width, was_retrying) =
            (self.scope.totals, self.kept, self.upcoming, self.width, self.is_retrying);
        let mut tries = 0;
        loop {
            let drawn = self.draw(node).and_then(|value| Ok(self.scope.bind(node, &value).map(|()| value)?));
            self.is_retrying = was_retrying;
            if !matches!(drawn, Err(Stuck::Unlucky(_))) {
                return drawn;
            }
            self.wasted += self.kept - kept + 1;
            (self.scope.totals, self.kept, self.upcoming, self.width) = (totals, kept, upcoming, width);
            tries += 1;
            if tries == TRIES || !self.may_retry() {
                return drawn;
            }
            self.is_retrying = true;
        }
    }

    fn draw(&mut self, node: &Node) -> Result<Value, Stuck> {
        Ok(match &node.shape {
            Shape::Number(bounds, notation) => {
                self.kept += 1;
                let range = self.range(node, self.scope.range(bounds, &node.span)?)?;
                Value::Number(self.number(node, bounds, notation, range))
            }
            Shape::Word(..) => {
                self.kept += 1;
                Value::Number(0)
            }
            Shape::List(list) => Value::List(self.list(node, list)?),
            Shape::Group(parts) => Value::List(self.nodes(parts, Vec::with_capacity(parts.len()))?),
            Shape::Choice(options) => {
                let habit = if self.rng.bool() { self.habit(node) } else { Habit::Uniform };
                let position = habit.draw(self.rng, 0, options.len() as i64 - 1) as usize;
                Value::chosen(position, self.node(&options[position])?)
            }
        })
    }

    fn nodes(&mut self, nodes: &[Node], mut values: Vec<Value>) -> Result<Vec<Value>, Stuck> {
        for node in nodes {
            values.push(self.node(node)?);
        }
        Ok(values)
    }

    fn habit(&self, node: &Node) -> Habit {
        if self.is_retrying { Habit::Uniform } else { self.habits[node.id] }
    }

    /// The part of a range that leaves the constraints on the node's name a chance.
    fn range(&mut self, node: &Node, mut range: (i64, i64)) -> Result<(i64, i64), Flaw> {
        if range.0 > range.1 {
            return Err(Flaw::new(&node.span, format!("the range comes to {}..={}, which is empty", range.0, range.1)));
        }
        let Some(slot) = node.slot else { return Ok(range) };
        for guide in &self.syntax.names[slot].guides {
            range = narrow(range, |value| {
                [End::Low, End::High].into_iter().any(|end| self.supposing(slot, value, guide, end) == Some(1))
            });
        }
        for (at, total) in self.syntax.totals.iter().enumerate() {
            let Some(limit) = self.scope.value(&total.limit) else { continue };
            let (room, least) = (limit.saturating_sub(self.scope.totals[at]), self.roles.least_terms[at]);
            if total.term.mentions(slot) && total.term.uses_only_sizes() {
                let each_later = if self.shares_totals { least.max(room / (self.upcoming + 1)) } else { least };
                let own = room.saturating_sub(each_later.saturating_mul(self.upcoming));
                let fits = |this: &mut Self, value| {
                    this.supposing(slot, value, &total.term, End::Low).is_some_and(|term| term <= own)
                };
                range = if fits(self, range.0) { narrow(range, |value| fits(self, value)) } else { (range.0, range.0) };
            } else if self.roles.get(node) == Role::Tests {
                range = narrow(range, |tests| least.saturating_mul(tests.into()) <= room);
            }
        }
        Ok(range)
    }

    /// What `expr` would come to if `slot` had this value, and every later name were at one end.
    fn supposing(&mut self, slot: Slot, value: i64, expr: &Expr, end: End) -> Option<i128> {
        self.scope.set(slot, value.into());
        self.scope.suppose(slot + 1..expr.last_slot()? + 1, end);
        self.scope.value(expr)
    }

    fn number(&mut self, node: &Node, bounds: &Bounds, notation: &Notation, (low, high): (i64, i64)) -> i64 {
        let role = self.roles.get(node);
        let is_at_limit = role == Role::Parameter && self.size.extent().is_none() && bounds.high.constant().is_some();
        if matches!(role, Role::Tests | Role::Length) || is_at_limit {
            return self.count(node, low, high);
        }
        let (low, mut high) = self.within_magnitude(bounds, notation, low, high);
        // A few items numbered up to a huge n would never meet.
        if let Some(extent) = self.size.extent().filter(|_| self.roles.bounds_items(node) && self.rng.u8(..8) > 0) {
            high = high.min(simplest(low, high).saturating_add_unsigned(extent.length));
        }
        let number = self.habit(node).draw(self.rng, low, high);
        self.note_magnitude(notation, number.abs_diff(simplest(low, high)));
        number
    }

    fn note_magnitude(&mut self, notation: &Notation, distance: u64) {
        if matches!(notation, Notation::Integer) {
            self.reached.magnitude = self.reached.magnitude.max(distance);
        }
    }

    /// An end that follows from other names is already as small as they are.
    fn within_magnitude(&self, bounds: &Bounds, notation: &Notation, low: i64, high: i64) -> (i64, i64) {
        let reach = match (self.size.extent(), notation) {
            (Some(extent), Notation::Integer) => extent.magnitude,
            (Some(extent), Notation::Decimals(count)) => extent.magnitude.saturating_mul(10u64.pow(*count)),
            _ => return (low, high),
        };
        let (origin, is_fixed) = (simplest(low, high), |end: &Expr| matches!(end, Expr::Number(_)));
        (
            if is_fixed(&bounds.low) { low.max(origin.saturating_sub_unsigned(reach)) } else { low },
            if is_fixed(&bounds.high) { high.min(origin.saturating_add_unsigned(reach)) } else { high },
        )
    }

    /// A number that decides how large the input is.
    fn count(&mut self, node: &Node, low: i64, high: i64) -> i64 {
        let (role, is_axis) = (self.roles.get(node), self.roles.axis.nodes.contains(&node.id));
        let room =
            if self.is_odd() && role != Role::Parameter { AMPLE_VALUES.saturating_sub(self.kept) } else { u64::MAX };
        let reach = high.abs_diff(low).min(room);
        let one_test = u64::from(low < 1).min(reach);
        let above_low = match self.size {
            Size::UpTo(extent) => {
                let few_tests = if role == Role::Tests && self.rng.u8(..8) > 0 { 3 } else { u64::MAX };
                let reach = reach.min(extent.length).min(few_tests);
                match self.rng.u8(..10) {
                    0 => 0,
                    1..=3 => reach,
                    _ => self.rng.u64(..=reach),
                }
            }
            Size::Scaled(size) if is_axis => {
                let scaled = i128::from(high) * i128::from(size) / i128::from(self.roles.axis.limit);
                (scaled - i128::from(low)).clamp(0, reach.into()) as u64
            }
            // Under a sum, the slowest input of a size is most often the one with the fewest tests.
            Size::Scaled(_) if role == Role::Tests && !self.syntax.totals.is_empty() => one_test,
            Size::Largest if role == Role::Tests => {
                self.roles.tests_to_fill.saturating_sub(low).max(0).unsigned_abs().min(reach)
            }
            Size::LargeAndOdd if role == Role::Tests && self.rng.bool() => one_test,
            Size::Reaching(_) if role == Role::Tests => one_test,
            Size::Reaching(extent) => reach.min(extent.length),
            _ => reach,
        };
        let stepped_back = if self.is_retrying && !matches!(self.size, Size::UpTo(_)) {
            dice::scattered(self.rng, above_low)
        } else {
            0
        };
        let count = low.saturating_add_unsigned(above_low - stepped_back);
        let reached = if role == Role::Parameter { &mut self.reached.magnitude } else { &mut self.reached.length };
        *reached = (*reached).max(above_low);
        if is_axis {
            self.on_axis = self.on_axis.max(count);
        }
        count
    }

    fn length(&mut self, node: &Node, list: &List) -> Result<usize, Stuck> {
        let (low, high) = self.scope.range(&list.length, &node.span)?;
        let (mut least, mut most) = (0, i64::MAX);
        if let Some(graph) = &list.graph {
            (least, most) = self.scope.range(&graph::edge_bounds(graph.kind, &graph.vertices), &node.span)?;
        }
        if let Some(bounds) = list.common_bounds().filter(|_| list.is_distinct) {
            let (first, last) = self.scope.range(bounds, &node.span)?;
            most = last.saturating_sub(first).saturating_add(1).max(0);
        }
        if high < least || low > most {
            let (wanted, limit) =
                if high < least { (high, format!("least {least}")) } else { (low, format!("most {most}")) };
            return Err(Flaw::new(&node.span, format!("it needs {wanted} items here, but can have at {limit}")).into());
        }
        let length = match self.width.take() {
            Some(width) => width,
            None if list.length.is_exact() => low,
            None => {
                let (low, high) = self.range(node, (low.max(least), high.min(most)))?;
                self.count(node, low, high)
            }
        };
        let vertices = list.graph.as_ref().and_then(|graph| self.scope.value(&graph.vertices)).unwrap_or(0);
        let each = self.least_values(list);
        if (length as u64).saturating_mul(each).saturating_add(self.kept) > MOST_VALUES || vertices > MOST_VALUES.into()
        {
            let message =
                format!("the input would pass the limit of {MOST_VALUES} values; lower a bound, or add a `sum` line");
            return Err(Stuck::TooLarge(Flaw::new(&node.span, message)));
        }
        self.kept += 1;
        Ok(length as usize)
    }

    /// The values in each item of a list, as far as can be told before one is drawn.
    fn least_values(&self, list: &List) -> u64 {
        match &list.item.shape {
            Shape::List(row) if list.index.is_none() => {
                let length = self.scope.value(&row.length.low).and_then(|length| u64::try_from(length).ok());
                length.unwrap_or(0).saturating_mul(self.least_values(row)).max(1)
            }
            Shape::Group(parts) => parts.len() as u64,
            _ => 1,
        }
    }

    fn list(&mut self, node: &Node, list: &List) -> Result<Vec<Value>, Stuck> {
        let length = self.length(node, list)?;
        if self.rng.bool() {
            self.habits[list.item.id] = self.new_habit();
        }
        let mut items = match (&list.graph, list.common_bounds(), &list.item.shape) {
            _ if length == 0 => return Ok(Vec::new()),
            (Some(graph), ..) => return self.edges(node, list, graph, length),
            (_, Some(bounds), Shape::Number(_, notation)) => self.numbers(node, list, bounds, notation, length)?,
            _ => self.items(node, list, length)?,
        };
        if self.is_odd() && !self.is_retrying && list.common_bounds().is_some() {
            dice::arrange(self.rng, &mut items, !list.is_distinct);
        }
        list.sort(&mut items);
        Ok(items)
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
            let mut numbers: Vec<_> = (0..length).map(|_| habit.draw(self.rng, low, high)).collect();
            if let Some(allowed) = node.slot.and_then(|slot| self.allowed_sums(slot, length, (first, last))) {
                dice::fit_sum(&mut numbers, (first, last), allowed);
            }
            numbers
        };
        let farthest = numbers.iter().map(|number| number.abs_diff(simplest(low, high))).max();
        self.note_magnitude(notation, farthest.unwrap_or(0));
        self.kept += length as u64;
        Ok(numbers.into_iter().map(Value::Number).collect())
    }

    /// What an array's items may add up to, if a constraint has a say in that.
    fn allowed_sums(&mut self, slot: Slot, length: usize, (low, high): (i64, i64)) -> Option<(i64, i64)> {
        let sum = Expr::Name(slot, Measure::Sum);
        let mut limits: Vec<_> =
            self.syntax.names[slot].checks.iter().flat_map(|(check, _)| check.inequalities()).collect();
        for (at, total) in self.syntax.totals.iter().enumerate().filter(|(_, total)| total.trigger == slot) {
            let room =
                total.limit.clone().with(Op::Subtract, self.scope.totals[at]).with(Op::Divide, self.upcoming + 1);
            limits.push(total.term.clone().with(Op::AtMost, room));
        }
        limits.retain(|limit| limit.any(&|part| *part == sum));
        self.scope.set(slot, length as i128);
        let possible = (low.saturating_mul(length as i64), high.saturating_mul(length as i64));
        let narrowed = limits.iter().fold(possible, |range, limit| {
            narrow(range, |value| {
                self.scope.set_sum(slot, value.into());
                self.scope.holds(limit)
            })
        });
        (narrowed != possible).then_some(narrowed)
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
                return Err(
                    Flaw::new(&node.span, format!("there seem to be fewer than {length} distinct items")).into()
                );
            }
        }
        self.upcoming = around;
        Ok(items)
    }

    fn edges(&mut self, node: &Node, list: &List, graph: &Graph, count: usize) -> Result<Vec<Value>, Stuck> {
        let vertices = self.scope.integer(&graph.vertices, &node.span)?;
        if vertices < 1 {
            return Err(Flaw::new(&node.span, "an edge needs a vertex").into());
        }
        self.kept += 2 * count as u64;
        let edges = graph::make(self.rng, graph.kind, vertices as usize, count);
        let with_weights = |edge: graph::Edge| {
            let ends = edge.map(|end| Value::Number(end as i64 + graph.first_vertex));
            self.nodes(&list.item.children()[2..], ends.into()).map(Value::List)
        };
        edges.into_iter().map(with_weights).collect()
    }
}

/// Where `holds` is true at just one end of a range, the part from that end to where it turns.
fn narrow((low, high): (i64, i64), mut holds: impl FnMut(i64) -> bool) -> (i64, i64) {
    let holds_at_low = holds(low);
    if holds_at_low == holds(high) {
        return (low, high);
    }
    let (mut good, mut bad) = if holds_at_low { (low, high) } else { (high, low) };
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        *(if holds(middle) { &mut good } else { &mut bad }) = middle;
    }
    if holds_at_low { (low, good) } else { (good, high) }
}
