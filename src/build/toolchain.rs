//! Finds compilers and interpreters, and tells their versions apart without starting them.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::cache::digest;
use crate::files;
use crate::model::Language;

#[derive(Clone, Debug, Hash)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes when the program is replaced.
    stamp: Option<Stamp>,
}

type Stamp = (u64, u64, i64, i64);

pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some((file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}

/// Why a language's programs cannot be run here, if they cannot.
pub fn missing_tool(language: &Language) -> Option<String> {
    let names =
        [&language.compile, &language.run].into_iter().filter_map(|command| command.first());
    let missing = names
        .filter(|name| !name.contains('{'))
        .find(|name| files::find_program(name).is_none())?;
    Some(format!(
        "`{missing}` is not installed; install it, or set [languages.{}] in judge.toml",
        language.name
    ))
}

pub struct Tools {
    /// Where answers that are slow to get are kept between runs.
    notes_dir: PathBuf,
    found: Mutex<HashMap<String, Tool>>,
}

impl Tools {
    pub fn new(notes_dir: PathBuf) -> Self {
        Self { notes_dir, found: Mutex::default() }
    }

    pub fn find(&self, name: &str) -> Result<Tool> {
        let mut found = crate::sync::lock(&self.found);
        if let Some(tool) = found.get(name) {
            return Ok(tool.clone());
        }
        let path =
            files::find_program(name).with_context(|| format!("`{name}` is not installed"))?;
        let path = self.behind_rustup(&path).or_else(|| behind_python_shim(&path)).unwrap_or(path);
        let tool = Tool { stamp: stamp(&path), path };
        found.insert(name.to_owned(), tool.clone());
        Ok(tool)
    }

    /// rustup's `rustc` stays the same file whichever toolchain it stands for.
    fn behind_rustup(&self, proxy: &Path) -> Option<PathBuf> {
        let rustup = proxy.with_file_name("rustup");
        if stamp(&rustup)? != stamp(proxy)? {
            return None;
        }
        let home = env::var_os("RUSTUP_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".rustup")))?;
        let pins = files::current_dir()
            .ancestors()
            .flat_map(|dir| ["rust-toolchain", "rust-toolchain.toml"].map(|name| dir.join(name)));
        let choosers: Vec<_> =
            pins.chain([home.join("settings.toml")]).map(|path| (stamp(&path), path)).collect();
        let note = self.notes_dir.join(digest((proxy, choosers, env::var_os("RUSTUP_TOOLCHAIN"))));
        fs::read_to_string(&note).ok().map(PathBuf::from).filter(|path| path.is_file()).or_else(
            || {
                let path =
                    path_printed_by(Command::new(rustup).arg("which").arg(proxy.file_name()?))?;
                let _ = files::replace(&note, path.as_os_str().as_encoded_bytes());
                Some(path)
            },
        )
    }
}

/// A version manager's shim would add its own start-up to every case, and choose by the folder.
fn behind_python_shim(path: &Path) -> Option<PathBuf> {
    let name = files::name_of(path);
    let mut start = [0; 2];
    let is_shim = name.starts_with("py")
        && File::open(path).ok()?.read_exact(&mut start).is_ok()
        && &start == b"#!";
    is_shim.then(|| {
        path_printed_by(Command::new(path).args(["-c", "import sys; print(sys.executable)"]))
    })?
}

fn path_printed_by(command: &mut Command) -> Option<PathBuf> {
    let output = command.stdin(Stdio::null()).output().ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end()))
        .filter(|path| path.is_file())
}
