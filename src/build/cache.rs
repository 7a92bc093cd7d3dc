//! The compile cache, which any number of judges may use at once.
//!
//! A *slot* holds what one compiler made of one source with one set of flags. Each compile's
//! output gets a new folder there and is never changed; a record, replaced atomically, names the
//! current one and all that went into it. Folders go only while no other judge holds the lease.

use std::env;
use std::fs::{self, DirBuilder, File};
use std::hash::Hash;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use super::toolchain::stamp;
use crate::files;
use crate::model::units::GB;

/// Past this size, the slots that were used longest ago go.
const SIZE_LIMIT: u64 = GB;
const TIME_BETWEEN_TRIMS: Duration = Duration::from_secs(600);

const RECORD: &str = "record.json";
const OUTPUT_PREFIX: &str = "out-";
const WORKBENCH: &str = "out-next";

pub fn digest(value: impl Hash) -> String {
    let mut hasher = Xxh3Default::new();
    (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
    format!("{:032x}", hasher.digest128())
}

pub struct Cache {
    root: PathBuf,
    /// Locked in shared mode for as long as this judge may run what is in the cache.
    lease: File,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = || {
            Some(
                set("XDG_CACHE_HOME")
                    .or_else(|| Some(env::home_dir()?.join(".cache")))?
                    .join("judge"),
            )
        };
        let opened = match set("JUDGE_CACHE_DIR") {
            Some(chosen) => Self::at(&chosen),
            None => usual().and_then(|dir| Self::at(&dir).ok()).map_or_else(Self::in_temp_dir, Ok),
        };
        opened.context(
            "cannot open the compile cache; set JUDGE_CACHE_DIR to a folder that you can write to",
        )
    }

    /// For a user without a home folder to write to.
    fn in_temp_dir() -> Result<Self> {
        let user = rustix::process::geteuid().as_raw();
        let dir = env::temp_dir().join(format!("judge-cache-{user}"));
        DirBuilder::new().recursive(true).mode(0o700).create(&dir)?;
        ensure!(
            fs::symlink_metadata(&dir)?.uid() == user,
            "{} belongs to another user",
            dir.display()
        );
        Self::at(&dir)
    }

    fn at(dir: &Path) -> Result<Self> {
        // A folder of its own, so that trimming never meets files that are not ours.
        let root = std::path::absolute(dir)?.join("judge-1");
        fs::create_dir_all(root.join("slots")).with_context(|| files::cannot_write(dir))?;
        let lease = File::options().append(true).create(true).open(root.join("lease"))?;
        lease.lock_shared()?;
        Ok(Self { root, lease })
    }

    pub fn notes_dir(&self) -> PathBuf {
        self.root.join("notes")
    }

    pub fn slot(&self, key: impl Hash) -> Slot {
        Slot { dir: self.root.join("slots").join(digest(key)) }
    }

    /// Ends the lease. Whatever cannot be removed now is left for another time.
    pub fn trim_now_and_then(&self) {
        let last_trim = self.lease.metadata().and_then(|lease| lease.modified());
        let is_due = last_trim
            .is_ok_and(|time| !time.elapsed().is_ok_and(|since| since < TIME_BETWEEN_TRIMS));
        if is_due && self.lease.unlock().is_ok() && self.lease.try_lock().is_ok() {
            let _ = self.lease.set_modified(SystemTime::now());
            self.trim(SIZE_LIMIT);
        }
    }

    fn trim(&self, size_limit: u64) {
        let mut slots = Vec::new();
        for dir in children(&self.root.join("slots")) {
            let slot = Slot { dir };
            let current = slot.record().map(|record| slot.dir.join(record.output));
            let is_superseded = |path: &PathBuf| {
                files::name_of(path).starts_with(OUTPUT_PREFIX) && Some(path) != current.as_ref()
            };
            children(&slot.dir)
                .filter(is_superseded)
                .for_each(|path| drop(fs::remove_dir_all(path)));
            let last_used =
                fs::metadata(slot.dir.join(RECORD)).and_then(|record| record.modified()).ok();
            slots.push((last_used, slot.dir));
        }
        slots.sort();
        let mut size = 0;
        for (last_used, dir) in slots.into_iter().rev() {
            if size <= size_limit {
                size += size_of(&dir);
            }
            if size > size_limit || last_used.is_none() {
                let _ = fs::remove_dir_all(dir);
            }
        }
        let _ = fs::remove_dir_all(self.notes_dir());
    }
}

fn children(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn size_of(dir: &Path) -> u64 {
    WalkDir::new(dir)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| entry.metadata().ok())
        .map(|file| file.len())
        .sum()
}

#[derive(Serialize, Deserialize)]
struct Record {
    output: String,
    /// Shows whether something has eaten into the output.
    output_size: u64,
    context: String,
    files: Vec<(PathBuf, String)>,
    env: Vec<(String, Option<String>)>,
}

/// Tells one content of a file from another. The system's many headers go by their stamps.
fn fingerprint(path: &Path) -> Option<String> {
    if path.starts_with("/usr/include") || path.starts_with("/usr/lib") {
        return stamp(path).map(digest);
    }
    fs::read(path).ok().map(|content| format!("{:032x}", xxh3_128(&content)))
}

