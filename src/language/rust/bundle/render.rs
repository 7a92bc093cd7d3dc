//! Writes the kept nodes out, the solution first and then each library as a module, and tells what
//! makes that large.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{self, Layout};
use super::prune::Kept;
use super::rewrite::{self, exported_name};
use super::source::SourceFile;
use super::tree::{CrateId, ExternCrate, ItemKind, Module, NodeId, SOLUTION, Tree, Visibility};
use crate::files::shown;
use crate::language::bundling::BundlePart;

/// The error says what cannot be inlined.
pub fn bundle(tree: &Tree, kept: &Kept, layout: Layout) -> Result<String, String> {
    let used: Vec<_> =
        (0..tree.crates.len()).filter(|&id| kept.has(tree.crates[id].root)).collect();
    if let Some(obstacle) = used.iter().find_map(|&id| tree.crates[id].obstacle.as_ref()) {
        return Err(format!(
            "{obstacle}, so it cannot be inlined; \
             do without it, or bundle for a judge that offers it"
        ));
    }
    let mut renderer = Renderer::new(tree, kept, true);
    let mut out = renderer.module_body(tree.crates[SOLUTION].root);
    let mut libraries = String::new();
    for &id in used.iter().rev().filter(|&&id| id != SOLUTION) {
        let krate = &tree.crates[id];
        let notice = krate.package.as_ref().map(layout::licence_notice).unwrap_or_default();
        let body = layout.apply(renderer.module_body(krate.root));
        libraries += &format!(
            "\n{notice}#[allow(warnings)]\nmod {} {{\n{}\n{}}}\n",
            krate.name,
            body.trim_matches('\n'),
            macro_exports(tree, kept, id)
        );
    }
    if let Some(obstacle) = renderer.obstacle {
        return Err(obstacle);
    }
    for item in &renderer.extern_crates {
        if !out.contains(item) {
            out += &format!("\n{item}\n");
        }
    }
    Ok(out + &libraries)
}

/// The compact size of a module's own items, without its modules.
fn module_size(tree: &Tree, kept: &Kept, module: NodeId) -> usize {
    let body = Renderer::new(tree, kept, false).module_body(module);
    if tree.nodes[module].krate == SOLUTION {
        body.len()
    } else {
        Layout::Compact.apply(body).len()
    }
}

/// Imports that give a library's exported macros their old paths.
fn macro_exports(tree: &Tree, kept: &Kept, id: CrateId) -> String {
    let krate = &tree.crates[id];
    let mut lines = BTreeSet::new();
    for (node_id, node) in tree.nodes.iter().enumerate() {
        if let ItemKind::Macro(rules) = &node.kind
            && node.krate == id
            && kept.has(node_id)
            && rules.is_exported
            && krate.exported_macros.contains(&rules.name)
        {
            let exported = exported_name(krate, &rules.name);
            lines.insert(format!("pub use crate::{exported} as {};\n", rules.name));
        }
    }
    lines.into_iter().collect()
}

struct Renderer<'a> {
    tree: &'a Tree,
    kept: &'a Kept,
    with_inner_modules: bool,
    out: String,
    /// The libraries' `extern crate` items, which have their full effect only in the root.
    extern_crates: BTreeSet<String>,
    /// The first thing in the kept code that cannot be inlined.
    obstacle: Option<String>,
}

impl<'a> Renderer<'a> {
    fn new(tree: &'a Tree, kept: &'a Kept, with_inner_modules: bool) -> Self {
        let extern_crates = BTreeSet::new();
        Self { tree, kept, with_inner_modules, out: String::new(), extern_crates, obstacle: None }
    }

    /// The text of a module's file, or all of a module that has no file.
    fn module_body(&mut self, module: NodeId) -> String {
        let start = self.out.len();
        match self.tree.nodes[module].kind {
            ItemKind::Module(Module { file: Some(file), .. }) => {
                let file = &self.tree.files[file];
                self.write_with_children(module, file, 0..file.text.len());
            }
            _ => self.write_node(module),
        }
        self.out.split_off(start)
    }

    fn write_node(&mut self, id: NodeId) {
        let node = &self.tree.nodes[id];
        let Some(location) = &node.location else { return };
        let file = &self.tree.files[location.file];
        let range = location.range.clone();
        match &node.kind {
            ItemKind::ExternCrate(item) => self.write_extern_crate(id, item, &file.text[range]),
            ItemKind::Module(module) if module.file.is_some() => {
                self.write_text(id, file, range.start..range.end - ";".len());
                self.out += " {\n";
                let body = self.module_body(id);
                self.out += body.trim_matches('\n');
                self.out += "\n}";
            }
            _ => self.write_with_children(id, file, range),
        }
    }

