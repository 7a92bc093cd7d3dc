//! All that a build's result depends on: files that it read, files that it would have read had
//! they existed, and variables.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::files::{self, FileTime, LARGEST_TEXT, Stamp};

/// More links in a row than any system follows.
const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Fingerprint {
    Absent,
    Folder,
    Content(u128),
    Stamp(Stamp),
}

impl Fingerprint {
    fn of(path: &Path) -> Self {
        let Ok(file) = fs::metadata(path) else { return Self::Absent };
        if file.is_dir() {
            return Self::Folder;
        }
        // The system's many headers are known by their stamps, which is quicker than reading them.
        if files::is_systems(path) || !file.is_file() || file.len() > LARGEST_TEXT {
            return Self::Stamp(Stamp::of(path, &file));
        }
        fs::read(path).map_or(Self::Absent, |content| Self::Content(xxh3_128(&content)))
    }
}

/// The dependencies of a build in progress.
pub struct Dependencies {
    started: FileTime,
    /// With their fingerprints from before the compiler ran.
    sources: BTreeMap<PathBuf, Fingerprint>,
    read: BTreeSet<PathBuf>,
    candidates: BTreeSet<PathBuf>,
    variables: BTreeSet<String>,
    is_complete: bool,
}

impl Dependencies {
    /// The file system's clock is read by writing a file in `dir`.
    pub(super) fn starting_now(dir: &Path) -> Result<Self> {
        let marker = dir.join("started");
        let read_clock = || {
            fs::write(&marker, "-")?;
            io::Result::Ok(Stamp::of(&marker, &fs::metadata(&marker)?).changed)
        };
        Ok(Self {
            started: read_clock().with_context(|| files::cannot_write(&marker))?,
            sources: BTreeMap::new(),
            read: BTreeSet::new(),
            candidates: BTreeSet::new(),
            variables: BTreeSet::new(),
            is_complete: true,
        })
    }

    /// A file that the compiler is about to read.
    pub fn add_source(&mut self, path: &Path) {
        self.sources.insert(path.to_owned(), Fingerprint::of(path));
    }

    /// A file that the compiler has read.
    pub fn add_read(&mut self, path: PathBuf) {
        self.read.insert(path);
    }

    /// A file that may bear on the result, whether or not it exists now.
    pub fn add_candidate(&mut self, path: &Path) {
        // One missing folder stands for all that could appear in it.
        let outermost_missing = path.ancestors().take_while(|each| !each.exists()).last();
        self.candidates.insert(outermost_missing.unwrap_or(path).to_owned());
    }

    pub fn add_variables<S: AsRef<str>>(&mut self, names: impl IntoIterator<Item = S>) {
        self.variables.extend(names.into_iter().map(|name| name.as_ref().to_owned()));
    }

    /// For a build whose dependencies cannot all be known. Its output serves one run only.
    pub fn mark_incomplete(&mut self) {
        self.is_complete = false;
    }

    /// Whether any of the sources holds this text.
    pub(super) fn mention(&self, text: &str) -> bool {
        let holds_text =
            |path: &PathBuf| files::read_text(path).is_ok_and(|all| all.contains(text));
        self.sources.keys().any(holds_text)
    }

    pub(super) fn seal(self) -> Snapshot {
        let mut is_reliable = self.is_complete;
        let mut fingerprints = BTreeMap::new();
        let mut changes = FolderTimes::default();
        for path in self.sources.keys().chain(&self.read).chain(&self.candidates) {
            if fingerprints.contains_key(path) {
                continue;
            }
            let now = Fingerprint::of(path);
            is_reliable &= match self.sources.get(path) {
                // A source saved just before the build may carry the time of its start.
                Some(before) => now == *before && changes.last(path, 0) <= self.started,
                None if now == Fingerprint::Absent => !self.read.contains(path),
                None => changes.last(path, 0) < self.started,
            };
            fingerprints.insert(path.clone(), now);
        }
        let with_value = |name: String| {
            let value = env::var_os(&name);
            (name, value)
        };
        Snapshot {
            files: fingerprints.into_iter().collect(),
            variables: self.variables.into_iter().map(with_value).collect(),
            is_reliable,
        }
    }
}

