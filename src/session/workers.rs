//! What the threads of one run share: built programs, idle workers, and the right to run alone.

use std::collections::HashMap;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::clock::Clock;
use super::pypy::{Choices, Judges};
use super::timeouts::{TimeoutRecord, TimeoutRecords};
use crate::build::{BuildError, BuildResult, Builder, Profile, Program, Warmth};
use crate::files::shown;
use crate::judging::{self, Programs, Response, TempCase, Trial, Worker};
use crate::language::{self, Project};
use crate::model::{Case, CaseResult, Cause, Origin, Problem, Role, Solution, Source, Verdict};
use crate::outcome::AttachedRun;
use crate::process::{Cancel, Cancelled, Launcher};
use crate::sync::lock;

/// A build that one thread makes and others wait for.
type SharedBuild = Arc<OnceLock<BuildResult<Program>>>;

/// A source with the program that runs it, and whether that is held to its site.
type BuildKey = (PathBuf, String, (Profile, Warmth), bool);

#[derive(Clone, Copy)]
enum Purpose<'a> {
    Solution(&'a Problem),
    Reference(&'a Problem),
    Helper,
}

pub struct Session {
    idle_workers: Mutex<Vec<Worker>>,
    pub project: Project,
    /// How solutions are built. A problem's own programs are never debug builds.
    profile: Profile,
    pub cancel: Cancel,
    pub clock: Clock,
    builds: Mutex<HashMap<BuildKey, SharedBuild>>,
    interpreters: Choices,
    /// Held for reading by all work, and for writing by a case that must run alone.
    machine: RwLock<()>,
    tasks_started: AtomicUsize,
    tasks_ended: AtomicUsize,
}

/// What a reference made of an input.
pub enum Answer {
    /// Its output is now the case's expected one.
    Given,
    BrokeLimit(Verdict),
    Crashed(Box<CaseResult>),
}

impl Session {
    /// `here` is the user's folder, and `root` the workspace's, if there is one.
    pub fn new(
        here: &Path,
        root: Option<&Path>,
        profile: Profile,
        cancel: &Cancel,
    ) -> Result<Self> {
        Self::open(here, root, false, profile, cancel)
    }

    /// A session that builds a file alone, as its site would.
    pub fn for_proof(&self) -> Result<Self> {
        let (here, root) = (self.project.here(), self.project.root.as_deref());
        Self::open(here, root, true, Profile::Contest, &self.cancel)
    }

    fn open(
        here: &Path,
        root: Option<&Path>,
        is_proof: bool,
        profile: Profile,
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Self {
            idle_workers: Mutex::default(),
            project: Project::new(Builder::new(here, &language::PROXY_RESOLVERS)?, root, is_proof),
            profile,
            cancel: cancel.child(),
            clock: Clock::start(),
            builds: Mutex::default(),
            interpreters: Choices::default(),
            machine: RwLock::default(),
            tasks_started: AtomicUsize::new(0),
            tasks_ended: AtomicUsize::new(0),
        })
    }

    /// Builds a solution with its problem's checker and interactor.
    pub fn programs(&self, solution: &Solution, problem: &Problem) -> BuildResult<Programs> {
        self.with_helpers(self.solution(solution, problem)?, problem)
    }

    pub fn with_helpers(&self, solution: Program, problem: &Problem) -> BuildResult<Programs> {
        let draft = problem.drafts.checker.as_ref().filter(|_| !problem.interactive);
        Ok(Programs {
            solution,
            checker: self.helper(problem.helpers.checker.as_ref())?,
            drafted_checker: self.draft(draft)?,
            interactor: self.helper(problem.helper_or_draft(Role::Interactor))?,
        })
    }

    pub fn solution(&self, solution: &Solution, problem: &Problem) -> BuildResult<Program> {
        match &solution.origin {
            Origin::File(source) => self.build(source, self.profile, Purpose::Solution(problem)),
            Origin::Command(words) => Ok(Program::from_words(words, self.project.here())?),
        }
    }

    /// A solution whose answers are trusted, and which is spared the site's hardships.
    pub fn reference(&self, solution: &Solution, problem: &Problem) -> BuildResult<Program> {
        let Some(source) = solution.source() else { return self.solution(solution, problem) };
        self.build(source, self.profile, Purpose::Reference(problem))
    }

    /// The solution with run-time checks, whatever the session's own profile. Only searches use it,
    /// so it is traced from the start where it can be.
    pub fn checked(&self, source: &Source, problem: &Problem) -> BuildResult<Program> {
        let purpose = Purpose::Solution(problem);
        self.build_as(source, (Profile::Checked, Warmth::Traced), purpose)
            .or_else(|_| self.build(source, Profile::Checked, purpose))
    }

    /// A solution or a reference again, if a build of it can run warm.
    pub fn able_to_run_warm(
        &self,
        program: &Program,
        warmth: Warmth,
        problem: &Problem,
    ) -> Option<Program> {
        let source = program.source.as_ref()?;
        let rebuild = |launcher: &mut _| {
            language::rebuild(&self.project, (program, source), warmth, problem, launcher).ok()
        };
        let able = match program.warmth {
            Warmth::Cold => self.with_launcher(rebuild)?,
            _ => program.clone(),
        };
        able.warm_start.is_some().then_some(able)
    }

    /// Builds one of a problem's own programs, if it has that one. Its failure is the judge's.
    pub fn helper(&self, source: Option<&Source>) -> BuildResult<Option<Program>> {
        let Some(source) = source else { return Ok(None) };
        let path = shown(&source.path);
        self.own_program(source).map(Some).map_err(|error| match error {
            BuildError::Compile(message) => {
                BuildError::Judge(format!("{path} does not compile:\n{message}"))
            }
            BuildError::Unavailable(reason) => BuildError::Unavailable(format!("{path}: {reason}")),
            BuildError::Judge(reason) => BuildError::Judge(format!("{path}: {reason}")),
            BuildError::Cancelled => BuildError::Cancelled,
        })
    }

    /// The same for a draft, which is done without on a machine that lacks its language.
    pub fn draft(&self, source: Option<&Source>) -> BuildResult<Option<Program>> {
        match self.helper(source) {
            Err(BuildError::Unavailable(_)) => Ok(None),
            built => built,
        }
    }

    /// A helper, for a caller to whom its failure is the source's.
    pub fn own_program(&self, source: &Source) -> BuildResult<Program> {
        self.build(source, Profile::Contest, Purpose::Helper)
    }

    fn build(&self, source: &Source, profile: Profile, purpose: Purpose) -> BuildResult<Program> {
        self.build_as(source, (profile, Warmth::Cold), purpose)
    }

    fn build_as(
        &self,
        source: &Source,
        profile: (Profile, Warmth),
        purpose: Purpose,
    ) -> BuildResult<Program> {
        let is_for_site = matches!(purpose, Purpose::Solution(_));
        let key = (source.path.clone(), source.language.run[0].clone(), profile, is_for_site);
        let shared = lock(&self.builds).entry(key).or_default().clone();
        let build = |launcher: &mut Launcher| {
            let (problem, site) = match purpose {
                Purpose::Solution(problem) => (Some(problem), problem.site.clone()),
                Purpose::Reference(problem) => {
                    (Some(problem), Arc::new(problem.site.for_reference()))
                }
                Purpose::Helper => (None, Arc::default()),
            };
            language::build(&self.project, source, profile, problem, site, launcher)
        };
        shared.get_or_init(|| self.with_launcher(build)).clone()
    }

    /// A reference under the PyPy of its problem's site, if that can be had.
    pub fn reference_under_pypy(&self, reference: &Program, problem: &Problem) -> Option<Program> {
        let source = language::pypy::as_alternative(
            &self.project,
            reference.source.as_ref()?,
            &problem.site,
        )?;
        self.build(&source.ok()?, reference.profile, Purpose::Reference(problem)).ok()
    }

    /// What runs in this program's place, since it has proved too slow under CPython.
    pub fn pypy_for(&self, program: &Program) -> Option<Program> {
        self.interpreters.pypy_for(program)
    }

    /// A case that runs out of time beside other work is run again alone, and that run counts.
    /// One that is too slow for CPython is then given to PyPy.
    pub fn judge(&self, trial: Trial) -> Result<CaseResult, Cancelled> {
        self.judge_with_record(trial, &TimeoutRecords::default())
    }

    /// For a caller who compares times, which must all be one interpreter's.
    pub fn time(&self, trial: Trial) -> Result<CaseResult, Cancelled> {
        let judge = |trial: Trial| self.judge_alone_if_slow(trial, &TimeoutRecord::default());
        self.interpreters.judge_as_chosen(trial, Judges { own: &judge, pypy: &judge })
    }

    /// For a caller to whom a timeout proves nothing.
    pub fn judge_once(&self, trial: Trial) -> Result<CaseResult, Cancelled> {
        let judge = |trial: Trial| self.beside_others(|it| judging::judge_case(it, trial)).result;
        self.interpreters.judge_as_chosen(trial, Judges { own: &judge, pypy: &judge })
    }

    pub(super) fn judge_with_record(
        &self,
        trial: Trial,
        records: &TimeoutRecords,
    ) -> Result<CaseResult, Cancelled> {
        let judges = Judges {
            own: &|trial| self.judge_alone_if_slow(trial, &records.own),
            pypy: &|trial| self.judge_alone_if_slow(trial, &records.under_pypy),
        };
        self.or_under_pypy(self.interpreters.judge_as_chosen(trial, judges)?, trial, judges)
    }

    /// Gives PyPy a case on which CPython has timed out, and says whether that is now chosen.
    pub fn switch_to_pypy(&self, timeout: CaseResult, trial: Trial) -> Result<bool> {
        let judge = |trial: Trial| self.judge_alone_if_slow(trial, &TimeoutRecord::default());
        self.or_under_pypy(timeout, trial, Judges { own: &judge, pypy: &judge })?;
        Ok(self.pypy_for(&trial.programs.solution).is_some())
    }

    fn or_under_pypy(
        &self,
        first: CaseResult,
        trial: Trial,
        judges: Judges,
    ) -> Result<CaseResult, Cancelled> {
        let profile = trial.programs.solution.profile;
        let build = |source: &Source| self.build(source, profile, Purpose::Solution(trial.problem));
        self.interpreters.or_under_pypy(first, trial, judges, &self.project, &build, &self.cancel)
    }

    fn judge_alone_if_slow(
        &self,
        trial: Trial,
        record: &TimeoutRecord,
    ) -> Result<CaseResult, Cancelled> {
        let task = self.beside_others(|worker| judging::judge_case(worker, trial));
        let mut result = task.result?;
        if !result.timed_out() || !task.had_company {
            return Ok(result);
        }
        if !record.is_settled() {
            let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            // Other cases may have settled it during the wait.
            if !record.is_settled() {
                let Ok(alone) = self.with_worker(|worker| judging::judge_case(worker, trial))
                else {
                    let cause = Some(Cause::UnsettledTimeout);
                    return self.unless_cancelled(CaseResult { cause, ..result });
                };
                record.add(alone.timed_out());
                return Ok(alone);
            }
        }
        result.message += " (not run again alone, as earlier cases were)";
        Ok(result)
    }

    /// For work that has been cancelled, which the clock's limit does too.
    pub fn unless_cancelled<T>(&self, if_out_of_time: T) -> Result<T, Cancelled> {
        if self.cancel.is_set() { Err(Cancelled) } else { Ok(if_out_of_time) }
    }

    /// `None` if the clock's limit has cut the work short.
    pub fn in_time<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if error.is::<Cancelled>() => Ok(self.unless_cancelled(None)?),
            outcome => outcome.map(Some),
        }
    }

    /// Runs a trusted solution, which must come without a checker, on the case's input. With an
    /// interactor, the answer is that one's log.
    pub fn ask(
        &self,
        problem: &Problem,
        reference: &Programs,
        case: &mut TempCase,
    ) -> Result<Answer> {
        self.ask_by(Self::judge, problem, reference, case)
    }

    /// The same for a search, to which a timeout only says that the input is too large.
    pub fn ask_once(
        &self,
        problem: &Problem,
        reference: &Programs,
        case: &mut TempCase,
    ) -> Result<Answer> {
        self.ask_by(Self::judge_once, problem, reference, case)
    }

    fn ask_by(
        &self,
        judge: fn(&Self, Trial) -> Result<CaseResult, Cancelled>,
        problem: &Problem,
        reference: &Programs,
        case: &mut TempCase,
    ) -> Result<Answer> {
        case.set_answered(false);
        let result = judge(self, case.answering(problem, reference))?;
        case.set_answered(!result.verdict.is_failure() && result.verdict != Verdict::Skip);
        Ok(match result.verdict {
            Verdict::Ran | Verdict::Ac => Answer::Given,
            Verdict::Tle | Verdict::Mle | Verdict::Ole => Answer::BrokeLimit(result.verdict),
            _ => Answer::Crashed(Box::new(result)),
        })
    }

    pub fn generate(
        &self,
        problem: &Problem,
        generator: &Program,
        args: &[String],
        file: Option<&str>,
    ) -> Result<Vec<u8>> {
        self.beside_others(|worker| judging::run_generator(worker, problem, generator, args, file))
            .result
    }

    /// Gives the validator's complaint, if it has one.
    pub fn validate(
        &self,
        problem: &Problem,
        validator: &Program,
        case: &Case,
    ) -> Result<Option<String>> {
        self.beside_others(|worker| judging::run_validator(worker, problem, validator, case)).result
    }

    /// What a checker or an interactor says to a solution that prints `output`, come what may.
    pub fn try_helper(
        &self,
        problem: &Problem,
        (role, helper): (Role, &Program),
        case: &Case,
        output: &[u8],
    ) -> Result<Response> {
        let programs = Programs::without_helpers(helper.clone());
        let trial = Trial::new(problem, &programs, case);
        self.beside_others(|worker| judging::try_helper(worker, trial, role, output)).result
    }

    /// Runs a solution on the user's own streams.
    pub fn run_attached(
        &self,
        problem: &Problem,
        program: &Program,
        case: Option<&Case>,
    ) -> Result<AttachedRun> {
        let here = self.project.here();
        self.beside_others(|worker| judging::run_attached(worker, problem, program, case, here))
            .result
    }

    /// For work that runs a compiler.
    pub fn with_launcher<T>(&self, work: impl FnOnce(&mut Launcher) -> T) -> T {
        let unhurried = |worker: &mut Worker| {
            worker.set_deadline(None);
            self.clock.paused(|| work(&mut worker.launcher))
        };
        self.beside_others(unhurried).result
    }

    fn beside_others<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> Performed<T> {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = self.tasks_ended.load(Ordering::SeqCst);
        self.tasks_started.fetch_add(1, Ordering::SeqCst);
        let result = self.with_worker(work);
        // Every task started so far ran during this one, unless it had ended before. The count
        // includes this task itself.
        let overlapping = self.tasks_started.load(Ordering::SeqCst) - ended_before;
        let had_company = overlapping > 1;
        self.tasks_ended.fetch_add(1, Ordering::SeqCst);
        Performed { result, had_company }
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = lock(&self.idle_workers).pop();
        let mut worker = idle.unwrap_or_else(|| Worker::new(&self.cancel));
        worker.set_deadline(self.clock.left().and_then(|left| Instant::now().checked_add(left)));
        let result = work(&mut worker);
        lock(&self.idle_workers).push(worker);
        result
    }
}

/// A worker takes a millisecond to clean up, so all do that at once.
impl Drop for Session {
    fn drop(&mut self) {
        let workers = take(&mut *lock(&self.idle_workers));
        thread::scope(|scope| {
            for worker in workers {
                // If there is no thread to be had, the worker is dropped here.
                let _ = thread::Builder::new().spawn_scoped(scope, || drop(worker));
            }
        });
    }
}

struct Performed<T> {
    result: T,
    /// Whether any other task ran at some time during this one.
    had_company: bool,
}
