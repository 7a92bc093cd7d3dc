//! `judge add`: saves the user's own case.

use std::path::Path;

use anyhow::{Context as _, Result, bail};

use super::Context;
use crate::build::Profile;
use crate::events::Event;
use crate::model::{Case, Problem, Solution};
use crate::outcome::Outcome;
use crate::search::{Inputs, Reference, find_reference};
use crate::session::{Answer, Session, TempCase};
use crate::workspace::check_name;
use crate::workspace::found::{self, Found};
use crate::workspace::store::{self, CaseContent};

/// A case that can be added. This is settled before the user types anything.
pub struct Addition {
    pub problem: Problem,
    pub reference: Option<Solution>,
    name: Option<String>,
    session: Session,
}

pub struct NewCase {
    pub input: Vec<u8>,
    /// With none, the reference is asked.
    pub answer: Option<Vec<u8>>,
    /// It exists nowhere else, and so is saved even if the reference fails on it.
    pub is_typed: bool,
}

impl Addition {
    pub fn prepare(
        problem: Option<&str>,
        cases_dir: Option<&Path>,
        name: Option<&str>,
        context: &Context,
    ) -> Result<Self> {
        let location = context.location(None)?;
        let problem = location.one_problem(problem, cases_dir, context.events)?;
        let name = name.map(|name| name.strip_suffix(".in").unwrap_or(name).to_owned());
        if let Some(name) = &name {
            check_name(name)?;
            store::check_free(&problem.dir, name)?;
        }
        Ok(Self {
            reference: find_reference(location.workspace(), &problem)?,
            problem,
            name,
            session: context.session(location.root(), Profile::Contest)?,
        })
    }

    /// What the reference prints for the input, if there is a reference.
    fn ask_reference(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(solution) = &self.reference else { return Ok(None) };
        let reference = Reference::build(solution.clone(), &self.session, &self.problem)?;
        let mut case = TempCase::new(&self.problem)?;
        case.set_input(input)?;
        let name = solution.name();
        match self.session.ask(&self.problem, &reference.programs, &mut case)? {
            Answer::Given => case.answer(),
            Answer::BrokeLimit(verdict) => {
                bail!("the reference, {name}, gets {verdict}; give --answer FILE")
            }
            Answer::Crashed(result) => {
                bail!("the reference, {name}, gets {}: {}", result.verdict, result.message)
            }
        }
    }

    pub fn save(&self, case: NewCase, context: &Context) -> Result<Outcome> {
        let input = &case.input;
        let answer = case.answer.map_or_else(|| self.ask_reference(input), |given| Ok(Some(given)));
        let answer = match answer {
            Err(error) if !case.is_typed => return Err(error.context("nothing was saved")),
            answer => answer,
        };
        let known = answer.as_ref().ok().and_then(Option::as_deref);
        let content = CaseContent { input, answer: known, too_large_for: None };
        self.store(content, "custom", context)?;
        answer.map(|_| Outcome::Finished)
    }

    /// The problem's last unconfirmed finding.
    pub fn found(&self) -> Result<Found> {
        found::read(&self.problem)?.context(found::NONE).context(self.problem.name.clone())
    }

    /// Makes it a case. `answer` takes the place of its own.
    pub fn save_found(
        &self,
        found: &Found,
        answer: Option<&[u8]>,
        context: &Context,
    ) -> Result<Outcome> {
        let content = CaseContent {
            input: &found.input,
            answer: answer.or(found.answer.as_deref()),
            too_large_for: found.too_large_for.as_deref(),
        };
        self.store(content, "found", context)?;
        found::remove(&self.problem, found)?;
        Ok(Outcome::Finished)
    }

    /// An input that the spec or the validator rejects is saved all the same, with a note.
    fn store(&self, content: CaseContent, prefix: &str, context: &Context) -> Result<()> {
        let path = match &self.name {
            Some(name) => store::save_named(&self.problem.dir, name, content)?,
            None => store::save_numbered(&self.problem.dir, prefix, content)?,
        };
        context.events.send(Event::Saved { input: &path, has_answer: content.answer.is_some() });
        // A spec or a validator that is itself broken is `judge validate`'s to report.
        if let Ok(inputs) = Inputs::for_checking(&self.session, &self.problem)
            && let Ok(Some(invalid)) = inputs.check(&Case::unanswered(&path, &self.problem))
        {
            let words = if invalid.is_certain() { "not valid" } else { invalid.guess_in_words() };
            context.events.note(format!("the input is {words}:\n  {invalid}"));
        }
        Ok(())
    }
}
