//! Inputs that are not stored: where they come from, what says whether one is valid, and who answers it.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};

use crate::build::Program;
use crate::files::{self, shown};
use crate::judging::{Programs, TempCase, run_generator, run_validator};
use crate::model::{CaseResult, Problem, Verdict};
use crate::session::Session;
use crate::spec::{Generated, Size, Spec, Violation};
use crate::text::decode;

/// A validator that rejects so many inputs in a row will hardly accept the next.
pub const MOST_REJECTIONS: u64 = 500;

/// Seeds that the judge chooses are below this, so that any generator can read them as an `int`.
pub const SEEDS: u64 = 1_000_000_000;

pub fn too_many_rejections(last_complaint: &str) -> Error {
    anyhow!(
        "the validator rejected {MOST_REJECTIONS} inputs in a row, the last with: {last_complaint}"
    )
}

/// What a reference made of an input.
pub enum Reply {
    /// Its output is now the draft's expected one.
    Answered,
    /// It broke a limit.
    TooLarge(Verdict),
    Crashed(Box<CaseResult>),
}

pub fn ask(
    session: &Session,
    problem: &Problem,
    reference: &Programs,
    draft: &mut TempCase,
) -> Result<Reply> {
    let result = session.share(|worker| draft.ask(worker, problem, reference)).0?;
    Ok(match result.verdict {
        Verdict::Ran => Reply::Answered,
        verdict @ (Verdict::Tle | Verdict::Mle | Verdict::Ole) => Reply::TooLarge(verdict),
        _ => Reply::Crashed(Box::new(result)),
    })
}

pub struct InputSource<'a> {
    pub session: &'a Session,
    pub problem: &'a Problem,
    pub spec: Option<Spec>,
    pub generator: Option<Program>,
    pub validator: Option<Program>,
}

pub enum Complaint {
    OfSpec(Violation),
    OfValidator(String),
}

impl<'a> InputSource<'a> {
    /// Enough to check inputs with; nothing else is built.
    pub fn for_checking(session: &'a Session, problem: &'a Problem) -> Result<Self> {
        let spec = problem
            .spec
            .as_ref()
            .map(|path| Spec::parse(&shown(path), &files::read_text(path)?))
            .transpose()?;
        let validator =
            problem.helpers.validator.as_ref().map(|source| session.helper(source)).transpose()?;
        Ok(Self { session, problem, spec, generator: None, validator })
    }

    pub fn for_making(session: &'a Session, problem: &'a Problem) -> Result<Self> {
        ensure!(
            problem.spec.is_some() || problem.helpers.generator.is_some(),
            "nothing describes the inputs of {}; write {}, or put a generator beside it. A spec looks like this:\n\n  \
             n: 1..=2e5\n  a: [-1e9..=1e9; n]",
            problem.name,
            shown(&problem.dir.join("input.spec"))
        );
        let checking = Self::for_checking(session, problem)?;
        Ok(Self {
            generator: problem
                .helpers
                .generator
                .as_ref()
                .map(|source| session.helper(source))
                .transpose()?,
            ..checking
        })
    }

    /// The spec, if it is what makes the inputs. A generator comes before it.
    pub fn making_spec(&self) -> Option<&Spec> {
        self.spec.as_ref().filter(|_| self.generator.is_none())
    }

    /// A generator knows nothing of sizes.
    pub fn make(&self, seed: u64, size: Size) -> Result<Generated> {
        let Some(generator) = &self.generator else {
            return self.spec.as_ref().context("no spec")?.generate(seed, size);
        };
        let text =
            self.session.share(|worker| run_generator(worker, self.problem, generator, seed)).0?;
        Ok(Generated { text, extent: Default::default(), scale: 0 })
    }

    /// The same, put into the draft, and made again until the validator has no complaint.
    pub fn make_valid(&self, draft: &mut TempCase, mut seed: u64, size: Size) -> Result<Generated> {
        let mut complaint = String::new();
        for _ in 0..MOST_REJECTIONS {
            let input = self.make(seed, size)?;
            draft.set_input(&input.text)?;
            match self.validators_complaint(&draft.case.input)? {
                Some(new) => complaint = new,
                None => return Ok(input),
            }
            seed = fastrand::Rng::with_seed(seed).u64(..SEEDS);
        }
        Err(too_many_rejections(&complaint))
    }

    pub fn validators_complaint(&self, input: &Path) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        self.session.share(|worker| run_validator(worker, self.problem, validator, input)).0
    }

    pub fn check(&self, input: &Path) -> Result<Option<Complaint>> {
        if let Some(spec) = &self.spec {
            let mut text = Vec::new();
            decode::clean(files::open(input)?)
                .and_then(|mut file| file.read_to_end(&mut text))
                .with_context(|| files::cannot_read(input))?;
            if let Err(violation) = spec.check(&text) {
                return Ok(Some(Complaint::OfSpec(violation)));
            }
        }
        Ok(self.validators_complaint(input)?.map(Complaint::OfValidator))
    }
}
