//! Brings a problem in from what a browser, a clipboard or a download has. It runs none of it.
//!
//! A reader turns one kind of source into a [`Package`], which `merge` then adds to the workspace.

mod archive;
pub mod companion;
mod folder;
mod kattis;
pub mod listen;
mod merge;
mod names;
mod naming;
mod package;
mod polygon;
mod programs;
mod settings;
mod stage;
mod statement;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

pub use merge::Imported;
pub use package::{Content, Package};

use crate::files::{self, shown};
use crate::model::Language;
use crate::workspace::{Config, Workspace, is_litter};
use stage::Stage;

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    /// In place of the one that the source suggests.
    pub name: Option<&'a str>,
    /// Of the solution that is started from the template.
    pub language: &'a Language,
    /// Says what is being done.
    pub progress: &'a dyn Fn(String),
}

/// `-` is stdin.
pub fn import(request: &Request, source: &Path) -> Result<Imported> {
    // What is typed or piped may take its time, and must not hold up another import.
    let mut spooled = None;
    if source == Path::new("-")
        || source.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
    {
        let stream: Box<dyn Read> = if source == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(files::open(source)?)
        };
        let file = spooled.insert(tempfile::tempfile()?);
        let size = io::copy(&mut stream.take(archive::LARGEST + 1), file)
            .with_context(|| files::cannot_read(source))?;
        ensure!(size <= archive::LARGEST, "the input has no end in sight; give a file or a folder");
    } else if !source.exists() {
        let is_url = source.to_string_lossy().contains("://");
        ensure!(
            !is_url,
            "judge fetches nothing; open the page and use `judge listen`, or paste it into `judge import -`"
        );
        bail!(
            "there is no file or folder {}; check its spelling, or give - to read stdin",
            shown(source)
        );
    }
    // It holds signals back, so it is made only when there is something to write.
    let mut stage = None;
    let (own_name, package) = match spooled {
        Some(file) => (String::new(), read_file(file, &mut stage, request)),
        None if source.is_dir() => {
            let dir = source.canonicalize()?;
            let holds_workspace = request.workspace.cases_dir("").canonicalize()?.starts_with(&dir);
            ensure!(
                !holds_workspace,
                "{} holds this workspace itself; name the folder of one problem",
                shown(source)
            );
            (files::name_of(&dir), read_folder(source, &request.workspace.config))
        }
        None => (files::stem_of(source), read_file(files::open(source)?, &mut stage, request)),
    };
    let what = if own_name.is_empty() { "the input".to_owned() } else { shown(source) };
    let tidied =
        |error| stage.as_ref().map(|stage| stage.without_own_path(&error)).unwrap_or(error);
    let mut package = package.map_err(tidied).with_context(|| format!("cannot import {what}"))?;
    if package.name.is_empty() {
        package.name = names::slug(&own_name);
    }
    match stage {
        Some(stage) => merge::merge(request, stage, package),
        None => import_package(request, package),
    }
}

pub fn import_package(request: &Request, package: Package) -> Result<Imported> {
    merge::merge(request, Stage::new(request.workspace)?, package)
}

fn read_file(mut file: File, stage: &mut Option<Stage>, request: &Request) -> Result<Package> {
    let mut start = [0; 4];
    std::os::unix::fs::FileExt::read_at(&file, &mut start, 0)?;
    io::Seek::rewind(&mut file)?;
    if matches!(start, [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6]) {
        let stage = stage.insert(Stage::new(request.workspace)?);
        let dir = stage.path("unpacked");
        archive::unpack(file, &dir, stage, request.progress)?;
        return read_folder(&dir, &request.workspace.config);
    }
    let text = files::text_of(file)?;
    ensure!(
        !text.contains('\0') && start != *b"%PDF",
        "it is neither text nor a zip; unpack an archive and give its folder, or paste a PDF's text"
    );
    if text.trim_start().starts_with('{') {
        companion::read(text.as_bytes()).map(|(package, _)| package)
    } else {
        statement::read(&text)
    }
}

fn read_folder(dir: &Path, config: &Config) -> Result<Package> {
    let root = dir.canonicalize()?;
    let mut dir = root.clone();
    // An archive often wraps everything in one folder.
    loop {
        if package::child(&dir, "problem.xml").is_some() {
            return polygon::read(&dir, config)?.with_notes_kept().confined_to(&root);
        }
        if kattis::is_package(&dir) {
            let package = kattis::read(&dir, config)?.with_notes_kept();
            return Package {
                name: if dir == root { String::new() } else { names::slug(&files::name_of(&dir)) },
                ..package
            }
            .confined_to(&root);
        }
        let entries = fs::read_dir(&dir)?
            .flatten()
            .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
        match &entries.take(2).collect::<Vec<_>>()[..] {
            [only]
                if only.file_type()?.is_dir()
                    && !["in", "input"]
                        .contains(&&*files::name_of(&only.path()).to_lowercase()) =>
            {
                dir = only.path()
            }
            _ => return folder::read(&dir, config)?.confined_to(&root),
        }
    }
}
