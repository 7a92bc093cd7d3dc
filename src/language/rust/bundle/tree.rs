//! The solution and its libraries as one tree, whose nodes are kept or dropped whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::TokenStream;
use syn::{GenericArgument, Generics, ItemImpl, PathArguments, Type, TypeParamBound};

use super::cfg::Conditions;
use super::source::SourceFile;
use crate::language::rust::cargo::Package;

pub type FileId = usize;
pub type CrateId = usize;
pub type NodeId = usize;

/// The names between the `::`s. A path that starts with `::` has an empty first name.
pub type NamePath = Vec<String>;

/// The rules of each macro that the site offers, by its name.
pub type OfferedMacros = BTreeMap<String, TokenStream>;

pub const SOLUTION: CrateId = 0;

/// Stands for names that cannot be listed, such as those that `use std::io::*` brings in.
pub const UNKNOWN_NAMES: &str = "*";

#[derive(Default)]
pub struct Tree {
    pub files: Vec<SourceFile>,
    pub crates: Vec<Crate>,
    /// A node comes after its parent.
    pub nodes: Vec<ItemNode>,
    pub offered_macros: OfferedMacros,
    /// Of the solution, only `impl Solution` and what it uses are wanted.
    pub for_leetcode: bool,
    /// The solution's type that the site uses, though no code here names it.
    pub called_type: Option<String>,
}

#[derive(Default)]
pub struct Crate {
    /// The name of the module that it becomes.
    pub name: String,
    pub package: Option<Package>,
    pub conditions: Conditions,
    pub is_edition_2015: bool,
    /// By the names that its code knows them by. A crate that the site offers is not among them.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Its `#[macro_export]` macros.
    pub exported_macros: BTreeSet<String>,
    /// The crates whose macros it takes in by `#[macro_use]`.
    pub macros_from: Vec<CrateId>,
    /// Why it cannot be inlined, which matters only if the solution uses it.
    pub obstacle: Option<String>,
    pub root: NodeId,
}

pub struct ItemNode {
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    /// In the order of their text. A macro call's children are the items that it expands to.
    pub children: Vec<NodeId>,
    /// The module that it stands in. A crate's root stands in itself.
    pub module: NodeId,
    pub visibility: Visibility,
    /// A crate's root has none, nor has what a macro makes.
    pub location: Option<FileRange>,
    /// Its tokens, without those of its children.
    pub code: TokenStream,
    /// It matters even if nothing names it, as a `#[global_allocator]` does.
    pub acts_unnamed: bool,
    pub kind: ItemKind,
}

#[derive(Clone)]
pub struct FileRange {
    pub file: FileId,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Public,
    Within(NodeId),
}

pub enum ItemKind {
    /// Switched off by `cfg`, a test, or supplied by the site.
    Excluded,
    Module(Module),
    /// A function, a constant or a static. An `extern` block has several names.
    Values(Vec<String>),
    /// A struct, an enum or a union.
    Type(String),
    /// `target` is the outermost named type that it stands for.
    Alias {
        name: String,
        target: Option<NamePath>,
    },
    Trait(String),
    Impl(ImplHeader),
    /// A function or a constant in a trait or an impl.
    Member(String),
    /// Any other member, such as an associated type.
    OtherMember,
    Macro(MacroRules),
    /// Among items or members. A call within a function is part of that function's code.
    MacroCall(MacroCall),
    /// A `use` with braces, or a branch of one that has braces itself.
    ImportGroup,
    Import {
        path: NamePath,
        name: String,
    },
    GlobImport(NamePath),
    ExternCrate(ExternCrate),
}

pub struct Module {
    pub name: String,
    /// The file that holds its items, unless they stand in braces.
    pub file: Option<FileId>,
    pub has_macro_use: bool,
}

pub struct MacroRules {
    pub name: String,
    pub rules: TokenStream,
    pub is_exported: bool,
}

pub struct MacroCall {
    pub path: NamePath,
    pub arguments: TokenStream,
    pub expansion: Expansion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expansion {
    /// No crate in the tree defines the macro.
    NoDefinition,
    /// The call may make anything.
    Failed,
    Done,
}

pub struct ExternCrate {
    pub name: String,
    pub alias: String,
    pub has_macro_use: bool,
}

impl Tree {
    /// Adds a crate with an empty root.
    pub fn add_crate(&mut self, krate: Crate) -> CrateId {
        let id = self.crates.len();
        let root = self.nodes.len();
        self.nodes.push(ItemNode {
            krate: id,
            parent: None,
            children: Vec::new(),
            module: root,
            visibility: Visibility::Public,
            location: None,
            code: TokenStream::new(),
            acts_unnamed: false,
            kind: ItemKind::Module(Module {
                name: String::new(),
                file: None,
                has_macro_use: false,
            }),
        });
        self.crates.push(Crate { root, ..krate });
        id
    }