/// What is known of folders, which hundreds of headers share.
#[derive(Default)]
struct FolderTimes(HashMap<PathBuf, FileTime>);

impl FolderTimes {
    /// The last time that a path may have come to mean other content: by a write to the file, a
    /// link that was pointed elsewhere, or a folder that was moved into place.
    fn last(&mut self, path: &Path, links_followed: usize) -> FileTime {
        if let Some(known) = self.0.get(path) {
            return *known;
        }
        let above = path.parent().map(|parent| self.last(parent, links_followed));
        let mut latest = above.unwrap_or_default();
        let Ok(entry) = fs::symlink_metadata(path) else { return latest };
        // A new entry in a folder changes both of its times, and a move changes only one.
        let stamp = Stamp::of(path, &entry);
        let was_moved = stamp.changed != stamp.written;
        if !entry.is_dir() || was_moved {
            latest = latest.max(latest_meaning(stamp.changed));
        }
        if entry.is_symlink()
            && links_followed < MOST_LINKS
            && let Ok(target) = fs::read_link(path)
        {
            latest =
                latest.max(self.last(&path.with_file_name("").join(target), links_followed + 1));
        }
        self.0.insert(path.to_owned(), latest);
        latest
    }
}

/// Some file systems round times down to one or two seconds.
fn latest_meaning(time: FileTime) -> FileTime {
    if time.1 == 0 { (time.0 + 2, 0) } else { time }
}

/// The dependencies of a finished build, as they were.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    files: Vec<(PathBuf, Fingerprint)>,
    variables: Vec<(String, Option<OsString>)>,
    /// False if something changed while the compiler ran, or was not known.
    is_reliable: bool,
}

impl Snapshot {
    pub fn is_current(&self) -> bool {
        self.is_reliable
            && self.variables.iter().all(|(name, value)| env::var_os(name) == *value)
            && self.files.iter().all(|(path, known)| Fingerprint::of(path) == *known)
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.files.into_iter().map(|(path, _)| path).collect()
    }
}

/// The files that a compiler read, which it lists as rules for `make`.
#[derive(Debug, Default, PartialEq)]
pub struct DepInfo {
    pub files: Vec<PathBuf>,
    /// The variables that the source read at compile time.
    pub variables: Vec<String>,
}

/// `None` if the compiler wrote no such file.
pub fn read_depinfo(path: &Path) -> Option<DepInfo> {
    Some(parse_depinfo(&files::compilers_text(&fs::read(path).ok()?)))
}

fn parse_depinfo(text: &str) -> DepInfo {
    let mut info = DepInfo::default();
    for line in text.replace("\r\n", "\n").replace("\\\n", " ").lines() {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            info.variables.push(variable.split('=').next().unwrap_or_default().to_owned());
        } else if let Some((_target, files)) = line.split_once(": ") {
            // No path holds a NUL, so it can stand for an escaped space.
            info.files.extend(files.replace("\\ ", "\0").split_ascii_whitespace().map(unescape));
        }
    }
    info
}

fn unescape(file: &str) -> PathBuf {
    file.replace('\0', " ").replace("\\#", "#").replace("\\:", ":").replace("$$", "$").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_continued_lines_escapes_and_variables() {
        let info = parse_depinfo(
            "out: /a\\ b/x.c \\\n /a/\\#$$.h\n\n/a/y.rs:\n# env-dep:LOCAL=1\n# env-dep:UNSET\n",
        );
        assert_eq!(info.files, ["/a b/x.c", "/a/#$.h"].map(PathBuf::from));
        assert_eq!(info.variables, ["LOCAL", "UNSET"]);
    }
}
