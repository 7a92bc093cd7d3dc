//! Turns parsed items into nodes of the tree.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ForeignItem, ImplItem, Item, TraitItem, UseTree};

use super::cfg::Attribute;
use super::tree::{
    self, Expansion, ExternCrate, FileId, FileRange, ImplHeader, ItemKind, MacroCall, MacroRules,
    Module, NamePath, NodeId, Tree, UNKNOWN_NAMES, Visibility, name_of, name_path,
};

/// With one of these, the linker or the runtime uses an item that no code names.
const LINKER_ATTRIBUTES: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "link_section", "used"];

pub struct ItemReader<'a> {
    pub tree: &'a mut Tree,
    /// The file that the items stand in, unless a macro made them.
    pub file: Option<FileId>,
}

impl ItemReader<'_> {
    /// Adds an item with its members. A module's items are left to the caller.
    pub fn add_item(&mut self, parent: NodeId, item: &Item) -> NodeId {
        let code = item.to_token_stream();
        let attributes = match item {
            Item::Mod(module) => Attribute::all(&module.attrs),
            _ => Attribute::leading(&code),
        };
        let node = self.add(parent, code, role_of(item, &attributes), &attributes);
        if matches!(self.tree.nodes[node].kind, ItemKind::Excluded) {
            return node;
        }
        if let Some(visibility) = visibility_of(item) {
            self.set_visibility(node, visibility);
        }
        match item {
            Item::Mod(_) => self.tree.nodes[node].code = TokenStream::new(),
            Item::Trait(item) => {
                self.drop_body(node);
                for member in &item.items {
                    self.add_trait_member(node, member);
                }
            }
            Item::Impl(item) => {
                self.drop_body(node);
                for member in &item.items {
                    self.add_impl_member(node, member);
                }
            }
            Item::Use(item) => {
                let is_absolute = item.leading_colon.is_some();
                let start = if is_absolute { vec![String::new()] } else { Vec::new() };
                self.read_import(node, &item.tree, start);
            }
            _ => self.note_in_crate(node),
        }
        node
    }

    pub fn add_trait_member(&mut self, parent: NodeId, member: &TraitItem) {
        let kind = match member {
            TraitItem::Fn(method) => ItemKind::Member(name_of(&method.sig.ident)),
            TraitItem::Const(constant) => ItemKind::Member(name_of(&constant.ident)),
            TraitItem::Macro(call) => macro_call(&call.mac),
            _ => ItemKind::OtherMember,
        };
        self.add_member(parent, member.to_token_stream(), kind);
    }

    pub fn add_impl_member(&mut self, parent: NodeId, member: &ImplItem) {
        let kind = match member {
            ImplItem::Fn(method) => ItemKind::Member(name_of(&method.sig.ident)),
            ImplItem::Const(constant) => ItemKind::Member(name_of(&constant.ident)),
            ImplItem::Macro(call) => macro_call(&call.mac),
            _ => ItemKind::OtherMember,
        };
        let node = self.add_member(parent, member.to_token_stream(), kind);
        if let ImplItem::Fn(method) = member {
            self.set_visibility(node, &method.vis);
        }
    }

    fn add_member(&mut self, parent: NodeId, code: TokenStream, kind: ItemKind) -> NodeId {
        let attributes = Attribute::leading(&code);
        self.add(parent, code, kind, &attributes)
    }

    fn add(
        &mut self,
        parent: NodeId,
        code: TokenStream,
        kind: ItemKind,
        attributes: &[Attribute],
    ) -> NodeId {
        let is_excluded = self.tree.crate_of(parent).conditions.exclude(attributes);
        let id = self.tree.add_node(parent, if is_excluded { ItemKind::Excluded } else { kind });
        let location = self.locate(code.span().byte_range());
        let node = &mut self.tree.nodes[id];
        node.acts_unnamed = LINKER_ATTRIBUTES.iter().any(|name| has(attributes, name));
        node.location = location;
        node.code = code;
        id
    }

    fn locate(&self, range: Range<usize>) -> Option<FileRange> {
        Some(FileRange { file: self.file?, range })
    }

    /// Leaves a trait or an impl with the code before its braces.
    fn drop_body(&mut self, node: NodeId) {
        let code = &mut self.tree.nodes[node].code;
        let mut tokens: Vec<_> = std::mem::take(code).into_iter().collect();
        tokens.pop();
        code.extend(tokens);
    }

    fn set_visibility(&mut self, node: NodeId, written: &syn::Visibility) {
        let module = self.tree.nodes[node].module;
        self.tree.nodes[node].visibility = match written {
            syn::Visibility::Public(_) => Visibility::Public,
            syn::Visibility::Inherited => Visibility::Within(module),
            syn::Visibility::Restricted(to) if to.path.is_ident("self") => {
                Visibility::Within(module)
            }
            syn::Visibility::Restricted(to) if to.path.is_ident("super") => {
                Visibility::Within(self.tree.nodes[module].module)
            }
            syn::Visibility::Restricted(_) => Visibility::Within(self.tree.crate_of(node).root),
        };
    }

    /// Gives `node` its kind, and a child for each branch within braces.
    fn read_import(&mut self, node: NodeId, import: &UseTree, mut path: NamePath) {
        let (last, name) = match import {
            UseTree::Path(step) => {
                path.push(name_of(&step.ident));
                return self.read_import(node, &step.tree, path);
            }
            UseTree::Group(group) => return self.read_import_group(node, group, path),
            UseTree::Glob(_) => {
                self.tree.nodes[node].kind = ItemKind::GlobImport(path);
                return;
            }
            UseTree::Name(plain) => (&plain.ident, None),
            UseTree::Rename(renamed) => (&renamed.ident, Some(name_of(&renamed.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(name_of(last));
        }
        let name = name.unwrap_or_else(|| path[path.len() - 1].clone());
        self.tree.nodes[node].kind = ItemKind::Import { path, name };
    }

    fn read_import_group(&mut self, node: NodeId, group: &syn::UseGroup, path: NamePath) {
        if group.items.is_empty() {
            self.tree.nodes[node].kind = ItemKind::Import { path, name: "_".to_owned() };
            return;
        }
        for branch in group.items.pairs() {
            let child = self.tree.add_node(node, ItemKind::ImportGroup);
            // The range holds the comma, which goes if the branch does.
            self.tree.nodes[child].location = self.locate(branch.span().byte_range());
            self.tree.nodes[child].visibility = self.tree.nodes[node].visibility;
            self.read_import(child, branch.value(), path.clone());
        }
    }

    /// Records what an item adds to its whole crate.
    fn note_in_crate(&mut self, node: NodeId) {
        let node = &self.tree.nodes[node];
        let krate = &mut self.tree.crates[node.krate];
        match &node.kind {
            ItemKind::Macro(rules) if rules.is_exported && node.location.is_some() => {
                krate.exported_macros.insert(rules.name.clone());
            }
            ItemKind::ExternCrate(item) => {
                let Some(&dependency) = krate.dependencies.get(&item.name) else { return };
                krate.dependencies.insert(item.alias.clone(), dependency);
                if item.has_macro_use {
                    krate.macros_from.push(dependency);
                }
            }
            _ => {}
        }
    }
}

fn role_of(item: &Item, attributes: &[Attribute]) -> ItemKind {
    let has_macro_use = has(attributes, "macro_use");
    match item {
        Item::Fn(item) => ItemKind::Values(vec![name_of(&item.sig.ident)]),
        Item::Const(item) => ItemKind::Values(vec![name_of(&item.ident)]),
        Item::Static(item) => ItemKind::Values(vec![name_of(&item.ident)]),
        Item::ForeignMod(block) => ItemKind::Values(block.items.iter().map(foreign_name).collect()),
        Item::Struct(item) => ItemKind::Type(name_of(&item.ident)),
        Item::Enum(item) => ItemKind::Type(name_of(&item.ident)),
        Item::Union(item) => ItemKind::Type(name_of(&item.ident)),
        Item::Type(item) => ItemKind::Alias {
            name: name_of(&item.ident),
            target: tree::outer_type(&item.ty, &item.generics),
        },
        Item::Trait(item) => ItemKind::Trait(name_of(&item.ident)),
        Item::Impl(item) => ItemKind::Impl(ImplHeader::of(item)),
        Item::Mod(item) => {
            ItemKind::Module(Module { name: name_of(&item.ident), file: None, has_macro_use })
        }
        Item::Macro(item) => match &item.ident {
            Some(name) => ItemKind::Macro(MacroRules {
                name: name_of(name),
                rules: item.mac.tokens.clone(),
                is_exported: has(attributes, "macro_export"),
            }),
            None => macro_call(&item.mac),
        },
        Item::Use(_) => ItemKind::ImportGroup,
        Item::ExternCrate(item) => ItemKind::ExternCrate(ExternCrate {
            name: name_of(&item.ident),
            alias: name_of(item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias)),
            has_macro_use,
        }),
        _ => ItemKind::Values(vec![UNKNOWN_NAMES.to_owned()]),
    }
}

fn macro_call(call: &syn::Macro) -> ItemKind {
    ItemKind::MacroCall(MacroCall {
        path: name_path(&call.path),
        arguments: call.tokens.clone(),
        expansion: Expansion::NoDefinition,
    })
}

fn foreign_name(item: &ForeignItem) -> String {
    match item {
        ForeignItem::Fn(item) => name_of(&item.sig.ident),
        ForeignItem::Static(item) => name_of(&item.ident),
        _ => UNKNOWN_NAMES.to_owned(),
    }
}

fn visibility_of(item: &Item) -> Option<&syn::Visibility> {
    match item {
        Item::Const(item) => Some(&item.vis),
        Item::Enum(item) => Some(&item.vis),
        Item::ExternCrate(item) => Some(&item.vis),
        Item::Fn(item) => Some(&item.vis),
        Item::Mod(item) => Some(&item.vis),
        Item::Static(item) => Some(&item.vis),
        Item::Struct(item) => Some(&item.vis),
        Item::Trait(item) => Some(&item.vis),
        Item::Type(item) => Some(&item.vis),
        Item::Union(item) => Some(&item.vis),
        Item::Use(item) => Some(&item.vis),
        _ => None,
    }
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.is(name))
}
