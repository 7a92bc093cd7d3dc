//! LeetCode's lists, trees and graphs.
//!
//! A runtime knows a node only as a row of fields, in which a link is another row's number. A
//! [`NodeTable`] is read from a case's notation, and a [`NotationWriter`] writes that back.

mod table;
mod write;

pub use table::NodeTable;
pub use write::NotationWriter;

use crate::text::words_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeClass {
    pub name: &'static str,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    List,
    /// A list whose last node leads to its first.
    Ring,
    DoublyLinked,
    /// A doubly linked list in which a node may have another list as its child.
    Multilevel,
    RandomList,
    Polynomial,
    Tree,
    /// Each node leads to the next on its level.
    NextTree,
    ParentTree,
    RandomTree,
    NaryTree,
    QuadTree,
    Graph,
    Employee,
}

pub const LIST_NODE: NodeClass = NodeClass { name: "ListNode", shape: Shape::List };
pub const TREE_NODE: NodeClass = NodeClass { name: "TreeNode", shape: Shape::Tree };

/// What `Node` may mean, each with the fields that tell it from those that follow.
const SHAPES_OF_NODE: [(&[&str], Shape); 11] = [
    (&["topleft"], Shape::QuadTree),
    (&["neighbors"], Shape::Graph),
    (&["children"], Shape::NaryTree),
    (&["random", "left"], Shape::RandomTree),
    (&["random"], Shape::RandomList),
    (&["child"], Shape::Multilevel),
    (&["parent"], Shape::ParentTree),
    (&["left", "next"], Shape::NextTree),
    (&["left"], Shape::Tree),
    (&["prev"], Shape::DoublyLinked),
    (&["next"], Shape::Ring),
];

/// The site's types, as a solution with this text would get them.
pub fn classes_for(text: &str) -> Vec<NodeClass> {
    let mut classes = vec![
        LIST_NODE,
        TREE_NODE,
        NodeClass { name: "PolyNode", shape: Shape::Polynomial },
        NodeClass { name: "Employee", shape: Shape::Employee },
    ];
    let fields = fields_of_node(text);
    let has = |field: &&str| fields.iter().any(|word| word.eq_ignore_ascii_case(field));
    if let Some(&(_, shape)) = SHAPES_OF_NODE.iter().find(|(telling, _)| telling.iter().all(has)) {
        let names = ["Node", "_Node", "NodeCopy"];
        classes.extend(names.map(|name| NodeClass { name, shape }));
    }
    classes
}

/// The words in the definition of `Node`, which is mostly in a comment, or else those after a dot.
fn fields_of_node(text: &str) -> Vec<&str> {
    let openings = [
        "class Node",
        "class _Node",
        "struct Node",
        "Node struct",
        "function Node",
        "function _Node",
    ];
    let Some(start) = openings.iter().filter_map(|opening| text.find(opening)).min() else {
        let after_dots = text.split(['.', '>']).skip(1);
        return after_dots.filter_map(|after| words_of(after).next()).collect();
    };
    let rest = &text[start..];
    let endings = ["*/", "\"\"\"", "Solution", "\nfunc ", "\nfunction ", "\nvar "];
    let end = endings.iter().filter_map(|ending| rest.find(ending)).min();
    words_of(&rest[..end.unwrap_or(rest.len())]).collect()
}

/// What LeetCode's parameters of this name mostly are.
pub fn class_by_name(parameter: &str) -> Option<NodeClass> {
    let stem = parameter.trim_end_matches(|c: char| c.is_ascii_digit() || c == 'A' || c == 'B');
    match (stem, parameter) {
        ("root" | "subRoot", _) | (_, "p" | "q") => Some(TREE_NODE),
        ("head", _) | (_, "l1" | "l2" | "list1" | "list2") => Some(LIST_NODE),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    Integer,
    Bool,
    Integers,
    Link,
    Links,
}

impl NodeClass {
    /// Whether the name means the same in every problem.
    pub fn is_universal(self) -> bool {
        self == LIST_NODE || self == TREE_NODE
    }

    /// The fields that come before the links.
    pub fn values(self) -> &'static [(&'static str, FieldType)] {
        use FieldType::{Bool, Integer, Integers};
        match self.shape {
            Shape::Polynomial => &[("coefficient", Integer), ("power", Integer)],
            Shape::QuadTree => &[("val", Bool), ("isLeaf", Bool)],
            Shape::Employee => {
                &[("id", Integer), ("importance", Integer), ("subordinates", Integers)]
            }
            _ => &[("val", Integer)],
        }
    }

    pub fn links(self) -> &'static [&'static str] {
        match self.shape {
            Shape::List | Shape::Ring | Shape::Polynomial => &["next"],
            Shape::DoublyLinked => &["prev", "next"],
            Shape::Multilevel => &["prev", "next", "child"],
            Shape::RandomList => &["next", "random"],
            Shape::Tree => &["left", "right"],
            Shape::NextTree => &["left", "right", "next"],
            Shape::ParentTree => &["left", "right", "parent"],
            Shape::RandomTree => &["left", "right", "random"],
            Shape::QuadTree => &["topLeft", "topRight", "bottomLeft", "bottomRight"],
            Shape::NaryTree => &["children"],
            Shape::Graph => &["neighbors"],
            Shape::Employee => &[],
        }
    }

    /// Whether its one field of links holds any number of them.
    pub fn has_list_of_links(self) -> bool {
        matches!(self.shape, Shape::NaryTree | Shape::Graph)
    }

    pub fn field_names(self) -> impl Iterator<Item = &'static str> {
        self.fields().into_iter().map(|(name, _)| name)
    }

    /// All its fields, in the order of a row and of the site's constructors.
    pub fn fields(self) -> Vec<(&'static str, FieldType)> {
        let link = if self.has_list_of_links() { FieldType::Links } else { FieldType::Link };
        let links = self.links().iter().map(|name| (*name, link));
        self.values().iter().copied().chain(links).collect()
    }
}
