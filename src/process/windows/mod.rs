//! Running programs on Windows.
//!
//! Each run has a job object, which the program joins before its first instruction and which
//! nothing that it starts can leave. The system ends a job's processes when the job's last handle
//! closes, so no program outlives the judge, however that dies.

#[allow(unsafe_code)]
mod console;
mod crash;
mod handover;
mod home;
mod host;
#[allow(unsafe_code)]
mod job;
#[allow(unsafe_code)]
mod overlapped;
mod pipes;
#[allow(unsafe_code)]
mod process;
#[allow(unsafe_code)]
mod scheduler;
#[allow(unsafe_code)]
mod short_path;
mod stack;
mod stand_in;
#[allow(unsafe_code)]
mod sys;
mod watch;

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

pub use console::clean_up_on_signals;
pub use handover::{detach, let_outlive_judge, replace_judge_with, start_detached};
pub use home::remove as remove_folder;
pub use host::Host;
pub use pipes::{InputPipe, Readiness, wait_for};
pub use short_path::for_compilers;
pub use stack::{IS_STACK_LINKED, explain_small_stack, fixed_stack, set_stack, stack_linker_flag};
pub use stand_in::{StandIn, serve_if_asked};

pub const SHOWS_SLEEPS: bool = false;

/// No name leads from a program's stdin back to its file.
pub fn shield(original: File, _path: &Path, _size: u64) -> io::Result<File> {
    Ok(original)
}

/// A console has no key that suspends its program.
pub fn is_suspended(_pid: u32) -> bool {
    false
}

/// Windows does not say how long a thread has waited for a processor.
pub fn own_time_awake() -> Option<Duration> {
    None
}
