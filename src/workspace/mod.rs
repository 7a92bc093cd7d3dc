//! Discovery and settings: from folders and the user's words to the entries of a run.

pub mod cases;
mod config;
pub mod directives;
mod layout;
pub mod new;
mod plan;
mod problem;
mod settings;
mod solutions;
pub mod starter;
pub mod store;
mod targets;
mod templates;
mod toml;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use config::Config;
pub use layout::{is_case_file, is_litter};
pub use plan::{Plan, Planner, missing_interactor};
pub use problem::file_name;
pub use settings::Settings;
pub use targets::Pick;
pub use templates::comment_mark;

use crate::files;
use crate::model::{Problem, Solution, Source};
use crate::text::words::natural_order;
use solutions::Folder;

/// Folders of `solutions/` that are not problems.
const RESERVED: [&str; 2] = ["lib", "target"];

/// A folder that holds `cases/` and `solutions/`. It reads no more of them than it is asked about.
pub struct Workspace {
    pub root: PathBuf,
    pub config: Config,
    top: OnceCell<Top>,
}

/// What lies right in `solutions/`.
struct Top {
    short_forms: BTreeMap<String, Vec<Source>>,
    folders: Vec<String>,
}

impl Workspace {
    /// The nearest one at or above `dir`.
    pub fn above(dir: &Path) -> Result<Option<Self>> {
        let root = dir
            .ancestors()
            .find(|dir| dir.join("cases").is_dir() && dir.join("solutions").is_dir());
        root.map(Self::at).transpose()
    }

    pub fn at(root: &Path) -> Result<Self> {
        Ok(Self { root: root.to_owned(), config: Config::load(Some(root))?, top: OnceCell::new() })
    }

    pub fn solutions_dir(&self) -> PathBuf {
        self.root.join("solutions")
    }

    pub fn cases_dir(&self, problem: &str) -> PathBuf {
        self.root.join("cases").join(problem)
    }

    /// A path inside the workspace, from its root.
    pub fn relative(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().into_owned()
    }

    fn top(&self) -> Result<&Top> {
        if let Some(top) = self.top.get() {
            return Ok(top);
        }
        let Folder { sources, mut folders } =
            Folder::read(&self.solutions_dir(), &self.config)?.without_modules();
        folders.retain(|name| !RESERVED.contains(&name.as_str()));
        let mut short_forms: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for source in sources {
            short_forms.entry(files::stem_of(&source.path)).or_default().push(source);
        }
        Ok(self.top.get_or_init(|| Top { short_forms, folders }))
    }

    /// Every problem that has a solution or a folder of cases, in natural order.
    pub fn problem_names(&self) -> Result<Vec<String>> {
        let top = self.top()?;
        let with_cases = Folder::read(&self.cases_dir(""), &self.config)?.folders;
        let names: BTreeSet<_> =
            top.short_forms.keys().chain(&top.folders).chain(&with_cases).collect();
        let mut names: Vec<_> = names.into_iter().cloned().collect();
        names.sort_by(|a, b| natural_order(a, b));
        Ok(names)
    }

    pub fn solutions_of(&self, problem: &str) -> Result<Vec<Solution>> {
        let short_forms = self.top()?.short_forms.get(problem).cloned().unwrap_or_default();
        let variants = match RESERVED.contains(&problem) {
            true => Vec::new(),
            false => {
                Folder::read(&self.solutions_dir().join(problem), &self.config)?
                    .without_modules()
                    .sources
            }
        };
        Ok(solutions::named(problem, short_forms, variants))
    }

    pub fn all_solutions(&self) -> Result<Vec<Solution>> {
        let each: Result<Vec<_>> =
            self.problem_names()?.iter().map(|problem| self.solutions_of(problem)).collect();
        Ok(each?.concat())
    }

    pub fn problem(&self, name: &str, flags: &Settings) -> Result<Problem> {
        problem::load(name, &self.cases_dir(name), &self.config, flags)
    }
}

/// For a file that belongs to no problem: only the default settings and the flags.
pub fn no_problem(config: &Config, flags: &Settings) -> Result<Problem> {
    problem::load("", Path::new(""), config, flags)
}

/// A problem from any folder of cases.
pub fn problem_in(dir: &Path, config: &Config, flags: &Settings) -> Result<Problem> {
    let missing = || {
        format!(
            "{} is not a folder; --cases takes the folder that holds the .in and .out files",
            dir.display()
        )
    };
    let dir = dir.canonicalize().ok().filter(|dir| dir.is_dir()).with_context(missing)?;
    problem::load(&files::name_of(&dir), &dir, config, flags)
}
