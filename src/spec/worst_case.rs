//! The forms in which an input of the largest size hurts a solution most.

use super::roles::{Role, Roles};
use super::syntax::{Node, Notation, Shape, Syntax};
use super::value::Value;
use crate::model::HashTable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorstCase {
    Random,
    /// Every value is at the top of its range.
    Highest,
    Lowest,
    Rising,
    Falling,
    /// The lowest item, the highest, the second lowest, and so on.
    Alternating,
    Path,
    Star,
    ManyTests,
    /// Of two lengths that limit each other, the first is at the square root of its limit.
    Square,
    /// The same with the first at its least, which leaves most to the second.
    Wide,
    Colliding(HashTable),
    /// The seed decides which values are at which end of their ranges.
    Mixed,
}

impl WorstCase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Highest => "all at their highest",
            Self::Lowest => "all at their lowest",
            Self::Rising => "sorted",
            Self::Falling => "reversed",
            Self::Alternating => "alternating",
            Self::Path => "a path",
            Self::Star => "a star",
            Self::ManyTests => "many tiny tests",
            Self::Square => "square or dense",
            Self::Wide => "one long row",
            Self::Colliding(HashTable::GccUnorderedMap) => "keys that collide in unordered_map",
            Self::Colliding(HashTable::PythonDict) => "keys that collide in a dict",
            Self::Mixed => "mixed extremes",
        }
    }

    /// Those that mean something for a spec, with the likeliest to hurt first. `Mixed` suits every
    /// spec, and is left out as there is one for each seed.
    pub(super) fn all_for(syntax: &Syntax, roles: &Roles, table: Option<HashTable>) -> Vec<Self> {
        let nodes = syntax.root.descendants();
        let lists = || nodes.iter().filter_map(|node| node.as_list());
        let has_items = nodes
            .iter()
            .any(|node| roles.get(node) == Role::Item && matches!(node.shape, Shape::Number(..)));
        let has_integers =
            lists().any(|list| matches!(list.item.shape, Shape::Number(_, Notation::Integer)));
        let has_tree =
            lists().any(|list| list.graph.is_some() || list.index.is_some() || list.is_level_order);
        let has_tests = nodes.iter().any(|node| roles.get(node) == Role::Tests);
        let has_tied_lengths = has_tied_lengths(syntax, roles, &nodes);

        let mut cases = vec![Self::Random];
        cases.extend(table.filter(|_| has_integers).map(Self::Colliding));
        let others = [
            (Self::Highest, true),
            (Self::Path, has_tree),
            (Self::ManyTests, has_tests),
            (Self::Rising, has_items),
            (Self::Star, has_tree),
            (Self::Lowest, true),
            (Self::Falling, has_items),
            (Self::Alternating, has_items),
            (Self::Square, has_tied_lengths),
            (Self::Wide, has_tied_lengths),
        ];
        cases.extend(others.into_iter().filter(|(_, applies)| *applies).map(|(case, _)| case));
        cases
    }

    /// Reorders a list whose items do not depend on their places.
    pub(super) fn arrange(self, items: &mut Vec<Value>) {
        match self {
            Self::Rising => items.sort_unstable(),
            Self::Falling => {
                items.sort_unstable();
                items.reverse();
            }
            Self::Alternating => {
                items.sort_unstable();
                let mut sorted = std::mem::take(items).into_iter();
                while let Some(lowest) = sorted.next() {
                    items.push(lowest);
                    items.extend(sorted.next_back());
                }
            }
            _ => {}
        }
    }
}

/// Whether one constraint has two lengths in it, like `h * w <= 2e5`.
fn has_tied_lengths(syntax: &Syntax, roles: &Roles, nodes: &[&Node]) -> bool {
    let lengths = nodes.iter().filter(|node| roles.get(node) == Role::Length);
    let slots: Vec<_> = lengths.filter_map(|node| node.slot).collect();
    let inequalities = syntax.names.iter().flat_map(|name| &name.steering);
    let mut constraints = inequalities.chain(syntax.sum_limits.iter().map(|sum| &sum.term));
    constraints.any(|expr| slots.iter().filter(|slot| expr.mentions(**slot)).count() > 1)
}
