//! The compile cache, which any number of judges may use at once.
//!
//! A *slot* holds what one compiler made of one source with one set of flags. Each compile's
//! output gets a new folder there and is never changed; a record, replaced atomically, names the
//! current one and all that went into it. Folders go only while no other judge holds the lease.

use std::fs::{self, File, TryLockError};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

use super::dependencies::Snapshot;
use crate::files::{self, entries_of};
use crate::in_use::when_free;
use crate::model::units::GB;
use crate::process;

/// Past this size, the slots that were used longest ago go.
const SIZE_LIMIT: u64 = GB;
const TIME_BETWEEN_TRIMS: Duration = Duration::from_secs(600);
const TIME_BETWEEN_LOCK_TRIES: Duration = Duration::from_millis(10);

const RECORD: &str = "record.json";
const OUTPUT_PREFIX: &str = "out-";
const NEXT_OUTPUT: &str = "out-next";

/// A name in the cache for any value.
pub fn hash_of(value: impl Hash) -> String {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    format!("{:032x}", hasher.digest128())
}

pub struct Cache {
    root: PathBuf,
    /// Locked in shared mode for as long as this judge may run what is in the cache.
    lease: File,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let opened = match dir_from_variable("JUDGE_CACHE_DIR") {
            Some(chosen) => Self::at(&chosen),
            None => Self::in_home().or_else(|_| Self::in_temp_dir()),
        };
        opened.context(
            "cannot open the compile cache; set JUDGE_CACHE_DIR to a folder that you can write to",
        )
    }

    fn in_home() -> Result<Self> {
        let caches = match dir_from_variable("XDG_CACHE_HOME") {
            Some(dir) => dir,
            None => files::caches_dir().context("there is no home folder")?,
        };
        Self::at(&caches.join("judge"))
    }

    /// For a user without a home folder to write to.
    fn in_temp_dir() -> Result<Self> {
        Self::at(&files::own_temp_dir("judge-cache")?)
    }

    fn at(dir: &Path) -> Result<Self> {
        // A folder of its own, so that trimming never meets files that are not ours.
        let root = std::path::absolute(dir)?.join("judge-1");
        fs::create_dir_all(root.join("slots")).with_context(|| files::cannot_write(dir))?;
        let root = process::for_compilers(root);
        let lease = open_to_lock(&root.join("lease"))?;
        lease.lock_shared()?;
        Ok(Self { root, lease })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// For files that are quick to make again. Every trim empties it.
    pub fn notes_dir(&self) -> PathBuf {
        self.root.join("notes")
    }

    /// For small files that must last.
    pub fn records_dir(&self) -> PathBuf {
        self.root.join("records")
    }

    pub fn slot(&self, key: impl Hash) -> Slot {
        Slot { dir: self.root.join("slots").join(hash_of((env!("CARGO_PKG_VERSION"), key))) }
    }

    /// Ends the lease. Whatever cannot be removed now is left for another time.
    pub fn trim_if_due(&self) {
        let Ok(last_trim) = self.lease.metadata().and_then(|lease| lease.modified()) else {
            return;
        };
        if last_trim.elapsed().is_ok_and(|since| since < TIME_BETWEEN_TRIMS) {
            return;
        }
        let is_only_judge = self.lease.unlock().is_ok() && self.lease.try_lock().is_ok();
        if is_only_judge {
            let _ = self.lease.set_modified(SystemTime::now());
            self.trim(SIZE_LIMIT);
        }
    }

    fn trim(&self, size_limit: u64) {
        let mut slots: Vec<_> =
            entries_of(&self.root.join("slots")).map(|dir| Slot { dir }).collect();
        slots.sort_by_cached_key(Slot::last_used);
        let mut size = 0;
        for slot in slots.iter().rev() {
            if size <= size_limit {
                slot.remove_old_outputs();
                size += size_of(&slot.dir);
            }
            if size > size_limit || slot.last_used().is_none() {
                let _ = fs::remove_dir_all(&slot.dir);
            }
        }
        let _ = fs::remove_dir_all(self.notes_dir());
    }
}

fn dir_from_variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Windows locks no file that is open only for appending.
fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

fn size_of(dir: &Path) -> u64 {
    let entries = WalkDir::new(dir).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| entry.metadata().ok()).map(|file| file.len()).sum()
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// The name of the current output's folder.
    output: String,
    /// Shows whether something has eaten into the output.
    output_size: u64,
    version: String,
    dependencies: Snapshot,
}

/// What came of waiting for a slot's lock.
pub enum Locking {
    /// The lock is held for as long as the file is open.
    Taken(File),
    /// The judge with this process id holds it, and may never go on.
    HolderSuspended(u32),
}

#[derive(Clone)]
pub struct Slot {
    dir: PathBuf,
}

impl Slot {
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    fn record(&self) -> Option<Record> {
        serde_json::from_slice(&fs::read(self.dir.join(RECORD)).ok()?).ok()
    }

    fn last_used(&self) -> Option<SystemTime> {
        fs::metadata(self.dir.join(RECORD)).and_then(|record| record.modified()).ok()
    }

