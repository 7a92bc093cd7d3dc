//! What solutions/Cargo.toml says, and which of its crates and which files a source uses.
//!
//! Cargo is never run on that manifest, but on one with only the crates that a solution uses.
//! That way a crate that is slow to build, broken or misspelt holds up nobody else.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use toml_edit::{DocumentMut, Item, Table, TableLike, value};

use crate::files;
use crate::language::folder::follow_imports;
use crate::model::Site;
use crate::syntax::Token::Word;
use crate::syntax::rust::{code, files_taken_in, path_starts};

/// The user's own library.
pub const LIBRARY: &str = "cplib";

const DEFAULT_EDITION: &str = "2021";

const CRATES_PACKAGE: &str = "\
[package]
name = 'judge-crates'
version = '0.0.0'
edition = '2021'
[lib]
path = 'lib.rs'
[workspace]
";

pub struct Manifest {
    /// `None` outside any workspace.
    pub dir: Option<PathBuf>,
    text: String,
    /// As on this online judge: its edition, only the crates that it offers, and no library.
    site: Option<Site>,
    /// Most solutions name no crate, and are spared the parsing.
    crates: OnceLock<Crates>,
}

#[derive(Default)]
struct Crates {
    /// The root of the user's library.
    library: Option<PathBuf>,
    /// By the name that code knows a crate by: its key in the manifest, and what is said of it.
    listed: BTreeMap<String, (String, Item)>,
    patches: Option<Item>,
}

/// What a source uses of the user's library and the manifest's crates.
#[derive(Default)]
pub struct Needs {
    /// The root of the user's library, if it is used.
    pub library: Option<PathBuf>,
    /// By the names that code knows them by. The library's are among them.
    pub crates: BTreeSet<String>,
}

impl Manifest {
    pub fn new(dir: Option<PathBuf>, site: Option<Site>) -> Self {
        let text = dir.as_ref().and_then(|dir| files::read_text(&dir.join("Cargo.toml")).ok());
        Self { dir, text: text.unwrap_or_default(), site, crates: OnceLock::new() }
    }

    pub fn edition(&self) -> String {
        let local = stated_edition(&self.text).unwrap_or_else(|| DEFAULT_EDITION.to_owned());
        match &self.site {
            Some(site) => site.edition(&local).to_owned(),
            None => local,
        }
    }

    pub fn needs(&self, source: &Path) -> Needs {
        let mut names = outside_names(source);
        // Types and the standard library are all that most solutions name.
        names.retain(|name| !name.starts_with(char::is_uppercase));
        names.retain(|name| !["std", "self", "super", "crate"].contains(&name.as_str()));
        if names.is_empty() {
            return Needs::default();
        }
        let crates = self.crates();
        let library = crates.library.clone().filter(|_| names.contains(LIBRARY));
        if let Some(root) = &library {
            names.extend(outside_names(root));
        }
        names.retain(|name| crates.listed.contains_key(name));
        Needs { library, crates: names }
    }

    /// The manifest of a package that does nothing but depend on the named crates.
    pub fn depending_on(&self, names: &BTreeSet<String>) -> String {
        let crates = self.crates();
        let wanted: Table =
            names.iter().filter_map(|name| crates.listed.get(name)).cloned().collect();
        let mut manifest = DocumentMut::new();
        manifest["dependencies"] = Item::Table(wanted);
        if let Some(patches) = &crates.patches {
            manifest["patch"] = patches.clone();
        }
        format!("{CRATES_PACKAGE}{manifest}")
    }

    fn crates(&self) -> &Crates {
        self.crates.get_or_init(|| match &self.dir {
            Some(dir) => Crates::parse(&self.text, dir, self.site.as_ref()),
            None => Crates::default(),
        })
    }
}

/// Found line by line, so that a mistake elsewhere in the manifest cannot change the edition.
fn stated_edition(manifest: &str) -> Option<String> {
    let mut in_package = false;
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            in_package = line.contains("package]");
        } else if in_package
            && line.starts_with("edition")
            && let Ok(setting) = line.parse::<DocumentMut>()
            && let Some(edition) = setting.get("edition").and_then(Item::as_str)
        {
            return Some(edition.to_owned());
        }
    }
    None
}

impl Crates {
    /// A broken manifest lists nothing.
    fn parse(text: &str, dir: &Path, site: Option<&Site>) -> Self {
        let mut manifest: DocumentMut = text.parse().unwrap_or_default();
        make_paths_absolute(manifest.as_table_mut(), dir);
        let dependencies = manifest.get("dependencies").and_then(Item::as_table_like);
        let mut listed = BTreeMap::new();
        for (key, spec) in dependencies.into_iter().flat_map(TableLike::iter) {
            let spec = inherited(&manifest, key, spec).unwrap_or(spec);
            // A site knows a crate only by its own name.
            let is_offered = |site: &Site| site.offers(key) && spec.get("package").is_none();
            if site.is_none_or(is_offered) {
                listed.insert(code_name(key, spec), (key.to_owned(), spec.clone()));
            }
        }
        let stated_root = manifest.get("lib").and_then(|lib| lib.get("path")?.as_str());
        let root = stated_root.map_or_else(|| dir.join("lib/lib.rs"), PathBuf::from);
        let has_library = root.is_file() && site.is_none() && !listed.contains_key(LIBRARY);
        Self {
            library: has_library.then_some(root),
            listed,
            patches: manifest.get("patch").cloned(),
        }
    }
}

/// What `[workspace.dependencies]` says of a dependency that refers to it.
fn inherited<'a>(manifest: &'a DocumentMut, key: &str, spec: &Item) -> Option<&'a Item> {
    spec.get("workspace")?;
    manifest.get("workspace")?.get("dependencies")?.get(key)
}

/// A package may call its library something else, which only its own manifest tells.
fn code_name(key: &str, spec: &Item) -> String {
    let is_renamed = spec.get("package").is_some();
    match library_name_at_path(spec) {
        Some(name) if !is_renamed => name,
        None if !is_renamed && key == "ac-library-rs" => "ac_library".to_owned(),
        _ => key.replace('-', "_"),
    }
}

fn library_name_at_path(spec: &Item) -> Option<String> {
    let path = Path::new(spec.get("path")?.as_str()?).join("Cargo.toml");
    let manifest: DocumentMut = files::read_text(&path).ok()?.parse().ok()?;
    manifest.get("lib")?.get("name")?.as_str().map(str::to_owned)
}

fn make_paths_absolute(table: &mut dyn TableLike, dir: &Path) {
    for (key, item) in table.iter_mut() {
        if let Some(path) = item.as_str().filter(|_| key.get() == "path") {
            *item = value(&*dir.join(path).to_string_lossy());
        } else if let Some(inner) = item.as_table_like_mut() {
            make_paths_absolute(inner, dir);
        }
    }
}

/// The files that a crate takes in by `mod` or `include!`. They need not exist.
pub fn module_files(root: &Path) -> Vec<PathBuf> {
    follow_imports(root, |path, text| {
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
fn outside_names(root: &Path) -> BTreeSet<String> {
    let root_text = files::read_text(root).unwrap_or_default();
    let mut names = path_starts(&root_text);
    for text in module_files(root).iter().filter_map(|path| files::read_text(path).ok()) {
        names.extend(path_starts(&text));
    }
    for pair in code(&root_text).tokens.windows(2) {
        if let [Word("mod"), Word(own_module)] = pair {
            names.remove(*own_module);
        }
    }
    names
}
