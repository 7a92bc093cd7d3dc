//! Brings a problem in from what a browser, a clipboard or a download has. It runs none of it.
//!
//! `source` opens what the user named. One of the `readers` turns that into a [`Package`], and
//! `merge` adds the package to the workspace within a `transaction`.

mod archive;
mod content;
mod links;
mod merge;
mod package;
mod paths;
mod readers;
mod request;
pub mod server;
mod sites;
mod slug;
mod source;
mod transaction;

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

pub use content::Content;
pub use merge::Imported;
pub use package::Package;
pub use readers::{Batch, posted};
pub use request::Request;

use crate::files::shown;
use crate::model::units::show_size;
use source::{Kind, Source};
use transaction::Transaction;

/// Imports a file or a folder. The path `-` is stdin.
pub fn import(request: &Request, path: &Path) -> Result<Vec<Imported>> {
    let Source { name, kind } = Source::open(path, request.workspace)?;
    let what = if name.is_empty() { "the input".to_owned() } else { shown(path) };
    let failure = format!("cannot import {what}");
    let begin = || Transaction::begin(request.workspace).context(failure.clone());
    let (packages, transaction) = match kind {
        Kind::Folder => (
            readers::read_folder(path, &request.workspace.config).context(failure.clone())?,
            begin()?,
        ),
        Kind::Text(file) => (vec![readers::read_text(file).context(failure.clone())?], begin()?),
        Kind::Zip(file) => {
            let transaction = begin()?;
            let packages = read_zip(request, &transaction, file)
                .map_err(|error| transaction.hide_paths_in_error(&error));
            (packages.context(failure)?, transaction)
        }
    };
    ensure!(
        packages.len() == 1 || request.name.is_none(),
        "{what} holds {} problems, which cannot share a name; leave --name out",
        packages.len()
    );
    let packages = packages.into_iter().map(|package| package.or_named_after(&name)).collect();
    merge::merge(request, &transaction, packages)
}

/// Imports what the clipboard holds. `forms` are its HTML and then its text, and are read only as
/// far as needed: the first that gives samples with no guess is taken, or else the last that gives
/// any.
pub fn import_copied(request: &Request, forms: impl Iterator<Item = File>) -> Result<Imported> {
    let mut best = Err(anyhow!(
        "it is empty, or nothing here can read it; copy a statement, and on Linux install \
         wl-clipboard or xclip, or paste into `judge import -`"
    ));
    for form in forms {
        match readers::read_text(form) {
            Ok(package) if package.cases.iter().all(|case| case.doubt.is_none()) => {
                return import_package(request, package);
            }
            Err(_) if best.is_ok() => {}
            outcome => best = outcome,
        }
    }
    import_package(request, best.context("cannot import the clipboard")?)
}

pub fn import_package(request: &Request, package: Package) -> Result<Imported> {
    let mut imported =
        merge::merge(request, &Transaction::begin(request.workspace)?, vec![package])?;
    Ok(imported.remove(0))
}

fn read_zip(request: &Request, transaction: &Transaction, file: File) -> Result<Vec<Package>> {
    archive::unpack(file, transaction, request.progress)?;
    let packages = readers::read_folder(&transaction.unpacked_dir(), &request.workspace.config)?;
    // Each link to a file becomes a copy of it.
    let sizes = packages.iter().flat_map(Package::source_paths).flat_map(Path::metadata);
    ensure!(
        sizes.map(|file| file.len()).sum::<u64>() <= archive::LARGEST,
        "with its links it is larger than {}; if you trust it, unzip it yourself and import the \
         folder",
        show_size(archive::LARGEST)
    );
    Ok(packages)
}
