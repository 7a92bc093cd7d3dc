//! Looks into folders that others made, where names come in any letter case and links may lead out.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::files::{self, shown};
use crate::text::words::natural_order;
use crate::workspace::is_litter;

/// What a folder holds, in natural order and without litter. A missing folder holds nothing.
pub fn children(dir: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files::entries_of(dir).collect();
    paths.retain(|path| !is_litter(&files::name_of(path)));
    paths.sort_by(|a, b| natural_order(&files::name_of(a), &files::name_of(b)));
    paths
}

/// Whether the last part of the path is one of `names`, in any letter case.
pub fn is_named(path: &Path, names: &[&str]) -> bool {
    let own = files::name_of(path);
    names.iter().any(|name| own.eq_ignore_ascii_case(name))
}

pub fn is_header(path: &Path) -> bool {
    matches!(files::extension_of(path).as_str(), "h" | "hpp" | "hh")
}

/// False for a link that leads nowhere, or out of `root`.
pub fn is_inside(path: &Path, root: &Path) -> bool {
    files::real_path(path).is_ok_and(|real| real.starts_with(root))
}

pub fn ensure_inside(path: &Path, root: &Path) -> Result<()> {
    ensure!(
        is_inside(path, root) && path.is_file(),
        "{} is no file of the source's own; put a copy in its place",
        shown(path)
    );
    Ok(())
}

/// The links below `root` that lead nowhere, or out of it.
pub fn bad_links(root: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = entries
        .filter_entry(|entry| entry.depth() == 0 || !is_litter(&files::name_of(entry.path())));
    let links = entries.flatten().filter(DirEntry::path_is_symlink).map(DirEntry::into_path);
    links.filter(|link| !is_inside(link, root)).collect()
}
