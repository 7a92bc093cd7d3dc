//! Hands a case's files to programs in clean form. The user's files are never touched.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::model::{Problem, Snippet};
use crate::process::Launcher;
use crate::text::decode;

/// A case file in UTF-8 with LF and a final newline: the file itself if it is so, else a copy.
pub struct Staged {
    pub path: PathBuf,
    pub file: File,
    pub head: Snippet,
}

impl Staged {
    /// `name` names the copy, among the launcher's private files.
    pub fn new(path: &Path, launcher: &Launcher, name: &str, buffer: &mut [u8]) -> Result<Self> {
        let mut stage = || {
            let (file, mut head) = (File::open(path)?, Snippet::default());
            if decode::is_clean(&file, buffer, |chunk| head.extend_head(chunk))? {
                return Ok(Self { path: path.to_owned(), file, head });
            }
            let copy = launcher.private_path(name);
            io::copy(&mut decode::clean(file)?, &mut File::create(&copy)?)?;
            io::Result::Ok(Self { file: File::open(&copy)?, head: head_of(&copy)?, path: copy })
        };
        stage().with_context(|| files::cannot_read(path))
    }

    /// A case without an expected file has an empty one.
    pub fn answer(path: Option<&Path>, launcher: &Launcher, buffer: &mut [u8]) -> Result<Self> {
        let empty = launcher.private_path("no-answer");
        if path.is_none() {
            File::create(&empty)?;
        }
        Self::new(path.unwrap_or(&empty), launcher, "answer", buffer)
    }

    /// Puts the input where the problem's solutions read it, and gives their stdin.
    pub fn deliver(&self, problem: &Problem, scratch: &Path) -> Result<Option<File>> {
        let Some(name) = &problem.input_file else { return Ok(None) };
        io::copy(&mut File::open(&self.path)?, &mut File::create(scratch.join(name))?)?;
        Ok(Some(File::open("/dev/null")?))
    }
}

pub fn head_of(path: &Path) -> io::Result<Snippet> {
    let mut bytes = Vec::new();
    decode::utf8(File::open(path)?)?.take(Snippet::HEAD as u64).read_to_end(&mut bytes)?;
    let size =
        if bytes.len() < Snippet::HEAD { bytes.len() as u64 } else { fs::metadata(path)?.len() };
    Ok(Snippet { bytes, size })
}
