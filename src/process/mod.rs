//! Runs one program under limits and measures it. It knows no verdicts.
//!
//! Programs are not started by the judge itself but by a *keeper*, a tiny process that each
//! [`Launcher`] owns. That buys three things:
//!
//! - The kernel counts a parent's memory into its child's peak, and the keeper has next to none.
//! - A program's orphans fall to its own keeper, which ends them without touching another run's.
//! - However the judge dies, the keeper sees it, ends its program and removes its scratch folder.

mod dialogue;
mod interrupt;
pub mod keeper;
mod launcher;
#[allow(unsafe_code)]
mod platform;
mod run;
#[allow(unsafe_code)]
mod sys;
mod wire;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use dialogue::converse;
pub use interrupt::{Uninterrupted, clean_up_on_signals, halt_if_interrupted};
pub use launcher::{Launcher, LazyLauncher};
pub use run::Run;

use crate::model::units::GB;
use crate::model::{Snippet, Usage};

#[derive(Clone, Debug, Default)]
pub struct Command {
    /// The first is the program's absolute path.
    pub words: Vec<OsString>,
    /// On top of the judge's own environment.
    pub env: Vec<(OsString, OsString)>,
    /// `None` is the launcher's scratch folder.
    pub dir: Option<PathBuf>,
}

impl Command {
    pub fn with_args<S: Into<OsString>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.words.extend(args.into_iter().map(Into::into));
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ResourceLimits {
    pub cpu: Duration,
    /// `None` waits for ever, as for someone who is typing.
    pub wall: Option<Duration>,
    /// Resident bytes.
    pub memory: u64,
    pub stack: u64,
    /// Bytes on stdout.
    pub output: u64,
    /// Bytes in any one file.
    pub file_size: u64,
}

impl ResourceLimits {
    /// For the judge's own side, a compiler or a checker: only a runaway meets these.
    pub fn generous(time: Duration) -> Self {
        Self {
            cpu: time,
            wall: Some(time),
            memory: 4 * GB,
            stack: GB / 4,
            output: GB,
            file_size: 4 * GB,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Code(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub status: Status,
    pub usage: Usage,
    pub exceeded: Option<Exceeded>,
    /// The size of its stack when last seen; 0 where it was too quick or the platform does not tell.
    pub stack: u64,
    /// Its start.
    pub stdout: Snippet,
    /// Its end.
    pub stderr: Snippet,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.exceeded.is_none() && self.status == Status::Code(0)
    }
}

/// Once set, it stops every run that shares it, and those end with the error [`Cancelled`].
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
