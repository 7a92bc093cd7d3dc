//! Where a command works: in a workspace, or on loose files with the built-in settings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cases::of_solution;
use super::config::Config;
use super::problem::{self, problem_in};
use super::root::Workspace;
use super::settings::Settings;
use super::targets::Suitability;
use crate::events::Events;
use crate::files;
use crate::model::{Problem, Solution};

pub const NO_WORKSPACE: &str = "there is no workspace here: no folder at or above this one holds \
    cases/ and solutions/; make one with `judge init`, or judge one file with \
    `judge test FILE --cases DIR`";

pub enum Location {
    Inside(Workspace),
    Outside { here: PathBuf, config: Config },
}

impl Location {
    /// Outside any workspace, a target that is a file brings its own, and with it its library.
    pub fn of(here: &Path, target: Option<&str>) -> Result<Self> {
        let mut workspace = Workspace::above(here)?;
        if workspace.is_none()
            && let Some(file) = as_file(here, target)
        {
            workspace = Workspace::above(&files::locate(&file)?)?;
        }
        let here = here.to_owned();
        Ok(match workspace {
            Some(mut workspace) => {
                workspace.here = here;
                Self::Inside(workspace)
            }
            None => Self::Outside { here, config: Config::load(None)? },
        })
    }

    pub fn workspace(&self) -> Option<&Workspace> {
        match self {
            Self::Inside(workspace) => Some(workspace),
            Self::Outside { .. } => None,
        }
    }

    pub fn root(&self) -> Option<&Path> {
        self.workspace().map(|workspace| &*workspace.root)
    }

    /// The folder that the user stands in.
    pub fn here(&self) -> &Path {
        match self {
            Self::Inside(Workspace { here, .. }) | Self::Outside { here, .. } => here,
        }
    }

    /// The folder that paths in JSON start from.
    pub fn root_or_here(&self) -> PathBuf {
        self.root().unwrap_or(self.here()).to_owned()
    }

    pub fn config(&self) -> &Config {
        match self {
            Self::Inside(Workspace { config, .. }) | Self::Outside { config, .. } => config,
        }
    }

    /// The problem in a folder that the user has named.
    pub fn problem_in(&self, dir: &Path, flags: &Settings) -> Result<Problem> {
        problem_in(&self.here().join(dir), self.config(), flags)
    }

    /// For a command that takes one solution: the most recently edited that the target fits.
    /// Any file will do, also one that belongs to no problem.
    pub fn one_solution(
        &self,
        target: Option<&str>,
        suitability: &dyn Fn(&Solution) -> Suitability,
        events: Events,
    ) -> Result<Solution> {
        if let Some(file) = &as_file(self.here(), target) {
            return match self.workspace().map(|workspace| workspace.solution_at(file)) {
                Some(Ok(solution)) => Ok(solution),
                _ => self.config().loose_solution(file, ""),
            };
        }
        let workspace = self.workspace().context(NO_WORKSPACE)?;
        let targets = Vec::from_iter(target.map(str::to_owned));
        let mut picks = workspace.pick(&targets)?.latest(target.is_some(), suitability)?;
        events.notes(&picks.notes);
        Ok(picks.picks.remove(0).solution)
    }

    /// For a command that takes a problem and no solution: by a word, or from a folder of cases.
    pub fn one_problem(
        &self,
        word: Option<&str>,
        cases: Option<&Path>,
        events: Events,
    ) -> Result<Problem> {
        if let Some(dir) = cases {
            return self.problem_in(dir, &Settings::default());
        }
        let workspace = self.workspace().context(NO_WORKSPACE)?;
        workspace.problem(&workspace.problem_name(word, events)?, &Settings::default())
    }

    /// `cases` is a folder to take the problem from instead.
    pub fn problem_of(
        &self,
        solution: &Solution,
        cases: Option<&Path>,
        flags: &Settings,
    ) -> Result<Problem> {
        if let Some(dir) = cases {
            return Ok(of_solution(self.problem_in(dir, flags)?, solution, self.config()));
        }
        match self.workspace() {
            Some(workspace) if !solution.problem.is_empty() => {
                workspace.problem(&solution.problem, flags)
            }
            // Only the default settings and the flags hold.
            _ => problem::load("", Path::new(""), self.config(), flags),
        }
    }
}

/// For a command that has no use for a loose file's default settings alone.
pub fn ensure_problem_is_known(solution: &Solution, problem: &Problem) -> Result<()> {
    ensure!(
        !problem.name.is_empty(),
        "cannot tell which problem {} solves; add --cases DIR",
        solution.variant
    );
    Ok(())
}

fn as_file(here: &Path, target: Option<&str>) -> Option<PathBuf> {
    target.map(|word| here.join(word)).filter(|path| path.is_file())
}
