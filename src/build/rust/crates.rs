//! The crates that solutions/Cargo.toml lists.
//!
//! Cargo is never run on that manifest, but on one with only the crates that a solution uses.
//! That way a crate that is slow to build, broken or misspelt holds up nobody else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use super::LIBRARY;
use crate::files;

#[derive(Default)]
pub struct Crates {
    pub dir: PathBuf,
    /// The root of the user's library.
    pub library: Option<PathBuf>,
    /// By the name that code knows a crate by: its key in the manifest, and what is said of it.
    listed: BTreeMap<String, (String, Item)>,
    patches: Option<Item>,
}

impl Crates {
    /// With `offered`, only the packages in it, and no library. A broken manifest lists nothing.
    pub fn read(dir: &Path, offered: Option<&[String]>) -> Self {
        let text = files::read_text(&dir.join("Cargo.toml")).unwrap_or_default();
        let mut manifest: DocumentMut = text.parse().unwrap_or_default();
        anchor_paths(manifest.as_table_mut(), dir);
        let shared = manifest.get("workspace").and_then(|workspace| workspace.get("dependencies"));
        let mut listed = BTreeMap::new();
        for (key, spec) in manifest
            .get("dependencies")
            .and_then(Item::as_table_like)
            .into_iter()
            .flat_map(TableLike::iter)
        {
            let spec = spec
                .get("workspace")
                .and(shared)
                .and_then(|shared| shared.get(key))
                .unwrap_or(spec);
            if offered.is_none_or(|offered| {
                offered.iter().any(|name| name == key) && spec.get("package").is_none()
            }) {
                listed.insert(code_name(key, spec), (key.to_owned(), spec.clone()));
            }
        }
        let library = manifest
            .get("lib")
            .and_then(|lib| lib.get("path")?.as_str())
            .map_or_else(|| dir.join("lib/lib.rs"), PathBuf::from);
        let library = Some(library)
            .filter(|root| root.is_file() && offered.is_none() && !listed.contains_key(LIBRARY));
        Self { dir: dir.to_owned(), library, listed, patches: manifest.get("patch").cloned() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.listed.contains_key(name)
    }

    /// A package that does nothing but depend on the named crates.
    pub fn manifest_with(&self, names: &BTreeSet<String>) -> String {
        let head = "[package]\nname = 'judge-crates'\nversion = '0.0.0'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[workspace]\n";
        let mut manifest = DocumentMut::new();
        manifest["dependencies"] = Item::Table(
            names.iter().filter_map(|name| self.listed.get(name)).cloned().collect::<Table>(),
        );
        if let Some(patches) = &self.patches {
            manifest["patch"] = patches.clone();
        }
        format!("{head}{manifest}")
    }
}

/// A package may call its library something else, which only its own manifest tells.
fn code_name(key: &str, spec: &Item) -> String {
    let of_path_dependency = || {
        let manifest: DocumentMut =
            files::read_text(&Path::new(spec.get("path")?.as_str()?).join("Cargo.toml"))
                .ok()?
                .parse()
                .ok()?;
        manifest.get("lib")?.get("name")?.as_str().map(str::to_owned)
    };
    let of_registry = || (key == "ac-library-rs").then(|| "ac_library".to_owned());
    let own_name = spec.get("package").is_none().then(|| of_path_dependency().or_else(of_registry));
    own_name.flatten().unwrap_or_else(|| key.replace('-', "_"))
}

fn anchor_paths(table: &mut dyn TableLike, dir: &Path) {
    for (key, item) in table.iter_mut() {
        if let Some(path) = item.as_str().filter(|_| key.get() == "path") {
            *item = value(&*dir.join(path).to_string_lossy());
        } else if let Some(inner) = item.as_table_like_mut() {
            anchor_paths(inner, dir);
        }
    }
}
