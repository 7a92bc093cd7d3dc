//! One file to submit, with the proof that it still compiles and passes.

mod c;
mod proof;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::model::{CaseResult, Expectation, Problem, Site, Solution, Verdict};
use crate::session::{NotRun, Session};
use proof::Prover;

pub struct Request<'a> {
    pub solution: &'a Solution,
    pub expectation: &'a Expectation,
    pub problem: &'a Arc<Problem>,
    pub site: &'a Site,
    pub verify: bool,
    pub jobs: usize,
}

pub struct Bundle {
    pub text: Vec<u8>,
    /// The files that went into it.
    pub sources: Vec<PathBuf>,
    pub proof: Proof,
    /// Why it holds more than the solution seems to need.
    pub fallback: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Proof {
    Skipped,
    /// No case could be judged.
    Compiles,
    Cases(usize),
}

/// Why there is no bundle, when that is the solution's doing and not the judge's.
pub enum Refusal {
    CannotInline(String),
    TooLarge {
        size: u64,
        limit: u64,
    },
    /// The solution itself does not compile.
    Broken(String),
    /// It compiles here, but not alone as the site would compile it.
    BrokenBundle {
        message: String,
        edition: Option<String>,
    },
    FailsCase(Box<CaseResult>),
    /// It is marked as meant to fail, and does not.
    Unexpected(Verdict),
}

/// An attempt at a bundle.
pub struct Candidate {
    pub text: Vec<u8>,
    pub sources: Vec<PathBuf>,
    pub fallback: Option<&'static str>,
}

pub fn bundle(session: &Session, request: &Request) -> Result<Result<Bundle, Refusal>> {
    let source = request.solution.source().context("a command cannot be bundled")?;
    // Each draft keeps more than the one before it.
    let drafts = match source.language.name.as_str() {
        "rust" => crate::language::rust::bundle::drafts(session, source, request),
        "c" | "cpp" => c::draft(&source.path).map(|draft| Ok(vec![draft])),
        _ => Ok(Ok(vec![Candidate {
            text: fs::read(&source.path)?,
            sources: vec![source.path.clone()],
            fallback: None,
        }])),
    };
    let outcome = drafts.and_then(|drafts| match drafts {
        Ok(drafts) => first_proven(session, request, drafts),
        Err(reason) => Ok(Err(Refusal::CannotInline(reason))),
    });
    // A mistake in the solution explains any other trouble, and is shown at its own line.
    if matches!(outcome, Err(_) | Ok(Err(Refusal::BrokenBundle { .. } | Refusal::CannotInline(_))))
        && let Err(NotRun(Verdict::Ce, message)) =
            session.solution(request.solution, request.problem)
    {
        return Ok(Err(Refusal::Broken(message)));
    }
    outcome
}

fn first_proven(
    session: &Session,
    request: &Request,
    drafts: Vec<Candidate>,
) -> Result<Result<Bundle, Refusal>> {
    let prover = Prover::new(session, request)?;
    let mut refusal = None;
    for Candidate { text, sources, fallback } in drafts {
        let size = text.len() as u64;
        if let Some(limit) = request.site.size_limit.filter(|limit| size > *limit) {
            return Ok(Err(refusal.unwrap_or(Refusal::TooLarge { size, limit })));
        }
        match if request.verify { prover.prove(&text)? } else { Ok(Proof::Skipped) } {
            Ok(proof) => return Ok(Ok(Bundle { text, sources, proof, fallback })),
            // The fullest draft's failure is the one that pruning had no part in.
            Err(latest) => refusal = Some(latest),
        }
    }
    refusal.map(Err).context("there was nothing to bundle")
}
