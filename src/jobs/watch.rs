//! Notices when anything that a run depends on changes.
//!
//! It compares file stamps instead of asking the system for events. That treats a save by renaming
//! like any other, needs no watch limits, and works on network drives and WSL's Windows folders.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::model::{Entry, Origin, Readiness};
use crate::sync::lock;
use crate::workspace::{Workspace, is_case_file, is_litter};
use crate::{files, outline};

const LEAST_PAUSE: Duration = Duration::from_millis(40);
/// A pause is so many times as long as a look took, so that a huge workspace costs little.
const PAUSE_PER_LOOK: u32 = 20;
/// An editor's save takes several steps.
const SETTLING: Duration = Duration::from_millis(25);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    File(PathBuf),
    /// The cases, settings and sources below it.
    Tree(PathBuf),
    /// Only which names it holds.
    Listing(PathBuf),
}

/// What tells each file's state from its others.
type Stamps = BTreeMap<PathBuf, [i64; 4]>;

#[derive(Default)]
pub struct Watch {
    places: Mutex<BTreeMap<Place, Stamps>>,
    /// What earlier builds read. One that fails cannot tell.
    dependencies: Mutex<BTreeSet<PathBuf>>,
}

impl Watch {
    /// Starts afresh with what these entries depend on. `follows_edits` adds every solution there is.
    pub fn reset(&self, workspace: Option<&Workspace>, entries: &[Entry], follows_edits: bool) {
        let mut places: BTreeSet<_> =
            lock(&self.dependencies).iter().cloned().map(Place::File).collect();
        for entry in entries {
            match &entry.solution.origin {
                Origin::File(source) => {
                    add_with_includes(&source.path, source.language.is_rust(), &mut places)
                }
                Origin::Command(words) => {
                    places.extend(words.iter().map(|word| Place::File(word.into())))
                }
            }
            match (&entry.readiness, workspace) {
                (Readiness::Ready(problem) | Readiness::Skipped(problem, _), _) => {
                    _ = places.insert(Place::Tree(problem.dir.clone()))
                }
                (_, Some(workspace)) => {
                    _ = places.insert(Place::Tree(workspace.cases_dir(&entry.solution.problem)))
                }
                _ => {}
            }
        }
        if let Some(workspace) = workspace {
            places.extend(places_in(workspace, entries, follows_edits));
        }
        *lock(&self.places) =
            places.into_iter().map(|place| (place.clone(), place.stamps())).collect();
    }

    /// The folder of `--cases`, which no entry names while its settings are in error.
    pub fn add_folder(&self, dir: Option<&Path>) {
        lock(&self.places).extend(
            dir.map(|dir| Place::Tree(dir.to_owned())).map(|place| (place.clone(), place.stamps())),
        );
    }

    /// For when no run can be planned: whatever changes may be the mend.
    pub fn refresh(&self) {
        lock(&self.places).iter_mut().for_each(|(place, stamps)| *stamps = place.stamps());
    }

    /// Adds files that a build has read. One that has changed since `started` counts as a change.
    pub fn add_dependencies(&self, paths: BTreeSet<PathBuf>, started: SystemTime) {
        let is_own = |path: &Path| path.starts_with("/usr") || files::name_of(path) == "Cargo.lock";
        for path in paths.into_iter().filter(|path| !is_own(path)) {
            let is_newer = path
                .metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| time > started && time <= SystemTime::now());
            lock(&self.dependencies).insert(path.clone());
            let place = Place::File(path);
            lock(&self.places)
                .entry(place)
                .or_insert_with_key(|place| if is_newer { Stamps::new() } else { place.stamps() });
        }
    }

    pub fn wait_for_change(&self) {
        let changes = || -> Vec<Stamps> {
            let places = lock(&self.places);
            places
                .iter()
                .filter_map(|(place, known)| Some(place.stamps()).filter(|now| now != known))
                .collect()
        };
        let (mut pause, mut last_seen) = (LEAST_PAUSE, Vec::new());
        loop {
            sleep(pause);
            let (started, seen) = (Instant::now(), changes());
            if !seen.is_empty() && seen == last_seen {
                return;
            }
            pause = if seen.is_empty() {
                LEAST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK)
            } else {
                SETTLING
            };
            last_seen = seen;
        }
    }
}

fn add_with_includes(path: &Path, is_rust: bool, places: &mut BTreeSet<Place>) {
    // A path with `..` in it could otherwise lead round in a circle for ever.
    let path = files::locate(path).unwrap_or_else(|_| path.to_owned());
    if places.insert(Place::File(path.clone())) {
        outline::files_taken_in(&path, is_rust)
            .iter()
            .for_each(|other| add_with_includes(other, is_rust, places));
    }
}

