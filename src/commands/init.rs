//! `judge init`: makes a workspace.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Context, manifest};
use crate::files::{self, shown};
use crate::language::missing_tool;
use crate::model::Language;
use crate::outcome::Outcome;
use crate::text::words::list;
use crate::workspace::starter::{self, EXAMPLE_NAME};
use crate::workspace::{Config, Settings, Workspace};

/// `language` is the one for new solutions, by its extension or its name.
pub fn init(dir: &Path, language: &str, context: &Context) -> Result<Outcome> {
    let (root, events) = (&context.dir.join(dir), context.events);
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
    let started = starter::start(root, &language)?;
    if started.lacks_solution {
        start_example(root, &language)?;
    }
    if let Some(reason) = missing_tool(&language) {
        let other = if language.name == "rust" {
            "; `--lang cpp` and `--lang py` need no Rust"
        } else {
            ""
        };
        events.note(format!("{reason}{other}"));
    }
    manifest::update(root, events);
    if started.kept.iter().any(|path| path == "judge.toml") && language.name != "rust" {
        events.note("judge.toml stays as it is; its `language` is that of new solutions");
    }
    if started.made.is_empty() {
        events.note("this is a workspace already, and lacks nothing");
        return Ok(Outcome::Finished);
    }
    if !started.kept.is_empty() {
        events.note(format!("left as they were: {}", list(&started.kept, 8)));
    }
    let has_cargo_test = started.made.iter().any(|path| path == "tests/cases.rs");
    if has_cargo_test
        && std::env::var_os("JUDGE").is_none()
        && files::find_program("judge").is_none()
    {
        events.note(
            "judge is not on your PATH, where `cargo test` looks for it; put it there, or set \
                 JUDGE to its path",
        );
    }
    Ok(Outcome::Initialised { root: root.clone(), files: started.made.len() })
}

/// Leaves the example for the user to solve.
fn start_example(root: &Path, language: &Language) -> Result<()> {
    let workspace = Workspace::at(root)?;
    let problem = workspace.problem(EXAMPLE_NAME, &Settings::default())?;
    let text = workspace.template_or_error(language, &problem)?;
    workspace.create_solution(EXAMPLE_NAME, "main", language, &text).map(drop)
}
