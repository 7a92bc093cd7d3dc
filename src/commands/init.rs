//! `judge init`: makes a workspace.

use std::path::Path;

use anyhow::{Result, ensure};

use super::manifest;
use crate::files::shown;
use crate::language::missing_tool;
use crate::model::Language;
use crate::workspace::starter::{self, EXAMPLE_NAME, Started};
use crate::workspace::{Config, OnNote, Settings, Workspace};

/// `language` is the one for new solutions, by its extension or its name.
pub fn init(root: &Path, language: &str, on_note: OnNote) -> Result<Started> {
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
    let language = Config::load(None)?.language_named(Some(language))?.clone();
    let started = starter::start(root, &language.extensions[0])?;
    if started.lacks_solution {
        start_example(root, &language)?;
    }
    if let Some(reason) = missing_tool(&language) {
        let other = if language.name == "rust" {
            "; `--lang cpp` and `--lang py` need no Rust"
        } else {
            ""
        };
        on_note(&format!("{reason}{other}"));
    }
    manifest::update(root, on_note);
    Ok(started)
}

/// Leaves the example for the user to solve.
fn start_example(root: &Path, language: &Language) -> Result<()> {
    let workspace = Workspace::at(root)?;
    let problem = workspace.problem(EXAMPLE_NAME, &Settings::default())?;
    let text = workspace.template_or_error(language, &problem)?;
    workspace.create_solution(EXAMPLE_NAME, "main", language, &text).map(drop)
}
