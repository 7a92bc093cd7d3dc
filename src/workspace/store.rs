//! Adds a case to a problem's folder, under a name that nothing has.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::layout::classify;
use crate::files::{self, shown};

/// The cases of a folder by name, in lower case, whatever their layout.
fn taken_names(dir: &Path) -> HashSet<String> {
    let paths = walkdir::WalkDir::new(dir).max_depth(2).into_iter().flatten();
    let names = paths.filter_map(|entry| classify(entry.path().strip_prefix(dir).ok()?.to_str()?));
    names.map(|(name, _)| name.to_lowercase()).collect()
}

/// False if the input's file exists. The input goes first, as an answer without one is an error.
fn create(input_path: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<bool> {
    let is_new = files::create(input_path, input)?;
    if let Some(answer) = answer.filter(|_| is_new) {
        let path = input_path.with_extension("out");
        ensure!(
            files::create(&path, answer)?,
            "{} exists already, and stays as it is",
            shown(&path)
        );
    }
    Ok(is_new)
}

/// Saves `PREFIX-N.in` and `.out` with the first free N, and gives the input's path.
pub fn save_numbered(
    dir: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let (taken, mut number) = (taken_names(dir), 0);
    loop {
        number += 1;
        let path = dir.join(format!("{prefix}-{number}.in"));
        if !taken.contains(&format!("{prefix}-{number}")) && create(&path, input, answer)? {
            return Ok(path);
        }
    }
}

pub fn check_free(dir: &Path, name: &str) -> Result<()> {
    ensure!(
        !taken_names(dir).contains(&name.to_lowercase()),
        "there is a case `{name}` already; choose another --name, or leave it out"
    );
    Ok(())
}

pub fn save_named(dir: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    let path = dir.join(format!("{name}.in"));
    check_free(dir, name)?;
    ensure!(create(&path, input, answer)?, "{} exists already, and stays as it is", shown(&path));
    Ok(path)
}
