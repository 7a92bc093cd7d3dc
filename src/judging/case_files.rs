//! Reads a case's files in clean form, and hands them to programs so that none can write there.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::trial::{Trial, Worker};
use crate::compare::{Discrepancy, compare};
use crate::files;
use crate::model::{Comparison, Mode, Snippet};
use crate::process::{self, Launcher};
use crate::text::{decode, line_ends};

/// An input in UTF-8, with LF and a final newline.
pub struct CleanInput {
    /// It may be the case's own file, and so is only for the judge to read.
    pub path: PathBuf,
    /// For a program's stdin.
    pub file: File,
    pub head: Snippet,
}

impl CleanInput {
    pub fn of(path: &Path, worker: &mut Worker) -> Result<Self> {
        let original = files::open(path)?;
        let mut head = Snippet::default();
        let is_clean =
            decode::is_clean(&original, &mut worker.read_buffer, |chunk| head.extend_head(chunk));
        if is_clean.with_context(|| files::cannot_read(path))?
            && let Ok(file) = process::shield(original, path, head.size)
        {
            return Ok(Self { path: path.to_owned(), file, head });
        }
        let copy = worker.launcher.private_path("input")?;
        copy_clean(path, &copy)?;
        Ok(Self { file: File::open(&copy)?, head: head_of(&copy)?, path: copy })
    }
}

/// The case's files for a checker or an interactor, under the names that they have in the problem.
pub struct Copies {
    pub input: PathBuf,
    /// A case without an expected file has an empty one.
    pub answer: PathBuf,
}

impl Copies {
    pub fn of(Trial { problem, case, .. }: Trial, launcher: &mut Launcher) -> Result<Self> {
        let dir = launcher.private_path("case")?;
        let _ = fs::remove_dir_all(&dir);
        let copy_of = |original: &Path| {
            let below = original.strip_prefix(&problem.dir).ok().filter(|path| path.is_relative());
            let copy = dir.join(below.unwrap_or(original.file_name().unwrap_or_default().as_ref()));
            files::make_dir(copy.parent().unwrap_or(&dir))?;
            copy_clean(original, &copy).map(|()| copy)
        };
        let input = copy_of(&case.input)?;
        let Some(expected) = &case.expected else {
            let answer = dir.join("no-answer");
            File::create(&answer)?;
            return Ok(Self { input, answer });
        };
        Ok(Self { input, answer: copy_of(expected)? })
    }
}

fn copy_clean(original: &Path, copy: &Path) -> Result<()> {
    let text =
        decode::clean(files::open(original)?).with_context(|| files::cannot_read(original))?;
    let mut text = io::BufReader::with_capacity(128 << 10, text);
    // Emptying an earlier copy would make some file systems write it to disk.
    let _ = fs::remove_file(copy);
    match File::create(copy).and_then(|mut file| io::copy(&mut text, &mut file)) {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(error).context(files::cannot_read(original))
        }
        Err(error) => Err(error).context(files::no_room_for("a copy of the case")),
    }
}

pub fn head_of(path: &Path) -> io::Result<Snippet> {
    let mut bytes = Vec::new();
    let length =
        decode::utf8(File::open(path)?)?.take(Snippet::HEAD as u64).read_to_end(&mut bytes)?;
    let size = if length < Snippet::HEAD { length as u64 } else { fs::metadata(path)?.len() };
    Ok(Snippet { bytes, size })
}

/// Emptying the file first would make some file systems write it to disk.
pub fn overwrite(mut file: &File, content: &mut dyn Read) -> io::Result<()> {
    file.rewind()?;
    let length = io::copy(content, &mut file)?;
    file.set_len(length)
}

pub struct Expected<'a> {
    pub path: &'a Path,
    pub comparison: Cow<'a, Comparison>,
}

impl Expected<'_> {
    /// `None` means that the output matches.
    pub fn compare(&self, output: &mut dyn Read) -> Result<Option<Discrepancy>> {
        self.read_and_compare(output).with_context(|| files::cannot_read(self.path))
    }

    fn read_and_compare(&self, output: &mut dyn Read) -> Result<Option<Discrepancy>> {
        let file = File::open(self.path)?;
        // These two modes may mind line endings, so the file keeps its own.
        if matches!(self.comparison.mode(), Mode::Exact | Mode::Kattis) {
            compare(&self.comparison, &mut line_ends::as_on_unix(decode::utf8(file)?), output)
        } else {
            compare(&self.comparison, &mut decode::clean(file)?, output)
        }
    }
}
