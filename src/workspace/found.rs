//! A problem's last unconfirmed finding. It lies in a hidden folder, where nothing looks for cases.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::cases::{matches, names_in};
use super::layout::SKIP_EXTENSION;
use super::store::{CaseContent, skip_file_for};
use crate::files;
use crate::model::{Case, Problem};
use crate::process::Uninterrupted;

/// What `--case` calls it, unless the problem has a case of that name.
const NAME: &str = "found";
/// No case can have this name, so `--case` takes it too.
const FOLDER: &str = ".found";

pub const NONE: &str = "there is no unconfirmed finding; `judge check` and `judge stress` keep \
    their last one, until `judge add --found` makes it a case";

/// Its files' content.
#[derive(PartialEq)]
pub struct Found {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// The file name of a brute force that cannot manage the input.
    pub too_large_for: Option<PathBuf>,
}

fn path(problem: &Problem, extension: &str) -> PathBuf {
    problem.dir.join(FOLDER).join(NAME).with_extension(extension)
}

/// Its name under `--case`.
pub fn name(problem: &Problem) -> &'static str {
    let cases = problem.cases.iter().map(|case| &case.name);
    let missing = problem.preparation.cases.iter().map(|case| &case.name);
    let subtasks = problem.subtasks.iter().map(|subtask| &subtask.name);
    let is_taken = cases.chain(missing).chain(subtasks).any(|name| matches(NAME, name));
    if is_taken { FOLDER } else { NAME }
}

/// Whether this word after `--case` can mean a finding. No pattern does.
pub(super) fn may_be_meant_by(word: &str) -> bool {
    [NAME, FOLDER].contains(&word)
}

pub fn is_meant_by(problem: &Problem, word: &str) -> bool {
    word == FOLDER || (word == NAME && name(problem) == NAME)
}

/// The finding as a case to run, if there is one and the word means it.
pub fn case_for(problem: &Problem, word: &str) -> Option<Case> {
    let input = path(problem, "in");
    (is_meant_by(problem, word) && input.is_file()).then(|| Case {
        name: name(problem).to_owned(),
        expected: Some(path(problem, "out")).filter(|path| path.is_file()),
        is_unconfirmed: true,
        ..Case::unanswered(&input, problem)
    })
}

/// Replaces the last one, and gives the input's path. The input goes first and comes last, so that
/// it never lies beside another's answer, wherever the judge is killed.
pub fn keep(problem: &Problem, content: CaseContent) -> Result<PathBuf> {
    let _no_other_judge = files::lock_folder(&problem.dir);
    let _all_files_or_none = Uninterrupted::begin();
    files::keep_out_of_git(&problem.dir.join(FOLDER))?;
    remove_files(problem)?;
    let skip_file = content.too_large_for.map(skip_file_for);
    let skip_file = skip_file.as_ref().map(String::as_bytes);
    let input = Some(content.input);
    for (extension, text) in [("out", content.answer), (SKIP_EXTENSION, skip_file), ("in", input)] {
        if let Some(text) = text {
            files::replace(&path(problem, extension), text)?;
        }
    }
    Ok(path(problem, "in"))
}

pub fn read(problem: &Problem) -> Result<Option<Found>> {
    let _no_other_judge = files::lock_folder(&problem.dir);
    read_files(problem)
}

/// Removes this finding, unless a newer one has taken its place.
pub fn remove(problem: &Problem, found: &Found) -> Result<()> {
    let _no_other_judge = files::lock_folder(&problem.dir);
    if read_files(problem)?.as_ref() == Some(found) {
        remove_files(problem)?;
        let folder = problem.dir.join(FOLDER);
        // The folder stays if the user has put anything into it.
        let _ = fs::remove_file(folder.join(".gitignore"));
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}

fn read_files(problem: &Problem) -> Result<Option<Found>> {
    let part = |extension| {
        let path = path(problem, extension);
        let read = path.is_file().then(|| fs::read(&path));
        read.transpose().with_context(|| files::cannot_read(&path))
    };
    let Some(input) = part("in")? else { return Ok(None) };
    let skip_file = part(SKIP_EXTENSION)?.unwrap_or_default();
    let too_large_for = names_in(&String::from_utf8_lossy(&skip_file)).pop().map(PathBuf::from);
    Ok(Some(Found { input, answer: part("out")?, too_large_for }))
}

fn remove_files(problem: &Problem) -> Result<()> {
    let remove = |path: &Path| match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| files::cannot_write(path)),
    };
    ["in", "out", SKIP_EXTENSION].iter().try_for_each(|extension| remove(&path(problem, extension)))
}
