//! For commands that also work with no workspace: their settings, their solution and its problem.

use std::path::Path;

use anyhow::{Context, Result};

use super::place;
use crate::files;
use crate::model::{Problem, Solution};
use crate::workspace::{Config, Settings, Workspace, no_problem, problem_in};

pub enum Surroundings {
    Inside(Workspace),
    /// With the built-in settings.
    Outside(Config),
}

impl Surroundings {
    /// Outside any workspace, a target that is a file brings its own, and with it its library.
    pub fn of(target: Option<&String>) -> Result<Self> {
        let found = match (place::find()?, target.map(Path::new).filter(|path| path.is_file())) {
            (None, Some(file)) => Workspace::above(&files::locate(file)?)?,
            (found, _) => found,
        };
        Ok(match found {
            Some(workspace) => Self::Inside(workspace),
            None => Self::Outside(Config::load(None)?),
        })
    }

    pub fn workspace(&self) -> Option<&Workspace> {
        match self {
            Self::Inside(workspace) => Some(workspace),
            Self::Outside(_) => None,
        }
    }

    pub fn config(&self) -> &Config {
        match self {
            Self::Inside(workspace) => &workspace.config,
            Self::Outside(config) => config,
        }
    }

    /// The solution that a command for just one takes: the most recently edited that the target fits.
    /// Any file will do, also one that belongs to no problem.
    pub fn one_solution(
        &self,
        target: Option<&String>,
        is_last_resort: &dyn Fn(&Solution) -> bool,
    ) -> Result<Solution> {
        if let Some(file) = target.map(Path::new).filter(|path| path.is_file()) {
            return self
                .workspace()
                .and_then(|workspace| workspace.solution_at(file).ok())
                .map_or_else(|| self.config().loose_solution(file, ""), Ok);
        }
        let workspace = self.workspace().context(place::NO_WORKSPACE)?;
        let picks =
            workspace.pick(target.map_or(&[], std::slice::from_ref), files::current_dir())?;
        let mut picks = picks.latest(target.is_some(), is_last_resort)?;
        place::print_notes(&picks.notes);
        Ok(picks.picks.remove(0).solution)
    }

    pub fn problem_of(
        &self,
        solution: &Solution,
        cases: Option<&Path>,
        flags: &Settings,
    ) -> Result<Problem> {
        match (cases, self.workspace()) {
            (Some(dir), _) => problem_in(dir, self.config(), flags),
            (None, Some(workspace)) if !solution.problem.is_empty() => {
                workspace.problem(&solution.problem, flags)
            }
            (None, _) => no_problem(self.config(), flags),
        }
    }
}
