//! Which numbers of a spec decide how large its inputs are.

use super::expression::{Expr, Measure};
use super::scope::{End, Scope};
use super::syntax::{Bounds, Node, Notation, Shape, Syntax, Total};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The `t` of an input that is t tests.
    Tests,
    /// A number that counts a list's items, or a list that may have any of several lengths.
    Length,
    /// A number that comes once in a test.
    Parameter,
    Item,
}

/// What grows when inputs are scaled: the lengths, or else the parameters, that have high limits.
#[derive(Debug)]
pub struct Axis {
    pub nodes: Vec<usize>,
    /// The name and the limit of the one whose limit is highest.
    pub label: String,
    pub limit: i64,
}

impl Axis {
    fn of(syntax: &Syntax, nodes: &[&Node], roles: &[Role]) -> Self {
        let highest = Scope::at_end(syntax, End::High);
        let limited = |role: Role| -> Vec<(&Node, i64)> {
            let with_role = nodes.iter().filter(|node| roles[node.id] == role);
            with_role
                .filter_map(|node| Some((*node, own_limit(size_bounds(node)?, syntax, &highest)?)))
                .collect()
        };
        let mut growing = [Role::Length, Role::Parameter, Role::Tests]
            .map(limited)
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let limit = growing.iter().map(|(_, own)| *own).max().unwrap_or(0);
        // A small limit beside a large one is a constant factor.
        growing.retain(|(_, own)| own.saturating_mul(*own) >= limit);
        let named = growing
            .iter()
            .filter(|(_, own)| *own == limit)
            .find_map(|(node, _)| Some((node, &syntax.names[node.slot?].text)));
        let label = match named {
            Some((Node { shape: Shape::List(_), .. }, name)) => format!("len({name})"),
            Some((_, name)) => name.clone(),
            None => "size".to_owned(),
        };
        Self { nodes: growing.iter().map(|(node, _)| node.id).collect(), label, limit }
    }
}

#[derive(Debug)]
pub struct Roles {
    /// By node.
    roles: Vec<Role>,
    pub axis: Axis,
    /// For each `sum` line, the least that one test adds.
    pub least_terms: Vec<i128>,
    /// In the largest input; where a sum binds the tests, in one test.
    pub most_values: u64,
    /// Whether a count bounds some other number.
    pub has_indices: bool,
    /// The fewest tests that reach every `sum`; with none, as many as there may be.
    pub tests_to_fill: i64,
    /// By name, whether it is the upper bound of items.
    item_bounds: Vec<bool>,
}

impl Roles {
    pub fn of(syntax: &Syntax) -> Self {
        let nodes = syntax.root.descendants();
        let lists = || {
            nodes.iter().filter_map(|node| {
                if let Shape::List(list) = &node.shape { Some(list) } else { None }
            })
        };
        let mut counts = vec![false; syntax.names.len()];
        for list in lists() {
            let vertices = list.graph.iter().map(|graph| &graph.vertices);
            let exprs = [&list.length.low, &list.length.high].into_iter().chain(vertices);
            exprs.flat_map(Expr::slots).for_each(|slot| counts[slot] = true);
        }
        let mut roles = vec![Role::Item; syntax.node_count];
        let tests = tests_of(syntax);
        mark_parameters(tests.map_or(&syntax.root, |(_, test)| test), &mut roles);
        for node in &nodes {
            let is_length = match &node.shape {
                Shape::List(list) => !list.length.is_exact(),
                _ => node.slot.is_some_and(|slot| counts[slot]),
            };
            if is_length {
                roles[node.id] = Role::Length;
            }
        }
        tests.into_iter().for_each(|(count, _)| roles[count.id] = Role::Tests);

        let axis = Axis::of(syntax, &nodes, &roles);
        let mut item_bounds = vec![false; syntax.names.len()];
        for node in nodes.iter().filter(|node| roles[node.id] == Role::Item) {
            size_bounds(node)
                .into_iter()
                .flat_map(|bounds| bounds.high.slots())
                .for_each(|slot| item_bounds[slot] = true);
        }
        let highest = Scope::at_end(syntax, End::High);
        let to_fill = |total: &Total| {
            let (limit, term) = (
                highest.value(&total.limit)?,
                highest.value(&total.term).filter(|_| total.term.uses_only_sizes())?,
            );
            i64::try_from(limit.checked_sub(1)?.checked_div(term)?.checked_add(1)?).ok()
        };
        let tests_to_fill = syntax.totals.iter().filter_map(to_fill).max().unwrap_or(i64::MAX);
        let is_index = |node: &&Node| matches!(&node.shape, Shape::Number(bounds, _) if bounds.high.slots().iter().any(|&slot| counts[slot]));
        let has_indices = nodes.iter().any(is_index);
        let whole =
            tests.filter(|_| !syntax.totals.is_empty()).map_or(&syntax.root, |(_, test)| test);
        let most_values = most_values(whole, &highest);
        let lowest = Scope::at_end(syntax, End::Low);
        let least_terms = syntax
            .totals
            .iter()
            .map(|total| lowest.value(&total.term).unwrap_or(0).max(0))
            .collect();
        Self { axis, least_terms, most_values, has_indices, tests_to_fill, item_bounds, roles }
    }