/// The settings, the library, and what lies beside the solutions without being one.
fn places_in(workspace: &Workspace, entries: &[Entry], follows_edits: bool) -> Vec<Place> {
    let dir = workspace.solutions_dir();
    let mut places = vec![
        Place::File(workspace.root.join("judge.toml")),
        Place::File(dir.join("Cargo.toml")),
        Place::Tree(dir.join("lib")),
    ];
    let takes_new_solutions = follows_edits || entries.iter().any(|entry| !entry.named);
    let mut problems: BTreeSet<_> =
        entries.iter().map(|entry| entry.solution.problem.clone()).collect();
    if takes_new_solutions {
        places.push(Place::Listing(dir.clone()));
    }
    if follows_edits {
        problems.extend(workspace.problem_names().unwrap_or_default());
    }
    for problem in problems {
        let solutions = workspace.solutions_of(&problem).unwrap_or_default();
        let sources: Vec<_> =
            solutions.iter().filter_map(|solution| Some(&solution.source()?.path)).collect();
        places.extend(
            sources.iter().filter(|_| follows_edits).map(|path| Place::File(path.to_path_buf())),
        );
        places.extend(takes_new_solutions.then(|| Place::Listing(dir.join(&problem))));
        // Python and JavaScript import at run time, where no compiler lists it.
        let is_module = |path: &PathBuf| {
            workspace.config.source(path).is_some_and(|source| !source.language.is_rust())
        };
        places.extend(
            files_below(&dir.join(&problem), usize::MAX).filter(is_module).map(Place::File),
        );
    }
    places
}

/// Without what editors leave, and what is only there to be read.
fn files_below(dir: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(dir).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    let matters = |name: &str| {
        !is_litter(name) && !name.ends_with(".md") && !["target", "Cargo.lock"].contains(&name)
    };
    walk.filter_entry(move |entry| matters(&entry.file_name().to_string_lossy()))
        .flatten()
        .map(walkdir::DirEntry::into_path)
}

impl Place {
    fn stamps(&self) -> Stamps {
        match self {
            Self::File(path) => stamp(path.clone()).into_iter().collect(),
            Self::Tree(dir) => files_below(dir, usize::MAX)
                .filter(|path| bears_on_verdicts(path, dir))
                .filter_map(stamp)
                .collect(),
            Self::Listing(dir) => files_below(dir, 1).map(|path| (path, [0; 4])).collect(),
        }
    }
}

/// Not a log, say, that a command writes where it runs.
fn bears_on_verdicts(path: &Path, dir: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["toml", "spec", "rs", "h", "hpp", "hh", "py", "js"];
    let is_case =
        path.strip_prefix(dir).is_ok_and(|relative| is_case_file(&relative.to_string_lossy()));
    is_case
        || EXTENSIONS.contains(&&*files::extension_of(path))
        || ["checker", "interactor"].contains(&&*files::stem_of(path).to_lowercase())
}

fn stamp(path: PathBuf) -> Option<(PathBuf, [i64; 4])> {
    let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
    let stamp = match path.ends_with("Cargo.toml") {
        true => [xxh3_64(without_binaries(&files::read_text(&path).ok()?).as_bytes()) as i64; 4],
        false => [file.ino() as i64, file.len() as i64, file.ctime(), file.ctime_nsec()],
    };
    Some((path, stamp))
}

/// The judge itself writes a manifest's `[[bin]]` list.
fn without_binaries(manifest: &str) -> String {
    let mut is_in_list = false;
    let is_users = |line: &&str| {
        is_in_list = if line.starts_with('[') { line.starts_with("[[bin]]") } else { is_in_list };
        !is_in_list && !line.starts_with('#')
    };
    manifest.lines().map(str::trim).filter(is_users).collect()
}

/// A solution's name, with a case's or for the solution as a whole.
pub type Failure = (String, Option<String>);

pub fn put_first(failures: &HashSet<Failure>, entries: &mut [Entry]) {
    let has_failed = |entry: &Entry, case: Option<&str>| {
        failures.contains(&(entry.solution.name(), case.map(str::to_owned)))
    };
    entries.sort_by_cached_key(|entry| !has_failed(entry, None));
    for entry in entries.iter_mut().take_while(|entry| has_failed(entry, None)) {
        let mut cases = entry.cases().to_vec();
        cases.sort_by_cached_key(|case| !has_failed(entry, Some(&case.name)));
        if let Readiness::Ready(problem) = &mut entry.readiness {
            Arc::make_mut(problem).cases = cases;
        }
    }
}
