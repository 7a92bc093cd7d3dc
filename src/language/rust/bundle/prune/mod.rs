//! Decides which nodes a bundle keeps.
//!
//! Dropping an item can change a program that still compiles: `Deref`, a glob import or a trait's
//! default may supply another of the same name. So a node is dropped only if no kept code could
//! mean it. This file follows names to their definitions, and `unnamed` has the rules for what
//! is used without being looked up.

mod impls;
mod mentions;
mod nested_impls;
mod tokens;
mod unnamed;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::scopes::{Meaning, Scopes, crate_named};
use super::tree::{Expansion, NodeId, Role, SOLUTION, Tree, UNKNOWN_NAMES};
use impls::ImplSubjects;
use mentions::Mentions;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    UsedItems,
    /// All of each crate that is used.
    WholeCrates,
}

/// For each kept node, the node that made it needed. The solution's own code is its own cause.
pub struct Kept {
    causes: Vec<Option<NodeId>>,
}

impl Kept {
    pub fn has(&self, node: NodeId) -> bool {
        self.causes[node].is_some()
    }

    pub fn cause(&self, node: NodeId) -> Option<NodeId> {
        self.causes[node]
    }
}

pub fn prune(tree: &Tree, scopes: &Scopes, extent: Extent) -> Kept {
    let mut pruner = Pruner::new(tree, scopes, extent);
    let root = tree.crates[SOLUTION].root;
    pruner.keep(root, root);
    loop {
        while let Some(node) = pruner.unread.pop_front() {
            pruner.read(node);
        }
        let macro_calls = pruner.called_macros.len();
        pruner.keep_qualified_names();
        pruner.keep_traits_in_scope();
        pruner.keep_unnamed_nodes();
        // A kept macro that another module now calls adds mentions, though no node.
        if pruner.unread.is_empty() && pruner.called_macros.len() == macro_calls {
            return pruner.kept;
        }
    }
}

/// For each name, the modules whose kept code uses it, each with the first node that does.
#[derive(Default)]
struct Uses(BTreeMap<String, BTreeMap<NodeId, NodeId>>);

impl Uses {
    fn add(&mut self, name: &str, module: NodeId, user: NodeId) {
        self.0.entry(name.to_owned()).or_default().entry(module).or_insert(user);
    }

    fn users(&self, name: &str) -> impl Iterator<Item = NodeId> {
        self.0.get(name).into_iter().flat_map(|users| users.values().copied())
    }

    fn user_in(&self, name: &str, module: NodeId) -> Option<NodeId> {
        self.0.get(name)?.get(&module).copied()
    }
}

struct Pruner<'a> {
    tree: &'a Tree,
    scopes: &'a Scopes,
    extent: Extent,
    impls: HashMap<NodeId, ImplSubjects>,
    /// The functions and constants whose bodies hold an impl that applies outside them.
    impl_holders: HashSet<NodeId>,
    kept: Kept,
    kept_modules: Vec<NodeId>,
    /// Kept nodes whose own mentions are yet to be followed.
    unread: VecDeque<NodeId>,
    plain_names: Uses,
    qualified_names: Uses,
    /// Any call also counts as one of `UNKNOWN_NAMES`.
    called_members: Uses,
    /// A trait must keep a member that kept code implements, and its impls one that it declares.
    defined_members: Uses,
    /// The modules in which some function has a glob import of its own.
    with_inner_globs: Vec<NodeId>,
    /// A module, a name in it, and the module that looked it up.
    looked_up: HashSet<(NodeId, String, NodeId)>,
    /// A macro, and a module that calls it.
    called_macros: HashSet<(NodeId, NodeId)>,
    called_offered_macros: HashSet<(String, NodeId)>,
}

impl<'a> Pruner<'a> {
    fn new(tree: &'a Tree, scopes: &'a Scopes, extent: Extent) -> Self {
        let mut impls = HashMap::new();
        for (id, node) in tree.nodes.iter().enumerate() {
            if let Role::Impl(header) = &node.role {
                impls.insert(id, ImplSubjects::of(tree, scopes, node.module, header));
            }
        }
        Self {
            tree,
            scopes,
            extent,
            impls,
            impl_holders: nested_impls::holders(tree),
            kept: Kept { causes: vec![None; tree.nodes.len()] },
            kept_modules: Vec::new(),
            unread: VecDeque::new(),
            plain_names: Uses::default(),
            qualified_names: Uses::default(),
            called_members: Uses::default(),
            defined_members: Uses::default(),
            with_inner_globs: Vec::new(),
            looked_up: HashSet::new(),
            called_macros: HashSet::new(),
            called_offered_macros: HashSet::new(),
        }
    }

    /// Keeps a node and all that holds it.
    fn keep(&mut self, node: NodeId, cause: NodeId) {
        for outer in self.tree.ancestors(node) {
            if self.kept.has(outer) {
                break;
            }
            self.kept.causes[outer] = Some(cause);
            self.unread.push_back(outer);
        }
    }

