//! Finds elements in a problem.xml by their paths, like `assets/checker`.

use anyhow::{Result, anyhow, ensure};
use roxmltree::Document;

/// The parser recurses, so a deeper document could overflow the stack.
const DEEPEST: usize = 100;

pub type Element<'a> = roxmltree::Node<'a, 'a>;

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

pub fn find_all<'a>(element: Element<'a>, path: &str) -> Vec<Element<'a>> {
    let mut elements = vec![element];
    for name in path.split('/') {
        let children = elements.iter().flat_map(Element::children);
        elements = children.filter(|child| child.has_tag_name(name)).collect();
    }
    elements
}

pub fn find<'a>(element: Element<'a>, path: &str) -> Option<Element<'a>> {
    find_all(element, path).first().copied()
}

/// The element whose `attribute` has this value, or else the first at the path.
pub fn find_preferring<'a>(
    element: Element<'a>,
    path: &str,
    attribute: &str,
    value: &str,
) -> Option<Element<'a>> {
    let elements = find_all(element, path);
    let preferred = elements.iter().find(|element| element.attribute(attribute) == Some(value));
    preferred.or(elements.first()).copied()
}

pub fn text_at<'a>(element: Element<'a>, path: &str) -> Option<&'a str> {
    find(element, path)?.text().map(str::trim)
}
