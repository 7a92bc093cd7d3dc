//! `judge check`: everything worth doing before submitting, with nothing but the solution.
//!
//! A step is a function of the [`Check`] and of what earlier steps have returned. Those that search
//! have a file each.

mod consistency;
mod debug;
mod largest;
mod modulus;
mod references;
mod searches;
mod stress;
mod unreached;
mod untouched;

use std::cell::Cell;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::bundle::{Bundler, Target, ensure_is_written, find_subject};
use super::last_verdict::Recorder;
use super::{Context, manifest};
use crate::build::{BuildError, Profile};
use crate::driver::has_leetcodes_cases;
use crate::events::{Activity, Event, Events};
use crate::language::pypy;
use crate::model::units::show_size;
use crate::model::{Entry, PyPy, Solution, Verdict, Warning};
use crate::outcome::{
    Bundle, Checked, Finding, FindingKind, Outcome, Refusal, Step, StepFailure, StepResult,
    Subject, UnreachedLine,
};
use crate::process::{Cancel, Cancelled};
use crate::search::{NoValidInput, Written, doubts};
use crate::session::{Clock, FirstFailure, Programs, Session, spec_with_tests};
use crate::text::shell::shell_word;
use crate::text::words::count;
use crate::workspace::ensure_problem_is_known;
use references::References;
use searches::{Check, NO_TIME, TimeShares};

pub struct Options<'a> {
    pub target: Target<'a>,
    pub duration: Duration,
    pub seed: u64,
    pub jobs: usize,
}

pub fn check(options: &Options, context: &Context) -> Result<Outcome> {
    let (started, events) = (Instant::now(), context.events);
    let location = context.location(options.target.word)?;
    let subject = find_subject(&options.target, &location, events)?;
    ensure_problem_is_known(&subject.solution, &subject.problem)?;
    ensure_is_written(&subject)?;
    let recorder = Recorder::start(&location, options.target.cases_dir, &options.target.settings);
    let references = References::of(&subject, location.workspace())?;
    let can_stress = references.exist() || subject.problem.has_judge();
    let can_compare_runs = !subject.source.language.debug_compile.is_empty()
        || spec_with_tests(&subject.problem).is_some()
        || has_leetcodes_cases(&subject.problem);
    let reference = references.trusted.as_ref().and_then(Solution::source);
    let check = Check {
        subject: &subject,
        workspace: location.workspace(),
        reference: references.trusted.clone(),
        session: context.session(location.root(), Profile::Contest)?,
        written: Written::in_sources(Some(&subject.source), reference, &subject.problem),
        time: TimeShares::new(options.duration, can_compare_runs, can_stress),
        seed: options.seed,
        jobs: options.jobs,
        events,
        has_kept_a_finding: Cell::new(false),
    };
    let proof = Context { cancel: context.cancel.child(), ..context.clone() };
    let proof_session = proof.session(location.root(), Profile::Contest)?;

    events.send(Event::Checking(&subject, options.seed));
    let mut steps = Steps { subject: &subject, context, results: Vec::new(), warnings: Vec::new() };
    let unreached = run_steps(&check, &references, (&proof_session, &proof.cancel), &mut steps);
    let unreached = unreached.unwrap_or_default();
    context.stop_if_cancelled()?;
    let (steps, elapsed) = (steps.with_the_rest_skipped(), started.elapsed());
    match steps.iter().find(|(_, result)| result.ends_the_check()) {
        Some((_, result)) => {
            result.finding().into_iter().for_each(|it| recorder.add_finding(&subject.solution, it))
        }
        None if steps[0].1.is_unconfirmed() => {}
        None => recorder.add(&subject.solution, steps[0].1.verdict, None),
    }
    let has_failed = steps.iter().any(|(_, it)| it.ends_the_check() || it.rests_on_draft());
    let may_draft = subject.solution.discovered && options.target.cases_dir.is_none();
    let lacking = references.lack_in(&subject).filter(|_| may_draft && !has_failed);
    Ok(Outcome::Checked(Box::new(Checked {
        subject,
        seed: options.seed,
        steps,
        unreached,
        lacking,
        elapsed,
    })))
}

