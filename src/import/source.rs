//! Opens what the user named, and tells by its content what it is.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::archive;
use crate::files::{self, shown};
use crate::workspace::Workspace;

pub struct Source {
    /// The name of the folder, or that of the file without its extension. A stream has none.
    pub name: String,
    pub kind: Kind,
}

pub enum Kind {
    Folder,
    Zip(File),
    Text(File),
}

impl Source {
    pub fn open(path: &Path, workspace: &Workspace) -> Result<Self> {
        if path == Path::new("-") {
            Self::of_stream(io::stdin(), path)
        } else if path.is_dir() {
            Self::of_folder(path, workspace)
        } else if path.is_file() {
            Self::of_file(files::open(path)?, files::stem_of(path))
        } else if path.exists() {
            Self::of_stream(files::open(path)?, path)
        } else if path.to_string_lossy().contains("://") {
            bail!(
                "judge fetches nothing; open the page and use `judge listen`, \
                 or copy it and run `judge import --clipboard`"
            )
        } else {
            let path = shown(path);
            bail!("there is no file or folder {path}; check its spelling, or give - to read stdin")
        }
    }

    fn of_folder(path: &Path, workspace: &Workspace) -> Result<Self> {
        let dir = files::real_path(path)?;
        ensure!(
            !files::real_path(workspace.cases_dir(""))?.starts_with(&dir),
            "{} holds this workspace itself; name the folder of one problem",
            shown(path)
        );
        Ok(Self { name: files::name_of(&dir), kind: Kind::Folder })
    }

    /// What is typed or piped may take its time. It is read to its end before the transaction
    /// begins, so that it holds up no other import and Ctrl-C ends it at once.
    fn of_stream(stream: impl Read, path: &Path) -> Result<Self> {
        let mut copy = tempfile::tempfile()?;
        let size = io::copy(&mut stream.take(archive::LARGEST + 1), &mut copy)
            .with_context(|| files::cannot_read(path))?;
        ensure!(size <= archive::LARGEST, "the input has no end in sight; give a file or a folder");
        copy.rewind()?;
        Self::of_file(copy, String::new())
    }

    fn of_file(mut file: File, name: String) -> Result<Self> {
        let mut start = Vec::new();
        (&file).take(4).read_to_end(&mut start)?;
        file.rewind()?;
        let kind = if archive::is_signature(&start) { Kind::Zip(file) } else { Kind::Text(file) };
        Ok(Self { name, kind })
    }
}
