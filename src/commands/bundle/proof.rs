//! Compiles a bundle alone as its site would, judges it on the problem's cases, and holds it
//! against what else is known of the site.

use std::sync::Arc;

use anyhow::{Error, Result, anyhow, bail};

use super::making::Bundler;
use crate::build::{BuildError, Program};
use crate::files;
use crate::language::{self, Candidate, Fit, missing_tool, pypy, support};
use crate::model::{Entry, Origin, PyPy, Solution, Source, Tally, Verdict};
use crate::outcome::{Proof, Refusal, Subject};
use crate::session::{FirstFailure, Schedule};
use crate::site::ONLINE_JUDGE;
use crate::text::escape;

pub struct Proved {
    pub proof: Proof,
    pub fit: Fit,
}

impl Bundler<'_> {
    pub(super) fn prove(&self, file: &Candidate) -> Result<Result<Proved, Refusal>> {
        let Subject { source, problem, .. } = self.subject;
        let (project, site) = (&self.session.project, &problem.site);
        let as_written = pypy::as_written_for(source);
        let source = as_written.as_ref().unwrap_or(source);
        let Some(Ok(under_pypy)) = pypy::as_alternative(project, source, site) else {
            let ran = self.compile_and_judge(&file.text, source)?;
            return Ok(ran.and_then(|(proof, program)| self.fitted(file, source, proof, &program)));
        };

        // A site has one interpreter for all cases, so PyPy's proof is a whole one of its own.
        let mut need = pypy::need_for(project, source, problem);
        let is_installed = missing_tool(&under_pypy.language).is_none();
        let has_no_choice = pypy::is_sites_only_python(site);
        let mut ran = None;
        if is_installed && (need == Some(PyPy::Used) || has_no_choice) {
            let outcome = self.compile_and_judge(&file.text, &under_pypy)?;
            ran = Some(outcome).filter(|it| !it.as_ref().is_err_and(may_be_pypys_fault));
        }
        let mut is_under_pypy = ran.is_some();
        let mut ran = ran.map_or_else(|| self.compile_and_judge(&file.text, source), Ok)?;
        if ran.as_ref().is_ok_and(|(_, program)| self.session.pypy_for(program).is_some()) {
            (need, is_under_pypy) = (Some(PyPy::Used), true);
            ran = self.compile_and_judge(&file.text, &under_pypy)?;
        }
        Ok(ran.and_then(|(proof, program)| {
            let is_too_slow = need.is_some() || matches!(proof, Proof::Ran { too_slow: 1.., .. });
            let submitted = if is_under_pypy || is_too_slow { &under_pypy } else { source };
            let mut proved = self.fitted(file, submitted, proof, &program)?;
            if is_too_slow && !has_no_choice {
                proved.fit.reason += ", as CPython is too slow";
            }
            if is_too_slow && !is_under_pypy {
                proved.fit.uncovered.push("PyPy, as it ran under CPython".to_owned());
            }
            Ok(proved)
        }))
    }

    fn fitted(
        &self,
        file: &Candidate,
        source: &Source,
        proof: Proof,
        program: &Program,
    ) -> Result<Proved, Refusal> {
        let fit = self.session.with_launcher(|it| language::fit(&self.request(source), file, it));
        let mut fit = fit.map_err(Refusal::SiteLacks)?;
        fit.uncovered.extend(program.site_traits(false).map(|words| format!("that {words}")));
        Ok(Proved { proof, fit })
    }

    fn compile_and_judge(
        &self,
        text: &[u8],
        source: &Source,
    ) -> Result<Result<(Proof, Program), Refusal>> {
        let Subject { solution, problem, .. } = self.subject;
        let request = &self.request(source);
        let language = self.session.with_launcher(|it| language::as_submitted(request, it))?;
        let alone = self.session.for_proof()?;
        let builder = &alone.project.builder;
        let name = format!("bundle.{}", source.language.extensions[0]);
        // Each bundle of a solution has the same path, so that an incremental compiler has little
        // to do. The lock keeps another judge from putting its own there meanwhile.
        let key = ("proof", &source.path, &problem.site.name);
        let _lock = builder.lock(key)?;
        let path = builder.lone_file(key, &name, text)?;
        let shown_path = files::shown(&path);
        let origin = Origin::File(Source::new(path, &Arc::new(language)));
        let bundled = Solution { origin, ..solution.clone() };

        let program = match alone.solution(&bundled, problem) {
            Ok(program) => program,
            Err(BuildError::Compile(message)) => {
                return Ok(Err(Refusal::BrokenBundle {
                    message: message.replace(&shown_path, &name),
                    conditions: support(&source.language).build_conditions(request),
                }));
            }
            Err(other) => return Err(cannot_run(other.message())),
        };
        if problem.cases.is_empty() || problem.lacks_own_interactor() {
            return Ok(Ok((Proof::COMPILES, program)));
        }
        Ok(self.judge(bundled, &program)?.map(|proof| (proof, program)))
    }

    /// A guess blocks no submission, so a case with an unconfirmed TLE is only left unjudged.
    fn judge(&self, solution: Solution, program: &Program) -> Result<Result<Proof, Refusal>> {
        let mut problem = self.subject.problem.clone();
        // Nor does a draft that cannot be built.
        if self.session.draft(problem.drafts.checker.as_ref()).is_err() {
            Arc::make_mut(&mut problem).drafts.checker = None;
        }
        let (mut earlier, mut too_slow) = (Tally::default(), 0);
        let FirstFailure { mut result, case: failure } = loop {
            let expectation = self.subject.expectation.clone();
            let entry = Entry { expectation, ..Entry::ready(solution.clone(), problem.clone()) };
            let schedule = Schedule {
                substitute: Some(program),
                ..Schedule::new(self.session, self.events, self.jobs)
            };
            let mut judged = schedule.until_failure(entry)?;
            let is_unconfirmed =
                judged.case.as_ref().is_some_and(|it| it.pypy == Some(PyPy::Untried));
            if judged.result.ok || !is_unconfirmed {
                break judged;
            }
            let tally = &mut judged.result.tally;
            Arc::make_mut(&mut problem).cases.drain(..tally.cases.len());
            tally.cases.pop();
            earlier.cases.append(&mut tally.cases);
            earlier.differing += tally.differing;
            too_slow += 1;
        };
        result.tally.cases.append(&mut earlier.cases);
        result.tally.differing += earlier.differing;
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
            let lacks_cases = !problem.preparation.cases.is_empty() || too_slow > 0;
            return Ok(Ok(Proof::Ran {
                verdict: if lacks_cases { Verdict::Ran } else { result.verdict },
                judged: tally.judged(),
                unjudged: tally.count(Verdict::Ran),
                differing: tally.differing,
                too_slow,
            }));
        }
        let Some(mut case) = failure else { return Ok(Err(Refusal::Unexpected(result.verdict))) };
        case.hint = self.hint_at_the_site(program).or(case.hint);
        Ok(Err(Refusal::FailsCase(case)))
    }

    /// What the site does otherwise than `judge test`, which may have passed the same case.
    fn hint_at_the_site(&self, program: &Program) -> Option<String> {
        let Subject { source, problem, .. } = self.subject;
        let support = support(&source.language);
        if let Some(words) = program.site_traits(true).last() {
            return Some(format!(
                "mind that {words} on {}, and so in the proof",
                problem.site.name
            ));
        }
        let has_define = support.toolchain(&source.language, &problem.site)?.defines(ONLINE_JUDGE);
        let text = files::read_text(&program.source.as_ref()?.path).ok()?;
        (has_define == Some(false) && text.contains(ONLINE_JUDGE)).then(|| {
            format!(
                "{} does not define {ONLINE_JUDGE}, so the code that is meant for your machine \
                 runs there too; put that under a switch of your own, like LOCAL",
                problem.site.name
            )
        })
    }
}

fn may_be_pypys_fault(refusal: &Refusal) -> bool {
    match refusal {
        Refusal::FailsCase(case) => pypy::may_be_at_fault(&case.evidence.stderr.bytes),
        other => matches!(other, Refusal::BrokenBundle { .. }),
    }
}

fn cannot_run(reason: &str) -> Error {
    anyhow!("cannot prove the bundle: {reason}; --no-verify skips the proof")
}
