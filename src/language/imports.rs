//! Follows the files that a source takes in, before it is compiled or run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::files;

/// Every file that can be reached from `root`, without `root` itself. `direct` gives the files
/// that one file takes in, from its path and its text. They need not exist.
pub fn follow(root: &Path, direct: impl Fn(&Path, &str) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    // Links and `..` give one file endless paths, so files are told apart by their real ones.
    let mut visited = BTreeSet::new();
    let mut waiting = vec![root.to_owned()];
    while let Some(path) = waiting.pop() {
        let Ok(text) = files::read_text(&path) else { continue };
        let taken_in = direct(&path, &text);
        if taken_in.is_empty() || !files::real_path(&path).is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        waiting.extend_from_slice(&taken_in);
        found.extend(taken_in);
    }
    found.sort();
    found.dedup();
    found.retain(|path| path != root);
    found
}
