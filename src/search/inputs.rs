//! What a problem has for making inputs, and for saying whether one is valid.

use std::fmt;

use anyhow::{Context, Result, ensure};

use crate::build::Program;
use crate::files::{self, shown};
use crate::model::units::KB;
use crate::model::{Case, Problem};
use crate::outcome::{Complaint, InvalidInput};
use crate::process::Cancelled;
use crate::session::{Session, TempCase, check_input};
use crate::spec::{Generated, Guessed, Size, Spec};

/// A validator that rejects so many inputs in a row will hardly accept the next.
pub const MOST_REJECTIONS: u64 = 500;

pub const GUESSED_BOUNDS: &str = "bounds in input.spec are guessed from the samples, so real \
    inputs may be larger; write in the statement's, and delete that `# unmet:` line";

/// Seeds that the judge chooses are below this, so that any generator can read them as an `int`.
const SEED_LIMIT: u64 = 1_000_000_000;

pub fn random_seed() -> u64 {
    fastrand::u64(..SEED_LIMIT)
}

/// The error of a search that the validator has left nothing to try.
#[derive(Debug)]
pub struct NoValidInput {
    pub is_by_draft: bool,
    message: String,
}

impl fmt::Display for NoValidInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for NoValidInput {}

pub struct Inputs<'a> {
    pub session: &'a Session,
    pub problem: &'a Problem,
    pub spec: Option<Spec>,
    pub generator: Option<Program>,
    pub validator: Option<Program>,
    pub drafted_validator: Option<Program>,
    /// No input that a search tries is larger.
    pub most_bytes: u64,
}

impl<'a> Inputs<'a> {
    /// Enough to check inputs with; nothing else is built.
    pub fn for_checking(session: &'a Session, problem: &'a Problem) -> Result<Self> {
        let spec = match &problem.spec {
            Some(path) => Some(Spec::parse(&shown(path), &files::read_text(path)?)?),
            None => None,
        };
        let validator = session.helper(problem.helpers.validator.as_ref())?;
        let drafted_validator = session.draft(problem.drafts.validator.as_ref())?;
        let (generator, most_bytes) = (None, u64::MAX);
        Ok(Self { session, problem, spec, generator, validator, drafted_validator, most_bytes })
    }

    pub fn for_making(session: &'a Session, problem: &'a Problem) -> Result<Self> {
        ensure!(
            problem.spec.is_some() || problem.helpers.generator.is_some(),
            "nothing describes the inputs of {}; write {}, try `judge infer`, or name a \
             `generator` in its problem.toml. A spec looks like this:\n\n  n: 1..=2e5\n  a: [-1e9..=1e9; n]",
            problem.name,
            shown(&problem.dir.join("input.spec"))
        );
        let mut inputs = Self::for_checking(session, problem)?;
        inputs.generator = session.helper(problem.helpers.generator.as_ref())?;
        Ok(inputs)
    }

    /// The spec, if it is what makes the inputs. A generator comes before it.
    pub fn making_spec(&self) -> Option<&Spec> {
        if self.generator.is_some() { None } else { self.spec.as_ref() }
    }

    /// What the inputs that it makes may not keep to.
    pub fn unmet(&self) -> Vec<String> {
        let unmet = self.making_spec().map(Spec::unmet).unwrap_or_default();
        unmet.into_iter().map(str::to_owned).collect()
    }

    /// Whether the inputs that it makes stay within bounds that only the samples suggest.
    pub fn are_bounds_guessed(&self) -> bool {
        self.making_spec().is_some_and(|spec| spec.guessed() != Guessed::Nothing)
    }

    pub fn fits(&self, input: &[u8]) -> bool {
        input.len() as u64 <= self.most_bytes
    }

    /// A generator knows nothing of sizes.
    pub fn make(&self, seed: u64, size: Size) -> Result<Generated> {
        let Some(generator) = &self.generator else {
            return self.spec.as_ref().context("no spec")?.generate(seed, size);
        };
        let args = with_seed(&self.problem.generator_args, seed);
        let text =
            self.session.generate(self.problem, generator, &args, None).with_context(|| {
                format!("the generator failed on seed {seed}; `generator_args` sets its arguments")
            })?;
        Ok(Generated { text, ..Generated::default() })
    }

    /// Makes inputs until the validator has no complaint, and leaves the last one in `case`.
    pub fn make_valid(&self, case: &mut TempCase, mut seed: u64, size: Size) -> Result<Generated> {
        let mut last_complaint = String::new();
        for _ in 0..MOST_REJECTIONS {
            let input = self.make(seed, size)?;
            case.set_input(&input.text)?;
            match self.ask_validator(&case.case)? {
                Some(complaint) => last_complaint = complaint,
                None => return Ok(input),
            }
            seed = fastrand::Rng::with_seed(seed).u64(..SEED_LIMIT);
        }
        Err(self.no_valid_input(MOST_REJECTIONS, &last_complaint).into())
    }

    /// For when so many inputs in a row have been rejected.
    pub fn no_valid_input(&self, count: u64, last_complaint: &str) -> NoValidInput {
        let which = match count {
            MOST_REJECTIONS.. => format!("{MOST_REJECTIONS} inputs in a row"),
            _ => "every input".to_owned(),
        };
        let message =
            format!("{} rejected {which}, the last with: {last_complaint}", self.sifter());
        NoValidInput { is_by_draft: self.drafted_validator.is_some(), message }
    }

    /// What rejects inputs, in words.
    pub fn sifter(&self) -> &'static str {
        if self.drafted_validator.is_some() { "the drafted validator" } else { "the validator" }
    }

    /// Gives the validator's complaint, if there is one and it has one.
    pub fn ask_validator(&self, case: &Case) -> Result<Option<String>> {
        match &self.validator {
            Some(validator) => self.session.validate(self.problem, validator, case),
            None => Ok(None),
        }
    }

    /// The same of a drafted one. It only sifts, so a warm run will do, and an input that it cannot
    /// manage passes.
    pub fn ask_drafted_validator(&self, case: &Case) -> Result<Option<String>> {
        let Some(validator) = &self.drafted_validator else { return Ok(None) };
        match self.session.validate(self.problem, &validator.warm_if_able(), case) {
            Err(error) if !error.is::<Cancelled>() => Ok(None),
            complaint => complaint,
        }
    }

    pub fn check(&self, case: &Case) -> Result<Option<InvalidInput>> {
        let Self { session, problem, spec, validator, .. } = self;
        let invalid = check_input(session, problem, spec.as_ref(), validator.as_ref(), case)?;
        if invalid.is_some() {
            return Ok(invalid);
        }
        Ok(self.ask_drafted_validator(case)?.map(|message| InvalidInput {
            case: case.name.clone(),
            path: case.input.clone(),
            complaint: Complaint::OfDraftedValidator(message),
        }))
    }
}

/// The seed comes last, unless the arguments have a place for it.
fn with_seed(args: &[String], seed: u64) -> Vec<String> {
    let mut filled: Vec<_> =
        args.iter().map(|arg| arg.replace("{seed}", &seed.to_string())).collect();
    if filled == args {
        filled.push(seed.to_string());
    }
    filled
}

/// Whether a stored case is quick to hold a program against.
pub fn is_example(case: &Case) -> bool {
    case.expected.is_some() && is_small(case)
}

/// Whether a stored input is quick to try in passing.
pub fn is_small(case: &Case) -> bool {
    case.input.metadata().is_ok_and(|file| file.len() < 64 * KB)
}
