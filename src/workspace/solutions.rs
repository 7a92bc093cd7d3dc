//! Tells the solutions in a folder from the files that only serve them, and names them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use super::cases::unreadable;
use super::config::Config;
use super::layout::is_litter;
use crate::files;
use crate::language::support;
use crate::model::{Origin, Solution, Source};
use crate::text::words::natural_order;

/// What lies right in a folder, without what is hidden or set aside with `_`.
#[derive(Default)]
pub struct Folder {
    pub sources: Vec<Source>,
    pub folders: Vec<String>,
}

impl Folder {
    pub fn read(dir: &Path, config: &Config) -> Result<Self> {
        let mut folder = Self::default();
        if !dir.is_dir() {
            return Ok(folder);
        }
        for entry in WalkDir::new(dir).min_depth(1).max_depth(1) {
            let entry = entry.map_err(|error| unreadable(&error, dir))?;
            let name = entry.file_name().to_string_lossy();
            if name.starts_with('_') || is_litter(&name) {
                continue;
            }
            if entry.file_type().is_dir() || (entry.path_is_symlink() && entry.path().is_dir()) {
                // A solution of several files is a folder with the name of its main source.
                let main = entry.path().join(&*name);
                match config.source(&main).filter(|_| main.is_file()) {
                    Some(source) => folder
                        .sources
                        .push(Source { folders: vec![entry.path().to_owned()], ..source }),
                    None => folder.folders.push(name.into_owned()),
                }
            } else {
                folder.sources.extend(config.source(entry.path()));
            }
        }
        Ok(folder)
    }

    /// Drops the files that a sibling takes in as a module or by `include`.
    pub fn without_parts(mut self, is_surely_solution: impl Fn(&Source) -> bool) -> Self {
        if self.sources.len() > 1 {
            let parts_of = |source: &Source| support(&source.language).parts(source);
            let parts: HashSet<_> = self.sources.iter().flat_map(parts_of).collect();
            self.sources
                .retain(|source| !parts.contains(&source.path) || is_surely_solution(source));
        }
        self
    }
}

/// `short_forms` are the files `solutions/<problem>.*`, and `variants` those in its folder.
pub fn named(problem: &str, short_forms: Vec<Source>, variants: Vec<Source>) -> Vec<Solution> {
    let mut all: Vec<_> =
        variants.into_iter().map(|source| (files::stem_of(&source.path), source)).collect();
    all.extend(short_forms.into_iter().map(|source| ("main".to_owned(), source)));
    let mut taken = HashSet::new();
    let mut solutions = Vec::new();
    for (stem, source) in &all {
        let is_shared = all.iter().filter(|(other, _)| other == stem).count() > 1;
        let mut names = possible_names(stem, &source.path, is_shared).into_iter();
        solutions.push(Solution {
            problem: problem.to_owned(),
            variant: names.find(|name| taken.insert(name.clone())).unwrap_or_default(),
            origin: Origin::File(source.clone()),
            discovered: true,
        });
    }
    solutions.sort_by(|a, b| natural_order(&a.variant, &b.variant));
    solutions
}

/// From the shortest. Of the files that share a stem, the `.rs` one goes by the stem alone.
fn possible_names(stem: &str, path: &Path, is_shared: bool) -> Vec<String> {
    let extension = files::extension_of(path);
    let mut names = Vec::new();
    if !is_shared || extension == "rs" {
        names.push(stem.to_owned());
    }
    names.extend([format!("{stem}.{extension}"), files::name_of(path), files::shown(path)]);
    names
}
