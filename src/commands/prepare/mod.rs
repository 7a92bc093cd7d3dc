//! Does what an import has left for the first run: it generates cases, and measures a time limit.
//! Each result is stored as it comes, so an interrupted run is taken up where it stopped.

mod cases;
mod time_limit;

use anyhow::{Context, Result};

use super::OnProgress;
use crate::build::Profile;
use crate::model::Problem;
use crate::process::Cancel;
use crate::session::Session;
use crate::workspace::{Location, OnNote, Settings, Workspace, problem_in};

pub struct Preparer<'a> {
    pub location: &'a Location,
    pub jobs: usize,
    pub on_progress: OnProgress<'a>,
    pub on_note: OnNote<'a>,
}

impl Preparer<'_> {
    /// `planned` says what is needed. It may have a run's flags, which must not shape what is kept.
    pub fn prepare(&self, planned: &Problem) -> Result<()> {
        let name = &planned.name;
        let session = Session::new(self.location.root(), Profile::Contest, Cancel::default())?;
        if !planned.preparation.cases.is_empty() {
            self.make_cases(&session, &self.load(planned, &Settings::default())?)
                .with_context(|| format!("cannot generate the cases of {name}"))?;
        }
        if let Some(derivation) = &planned.preparation.time_limit {
            self.derive_time_limit(&session, planned, derivation).with_context(|| {
                format!(
                    "cannot derive the time limit of {name}; set time_limit in its problem.toml"
                )
            })?;
        }
        Ok(())
    }

    fn load(&self, planned: &Problem, flags: &Settings) -> Result<Problem> {
        let problem = problem_in(&planned.dir, self.location.config(), flags)?;
        Ok(Problem { name: planned.name.clone(), ..problem })
    }

    fn workspace(&self) -> Result<&Workspace> {
        self.location.workspace().context("that takes its solutions, so import it into a workspace")
    }
}
