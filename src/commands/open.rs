//! Hands a new solution to the user's `open` command, which is mostly an editor.

use std::path::Path;
use std::process::Stdio;

use super::users_command;
use crate::build::Placeholders;
use crate::workspace::{Config, OnNote};

#[derive(Clone, Copy)]
pub enum Wait {
    /// It has the terminal meanwhile, so it may be an editor that runs there.
    UntilItEnds,
    No,
}

/// The solution is there whatever becomes of the command, so a failure is only a note.
pub fn open(config: &Config, source: &Path, wait: Wait, on_note: OnNote) {
    let mut placeholders = Placeholders::default();
    placeholders.set("source", source);
    let Some(mut command) = users_command::of(&config.open, &placeholders) else { return };
    let outcome = match wait {
        Wait::UntilItEnds => users_command::run(&mut command),
        Wait::No => users_command::start(command.stdin(Stdio::null())).map(|mut child| {
            std::thread::spawn(move || child.wait());
        }),
    };
    if let Err(error) = outcome {
        on_note(&format!("{error:#}; see `open` in judge.toml"));
    }
}
