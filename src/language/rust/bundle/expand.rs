//! Expands the macro calls that stand among items, to learn what they define and implement.
//!
//! The bundle holds the call as it was written. Its expansion only decides whether it is needed.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Item;

use super::cfg::Attribute;
use super::items::ItemReader;
use super::macro_rules::{self, Budget};
use super::scopes::{CRATE_PREFIX, Scopes};
use super::tree::{Expansion, ItemKind, NodeId, Tree};
use crate::syntax::rust_parser;

/// How many tokens a written call may read and write, with all the calls that it leads to.
const TOKENS_PER_CALL: usize = 500_000;

/// What each expansion costs besides, so that many tiny ones are stopped too.
const TOKENS_PER_EXPANSION: usize = 200;

/// rustc's own limit on a macro's recursion.
const DEEPEST_CALL: usize = 128;

/// Gives each call its expansion as children, and returns the scopes of the finished tree.
pub fn expand_calls(tree: &mut Tree) -> Scopes {
    let mut budgets = HashMap::new();
    loop {
        // An expansion may define or import a macro that another call waits for.
        let scopes = Scopes::new(tree);
        let mut has_changed = false;
        let mut node = 0;
        while node < tree.nodes.len() {
            if let Some(definitions) = definitions_for(tree, &scopes, node) {
                let written_call = written_call(tree, node);
                let budget = budgets.entry(written_call).or_insert(Budget(TOKENS_PER_CALL));
                let outcome = match expand(tree, node, &definitions, budget) {
                    Some(()) => Expansion::Done,
                    None => Expansion::Failed,
                };
                if let ItemKind::MacroCall(call) = &mut tree.nodes[node].kind {
                    call.expansion = outcome;
                }
                has_changed = true;
            }
            node += 1;
        }
        if !has_changed {
            return scopes;
        }
    }
}

/// The macros that a call may mean, if it is waiting and can now be expanded.
/// The list is empty for the standard library's `thread_local!`.
fn definitions_for(tree: &Tree, scopes: &Scopes, node: NodeId) -> Option<Vec<NodeId>> {
    let ItemKind::MacroCall(call) = &tree.nodes[node].kind else { return None };
    if call.expansion != Expansion::NoDefinition {
        return None;
    }
    let found = scopes.resolve(tree, tree.nodes[node].module, &call.path);
    let is_macro = |id: &NodeId| matches!(tree.nodes[*id].kind, ItemKind::Macro(_));
    let mut definitions: Vec<_> = found.nodes().filter(is_macro).collect();
    definitions.sort();
    definitions.dedup();
    let is_thread_local = call.path.last().is_some_and(|name| name == "thread_local");
    (is_thread_local || !definitions.is_empty()).then_some(definitions)
}

/// The call in the source text that led to this one.
fn written_call(tree: &Tree, call: NodeId) -> NodeId {
    tree.ancestors(call).find(|&node| tree.nodes[node].location.is_some()).unwrap_or(call)
}

fn expand(tree: &mut Tree, node: NodeId, macros: &[NodeId], budget: &mut Budget) -> Option<()> {
    let ItemKind::MacroCall(call) = &tree.nodes[node].kind else { return None };
    let arguments = call.arguments.clone();
    if macros.is_empty() {
        // `thread_local!` holds statics, and the last may lack its semicolon.
        return add_expansion(tree, node, &arguments)
            .or_else(|| add_expansion(tree, node, &quote!(#arguments;)));
    }
    budget.spend(TOKENS_PER_EXPANSION)?;
    if tree.ancestors(node).count() > DEEPEST_CALL {
        return None;
    }
    let definition = &tree.nodes[definition_in_force(tree, node, macros)?];
    let ItemKind::Macro(macro_rules) = &definition.kind else { return None };
    let own_crate = format!("{CRATE_PREFIX}{}", definition.krate);
    let arguments: Vec<_> = arguments.into_iter().collect();
    for rule in macro_rules::parse(&macro_rules.rules)? {
        if let Some(captures) = macro_rules::match_all(&rule.pattern, &arguments, budget) {
            let tokens = macro_rules::transcribe(&rule.template, &captures, &own_crate, budget)?;
            return add_expansion(tree, node, &tokens);
        }
    }
    None
}

/// Of several macros with one name, the last before the call, where that much is certain.
fn definition_in_force(tree: &Tree, call: NodeId, macros: &[NodeId]) -> Option<NodeId> {
    if let [only] = macros {
        return Some(*only);
    }
    let is_plain = |definition: &NodeId| {
        let node = &tree.nodes[*definition];
        let has_cfg = Attribute::leading(&node.code).iter().any(|attribute| attribute.is("cfg"));
        node.module == tree.nodes[call].module && node.location.is_some() && !has_cfg
    };
    let call = written_call(tree, call);
    let last = macros.iter().copied().rfind(|&definition| definition < call);
    last.filter(|_| macros.iter().all(is_plain))
}

fn add_expansion(tree: &mut Tree, call: NodeId, tokens: &TokenStream) -> Option<()> {
    rust_parser::check_depth(tokens).ok()?;
    let owner = tree.owner(call);
    let mut reader = ItemReader { tree, file: None };
    match reader.tree.nodes[owner].kind {
        ItemKind::Impl(_) => {
            for member in syn::parse2::<syn::ItemImpl>(quote!(impl T { #tokens })).ok()?.items {
                reader.add_impl_member(call, &member);
            }
        }
        ItemKind::Trait(_) => {
            for member in syn::parse2::<syn::ItemTrait>(quote!(trait T { #tokens })).ok()?.items {
                reader.add_trait_member(call, &member);
            }
        }
        _ => add_items(&mut reader, call, &syn::parse2::<syn::File>(tokens.clone()).ok()?.items),
    }
    Some(())
}

fn add_items(reader: &mut ItemReader, parent: NodeId, items: &[Item]) {
    for item in items {
        let node = reader.add_item(parent, item);
        if let Item::Mod(module) = item
            && let Some((_, inner_items)) = &module.content
            && reader.tree.is_module(node)
        {
            add_items(reader, node, inner_items);
        }
    }
}
