//! What each name means in each module, through any chain of imports.
//!
//! Where rustc picks one meaning, by namespace, by shadowing or by `cfg`, a scope holds them all.
//! So the true meaning is always among a name's bindings.

use std::collections::BTreeMap;

use super::tree::{CrateId, Expansion, ItemKind, NodeId, Tree, UNKNOWN_NAMES, Visibility};

/// With a crate's number after it, this is what `$crate` expands to.
pub const CRATE_PREFIX: &str = "__crate_";

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Node(NodeId),
    /// Something outside the tree, such as the standard library's, or an enum's variant.
    Foreign,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Binding {
    pub meaning: Meaning,
    /// The definition or the import that puts the name in the module.
    pub declaration: NodeId,
    /// The module that a glob import takes the name from.
    pub glob_source: Option<NodeId>,
    pub visibility: Visibility,
}

pub struct Scopes {
    /// Indexed by the module's node.
    names: Vec<BTreeMap<String, Vec<Binding>>>,
    /// Every `macro_rules!`, by its name.
    macros: BTreeMap<String, Vec<NodeId>>,
}

/// What a path means, and the names that were looked up on the way.
#[derive(Default)]
pub struct Resolution<'a> {
    pub meanings: Vec<Meaning>,
    /// A module, and a name in it.
    pub lookups: Vec<(NodeId, &'a str)>,
}

impl Resolution<'_> {
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.meanings.iter().filter_map(|meaning| match meaning {
            Meaning::Node(node) => Some(*node),
            Meaning::Foreign => None,
        })
    }
}

impl Scopes {
    pub fn new(tree: &Tree) -> Self {
        let names = vec![BTreeMap::new(); tree.nodes.len()];
        let mut scopes = Self { names, macros: BTreeMap::new() };
        for node in 0..tree.nodes.len() {
            scopes.declare(tree, node);
        }
        scopes.follow_imports(tree);
        // Only now is it known which imports lead out of the tree.
        for node in 0..tree.nodes.len() {
            if let Some(name) = scopes.foreign_import(tree, node) {
                scopes.bind(tree, node, &name, Meaning::Foreign);
            }
        }
        scopes.follow_imports(tree);
        scopes
    }

    pub fn names_in(&self, module: NodeId) -> &BTreeMap<String, Vec<Binding>> {
        &self.names[module]
    }

    /// The bindings of a name in `module` that code in `viewer` can use.
    pub fn lookup(&self, tree: &Tree, module: NodeId, name: &str, viewer: NodeId) -> Vec<Binding> {
        let bindings = self.names.get(module).and_then(|names| names.get(name));
        let is_visible = |binding: &Binding| tree.can_see(viewer, binding.visibility);
        bindings.into_iter().flatten().copied().filter(is_visible).collect()
    }

    /// The macros that `name!` may call in `module` without an import.
    pub fn macros_in_scope(&self, tree: &Tree, module: NodeId, name: &str) -> Vec<NodeId> {
        let krate = tree.nodes[module].krate;
        let is_in_scope = |definition: &NodeId| {
            let home = tree.nodes[*definition].krate;
            let kind = &tree.nodes[*definition].kind;
            let is_exported = matches!(kind, ItemKind::Macro(rules) if rules.is_exported);
            let is_taken_in = home == krate || tree.crates[krate].macros_from.contains(&home);
            (is_exported && is_taken_in) || tree.is_within(module, macro_scope(tree, *definition))
        };
        self.macros.get(name).into_iter().flatten().copied().filter(is_in_scope).collect()
    }

