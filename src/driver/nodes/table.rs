//! Nodes as rows: read from LeetCode's notation, sent to a runtime, and read back from its reply.

use std::collections::{HashMap, VecDeque};
use std::fmt::Write;

use super::{NodeClass, Shape};
use crate::driver::json::Json;

/// A node's place in its table, or `None` for a null pointer.
pub type Link = Option<usize>;

#[derive(Clone)]
pub struct NodeRow {
    pub class: NodeClass,
    /// Each as JSON.
    pub values: Vec<String>,
    pub links: Vec<Link>,
    /// For a node in a reply, its place in the request, unless the solution made it.
    pub origin: Option<usize>,
}

#[derive(Clone, Default)]
pub struct NodeTable {
    pub nodes: Vec<NodeRow>,
    /// The first node with each value, among the first `indexed` nodes.
    pub(super) by_value: HashMap<(Shape, String), usize>,
    pub(super) indexed: usize,
}

impl NodeTable {
    pub fn add(&mut self, class: NodeClass, values: Vec<String>) -> usize {
        let count = if class.has_list_of_links() { 0 } else { class.links().len() };
        self.nodes.push(NodeRow { class, values, links: vec![None; count], origin: None });
        self.nodes.len() - 1
    }

    /// It is also `None` if the node has no such field.
    pub fn link(&self, node: usize, field: &str) -> Link {
        self.nodes[node].links[self.column(node, field)?]
    }

    /// Does nothing if the node has no such field.
    pub fn set_link(&mut self, node: usize, field: &str, target: Link) {
        if let Some(column) = self.column(node, field) {
            self.nodes[node].links[column] = target;
        }
    }

    pub fn column(&self, node: usize, field: &str) -> Option<usize> {
        self.nodes[node].class.links().iter().position(|name| *name == field)
    }

    pub fn value(&self, node: usize) -> &str {
        &self.nodes[node].values[0]
    }

    pub fn write_link(&self, link: Link, out: &mut String) {
        let _ = match link {
            Some(node) => write!(out, "{{\"{}\":{node}}}", self.nodes[node].class.name),
            None => write!(out, "null"),
        };
    }

    pub fn write_links(&self, links: &[Link], out: &mut String) {
        for (at, link) in links.iter().enumerate() {
            out.push_str(if at == 0 { "" } else { "," });
            self.write_link(*link, out);
        }
    }

    /// The number of rows, and then each on a line.
    pub fn to_rows(&self) -> String {
        let mut rows = format!("{}\n", self.nodes.len());
        for NodeRow { class, values, links, .. } in &self.nodes {
            let (opener, closer) = match class.links() {
                [] => ("", ""),
                _ if class.has_list_of_links() => (",[", "]"),
                _ => (",", ""),
            };
            let _ = write!(rows, "[{}{opener}", values.join(","));
            self.write_links(links, &mut rows);
            let _ = writeln!(rows, "{closer}]");
        }
        rows
    }

    /// Reads a reply's rows, each of which is the class, the origin, and the fields. It is `None`
    /// if a field holds what it cannot.
    pub fn from_rows(rows: &[&str], classes: &[NodeClass]) -> Option<Self> {
        let mut table = Self::default();
        for row in rows {
            let row = Json::parse(row)?;
            let [Json::Text(name), origin, fields @ ..] = row.items()? else { return None };
            let class = *classes.iter().find(|class| class.name == name)?;
            let (values, mut links) = fields.split_at_checked(class.values().len())?;
            // The comparison would take 2.0 for 2, and a null for the end of the structure.
            if class.is_universal() && values[0].number::<i64>().is_none() {
                return None;
            }
            if class.has_list_of_links() {
                links = if links.first()?.is_null() { &[] } else { links[0].items()? };
            } else if links.len() != class.links().len() {
                return None;
            }
            table.nodes.push(NodeRow {
                class,
                values: values.iter().map(Json::to_string).collect(),
                links: links
                    .iter()
                    .map(|link| read_link(link, rows.len()))
                    .collect::<Option<_>>()?,
                origin: origin.number(),
            });
        }
        let is_alike = |node: &NodeRow| {
            node.links.iter().flatten().all(|to| table.nodes[*to].class.shape == node.class.shape)
        };
        table.nodes.iter().all(is_alike).then_some(table)
    }

