//! Adds to the workspace what a package has and the workspace lacks: all of it, or nothing.
//!
//! The whole package is first written into the transaction, to see that it loads as a problem.
//! What the workspace has already is then taken out again, and the rest is committed.

mod clashes;
mod destination;
mod problem;
mod settings;

use std::fs;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use crate::outcome::Imported;

use super::package::Package;
use super::request::Request;
use super::transaction::Transaction;
use crate::files::{self, shown};
use crate::model::Problem;
use crate::text::words::list;
use crate::workspace::{Settings, Workspace};
use destination::choose_name;
use problem::{EditedFile, Merge};

const NEW_MANIFEST: &str = "[package]\nname = \"solutions\"\nedition = \"2021\"\n\n[workspace]\n";

pub fn merge(
    request: &Request,
    transaction: &Transaction,
    packages: Vec<Package>,
) -> Result<Vec<Imported>> {
    ensure!(
        packages.len() == 1 || request.name.is_none(),
        "it holds {} problems, which cannot share a name; leave --name out",
        packages.len()
    );
    let workspace = request.workspace;
    let mut existing: Vec<Problem> = Vec::new();
    for package in &packages {
        let taken: Vec<_> = existing.iter().map(|problem| problem.name.as_str()).collect();
        let problem =
            workspace.problem(&choose_name(request, package, &taken)?, &Settings::default());
        existing.push(
            problem.context("nothing was imported, as the problem that is there cannot be read")?,
        );
    }
    let mut merges = Vec::new();
    for (package, existing) in packages.into_iter().zip(&existing) {
        let mut merge =
            Merge::new(request, transaction, transaction.stage(merges.len()), existing, package);
        merge
            .prepare()
            .map_err(|error| transaction.hide_paths_in_error(&error))
            .context("nothing was imported")?;
        merges.push(merge);
    }
    commit(&mut merges, request, transaction).context("nothing was imported")?;
    merges.into_iter().map(Merge::into_imported).collect()
}

fn commit(merges: &mut [Merge], request: &Request, transaction: &Transaction) -> Result<()> {
    let manifest =
        add_missing_crates(request.workspace, merges.iter_mut().map(|merge| &mut merge.package))?;
    let mut moves = Vec::new();
    for Merge { stage, existing, solutions_dir, .. } in merges.iter() {
        moves.push((stage.problem_dir.as_path(), existing.dir.as_path()));
        moves.push((stage.solutions_dir.as_path(), solutions_dir.as_path()));
    }
    let edited: Vec<_> = merges.iter().flat_map(|merge| &merge.edited).chain(&manifest).collect();
    // Settings that are sound apart may clash together.
    let ensure_readable = |merge: &Merge| {
        let merged = request.workspace.problem(&merge.existing.name, &Settings::default());
        merged.map(drop).context("it does not fit the problem that is there; try another --name")
    };
    transaction.commit(&moves, || edit_if(&edited, || merges.iter().try_for_each(ensure_readable)))
}

/// Makes the edits, and takes them back unless all of them and then `check` succeed.
fn edit_if(edited: &[&EditedFile], check: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut originals = Vec::new();
    let edit = |file: &&EditedFile| {
        let original = fs::read(&file.path).ok();
        files::replace_text(&file.path, &file.text)?;
        originals.extend(original.map(|text| (file.path.clone(), text)));
        Ok(())
    };
    edited.iter().try_for_each(edit).and_then(|()| check()).inspect_err(|_| {
        for (path, text) in &originals {
            let _ = files::replace(path, text);
        }
    })
}

/// Adds the crates that imported solutions use to solutions/Cargo.toml, and gives its new text if
/// it gains any. A crate that it has stays at its version.
fn add_missing_crates<'a>(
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
    Ok(has_changed.then(|| EditedFile { path, text: manifest.to_string().into() }))
}