    /// Adds a public node with no text.
    pub fn add_node(&mut self, parent: NodeId, kind: ItemKind) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(ItemNode {
            krate: self.nodes[parent].krate,
            parent: Some(parent),
            children: Vec::new(),
            module: if self.is_module(parent) { parent } else { self.nodes[parent].module },
            visibility: Visibility::Public,
            location: None,
            code: TokenStream::new(),
            acts_unnamed: false,
            kind,
        });
        self.nodes[parent].children.push(id);
        id
    }

    pub fn crate_of(&self, node: NodeId) -> &Crate {
        &self.crates[self.nodes[node].krate]
    }

    pub fn is_module(&self, node: NodeId) -> bool {
        matches!(self.nodes[node].kind, ItemKind::Module(_))
    }

    /// The node itself, then each that holds it.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    pub fn is_within(&self, node: NodeId, outer: NodeId) -> bool {
        self.ancestors(node).any(|ancestor| ancestor == outer)
    }

    pub fn can_see(&self, module: NodeId, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(outer) => self.is_within(module, outer),
        }
    }

    /// The module, trait or impl that a node belongs to, whatever macro calls lie between.
    pub fn owner(&self, node: NodeId) -> NodeId {
        let is_call = |id: &NodeId| matches!(self.nodes[*id].kind, ItemKind::MacroCall(_));
        self.ancestors(node).skip(1).find(|id| !is_call(id)).unwrap_or(node)
    }

    /// The members of a trait or an impl, with those that macros make.
    pub fn members(&self, owner: NodeId) -> Vec<&str> {
        let mut names = Vec::new();
        for &child in &self.nodes[owner].children {
            match &self.nodes[child].kind {
                ItemKind::Member(name) => names.push(name.as_str()),
                ItemKind::MacroCall(call) if call.expansion != Expansion::Done => {
                    names.push(UNKNOWN_NAMES);
                }
                _ => names.extend(self.members(child)),
            }
        }
        names
    }

    /// The library whose exported macro a bare name means in `krate`.
    pub fn macro_exporter(&self, krate: CrateId, name: &str) -> Option<CrateId> {
        let exports = |id: &CrateId| self.crates[*id].exported_macros.contains(name);
        if krate != SOLUTION && exports(&krate) {
            return Some(krate);
        }
        self.crates[krate].macros_from.iter().copied().find(exports)
    }
}

/// `r#type` and `type` are one name.
pub fn name_of(word: &proc_macro2::Ident) -> String {
    word.to_string().trim_start_matches("r#").to_owned()
}

pub fn name_path(path: &syn::Path) -> NamePath {
    let mut names = Vec::new();
    if path.leading_colon.is_some() {
        names.push(String::new());
    }
    names.extend(path.segments.iter().map(|segment| name_of(&segment.ident)));
    names
}

/// For `impl<T> From<&Row<T>> for Grid<Cell>`: `From`, `Row` and `Grid`.
pub struct ImplHeader {
    pub trait_path: Option<NamePath>,
    pub trait_arguments: Vec<NamePath>,
    pub self_type: Option<NamePath>,
}

impl ImplHeader {
    pub fn of(block: &ItemImpl) -> Self {
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let arguments = trait_path.into_iter().flat_map(type_arguments);
        Self {
            trait_path: trait_path.map(name_path),
            trait_arguments: arguments.filter_map(|ty| outer_type(ty, &block.generics)).collect(),
            self_type: outer_type(&block.self_ty, &block.generics),
        }
    }
}

/// The outermost named type, unless it is a generic parameter.
///
/// Its arguments are left out, since code can use them without naming them: beside a lone
/// `impl Grid<Cell>`, rustc infers `Cell` for `Grid::new()`.
pub fn outer_type(ty: &Type, generics: &Generics) -> Option<NamePath> {
    match ty {
        Type::Group(group) => outer_type(&group.elem, generics),
        Type::Paren(paren) => outer_type(&paren.elem, generics),
        Type::Reference(reference) => outer_type(&reference.elem, generics),
        Type::TraitObject(object) => object.bounds.iter().find_map(trait_of_bound),
        Type::Path(named) if named.qself.is_none() => {
            let path = name_path(&named.path);
            let is_parameter = generics.type_params().any(|each| name_of(&each.ident) == path[0]);
            (!is_parameter).then_some(path)
        }
        _ => None,
    }
}

fn trait_of_bound(bound: &TypeParamBound) -> Option<NamePath> {
    match bound {
        TypeParamBound::Trait(bound) => Some(name_path(&bound.path)),
        _ => None,
    }
}

fn type_arguments(path: &syn::Path) -> impl Iterator<Item = &Type> {
    let lists = path.segments.iter().filter_map(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    });
    lists.flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
