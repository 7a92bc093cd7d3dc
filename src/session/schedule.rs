//! Judges many solutions on many cases side by side, and reports them in a stable order.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use super::failing_test;
use super::ordered::map_in_order;
use super::shared::Session;
use super::sparing::Sparing;
use super::timeouts::TimeoutRecord;
use crate::build::{BuildError, BuildResult, Program};
use crate::judging::{Programs, Trial};
use crate::model::{
    Case, CaseResult, Cause, Entry, Event, Readiness, Reporter, SolutionResult, Summary, Tally,
    Verdict,
};
use crate::process::Cancelled;
use crate::spec::Spec;
use crate::sync::lock;

const UNPREPARED: &str = "its problem is not prepared yet";
const TOO_LARGE: &str = "known to be too large for this solution; --case runs it all the same";

pub struct Schedule<'a> {
    pub session: &'a Session,
    pub jobs: usize,
    /// Stop at the first unexpected failure, in the order of the report.
    pub fail_fast: bool,
    /// A program to judge in place of each entry's own.
    pub substitute: Option<&'a Program>,
}

pub struct Judged {
    pub summary: Summary,
    /// One for each entry, in their order, unless the run stopped early.
    pub results: Vec<SolutionResult>,
}

pub struct FirstFailure {
    pub result: SolutionResult,
    /// The first case that failed, unless a later one is the judge's error.
    pub case: Option<Box<CaseResult>>,
}

/// An entry with what its cases share.
struct Participant {
    entry: Arc<Entry>,
    programs: OnceLock<BuildResult<Programs>>,
    timeouts: TimeoutRecord,
    sparing: Sparing,
    /// It is read for the first wrong answer.
    spec_with_tests: OnceLock<Option<Spec>>,
}

