//! Compiles a bundle alone, as its site would, and judges it on the problem's cases.

use anyhow::{Context, Result, bail};

use super::{Proof, Refusal, Request};
use crate::build::{Builder, Profile};
use crate::files;
use crate::model::{Entry, Event, Origin, Readiness, Solution, Source, Verdict};
use crate::session::{self, NotRun, Options, Session};
use crate::text::escape;

pub struct Prover<'a> {
    /// The problem's own programs are built as ever.
    local: &'a Session,
    like_site: Session,
    request: &'a Request<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(local: &'a Session, request: &'a Request) -> Result<Self> {
        let rust = local
            .builder
            .rust
            .restricted(request.site.edition(local.builder.rust.edition()), &request.site.crates);
        Ok(Self {
            local,
            like_site: Session::new(Builder::new(rust)?, Profile::Contest, local.cancel.clone()),
            request,
        })
    }

    pub fn prove(&self, text: &[u8]) -> Result<Result<Proof, Refusal>> {
        let Request { solution, expectation, problem, jobs, .. } = *self.request;
        let language = solution.source().context("a command cannot be bundled")?.language.clone();
        let name = format!("bundle.{}", language.extensions[0]);
        let path = self.like_site.builder.lone_file(&name, text)?;
        let edition = language.is_rust().then(|| self.like_site.builder.rust.edition().to_owned());
        let bundled = Solution {
            origin: Origin::File(Source { path: path.clone(), language }),
            ..solution.clone()
        };
        let program = match self.like_site.solution(&bundled, problem) {
            Ok(program) => program,
            Err(NotRun(Verdict::Ce, message)) => {
                return Ok(Err(Refusal::BrokenBundle {
                    message: message.replace(&files::shown(&path), &name),
                    edition,
                }));
            }
            Err(NotRun(_, reason)) => {
                bail!("cannot prove the bundle: {reason}; --no-verify skips the proof")
            }
        };
        if problem.cases.is_empty() || problem.lacks_interactor() {
            return Ok(Ok(Proof::Compiles));
        }

        let entry = Entry {
            solution: bundled,
            named: true,
            expectation: expectation.clone(),
            partial: false,
            readiness: Readiness::Ready(problem.clone()),
        };
        let (mut failure, mut ending) = (None, None);
        let mut watch = |event: Event| match event {
            Event::Case(_, case)
                if case.verdict.is_failure()
                    && (failure.is_none() || case.verdict == Verdict::Je) =>
            {
                failure = Some(case.clone())
            }
            Event::Solution(_, result) => ending = Some(result.clone()),
            _ => {}
        };
        let prepare = |_: &Entry| Ok(self.local.with_helpers(program.clone(), problem));
        session::run_prepared(
            self.local,
            &[entry],
            Options { jobs, fail_fast: true },
            &prepare,
            &mut watch,
        )?;
        let result = ending.context("the proof did not end")?;
        Ok(match failure {
            _ if result.verdict == Verdict::Je => {
                let reason = result
                    .message
                    .or(failure.map(|case| format!("case {}: {}", case.name, case.message)))
                    .unwrap_or_default();
                bail!("cannot prove the bundle: {}", escape::without_colour(&reason))
            }
            _ if !result.verdict.is_judged() => Ok(Proof::Compiles),
            _ if result.ok => Ok(Proof::Cases(result.tally.judged())),
            Some(case) => Err(Refusal::FailsCase(Box::new(case))),
            None => Err(Refusal::Unexpected(result.verdict)),
        })
    }
}
