//! Finds the functions and constants whose bodies hold an impl for a type from outside them.
//! Such an impl applies even if nothing uses the function.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::tokens::{ends_with, ends_with_word};
use crate::language::rust::bundle::tree::{NodeId, Role, Tree};
use crate::syntax::rust_parser::is_mark;

pub fn holders(tree: &Tree) -> HashSet<NodeId> {
    let macros = implementing_macros(tree);
    let holds_impl = |id: &NodeId| {
        let node = &tree.nodes[*id];
        matches!(node.role, Role::Values(_) | Role::Member(_)) && has_impl(&node.code, &macros)
    };
    (0..tree.nodes.len()).filter(holds_impl).collect()
}

/// The names of the macros that make such an impl, themselves or through other macros.
fn implementing_macros(tree: &Tree) -> Vec<&str> {
    let mut names = Vec::new();
    loop {
        let known = names.len();
        for node in &tree.nodes {
            if let Role::Macro(definition) = &node.role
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
