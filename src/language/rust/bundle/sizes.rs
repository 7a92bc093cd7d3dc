//! What makes a bundle large.

use std::cmp::Reverse;

use super::prune::Kept;
use super::render;
use super::tree::{NodeId, Role, SOLUTION, Tree};
use crate::language::bundling::Part;

const LISTED_PARTS: usize = 8;

/// The modules of the compact bundle, the largest first.
pub fn largest_parts(tree: &Tree, kept: &Kept) -> Vec<Part> {
    let modules = (0..tree.nodes.len()).filter(|&node| tree.is_module(node) && kept.has(node));
    let part = |module| Part {
        name: path_of(tree, module),
        bytes: render::module_size(tree, kept, module) as u64,
        kept_by: keeper(tree, kept, module).map(|node| path_of(tree, node)),
    };
    let mut parts: Vec<_> = modules.map(part).filter(|part| part.bytes > 0).collect();
    parts.sort_by_key(|part| Reverse(part.bytes));
    parts.truncate(LISTED_PARTS);
    parts
}

/// The nearest code outside a library's module that led to it.
fn keeper(tree: &Tree, kept: &Kept, module: NodeId) -> Option<NodeId> {
    if tree.nodes[module].krate == SOLUTION {
        return None;
    }
    let is_item = |node: &NodeId| {
        !matches!(
            tree.nodes[*node].role,
            Role::Module(_) | Role::Import { .. } | Role::GlobImport(_) | Role::ImportGroup
        )
    };
    let items = tree.nodes[module].children.iter().copied().filter(is_item);
    let mut node = items.filter(|&item| kept.has(item)).min_by_key(|&item| {
        // A type or a trait brings the impls and methods that make up most of a module.
        !matches!(tree.nodes[item].role, Role::Type(_) | Role::Trait(_))
    })?;
    // Each cause was kept before its effect, so the chain ends in the solution.
    while tree.nodes[node].krate != SOLUTION {
        node = kept.cause(node)?;
        if is_item(&node) && tree.nodes[node].module != module {
            break;
        }
    }
    Some(node)
}

/// Like `cplib::graph::Graph::new`, or `solve` in the solution.
fn path_of(tree: &Tree, node: NodeId) -> String {
    let inner_names = tree.ancestors(node).filter_map(|id| own_name(tree, id));
    let mut names: Vec<_> = inner_names.map(String::as_str).collect();
    names.push(&tree.crate_of(node).name);
    names.retain(|name| !name.is_empty());
    names.reverse();
    if names.is_empty() { "the solution".to_owned() } else { names.join("::") }
}

fn own_name(tree: &Tree, node: NodeId) -> Option<&String> {
    match &tree.nodes[node].role {
        Role::Module(module) => Some(&module.name),
        Role::Type(name) | Role::Trait(name) | Role::Member(name) => Some(name),
        Role::Alias { name, .. } => Some(name),
        Role::Values(names) => names.first(),
        Role::Impl(header) => header.self_type.as_ref().or(header.trait_path.as_ref())?.last(),
        _ => None,
    }
}
