//! Reads a crate's files into the tree, finding its modules and includes as rustc does.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use proc_macro2::Literal;
use syn::Item;

use super::cfg::Attribute;
use super::items::ItemReader;
use super::source::SourceFile;
use super::tree::{CrateId, FileId, ItemKind, NodeId, SOLUTION, Tree, name_of};
use crate::files::{self, LARGEST_TEXT, read_text, shown};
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
        tree.nodes[module].kind = ItemKind::Excluded;
        return Ok(());
    }
    if let ItemKind::Module(module) = &mut tree.nodes[module].kind {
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

pub const INCLUDE_MACROS: [&str; 3] = ["include", "include_str", "include_bytes"];

const DEEPEST_INCLUDE: usize = 128;

/// An include that cannot be followed stays, and is an error only if the bundle needs it.
fn with_includes(path: &Path, text: String, depth: usize) -> Result<String> {
    ensure!(depth <= DEEPEST_INCLUDE, "{} includes itself", shown(path));
    if !text.contains("include") {
        return Ok(text);
    }
    let file = SourceFile::new(path, text);
    let mut out = String::new();
    let mut copied = 0;
    for at in 0..file.tokens().len() {
        let Some(Include { included, mut last }) = include_at(&file, at) else { continue };
        let content = match file.text_at(at) {
            "include_str" => Literal::string(&fs::read_to_string(&included)?).to_string(),
            "include_bytes" => Literal::byte_string(&fs::read(&included)?).to_string(),
            _ => {
                let code = with_includes(&included, files::read_text(&included)?, depth + 1)?;
                let is_items = rust_parser::parse(&code).is_ok();
                if is_items && file.text_at(last + 1) == ";" {
                    last += 1;
                }
                if is_items { code } else { format!("({code})") }
            }
        };
        let has_prefix = ["std", "core"].iter().any(|name| file.follows(at, &[name, ":", ":"]));
        let call = file.range_of(if has_prefix { at - 3 } else { at }, last);
        out += &file.text[copied..call.start];
        out += &content;
        copied = call.end;
        let is_bounded = out.len() as u64 <= 4 * LARGEST_TEXT;
        ensure!(is_bounded, "{} includes too much to bundle", shown(path));
    }
    Ok(out + &file.text[copied..])
}

struct Include {
    included: PathBuf,
    /// The call's closing bracket.
    last: usize,
}

/// The call at a token, if its argument is the plain name of a file.
fn include_at(file: &SourceFile, at: usize) -> Option<Include> {
    if !INCLUDE_MACROS.contains(&file.text_at(at)) || file.text_at(at + 1) != "!" {
        return None;
    }
    let last = file.closer(at + 2)?;
    let has_one_argument = last == at + 4 || (last == at + 5 && file.text_at(at + 4) == ",");
    let name = syn::parse_str::<syn::LitStr>(file.text_at(at + 3)).ok()?;
    let included = file.path.with_file_name(name.value());
    let metadata = fs::metadata(&included).ok()?;
    let is_readable = metadata.is_file() && metadata.len() <= LARGEST_TEXT;
    (has_one_argument && is_readable).then_some(Include { included, last })
}
