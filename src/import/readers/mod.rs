//! One reader for each kind of source, and the choice between them.

mod atcoder_tools;
mod cargo_compete;
mod competitest;
mod cph;
mod folder;
mod inferred;
mod kattis;
mod library_checker;
mod pasted;
mod polygon;
pub mod posted;
mod programs;
mod round;
mod saved;
mod yaml;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use posted::Batch;

use super::package::Package;
use super::paths::is_named;
use super::slug::slug;
use crate::files;
use crate::workspace::{Config, is_litter};

pub fn read_text(file: File) -> Result<Vec<Package>> {
    let bytes = files::bytes_of(file)?;
    let saved::Saved { text, url } = saved::read(&bytes)?;
    ensure!(
        !text.contains('\0') && !text.starts_with("%PDF"),
        "it is neither text nor a zip; unpack an archive and give its folder, or paste a PDF's text"
    );
    if text.trim_start().starts_with('{') {
        let (packages, _batch) = posted::read(&bytes)?;
        Ok(packages)
    } else {
        round::read(&text, url.as_deref(), None)
    }
}

/// Only a folder of the user's earlier work holds several problems.
pub fn read_folder(dir: &Path, config: &Config) -> Result<Vec<Package>> {
    let root = files::real_path(dir)?;
    let mut dir = root.clone();
    loop {
        if let Some(mut package) = read_package(&dir, config)? {
            // The root's name is for the caller to give.
            if package.name.is_empty() && dir != root {
                package.name = slug(&files::name_of(&dir));
            }
            package.keep_inside(&root)?;
            package.copy_notes_to_settings();
            return Ok(vec![package]);
        }
        match wrapped_folder(&dir)? {
            Some(inner) => dir = inner,
            None => break,
        }
    }
    let mut packages = match (cargo_compete::find(&dir), cph::find(&root)) {
        (dirs, _) if !dirs.is_empty() => cargo_compete::read(&root, &dirs, config)?,
        (_, paths) if !paths.is_empty() => cph::read(&root, &paths, config)?,
        _ => competitest::read(&dir, config)?,
    };
    if packages.is_empty() {
        packages.push(folder::read(&dir, config)?);
    }
    packages.iter_mut().try_for_each(|package| package.keep_inside(&root))?;
    Ok(packages)
}

/// Of a folder that holds the workspace, only what CPH has saved there can be taken.
pub fn read_work_in(dir: &Path, config: &Config) -> Result<Vec<Package>> {
    let root = files::real_path(dir)?;
    let paths = cph::find(&root);
    ensure!(!paths.is_empty(), "it holds this workspace itself; name the folder of one problem");
    let mut packages = cph::read(&root, &paths, config)?;
    packages.iter_mut().try_for_each(|package| package.keep_inside(&root))?;
    Ok(packages)
}

/// `None` for a folder that is no problem as its authors keep it.
fn read_package(dir: &Path, config: &Config) -> Result<Option<Package>> {
    Ok(Some(if polygon::is_package(dir) {
        polygon::read(dir, config)?
    } else if kattis::is_package(dir) {
        kattis::read(dir, config)?
    } else if library_checker::is_package(dir) {
        library_checker::read(dir, config)?
    } else if let Some(tools) = atcoder_tools::find(dir) {
        atcoder_tools::read(&tools)?
    } else {
        return Ok(None);
    }))
}

/// An archive often wraps everything in one folder. A lone folder of inputs is no such wrapper.
fn wrapped_folder(dir: &Path) -> Result<Option<PathBuf>> {
    let mut entries = fs::read_dir(dir)?
        .flatten()
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let (Some(only), None) = (entries.next(), entries.next()) else { return Ok(None) };
    let is_wrapper = only.file_type()?.is_dir() && !is_named(&only.path(), &["in", "input"]);
    Ok(is_wrapper.then(|| only.path()))
}
