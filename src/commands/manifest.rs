//! Keeps the `[[bin]]` list of solutions/Cargo.toml in step with the solutions.

use std::path::Path;

use anyhow::Result;

use crate::events::Events;
use crate::files;
use crate::language::rust::list_binaries;
use crate::workspace::Workspace;

/// Judging does not depend on the list, so trouble is only a note.
pub fn update(root: &Path, events: Events) {
    if let Err(error) = try_update(root) {
        events.note(format!("{error:#}"));
    }
}

fn try_update(root: &Path) -> Result<()> {
    if !root.join("solutions/Cargo.toml").is_file() {
        return Ok(());
    }
    // It is read anew, as the caller may just have added a solution.
    let workspace = Workspace::at(root)?;
    // An import that adds crates to the manifest holds this folder.
    let _no_import = files::lock_folder(&workspace.cases_dir(""));
    list_binaries(&workspace.solutions_dir(), &workspace.all_solutions()?)
}