    /// Follows what a newly kept node mentions.
    fn read(&mut self, id: NodeId) {
        let node = &self.tree.nodes[id];
        match &node.role {
            Role::Module(_) => {
                self.kept_modules.push(id);
                self.keep_name(id, UNKNOWN_NAMES, id, id);
            }
            Role::Import { path, name } => {
                self.keep_path(path, id);
                // A call under the new name would not be seen as one of the offered macro.
                if let Some(old_name) = path.last().filter(|last| *last != name) {
                    self.call_offered_macro(old_name, id);
                }
            }
            Role::GlobImport(path) => self.keep_path(path, id),
            // The call's children stand for its arguments and for the macro's rules.
            Role::MacroCall(call) if call.expansion == Expansion::Done => {
                self.keep_path(&call.path, id);
            }
            Role::ExternCrate(item) => self.keep_crate(&item.name, id),
            // A macro's rules are read for each module that calls it.
            Role::Macro(_) | Role::ImportGroup | Role::Excluded => {}
            Role::Member(name) => {
                if !self.is_inherent_impl(self.tree.owner(id)) {
                    self.defined_members.add(name, node.module, id);
                }
                let mut mentions = Mentions::in_code(&node.code);
                mentions.defined.remove(name);
                self.follow(&mentions, id);
            }
            _ => self.follow(&Mentions::in_code(&node.code), id),
        }
    }

    fn follow(&mut self, mentions: &Mentions, user: NodeId) {
        let module = self.tree.nodes[user].module;
        if mentions.has_glob_import && !self.with_inner_globs.contains(&module) {
            self.with_inner_globs.push(module);
        }
        for name in &mentions.qualified {
            self.qualified_names.add(name, module, user);
        }
        for name in &mentions.members {
            self.called_members.add(name, module, user);
            self.called_members.add(UNKNOWN_NAMES, module, user);
        }
        for name in &mentions.defined {
            self.defined_members.add(name, module, user);
        }
        for name in &mentions.path_starts {
            self.keep_crate(name, user);
        }
        for name in &mentions.plain {
            self.plain_names.add(name, module, user);
            self.use_name(module, name, user);
        }
        for name in &mentions.macros {
            for definition in self.scopes.macros_in_scope(self.tree, module, name) {
                self.call_macro(definition, user);
            }
            self.call_offered_macro(name, user);
        }
        // The standard `write!` and `writeln!` call this method on whatever they are given.
        if mentions.macros.contains("write") || mentions.macros.contains("writeln") {
            self.called_members.add("write_fmt", module, user);
        }
    }

    /// A name after `::` may be in any kept module, since the path to that module is kept too.
    /// So may any name at all beside a glob import that no scope lists.
    fn keep_qualified_names(&mut self) {
        for module in self.kept_modules.clone() {
            for name in self.scopes.names_in(module).keys() {
                let mut users: Vec<_> = self.qualified_names.users(name).collect();
                for &importer in &self.with_inner_globs {
                    users.extend(self.plain_names.user_in(name, importer));
                }
                for user in users {
                    self.use_name(module, name, user);
                }
            }
        }
    }

    /// Keeps what code in `user` may mean by a name in `module`.
    fn use_name(&mut self, module: NodeId, name: &str, user: NodeId) {
        let viewer = self.tree.nodes[user].module;
        self.keep_name(module, name, viewer, user);
        for binding in self.scopes.lookup(self.tree, module, name, viewer) {
            if let Meaning::Node(node) = binding.meaning {
                self.call_macro(node, user);
            }
        }
    }

    /// Keeps every declaration of a name that `viewer` can see, and the imports that lead to it.
    fn keep_name(&mut self, module: NodeId, name: &str, viewer: NodeId, cause: NodeId) {
        let bindings = self.scopes.lookup(self.tree, module, name, viewer);
        if bindings.is_empty() || !self.looked_up.insert((module, name.to_owned(), viewer)) {
            return;
        }
        for binding in bindings {
            self.keep(binding.declaration, cause);
            if let Some(source) = binding.glob_source {
                self.keep_name(source, name, module, cause);
            }
        }
    }

    fn keep_path(&mut self, path: &[String], user: NodeId) {
        let viewer = self.tree.nodes[user].module;
        let found = self.scopes.resolve(self.tree, viewer, path);
        for &(outer, name) in &found.lookups {
            self.keep(outer, user);
            self.keep_name(outer, name, viewer, user);
        }
        for node in found.nodes() {
            self.keep(node, user);
        }
    }

    fn keep_crate(&mut self, name: &str, user: NodeId) {
        if let Some(krate) = crate_named(self.tree, user, name) {
            self.keep(self.tree.crates[krate].root, user);
        }
    }

    /// Does nothing unless `definition` is a macro. A macro's names are looked up at its call.
    fn call_macro(&mut self, definition: NodeId, caller: NodeId) {
        let Role::Macro(macro_rules) = &self.tree.nodes[definition].role else { return };
        if self.called_macros.insert((definition, self.tree.nodes[caller].module)) {
            self.keep(definition, caller);
            let mentions = Mentions::in_macro_rules(&macro_rules.rules);
            for name in &mentions.path_starts {
                self.keep_crate(name, definition);
            }
            self.follow(&mentions, caller);
        }
    }

    fn call_offered_macro(&mut self, name: &str, caller: NodeId) {
        let Some(rules) = self.tree.offered_macros.get(name) else { return };
        if self.called_offered_macros.insert((name.to_owned(), self.tree.nodes[caller].module)) {
            self.follow(&Mentions::in_macro_rules(rules), caller);
        }
    }
}
