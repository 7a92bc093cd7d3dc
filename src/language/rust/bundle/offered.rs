//! The macros of the crates that stay imports.
//!
//! Such a macro may call a method on a library's type, which must then be kept.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

use crate::files;
use crate::language::rust::packages::Package;
use crate::syntax::rust_parser;

/// The rules of each macro, by its name.
pub type OfferedMacros = BTreeMap<String, TokenStream>;

/// Reads the `macro_rules!` in those of a package's files that export any.
pub fn add_macros(package: &Package, macros: &mut OfferedMacros) {
    let Some(target) = package.target("lib") else { return };
    for entry in WalkDir::new(target.src_path.with_file_name("")).into_iter().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "rs")
            && let Ok(text) = files::read_text(entry.path())
            && text.contains("macro_export")
            && let Ok(code) = rust_parser::tokenize(&text)
        {
            find_macros(code, macros);
        }
    }
}

fn find_macros(code: TokenStream, macros: &mut OfferedMacros) {
    let tokens: Vec<_> = code.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match &tokens[..at] {
            [.., TokenTree::Ident(keyword), _, name] if keyword == "macro_rules" => {
                macros.entry(name.to_string()).or_default().extend(group.stream());
            }
            _ => find_macros(group.stream(), macros),
        }
    }
}
