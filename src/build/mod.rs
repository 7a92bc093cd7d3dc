//! From a source file to a program that can be run, compiling only what has changed.

mod cache;
mod compile;
mod depinfo;
mod java;
pub mod manifest;
mod program;
pub mod rust;
mod toolchain;

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};

pub use program::{Program, Style};
pub use toolchain::missing_tool;

use crate::model::Source;
use crate::process::{Cancelled, Command, LazyLauncher};
use crate::{files, outline};
use cache::{Cache, Slot};
use compile::Job;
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

/// How much more time and memory the checks of a debug build are allowed.
const DEBUG_TIME_FACTOR: f64 = 10.0;
const DEBUG_MEMORY_FACTOR: u64 = 4;

/// `None` stands for a build that was cancelled.
type Outcome = Result<Built, Option<String>>;
type Outcomes = HashMap<(PathBuf, Profile), Arc<OnceLock<Outcome>>>;

/// Serves one run, in which each source is built at most once.
pub struct Builder {
    cache: Cache,
    tools: Tools,
    pub rust: rust::Setup,
    outcomes: Mutex<Outcomes>,
    has_compiled: AtomicBool,
    slots_used: Mutex<Vec<Slot>>,
}

impl Builder {
    pub fn new(rust: rust::Setup) -> Result<Self> {
        let cache = Cache::open()?;
        Ok(Self {
            tools: Tools::new(cache.notes_dir()),
            cache,
            rust,
            outcomes: Mutex::default(),
            has_compiled: AtomicBool::new(false),
            slots_used: Mutex::default(),
        })
    }

    /// `entry` is the method to call, should the source be in LeetCode's style.
    pub fn build(
        &self,
        source: &Source,
        profile: Profile,
        entry: Option<&str>,
        launcher: &mut LazyLauncher,
    ) -> Result<Built> {
        let outcome = crate::sync::lock(&self.outcomes)
            .entry((source.path.clone(), profile))
            .or_default()
            .clone();
        let keep = |error: anyhow::Error| (!error.is::<Cancelled>()).then(|| format!("{error:#}"));
        match outcome.get_or_init(|| self.build_now(source, profile, entry, launcher).map_err(keep))
        {
            Ok(built) => Ok(built.clone()),
            Err(Some(message)) => Err(anyhow!("{message}")),
            Err(None) => Err(Cancelled.into()),
        }
    }

    fn build_now(
        &self,
        source: &Source,
        profile: Profile,
        entry: Option<&str>,
        launcher: &mut LazyLauncher,
    ) -> Result<Built> {
        let language = &source.language;
        if let Some(reason) = missing_tool(language) {
            return Ok(Built::Unavailable(reason));
        }
        let (mut places, mut style) = (compile::places_of(source)?, Style::Plain);
        if !language.compile.is_empty() {
            let mut unit = Ok(rust::Unit::default());
            if language.is_rust() {
                unit = self.rust_unit(source, profile, launcher)?;
                let text = files::read_text(&source.path)?;
                if let Some(unit) = unit.as_mut().ok().filter(|_| outline::is_leetcode_style(&text))
                {
                    let driver = crate::driver::driver(&text, entry)
                        .with_context(|| files::shown(&source.path))?;
                    style = Style::LeetCode { answers_in_floats: driver.answers_in_floats };
                    unit.driver = Some(driver.source);
                }
            }
            let output = match unit {
                Ok(unit) => self.output_of(&Job::new(self, source, profile, unit)?, launcher)?,
                Err(message) => Err(message),
            };
            match output {
                Ok(dir) => places = places.with_output(&dir),
                Err(message) => return Ok(Built::Failed(message)),
            }
        }

        let debug = profile == Profile::Debug;
        let (name, args) =
            language.run.split_first().map_or(("", &[][..]), |(name, args)| (name, args));
        let runner =
            if name.contains('{') { places.fill(name) } else { self.tools.find(name)?.path.into() };
        let env = [
            ("RUST_BACKTRACE", if debug { "1" } else { "0" }),
            // A leak is no fault in a contest, and the legend would push the report off the screen.
            ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0"),
        ];
        Ok(Built::Ready(Program {
            words: args.to_vec(),
            places,
            base: Command {
                words: vec![runner],
                env: env.map(|(name, value)| (name.into(), value.into())).into(),
                dir: None,
            },
            time_factor: language.time_factor * if debug { DEBUG_TIME_FACTOR } else { 1.0 },
            memory_factor: if debug { DEBUG_MEMORY_FACTOR } else { 1 },
            style,
        }))
    }

    /// Puts a file alone into a folder of the cache, where the same content is compiled only once.
    pub fn lone_file(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.cache.notes_dir().join(cache::digest((name, content))).join(name);
        if !path.exists() {
            files::replace(&path, content)?;
        }
        Ok(path)
    }

    /// The sources, modules and headers behind all that it was asked for.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        crate::sync::lock(&self.slots_used).iter().flat_map(Slot::files).collect()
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
