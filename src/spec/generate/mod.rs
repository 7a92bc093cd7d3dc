//! Draws an input. A draw that breaks a constraint is made again, and then the draws around it.

mod lists;
mod numbers;
mod steering;

use fastrand::Rng;

use super::dice::Habit;
use super::roles::Roles;
use super::scope::Scope;
use super::size::{Extent, Size};
use super::syntax::{Flaw, Node, Shape, Syntax, Value};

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
            let drawn = self
                .draw(node)
                .and_then(|value| Ok(self.scope.bind(node, &value).map(|()| value)?));
            self.is_retrying = was_retrying;
            if !matches!(drawn, Err(Stuck::Unlucky(_))) {
                return drawn;
            }
            self.wasted += self.kept - kept + 1;
            (self.scope.totals, self.kept, self.upcoming, self.width) =
                (totals, kept, upcoming, width);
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
}
