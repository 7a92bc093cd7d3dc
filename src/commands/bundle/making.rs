//! Makes a bundle, compiles it alone as its site would, and judges it on the problem's cases.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};

use crate::build::{BuildError, Program};
use crate::events::Events;
use crate::files;
use crate::language::{BundleError, BundleRequest, BundleResult, Candidate, support};
use crate::model::{Entry, Language, Origin, Solution, Source, Verdict};
use crate::outcome::{Bundle, Proof, Refusal, Subject};
use crate::session::{FirstFailure, Schedule, Session};
use crate::text::escape;

pub struct Bundler<'a> {
    pub subject: &'a Subject,
    /// The problem's own programs are built in it as ever.
    pub session: &'a Session,
    pub events: Events<'a>,
    pub jobs: usize,
}

impl Bundler<'_> {
    /// With `verify`, a bundle is compiled alone and judged.
    pub fn bundle(&self, verify: bool) -> Result<Result<Bundle, Refusal>> {
        let outcome = match self.candidate() {
            Ok(candidate) => self.accept_or_refuse(candidate, verify),
            Err(BundleError::TooLarge { size, limit, largest_parts }) => {
                Ok(Err(Refusal::TooLarge { size, limit, largest_parts }))
            }
            Err(BundleError::CannotInline(reason)) => Ok(Err(Refusal::CannotInline(reason))),
            Err(BundleError::Judge(error)) => Err(error),
        };
        // A mistake in the solution explains any other trouble, and is shown at its own line.
        let may_be_broken = match &outcome {
            Ok(Ok(_)) => false,
            Ok(Err(refusal)) => {
                matches!(refusal, Refusal::BrokenBundle { .. } | Refusal::CannotInline(_))
            }
            Err(_) => true,
        };
        if may_be_broken
            && let Err(BuildError::Compile(message)) =
                self.session.solution(&self.subject.solution, &self.subject.problem)
        {
            return Ok(Err(Refusal::Broken(message)));
        }
        outcome
    }

    fn request(&self) -> BundleRequest<'_> {
        let Subject { source, site, signature, .. } = self.subject;
        let project = &self.session.project;
        BundleRequest { project, source, site, signature: signature.as_ref() }
    }

    fn candidate(&self) -> BundleResult {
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

    fn accept_or_refuse(
        &self,
        mut file: Candidate,
        verify: bool,
    ) -> Result<Result<Bundle, Refusal>> {
        let size = file.text.len() as u64;
        if let Some(limit) = self.subject.site.size_limit.filter(|limit| size > *limit) {
            return Ok(Err(Refusal::TooLarge { size, limit, largest_parts: Vec::new() }));
        }
        if !verify {
            return Ok(Ok(Bundle { file, proof: Proof::Skipped }));
        }
        let on_site = Arc::new(support(&self.subject.source.language).on_site(&self.request())?);
        let mut proved = self.prove(&file.text, &on_site)?;
        // A fuller bundle's failure is the one to report, as pruning had no part in it.
        if proved.is_err()
            && let Some(fuller) = self.fuller_candidate().filter(|fuller| fuller.text != file.text)
        {
            file = fuller;
            proved = self.prove(&file.text, &on_site)?;
        }
        Ok(proved.map(|proof| Bundle { file, proof }))
    }

    fn prove(&self, text: &[u8], language: &Arc<Language>) -> Result<Result<Proof, Refusal>> {
        let Subject { solution, source, problem, site, .. } = self.subject;
        let like_site = self.session.like_site(site)?;
        let project = &like_site.project;
        let name = format!("bundle.{}", source.language.extensions[0]);
        // Each bundle of a solution has the same path, so that an incremental compiler has little
        // to do. The lock keeps another judge from putting its own there meanwhile.
        let key = ("proof", &source.path, &site.name);
        let _lock = project.builder.lock(key)?;
        let path = project.builder.lone_file(key, &name, text)?;
        let shown_path = files::shown(&path);
        let origin = Origin::File(Source::new(path, language));
        let bundled = Solution { origin, ..solution.clone() };

        let program = match like_site.solution(&bundled, problem) {
            Ok(program) => program,
            Err(BuildError::Compile(message)) => {
                return Ok(Err(Refusal::BrokenBundle {
                    message: message.replace(&shown_path, &name),
                    conditions: support(&source.language).build_conditions(project),
                }));
            }
            Err(other) => return Err(cannot_run(other.message())),
        };
        if problem.cases.is_empty() || problem.lacks_interactor() {
            return Ok(Ok(Proof::COMPILES));
        }
        self.judge(bundled, &program)
    }

    fn judge(&self, solution: Solution, program: &Program) -> Result<Result<Proof, Refusal>> {
        let expectation = self.subject.expectation.clone();
        let entry = Entry { expectation, ..Entry::ready(solution, self.subject.problem.clone()) };
        let schedule = Schedule {
            substitute: Some(program),
            ..Schedule::new(self.session, self.events, self.jobs)
        };
        let FirstFailure { result, case: failure } = schedule.until_failure(entry)?;
        if result.verdict == Verdict::Je {
            let of_case = failure.map(|case| format!("case {}: {}", case.name, case.message));
            let reason = result.message.or(of_case).unwrap_or_default();
            bail!("cannot prove the bundle: {}", escape::without_colour(&reason));
        }
        if let Some(reason) = result.message.as_ref().filter(|_| result.verdict == Verdict::Skip) {
            return Err(cannot_run(reason));
        }
        if result.ok {
            let tally = &result.tally;
            let lacks_cases = !self.subject.problem.preparation.cases.is_empty();
            return Ok(Ok(Proof::Ran {
                verdict: if lacks_cases { Verdict::Ran } else { result.verdict },
                judged: tally.judged(),
                unjudged: tally.count(Verdict::Ran),
                differing: tally.differing,
            }));
        }
        Ok(Err(failure.map_or(Refusal::Unexpected(result.verdict), Refusal::FailsCase)))
    }
}

fn cannot_run(reason: &str) -> Error {
    anyhow!("cannot prove the bundle: {reason}; --no-verify skips the proof")
}
