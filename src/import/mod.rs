//! Brings a problem in from what a browser, a clipboard or a download has. It runs none of it.
//!
//! One of the `readers` turns what the user named into a [`Package`], and `merge` adds the
//! package to the workspace within a `transaction`.

mod archive;
pub mod listening;
mod merge;
mod package;
mod paths;
mod readers;
mod request;
mod sites;
mod slug;
mod transaction;

use crate::outcome::Imported;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use package::Package;
pub use readers::{Batch, posted};
pub use request::Request;

use crate::files::{self, shown};
use crate::model::units::show_size;
use crate::workspace::Workspace;
use transaction::Transaction;

/// Imports a file or a folder. The path `-` is stdin.
pub fn import_path(request: &Request, path: &Path) -> Result<Vec<Imported>> {
    let Opened { name, kind } = Opened::open(path, request.workspace)?;
    let what = if name.is_empty() { "the input".to_owned() } else { shown(path) };
    let failure = format!("cannot import {what}");
    let begin = || Transaction::begin(request).context(failure.clone());
    let (packages, transaction) = match kind {
        OpenedKind::Folder => (
            readers::read_folder(path, &request.workspace.config).context(failure.clone())?,
            begin()?,
        ),
        OpenedKind::AroundWorkspace => (
            readers::read_work_in(path, &request.workspace.config).context(failure.clone())?,
            begin()?,
        ),
        OpenedKind::Text(file) => (readers::read_text(file).context(failure.clone())?, begin()?),
        OpenedKind::Zip(file) => {
            let transaction = begin()?;
            let packages = read_zip(request, &transaction, file)
                .map_err(|error| transaction.hide_paths_in_error(&error));
            (packages.context(failure)?, transaction)
        }
    };
    let packages = packages.into_iter().map(|package| package.or_named_after(&name)).collect();
    merge::merge(request, &transaction, packages)
}

/// Imports what the clipboard holds. `forms` are its HTML and then its text, and are read only as
/// far as needed: the first that gives samples with no guess is taken, or else the last that gives
/// any.
pub fn import_copied(
    request: &Request,
    forms: impl Iterator<Item = File>,
) -> Result<Vec<Imported>> {
    let mut best = Err(anyhow!(
        "it is empty, or nothing here can read it; copy a statement, and on Linux install \
         wl-clipboard or xclip, or paste into `judge import -`"
    ));
    let is_sure = |package: &Package| package.cases.iter().all(|case| case.doubt.is_none());
    for form in forms {
        match readers::read_text(form) {
            Ok(packages) if packages.iter().all(is_sure) => {
                return import_packages(request, packages);
            }
            Err(_) if best.is_ok() => {}
            outcome => best = outcome,
        }
    }
    import_packages(request, best.context("cannot import the clipboard")?)
}

pub fn import_packages(request: &Request, packages: Vec<Package>) -> Result<Vec<Imported>> {
    merge::merge(request, &Transaction::begin(request)?, packages)
}

fn read_zip(request: &Request, transaction: &Transaction, file: File) -> Result<Vec<Package>> {
    archive::unpack(file, transaction, request.events)?;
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

/// What the user named. Its content tells what it is.
struct Opened {
    /// The name of the folder, or that of the file without its extension. A stream has none.
    name: String,
    kind: OpenedKind,
}

enum OpenedKind {
    Folder,
    /// A folder that holds the workspace itself.
    AroundWorkspace,
    Zip(File),
    Text(File),
}

impl Opened {
    fn open(path: &Path, workspace: &Workspace) -> Result<Self> {
        if path == Path::new("-") {
            Self::of_stream(io::stdin(), path)
        } else if path.is_dir() {
            Self::of_folder(path, workspace)
        } else if path.is_file() {
            Self::of_file(files::open(path)?, files::stem_of(path))
        } else if path.exists() {
            Self::of_stream(files::open(path)?, path)
        } else if path.to_string_lossy().contains("://") {
            bail!(
                "judge fetches nothing; open the page and use `judge listen`, \
                 or copy it and run `judge import --clipboard`"
            )
        } else {
            let path = shown(path);
            bail!("there is no file or folder {path}; check its spelling, or give - to read stdin")
        }
    }

    fn of_folder(path: &Path, workspace: &Workspace) -> Result<Self> {
        let dir = files::real_path(path)?;
        let is_around = files::real_path(workspace.cases_dir(""))?.starts_with(&dir);
        let kind = if is_around { OpenedKind::AroundWorkspace } else { OpenedKind::Folder };
        Ok(Self { name: files::name_of(&dir), kind })
    }

    /// What is typed or piped may take its time. It is read to its end before the transaction
    /// begins, so that it holds up no other import and Ctrl-C ends it at once.
    fn of_stream(stream: impl Read, path: &Path) -> Result<Self> {
        let mut copy = tempfile::tempfile()?;
        let size = io::copy(&mut stream.take(archive::LARGEST + 1), &mut copy)
            .with_context(|| files::cannot_read(path))?;
        ensure!(size <= archive::LARGEST, "the input has no end in sight; give a file or a folder");
        copy.rewind()?;
        Self::of_file(copy, String::new())
    }

    fn of_file(mut file: File, name: String) -> Result<Self> {
        let mut start = Vec::new();
        (&file).take(4).read_to_end(&mut start)?;
        file.rewind()?;
        let kind = if archive::is_signature(&start) {
            OpenedKind::Zip(file)
        } else {
            OpenedKind::Text(file)
        };
        Ok(Self { name, kind })
    }
}
