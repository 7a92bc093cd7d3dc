//! `judge bundle`: one file to submit, with the proof that it still compiles and passes.

mod outcome;
mod output;
mod proof;
mod subject;

use std::path::Path;

use anyhow::{Context, Result};

pub use outcome::{Bundle, Outcome, Proof, Refusal};
pub use subject::{Options, Subject};

use crate::build::{BuildError, Profile};
use crate::language::{BundleError, BundleRequest, Candidate, support};
use crate::process::Cancel;
use crate::session::Session;
use crate::workspace::{Location, OnNote};
use proof::{Proved, Prover};

pub struct Bundler {
    pub subject: Subject,
    location: Location,
    session: Session,
}

impl Bundler {
    pub fn prepare(options: &Options, on_note: OnNote) -> Result<Self> {
        let location = Location::of(options.target)?;
        let subject = Subject::find(options, &location, on_note)?;
        let session = Session::new(location.root(), Profile::Contest, Cancel::default())?;
        Ok(Self { subject, location, session })
    }

    /// With `verify`, a bundle is compiled alone and judged, on `jobs` cases at a time.
    pub fn bundle(&self, verify: bool, jobs: usize) -> Result<Outcome> {
        let outcome = match self.candidates() {
            Ok(candidates) => self.first_proved(candidates, verify, jobs),
            Err(BundleError::CannotInline(reason)) => {
                Ok(Outcome::Refused(Refusal::CannotInline(reason)))
            }
            Err(BundleError::Judge(error)) => Err(error),
        };
        // A mistake in the solution explains any other trouble, and is shown at its own line.
        let may_be_broken = match &outcome {
            Ok(Outcome::Bundled(_)) => false,
            Ok(Outcome::Refused(refusal)) => refusal.may_be_a_compile_error(),
            Err(_) => true,
        };
        if may_be_broken
            && let Err(BuildError::Compile(message)) =
                self.session.solution(&self.subject.solution, &self.subject.problem)
        {
            return Ok(Outcome::Refused(Refusal::Broken(message)));
        }
        outcome
    }

    /// Replaces nothing but an earlier bundle.
    pub fn write(&self, bundle: &Bundle, path: &Path) -> Result<()> {
        output::write(bundle, path, self.location.workspace(), &self.session.project.builder)
    }

    fn candidates(&self) -> Result<Vec<Candidate>, BundleError> {
        let Subject { source, site, problem, .. } = &self.subject;
        let project = &self.session.project;
        let request = BundleRequest { project, source, site, entry: problem.entry.as_deref() };
        self.session.with_launcher(|launcher| support(&source.language).bundle(&request, launcher))
    }

    /// The fullest candidate's failure is the one to report, as pruning had no part in it.
    fn first_proved(
        &self,
        candidates: Vec<Candidate>,
        verify: bool,
        jobs: usize,
    ) -> Result<Outcome> {
        let prover = Prover::new(&self.session, &self.subject, jobs)?;
        let mut last_refusal = None;
        for candidate in candidates {
            let size = candidate.text.len() as u64;
            if let Some(limit) = self.subject.site.size_limit.filter(|limit| size > *limit) {
                return Ok(Outcome::Refused(
                    last_refusal.unwrap_or(Refusal::TooLarge { size, limit }),
                ));
            }
            let proved =
                if verify { prover.prove(&candidate.text)? } else { Proved::Yes(Proof::Skipped) };
            match proved {
                Proved::Yes(proof) => {
                    return Ok(Outcome::Bundled(Bundle { file: candidate, proof }));
                }
                Proved::No(refusal) => last_refusal = Some(refusal),
            }
        }
        last_refusal.map(Outcome::Refused).context("there was nothing to bundle")
    }
}