/// The work, in the order in which it starts and is reported.
enum Task<'a> {
    Build(&'a Participant),
    Case(&'a Participant, &'a Case),
    End(&'a Participant),
}

enum Done<'a> {
    Nothing,
    Case(&'a Participant, Box<CaseResult>),
    End(&'a Participant),
    Cancelled,
}

impl<'a> Schedule<'a> {
    pub fn new(session: &'a Session, jobs: usize) -> Self {
        Self { session, jobs, fail_fast: false, substitute: None }
    }

    pub fn run(&self, entries: &[Entry], reporter: &mut dyn Reporter) -> Result<Judged, Cancelled> {
        let started = Instant::now();
        let entries: Vec<_> = entries.iter().cloned().map(Arc::new).collect();
        let participants: Vec<_> = entries.iter().cloned().map(Participant::new).collect();
        let tasks = tasks(&participants);
        let most_useful_jobs = entries.iter().map(|entry| entry.cases().len().max(1)).sum();
        reporter.report(&Event::Started(entries));

        let reporter = Mutex::new(reporter);
        let report = |event| lock(&reporter).report(&event);
        let mut results = Results::new(&report, self.fail_fast);
        let perform = |_no_state: &mut (), number: u64| match self
            .perform(&tasks[number as usize], &report)
        {
            Ok(done) => ControlFlow::Continue(done),
            Err(Cancelled) => ControlFlow::Break(Done::Cancelled),
        };
        let add_to_results = |done| {
            results.add(done);
            if results.state == State::Running {
                return ControlFlow::Continue(());
            }
            // Other threads are still running later cases, whose results nobody wants now.
            self.session.cancel.set();
            ControlFlow::Break(())
        };
        let jobs = self.jobs.min(most_useful_jobs);
        map_in_order(jobs, 0..tasks.len() as u64, perform, add_to_results);
        match results.state {
            State::Cancelled => return Err(Cancelled),
            // Those cases have ended, and the caller may have more work for the session.
            State::FailedFast => self.session.cancel.clear(),
            State::Running => {}
        }
        let summary = Summary { elapsed: started.elapsed(), ..results.summary };
        report(Event::Finished(summary.clone()));
        Ok(Judged { summary, results: results.solutions })
    }

    /// Judges one entry, and stops at its first unexpected failure.
    pub fn until_failure(self, entry: Entry) -> Result<FirstFailure, Cancelled> {
        let mut first: Option<Box<CaseResult>> = None;
        let mut keep_failure = |event: &Event| {
            if let Event::Case(_, case) = event
                && case.verdict.is_failure()
                && (first.is_none() || case.verdict == Verdict::Je)
            {
                first = Some(case.clone());
            }
        };
        let mut judged = Self { fail_fast: true, ..self }.run(&[entry], &mut keep_failure)?;
        Ok(FirstFailure { result: judged.results.pop().ok_or(Cancelled)?, case: first })
    }

    fn perform<'t>(&self, task: &Task<'t>, report: &dyn Fn(Event)) -> Result<Done<'t>, Cancelled> {
        match *task {
            Task::Build(participant) => {
                report(Event::Building(participant.entry.clone()));
                self.programs(participant)?;
                Ok(Done::Nothing)
            }
            Task::Case(participant, case) => {
                let done = self.judge(participant, case)?;
                if matches!(done, Done::Case(..)) {
                    report(Event::Advanced(participant.entry.clone()));
                }
                Ok(done)
            }
            Task::End(participant) => {
                self.programs(participant)?;
                Ok(Done::End(participant))
            }
        }
    }

    fn judge<'t>(&self, participant: &'t Participant, case: &Case) -> Result<Done<'t>, Cancelled> {
        let Some(problem) = participant.entry.problem() else { return Ok(Done::Nothing) };
        let built = self.programs(participant)?;
        let result = match built {
            Err(BuildError::Unavailable(reason)) => {
                CaseResult::new(&case.name, Verdict::Skip, reason)
            }
            // A failed build is reported once for the solution, and not for each case.
            Err(_) => return Ok(Done::Nothing),
            Ok(_) if is_spared(&participant.entry, case) => {
                CaseResult::spared(&case.name, TOO_LARGE)
            }
            Ok(_) if problem.lacks_interactor() && !case.rules.is_transcript => {
                let reason = problem.missing_interactor().unwrap_or_default();
                CaseResult::new(&case.name, Verdict::Skip, reason)
            }
            Ok(programs) => {
                if let Some(reason) = participant.sparing.reason(&participant.entry, &case.name) {
                    let spared = CaseResult::spared(&case.name, reason);
                    return Ok(Done::Case(participant, Box::new(spared)));
                }
                let trial = Trial::new(problem, programs, case);
                let mut result = self.session.judge_with_record(trial, &participant.timeouts)?;
                let read_spec = || failing_test::spec_with_tests(problem);
                if result.verdict == Verdict::Wa
                    && let Some(spec) = participant.spec_with_tests.get_or_init(read_spec)
                {
                    result.evidence.test = failing_test::find(self.session, trial, spec, &result);
                }
                result
            }
        };
        Ok(Done::Case(participant, Box::new(result)))
    }

    /// The first thread to ask builds them, and the others wait.
    fn programs<'c>(
        &self,
        participant: &'c Participant,
    ) -> Result<&'c BuildResult<Programs>, Cancelled> {
        let built = participant.programs.get_or_init(|| self.build(&participant.entry));
        if self.session.cancel.is_set() { Err(Cancelled) } else { Ok(built) }
    }

    fn build(&self, entry: &Entry) -> BuildResult<Programs> {
        match (&entry.readiness, self.substitute) {
            (Readiness::Ready(problem), None) => self.session.programs(&entry.solution, problem),
            (Readiness::Ready(problem), Some(program)) => {
                self.session.with_helpers(program.clone(), problem)
            }
            (Readiness::Skipped(_, reason), _) => Err(BuildError::Unavailable(reason.clone())),
            (Readiness::Unprepared(_), _) => Err(BuildError::Unavailable(UNPREPARED.to_owned())),
            (Readiness::Broken(error), _) => Err(BuildError::Judge(error.clone())),
        }
    }
}

