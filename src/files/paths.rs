//! Paths: their parts, how the user would type them, and where programs are.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::{env, fs};

use anyhow::{Context, Result};

use super::system::{self, real_path};

/// The folder that this process was started in. It serves to shorten paths for the user, and for
/// what a shell would find there. Where a command works is for its context to say.
pub fn current_dir() -> PathBuf {
    let dir = env::current_dir().unwrap_or_default();
    // On Windows a shell may know it by another spelling, or through a link.
    if cfg!(windows) { real_path(&dir).unwrap_or(dir) } else { dir }
}

/// The path as the user would type it from where they stand.
pub fn shown(path: &Path) -> String {
    let here = current_dir();
    if path == here { ".".to_owned() } else { name_below(path, &here) }
}

/// Windows takes `/` too, and so one spelling serves every shell, settings file and system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The path from `root`, with `/`.
pub fn name_below(path: &Path, root: &Path) -> String {
    with_slashes(path.strip_prefix(root).unwrap_or(path))
}

/// Shortens every path in a compiler's or a runtime's message as [`shown`] does.
pub fn shorten_paths(message: &str) -> String {
    let here = current_dir();
    if here.parent().is_none() {
        return message.to_owned();
    }
    let own_spelling = format!("{}{MAIN_SEPARATOR}", here.display());
    let shortened = message.replace(&own_spelling, "");
    if cfg!(windows) { shortened.replace(&(with_slashes(&here) + "/"), "") } else { shortened }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The extension in lower case.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What lies right in a folder. One that cannot be read counts as empty.
pub fn entries_of(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Finds a file or a folder by its name in any letter case.
pub fn child(dir: &Path, name: &str) -> Option<PathBuf> {
    entries_of(dir).filter(|path| name_of(path).eq_ignore_ascii_case(name)).min()
}

/// The absolute path, without `..`. A link at its end is not followed, so it keeps its name.
pub fn locate(path: &Path) -> Result<PathBuf> {
    let absolute = current_dir().join(path);
    let located = match (absolute.parent(), absolute.file_name()) {
        (Some(dir), Some(name)) if absolute.is_symlink() || !absolute.exists() => {
            real_path(dir).map(|dir| dir.join(name))
        }
        _ => real_path(absolute),
    };
    located.with_context(|| format!("cannot read {}", shown(path)))
}

/// The program that a shell would start for `name`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    find_programs(name).next()
}

/// Every program of this name, in the order of the PATH.
pub fn find_programs(name: &str) -> impl Iterator<Item = PathBuf> {
    let dirs: Vec<_> = match env::var_os("PATH") {
        _ if name.contains(is_separator) => vec![PathBuf::new()],
        Some(path) => env::split_paths(&path).collect(),
        None => Vec::new(),
    };
    let candidates = system::program_candidates(&dirs, name).into_iter();
    candidates
        .filter(|path| system::is_program(path))
        .filter_map(|path| std::path::absolute(path).ok())
}
