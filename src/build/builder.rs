//! Makes a build's output, now or in the background, unless the cache has it.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Locking, Slot, hash_of};
use super::dependencies;
use super::program::Placeholders;
use super::step::{BuildError, BuildResult, BuildStep};
use super::tools::{ProxyResolver, Tools};
use crate::files;
use crate::process::{self, Cancel, Command, Launcher};
use crate::sync::lock;

type Make<'a> = Box<dyn FnOnce(&mut BuildStep) -> BuildResult<()> + 'a>;

pub struct Builder {
    cache: Cache,
    pub tools: Tools,
    has_compiled: AtomicBool,
    slots_used: Mutex<Vec<Slot>>,
    /// What is to be made in the background once this run is over.
    missing: Mutex<Vec<Recipe>>,
}

impl Builder {
    pub fn new(here: &Path, resolvers: &'static [ProxyResolver]) -> Result<Self> {
        let cache = Cache::open()?;
        Ok(Self {
            tools: Tools::new(here, cache.notes_dir(), resolvers),
            cache,
            has_compiled: AtomicBool::new(false),
            slots_used: Mutex::default(),
            missing: Mutex::default(),
        })
    }

    /// Gives the folder with the output of the build that `key` names. If that is out of date,
    /// `make` fills a new one and says what went into it. A new `version` of the same key puts the
    /// output out of date too.
    pub fn cached(
        &self,
        key: impl Hash,
        version: impl Hash,
        launcher: &mut Launcher,
        make: impl FnOnce(&mut BuildStep) -> BuildResult<()>,
    ) -> BuildResult<PathBuf> {
        self.cached_in(self.cache.slot(key), hash_of(version), launcher, Box::new(make))
    }

    fn cached_in(
        &self,
        slot: Slot,
        version: String,
        launcher: &mut Launcher,
        make: Make,
    ) -> BuildResult<PathBuf> {
        lock(&self.slots_used).push(slot.clone());
        if let Some(output) = slot.current_output(&version) {
            return Ok(output);
        }
        let scratch = launcher.fresh_scratch()?;
        let Locking::Taken(_lock) = slot.lock()? else {
            let spare = self.cache.slot(("spare", slot.dir()));
            return self.cached_in(spare, version, launcher, make);
        };
        // Another judge may have built it while we waited.
        if let Some(output) = slot.current_output(&version) {
            return Ok(output);
        }
        self.has_compiled.store(true, Ordering::Relaxed);
        let mut step = BuildStep::begin(&slot, scratch, launcher)?;
        make(&mut step)?;
        Ok(slot.store(step.dependencies.seal(), version)?)
    }

    /// The folder with a recipe's output, if that is ready. If not, it will be for a later run.
    pub fn prepared(&self, recipe: Recipe) -> Option<PathBuf> {
        let slot = self.cache.slot(&recipe);
        if let Some(output) = slot.current_output(&hash_of(())) {
            return output.join(&recipe.source_name).exists().then_some(output);
        }
        let mut missing = lock(&self.missing);
        if !slot.is_locked() && !missing.contains(&recipe) {
            missing.push(recipe);
        }
        None
    }

    /// Waits until no other thread or judge holds the lock of this name.
    pub fn lock(&self, name: impl Hash) -> Result<File> {
        match self.cache.slot(name).lock()? {
            Locking::Taken(file) => Ok(file),
            Locking::HolderSuspended(pid) => bail!(
                "another judge, process {pid}, was suspended in the middle of this build; resume \
                 it with `fg`, or end it"
            ),
        }
    }

    /// Puts a file alone into the folder of the cache that `key` names.
    pub fn lone_file(&self, key: impl Hash, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.cache.notes_dir().join(hash_of((key, name))).join(name);
        write_if_different(&path, content).map(|()| path)
    }

    /// A folder of the cache with these files, each a path and a text. Trimming leaves it alone,
    /// as builds that have read them are current only while they are there.
    pub fn folder_of_texts(&self, texts: &[(&str, &str)]) -> Result<PathBuf> {
        let dir = self.cache.records_dir().join(hash_of(texts));
        for (name, text) in texts {
            write_if_different(&dir.join(name), text.as_bytes())?;
        }
        Ok(dir)
    }

    /// A folder of the cache with a link to, or a copy of, each of these, under its own name.
    pub fn folder_of_links(&self, targets: &[PathBuf]) -> Result<PathBuf> {
        let dir = self.cache.notes_dir().join(hash_of(targets));
        fs::create_dir_all(&dir).with_context(|| files::cannot_write(&dir))?;
        for target in targets {
            files::link_or_copy(target, &dir.join(files::name_of(target)))
                .with_context(|| files::cannot_write(&dir))?;
        }
        Ok(dir)
    }

