//! The variables that a keeper gives its programs.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, io};

use super::messages::VariableChanges;
use super::platform;
use super::sys::CStrings;
use crate::process::command::{KEEPER_VARIABLE, is_essential};

/// The last result is kept, as the next request's is mostly the same.
pub struct Environment {
    inherited: Vec<(OsString, OsString)>,
    last: Option<(VariableChanges, CStrings)>,
}

impl Environment {
    pub fn new(temp_dir: &Path) -> Self {
        let mut own = vec![("TMPDIR".into(), temp_dir.into())];
        if !platform::ADOPTS_ORPHANS {
            own.push((KEEPER_VARIABLE.into(), std::process::id().to_string().into()));
        }
        let is_replaced = |name: &OsString| own.iter().any(|(own_name, _)| own_name == name);
        let mut inherited: Vec<_> = env::vars_os().filter(|(name, _)| !is_replaced(name)).collect();
        inherited.extend(own);
        Self { inherited, last: None }
    }

    pub fn with(&mut self, changes: VariableChanges) -> io::Result<&CStrings> {
        let entries = match self.last.take() {
            Some((last_changes, entries)) if last_changes == changes => entries,
            _ => self.entries(&changes)?,
        };
        Ok(&self.last.insert((changes, entries)).1)
    }

    fn entries(&self, changes: &VariableChanges) -> io::Result<CStrings> {
        let is_kept = |name: &OsString| {
            let is_allowed = !changes.is_isolated || is_essential(name);
            is_allowed && changes.set.iter().all(|(changed, _)| changed != name)
        };
        let all = self.inherited.iter().filter(|(name, _)| is_kept(name)).chain(&changes.set);
        CStrings::new(all.map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()))
    }
}