    fn remove_old_outputs(&self) {
        let current = self.record().map(|record| record.output);
        for path in entries_of(&self.dir) {
            let name = files::name_of(&path);
            if name.starts_with(OUTPUT_PREFIX) && Some(name) != current {
                let _ = fs::remove_dir_all(path);
            }
        }
    }

    /// What its last good compile depended on.
    pub fn dependency_paths(&self) -> Vec<PathBuf> {
        self.record().map(|record| record.dependencies.into_paths()).unwrap_or_default()
    }

    /// The output folder, if nothing that went into it has changed.
    pub fn current_output(&self, version: &str) -> Option<PathBuf> {
        let record = self.record()?;
        let output = self.dir.join(&record.output);
        let is_current = record.version == version
            && record.dependencies.is_current()
            && output.is_dir()
            && size_of(&output) == record.output_size;
        if !is_current {
            return None;
        }
        if let Ok(file) = File::options().write(true).open(self.dir.join(RECORD)) {
            let _ = file.set_modified(SystemTime::now());
        }
        Some(output)
    }

    /// Whether another judge is compiling here.
    pub fn is_locked(&self) -> bool {
        File::open(self.dir.join("lock")).is_ok_and(|file| file.try_lock_shared().is_err())
    }

    /// Waits until no other judge is compiling here, unless that one is suspended.
    pub fn lock(&self) -> Result<Locking> {
        self.wait_for_lock().with_context(|| files::cannot_write(&self.dir))
    }

    /// The lock's file holds the process id of its holder.
    fn wait_for_lock(&self) -> io::Result<Locking> {
        fs::create_dir_all(&self.dir)?;
        let path = self.dir.join("lock");
        let mut file = open_to_lock(&path)?;
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) => {}
            }
            if let Ok(holder) = fs::read_to_string(&path).unwrap_or_default().parse()
                && process::is_suspended(holder)
            {
                return Ok(Locking::HolderSuspended(holder));
            }
            thread::sleep(TIME_BETWEEN_LOCK_TRIES);
        }
        file.set_len(0)?;
        // On a full disk, the compile that follows has the better words for the trouble.
        let _ = file.write_all(std::process::id().to_string().as_bytes());
        Ok(Locking::Taken(file))
    }

    /// The folder to compile into, for the holder of the lock. It is always the same one, because
    /// another output path makes an incremental compiler start afresh.
    pub fn empty_next_output(&self) -> Result<PathBuf> {
        let dir = self.dir.join(NEXT_OUTPUT);
        let _ = when_free(|| fs::remove_dir_all(&dir));
        fs::create_dir(&dir).with_context(|| files::cannot_write(&dir))?;
        Ok(dir)
    }

    /// Makes the next output the current one, and gives the folder where it now is.
    pub fn store(&self, dependencies: Snapshot, version: String) -> Result<PathBuf> {
        let output = self.dir.join(format!("{OUTPUT_PREFIX}{:012x}", fastrand::u64(..1 << 48)));
        files::rename(&self.dir.join(NEXT_OUTPUT), &output)
            .with_context(|| files::cannot_write(&output))?;
        let record = Record {
            output: files::name_of(&output),
            output_size: size_of(&output),
            version,
            dependencies,
        };
        // A path that is not UTF-8 cannot be recorded, and then the output serves this run only.
        let text = serde_json::to_vec(&record).unwrap_or_default();
        files::replace(&self.dir.join(RECORD), &text)?;
        Ok(output)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::dependencies::Dependencies;

    fn build(slot: &Slot, source: &Path, while_compiling: impl Fn()) -> PathBuf {
        let _lock = slot.lock().unwrap();
        let mut dependencies = Dependencies::starting_now(slot.dir()).unwrap();
        dependencies.add_source(source);
        let output = slot.empty_next_output().unwrap();
        fs::write(output.join("main"), [0; 10_000]).unwrap();
        while_compiling();
        slot.store(dependencies.seal(), String::new()).unwrap()
    }

    #[test]
    fn trimming_takes_old_outputs_and_the_slots_used_longest_ago() {
        let dir = tempfile::tempdir().unwrap();
        let cache = Cache::at(dir.path()).unwrap();
        let source = dir.path().join("a.rs");
        fs::write(&source, "one").unwrap();

        let old = cache.slot("old");
        build(&old, &source, || ());
        open_to_lock(&old.dir.join(RECORD)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let new = cache.slot("new");
        let first_output = build(&new, &source, || ());
        let second_output = build(&new, &source, || ());

        cache.trim(15_000);
        assert_eq!(old.current_output(""), None);
        assert_eq!(new.current_output(""), Some(second_output));
        assert!(!first_output.exists());
    }

    #[test]
    fn a_source_saved_during_its_compile_is_compiled_again() {
        let dir = tempfile::tempdir().unwrap();
        let source = dir.path().join("a.rs");
        fs::write(&source, "one").unwrap();
        let slot = Cache::at(dir.path()).unwrap().slot("a");
        build(&slot, &source, || fs::write(&source, "two").unwrap());
        assert_eq!(slot.current_output(""), None);
    }
}
