//! A folder of solutions with the `.cph` folders of the editor extension CPH. Each `.prob` file in
//! those is what Competitive Companion sent, with the user's own cases added.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use super::posted;
use super::programs::{self, ProgramReader, leave_out_helper};
use crate::files::{self, shown};
use crate::import::package::{Content, Package};
use crate::import::paths::is_inside;
use crate::import::slug::slug;
use crate::model::Role;
use crate::workspace::Config;

const DEEPEST: usize = 8;
const MOST_ENTRIES: usize = 200_000;

pub fn find(dir: &Path) -> Vec<PathBuf> {
    let is_worth_a_look = |entry: &DirEntry| {
        let name = files::name_of(entry.path());
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || name == ".cph"
            || !name.starts_with('.')
    };
    let walk = WalkDir::new(dir).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let paths =
        walk.filter_entry(is_worth_a_look).take(MOST_ENTRIES).flatten().map(DirEntry::into_path);
    paths
        .filter(|path| {
            files::extension_of(path) == "prob"
                && path.with_file_name("").ends_with(".cph")
                && is_inside(path, dir)
        })
        .collect()
}

pub fn read(dir: &Path, paths: &[PathBuf], config: &Config) -> Result<Vec<Package>> {
    let reader = ProgramReader::new(dir, config);
    // Each is under what tells its problem: the URL, or the source's path without its extension.
    let mut packages: Vec<(String, Package)> = Vec::new();
    let mut sources = Vec::new();
    for path in paths {
        let source = source_of(path);
        let (key, package) = read_one(path, &source, &reader).with_context(|| shown(path))?;
        let at = match packages.iter().position(|(known, _)| *known == key) {
            Some(at) => {
                add_new_cases(&mut packages[at].1, package)?;
                at
            }
            None => {
                packages.push((key, package));
                packages.len() - 1
            }
        };
        // A folder that has been moved has a second file for the same source.
        if !sources.contains(&source) {
            programs::add_own_solution(&mut packages[at].1, &reader, &source)?;
            sources.push(source);
        }
    }
    Ok(packages.into_iter().map(|(_, package)| package).collect())
}

/// The file is named `.SOURCE_HASH.prob`. The path in it may be another machine's.
fn source_of(path: &Path) -> PathBuf {
    let name = files::stem_of(path);
    let source = name.rsplit_once('_').map_or(&*name, |(source, _)| source);
    path.with_file_name("").with_file_name(source.trim_start_matches('.'))
}

fn read_one(path: &Path, source: &Path, reader: &ProgramReader) -> Result<(String, Package)> {
    let text = files::read_text(path)?;
    let (mut package, _) = posted::read_companion(text.as_bytes())?;
    let key = match package.text_setting("url") {
        Some(url) if url.contains("://") => url.to_owned(),
        // A problem that was made in the editor has its source's path for a URL.
        _ => {
            package.settings.retain(|key, _| !["title", "url"].contains(&key));
            package.name = slug(&files::name_below(&source.with_extension(""), reader.root));
            package.is_named_after_source = true;
            files::with_slashes(&source.with_extension(""))
        }
    };
    // The editor leaves the expected output empty where the user knows none.
    for case in &mut package.cases {
        case.answer.take_if(
            |answer| matches!(answer, Content::Bytes(text) if text.trim_ascii().is_empty()),
        );
    }
    let record: Value = serde_json::from_str(&text)?;
    if let Some(written) =
        record["customCheckerPath"].as_str().filter(|path| !path.trim().is_empty())
    {
        let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
        let places = [PathBuf::from(written), source.with_file_name(name)];
        match places.iter().find_map(|path| reader.source(path)) {
            Some(checker) => reader.add_helper(&mut package, Role::Checker, &checker, &[])?,
            None => leave_out_helper(&mut package, Role::Checker, "it is not in the folder"),
        }
    }
    Ok((key, package))
}

fn add_new_cases(package: &mut Package, other: Package) -> Result<()> {
    let known = package.cases.iter().map(|case| case.input.digest()).collect::<Result<Vec<_>>>()?;
    for case in other.cases {
        let input = case.input.digest()?;
        match known.iter().position(|known| *known == input) {
            Some(at) if package.cases[at].answer.is_none() => {
                package.cases[at].answer = case.answer
            }
            Some(_) => {}
            None => package.add_sample(case.input, case.answer, None),
        }
    }
    Ok(())
}