impl Participant {
    fn new(entry: Arc<Entry>) -> Self {
        Self {
            entry,
            programs: OnceLock::new(),
            timeouts: TimeoutRecord::default(),
            sparing: Sparing::default(),
            spec_with_tests: OnceLock::new(),
        }
    }
}

/// A solution that is meant to fail is spared nothing, as this may be the case that it fails on.
fn is_spared(entry: &Entry, case: &Case) -> bool {
    case.is_too_large_for(&entry.solution) && !entry.expectation.is_failure()
}

/// All builds go first, so that few cases are timed beside a compiler.
fn tasks(participants: &[Participant]) -> Vec<Task<'_>> {
    let mut tasks: Vec<_> = participants.iter().map(Task::Build).collect();
    for participant in participants {
        tasks.extend(participant.entry.cases().iter().map(|case| Task::Case(participant, case)));
        tasks.push(Task::End(participant));
    }
    tasks
}

#[derive(PartialEq)]
enum State {
    Running,
    FailedFast,
    Cancelled,
}

/// Adds up and reports the tasks, which it is given in order.
struct Results<'a> {
    report: &'a (dyn Fn(Event) + Sync),
    fail_fast: bool,
    state: State,
    /// The cases of the current solution.
    tally: Tally,
    /// Why a case of the current solution could not be run, if one could not.
    refusal: Option<String>,
    solutions: Vec<SolutionResult>,
    summary: Summary,
}

impl<'a> Results<'a> {
    fn new(report: &'a (dyn Fn(Event) + Sync), fail_fast: bool) -> Self {
        Self {
            report,
            fail_fast,
            state: State::Running,
            tally: Tally::default(),
            refusal: None,
            solutions: Vec::new(),
            summary: Summary::default(),
        }
    }

    fn add(&mut self, done: Done) {
        match done {
            Done::Nothing => {}
            Done::Case(participant, mut result) => {
                let entry = &participant.entry;
                // It may have started before the case that made it needless had ended.
                if let Some(reason) = participant.sparing.reason(entry, &result.name) {
                    *result = CaseResult::spared(&result.name, reason);
                }
                participant.sparing.add(entry, &result);
                let is_unexpected = result.verdict == Verdict::Je
                    || (result.verdict.is_failure() && !entry.expectation.is_failure());
                self.tally.add(entry, &result);
                if result.verdict == Verdict::Skip && result.cause != Some(Cause::Spared) {
                    self.refusal = Some(result.message.clone());
                }
                (self.report)(Event::Case(entry.clone(), result));
                if self.fail_fast && is_unexpected {
                    self.end(participant);
                }
            }
            Done::End(participant) => self.end(participant),
            Done::Cancelled => self.state = State::Cancelled,
        }
    }

    fn end(&mut self, participant: &Participant) {
        let entry = &participant.entry;
        let tally = take(&mut self.tally);
        let refusal = self.refusal.take().or_else(|| entry.problem()?.missing_interactor());
        let has_run = tally.judged() + tally.count(Verdict::Ran) > 0;
        let result = match participant.programs.get() {
            Some(Err(error)) => SolutionResult::not_run(entry, error.verdict(), error.message()),
            Some(Ok(programs)) => SolutionResult {
                warnings: programs.solution.warnings.clone(),
                message: refusal.filter(|_| !has_run),
                ..SolutionResult::from_cases(entry, tally)
            },
            None => SolutionResult::from_cases(entry, tally),
        };
        if self.fail_fast && !result.ok {
            self.state = State::FailedFast;
        }
        self.summary.add(&result);
        self.solutions.push(result.clone());
        (self.report)(Event::Solution(entry.clone(), Box::new(result)));
    }
}