    fn write_with_children(&mut self, id: NodeId, file: &SourceFile, range: Range<usize>) {
        let tree = self.tree;
        // Of the user's own code a test goes alone, and the comments above it stay.
        let drops_comments = tree.nodes[id].krate != SOLUTION || tree.for_leetcode;
        let mut written = range.start;
        for &child in &tree.nodes[id].children {
            let Some(location) = &tree.nodes[child].location else { continue };
            if self.kept.has(child) && (self.with_inner_modules || !tree.is_module(child)) {
                self.write_text(id, file, written..location.range.start);
                self.write_node(child);
            } else {
                let cut = layout::cut_start(&file.text, written, &location.range, drops_comments);
                self.write_text(id, file, written..cut);
            }
            written = location.range.end;
        }
        self.write_text(id, file, written..range.end);
    }

    /// Writes a range that is the node's own and none of its children's.
    fn write_text(&mut self, id: NodeId, file: &SourceFile, range: Range<usize>) {
        let mut written = range.start;
        for edit in rewrite::edits(self.tree, id, file, &range) {
            self.write_unedited(file, written..edit.range.start);
            self.out += &edit.text;
            written = edit.range.end;
            // What is dropped takes its line with it, if it had that to itself.
            let unindented = self.out.trim_end_matches([' ', '\t']);
            let starts_line = unindented.is_empty() || unindented.ends_with('\n');
            if starts_line && file.text[written..range.end].starts_with('\n') {
                self.out.truncate(unindented.len());
                written += 1;
            }
        }
        self.write_unedited(file, written..range.end);
    }

    fn write_unedited(&mut self, file: &SourceFile, range: Range<usize>) {
        if let Some(name) = rewrite::include_left_in(file, &range) {
            self.obstacle.get_or_insert(format!(
                "{} has an `{name}!` whose file cannot be told or read; give it a plain path",
                shown(&file.path)
            ));
        }
        self.out += &file.text[range];
    }

    fn write_extern_crate(&mut self, id: NodeId, item: &ExternCrate, as_written: &str) {
        let ExternCrate { name, alias, has_macro_use } = item;
        let node = &self.tree.nodes[id];
        let krate = self.tree.crate_of(id);
        let is_private = node.visibility == Visibility::Within(node.module);
        let visibility = if is_private { "" } else { "pub " };
        if let Some(&dependency) = krate.dependencies.get(name) {
            let module = &self.tree.crates[dependency].name;
            let is_beside_module = node.krate == SOLUTION && node.module == krate.root;
            if !is_beside_module || alias != module {
                self.out += &format!("{visibility}use crate::{module} as {alias};");
            }
        } else if node.krate == SOLUTION {
            self.out += as_written;
        } else {
            self.out += &format!("{visibility}extern crate {name} as {alias};");
            if name != "std" && name != "core" {
                let takes_macros = *has_macro_use && name != "alloc";
                let attribute = if takes_macros { "#[macro_use]\n" } else { "" };
                self.extern_crates.insert(format!("{attribute}extern crate {name};"));
            }
        }
    }
}

const LISTED_PARTS: usize = 8;

/// The modules of the compact bundle, the largest first.
pub fn largest_parts(tree: &Tree, kept: &Kept) -> Vec<BundlePart> {
    let modules = (0..tree.nodes.len()).filter(|&node| tree.is_module(node) && kept.has(node));
    let part = |module| BundlePart {
        name: path_of(tree, module),
        bytes: module_size(tree, kept, module) as u64,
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
            tree.nodes[*node].kind,
            ItemKind::Module(_)
                | ItemKind::Import { .. }
                | ItemKind::GlobImport(_)
                | ItemKind::ImportGroup
        )
    };
    let items = tree.nodes[module].children.iter().copied().filter(is_item);
    let mut node = items.filter(|&item| kept.has(item)).min_by_key(|&item| {
        // A type or a trait brings the impls and methods that make up most of a module.
        !matches!(tree.nodes[item].kind, ItemKind::Type(_) | ItemKind::Trait(_))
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
    match &tree.nodes[node].kind {
        ItemKind::Module(module) => Some(&module.name),
        ItemKind::Type(name) | ItemKind::Trait(name) | ItemKind::Member(name) => Some(name),
        ItemKind::Alias { name, .. } => Some(name),
        ItemKind::Values(names) => names.first(),
        ItemKind::Impl(header) => header.self_type.as_ref().or(header.trait_path.as_ref())?.last(),
        _ => None,
    }
}
