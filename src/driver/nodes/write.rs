//! From the nodes that a solution returned to LeetCode's notation.
//!
//! A notation shows only some links. The site rejects a structure whose other links are wrong, and
//! so does this: each error says what is wrong.

use std::collections::{BTreeMap, HashMap};

use super::Shape;
use super::table::{Link, NodeTable};

/// Nodes may be shared, so a small table can stand for a tree of any size.
const MOST_REPEATED: usize = 5_000_000;

type Items = Result<Vec<String>, String>;

pub struct NotationWriter<'a> {
    table: &'a NodeTable,
    nodes_left: usize,
}

impl<'a> NotationWriter<'a> {
    pub fn new(table: &'a NodeTable) -> Self {
        Self { table, nodes_left: table.nodes.len() + MOST_REPEATED }
    }

    pub fn structure(&mut self, first: Link) -> Result<String, String> {
        let Some(first) = first else { return Ok("[]".to_owned()) };
        let mut items = match self.table.nodes[first].class.shape {
            Shape::Employee => self.table.nodes[first].values.clone(),
            Shape::List | Shape::Polynomial => self.list(first, "next", None)?,
            Shape::DoublyLinked | Shape::Multilevel => self.list(first, "next", Some("prev"))?,
            Shape::Ring => self.ring(first, "next", None)?,
            Shape::RandomList => {
                let places: Vec<_> =
                    self.chain(first, "next", None)?.into_iter().map(Some).collect();
                self.with_random_links(&places)?
            }
            // A search tree may have been turned into a sorted ring.
            Shape::Tree if self.is_ring(first) => self.ring(first, "right", Some("left"))?,
            Shape::Tree | Shape::ParentTree | Shape::QuadTree => {
                self.level_order(first)?.into_iter().map(|link| self.item(link)).collect()
            }
            Shape::RandomTree => {
                let places = self.level_order(first)?;
                self.with_random_links(&places)?
            }
            Shape::NextTree => self.levels_by_next(first)?,
            Shape::NaryTree => self.nary_tree(first)?,
            Shape::Graph => self.graph(first)?,
        };
        while items.last().is_some_and(|item| item == "null") {
            items.pop();
        }
        Ok(format!("[{}]", items.join(",")))
    }

    fn item(&self, link: Link) -> String {
        let Some(node) = link else { return "null".to_owned() };
        let node = &self.table.nodes[node];
        let flag = |value: &str| u8::from(value == "true" || value == "1");
        match &node.values[..] {
            [value, is_leaf] if node.class.shape == Shape::QuadTree => {
                format!("[{},{}]", flag(is_leaf), flag(value))
            }
            [value] => value.clone(),
            values => format!("[{}]", values.join(",")),
        }
    }

    fn count(&mut self, nodes: usize) -> Result<(), String> {
        let too_many = || format!("the answer has a cycle, or more than {MOST_REPEATED} nodes");
        self.nodes_left = self.nodes_left.checked_sub(nodes).ok_or_else(too_many)?;
        Ok(())
    }

    /// The nodes along a field, up to the link `end`.
    fn chain(&mut self, first: usize, field: &str, end: Link) -> Result<Vec<usize>, String> {
        let mut nodes = vec![first];
        loop {
            let last = nodes[nodes.len() - 1];
            match self.table.link(last, field) {
                next if next == end => break,
                None => return Err(self.wrong_link(field, last, "should close the ring")),
                Some(_) if nodes.len() > self.table.nodes.len() => {
                    let value = self.table.value(last);
                    return Err(format!("the list has a cycle, through the node with {value}"));
                }
                Some(next) => nodes.push(next),
            }
        }
        self.count(nodes.len())?;
        Ok(nodes)
    }

    fn wrong_link(&self, field: &str, node: usize, fault: &str) -> String {
        format!("`{field}` of the node with {} {fault}", self.table.value(node))
    }

    fn list(&mut self, first: usize, forth: &str, back: Option<&str>) -> Items {
        let nodes = self.chain(first, forth, None)?;
        self.items_after(None, &nodes, back)
    }

    fn ring(&mut self, first: usize, forth: &str, back: Option<&str>) -> Items {
        let nodes = self.chain(first, forth, Some(first))?;
        self.items_after(nodes.last().copied(), &nodes, back)
    }

