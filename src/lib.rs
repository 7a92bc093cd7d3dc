//! `judge`: a local judge for competitive programming. ARCHITECTURE.md has the map.
//!
//! A front end calls one of the [`commands`] with a context, and reads its [`events`]. This interface
//! may change with any version; the stable one is the command line.

mod build;
mod cli;
mod clipboard;
pub mod commands;
mod compare;
mod driver;
pub mod events;
mod files;
mod import;
mod in_use;
mod judging;
mod language;
mod loopback;
pub mod model;
pub mod outcome;
mod process;
mod report;
mod search;
mod session;
mod site;
mod spec;
mod statement;
mod sync;
mod syntax;
#[cfg(test)]
mod testing;
mod text;
mod workspace;

use std::process::ExitCode;

pub use build::Profile;
pub use process::Cancel;
// For examples/survey.
#[doc(hidden)]
pub use spec::{Guessed, Spec, reading};
pub use workspace::Settings;

/// The command line.
pub fn main() -> ExitCode {
    main_of(cli::main)
}

/// What every front end's `main` must be. The judge starts its own program again, to keep solutions
/// and to build in the background, and on a signal it ends them before itself.
pub fn main_of(front_end: impl FnOnce() -> ExitCode) -> ExitCode {
    if let Some(code) = process::serve_if_asked().or_else(build::prepare_if_asked) {
        return code;
    }
    if let Err(error) = process::clean_up_on_signals() {
        eprintln!("error: cannot prepare to clean up after programs: {error}");
        return model::CommandStatus::Error.exit_code().into();
    }
    front_end()
}
