//! Reads a crate's files into the tree, finding each module's file as rustc does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use syn::Item;

use super::cfg::Attribute;
use super::includes::with_includes;
use super::items::ItemReader;
use super::source::SourceFile;
use super::tree::{CrateId, FileId, NodeId, Role, SOLUTION, Tree, name_of};
use crate::files::{read_text, shown};
use crate::syntax::rust_parser;

const DEEPEST_MODULE: usize = 300;

/// Where the files of a module's own modules are looked for.
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

pub fn read_crate(tree: &mut Tree, krate: CrateId, root_file: &Path) -> Result<()> {
    let root = tree.crates[krate].root;
    read_file(tree, root, root_file, read_text(root_file)?, root_file.with_file_name(""))
}

pub fn read_solution(tree: &mut Tree, path: &Path, text: &str) -> Result<()> {
    read_file(tree, tree.crates[SOLUTION].root, path, text.to_owned(), path.with_file_name(""))
}

fn read_file(
    tree: &mut Tree,
    module: NodeId,
    path: &Path,
    text: String,
    modules_dir: PathBuf,
) -> Result<()> {
    let depth = tree.ancestors(module).count();
    ensure!(depth <= DEEPEST_MODULE, "{} is a module of itself", shown(path));
    let source = SourceFile::new(path, with_includes(path, text, 0)?);
    let syntax = rust_parser::parse(&source.text).with_context(|| shown(path))?;
    let file = tree.files.len();
    tree.files.push(source);

    let attributes = Attribute::all(&syntax.attrs);
    if tree.nodes[module].parent.is_some() && tree.crate_of(module).conditions.exclude(&attributes)
    {
        tree.nodes[module].role = Role::Excluded;
        return Ok(());
    }
    if let Role::Module(module) = &mut tree.nodes[module].role {
        module.file = Some(file);
        module.has_macro_use |= attributes.iter().any(|attribute| attribute.is("macro_use"));
    }
    let folders = Folders { by_name: modules_dir, by_path_attribute: path.with_file_name("") };
    read_items(tree, module, file, &syntax.items, &folders)
}

fn read_items(
    tree: &mut Tree,
    module: NodeId,
    file: FileId,
    items: &[Item],
    folders: &Folders,
) -> Result<()> {
    for item in items {
        let node = ItemReader { tree, file: Some(file) }.add_item(module, item);
        if let Item::Mod(inner) = item
            && tree.is_module(node)
        {
            read_module(tree, node, file, inner, folders)?;
        }
    }
    Ok(())
}

fn read_module(
    tree: &mut Tree,
    module: NodeId,
    file: FileId,
    item: &syn::ItemMod,
    folders: &Folders,
) -> Result<()> {
    let name = name_of(&item.ident);
    let conditions = &tree.crate_of(module).conditions;
    let given_path = conditions.module_path(&Attribute::all(&item.attrs));
    let given_path = given_path.map(|path| folders.by_path_attribute.join(path));
    let dir = folders.by_name.join(&name);

    if let Some((_, items)) = &item.content {
        let dir = given_path.unwrap_or(dir);
        let folders = Folders { by_name: dir.clone(), by_path_attribute: dir };
        return read_items(tree, module, file, items, &folders);
    }
    let beside = folders.by_name.join(format!("{name}.rs"));
    let (path, modules_dir) = match given_path {
        Some(path) => (path.clone(), path.with_file_name("")),
        None if beside.is_file() => (beside, dir),
        None => (dir.join("mod.rs"), dir),
    };
    // A module without a file may be behind a `cfg`, which the compiler will know.
    if path.is_file() {
        read_file(tree, module, &path, read_text(&path)?, modules_dir)
    } else {
        Ok(())
    }
}
