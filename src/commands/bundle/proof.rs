//! Compiles a bundle alone, as its site would, and judges it on the problem's cases.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};

use super::outcome::{Proof, Refusal};
use super::subject::Subject;
use crate::build::{BuildError, Program};
use crate::files;
use crate::language::support;
use crate::model::{Entry, Language, Origin, Readiness, Solution, Source, Verdict};
use crate::session::{FirstFailure, Schedule, Session};
use crate::text::escape;

pub enum Proved {
    Yes(Proof),
    No(Refusal),
}

pub struct Prover<'a> {
    /// The problem's own programs are built as ever.
    local: &'a Session,
    subject: &'a Subject,
    /// As the site has it.
    language: Arc<Language>,
    jobs: usize,
}

impl<'a> Prover<'a> {
    pub fn new(local: &'a Session, subject: &'a Subject, language: Language, jobs: usize) -> Self {
        Self { local, subject, language: Arc::new(language), jobs }
    }

    pub fn prove(&self, text: &[u8]) -> Result<Proved> {
        let Subject { solution, source, problem, site, .. } = self.subject;
        let like_site = self.local.like_site(site)?;
        let project = &like_site.project;
        let name = format!("bundle.{}", source.language.extensions[0]);
        // Each bundle of a solution has the same path, so that an incremental compiler has little
        // to do. The lock keeps another judge from putting its own there meanwhile.
        let key = ("proof", &source.path, &site.name);
        let _lock = project.builder.lock(key)?;
        let path = project.builder.lone_file(key, &name, text)?;
        let shown_path = files::shown(&path);
        let origin = Origin::File(Source::new(path, &self.language));
        let bundled = Solution { origin, ..solution.clone() };

        let program = match like_site.solution(&bundled, problem) {
            Ok(program) => program,
            Err(BuildError::Compile(message)) => {
                return Ok(Proved::No(Refusal::BrokenBundle {
                    message: message.replace(&shown_path, &name),
                    conditions: support(&source.language).build_conditions(project),
                }));
            }
            Err(other) => return Err(cannot_run(other.message())),
        };
        if problem.cases.is_empty() || problem.lacks_interactor() {
            return Ok(Proved::Yes(Proof::COMPILES));
        }
        self.judge(bundled, &program)
    }

    fn judge(&self, solution: Solution, program: &Program) -> Result<Proved> {
        let entry = Entry {
            solution,
            named: true,
            expectation: self.subject.expectation.clone(),
            partial: false,
            readiness: Readiness::Ready(self.subject.problem.clone()),
        };
        let schedule =
            Schedule { substitute: Some(program), ..Schedule::new(self.local, self.jobs) };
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
            return Ok(Proved::Yes(Proof::Ran {
                verdict: if lacks_cases { Verdict::Ran } else { result.verdict },
                judged: tally.judged(),
                unjudged: tally.count(Verdict::Ran),
                differing: tally.differing,
            }));
        }
        Ok(Proved::No(failure.map_or(Refusal::Unexpected(result.verdict), Refusal::FailsCase)))
    }
}

fn cannot_run(reason: &str) -> Error {
    anyhow!("cannot prove the bundle: {reason}; --no-verify skips the proof")
}
