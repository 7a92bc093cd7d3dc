//! `judge add`: saves the user's own case.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::inputs::{InputSource, InvalidInput};
use super::reference::{self, Reference};
use crate::build::Profile;
use crate::model::{Case, Problem, Solution};
use crate::process::Cancel;
use crate::session::{Answer, Session, TempCase};
use crate::workspace::store::{self, CaseContent};
use crate::workspace::{Location, OnNote, names};

/// A case that can be added. This is settled before the user types anything.
pub struct Addition {
    pub problem: Problem,
    pub reference: Option<Solution>,
    name: Option<String>,
    session: Session,
}

pub struct Added {
    pub path: PathBuf,
    /// Set if the spec or the validator rejects the input, which is saved all the same.
    pub invalid: Option<InvalidInput>,
}

impl Addition {
    pub fn prepare(
        problem: Option<&str>,
        cases_dir: Option<&Path>,
        name: Option<&str>,
        on_note: OnNote,
    ) -> Result<Self> {
        let location = Location::of(None)?;
        let problem = location.one_problem(problem, cases_dir, on_note)?;
        let name = name.map(|name| name.strip_suffix(".in").unwrap_or(name).to_owned());
        if let Some(name) = &name {
            names::check_name(name)?;
            store::check_free(&problem.dir, name)?;
        }
        Ok(Self {
            reference: reference::find(location.workspace(), &problem)?,
            problem,
            name,
            session: Session::new(location.root(), Profile::Contest, Cancel::default())?,
        })
    }

    /// What the reference prints for the input, if there is a reference.
    pub fn ask_reference(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(solution) = &self.reference else { return Ok(None) };
        let reference = Reference::build(solution.clone(), &self.session, &self.problem)?;
        let mut case = TempCase::new(&self.problem)?;
        case.set_input(input)?;
        let name = solution.name();
        match self.session.ask(&self.problem, &reference.programs, &mut case)? {
            Answer::Given => case.answer(),
            Answer::TooLarge(verdict) => {
                bail!("the reference, {name}, gets {verdict}; give --answer FILE")
            }
            Answer::Crashed(result) => {
                bail!("the reference, {name}, gets {}: {}", result.verdict, result.message)
            }
        }
    }

    pub fn save(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Added> {
        let content = CaseContent { input, answer, too_large_for: None };
        let path = match &self.name {
            Some(name) => store::save_named(&self.problem.dir, name, content)?,
            None => store::save_numbered(&self.problem.dir, "custom", content)?,
        };
        // A spec or a validator that is itself broken is `judge validate`'s to report.
        let inputs = InputSource::for_checking(&self.session, &self.problem);
        let invalid = inputs
            .and_then(|inputs| inputs.check(&Case::unanswered(&path, &self.problem)))
            .unwrap_or(None);
        Ok(Added { path, invalid })
    }
}
