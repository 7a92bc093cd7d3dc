//! `judge`: a local judge for competitive programming. ARCHITECTURE.md has the map.

#[cfg(not(unix))]
compile_error!("judge needs Linux or another Unix; on Windows, use it inside WSL");

mod bench;
mod build;
mod bundle;
mod cli;
mod compare;
mod files;
mod import;
mod inputs;
mod judging;
mod model;
mod outline;
mod practice;
mod process;
mod report;
mod schedule;
mod spec;
mod stress;
mod sync;
#[cfg(test)]
mod testing;
mod text;
mod watch;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == process::keeper::ARGUMENT) {
        return process::keeper::main().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    cli::main()
}
