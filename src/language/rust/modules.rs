//! Quick facts about a Rust crate that are needed before it is compiled.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files;
use crate::language::imports::follow;
use crate::syntax::Token::Word;
use crate::syntax::rust::{code, files_taken_in, path_starts};

/// The files that a crate takes in by `mod` or `include!`. They need not exist.
pub fn files(root: &Path) -> Vec<PathBuf> {
    follow(root, |path, text| {
        if !text.contains("mod") && !text.contains("include") {
            return Vec::new();
        }
        let mut paths = Vec::new();
        for name in files_taken_in(text) {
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

/// The names that a crate, with all its modules, uses in the way that other crates are named.
pub fn outside_names(root: &Path) -> BTreeSet<String> {
    let root_text = files::read_text(root).unwrap_or_default();
    let mut names = path_starts(&root_text);
    for text in files(root).iter().filter_map(|path| files::read_text(path).ok()) {
        names.extend(path_starts(&text));
    }
    for pair in code(&root_text).tokens.windows(2) {
        if let [Word("mod"), Word(own_module)] = pair {
            names.remove(*own_module);
        }
    }
    names
}