/// The first confirmed failure ends it. With no failure at all, it gives the lines that never ran.
fn run_steps(
    check: &Check,
    references: &References,
    (proof_session, cancel_proof): (&Session, &Cancel),
    steps: &mut Steps,
) -> Option<Vec<UnreachedLine>> {
    steps.begin(Step::Cases);
    let programs = match build(check) {
        Ok(Ok(programs)) => programs,
        Ok(Err(result)) => return steps.end(Step::Cases, Ok(result)).and(None),
        Err(error) => return steps.end(Step::Cases, Err(error)).and(None),
    };
    steps.warnings.clone_from(&programs.solution.warnings);
    steps.end(Step::Cases, judge_cases(check))?;
    // The user's own cases, here and in the proof, always run to their end.
    let clock = &check.session.clock;
    clock.set_limit(Some(Clock::limit_for(check.time.duration)));

    // The bundle's compile is the slowest part of a check. It runs beside `debug`, which times
    // nothing.
    let (subject, jobs) = (check.subject, check.jobs);
    let bundler = Bundler { subject, session: proof_session, events: Events::IGNORED, jobs };
    let (debugged, bundled) = thread::scope(|scope| {
        let proving = scope.spawn(|| bundler.bundle(true));
        steps.begin(Step::Debug);
        let (result, debugged) = match debug::run(check, &programs) {
            Ok((result, debugged)) => (Ok(result), debugged),
            Err(error) => (Err(error), debug::Debugged::default()),
        };
        if steps.end(Step::Debug, result).is_none() {
            cancel_proof.set();
            return None;
        }
        check.events.progress(Activity::Proving);
        let bundled = clock.paused(|| proving.join());
        Some((debugged, bundled.unwrap_or_else(|_| Err(anyhow!("the proof did not end")))))
    })?;

    steps.run(Step::Largest, || largest::run(check, &programs, debugged.cut_short))?;
    steps.run(Step::Consistency, || {
        consistency::run(check, &programs, debugged.checked_build, debugged.outputs)
    })?;
    let mut coverage = debugged.coverage;
    steps.run(Step::Stress, || {
        let mut corpus = Vec::new();
        let result = stress::run(check, &programs, references, &mut corpus)?;
        if result.verdict.is_failure() {
            return Ok(result);
        }
        Ok(debug::replay(check, &programs, &corpus, &mut coverage)?.unwrap_or(result))
    })?;
    steps.run(Step::Bundle, || {
        // The steps since the proof may have shown that it must be submitted for PyPy.
        let is_outdated =
            pypy::need_for(&check.session.project, &subject.source, &subject.problem).is_some();
        let bundled = if is_outdated { bundler.bundle(true) } else { bundled };
        Ok(result_of_bundling(bundled?, subject))
    })?;
    let is_clean = steps.results.iter().all(|(_, result)| !result.verdict.is_failure());
    let coverage = coverage.filter(|_| is_clean)?;
    unreached::lines(check, &coverage.program, &coverage.reached)
}

/// The steps so far, which come in the order of [`Step::ALL`].
struct Steps<'a> {
    subject: &'a Subject,
    context: &'a Context<'a>,
    results: Vec<(Step, StepResult)>,
    /// The compiler's, which go with a failure.
    warnings: Vec<Warning>,
}

impl Steps<'_> {
    fn begin(&self, step: Step) {
        self.context.events.progress(Activity::Checking(step));
    }

    fn run(&mut self, step: Step, work: impl FnOnce() -> Result<StepResult>) -> Option<()> {
        self.begin(step);
        self.end(step, work())
    }

    /// Reports a step. `None` means that the check ends with it.
    fn end(&mut self, step: Step, result: Result<StepResult>) -> Option<()> {
        self.context.stop_if_cancelled().ok()?;
        let result = result.unwrap_or_else(|error| match error.downcast_ref::<NoValidInput>() {
            Some(rejections) if rejections.is_by_draft => StepResult::skipped(error.to_string()),
            _ if error.is::<Cancelled>() => StepResult::skipped(NO_TIME),
            _ => StepResult::new(Verdict::Je, format!("{error:#}")),
        });
        let mut result = apart_from_drafts(result, step, self.subject);
        if result.is_kept() {
            self.results.iter_mut().for_each(|(_, earlier)| earlier.forget_keeping());
        }
        let goes_on = !result.ends_the_check();
        if result.verdict.is_failure() {
            result.compiler_warnings.clone_from(&self.warnings);
        }
        self.context.events.send(Event::Step(self.subject, step, &result));
        self.results.push((step, result));
        goes_on.then_some(())
    }

    fn with_the_rest_skipped(mut self) -> Vec<(Step, StepResult)> {
        let reason = match self.results.last() {
            Some((step, result)) if result.verdict.is_failure() => {
                format!("not run, as {} failed", step.name())
            }
            _ => "it cannot be run here".to_owned(),
        };
        for &step in &Step::ALL[self.results.len()..] {
            self.end(step, Ok(StepResult::skipped(&reason)));
        }
        self.results
    }
}

