//! `judge`: a local judge for competitive programming. ARCHITECTURE.md has the map.

mod build;
mod cli;
mod commands;
mod compare;
mod driver;
mod files;
mod import;
mod in_use;
mod judging;
mod language;
mod model;
mod process;
mod report;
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

/// Runs the command that the arguments name. The judge also starts itself, to keep programs and to
/// build in the background.
pub fn main() -> ExitCode {
    process::serve_if_asked().or_else(build::prepare_if_asked).unwrap_or_else(cli::main)
}
