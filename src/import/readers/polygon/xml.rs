//! Finds elements in a problem.xml by their paths, like `assets/checker`.

use anyhow::{Result, anyhow, ensure};
use roxmltree::Document;

/// The parser recurses, so a deeper document could overflow the stack.
const DEEPEST: usize = 100;

pub type Node<'a> = roxmltree::Node<'a, 'a>;

pub fn parse(xml: &str) -> Result<Document<'_>> {
    ensure!(nesting(xml) <= DEEPEST, "its problem.xml is nested more than {DEEPEST} deep");
    Document::parse(xml).map_err(|flaw| anyhow!("its problem.xml is not valid XML: {flaw}"))
}

fn nesting(xml: &str) -> usize {
    let mut depth = 0usize;
    let mut deepest = 0;
    for tag in xml.split('<').skip(1) {
        let is_leaf = tag.starts_with(['?', '!']) || tag.trim_end().ends_with("/>");
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !is_leaf {
            depth += 1;
        }
        deepest = deepest.max(depth);
    }
    deepest
}

pub fn find_all<'a>(node: Node<'a>, path: &str) -> Vec<Node<'a>> {
    let mut nodes = vec![node];
    for name in path.split('/') {
        let children = nodes.iter().flat_map(Node::children);
        nodes = children.filter(|child| child.has_tag_name(name)).collect();
    }
    nodes
}

pub fn find<'a>(node: Node<'a>, path: &str) -> Option<Node<'a>> {
    find_all(node, path).first().copied()
}

/// The element whose `attribute` has this value, or else the first at the path.
pub fn find_preferring<'a>(
    node: Node<'a>,
    path: &str,
    attribute: &str,
    value: &str,
) -> Option<Node<'a>> {
    let nodes = find_all(node, path);
    let preferred = nodes.iter().find(|node| node.attribute(attribute) == Some(value));
    preferred.or(nodes.first()).copied()
}

pub fn text_at<'a>(node: Node<'a>, path: &str) -> Option<&'a str> {
    find(node, path)?.text().map(str::trim)
}