    pub fn bounds_items(&self, node: &Node) -> bool {
        self.get(node) == Role::Parameter && node.slot.is_some_and(|slot| self.item_bounds[slot])
    }

    pub fn get(&self, node: &Node) -> Role {
        self.roles[node.id]
    }
}

/// As far as the limits of the lengths tell, with no regard to other constraints.
fn most_values(node: &Node, highest: &Scope) -> u64 {
    let of_children = node
        .children()
        .iter()
        .map(|child| most_values(child, highest))
        .fold(0, u64::saturating_add);
    match &node.shape {
        Shape::List(list) => {
            let length = highest
                .value(&list.length.high)
                .map(|length| length.clamp(0, u64::MAX.into()) as u64);
            length.unwrap_or(u64::MAX).saturating_mul(of_children)
        }
        _ => of_children.max(1),
    }
}

fn size_bounds(node: &Node) -> Option<&Bounds> {
    match &node.shape {
        Shape::Number(bounds, Notation::Integer) => Some(bounds),
        Shape::List(list) => Some(&list.length),
        _ => None,
    }
}

/// The upper limit, unless it only follows from a name that could be scaled in its place.
fn own_limit(bounds: &Bounds, syntax: &Syntax, highest: &Scope) -> Option<i64> {
    let is_free =
        |slot: &usize| syntax.names[*slot].bounds.as_ref().is_some_and(|bounds| !bounds.is_exact());
    let highest = highest.value(&bounds.high)?;
    let is_own = !bounds.is_exact() && !bounds.high.slots().iter().any(is_free);
    highest.try_into().ok().filter(|limit| is_own && *limit > 1)
}

/// The count and the body of an input that is a number of tests and then those tests.
fn tests_of(syntax: &Syntax) -> Option<(&Node, &Node)> {
    let [count, Node { shape: Shape::List(list), .. }] = syntax.root.children() else {
        return None;
    };
    let slot = count.slot?;
    let has_several_lines = !list.item.ends_line && matches!(list.item.shape, Shape::Group(_));
    let is_tests = has_several_lines
        || (list.item.has_lines() && syntax.names[slot].text.eq_ignore_ascii_case("t"));
    let is_its_count = list.length.high == Expr::Name(slot, Measure::Size)
        && matches!(count.shape, Shape::Number(..));
    (is_tests && is_its_count && !syntax.is_leetcode).then_some((count, &list.item))
}

fn mark_parameters(node: &Node, roles: &mut [Role]) {
    match &node.shape {
        Shape::Number(..) => roles[node.id] = Role::Parameter,
        Shape::Group(parts) => parts.iter().for_each(|part| mark_parameters(part, roles)),
        _ => {}
    }
}
