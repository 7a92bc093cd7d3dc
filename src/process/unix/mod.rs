//! Running programs on Linux and other Unix systems.
//!
//! Programs are not started by the judge itself but by a *keeper*, a tiny process that each
//! [`Host`] owns. That buys three things:
//!
//! - The kernel counts a parent's memory into its child's peak, and the keeper has next to none.
//! - A program's orphans fall to its own keeper, or are found by it, so it ends them without
//!   touching another run's.
//! - However the judge dies, the keeper sees it, ends its program and removes its scratch folder.

mod crash;
mod environment;
mod fork_server;
mod handover;
mod home;
mod host;
mod job;
mod keeper;
mod messages;
mod pipes;
#[allow(unsafe_code)]
mod platform;
mod signals;
mod stack;
mod stand_in;
#[allow(unsafe_code)]
mod sys;

pub use handover::{detach, let_outlive_judge, replace_judge_with, start_detached};
pub use home::remove as remove_folder;
pub use host::Host;
pub use pipes::{InputPipe, Readiness, wait_for};
pub use platform::{SHOWS_SLEEPS, is_suspended, own_time_awake, shield};
pub use signals::clean_up_on_signals;
pub use stack::{IS_STACK_LINKED, explain_small_stack, fixed_stack, set_stack, stack_linker_flag};
pub use stand_in::StandIn;

/// A name for this folder that every compiler can read. Here any will do.
pub fn for_compilers(dir: std::path::PathBuf) -> std::path::PathBuf {
    dir
}

/// Gives an exit code if this process was started as a keeper or a stand-in, after that work.
pub fn serve_if_asked() -> Option<std::process::ExitCode> {
    keeper::serve_if_asked().or_else(stand_in::serve_if_asked)
}
