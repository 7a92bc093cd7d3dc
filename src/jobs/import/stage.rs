//! A hidden folder in the workspace where an import is put together, and from where it is moved in.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use crate::files::{self, shown};
use crate::model::units::MB;
use crate::process::Uninterrupted;
use crate::workspace::Workspace;

pub struct Stage {
    dir: PathBuf,
    /// One import at a time.
    _lock: File,
    /// Declared last, so that a signal takes effect only when the folder is gone.
    signals: Uninterrupted,
}

impl Stage {
    pub fn new(workspace: &Workspace) -> Result<Self> {
        let lock = files::open(&workspace.cases_dir(""))?;
        // A file system without locks still takes an import that comes alone.
        let _ = lock.lock();
        let stage = Self {
            dir: workspace.cases_dir(".import"),
            _lock: lock,
            signals: Uninterrupted::begin(),
        };
        // What is there is from an import that was killed.
        let _ = fs::remove_dir_all(&stage.dir);
        fs::create_dir(&stage.dir)
            .with_context(|| files::cannot_write(&workspace.cases_dir("")))?;
        Ok(stage)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.dir.join(relative)
    }

    /// Its paths mean nothing to the user.
    pub fn tidy(&self, message: &str) -> String {
        let places =
            ["unpacked/", "unpacked", "cases/"].map(|place| shown(&self.dir) + "/" + place);
        places.iter().fold(message.to_owned(), |message, place| {
            message.replace(place, if place.ends_with('/') { "" } else { "the zip" })
        })
    }

    pub fn without_own_path(&self, error: &anyhow::Error) -> anyhow::Error {
        anyhow!(self.tidy(&format!("{error:#}")))
    }

    /// An error once the user has interrupted.
    pub fn check_signals(&self) -> Result<()> {
        ensure!(!self.signals.is_pending(), "interrupted");
        Ok(())
    }

    /// Makes a new file, and gives its size.
    pub fn write(&self, path: &Path, content: &mut dyn Read) -> Result<u64> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let (mut file, mut size) = (File::create_new(path)?, 0);
        loop {
            self.check_signals()?;
            match io::copy(&mut content.take(16 * MB), &mut file)? {
                0 => return Ok(size),
                copied => size += copied,
            }
        }
    }

    /// Moves each staged folder's files into its destination, where none of them may exist.
    /// If one cannot be moved, those before it are taken back.
    pub fn commit(
        &self,
        moves: &[(PathBuf, PathBuf)],
        finish: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut made = Vec::new();
        let mut move_all = || {
            for (from, to) in moves.iter().filter(|(from, _)| from.exists()) {
                // An input goes before its answer, which alone would be an error.
                let mut walk = WalkDir::new(from).sort_by_file_name().into_iter();
                while let Some(entry) = walk.next().transpose()? {
                    let target =
                        to.join(entry.path().strip_prefix(from)?).components().collect::<PathBuf>();
                    if target.is_dir()
                        && entry.file_type().is_dir()
                        && (entry.depth() == 0 || !target.is_symlink())
                    {
                        continue;
                    }
                    ensure!(
                        target.symlink_metadata().is_err(),
                        "{} is in the way; move it, or import under another --name",
                        shown(&target)
                    );
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    fs::rename(entry.path(), &target)
                        .or_else(|error| copy_across(entry.path(), &target, error))
                        .with_context(|| files::cannot_write(&target))?;
                    made.push(target);
                }
            }
            Ok(())
        };
        move_all().and_then(|()| finish()).inspect_err(|_| {
            made.iter()
                .rev()
                .for_each(|path| drop(fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))));
        })
    }
}

/// solutions/ may lie on another file system than cases/. It only ever gets a flat folder of small files.
fn copy_across(from: &Path, to: &Path, error: io::Error) -> Result<()> {
    ensure!(error.kind() == io::ErrorKind::CrossesDevices, error);
    for file in WalkDir::new(from).into_iter().flatten().filter(|entry| entry.file_type().is_file())
    {
        files::create(
            &to.join(file.path().strip_prefix(from)?).components().collect::<PathBuf>(),
            &fs::read(file.path())?,
        )?;
    }
    Ok(())
}

impl Drop for Stage {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.dir);
    }
}
