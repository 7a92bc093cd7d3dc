//! When an impl can matter.
//!
//! No code names an impl, and dropping one may silently change which method is called, which type
//! is inferred or what happens at a drop. So an impl goes only when a type or a trait that it is
//! about goes too.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::mentions::{ends_with, ends_with_word};
use crate::language::rust::bundle::scopes::{Meaning, Scopes};
use crate::language::rust::bundle::tree::{ImplHeader, ItemKind, NamePath, NodeId, Tree};
use crate::syntax::rust_parser::is_mark;

/// Stops at aliases that lead to each other.
const DEEPEST_ALIAS: usize = 8;

/// The definitions that a name in an impl's header may mean. There are several only behind `cfg`
/// or when one shadows another.
pub type Subject = Vec<NodeId>;

pub struct ImplSubjects {
    /// The impl matters once the bundle has a definition of each.
    pub subjects: Vec<Subject>,
    /// Its trait is in the tree, so a member that nothing calls can go from both.
    pub has_own_trait: bool,
}

impl ImplSubjects {
    pub fn of(tree: &Tree, scopes: &Scopes, module: NodeId, header: &ImplHeader) -> Self {
        let resolve = |path: &NamePath| subject_of(tree, scopes, module, path, 0);
        let own_type = header.self_type.as_ref().and_then(resolve);
        let own_trait = header.trait_path.as_ref().and_then(resolve);
        let has_own_trait = own_trait.is_some();
        let mut subjects = Vec::new();
        // If a type has only one impl of a trait, rustc infers the trait's arguments from it, and
        // no code need name them. `From` always has a second impl, and so do the standard types.
        let trait_name = header.trait_path.iter().flatten().last();
        let is_from = trait_name.is_some_and(|name| name == "From" || name == "TryFrom");
        if !has_own_trait && (is_from || own_type.is_none()) {
            subjects.extend(header.trait_arguments.iter().filter_map(resolve));
        }
        subjects.extend([own_trait, own_type].into_iter().flatten());
        Self { subjects, has_own_trait }
    }
}

/// A path that may mean something outside the tree is no subject, since that is always there.
fn subject_of(
    tree: &Tree,
    scopes: &Scopes,
    module: NodeId,
    path: &NamePath,
    alias_depth: usize,
) -> Option<Subject> {
    let is_in_type_namespace =
        |node: &NodeId| !matches!(tree.nodes[*node].kind, ItemKind::Values(_) | ItemKind::Macro(_));
    let is_definition =
        |node: &NodeId| matches!(tree.nodes[*node].kind, ItemKind::Type(_) | ItemKind::Trait(_));
    let found = scopes.resolve(tree, module, path);
    let candidates: Vec<_> = found.nodes().filter(is_in_type_namespace).collect();
    if candidates.is_empty() || found.meanings.contains(&Meaning::Foreign) {
        return None;
    }
    if let [only] = candidates[..]
        && let ItemKind::Alias { target, .. } = &tree.nodes[only].kind
        && alias_depth < DEEPEST_ALIAS
    {
        let home = tree.nodes[only].module;
        return subject_of(tree, scopes, home, target.as_ref()?, alias_depth + 1);
    }
    candidates.iter().all(is_definition).then_some(candidates)
}

/// The functions and constants whose bodies hold an impl for a type from outside them. Such an impl
/// applies even if nothing uses the function.
pub fn holders(tree: &Tree) -> HashSet<NodeId> {
    let macros = implementing_macros(tree);
    let holds_impl = |id: &NodeId| {
        let node = &tree.nodes[*id];
        matches!(node.kind, ItemKind::Values(_) | ItemKind::Member(_))
            && has_impl(&node.code, &macros)
    };
    (0..tree.nodes.len()).filter(holds_impl).collect()
}

/// The names of the macros that make such an impl, themselves or through other macros.
fn implementing_macros(tree: &Tree) -> Vec<&str> {
    let mut names = Vec::new();
    loop {
        let known = names.len();
        for node in &tree.nodes {
            if let ItemKind::Macro(definition) = &node.kind
                && !names.contains(&definition.name.as_str())
                && has_impl(&definition.rules, &names)
            {
                names.push(&definition.name);
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

fn has_impl(code: &TokenStream, implementing_macros: &[&str]) -> bool {
    let mut body = Body { implementing_macros, own_types: Vec::new(), impls: Vec::new() };
    body.scan(code.clone(), false);
    body.impls.iter().any(|words| !words.iter().any(|word| body.own_types.contains(word)))
}

struct Body<'a> {
    implementing_macros: &'a [&'a str],
    /// The types and traits that it defines.
    own_types: Vec<String>,
    /// The words in each impl's header, or in the arguments of a macro that makes one.
    impls: Vec<Vec<String>>,
}

impl Body<'_> {
    fn scan(&mut self, code: TokenStream, holds_statements: bool) {
        let tokens: Vec<_> = code.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let before = &tokens[..at];
            let starts_statement = holds_statements && ends_statement(before);
            match token {
                TokenTree::Group(group) if self.calls_implementing_macro(before) => {
                    self.impls.push(group.stream().into_iter().map(|t| t.to_string()).collect());
                }
                TokenTree::Group(group) => {
                    let is_repetition = ends_with(before, "$") && holds_statements;
                    let is_rule = ends_with(before, "=>");
                    self.scan(group.stream(), is_block(token) || is_repetition || is_rule);
                }
                TokenTree::Ident(word) if word == "impl" && starts_statement => {
                    let header = tokens[at..].iter().take_while(|token| !is_block(token));
                    self.impls.push(header.map(ToString::to_string).collect());
                }
                TokenTree::Ident(word) if names_new_type(before) => {
                    self.own_types.push(word.to_string());
                }
                _ => {}
            }
        }
    }

    fn calls_implementing_macro(&self, before: &[TokenTree]) -> bool {
        let [start @ .., mark] = before else { return false };
        is_mark(mark, '!') && ends_with_word(start, self.implementing_macros)
    }
}

/// As after `struct`, or after `struct $` in a macro.
fn names_new_type(before: &[TokenTree]) -> bool {
    let before = &before[..before.len() - usize::from(ends_with(before, "$"))];
    ends_with_word(before, &["struct", "enum", "union", "trait"])
}

fn ends_statement(before: &[TokenTree]) -> bool {
    matches!(before.last(), None | Some(TokenTree::Group(_)))
        || ends_with(before, ";")
        || ends_with_word(before, &["unsafe"])
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