    /// Resolves a path that is written in `module`.
    pub fn resolve<'a>(&self, tree: &Tree, module: NodeId, path: &'a [String]) -> Resolution<'a> {
        let mut found = Resolution::default();
        let is_absolute = path.first().is_some_and(String::is_empty);
        let Some((first, rest)) = path[usize::from(is_absolute)..].split_first() else {
            return found;
        };
        let krate = tree.crate_of(module);
        match first.as_str() {
            "crate" => found.meanings.push(Meaning::Node(krate.root)),
            "self" | "super" => self.step(tree, module, first, module, &mut found),
            _ => {
                if let Some(other) = crate_named(tree, module, first) {
                    found.meanings.push(Meaning::Node(tree.crates[other].root));
                }
                if krate.is_edition_2015 {
                    self.step(tree, krate.root, first, module, &mut found);
                }
                if !is_absolute {
                    self.step(tree, module, first, module, &mut found);
                }
                if rest.is_empty() {
                    let macros = self.macros_in_scope(tree, module, first);
                    found.meanings.extend(macros.into_iter().map(Meaning::Node));
                }
            }
        }
        for name in rest {
            for outer in std::mem::take(&mut found.meanings) {
                match outer {
                    Meaning::Node(outer) => self.step(tree, outer, name, module, &mut found),
                    Meaning::Foreign => found.meanings.push(Meaning::Foreign),
                }
            }
        }
        found
    }

    /// Adds what `name` means within `outer`.
    fn step<'a>(
        &self,
        tree: &Tree,
        outer: NodeId,
        name: &'a str,
        viewer: NodeId,
        found: &mut Resolution<'a>,
    ) {
        match name {
            "self" => found.meanings.push(Meaning::Node(outer)),
            "super" => found.meanings.push(Meaning::Node(tree.nodes[outer].module)),
            _ => {
                found.lookups.push((outer, name));
                for binding in self.lookup(tree, outer, name, viewer) {
                    if !found.meanings.contains(&binding.meaning) {
                        found.meanings.push(binding.meaning);
                    }
                }
            }
        }
    }

    fn declare(&mut self, tree: &Tree, node: NodeId) {
        let itself = Meaning::Node(node);
        match &tree.nodes[node].kind {
            ItemKind::Module(module) => self.bind(tree, node, &module.name, itself),
            ItemKind::Type(name) | ItemKind::Trait(name) | ItemKind::Alias { name, .. } => {
                self.bind(tree, node, name, itself);
            }
            ItemKind::Values(names) => {
                for name in names {
                    self.bind(tree, node, name, itself);
                }
            }
            ItemKind::Macro(rules) => {
                self.macros.entry(rules.name.clone()).or_default().push(node);
                if rules.is_exported {
                    let root = tree.crate_of(node).root;
                    self.insert(root, &rules.name, direct_binding(tree, node, itself));
                }
            }
            ItemKind::MacroCall(call) if call.expansion == Expansion::Done => {}
            ItemKind::MacroCall(_) if tree.is_module(tree.owner(node)) => {
                self.bind(tree, node, UNKNOWN_NAMES, Meaning::Foreign);
            }
            ItemKind::ExternCrate(item) => {
                let meaning = match tree.crate_of(node).dependencies.get(&item.name) {
                    Some(&dependency) => Meaning::Node(tree.crates[dependency].root),
                    None => Meaning::Foreign,
                };
                self.bind(tree, node, &item.alias, meaning);
            }
            _ => {}
        }
    }

    /// Repeats until nothing is new, since imports may depend on each other in any order.
    fn follow_imports(&mut self, tree: &Tree) {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for node in 0..tree.nodes.len() {
                for (name, binding) in self.imported_by(tree, node) {
                    has_grown |= self.insert(tree.nodes[node].module, &name, binding);
                }
            }
        }
    }

    fn imported_by(&self, tree: &Tree, node: NodeId) -> Vec<(String, Binding)> {
        let module = tree.nodes[node].module;
        let mut imported = Vec::new();
        match &tree.nodes[node].kind {
            ItemKind::Import { path, name } => {
                for meaning in self.resolve(tree, module, path).meanings {
                    imported.push((name.clone(), direct_binding(tree, node, meaning)));
                }
            }
            ItemKind::GlobImport(path) => {
                for source in self.resolve(tree, module, path).nodes() {
                    for name in self.names[source].keys() {
                        for original in self.lookup(tree, source, name, module) {
                            let binding = glob_binding(tree, node, source, original);
                            imported.push((name.clone(), binding));
                        }
                    }
                }
            }
            _ => {}
        }
        imported
    }

    /// The name under which an import brings in something from outside the tree.
    fn foreign_import(&self, tree: &Tree, node: NodeId) -> Option<String> {
        let module = tree.nodes[node].module;
        match &tree.nodes[node].kind {
            ItemKind::Import { path, name } => {
                self.resolve(tree, module, path).meanings.is_empty().then(|| name.clone())
            }
            ItemKind::GlobImport(path) => {
                let sources = self.resolve(tree, module, path);
                let is_listed = sources.nodes().any(|source| tree.is_module(source));
                (!is_listed).then(|| UNKNOWN_NAMES.to_owned())
            }
            _ => None,
        }
    }

    fn bind(&mut self, tree: &Tree, declaration: NodeId, name: &str, meaning: Meaning) {
        let binding = direct_binding(tree, declaration, meaning);
        self.insert(tree.nodes[declaration].module, name, binding);
    }

    /// Returns whether the binding is new.
    fn insert(&mut self, module: NodeId, name: &str, binding: Binding) -> bool {
        let bindings = self.names[module].entry(name.to_owned()).or_default();
        let is_new = !bindings.contains(&binding);
        if is_new {
            bindings.push(binding);
        }
        is_new
    }
}

pub fn crate_named(tree: &Tree, module: NodeId, name: &str) -> Option<CrateId> {
    let numbered = name.strip_prefix(CRATE_PREFIX).and_then(|number| number.parse().ok());
    let numbered = numbered.filter(|&id: &CrateId| id < tree.crates.len());
    numbered.or_else(|| tree.crate_of(module).dependencies.get(name).copied())
}

/// The module throughout which a macro may be called: its own, or through `#[macro_use]` an outer.
fn macro_scope(tree: &Tree, definition: NodeId) -> NodeId {
    let holds_macros_in =
        |node: &NodeId| matches!(&tree.nodes[*node].kind, ItemKind::Module(m) if !m.has_macro_use);
    tree.ancestors(definition).find(holds_macros_in).unwrap_or(tree.crate_of(definition).root)
}

fn direct_binding(tree: &Tree, declaration: NodeId, meaning: Meaning) -> Binding {
    let visibility = tree.nodes[declaration].visibility;
    Binding { meaning, declaration, glob_source: None, visibility }
}

/// A name that comes by a glob is as visible as the narrower of the glob and the original.
fn glob_binding(tree: &Tree, glob: NodeId, source: NodeId, original: Binding) -> Binding {
    let visibility = match tree.nodes[glob].visibility {
        Visibility::Within(module) if tree.can_see(module, original.visibility) => {
            Visibility::Within(module)
        }
        _ => original.visibility,
    };
    Binding { meaning: original.meaning, declaration: glob, glob_source: Some(source), visibility }
}
