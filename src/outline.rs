//! Quick facts about a source file that are needed before it is compiled.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::files;
use crate::text::lexer::Token::{self, Mark, Text, Word};
use crate::text::lexer::scan;

/// The paths, relative to a file's folder, that it takes in by `mod` or `include`.
fn taken_in(tokens: &[Token], is_rust: bool) -> Vec<PathBuf> {
    let (mut paths, mut path_attribute) = (Vec::new(), None);
    // For each open brace, the inline module that it belongs to, or "".
    let mut inside: Vec<&str> = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at..] {
            [Mark('['), Word("path"), Mark('='), Text(path), ..] => path_attribute = Some(path),
            [Word("mod"), Word(name), Mark(';'), ..] if is_rust => {
                let dir: PathBuf = inside.iter().collect();
                match path_attribute.take() {
                    Some(path) => paths.push(dir.join(path)),
                    None => paths
                        .extend([dir.join(format!("{name}.rs")), dir.join(name).join("mod.rs")]),
                }
            }
            [Word("include"), Mark('!'), Mark('('), Text(path), ..]
            | [Mark('#'), Word("include"), Text(path), ..] => paths.push(path.into()),
            [Mark('{'), ..] => inside.push(if let [.., Word("mod"), Word(name)] = tokens[..at] {
                name
            } else {
                ""
            }),
            [Mark('}'), ..] => _ = inside.pop(),
            _ => {}
        }
    }
    paths
}

/// The files that a program takes in directly. They need not exist.
pub fn files_taken_in(path: &Path, is_rust: bool) -> Vec<PathBuf> {
    let text = files::read_text(path).unwrap_or_default();
    if !text.contains("mod") && !text.contains("include") {
        return Vec::new();
    }
    taken_in(&scan(&text), is_rust)
        .into_iter()
        .map(|name| path.with_file_name(name))
        .filter(|other| other != path)
        .collect()
}

/// The names that a Rust crate, with all its modules, uses as other crates' names may be used.
pub fn outside_names(root: &Path) -> BTreeSet<String> {
    let (mut names, mut own_modules) = (BTreeSet::new(), HashSet::new());
    let (mut waiting, mut seen) = (vec![root.to_owned()], HashSet::new());
    while let Some(path) = waiting.pop() {
        let Some(text) = path
            .canonicalize()
            .ok()
            .filter(|real| seen.insert(real.clone()))
            .and_then(|_| files::read_text(&path).ok())
        else {
            continue;
        };
        let tokens = scan(&text);
        for at in 0..tokens.len() {
            let continues_path =
                matches!(tokens[..at], [.., Word(_) | Mark('>'), Mark(':'), Mark(':')])
                    && !matches!(tokens[..at], [.., Word("use"), _, _]);
            match tokens[at..] {
                [Word("mod"), Word(name), ..] if path == root => {
                    _ = own_modules.insert(name.to_owned())
                }
                [Word("use" | "crate"), Word(name), ..] => _ = names.insert(name.to_owned()),
                [Word(name), Mark(':'), Mark(':'), ..] if !continues_path => {
                    _ = names.insert(name.to_owned())
                }
                _ => {}
            }
        }
        // Whether a file's modules lie beside it or below its name depends on how it was reached.
        let below = path.with_extension("");
        waiting.extend(
            taken_in(&tokens, true)
                .into_iter()
                .flat_map(|name| [path.with_file_name(&name), below.join(name)]),
        );
    }
    names.retain(|name| !own_modules.contains(name));
    names
}

/// Whether Rust source is as LeetCode's editor has it: `impl Solution`, and no `main`.
pub fn is_leetcode_style(text: &str) -> bool {
    if !text.contains("Solution") {
        return false;
    }
    let tokens = scan(text);
    has_impl_solution(&tokens) && !has_words(&tokens, "fn", "main")
}

pub fn has_impl_solution(tokens: &[Token]) -> bool {
    has_words(tokens, "impl", "Solution")
}

fn has_words(tokens: &[Token], first: &str, second: &str) -> bool {
    tokens.windows(2).any(|pair| pair == [Word(first), Word(second)])
}
