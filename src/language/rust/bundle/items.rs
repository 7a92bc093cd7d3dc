//! Cuts a crate's files into units, finding its modules' files as rustc does.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use syn::spanned::Spanned;
use syn::{
    Attribute, Expr, ForeignItem, ImplItem, Item, ItemImpl, ItemMod, Lit, Meta, TraitItem, UseTree,
};

use super::source::{DEEPEST, SourceFile};
use super::units::{Kind, Link, Program, Unit, Visibility};
use crate::driver::NODES;
use crate::files::shown;

pub fn add_crate(program: &mut Program, krate: usize, root: &Path) -> Result<()> {
    program.crates[krate].root = program.units.len();
    Cutter { program, krate }.add_file(root, root.with_file_name(""), None)
}

struct Cutter<'a> {
    program: &'a mut Program,
    krate: usize,
}

/// Where a module's own modules are looked for.
#[derive(Clone)]
struct Folders {
    by_name: PathBuf,
    by_path_attribute: PathBuf,
}

impl Cutter<'_> {
    fn add_file(&mut self, path: &Path, modules_dir: PathBuf, parent: Option<usize>) -> Result<()> {
        let depth = parent.map_or(0, |parent| self.program.lineage(parent).count());
        ensure!(depth <= DEEPEST, "{} is a module of itself", shown(path));
        let (source, syntax) = SourceFile::read(path)?;
        let is_off = !syntax.attrs.is_empty()
            && syntax
                .attrs
                .iter()
                .any(|attribute| self.excludes(&source, &attribute.span().byte_range()));
        let (unit, file) = (self.program.units.len(), self.program.files.len());
        let range = 0..source.text.len();
        self.program.files.push(source);
        let (krate, seen_from) = (self.krate, Visibility::Module);
        self.program.units.push(Unit {
            krate,
            file,
            range,
            parent,
            children: Vec::new(),
            module: parent.unwrap_or(unit),
            seen_from,
            kind: Kind::File,
        });
        if let Some(parent) = parent {
            self.program.units[parent].children.push(unit);
            if is_off {
                self.program.units[parent].kind = Kind::Off;
                return Ok(());
            }
        }
        let folders = Folders { by_name: modules_dir, by_path_attribute: path.with_file_name("") };
        syntax.items.iter().try_for_each(|item| self.add_item(item, unit, &folders))
    }

    fn excludes(&self, file: &SourceFile, range: &Range<usize>) -> bool {
        self.program.crates[self.krate].conditions.exclude(file, file.within(range).start)
    }

    /// Gives the new unit, unless `cfg` has switched it off.
    fn add(
        &mut self,
        parent: usize,
        range: Range<usize>,
        seen_from: Visibility,
        kind: Kind,
    ) -> Option<usize> {
        let Unit { file, module, kind: parent_kind, .. } = &self.program.units[parent];
        let module = if matches!(parent_kind, Kind::Module(_)) { parent } else { *module };
        let is_off = matches!(kind, Kind::Off) || self.excludes(&self.program.files[*file], &range);
        let (unit, kind) = (self.program.units.len(), if is_off { Kind::Off } else { kind });
        self.program.units.push(Unit {
            krate: self.krate,
            file: *file,
            range,
            parent: Some(parent),
            children: Vec::new(),
            module,
            seen_from,
            kind,
        });
        self.program.units[parent].children.push(unit);
        (!is_off).then_some(unit)
    }

    fn add_item(&mut self, item: &Item, parent: usize, folders: &Folders) -> Result<()> {
        let range = item.span().byte_range();
        let named = |ident: &syn::Ident| Kind::Value(vec![ident.to_string()]);
        let is_supplied_by_site =
            self.program.for_leetcode && parent == self.program.crates[0].root && self.krate == 0;
        let (attributes, visibility, kind) = match item {
            Item::Fn(item) if is_supplied_by_site && item.sig.ident == "main" => {
                (&item.attrs, &item.vis, Kind::Off)
            }
            Item::Struct(item)
                if is_supplied_by_site
                    && (item.ident == "Solution" || is_node(&item.ident.to_string())) =>
            {
                (&item.attrs, &item.vis, Kind::Off)
            }
            Item::Fn(item) => (&item.attrs, &item.vis, named(&item.sig.ident)),
            Item::Const(item) => (&item.attrs, &item.vis, named(&item.ident)),
            Item::Static(item) => (&item.attrs, &item.vis, named(&item.ident)),
            Item::Type(item) => (&item.attrs, &item.vis, named(&item.ident)),
            Item::Struct(item) => (&item.attrs, &item.vis, Kind::Type(item.ident.to_string())),
            Item::Enum(item) => (&item.attrs, &item.vis, Kind::Type(item.ident.to_string())),
            Item::Union(item) => (&item.attrs, &item.vis, Kind::Type(item.ident.to_string())),
            Item::Trait(item) => (&item.attrs, &item.vis, Kind::Trait(item.ident.to_string())),
            Item::Mod(item) => (&item.attrs, &item.vis, Kind::Module(item.ident.to_string())),
            Item::ExternCrate(item) => {
                let alias =
                    item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias).to_string();
                (&item.attrs, &item.vis, Kind::ExternCrate { name: item.ident.to_string(), alias })
            }
            Item::Use(item) => {
                self.add_use(parent, range, visibility_of(&item.vis), &item.tree, Vec::new());
                return Ok(());
            }
            Item::Impl(item) => {
                self.add_impl(parent, item, is_supplied_by_site);
                return Ok(());
            }
            _ => {
                self.add_other(parent, item);
                return Ok(());
            }
        };
        let is_needed_unnamed =
            has(attributes, &["global_allocator", "no_mangle", "used", "unsafe"])
                && !matches!(item, Item::Mod(_));
        let Some(unit) = self.add(
            parent,
            range,
            visibility_of(visibility),
            if is_needed_unnamed { Kind::Always } else { kind },
        ) else {
            return Ok(());
        };
        match item {
            Item::Mod(module) => self.add_module(unit, module, folders)?,
            Item::Trait(item) => {
                for member in &item.items {
                    let kind = match member {
                        TraitItem::Fn(method) => method_kind(&method.sig, method.default.is_some()),
                        _ => UNNAMED_MEMBER,
                    };
                    self.add(unit, member.span().byte_range(), Visibility::Anywhere, kind);
                }
            }
            Item::ExternCrate(item) => {
                let krate = &mut self.program.crates[self.krate];
                if let Some(link) = krate.links.get(&item.ident.to_string()).cloned() {
                    if let (Link::Inlined(linked), true) = (&link, has(attributes, &["macro_use"]))
                    {
                        krate.macros_from.push(*linked);
                    }
                    krate
                        .links
                        .extend(item.rename.as_ref().map(|(_, alias)| (alias.to_string(), link)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_other(&mut self, parent: usize, item: &Item) {
        let (seen_from, kind) = match item {
            Item::Macro(item) => match &item.ident {
                Some(name) if has(&item.attrs, &["macro_export"]) => {
                    (Visibility::Anywhere, Kind::MacroDefinition(name.to_string()))
                }
                Some(name) => (Visibility::Crate, Kind::MacroDefinition(name.to_string())),
                None => (Visibility::Anywhere, Kind::MacroCall),
            },
            Item::ForeignMod(block) => {
                let names = block.items.iter().filter_map(|item| match item {
                    ForeignItem::Fn(item) => Some(item.sig.ident.to_string()),
                    ForeignItem::Static(item) => Some(item.ident.to_string()),
                    _ => None,
                });
                (Visibility::Anywhere, Kind::Value(names.collect()))
            }
            _ => (Visibility::Module, Kind::Always),
        };
        if let Some(unit) = self.add(parent, item.span().byte_range(), seen_from, kind)
            && let (Kind::MacroDefinition(name), Visibility::Anywhere) =
                (&self.program.units[unit].kind, seen_from)
        {
            self.program.crates[self.krate].exported.insert(name.clone());
        }
    }

    fn add_module(&mut self, unit: usize, module: &ItemMod, folders: &Folders) -> Result<()> {
        let name = module.ident.to_string().trim_start_matches("r#").to_owned();
        let given = module.attrs.iter().find_map(|attribute| match &attribute.meta {
            Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
                Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => {
                    Some(folders.by_path_attribute.join(path.value()))
                }
                _ => None,
            },
            _ => None,
        });
        let dir = folders.by_name.join(&name);
        if let Some((_, items)) = &module.content {
            let dir = given.unwrap_or(dir);
            let folders = Folders { by_name: dir.clone(), by_path_attribute: dir };
            return items.iter().try_for_each(|item| self.add_item(item, unit, &folders));
        }
        let candidates = match given {
            Some(path) => vec![(path.clone(), path.with_file_name(""))],
            None => vec![
                (folders.by_name.join(format!("{name}.rs")), dir.clone()),
                (dir.join("mod.rs"), dir),
            ],
        };
        // Without its file it may still be behind a `cfg`, which the compiler will know.
        candidates
            .into_iter()
            .find(|(path, _)| path.is_file())
            .map_or(Ok(()), |(path, dir)| self.add_file(&path, dir, Some(unit)))
    }

    fn add_impl(&mut self, parent: usize, block: &ItemImpl, is_supplied_by_site: bool) {
        let file = &self.program.files[self.program.units[parent].file];
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let start = trait_path.map_or(block.self_ty.span(), Spanned::span).byte_range().start;
        let parameters: Vec<_> =
            block.generics.type_params().map(|parameter| parameter.ident.to_string()).collect();
        let words = file
            .within(&(start..block.self_ty.span().byte_range().end))
            .filter(|&at| file.is_word(at));
        // In `fmt::Write`, the last name is not the library's own `Write`.
        let is_qualified = |at: usize| {
            file.follows(at, &[":", ":"])
                && ["fmt", "io", "ops", "iter", "cmp", "error"]
                    .contains(&file.word(at.saturating_sub(3)))
        };
        let header: Vec<_> = words
            .filter(|&at| !is_qualified(at))
            .map(|at| file.word(at).to_owned())
            .filter(|word| !parameters.contains(word))
            .collect();

        let is_for_node =
            is_supplied_by_site && trait_path.is_none() && header.iter().any(|name| is_node(name));
        let is_sites = |member: &ImplItem| {
            is_for_node && matches!(member, ImplItem::Fn(method) if method.sig.ident == "new")
        };
        let trait_name = trait_path
            .and_then(|path| path.segments.last())
            .map(|segment| segment.ident.to_string());
        let kind = if is_for_node && block.items.iter().all(is_sites) {
            Kind::Off
        } else {
            Kind::Impl { trait_name, header }
        };
        let Some(unit) = self.add(parent, block.span().byte_range(), Visibility::Anywhere, kind)
        else {
            return;
        };
        for member in &block.items {
            let kind = match member {
                _ if is_sites(member) => Kind::Off,
                ImplItem::Fn(method) => method_kind(&method.sig, false),
                ImplItem::Const(constant) => Kind::Member {
                    name: Some(constant.ident.to_string()),
                    takes_self: false,
                    is_provided: false,
                },
                _ => UNNAMED_MEMBER,
            };
            self.add(unit, member.span().byte_range(), Visibility::Anywhere, kind);
        }
    }

    fn add_use(
        &mut self,
        parent: usize,
        range: Range<usize>,
        seen_from: Visibility,
        mut tree: &UseTree,
        mut path: Vec<String>,
    ) {
        while let UseTree::Path(step) = tree {
            path.push(step.ident.to_string());
            tree = &step.tree;
        }
        let (last, alias) = match tree {
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
            UseTree::Group(group) => {
                let Some(unit) = self.add(parent, range, seen_from, Kind::UseGroup) else { return };
                for branch in group.items.pairs() {
                    let Range { start, end } = branch.value().span().byte_range();
                    let end = branch.punct().map_or(end, |comma| comma.span().byte_range().end);
                    self.add_use(unit, start..end, seen_from, branch.value(), path.clone());
                }
                return;
            }
            UseTree::Glob(_) | UseTree::Path(_) => {
                self.add(parent, range, seen_from, Kind::Use { path, bound: None });
                return;
            }
        };
        path.extend((last != "self").then(|| last.to_string()));
        let bound = alias.or_else(|| path.last().cloned());
        self.add(parent, range, seen_from, Kind::Use { path, bound });
    }
}

const UNNAMED_MEMBER: Kind = Kind::Member { name: None, takes_self: false, is_provided: false };

fn method_kind(signature: &syn::Signature, is_provided: bool) -> Kind {
    Kind::Member {
        name: Some(signature.ident.to_string()),
        takes_self: signature.receiver().is_some(),
        is_provided,
    }
}

fn is_node(name: &str) -> bool {
    NODES.iter().any(|(node, _)| *node == name)
}

fn has(attributes: &[Attribute], names: &[&str]) -> bool {
    attributes.iter().any(|attribute| names.iter().any(|name| attribute.path().is_ident(name)))
}

fn visibility_of(visibility: &syn::Visibility) -> Visibility {
    match visibility {
        syn::Visibility::Public(_) => Visibility::Anywhere,
        syn::Visibility::Restricted(_) => Visibility::Crate,
        syn::Visibility::Inherited => Visibility::Module,
    }
}
