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
pub mod model;
pub mod outcome;
mod process;
mod report;
mod search;
mod session;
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
pub use workspace::Settings;

/// The command line.
pub fn main() -> ExitCode {
    serve_if_asked().unwrap_or_else(cli::main)
}

/// The judge starts its own program again, to keep solutions and to build in the background. So a
/// front end's `main` must call this first, and end with the code if it gives one.
pub fn serve_if_asked() -> Option<ExitCode> {
    process::serve_if_asked().or_else(build::prepare_if_asked)
}
