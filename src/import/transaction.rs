//! Makes an import happen whole or not at all. Its files are put together in a hidden folder of
//! the workspace, and are moved to their places only at the end.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use super::request::Request;
use crate::files::{self, shown};
use crate::in_use::when_free;
use crate::model::units::MB;
use crate::process::{Cancel, Uninterrupted};

/// So much is copied between two looks at the signals.
const BLOCK: u64 = 16 * MB;

pub struct Transaction {
    dir: PathBuf,
    cancel: Cancel,
    /// The lock on cases/ admits one import at a time.
    _lock: File,
    /// This is dropped last, so that a signal takes effect only when the folder is gone.
    signals: Uninterrupted,
}

pub struct Stage {
    /// Holds what is to go into the problem's folder.
    pub problem_dir: PathBuf,
    /// Holds what is to go into the folder of the problem's solutions.
    pub solutions_dir: PathBuf,
}

impl Stage {
    pub fn has_files(&self) -> bool {
        [&self.problem_dir, &self.solutions_dir].iter().any(|dir| files_in(dir).next().is_some())
    }
}

impl Transaction {
    pub fn begin(request: &Request) -> Result<Self> {
        let cases_dir = request.workspace.cases_dir("");
        let lock =
            files::lock_folder(&cases_dir).with_context(|| files::cannot_read(&cases_dir))?;
        let signals = Uninterrupted::begin();
        let transaction = Self {
            dir: cases_dir.join(".import"),
            cancel: request.cancel.clone(),
            _lock: lock,
            signals,
        };
        // Whatever is there was left by an import that was killed.
        let _ = fs::remove_dir_all(&transaction.dir);
        fs::create_dir(&transaction.dir).with_context(|| files::cannot_write(&cases_dir))?;
        Ok(transaction)
    }

    /// Where a zip is unpacked to be read. Nothing is committed from here.
    pub fn unpacked_dir(&self) -> PathBuf {
        self.dir.join("unpacked")
    }

    /// Where the files of one of the import's problems are put together.
    pub fn stage(&self, number: usize) -> Stage {
        let dir_for = |kind: &str| self.dir.join(kind).join(number.to_string());
        Stage { problem_dir: dir_for("cases"), solutions_dir: dir_for("solutions") }
    }

    /// Takes the hidden folder's paths out of a message, as they mean nothing to the user.
    pub fn hide_paths(&self, message: &str) -> String {
        let unpacked = shown(&self.unpacked_dir());
        let message = message.replace(&format!("{unpacked}/"), "").replace(&unpacked, "the zip");
        let staged = format!("{}/", shown(&self.dir.join("cases")));
        let mut pieces = message.split(&staged);
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            text + piece.split_once('/').map_or(piece, |(_number, rest)| rest)
        })
    }

    pub fn hide_paths_in_error(&self, error: &anyhow::Error) -> anyhow::Error {
        anyhow!(self.hide_paths(&format!("{error:#}")))
    }

    /// Fails once the user has interrupted. Long work calls this often.
    pub fn check_signals(&self) -> Result<()> {
        ensure!(!self.signals.is_pending() && !self.cancel.is_set(), "interrupted");
        Ok(())
    }

    /// Makes a new file, and gives its size.
    pub fn write(&self, path: &Path, mut content: impl Read) -> Result<u64> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::create_new(path)?;
        let mut size = 0;
        loop {
            self.check_signals()?;
            let copied = io::copy(&mut content.by_ref().take(BLOCK), &mut file)?;
            if copied == 0 {
                return Ok(size);
            }
            size += copied;
        }
    }

    /// Moves the files of each staged folder into a folder of the workspace, where none of them may
    /// exist, and then calls `finish`. If any of that fails, the files are removed again.
    pub fn commit(
        &self,
        moves: &[(&Path, &Path)],
        finish: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut moved = Vec::new();
        let outcome = moves
            .iter()
            .try_for_each(|(from, to)| move_into(from, to, &mut moved))
            .and_then(|()| finish());
        if outcome.is_err() {
            for path in moved.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
            }
        }
        outcome
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let _ = when_free(|| fs::remove_dir_all(&self.dir));
    }
}

/// Moves what `from` holds into `to`, and adds each new path to `moved`. A folder that `to` lacks
/// is moved whole.
fn move_into(from: &Path, to: &Path, moved: &mut Vec<PathBuf>) -> Result<()> {
    if !from.exists() {
        return Ok(());
    }
    // In this order an input goes before its answer, which alone would be an error.
    let mut walk = WalkDir::new(from).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry?;
        let target = rebase(entry.path(), from, to)?;
        if entry.file_type().is_dir() {
            // The user may have linked the problem's own folder, but no link in it is followed.
            let can_enter = target.is_dir() && (entry.depth() == 0 || !target.is_symlink());
            if can_enter {
                continue;
            }
            walk.skip_current_dir();
        }
        ensure!(
            target.symlink_metadata().is_err(),
            "{} is in the way; move it, or import under another --name",
            shown(&target)
        );
        rename_or_copy(entry.path(), &target).with_context(|| files::cannot_write(&target))?;
        moved.push(target);
    }
    Ok(())
}

/// solutions/ may lie on another file system than cases/. It gets only small files, so each is
/// read whole.
fn rename_or_copy(from: &Path, to: &Path) -> Result<()> {
    match files::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            for file in files_in(from) {
                files::create(&rebase(&file, from, to)?, &fs::read(&file)?)?;
            }
            Ok(())
        }
        renamed => Ok(renamed?),
    }
}

/// The path that lies under `to` as `path` does under `from`.
fn rebase(path: &Path, from: &Path, to: &Path) -> Result<PathBuf> {
    let mut rebased = to.to_owned();
    // Unlike `join`, this adds no slash where `path` is `from` itself.
    rebased.extend(path.strip_prefix(from)?);
    Ok(rebased)
}

fn files_in(dir: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(dir).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}
