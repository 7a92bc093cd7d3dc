//! `judge practice PROBLEM`: begins a fresh attempt.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Practice;
use crate::commands::manifest;
use crate::files;
use crate::model::{Language, Problem};
use crate::process::Uninterrupted;
use crate::text::shell::shell_word;
use crate::workspace::{OnNote, Settings, Workspace};

pub struct Begun {
    pub problem: Problem,
    pub statement: Option<String>,
    /// The attempt's source file.
    pub path: PathBuf,
}

pub fn begin(
    workspace: &Workspace,
    practice: &mut Practice,
    word: &str,
    language: &Language,
    on_note: OnNote,
) -> Result<Begun> {
    let problem =
        workspace.problem(&workspace.problem_name(Some(word), on_note)?, &Settings::default())?;
    let name = shell_word(&problem.name);
    ensure!(
        !problem.cases.is_empty(),
        "{name} has no case to stop the clock; add one with `judge add {name}`"
    );
    let statement = match &problem.statement {
        Some(path) => Some(files::read_text(path)?),
        None => None,
    };
    let last_attempt = practice.attempts.get(&problem.name).and_then(|attempts| attempts.last());
    if let Some(last) = last_attempt.filter(|last| last.solved.is_none()) {
        on_note(&format!("{} is left unfinished, and now runs only when it is named", last.file));
    }
    let path = {
        // An attempt's file without its record would be judged as an ordinary solution.
        let _both_or_neither = Uninterrupted::begin();
        practice.start(workspace, &problem, language)?
    };
    manifest::update(&workspace.root, on_note);
    Ok(Begun { problem, statement, path })
}
