//! Adds a case to a problem's folder, under a name that nothing has.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::layout::{SKIP_EXTENSION, classify};
use crate::files::{self, shown};
use crate::model::{Case, Problem};
use crate::process::Uninterrupted;

const SKIP_HEADING: &str = "# This input is too large for these solutions, so they skip it.";

#[derive(Clone, Copy)]
pub struct CaseContent<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
    /// The source of a brute force that cannot manage the input.
    pub too_large_for: Option<&'a Path>,
}

/// Saves `PREFIX-N.in` and `.out` with the first free N, and gives the input's path.
pub fn save_numbered(dir: &Path, prefix: &str, content: CaseContent) -> Result<PathBuf> {
    let taken = taken_names(dir);
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{prefix}-{number}");
        let path = dir.join(format!("{name}.in"));
        if !taken.contains(&name) && create(&path, content)? {
            return Ok(path);
        }
    }
}

pub fn save_named(dir: &Path, name: &str, content: CaseContent) -> Result<PathBuf> {
    check_free(dir, name)?;
    let path = dir.join(format!("{name}.in"));
    ensure!(create(&path, content)?, "{} exists already, and stays as it is", shown(&path));
    Ok(path)
}

pub fn check_free(dir: &Path, name: &str) -> Result<()> {
    ensure!(
        !taken_names(dir).contains(&name.to_lowercase()),
        "there is a case `{name}` already; choose another --name, or leave it out"
    );
    Ok(())
}

/// The case that has this input already, and this answer if there is one.
pub fn find_same<'a>(problem: &'a Problem, content: CaseContent) -> Option<&'a Case> {
    let holds = |path: &Path, bytes: &[u8]| {
        let has_same_size = path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64);
        has_same_size && fs::read(path).is_ok_and(|stored| stored == bytes)
    };
    let has_answer = |case: &Case| match (content.answer, &case.expected) {
        (Some(answer), Some(expected)) => holds(expected, answer),
        (Some(_), None) => false,
        (None, _) => true,
    };
    problem.cases.iter().find(|case| holds(&case.input, content.input) && has_answer(case))
}

/// The names in lower case of a folder's cases, whatever their layout.
fn taken_names(dir: &Path) -> HashSet<String> {
    let mut names = HashSet::new();
    for entry in WalkDir::new(dir).max_depth(2).into_iter().flatten() {
        let mut path = entry.into_path();
        // One that was left behind must not come to hold for a new case.
        if files::extension_of(&path) == SKIP_EXTENSION {
            path.set_extension("in");
        }
        if let Some((name, _)) = classify(&files::name_below(&path, dir)) {
            names.insert(name.to_lowercase());
        }
    }
    names
}

/// Gives false if the input's file exists. That goes first, as an answer alone is an error.
fn create(input_path: &Path, content: CaseContent) -> Result<bool> {
    let _all_files_or_none = Uninterrupted::begin();
    if !files::create(input_path, content.input)? {
        return Ok(false);
    }
    if let Some(answer) = content.answer {
        create_beside(input_path, "out", answer)?;
    }
    if let Some(source) = content.too_large_for {
        create_beside(input_path, SKIP_EXTENSION, skip_file_for(source).as_bytes())?;
    }
    Ok(true)
}

pub(super) fn skip_file_for(source: &Path) -> String {
    format!("{SKIP_HEADING}\n{}\n", files::name_of(source))
}

fn create_beside(input_path: &Path, extension: &str, content: &[u8]) -> Result<()> {
    let path = input_path.with_extension(extension);
    ensure!(files::create(&path, content)?, "{} exists already, and stays as it is", shown(&path));
    Ok(())
}
