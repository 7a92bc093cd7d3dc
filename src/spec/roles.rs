//! What the generator and the shrinker need to know of a spec beyond its syntax: above all, which
//! of its numbers decide how large an input is.

use super::axis::Axis;
use super::expression::Expr;
use super::multi_test::count_and_list;
use super::scope::Scope;
use super::size::MODEST_VALUES;
use super::syntax::{IntervalEnd, Node, Shape, SumLimit, Syntax};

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

impl Role {
    pub fn is_count(self) -> bool {
        matches!(self, Self::Tests | Self::Length)
    }
}

#[derive(Debug)]
pub struct Roles {
    by_node: Vec<Role>,
    /// For each name, whether it is in the upper bound of some items.
    bounds_items: Vec<bool>,
    /// For each name, whether it has a say in a length.
    is_count: Vec<bool>,
    pub axis: Axis,
    /// For each `sum` line, the least that one test adds.
    pub least_terms: Vec<i128>,
    /// How many values the largest input has; or its largest test, where a sum binds the tests.
    pub most_values: u64,
    /// Whether a count bounds some other number, which may then be an index.
    pub has_indices: bool,
    /// The fewest tests that reach every `sum`; with none, as many as there may be.
    pub tests_to_fill_sums: i64,
    /// The most tests of the largest size that leave an input modest, where no sum sees to that.
    pub modest_tests: i64,
    /// The id of the first node that is a length.
    pub first_length: Option<usize>,
    /// Whether some inputs might read back as other values than were written.
    pub may_be_ambiguous: bool,
}

/// The parts of an input that is a number of tests and then those tests.
#[derive(Clone, Copy)]
struct MultiTest<'a> {
    count: &'a Node,
    test: &'a Node,
}

impl Roles {
    pub fn of(syntax: &Syntax) -> Self {
        let nodes = syntax.root.descendants();
        let multi_test = multi_test(syntax);
        let is_count = names_that_count(syntax, &nodes);
        let by_node = assign_roles(syntax, &nodes, multi_test, &is_count);
        let with_role = |role: Role| -> Vec<&Node> {
            nodes.iter().copied().filter(|node| by_node[node.id] == role).collect()
        };

        let item_intervals = with_role(Role::Item).into_iter().filter_map(Node::size_interval);
        let lowest = Scope::at_end(syntax, IntervalEnd::Low);
        let highest = Scope::at_end(syntax, IntervalEnd::High);
        let least_term = |sum: &SumLimit| lowest.value(&sum.term).unwrap_or(0).max(0);
        let tests_to_fill = syntax.sum_limits.iter().filter_map(|sum| tests_to_fill(sum, &highest));
        let largest_part = match multi_test {
            Some(parts) if !syntax.sum_limits.is_empty() => parts.test,
            _ => &syntax.root,
        };
        Self {
            bounds_items: names_in(syntax, item_intervals.map(|interval| &interval.high)),
            axis: Axis::of(syntax, &[Role::Length, Role::Parameter, Role::Tests].map(with_role)),
            least_terms: syntax.sum_limits.iter().map(least_term).collect(),
            most_values: most_values(largest_part, &highest),
            has_indices: nodes.iter().any(|node| may_be_index(node, &is_count)),
            tests_to_fill_sums: tests_to_fill.max().unwrap_or(i64::MAX),
            modest_tests: match multi_test {
                Some(parts) if syntax.sum_limits.is_empty() => {
                    (MODEST_VALUES / most_values(parts.test, &highest).max(1)).max(1) as i64
                }
                _ => i64::MAX,
            },
            first_length: with_role(Role::Length).first().map(|node| node.id),
            may_be_ambiguous: nodes.iter().any(|node| may_be_ambiguous(node, syntax)),
            by_node,
            is_count,
        }
    }

    pub fn get(&self, node: &Node) -> Role {
        self.by_node[node.id]
    }

    pub fn is_count(&self, slot: usize) -> bool {
        self.is_count[slot]
    }

    /// Whether a node is a parameter that items are numbered up to.
    pub fn bounds_items(&self, node: &Node) -> bool {
        self.get(node) == Role::Parameter && node.slot.is_some_and(|slot| self.bounds_items[slot])
    }
}

