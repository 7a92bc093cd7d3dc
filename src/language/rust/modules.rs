//! Quick facts about a Rust crate that are needed before it is compiled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files;
use crate::language::imports::follow;
use crate::text::lexer::Token::{self, Mark, Text, Word};
use crate::text::lexer::scan;

/// The files that a crate takes in by `mod` or `include!`. They need not exist.
pub fn files(root: &Path) -> Vec<PathBuf> {
    follow(root, |path, text| {
        if !text.contains("mod") && !text.contains("include") {
            return Vec::new();
        }
        let mut paths = Vec::new();
        for name in taken_in(&scan(text)) {
            paths.push(path.with_file_name(&name));
            // Whether a file's modules lie beside it or below its name depends on how it was
            // reached.
            if path != root {
                paths.push(path.with_extension("").join(name));
            }
        }
        paths
    })
}

/// The paths that one file takes in, relative to the folder of its modules.
fn taken_in(tokens: &[Token]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut path_attribute = None;
    // For each open brace, the inline module that it belongs to, or "".
    let mut inside: Vec<&str> = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at..] {
            [Mark('['), Word("path"), Mark('='), Text(path), ..] => path_attribute = Some(path),
            [Word("mod"), Word(name), Mark(';'), ..] => {
                let dir: PathBuf = inside.iter().collect();
                if let Some(path) = path_attribute.take() {
                    paths.push(dir.join(path));
                } else {
                    paths.push(dir.join(format!("{name}.rs")));
                    paths.push(dir.join(name).join("mod.rs"));
                }
            }
            [Word("include"), Mark('!'), Mark('('), Text(path), ..] => paths.push(path.into()),
            [Mark('{'), ..] => match tokens[..at] {
                [.., Word("mod"), Word(name)] => inside.push(name),
                _ => inside.push(""),
            },
            [Mark('}'), ..] => {
                inside.pop();
            }
            _ => {}
        }
    }
    paths
}

/// The names that a crate, with all its modules, uses in the way that other crates are named.
pub fn outside_names(root: &Path) -> BTreeSet<String> {
    let root_text = files::read_text(root).unwrap_or_default();
    let root_tokens = scan(&root_text);
    let mut names = path_starts(&root_tokens);
    for text in files(root).iter().filter_map(|path| files::read_text(path).ok()) {
        names.extend(path_starts(&scan(&text)));
    }
    for pair in root_tokens.windows(2) {
        if let [Word("mod"), Word(own_module)] = pair {
            names.remove(*own_module);
        }
    }
    names
}

fn path_starts(tokens: &[Token]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for at in 0..tokens.len() {
        let continues_path = match tokens[..at] {
            [.., Word("use"), _, _] => false,
            [.., Word(_) | Mark('>'), Mark(':'), Mark(':')] => true,
            _ => false,
        };
        let name = match tokens[at..] {
            [Word("use" | "crate"), Word(name), ..] => name,
            [Word(name), Mark(':'), Mark(':'), ..] if !continues_path => name,
            _ => continue,
        };
        names.insert(name.to_owned());
    }
    names
}