    /// This request's nodes as the solution left them, of which `reply` has those that it reached.
    pub fn updated_by(&self, reply: &Self) -> Self {
        let mut updated = self.clone();
        let mut places = Vec::new();
        for node in &reply.nodes {
            let origin = node.origin.filter(|origin| *origin < self.nodes.len());
            places.push(origin.unwrap_or_else(|| updated.add(node.class, Vec::new())));
        }
        for (node, place) in reply.nodes.iter().zip(&places) {
            let links = node.links.iter().map(|link| link.map(|to| places[to])).collect();
            updated.nodes[*place] = NodeRow { links, ..node.clone() };
        }
        updated
    }

    /// The link that a value of a reply is, if it is one.
    pub fn link_of(&self, value: &Json) -> Option<Link> {
        read_link(value, self.nodes.len())
    }
}

fn read_link(value: &Json, count: usize) -> Option<Link> {
    match value {
        Json::Object(fields) if fields.len() == 1 => {
            fields[0].1.number().filter(|node| *node < count).map(Some)
        }
        _ => value.is_null().then_some(None),
    }
}

impl NodeTable {
    /// Adds a structure and gives its first node. The outer `None` is for a wrong notation.
    pub fn read(&mut self, class: NodeClass, notation: &Json) -> Option<Link> {
        let items = if notation.is_null() { &[] } else { notation.items()? };
        if items.iter().all(Json::is_null) {
            return Some(None);
        }
        let first = self.nodes.len();
        match class.shape {
            Shape::Employee => self.add_item(class, notation).map(drop)?,
            Shape::List | Shape::DoublyLinked | Shape::Polynomial => self.add_list(class, items)?,
            Shape::Ring => {
                self.add_list(class, items)?;
                self.set_link(self.nodes.len() - 1, "next", Some(first));
            }
            Shape::RandomList => {
                self.add_list(class, items)?;
                let places: Vec<_> = (first..self.nodes.len()).map(Some).collect();
                self.set_random_links(items, &places)?;
            }
            Shape::Multilevel => self.add_levels(class, items)?,
            Shape::Tree | Shape::NextTree | Shape::ParentTree | Shape::QuadTree => {
                self.add_tree(class, items)?;
            }
            Shape::RandomTree => {
                let places = self.add_tree(class, items)?;
                self.set_random_links(items, &places)?;
            }
            Shape::NaryTree => self.add_nary_tree(class, items)?,
            Shape::Graph => self.add_graph(class, items)?,
        }
        Some(Some(first))
    }

    /// The first node of this shape with this value. If the others all differ, it stands alone.
    pub fn find(&mut self, class: NodeClass, value: &Json) -> Link {
        self.nodes.iter().find(|node| node.class.shape == class.shape)?;
        for (at, node) in self.nodes.iter().enumerate().skip(self.indexed) {
            self.by_value.entry((node.class.shape, node.values[0].clone())).or_insert(at);
        }
        self.indexed = self.nodes.len();
        let found = self.by_value.get(&(class.shape, value.to_string())).copied();
        found.or_else(|| self.add_item(class, value))
    }

