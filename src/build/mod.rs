//! From a source file to a program that can be run, compiling only what has changed.

mod cache;
mod compile;
mod depinfo;
mod java;
pub mod manifest;
mod program;
mod rust;
mod toolchain;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, anyhow};

pub use program::Program;
pub use toolchain::missing_tool;

use crate::model::Source;
use crate::process::{Cancelled, LazyLauncher};
use cache::Cache;
use toolchain::Tools;

#[derive(Clone, Debug)]
pub enum Built {
    Ready(Program),
    /// The compiler's message, in colour.
    Failed(String),
    /// Why it cannot be built on this machine.
    Unavailable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// As the online judge builds it.
    Contest,
    Debug,
}

/// `None` stands for a build that was cancelled.
type Outcome = Result<Built, Option<String>>;
type Outcomes = HashMap<(PathBuf, Profile), Arc<OnceLock<Outcome>>>;

/// Serves one run, in which each source is built at most once.
pub struct Builder {
    cache: Cache,
    tools: Tools,
    rust: rust::Setup,
    outcomes: Mutex<Outcomes>,
    has_compiled: AtomicBool,
}

impl Builder {
    /// `solutions_dir` is the workspace's, if there is one.
    pub fn new(solutions_dir: Option<&Path>) -> Result<Self> {
        let cache = Cache::open()?;
        Ok(Self {
            tools: Tools::new(cache.notes_dir()),
            cache,
            rust: rust::Setup::new(solutions_dir),
            outcomes: Mutex::default(),
            has_compiled: AtomicBool::new(false),
        })
    }

    pub fn build(&self, source: &Source, profile: Profile, launcher: &mut LazyLauncher) -> Result<Built> {
        let outcome = crate::lock(&self.outcomes).entry((source.path.clone(), profile)).or_default().clone();
        let keep = |error: anyhow::Error| (!error.is::<Cancelled>()).then(|| format!("{error:#}"));
        match outcome.get_or_init(|| self.build_now(source, profile, launcher).map_err(keep)) {
            Ok(built) => Ok(built.clone()),
            Err(Some(message)) => Err(anyhow!("{message}")),
            Err(None) => Err(Cancelled.into()),
        }
    }

    /// Whether any source was new or had changed.
    pub fn has_compiled(&self) -> bool {
        self.has_compiled.load(Ordering::Relaxed)
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if self.has_compiled() {
            self.cache.trim_now_and_then();
        }
    }
}
