//! Finds a folder's cases. No file that could be one is passed over in silence.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use walkdir::WalkDir;

use super::config::Config;
use super::layout::{Role, classify, is_litter};
use crate::files::{self, shown};
use crate::text::words::{list as list_of, natural_order};

/// Far more than any problem has, yet a quick refusal for `--cases /`.
const MOST_FILES: usize = 500_000;

/// Files that belong beside cases without being any.
const COMPANIONS: [&str; 25] = [
    "md",
    "toml",
    "spec",
    "yaml",
    "yml",
    "json",
    "xml",
    "html",
    "tex",
    "pdf",
    "png",
    "jpg",
    "jpeg",
    "gif",
    "svg",
    "h",
    "hpp",
    "hh",
    "o",
    "class",
    "pyc",
    "zip",
    "interaction",
    "desc",
    "hint",
];

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

#[derive(Default)]
pub struct Listing {
    /// In natural order.
    pub pairs: Vec<Pair>,
    /// The files right in the folder that are not cases.
    pub others: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub fn is_companion(path: &Path) -> bool {
    COMPANIONS.contains(&files::extension_of(path).as_str())
}

pub fn list(dir: &Path, config: &Config) -> Result<Listing> {
    let mut listing = Listing::default();
    if dir.symlink_metadata().is_err() {
        return Ok(listing);
    }
    let (mut inputs, mut answers, mut strangers) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let walk = WalkDir::new(dir).follow_links(true).into_iter();
    let kept = walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())
    });
    for (count, entry) in kept.enumerate() {
        if count > MOST_FILES {
            bail!(
                "{} holds more than {MOST_FILES} files; name the folder that has the cases",
                shown(dir)
            );
        }
        let entry = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry,
            // Emacs locks a file with a link that leads nowhere.
            Err(error) if error.path().is_some_and(|path| is_litter(&files::name_of(path))) => {
                continue;
            }
            Err(error) => return Err(unreadable(&error, dir)),
        };
        let path = entry.path();
        let relative = path.strip_prefix(dir).unwrap_or(path).to_string_lossy();
        let is_known = is_companion(path) || config.source(path).is_some();
        let Some((name, role)) = classify(&relative).filter(|_| !is_known) else {
            if !is_known {
                strangers.push(relative.into_owned());
            }
            listing.others.extend((entry.depth() == 1).then(|| path.to_owned()));
            continue;
        };
        if !entry.file_type().is_file() {
            bail!("{} is not a regular file; a case must be one", shown(path));
        }
        let (side, part) = if role == Role::Input {
            (&mut inputs, "input")
        } else {
            (&mut answers, "expected output")
        };
        if let Some(other) = side.insert(name.clone(), path.to_owned()) {
            let mut both = [shown(&other), shown(path)];
            both.sort();
            bail!(
                "both {} and {} could be the {part} of the case `{name}`; remove or rename one",
                both[0],
                both[1]
            );
        }
    }

    listing.pairs = pair_up(inputs, answers)?;
    listing.others.sort();
    if !strangers.is_empty() {
        strangers.sort();
        listing.notes.push(format!(
            "{}: not taken as cases: {}; name a case's files NAME.in and NAME.out",
            shown(dir),
            list_of(&strangers, 4)
        ));
    }
    Ok(listing)
}

fn pair_up(
    inputs: BTreeMap<String, PathBuf>,
    mut answers: BTreeMap<String, PathBuf>,
) -> Result<Vec<Pair>> {
    let mut pairs: Vec<_> = inputs
        .into_iter()
        .map(|(name, input)| Pair { expected: answers.remove(&name), name, input })
        .collect();
    // Sample.in and sample.out were a pair on the system that they came from.
    let mut lonely: HashMap<_, _> = pairs
        .iter_mut()
        .filter(|pair| pair.expected.is_none())
        .map(|pair| (pair.name.to_lowercase(), pair))
        .collect();
    for (name, answer) in answers {
        let Some(pair) = lonely.remove(&name.to_lowercase()) else {
            bail!(
                "{} is an expected output with no input; add {name}.in, or remove it",
                shown(&answer)
            );
        };
        pair.expected = Some(answer);
    }
    pairs.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(pairs)
}

pub(super) fn unreadable(error: &walkdir::Error, dir: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(dir);
    match (error.io_error(), path.read_link()) {
        (None, _) => {
            anyhow!("{} is a link to a folder that holds it; remove the link", shown(path))
        }
        (Some(_), Ok(target)) => {
            anyhow!(
                "{} is a link to {}, which is not there; mend or remove the link",
                shown(path),
                target.display()
            )
        }
        (Some(cause), _) => anyhow!("{}: {cause}", files::cannot_read(path)),
    }
}