    /// A place for a small fact that later runs need. Trimming the cache leaves it alone.
    pub fn record_path(&self, key: impl Hash) -> PathBuf {
        self.cache.records_dir().join(hash_of(key))
    }

    /// The files whose change would make any of the builds so far out of date.
    pub fn dependency_paths(&self) -> BTreeSet<PathBuf> {
        lock(&self.slots_used).iter().flat_map(Slot::dependency_paths).collect()
    }

    /// Whether any source was new or had changed.
    pub fn has_compiled(&self) -> bool {
        self.has_compiled.load(Ordering::Relaxed)
    }
}

fn write_if_different(path: &Path, content: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == content) {
        Ok(())
    } else {
        files::replace(path, content)
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if self.has_compiled() {
            self.cache.trim_if_due();
        }
        start_in_background(&lock(&self.missing), self.cache.root());
    }
}

/// Gives an exit code if this process was started to follow recipes, after it has done so.
pub fn prepare_if_asked() -> Option<ExitCode> {
    let recipes = recipes_in_arguments()?;
    Some(if prepare(&recipes).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn prepare(recipes: &[Recipe]) -> Result<()> {
    process::detach()?;
    process::clean_up_on_signals()?;
    let builder = Builder::new(&files::current_dir(), &[])?;
    let mut launcher = Launcher::new(&Cancel::default());
    for recipe in recipes {
        builder.cached(recipe, (), &mut launcher, |step| recipe.follow(step))?;
    }
    Ok(())
}

/// The first argument that makes `judge` follow the recipes in its other arguments.
pub const ARGUMENT: &str = "--prepare";

/// Setting it keeps the judge from starting anything that outlives it.
const OPT_OUT: &str = "JUDGE_NO_BACKGROUND";

/// In a recipe's output: the files that its compiler read, if it listed them.
pub const RECIPE_DEPS: &str = "deps.d";

/// A build that only makes later compiles quicker, such as a precompiled header: one compiler run
/// on one small source. Nobody waits for one. When a run ends, a detached judge makes those that
/// were missing, at the lowest priority, and then exits.
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    pub program: PathBuf,
    /// They may hold `{source}`, `{dir}` and `{deps}`.
    pub args: Vec<String>,
    /// Tells the versions of the tools apart.
    pub tools: String,
    pub source_name: String,
    /// The output gets a copy of it.
    pub source: String,
}

impl Recipe {
    /// One that the compiler rejects gives an empty output, so that it is not tried again.
    fn follow(&self, step: &mut BuildStep) -> BuildResult<()> {
        // A compiler may look for the original later, so it lies where it will stay.
        let source = step.state.join(&self.source_name);
        if !fs::read(&source).is_ok_and(|text| text == self.source.as_bytes()) {
            fs::write(&source, &self.source)?;
        }
        let deps = step.output.join(RECIPE_DEPS);
        let mut placeholders = Placeholders::default();
        placeholders.set("source", &source);
        placeholders.set("dir", &step.output);
        placeholders.set("deps", &deps);
        let args = self.args.iter().map(|word| placeholders.fill(word));
        match step.run_compiler(&Command::new(&self.program).with_args(args).isolated()) {
            Ok(_) => fs::write(step.output.join(&self.source_name), &self.source)?,
            Err(BuildError::Compile(_)) => return Ok(empty_folder(&step.output)?),
            Err(other) => return Err(other),
        }
        for path in dependencies::read_depinfo(&deps).unwrap_or_default().files {
            if path != source {
                step.dependencies.add_read(path);
            }
        }
        Ok(())
    }
}

fn empty_folder(dir: &Path) -> std::io::Result<()> {
    fs::remove_dir_all(dir)?;
    fs::create_dir(dir)
}

/// A failure to start costs only time, later. `temp_dir` takes the temporary files.
fn start_in_background(recipes: &[Recipe], temp_dir: &Path) {
    if recipes.is_empty() || env::var_os(OPT_OUT).is_some_and(|value| !value.is_empty()) {
        return;
    }
    let mut args = vec![ARGUMENT.to_owned()];
    args.extend(recipes.iter().filter_map(|recipe| serde_json::to_string(recipe).ok()));
    let _ = process::start_detached(&args, temp_dir);
}

/// The recipes that this process was started for, if it was.
fn recipes_in_arguments() -> Option<Vec<Recipe>> {
    let mut args = env::args_os().skip(1);
    if args.next()? != ARGUMENT {
        return None;
    }
    Some(args.filter_map(|arg| serde_json::from_slice(arg.as_encoded_bytes()).ok()).collect())
}
