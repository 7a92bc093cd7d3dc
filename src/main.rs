//! `judge`: a local judge for competitive programming. ARCHITECTURE.md has the map.

mod build;
mod cli;
mod compare;
mod driver;
mod files;
mod in_use;
mod jobs;
mod judging;
mod language;
mod model;
mod process;
mod report;
mod session;
mod sort;
mod spec;
mod statement;
mod sync;
#[cfg(test)]
mod testing;
mod text;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    process::serve_if_asked().or_else(build::prepare_if_asked).unwrap_or_else(cli::main)
}