    /// `back` is the field that must lead to the node before, which for the first is `previous`.
    fn items_after(&self, mut previous: Link, nodes: &[usize], back: Option<&str>) -> Items {
        for &node in nodes {
            if let Some(back) = back.filter(|back| self.table.link(node, back) != previous) {
                return Err(self.wrong_link(back, node, "does not lead to the node before it"));
            }
            if self.table.link(node, "child").is_some() {
                return Err(self.wrong_link("child", node, "is not null"));
            }
            previous = Some(node);
        }
        Ok(nodes.iter().map(|node| self.item(Some(*node))).collect())
    }

    fn is_ring(&self, first: usize) -> bool {
        let last = self.table.link(first, "left");
        !self.table.nodes[first].class.is_universal()
            && last.is_some_and(|last| self.table.link(last, "right") == Some(first))
    }

    /// The tree's levels, with `None` for each missing child of a node.
    fn levels(&mut self, root: usize) -> Result<Vec<Vec<Link>>, String> {
        let table = self.table;
        let mut levels = vec![vec![Some(root)]];
        loop {
            let mut below = Vec::new();
            for &parent in levels[levels.len() - 1].iter().flatten() {
                let node = &table.nodes[parent];
                let children = match node.class.shape {
                    Shape::NaryTree => &node.links[..],
                    shape => &node.links[..shape.branches()],
                };
                self.count(children.iter().flatten().count())?;
                for child in children.iter().flatten() {
                    self.check_parent(*child, Some(parent))?;
                }
                below.extend(children);
            }
            if below.is_empty() {
                return self.check_parent(root, None).map(|()| levels);
            }
            if levels.len() > table.nodes.len() {
                return Err("the tree has a cycle".to_owned());
            }
            levels.push(below);
        }
    }

    fn check_parent(&self, node: usize, parent: Link) -> Result<(), String> {
        if self.table.column(node, "parent").is_none() || self.table.link(node, "parent") == parent
        {
            return Ok(());
        }
        Err(self.wrong_link("parent", node, "does not lead to its parent"))
    }

    fn level_order(&mut self, root: usize) -> Result<Vec<Link>, String> {
        Ok(self.levels(root)?.concat())
    }

    fn with_random_links(&self, places: &[Link]) -> Items {
        let indexes: HashMap<_, _> = places.iter().zip(0usize..).collect();
        let mut items = Vec::new();
        for place in places {
            let Some(node) = *place else {
                items.push("null".to_owned());
                continue;
            };
            let target = self.table.link(node, "random");
            let index = match indexes.get(&target) {
                _ if target.is_none() => "null".to_owned(),
                Some(index) => index.to_string(),
                None => return Err(self.wrong_link("random", node, "leads out of the answer")),
            };
            items.push(format!("[{},{index}]", self.table.value(node)));
        }
        Ok(items)
    }

    /// Each level as its `next` links give it, and `#` after each.
    fn levels_by_next(&mut self, root: usize) -> Items {
        let mut items = Vec::new();
        for level in self.levels(root)? {
            if let Some(leftmost) = level.into_iter().flatten().next() {
                items.extend(self.list(leftmost, "next", None)?);
                items.push("#".to_owned());
            }
        }
        Ok(items)
    }

    fn nary_tree(&mut self, root: usize) -> Items {
        let mut items = vec![self.item(Some(root))];
        for parent in self.level_order(root)?.into_iter().flatten() {
            let children = &self.table.nodes[parent].links;
            if children.contains(&None) {
                return Err(self.wrong_link("children", parent, "holds a null"));
            }
            items.push("null".to_owned());
            items.extend(children.iter().map(|child| self.item(*child)));
        }
        Ok(items)
    }

    fn graph(&mut self, first: usize) -> Items {
        let mut by_value = BTreeMap::new();
        let mut pending = vec![first];
        while let Some(node) = pending.pop() {
            let value = self.table.value(node);
            match by_value.insert((value.len(), value), node) {
                None => pending.extend(self.table.nodes[node].links.iter().flatten()),
                Some(seen) if seen == node => {}
                Some(_) => return Err(format!("the graph has two nodes with {value}")),
            }
        }
        let mut items = Vec::new();
        for (number, node) in (1usize..).zip(by_value.into_values()) {
            if self.table.value(node) != number.to_string() {
                return Err(format!("the graph has no node with {number}"));
            }
            let links = &self.table.nodes[node].links;
            let neighbours: Vec<_> = links.iter().map(|link| self.item(*link)).collect();
            items.push(format!("[{}]", neighbours.join(",")));
        }
        Ok(items)
    }
}