/// What a compile read.
pub struct Dependencies {
    /// By the file system's clock.
    started: (i64, i64),
    /// A file that may have changed while the compiler ran has no fingerprint.
    files: Vec<(PathBuf, Option<String>)>,
    env: Vec<String>,
}

impl Dependencies {
    pub fn before_compiling(slot: &Slot, source: &Path) -> Result<Self> {
        let marker = slot.dir.join("started");
        fs::write(&marker, "-")?;
        Ok(Self {
            started: changed(&marker).unwrap_or_default(),
            files: vec![(source.to_owned(), fingerprint(source))],
            env: Vec::new(),
        })
    }

    pub fn add(&mut self, files: impl Iterator<Item = PathBuf>, env: Vec<String>) {
        self.files.extend(files.map(|path| (path.clone(), fingerprint(&path))));
        self.env.extend(env);
        for (path, fingerprint) in &mut self.files {
            fingerprint.take_if(|_| changed(path).is_none_or(|time| time > self.started));
        }
    }
}

fn changed(path: &Path) -> Option<(i64, i64)> {
    fs::metadata(path).ok().map(|file| (file.ctime(), file.ctime_nsec()))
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

    /// What went into its last good compile.
    pub fn files(&self) -> Vec<PathBuf> {
        self.record().into_iter().flat_map(|record| record.files).map(|(path, _)| path).collect()
    }

    /// The output folder, if nothing that went into it has changed.
    pub fn current(&self, context: &str) -> Option<PathBuf> {
        let record = self.record().filter(|record| record.context == context)?;
        let output = self.dir.join(&record.output);
        let is_current =
            record.files.iter().all(|(path, known)| fingerprint(path).as_ref() == Some(known))
                && record.env.iter().all(|(name, value)| env::var(name).ok() == *value)
                && size_of(&output) == record.output_size;
        is_current.then(|| {
            let _ = File::open(self.dir.join(RECORD))
                .and_then(|record| record.set_modified(SystemTime::now()));
            output
        })
    }

    /// Waits until no other judge is compiling here.
    pub fn lock(&self) -> Result<File> {
        let lock = || {
            fs::create_dir_all(&self.dir)?;
            let file = File::create(self.dir.join("lock"))?;
            file.lock().map(|()| file)
        };
        lock().with_context(|| files::cannot_write(&self.dir))
    }

    /// The folder to compile into, for the holder of the lock. It is always the same one, because
    /// another output path makes rustc discard its incremental data.
    pub fn empty_workbench(&self) -> Result<PathBuf> {
        let dir = self.dir.join(WORKBENCH);
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir(&dir).with_context(|| files::cannot_write(&dir))?;
        Ok(dir)
    }

    /// Takes in what is on the workbench, and gives the folder where it now is.
    pub fn store(&self, inputs: Dependencies, context: String) -> Result<PathBuf> {
        let kept = tempfile::Builder::new().prefix(OUTPUT_PREFIX).tempdir_in(&self.dir)?.keep();
        fs::rename(self.dir.join(WORKBENCH), &kept).with_context(|| files::cannot_write(&kept))?;
        let record = Record {
            output: files::name_of(&kept),
            output_size: size_of(&kept),
            context,
            // No file has an empty fingerprint, so such an output serves this run only.
            files: inputs
                .files
                .into_iter()
                .map(|(path, fingerprint)| (path, fingerprint.unwrap_or_default()))
                .collect(),
            env: inputs.env.into_iter().map(|name| (name.clone(), env::var(name).ok())).collect(),
        };
        files::replace(&self.dir.join(RECORD), &serde_json::to_vec(&record).unwrap_or_default())?;
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(slot: &Slot, source: &Path, while_compiling: impl Fn()) -> PathBuf {
        let _lock = slot.lock().unwrap();
        let mut inputs = Dependencies::before_compiling(slot, source).unwrap();
        let output = slot.empty_workbench().unwrap();
        fs::write(output.join("main"), [0; 10_000]).unwrap();
        while_compiling();
        inputs.add(std::iter::empty(), Vec::new());
        slot.store(inputs, String::new()).unwrap()
    }

    #[test]
    fn trimming_takes_superseded_outputs_and_the_slots_used_longest_ago() {
        let dir = tempfile::tempdir().unwrap();
        let (cache, source) = (Cache::at(dir.path()).unwrap(), dir.path().join("a.rs"));
        fs::write(&source, "one").unwrap();
        let (old, new) = (cache.slot("old"), cache.slot("new"));
        build(&old, &source, || ());
        File::open(old.dir.join(RECORD)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let (superseded, current) = (build(&new, &source, || ()), build(&new, &source, || ()));
        cache.trim(15_000);
        assert_eq!((old.current(""), new.current("")), (None, Some(current)));
        assert!(!superseded.exists());
    }

    #[test]
    fn a_source_saved_during_its_compile_is_compiled_again() {
        let dir = tempfile::tempdir().unwrap();
        let (cache, source) = (Cache::at(dir.path()).unwrap(), dir.path().join("a.rs"));
        fs::write(&source, "one").unwrap();
        let slot = cache.slot("a");
        build(&slot, &source, || fs::write(&source, "two").unwrap());
        assert_eq!(slot.current(""), None);
    }
}
