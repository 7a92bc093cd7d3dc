//! The values of `let`, which an input shows only as the length of a later list.

use serde_json::value::RawValue;

use super::expression::{Expr, Measure, Op};
use super::syntax::Node;

/// Where an input shows such a value.
pub struct ShownLength {
    /// Which of the written parameters after the `let` it is.
    pub parameter: usize,
    /// How many lists lie around the one whose length counts.
    depth: usize,
    /// What to add to that length, as for the edges of a tree.
    offset: i128,
}

impl ShownLength {
    /// `unwritten` is one of `parameters`.
    pub fn find(parameters: &[Node], unwritten: &Node) -> Option<Self> {
        let name = Expr::Name(unwritten.slot?, Measure::Size);
        let later = parameters.iter().filter(|node| node.id > unwritten.id && !node.is_unwritten);
        later.enumerate().find_map(|(parameter, node)| {
            let lists = std::iter::successors(node.as_list(), |list| list.item.as_list());
            lists.enumerate().find_map(|(depth, list)| {
                let offset = (-2..=2).find(|offset| {
                    let op = if *offset < 0 { Op::Add } else { Op::Subtract };
                    let shifted = name.clone().with(op, i128::abs(*offset));
                    list.length.is_exact()
                        && list.length.low == if *offset == 0 { name.clone() } else { shifted }
                })?;
                Some(Self { parameter, depth, offset })
            })
        })
    }

    /// The value that the parameter shows. An empty matrix shows no width.
    pub fn value_in(&self, mut json: &RawValue) -> Option<i128> {
        let items = |json| serde_json::from_str::<Vec<&RawValue>>(RawValue::get(json)).ok();
        for _ in 0..self.depth {
            json = items(json)?.first()?;
        }
        let letters = || Some(serde_json::from_str::<String>(json.get()).ok()?.chars().count());
        Some(items(json).map(|items| items.len()).or_else(letters)? as i128 + self.offset)
    }
}
