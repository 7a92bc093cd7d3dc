//! Decides for each crate whether it is inlined, left as an import or refused, and reads the inlined.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use anyhow::{Context, Result};

use super::cfg::Conditions;
use super::items;
use super::units::{Crate, Kind, Link, Program};
use crate::build::rust::{LIBRARY, Package};
use crate::files;
use crate::model::Site;
use crate::text::lexer::{Token, scan};

/// The first of `packages` uses the crates that the solution and the user's library name.
pub fn program(
    solution: &Path,
    library: Option<&Path>,
    packages: &[Package],
    site: &Site,
) -> Result<Program> {
    let program = Program {
        for_leetcode: site.leetcode,
        crates: vec![Crate::default()],
        ..Program::default()
    };
    let mut loader = Loader { program, packages, loaded: HashMap::new(), offered: HashMap::new() };
    let direct = packages.first().map(|package| package.uses.clone()).unwrap_or_default();
    for (name, id) in &direct {
        let package = loader.package(id)?;
        // A site knows a crate only by its own name.
        let has_own_name = package
            .target("lib")
            .or(package.target("proc-macro"))
            .is_some_and(|target| target.name.replace('-', "_") == *name);
        if site.crates.contains(&package.name) && has_own_name {
            loader.offered.insert(id.clone(), name.clone());
        }
    }

    let mut links = loader.links(&direct)?;
    if let Some(root) = library {
        let conditions = Conditions { features: Some(Vec::new()) };
        let library = loader.add(
            Crate {
                name: LIBRARY.to_owned(),
                conditions,
                links: links.clone(),
                ..Crate::default()
            },
            root,
        )?;
        links.insert(LIBRARY.to_owned(), Link::Inlined(library));
    }
    let mut program = loader.program;
    program.crates[0].links = links;
    items::add_crate(&mut program, 0, solution)?;
    make_names_distinct(&mut program);
    Ok(program)
}

struct Loader<'a> {
    program: Program,
    packages: &'a [Package],
    loaded: HashMap<String, Link>,
    /// The name under which the site has a package, by its id.
    offered: HashMap<String, String>,
}

impl<'a> Loader<'a> {
    fn package(&self, id: &str) -> Result<&'a Package> {
        self.packages
            .iter()
            .find(|package| package.id == id)
            .with_context(|| format!("Cargo did not describe {id}"))
    }

    fn links(&mut self, uses: &BTreeMap<String, String>) -> Result<BTreeMap<String, Link>> {
        let inlined: Vec<_> =
            uses.iter().filter(|(name, id)| self.offered.get(*id) != Some(name)).collect();
        inlined.into_iter().map(|(name, id)| Ok((name.clone(), self.link(name, id)?))).collect()
    }

    fn link(&mut self, name: &str, id: &str) -> Result<Link> {
        if let Some(link) = self.loaded.get(id) {
            return Ok(link.clone());
        }
        let package = self.package(id)?;
        let refused = |why: &str, macros| {
            Link::Refused(format!("the crate `{}` {why}", package.name), macros)
        };
        let link = match (
            package.target("proc-macro"),
            package.target("custom-build"),
            package.target("lib"),
        ) {
            (Some(target), ..) => {
                refused("is a procedural macro", procedural_macros(&target.src_path))
            }
            (_, Some(_), _) => refused("depends on its build script's output", Vec::new()),
            (.., None) => refused("has no library", Vec::new()),
            (.., Some(target)) => {
                let krate = Crate {
                    name: name.to_owned(),
                    package: Some(package.clone()),
                    conditions: Conditions { features: Some(package.enabled_features.clone()) },
                    is_edition_2015: target.edition == "2015",
                    links: self.links(&package.uses)?,
                    ..Crate::default()
                };
                // It matters only if the solution reaches it.
                self.add(krate, &target.src_path).map_or_else(
                    |error| refused(&format!("cannot be read ({error:#})"), Vec::new()),
                    Link::Inlined,
                )
            }
        };
        self.loaded.insert(id.to_owned(), link.clone());
        Ok(link)
    }

    fn add(&mut self, krate: Crate, root: &Path) -> Result<usize> {
        self.program.crates.push(krate);
        let index = self.program.crates.len() - 1;
        items::add_crate(&mut self.program, index, root).map(|()| index)
    }
}

fn procedural_macros(root: &Path) -> Vec<String> {
    let text = files::read_text(root).unwrap_or_default();
    let named = |tokens: &[Token]| match *tokens {
        [Token::Word("proc_macro_derive"), _, Token::Word(name)]
        | [Token::Word("pub"), Token::Word("fn"), Token::Word(name)] => Some(name.to_owned()),
        _ => None,
    };
    scan(&text).windows(3).filter_map(named).collect()
}

/// The libraries' modules stand beside the solution's own items, and keep the names it knows them by.
fn make_names_distinct(program: &mut Program) {
    let root = &program.units[program.crates[0].root];
    let own_name = |&child: &usize| match &program.units[child].kind {
        Kind::Module(name) | Kind::Type(name) | Kind::Trait(name) => Some(name.clone()),
        _ => None,
    };
    let mut taken: Vec<_> = root.children.iter().filter_map(own_name).collect();
    program.crates[0].links.retain(|name, _| !taken.contains(name));
    let direct = program.crates[0].links.clone();
    taken.extend(direct.keys().cloned());
    for (index, krate) in program.crates.iter_mut().enumerate().skip(1) {
        if let Some((name, _)) = direct
            .iter()
            .find(|(_, link)| matches!(link, Link::Inlined(linked) if *linked == index))
        {
            krate.name.clone_from(name);
            continue;
        }
        while taken.contains(&krate.name) {
            krate.name.push('_');
        }
        taken.push(krate.name.clone());
    }
}
