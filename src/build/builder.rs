//! Makes a build's output, unless the cache has it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};

use super::background::{self, Recipe};
use super::cache::{Cache, Locking, Slot, digest};
use super::error::BuildResult;
use super::step::BuildStep;
use super::tools::{ProxyResolver, Tools};
use crate::files;
use crate::process::{self, Cancel, Launcher};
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
    pub fn new(resolvers: &'static [ProxyResolver]) -> Result<Self> {
        let cache = Cache::open()?;
        Ok(Self {
            tools: Tools::new(cache.notes_dir(), resolvers),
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
        self.cached_in(self.cache.slot(key), digest(version), launcher, Box::new(make))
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
        if let Some(output) = slot.current_output(&digest(())) {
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
        let path = self.cache.notes_dir().join(digest((key, name))).join(name);
        write_if_different(&path, content).map(|()| path)
    }

    /// A folder of the cache with these files, each a path and a text. Trimming leaves it alone,
    /// as builds that have read them are current only while they are there.
    pub fn folder_of_texts(&self, texts: &[(&str, &str)]) -> Result<PathBuf> {
        let dir = self.cache.records_dir().join(digest(texts));
        for (name, text) in texts {
            write_if_different(&dir.join(name), text.as_bytes())?;
        }
        Ok(dir)
    }

    /// A folder of the cache with a link to, or a copy of, each of these, under its own name.
    pub fn folder_of_links(&self, targets: &[PathBuf]) -> Result<PathBuf> {
        let dir = self.cache.notes_dir().join(digest(targets));
        fs::create_dir_all(&dir).with_context(|| files::cannot_write(&dir))?;
        for target in targets {
            files::link_or_copy(target, &dir.join(files::name_of(target)))
                .with_context(|| files::cannot_write(&dir))?;
        }
        Ok(dir)
    }

    /// A place for a small fact that later runs need. Trimming the cache leaves it alone.
    pub fn record_path(&self, key: impl Hash) -> PathBuf {
        self.cache.records_dir().join(digest(key))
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
        background::start(&lock(&self.missing), self.cache.root());
    }
}

/// Gives an exit code if this process was started to follow recipes, after it has done so.
pub fn prepare_if_asked() -> Option<ExitCode> {
    let recipes = background::from_arguments()?;
    Some(if prepare(&recipes).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn prepare(recipes: &[Recipe]) -> Result<()> {
    process::detach()?;
    process::clean_up_on_signals()?;
    let builder = Builder::new(&[])?;
    let mut launcher = Launcher::new(&Cancel::default());
    for recipe in recipes {
        builder.cached(recipe, (), &mut launcher, |step| recipe.follow(step))?;
    }
    Ok(())
}