/// A draft passes no step, and its own failure fails none.
fn apart_from_drafts(result: StepResult, step: Step, subject: &Subject) -> StepResult {
    let has_talked_to_draft =
        subject.problem.drafts.interactor.is_some() && ![Step::Cases, Step::Bundle].contains(&step);
    match result.finding() {
        Some(finding) if finding.rests_on_draft() && !finding.kind.is_solutions_fault() => {
            let what = match finding.kind {
                FindingKind::ReferenceCrashes => "the drafted brute force crashed",
                _ => &finding.result.message,
            };
            let name = shell_word(&subject.solution.name());
            StepResult::new(Verdict::Ran, format!("{what}; `judge stress {name}` shows on what"))
        }
        None if has_talked_to_draft && result.verdict == Verdict::Ac => {
            StepResult { verdict: Verdict::Ran, ..result }
        }
        _ => result,
    }
}

/// Gives the result of `cases` where there is no program to go on with.
fn build(check: &Check) -> Result<Result<Programs, StepResult>> {
    let Check { subject, session, .. } = check;
    check.events.progress(Activity::Building(&subject.solution.name()));
    let programs = match session.programs(&subject.solution, &subject.problem) {
        Ok(programs) => programs,
        Err(BuildError::Compile(message)) => {
            let failure = StepFailure::Compile(message);
            return Ok(Err(StepResult::failed(Verdict::Ce, "it does not compile", failure)));
        }
        Err(BuildError::Unavailable(reason)) => return Ok(Err(StepResult::skipped(reason))),
        Err(other) => return Err(other.into()),
    };
    if let Some(workspace) = check.workspace.filter(|_| session.project.builder.has_compiled()) {
        // `judge test` reports any trouble with the list.
        manifest::update(&workspace.root, Events::IGNORED);
    }
    Ok(Ok(programs))
}

fn judge_cases(check: &Check) -> Result<StepResult> {
    let Subject { solution, problem, .. } = check.subject;
    if problem.cases.is_empty() && problem.missing_interactor().is_none() {
        let name = shell_word(&problem.name);
        return Ok(StepResult::skipped(format!("there are none; add one with `judge add {name}`")));
    }
    let FirstFailure { mut result, case } =
        check.schedule().until_failure(Entry::ready(solution.clone(), problem.clone()))?;
    if let Some(mut case) = case.or(result.tally.failed_by_draft.take()) {
        case.believe_draft();
        let message = format!("it fails on {}", case.name);
        let doubts = Vec::from_iter(doubts::about_run(&case));
        let finding = Finding { kind: FindingKind::Fails, result: *case, input: None, doubts };
        return Ok(StepResult::found(finding, message));
    }
    if let Some(reason) = result.message {
        return Ok(StepResult::new(result.verdict, reason));
    }
    let passed = result.tally.count(Verdict::Ac);
    let unjudged = result.tally.count(Verdict::Ran);
    let mut message = format!("{} passed", count(passed, "case"));
    if result.tally.has(PyPy::Used) {
        message += " under PyPy, as CPython is too slow";
    }
    if unjudged > 0 {
        let has_draft_ruled = result.tally.cases.iter().any(|case| case.drafts_verdict.is_some());
        let judge = if has_draft_ruled { "only a draft" } else { "nothing" };
        message += &format!(", and {unjudged} ran with {judge} to judge the output by");
    }
    // A case that was saved for a crash or a limit is meant to have no answer.
    let answered = problem.cases.iter().filter(|case| case.expected.is_some()).count();
    let lacks_cases = !problem.preparation.cases.is_empty();
    if lacks_cases {
        message += "; others have not been generated yet";
    }
    let is_whole = result.verdict == Verdict::Ac && passed >= answered && !lacks_cases;
    let verdict = if is_whole { Verdict::Ac } else { Verdict::Ran };
    let warning = (result.tally.differing > 0 && problem.drafted_judge().is_none()).then(|| {
        format!(
            "its output is not the expected one on {}; read the diff with `judge test {}`",
            count(result.tally.differing, "case"),
            shell_word(&solution.name())
        )
    });
    Ok(StepResult { warning, ..StepResult::new(verdict, message) })
}

fn result_of_bundling(bundled: Result<Bundle, Refusal>, subject: &Subject) -> StepResult {
    let bundle = match bundled {
        Ok(bundle) => bundle,
        Err(refusal) => {
            let verdict = match &refusal {
                Refusal::FailsCase(case) => case.verdict,
                Refusal::Unexpected(_) => Verdict::Wa,
                _ => Verdict::Ce,
            };
            return StepResult::failed(
                verdict,
                refusal.reason(subject),
                StepFailure::Bundle(refusal),
            );
        }
    };
    let mut message = show_size(bundle.file.text.len() as u64);
    if !subject.problem.site.name.is_empty() {
        message += &format!(" for {}", subject.problem.site.name);
    }
    message += ", which compiles alone";
    message += &bundle.proof.in_words();
    message.extend(bundle.fit.in_words().map(|words| format!("; {words}")));
    let verdict = if bundle.proof.is_whole() { Verdict::Ac } else { Verdict::Ran };
    StepResult::new(verdict, message)
}
