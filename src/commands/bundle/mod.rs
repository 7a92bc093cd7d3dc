//! `judge bundle`: one file to submit, with the proof that it still compiles and passes.

mod outcome;
mod output;
mod proof;
mod subject;
mod submit;

use std::path::Path;

use anyhow::Result;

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

    /// Setting it stops the bundler's work.
    pub fn cancel(&self) -> Cancel {
        self.session.cancel.clone()
    }

    /// With `verify`, a bundle is compiled alone and judged, on `jobs` cases at a time.
    pub fn bundle(&self, verify: bool, jobs: usize) -> Result<Outcome> {
        let outcome = match self.candidate() {
            Ok(candidate) => self.accept_or_refuse(candidate, verify, jobs),
            Err(BundleError::TooLarge { size, limit, largest_parts }) => {
                Ok(Outcome::Refused(Refusal::TooLarge { size, limit, largest_parts }))
            }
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
        let own_places = output::own_places(&self.subject.problem, self.location.workspace());
        output::write(bundle, path, &own_places, &self.session.project.builder)
    }

    fn request(&self) -> BundleRequest<'_> {
        let Subject { source, site, signature, .. } = &self.subject;
        let project = &self.session.project;
        BundleRequest { project, source, site, signature: signature.as_ref() }
    }

    fn candidate(&self) -> Result<Candidate, BundleError> {
        let language = support(&self.subject.source.language);
        let candidate =
            self.session.with_launcher(|launcher| language.bundle(&self.request(), launcher))?;
        self.request().fitted_to_site(candidate, language.dialect())
    }

    fn fuller_candidate(&self) -> Option<Candidate> {
        let language = support(&self.subject.source.language);
        let candidate = self
            .session
            .with_launcher(|launcher| language.fuller_bundle(&self.request(), launcher))?;
        self.request().fitted_to_site(candidate, language.dialect()).ok()
    }

    fn accept_or_refuse(&self, candidate: Candidate, verify: bool, jobs: usize) -> Result<Outcome> {
        let size = candidate.text.len() as u64;
        if let Some(limit) = self.subject.site.size_limit.filter(|limit| size > *limit) {
            let largest_parts = Vec::new();
            return Ok(Outcome::Refused(Refusal::TooLarge { size, limit, largest_parts }));
        }
        if !verify {
            return Ok(Outcome::Bundled(Bundle { file: candidate, proof: Proof::Skipped }));
        }
        let on_site = support(&self.subject.source.language).on_site(&self.request())?;
        let prover = Prover::new(&self.session, &self.subject, on_site, jobs);
        let mut file = candidate;
        let mut proved = prover.prove(&file.text)?;
        // A fuller bundle's failure is the one to report, as pruning had no part in it.
        if matches!(proved, Proved::No(_))
            && let Some(fuller) = self.fuller_candidate().filter(|fuller| fuller.text != file.text)
        {
            file = fuller;
            proved = prover.prove(&file.text)?;
        }
        Ok(match proved {
            Proved::Yes(proof) => Outcome::Bundled(Bundle { file, proof }),
            Proved::No(refusal) => Outcome::Refused(refusal),
        })
    }
}
