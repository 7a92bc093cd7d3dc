//! Notices when a watched file changes.
//!
//! It compares file stamps instead of asking the system for events. That treats a save by renaming
//! like any other, needs no watch limits, and works on network drives and WSL's Windows folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::build::hash_of;
use crate::commands::scores;
use crate::files::{self, stamp};
use crate::process::Cancel;
use crate::sync::lock;
use crate::workspace::{is_case_file, is_litter};

const LEAST_PAUSE: Duration = Duration::from_millis(40);
/// A pause is so many times as long as a look took, so that a huge workspace costs little.
const PAUSE_PER_LOOK: u32 = 20;
/// An editor's save takes several steps.
const SETTLING: Duration = Duration::from_millis(25);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    File(PathBuf),
    /// Every file below a folder.
    Tree(PathBuf),
    /// The cases, settings and helper programs below a folder.
    Problem(PathBuf),
    /// The other files below a problem's folder, which a helper may read, or write.
    Data(PathBuf),
    /// Only which names a folder holds.
    Listing(PathBuf),
}

/// Each file in order, with a digest of what tells its states apart.
type State = Vec<(PathBuf, String)>;

#[derive(Default)]
pub struct Watcher {
    known: Mutex<BTreeMap<Watched, State>>,
    /// What earlier builds depended on. A build that fails cannot tell.
    dependencies: Mutex<BTreeSet<PathBuf>>,
    /// Until a run's end, a change to the data may be a helper's own doing.
    has_run_ended: AtomicBool,
    /// The data files that changed during the last run.
    changed_in_run: Mutex<BTreeSet<PathBuf>>,
}

impl Watcher {
    /// Starts afresh, with these and with what earlier builds depended on.
    pub fn watch(&self, mut all: Vec<Watched>) {
        all.extend(lock(&self.dependencies).iter().cloned().map(Watched::File));
        let mut known = lock(&self.known);
        known.clear();
        self.has_run_ended.store(false, Ordering::SeqCst);
        for watched in all {
            known.entry(watched).or_insert_with_key(Watched::state);
        }
    }

    /// A data file that changes during one run counts as changed. One that does so in the next
    /// run too is taken for a helper's log, which would otherwise start run after run.
    pub fn end_run(&self) {
        let mut changed = BTreeSet::new();
        let mut changed_before = lock(&self.changed_in_run);
        for (watched, known) in lock(&self.known).iter_mut() {
            if let Watched::Data(_) = watched {
                let state = watched.state();
                let [old, new] = [&*known, &state].map(BTreeSet::from_iter);
                let paths = BTreeSet::from_iter(
                    old.symmetric_difference(&new).map(|(path, _)| path.clone()),
                );
                if paths.is_subset(&changed_before) {
                    *known = state;
                }
                changed.extend(paths);
            }
        }
        *changed_before = changed;
        self.has_run_ended.store(true, Ordering::SeqCst);
    }

    pub fn accept_changes(&self) {
        for (watched, state) in lock(&self.known).iter_mut() {
            *state = watched.state();
        }
    }

    /// One that has changed since `started` counts as a change.
    pub fn add_dependencies(&self, paths: BTreeSet<PathBuf>, started: SystemTime) {
        for path in paths.into_iter().filter(|path| !is_never_edited(path)) {
            let modified = path
                .metadata()
                .ok()
                .filter(|file| file.is_file())
                .and_then(|file| file.modified().ok());
            let has_changed =
                modified.is_some_and(|time| time > started && time <= SystemTime::now());
            lock(&self.dependencies).insert(path.clone());
            let watched = Watched::File(path);
            let state = if has_changed { State::new() } else { watched.state() };
            lock(&self.known).entry(watched).or_insert(state);
        }
    }

    /// Returns once something has changed and has then stayed as it is for a moment, or on `cancel`.
    pub fn wait_for_change(&self, cancel: &Cancel) {
        let mut pause = LEAST_PAUSE;
        let mut last_seen = Vec::new();
        while !cancel.is_set() {
            sleep(pause);
            let started = Instant::now();
            let seen = self.changed_states();
            if seen.is_empty() {
                pause = LEAST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK);
            } else if seen == last_seen {
                return;
            } else {
                pause = SETTLING;
            }
            last_seen = seen;
        }
    }

    fn changed_states(&self) -> Vec<State> {
        let mut changed = Vec::new();
        let minds_data = self.has_run_ended.load(Ordering::SeqCst);
        let is_minded = |watched: &Watched| minds_data || !matches!(watched, Watched::Data(_));
        for (watched, known) in lock(&self.known).iter().filter(|(watched, _)| is_minded(watched)) {
            let state = watched.state();
            if state != *known {
                changed.push(state);
            }
        }
        changed
    }
}

/// Narrower than `files::is_systems`: a library of the user's may lie in /usr/local.
fn is_never_edited(path: &Path) -> bool {
    path.starts_with("/usr/include") || path.starts_with("/usr/lib")
}

impl Watched {
    fn state(&self) -> State {
        let mut state: State = match self {
            Self::File(path) => with_stamp(path.clone()).into_iter().collect(),
            Self::Tree(dir) => files_below(dir, usize::MAX).filter_map(with_stamp).collect(),
            Self::Problem(dir) => {
                let all = files_below(dir, usize::MAX);
                all.filter(|path| bears_on_verdicts(path, dir)).filter_map(with_stamp).collect()
            }
            Self::Data(dir) => {
                let is_data =
                    |path: &PathBuf| !bears_on_verdicts(path, dir) && !path.ends_with(scores::FILE);
                files_below(dir, usize::MAX).filter(is_data).filter_map(with_stamp).collect()
            }
            Self::Listing(dir) => files_below(dir, 1).map(|path| (path, String::new())).collect(),
        };
        state.sort();
        state
    }
}

/// Leaves out what editors and builds write, and what is only there to be read.
fn files_below(dir: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let matters = |entry: &DirEntry| {
        let name = files::name_of(entry.path());
        !is_litter(&name) && !name.ends_with(".md") && name != "target" && name != "Cargo.lock"
    };
    let walk = WalkDir::new(dir).follow_links(true).min_depth(1).max_depth(depth);
    walk.into_iter().filter_entry(matters).flatten().map(DirEntry::into_path)
}

/// False for a log, say, that a command writes where it runs.
fn bears_on_verdicts(path: &Path, dir: &Path) -> bool {
    let relative = files::name_below(path, dir);
    is_case_file(&relative)
        || ["toml", "spec", "skip"].contains(&&*files::extension_of(path))
        || ["checker", "interactor"].contains(&&*files::stem_of(path).to_lowercase())
}

fn with_stamp(path: PathBuf) -> Option<(PathBuf, String)> {
    // A folder that a build found missing may appear, but what happens inside it is no change.
    let state = if path.is_dir() {
        String::new()
    } else if path.ends_with("Cargo.toml") {
        hash_of(without_binaries(&files::read_text(&path).ok()?))
    } else {
        hash_of(stamp(&path)?)
    };
    Some((path, state))
}

/// The judge itself writes a manifest's `[[bin]]` list.
fn without_binaries(manifest: &str) -> String {
    let mut kept = String::new();
    let mut is_in_list = false;
    for line in manifest.lines().map(str::trim) {
        if line.starts_with('[') {
            is_in_list = line.starts_with("[[bin]]");
        }
        if !is_in_list && !line.starts_with('#') {
            kept += line;
        }
    }
    kept
}
