//! Tells the solutions in a folder from the files that only serve them, and names them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;

use super::cases::unreadable;
use super::config::Config;
use super::layout::is_litter;
use crate::files;
use crate::model::{Origin, Solution, Source};
use crate::outline::files_taken_in;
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
                folder.folders.push(name.into_owned());
            } else {
                folder.sources.extend(config.source(entry.path()));
            }
        }
        Ok(folder)
    }

    /// Drops the files that a sibling takes in as a module or by `include`.
    pub fn without_modules(mut self) -> Self {
        if self.sources.len() > 1 {
            let taken: HashSet<_> = self
                .sources
                .iter()
                .flat_map(|source| files_taken_in(&source.path, source.language.is_rust()))
                .collect();
            self.sources.retain(|source| !taken.contains(&source.path));
        }
        self
    }
}

/// `short_forms` are the files `solutions/<problem>.*`, and `variants` those in its folder.
pub fn named(problem: &str, short_forms: Vec<Source>, variants: Vec<Source>) -> Vec<Solution> {
    let stem = |source: &Source| files::stem_of(&source.path);
    let mut all: Vec<_> = variants.into_iter().map(|source| (stem(&source), source)).collect();
    all.extend(short_forms.into_iter().map(|source| ("main".to_owned(), source)));
    let mut taken = HashSet::new();
    let mut solutions = Vec::new();
    for (stem, source) in &all {
        let is_alone = all.iter().filter(|(other, _)| other == stem).count() == 1;
        let with_extension = format!("{stem}.{}", files::extension_of(&source.path));
        let bare = (is_alone || source.language.is_rust()).then(|| stem.clone());
        let mut candidates = bare.into_iter().chain([with_extension, files::name_of(&source.path)]);
        let variant = candidates
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_else(|| files::shown(&source.path));
        solutions.push(Solution {
            problem: problem.to_owned(),
            variant,
            origin: Origin::File(source.clone()),
            discovered: true,
        });
    }
    solutions.sort_by(|a, b| natural_order(&a.variant, &b.variant));
    solutions
}
