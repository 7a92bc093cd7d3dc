//! A workspace: where it is, and which problems and solutions it holds.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::config::Config;
use super::layout::RESERVED;
use super::problem;
use super::settings::Settings;
use super::solutions::{self, Folder};
use crate::files;
use crate::model::{Problem, Solution, Source};
use crate::text::words::natural_order;

/// A folder that holds `cases/` and `solutions/`. It reads no more of them than it is asked about.
pub struct Workspace {
    pub root: PathBuf,
    /// The folder that the user stands in, from which their relative paths start.
    pub here: PathBuf,
    pub config: Config,
    top_level: OnceCell<TopLevel>,
}

/// What lies right in `solutions/`.
struct TopLevel {
    /// The files `<problem>.*`, by problem.
    short_forms: BTreeMap<String, Vec<Source>>,
    folders: Vec<String>,
}

impl Workspace {
    /// The nearest one at or above `dir`.
    pub fn above(dir: &Path) -> Result<Option<Self>> {
        let is_root = |dir: &&Path| dir.join("cases").is_dir() && dir.join("solutions").is_dir();
        let found = dir.ancestors().find(is_root).map(Self::at).transpose()?;
        Ok(found.map(|workspace| Self { here: dir.to_owned(), ..workspace }))
    }

    pub fn at(root: &Path) -> Result<Self> {
        let config = Config::load(Some(root))?;
        Ok(Self {
            root: root.to_owned(),
            here: root.to_owned(),
            config,
            top_level: OnceCell::new(),
        })
    }

    pub fn solutions_dir(&self) -> PathBuf {
        self.root.join("solutions")
    }

    pub fn cases_dir(&self, problem: &str) -> PathBuf {
        self.root.join("cases").join(problem)
    }

    fn top_level(&self) -> Result<&TopLevel> {
        if let Some(top_level) = self.top_level.get() {
            return Ok(top_level);
        }
        let Folder { sources, mut folders } = Folder::read(&self.solutions_dir(), &self.config)?
            .without_parts(|source| self.has_cases(source));
        folders.retain(|name| !RESERVED.contains(&name.as_str()));
        let mut short_forms: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for source in sources {
            short_forms.entry(files::stem_of(&source.path)).or_default().push(source);
        }
        Ok(self.top_level.get_or_init(|| TopLevel { short_forms, folders }))
    }

    /// Whether a file right in `solutions/` is named after a problem.
    fn has_cases(&self, source: &Source) -> bool {
        self.cases_dir(&files::stem_of(&source.path)).is_dir()
    }

    /// Every problem that has a solution or a folder of cases, in natural order.
    pub fn problem_names(&self) -> Result<Vec<String>> {
        let top_level = self.top_level()?;
        let mut names =
            BTreeSet::from_iter(Folder::read(&self.cases_dir(""), &self.config)?.folders);
        names.extend(top_level.short_forms.keys().chain(&top_level.folders).cloned());
        let mut names = Vec::from_iter(names);
        names.sort_by(|a, b| natural_order(a, b));
        Ok(names)
    }

    pub fn solutions_of(&self, problem: &str) -> Result<Vec<Solution>> {
        let short_forms = self.top_level()?.short_forms.get(problem).cloned().unwrap_or_default();
        let mut variants = Vec::new();
        if !RESERVED.contains(&problem) {
            let dir = self.solutions_dir().join(problem);
            variants = Folder::read(&dir, &self.config)?.without_parts(|_| false).sources;
        }
        Ok(solutions::named(problem, short_forms, variants))
    }

    pub fn all_solutions(&self) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        for problem in self.problem_names()? {
            solutions.extend(self.solutions_of(&problem)?);
        }
        Ok(solutions)
    }

    pub fn problem(&self, name: &str, flags: &Settings) -> Result<Problem> {
        problem::load(name, &self.cases_dir(name), &self.config, flags)
    }
}
