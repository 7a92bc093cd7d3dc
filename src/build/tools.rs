//! Finds compilers and interpreters, and tells their versions apart without starting them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result};

use super::cache::hash_of;
use crate::files::{self, Stamp, stamp};
use crate::sync::lock;

#[derive(Clone, Debug, Hash)]
pub struct Tool {
    pub path: PathBuf,
    /// Of this program and of its namesakes later on the PATH, to which a wrapper may hand over.
    stamps: Vec<Option<Stamp>>,
}

/// Gives the real program, if the one on the PATH is a version manager's stand-in for it.
pub type ProxyResolver = fn(&Proxy) -> Option<PathBuf>;

/// A program on the PATH that may only stand for another.
pub struct Proxy<'a> {
    pub path: &'a Path,
    pub here: &'a Path,
    notes_dir: &'a Path,
}

impl Proxy<'_> {
    /// The path that `command` prints.
    pub fn ask(&self, command: &mut Command) -> Option<PathBuf> {
        let output = command.current_dir(self.here).stdin(Stdio::null()).output().ok()?;
        let path = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end());
        path.is_file().then_some(path)
    }

    /// Like [`Self::ask`], but the answer is kept while these files and variables stay the same.
    pub fn ask_once(
        &self,
        settings: &[PathBuf],
        variables: &[&str],
        command: &mut Command,
    ) -> Option<PathBuf> {
        let stamps = Vec::from_iter(settings.iter().map(|path| stamp(path)));
        let choosers = (settings, stamps, Vec::from_iter(variables.iter().map(env::var_os)));
        let note = self.notes_dir.join(hash_of((self.path, choosers)));
        let remembered = fs::read_to_string(&note).ok().map(PathBuf::from);
        if let Some(path) = remembered.filter(|path| path.is_file()) {
            return Some(path);
        }
        let path = self.ask(command)?;
        let _ = files::replace(&note, path.as_os_str().as_encoded_bytes());
        Some(path)
    }
}

pub struct Tools {
    /// The user's folder, by which a version manager chooses.
    pub here: PathBuf,
    notes_dir: PathBuf,
    resolvers: &'static [ProxyResolver],
    found: Mutex<HashMap<String, Option<Tool>>>,
}

impl Tools {
    pub(super) fn new(
        here: &Path,
        notes_dir: PathBuf,
        resolvers: &'static [ProxyResolver],
    ) -> Self {
        Self { here: here.to_owned(), notes_dir, resolvers, found: Mutex::default() }
    }

    pub fn find(&self, name: &str) -> Result<Tool> {
        let mut found = lock(&self.found);
        let tool = found.entry(name.to_owned()).or_insert_with(|| self.search(name));
        tool.clone().with_context(|| format!("`{name}` is not installed"))
    }

    fn search(&self, name: &str) -> Option<Tool> {
        let mut namesakes = files::find_programs(name);
        let first = namesakes.next()?;
        let proxy = Proxy { path: &first, here: &self.here, notes_dir: &self.notes_dir };
        let path = self.resolvers.iter().find_map(|resolve| resolve(&proxy)).unwrap_or(first);
        let mut stamps = vec![stamp(&path)];
        stamps.extend(namesakes.map(|namesake| stamp(&namesake)));
        Some(Tool { path, stamps })
    }
}
