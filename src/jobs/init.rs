//! `judge init`: makes a workspace.

use std::path::Path;

use anyhow::{Result, ensure};

use super::manifest;
use crate::files::shown;
use crate::workspace::starter::{self, Started};
use crate::workspace::{OnNote, Workspace};

pub fn init(root: &Path, on_note: OnNote) -> Result<Started> {
    ensure!(root.is_dir() || !root.exists(), "{} is a file; name a folder", shown(root));
    if let Ok(Some(around)) = Workspace::above(root) {
        let is_nested =
            root.starts_with(around.solutions_dir()) || root.starts_with(around.cases_dir(""));
        ensure!(
            !is_nested,
            "{} is part of a workspace already; for a new problem, use `judge new`",
            shown(root)
        );
    }
    let started = starter::start(root)?;
    manifest::update(root, on_note);
    Ok(started)
}
