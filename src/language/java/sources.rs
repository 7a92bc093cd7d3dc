//! Finds the user's classes that a Java source uses.
//!
//! javac could search by itself, but only where folders are named after packages, and it would
//! take a variant named Stack.java for the class of that name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::files;
use crate::syntax::Token::Word;
use crate::syntax::java::JavaFile;

/// A source outside a workspace may lie in a folder with anything below it.
const MOST_ENTRIES: usize = 20_000;
const DEEPEST_BELOW_SOURCE: usize = 4;

/// The files with the classes that it uses, directly or not, in a fixed order.
pub fn used_by(source: &Path, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
    let own_dir = source.with_file_name("");
    // The folders right in `solutions` belong to other problems.
    let depth = if own_dir.ends_with("solutions") { 1 } else { DEEPEST_BELOW_SOURCE };
    let mut unused = java_files(&own_dir, depth);
    let own_files: HashSet<_> = unused.iter().cloned().collect();
    unused.extend(shared_dirs.iter().flat_map(|dir| java_files(dir, usize::MAX)));
    unused.retain(|path| path != source);

    let mut used = vec![source.to_owned()];
    let mut taken = HashSet::new();
    let mut next = 0;
    while let Some(user) = used.get(next).filter(|_| !unused.is_empty()) {
        let text = files::read_text(user).unwrap_or_default();
        let user = JavaFile::parse(&text);
        taken.extend(
            user.top_level_types().iter().map(|name| (user.package.join("."), (*name).to_owned())),
        );
        for path in &unused {
            let name = files::stem_of(path);
            let Some(text) = user
                .code
                .tokens
                .contains(&Word(&name))
                .then(|| files::read_text(path).ok())
                .flatten()
            else {
                continue;
            };
            let class = JavaFile::parse(&text);
            let is_variant =
                own_files.contains(path) && class.package.is_empty() && class.has_main();
            let is_used = !is_variant
                && class.top_level_types().contains(&&*name)
                && refers_to(&user, &class.package, &name);
            if is_used && taken.insert((class.package.join("."), name)) {
                used.push(path.clone());
            }
        }
        next += 1;
    }
    used.split_off(1)
}

/// Those nearest to the top come first.
fn java_files(dir: &Path, depth: usize) -> Vec<PathBuf> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !files::name_of(entry.path()).starts_with('.')
    };
    let entries =
        WalkDir::new(dir).max_depth(depth).follow_links(true).into_iter().filter_entry(is_visible);
    let paths = entries.take(MOST_ENTRIES).flatten().map(walkdir::DirEntry::into_path);
    let mut found: Vec<_> = paths.filter(|path| files::extension_of(path) == "java").collect();
    found.sort_by_cached_key(|path| (path.components().count(), path.clone()));
    found
}

/// Whether the word `name` in a file may stand for the class of that name in `package`.
pub fn refers_to(user: &JavaFile, package: &[&str], name: &str) -> bool {
    let full_name = [package, &[name]].concat();
    let is_spelt_out = |at| user.name_at(at).starts_with(&full_name);
    if !package.is_empty() && (0..user.code.tokens.len()).any(is_spelt_out) {
        return true;
    }
    let is_another_class = user.types().iter().any(|(declared, _)| *declared == name)
        || user.imports.iter().any(|import| import.path.last() == Some(&name));
    let whole_package = [package, &["*"]].concat();
    let is_in_scope =
        user.package == package || user.imports.iter().any(|import| import.path == whole_package);
    is_in_scope && !is_another_class
}
