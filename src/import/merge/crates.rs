//! Adds the crates that imported solutions use to solutions/Cargo.toml.

use anyhow::{Context, Result};
use toml_edit::DocumentMut;

use super::problem::EditedFile;
use crate::files::{self, shown};
use crate::import::package::Package;
use crate::text::words::list;
use crate::workspace::Workspace;

const NEW_MANIFEST: &str = "[package]\nname = \"solutions\"\nedition = \"2021\"\n\n[workspace]\n";

/// Gives the manifest's new text, if it gains any. A crate that it has stays at its version.
pub fn add_missing<'a>(
    workspace: &Workspace,
    packages: impl Iterator<Item = &'a mut Package>,
) -> Result<Option<EditedFile>> {
    let mut packages = packages.filter(|package| !package.crates.is_empty()).peekable();
    if packages.peek().is_none() {
        return Ok(None);
    }
    let path = workspace.solutions_dir().join("Cargo.toml");
    let old = if path.exists() { files::read_text(&path)? } else { NEW_MANIFEST.to_owned() };
    let mut manifest: DocumentMut = old.parse().with_context(|| shown(&path))?;
    let dependencies =
        manifest.entry("dependencies").or_insert_with(toml_edit::table).as_table_like_mut();
    let dependencies = dependencies
        .with_context(|| format!("{}: `dependencies` must be a table", shown(&path)))?;
    let mut has_changed = false;
    for package in packages {
        let mut added = Vec::new();
        for (name, entry) in std::mem::take(&mut package.crates) {
            if !dependencies.contains_key(&name) {
                dependencies.insert(&name, entry);
                added.push(name);
            }
        }
        if !added.is_empty() {
            package.note(format!("added to {}: {}", shown(&path), list(&added, 8)));
            has_changed = true;
        }
    }
    Ok(has_changed.then(|| EditedFile { path, text: manifest.to_string() }))
}
