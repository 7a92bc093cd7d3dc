//! `judge`: a local judge for competitive programming. ARCHITECTURE.md has the map.

#[cfg(not(unix))]
compile_error!("judge needs Linux or another Unix; on Windows, use it inside WSL");

mod build;
mod cli;
mod compare;
mod driver;
mod files;
mod inputs;
mod jobs;
mod judging;
mod language;
mod model;
mod outline;
mod process;
mod report;
mod session;
mod spec;
mod statement;
mod sync;
#[cfg(test)]
mod testing;
mod text;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == process::keeper::ARGUMENT) {
        return process::keeper::main().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    cli::main()
}