    fn add_item(&mut self, class: NodeClass, item: &Json) -> Option<usize> {
        let given = match (class.shape, item.items()) {
            (Shape::QuadTree, Some([is_leaf, value])) => {
                let flag = |json: &Json| Some((json.number::<u8>()? == 1).to_string());
                return Some(self.add(class, vec![flag(value)?, flag(is_leaf)?]));
            }
            (Shape::RandomList | Shape::RandomTree, Some(pair @ [_, _])) => &pair[..1],
            (Shape::Polynomial | Shape::Employee, Some(fields)) => fields,
            _ => std::slice::from_ref(item),
        };
        if given.len() != class.values().len() {
            return None;
        }
        let mut values = Vec::new();
        for ((_, field), value) in class.values().iter().zip(given) {
            let mut written = String::new();
            field.as_type(class).write(value, &mut written).ok()?;
            values.push(written);
        }
        Some(self.add(class, values))
    }

    fn add_list(&mut self, class: NodeClass, items: &[Json]) -> Option<()> {
        let mut previous = None;
        for item in items {
            let node = self.add_item(class, item)?;
            self.set_link(node, "prev", previous);
            if let Some(previous) = previous {
                self.set_link(previous, "next", Some(node));
            }
            previous = Some(node);
        }
        Some(())
    }

    /// Each item is `[value, index]`, where the index is that of another item or null.
    fn set_random_links(&mut self, items: &[Json], places: &[Link]) -> Option<()> {
        for (item, place) in items.iter().zip(places) {
            let Some(node) = *place else { continue };
            let index = item.items()?.get(1)?;
            if !index.is_null() {
                self.set_link(node, "random", *places.get(index.number::<usize>()?)?);
            }
        }
        Some(())
    }

    /// One null ends a level. Each further null moves the next level's parent on by one.
    fn add_levels(&mut self, class: NodeClass, items: &[Json]) -> Option<()> {
        let mut parents = 0..0;
        for level in items.split(Json::is_null) {
            if level.is_empty() {
                parents.next();
                continue;
            }
            let start = self.nodes.len();
            self.add_list(class, level)?;
            if parents.end > 0 {
                self.set_link(parents.next()?, "child", Some(start));
            }
            parents = start..self.nodes.len();
        }
        Some(())
    }

    /// A tree is written level by level, with null for each missing child of a node. Gives each
    /// item's node.
    fn add_tree(&mut self, class: NodeClass, items: &[Json]) -> Option<Vec<Link>> {
        let mut open_places = VecDeque::new();
        let mut places = Vec::new();
        for item in items {
            let place = open_places.pop_front();
            if item.is_null() {
                places.push(None);
                continue;
            }
            let node = self.add_item(class, item)?;
            if !places.is_empty() {
                let (parent, column): (usize, usize) = place?;
                self.nodes[parent].links[column] = Some(node);
                self.set_link(node, "parent", Some(parent));
            }
            open_places.extend((0..class.shape.branches()).map(|column| (node, column)));
            places.push(Some(node));
        }
        Some(places)
    }

    /// The root, and then each node's children in turn, with a null before each group.
    fn add_nary_tree(&mut self, class: NodeClass, items: &[Json]) -> Option<()> {
        let mut groups = items.split(Json::is_null);
        let [root] = groups.next()? else { return None };
        let root = self.add_item(class, root)?;
        for (parent, children) in (root..).zip(groups) {
            for item in children {
                self.nodes.get(parent)?;
                let child = self.add_item(class, item)?;
                self.nodes[parent].links.push(Some(child));
            }
        }
        Some(())
    }

    /// Each node's neighbours by their values, which count from 1.
    fn add_graph(&mut self, class: NodeClass, items: &[Json]) -> Option<()> {
        let first = self.nodes.len();
        for (value, neighbours) in (1..).zip(items) {
            let node = self.add(class, vec![usize::to_string(&value)]);
            for neighbour in neighbours.items()? {
                let value = neighbour.number().filter(|value| (1..=items.len()).contains(value))?;
                self.nodes[node].links.push(Some(first + value - 1));
            }
        }
        Some(())
    }
}

impl Shape {
    /// How many of a tree's links, from the first on, lead to children.
    pub(super) fn branches(self) -> usize {
        if self == Self::QuadTree { 4 } else { 2 }
    }
}
