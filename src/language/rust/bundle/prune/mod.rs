//! Decides which nodes a bundle keeps.
//!
//! Dropping an item can change a program that still compiles: `Deref`, a glob import or a trait's
//! default may supply another of the same name. So a node is dropped only if no kept code could
//! mean it.

mod impls;
mod mentions;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::scopes::{Binding, Meaning, Scopes, crate_named};
use super::tree::{Expansion, ItemKind, NodeId, SOLUTION, Tree, UNKNOWN_NAMES};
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
            if let ItemKind::Impl(header) = &node.kind {
                impls.insert(id, ImplSubjects::of(tree, scopes, node.module, header));
            }
        }
        Self {
            tree,
            scopes,
            extent,
            impls,
            impl_holders: impls::holders(tree),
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
        match &node.kind {
            ItemKind::Module(_) => {
                self.kept_modules.push(id);
                self.keep_name(id, UNKNOWN_NAMES, id, id);
            }
            ItemKind::Import { path, name } => {
                self.keep_path(path, id);
                // A call under the new name would not be seen as one of the offered macro.
                if let Some(old_name) = path.last().filter(|last| *last != name) {
                    self.call_offered_macro(old_name, id);
                }
            }
            ItemKind::GlobImport(path) => self.keep_path(path, id),
            // The call's children stand for its arguments and for the macro's rules.
            ItemKind::MacroCall(call) if call.expansion == Expansion::Done => {
                self.keep_path(&call.path, id);
            }
            ItemKind::ExternCrate(item) => self.keep_crate(&item.name, id),
            // A macro's rules are read for each module that calls it.
            ItemKind::Macro(_) | ItemKind::ImportGroup | ItemKind::Excluded => {}
            ItemKind::Member(name) => {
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
        let ItemKind::Macro(macro_rules) = &self.tree.nodes[definition].kind else { return };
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

/// The standard library's modules that have no trait outside the prelude.
const MODULES_WITHOUT_TRAITS: [&str; 13] = [
    "cell",
    "cmp",
    "collections",
    "fs",
    "marker",
    "mem",
    "num",
    "path",
    "ptr",
    "rc",
    "sync",
    "thread",
    "time",
];

/// The rules for nodes that code uses without looking them up: impls, members, traits whose methods
/// it calls, and macro calls.
impl Pruner<'_> {
    /// Keeps each trait that is in scope where one of its members is called, with its import.
    fn keep_traits_in_scope(&mut self) {
        for module in self.kept_modules.clone() {
            let mut viewers = self.with_inner_globs.clone();
            viewers.push(module);
            for (name, bindings) in self.scopes.names_in(module) {
                for &viewer in &viewers {
                    let mut callers = bindings.iter().filter_map(|b| self.trait_caller(b, viewer));
                    if let Some(caller) = callers.next() {
                        self.keep_name(module, name, viewer, caller);
                    }
                }
            }
        }
    }

    /// Code in `module` that may call a member of the trait that a binding means.
    fn trait_caller(&self, binding: &Binding, module: NodeId) -> Option<NodeId> {
        match binding.meaning {
            Meaning::Node(node) if matches!(self.tree.nodes[node].kind, ItemKind::Trait(_)) => {
                let members = self.tree.members(node);
                members.iter().find_map(|name| self.called_members.user_in(name, module))
            }
            Meaning::Node(_) => None,
            // The members of a foreign trait are not known, so any call may be one.
            Meaning::Foreign if self.may_import_trait(binding.declaration) => {
                self.called_members.user_in(UNKNOWN_NAMES, module)
            }
            Meaning::Foreign => None,
        }
    }

    fn may_import_trait(&self, import: NodeId) -> bool {
        let ItemKind::Import { path, .. } = &self.tree.nodes[import].kind else { return true };
        let is_without_traits = matches!(&path[..], [library, module, ..]
            if library == "std" && MODULES_WITHOUT_TRAITS.contains(&module.as_str()));
        !is_without_traits && path.last().is_some_and(|name| !name.starts_with(char::is_lowercase))
    }

    fn keep_unnamed_nodes(&mut self) {
        for node in 0..self.tree.nodes.len() {
            let is_open = !self.kept.has(node) && self.kept.has(self.tree.crate_of(node).root);
            if is_open && let Some(cause) = self.cause_to_keep(node) {
                self.keep(node, cause);
            }
        }
    }

    /// For a node of a crate that is used.
    fn cause_to_keep(&self, id: NodeId) -> Option<NodeId> {
        let node = &self.tree.nodes[id];
        let parent = node.parent?;
        let root = self.tree.crate_of(id).root;
        if self.tree.ancestors(id).any(|id| matches!(self.tree.nodes[id].kind, ItemKind::Excluded))
        {
            return None;
        }
        let is_whole = self.extent == Extent::WholeCrates;
        if node.krate == SOLUTION && (is_whole || !self.tree.for_leetcode) {
            return Some(id);
        }
        // A macro call makes all of its items or none.
        if node.location.is_none() && self.kept.has(parent) {
            return Some(parent);
        }
        if node.acts_unnamed || self.impl_holders.contains(&id) {
            return Some(root);
        }
        let owner = self.tree.owner(id);
        match &node.kind {
            // An import that nothing uses could only drag in a crate that cannot be inlined.
            ItemKind::Import { .. } | ItemKind::GlobImport(_) | ItemKind::ImportGroup => None,
            ItemKind::ExternCrate(item) => {
                let is_inlined = self.tree.crate_of(id).dependencies.contains_key(&item.name);
                (!is_inlined).then_some(root)
            }
            _ if is_whole => Some(root),
            ItemKind::Type(name)
                if node.krate == SOLUTION && self.tree.called_type.as_ref() == Some(name) =>
            {
                Some(id)
            }
            ItemKind::Impl(header) if header.trait_path.is_some() || node.krate == SOLUTION => {
                self.impl_cause(id)
            }
            ItemKind::Member(_) if node.krate == SOLUTION => self.if_kept(owner),
            ItemKind::Member(name) => self.member_cause(id, name, owner),
            ItemKind::OtherMember => self.if_kept(owner),
            ItemKind::MacroCall(call) if call.expansion == Expansion::Done => None,
            ItemKind::MacroCall(_) if self.is_inherent_impl(owner) => self.impl_cause(owner),
            ItemKind::MacroCall(_) if !self.tree.is_module(owner) => self.if_kept(owner),
            ItemKind::MacroCall(call) if call.expansion == Expansion::Failed => Some(root),
            ItemKind::MacroCall(_) => self.kept_type_named_by(id),
            _ => None,
        }
    }

    fn if_kept(&self, node: NodeId) -> Option<NodeId> {
        self.kept.has(node).then_some(node)
    }

    fn is_inherent_impl(&self, node: NodeId) -> bool {
        matches!(&self.tree.nodes[node].kind, ItemKind::Impl(header) if header.trait_path.is_none())
    }

    /// One of the impl's subjects, once all of them are kept.
    fn impl_cause(&self, block: NodeId) -> Option<NodeId> {
        let mut cause = self.tree.crate_of(block).root;
        for subject in &self.impls[&block].subjects {
            cause = subject.iter().find_map(|&definition| self.if_kept(definition))?;
        }
        Some(cause)
    }

    fn member_cause(&self, member: NodeId, name: &str, owner: NodeId) -> Option<NodeId> {
        let mut callers = self.called_members.users(name);
        if self.is_inherent_impl(owner) {
            self.impl_cause(owner)?;
            let visibility = self.tree.nodes[member].visibility;
            return callers.find(|&caller| self.tree.can_see(caller, visibility));
        }
        self.if_kept(owner)?;
        // Code outside the tree may call any member of a foreign trait.
        if self.impls.get(&owner).is_some_and(|block| !block.has_own_trait) {
            return Some(owner);
        }
        callers.chain(self.defined_members.users(name)).next()
    }

    /// A foreign macro can implement something only for what its arguments name.
    fn kept_type_named_by(&self, call: NodeId) -> Option<NodeId> {
        let node = &self.tree.nodes[call];
        let names = Mentions::in_code(&node.code).plain;
        let is_named = |id: &NodeId| match &self.tree.nodes[*id].kind {
            ItemKind::Type(name) | ItemKind::Trait(name) => names.contains(name),
            _ => false,
        };
        (0..self.tree.nodes.len()).filter(|&id| self.kept.has(id)).find(is_named)
    }
}
