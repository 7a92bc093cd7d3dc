//! Writes a bundle to a file.
//!
//! It may replace an earlier bundle, but never what the user wrote. A bundle carries no mark, as one
//! with nothing inlined is its source byte for byte. So the cache remembers what was last written
//! to each path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::{Builder, hash_of};
use crate::files::{self, LARGEST_TEXT};
use crate::model::Problem;
use crate::outcome::Bundle;
use crate::workspace::Workspace;

/// The files and folders in which even an empty file is the user's.
pub fn own_places(problem: &Problem, workspace: Option<&Workspace>) -> Vec<PathBuf> {
    let mut places = vec![problem.dir.join("problem.toml")];
    for case in &problem.cases {
        places.push(case.input.clone());
        places.extend(case.expected.clone());
    }
    if let Some(workspace) = workspace {
        places.push(workspace.root.join("judge.toml"));
        places.extend([workspace.solutions_dir(), workspace.cases_dir("")]);
    }
    places
}

pub fn write(
    bundle: &Bundle,
    path: &Path,
    own_places: &[PathBuf],
    builder: &Builder,
) -> Result<()> {
    let text = &bundle.file.text;
    match fs::metadata(path) {
        // A device or a pipe is written to, not replaced.
        Ok(existing) if !existing.is_file() => {
            return fs::write(path, text).with_context(|| files::cannot_write(path));
        }
        Ok(_) => {
            ensure_replaceable(bundle, path, own_places, builder)?;
            files::replace(path, text)?;
        }
        Err(_) => {
            let is_new = files::create(path, text)?;
            ensure!(
                is_new,
                "{} is a link that leads nowhere; give -o another file",
                files::shown(path)
            );
        }
    }
    // Without the record, the next bundle is only refused this path.
    if let Ok(real_path) = files::real_path(path) {
        let _ = files::replace(&builder.record_path(real_path), hash_of(text).as_bytes());
    }
    Ok(())
}

fn ensure_replaceable(
    bundle: &Bundle,
    path: &Path,
    own_places: &[PathBuf],
    builder: &Builder,
) -> Result<()> {
    let real_path = files::real_path(path).with_context(|| files::cannot_read(path))?;
    let places = own_places.iter().chain(&bundle.file.sources);
    let mut real_places = places.filter_map(|place| files::real_path(place).ok());
    let is_own = real_places.any(|place| real_path.starts_with(place));
    ensure!(!is_own, "{} is your own work; give -o another file", files::shown(path));

    ensure!(
        holds_nothing_to_lose(&real_path, &bundle.file.text, builder),
        "{} is not a bundle as judge wrote it, so it may be your own work; give -o another file, \
         or remove that one first",
        files::shown(path)
    );
    Ok(())
}

fn holds_nothing_to_lose(real_path: &Path, new_text: &[u8], builder: &Builder) -> bool {
    if real_path.metadata().is_ok_and(|file| file.len() > 4 * LARGEST_TEXT) {
        return false;
    }
    let Ok(old_text) = fs::read(real_path) else { return false };
    let last_written = fs::read_to_string(builder.record_path(real_path)).unwrap_or_default();
    old_text.is_empty() || old_text == new_text || hash_of(&old_text) == last_written
}