/// For each name, whether one of the expressions uses it.
fn names_in<'a>(syntax: &Syntax, exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<bool> {
    let mut is_used = vec![false; syntax.names.len()];
    for slot in exprs.into_iter().flat_map(Expr::slots) {
        is_used[slot] = true;
    }
    is_used
}

/// For each name, whether it has a say in a list's length or a graph's number of vertices.
fn names_that_count(syntax: &Syntax, nodes: &[&Node]) -> Vec<bool> {
    let mut counts = Vec::new();
    for list in nodes.iter().filter_map(|node| node.as_list()) {
        counts.extend([&list.length.low, &list.length.high]);
        if let Some(graph) = &list.graph {
            counts.push(&graph.vertices);
        }
    }
    names_in(syntax, counts)
}

fn assign_roles(
    syntax: &Syntax,
    nodes: &[&Node],
    multi_test: Option<MultiTest>,
    is_count: &[bool],
) -> Vec<Role> {
    let mut roles = vec![Role::Item; syntax.node_count];
    mark_parameters(multi_test.map_or(&syntax.root, |parts| parts.test), &mut roles);
    for node in nodes {
        let is_length = match node.as_list() {
            Some(list) => !list.length.is_exact(),
            None => node.slot.is_some_and(|slot| is_count[slot]),
        };
        if is_length {
            roles[node.id] = Role::Length;
        }
    }
    if let Some(parts) = multi_test {
        roles[parts.count.id] = Role::Tests;
    }
    roles
}

fn mark_parameters(node: &Node, roles: &mut [Role]) {
    match &node.shape {
        Shape::Number(..) => roles[node.id] = Role::Parameter,
        Shape::Group(parts) => {
            for part in parts {
                mark_parameters(part, roles);
            }
        }
        _ => {}
    }
}

/// Tests of one line look like any other list, so they count as tests only if `t` counts them.
/// More names here would change the inputs that a user's seeds give.
fn multi_test(syntax: &Syntax) -> Option<MultiTest<'_>> {
    let (count, list) = count_and_list(syntax)?;
    let test = &list.children()[0];
    let has_several_lines = !test.ends_line && matches!(test.shape, Shape::Group(_));
    let is_named_t = syntax.name_of(count)?.eq_ignore_ascii_case("t");
    let is_test = has_several_lines || (test.has_lines() && is_named_t);
    is_test.then_some(MultiTest { count, test })
}

/// How many tests of the largest size reach a sum's limit.
fn tests_to_fill(sum: &SumLimit, highest: &Scope) -> Option<i64> {
    if !sum.term.uses_only_sizes() {
        return None;
    }
    let limit = highest.value(&sum.limit)?;
    let term = highest.value(&sum.term)?;
    let rounded_up = limit.checked_sub(1)?.checked_div(term)?.checked_add(1)?;
    i64::try_from(rounded_up).ok()
}

/// The most values in a node, as far as the limits of the lengths alone tell.
fn most_values(node: &Node, highest: &Scope) -> u64 {
    let children = node.children().iter().map(|child| most_values(child, highest));
    let in_children = children.fold(0, u64::saturating_add);
    let Some(list) = node.as_list() else { return in_children.max(1) };
    let length = highest.value(&list.length.high).unwrap_or(i128::MAX);
    (length.clamp(0, u64::MAX.into()) as u64).saturating_mul(in_children)
}

fn may_be_index(node: &Node, is_count: &[bool]) -> bool {
    let Shape::Number(interval, _) = &node.shape else { return false };
    interval.high.slots().iter().any(|&slot| is_count[slot])
}

/// An earlier option may fit a later one's text, and a list with no fixed end may swallow what
/// follows it on its line.
fn may_be_ambiguous(node: &Node, syntax: &Syntax) -> bool {
    match &node.shape {
        Shape::Choice(_) => true,
        Shape::List(list) => {
            let has_open_end = list.is_string || !list.length.is_exact();
            has_open_end && !node.ends_line && !syntax.is_leetcode
        }
        _ => false,
    }
}
