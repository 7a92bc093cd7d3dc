//! What the threads of one run share: the builder, idle workers, and the right to run alone.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

use anyhow::Result;

use crate::build::{Builder, Built, Profile, Program};
use crate::files::shown;
use crate::judging::{Programs, Trial, Worker, judge_case};
use crate::model::{CaseResult, Entry, Origin, Problem, Readiness, Solution, Source, Verdict};
use crate::process::{Cancel, Cancelled};
use crate::sync::lock;
use crate::text::escape;

/// Why a solution's cases are not run: CE, JE or SKIP, with the message.
#[derive(Clone, Debug)]
pub struct NotRun(pub Verdict, pub String);

/// For a command that cannot go on without the program.
impl From<NotRun> for anyhow::Error {
    fn from(NotRun(_, message): NotRun) -> Self {
        Self::msg(escape::without_colour(&message))
    }
}

pub type Prepared = Result<Result<Programs, NotRun>, Cancelled>;

pub struct Session {
    // Declared first, so that the programs end before the builder gives up its hold on the cache.
    idle_workers: Mutex<Vec<Worker>>,
    pub builder: Builder,
    profile: Profile,
    pub cancel: Cancel,
    /// Held for reading by all work, and for writing by a case that must run alone.
    machine: RwLock<()>,
    started: AtomicUsize,
    ended: AtomicUsize,
}

impl Session {
    pub fn new(builder: Builder, profile: Profile, cancel: Cancel) -> Self {
        let (started, ended) = (AtomicUsize::new(0), AtomicUsize::new(0));
        Self {
            idle_workers: Mutex::default(),
            builder,
            profile,
            cancel,
            machine: RwLock::default(),
            started,
            ended,
        }
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = lock(&self.idle_workers).pop();
        let mut worker = idle.unwrap_or_else(|| Worker::new(&self.cancel));
        let result = work(&mut worker);
        lock(&self.idle_workers).push(worker);
        result
    }

    /// Does some work, and tells whether any other ran beside it.
    pub fn share<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> (T, bool) {
        let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = self.ended.load(Ordering::SeqCst);
        self.started.fetch_add(1, Ordering::SeqCst);
        let result = self.with_worker(work);
        let had_company = self.started.load(Ordering::SeqCst) > ended_before + 1;
        self.ended.fetch_add(1, Ordering::SeqCst);
        (result, had_company)
    }

    /// Builds an entry's solution and its problem's checker and interactor.
    pub fn prepare(&self, entry: &Entry) -> Prepared {
        let problem = match &entry.readiness {
            Readiness::Ready(problem) => problem,
            Readiness::Skipped(_, reason) => return Ok(Err(NotRun(Verdict::Skip, reason.clone()))),
            Readiness::Broken(error) => return Ok(Err(NotRun(Verdict::Je, error.clone()))),
        };
        let programs = self.programs(&entry.solution, problem);
        if self.cancel.is_set() { Err(Cancelled) } else { Ok(programs) }
    }

    pub fn programs(&self, solution: &Solution, problem: &Problem) -> Result<Programs, NotRun> {
        self.with_helpers(self.solution(solution, problem)?, problem)
    }

    pub fn with_helpers(&self, solution: Program, problem: &Problem) -> Result<Programs, NotRun> {
        let helper =
            |source: &Option<Source>| source.as_ref().map(|source| self.helper(source)).transpose();
        Ok(Programs {
            solution,
            checker: helper(&problem.helpers.checker)?,
            interactor: helper(&problem.helpers.interactor)?,
        })
    }

    pub fn solution(&self, solution: &Solution, problem: &Problem) -> Result<Program, NotRun> {
        match &solution.origin {
            Origin::File(source) => self.build(source, self.profile, problem.entry.as_deref()),
            Origin::Command(words) => Program::from_words(words)
                .map_err(|error| NotRun(Verdict::Je, format!("{error:#}"))),
        }
    }

    /// One of a problem's own programs, whose failure to compile is the judge's.
    pub fn helper(&self, source: &Source) -> Result<Program, NotRun> {
        self.build(source, Profile::Contest, None).map_err(|not_run| match not_run {
            NotRun(Verdict::Ce, message) => {
                NotRun(Verdict::Je, format!("{} does not compile:\n{message}", shown(&source.path)))
            }
            NotRun(verdict, reason) => {
                NotRun(verdict, format!("{}: {reason}", shown(&source.path)))
            }
        })
    }

    fn build(
        &self,
        source: &Source,
        profile: Profile,
        entry: Option<&str>,
    ) -> Result<Program, NotRun> {
        match self
            .share(|worker| self.builder.build(source, profile, entry, &mut worker.launcher))
            .0
        {
            Ok(Built::Ready(program)) => Ok(program),
            Ok(Built::Failed(message)) => Err(NotRun(Verdict::Ce, message)),
            Ok(Built::Unavailable(reason)) => Err(NotRun(Verdict::Skip, reason)),
            Err(error) => {
                crate::process::halt_if_interrupted();
                Err(NotRun(Verdict::Je, format!("{error:#}")))
            }
        }
    }

    /// A case that runs out of time beside other work is run again alone, and that run counts.
    pub fn judge(&self, trial: Trial, record: &TimeoutRecord) -> Result<CaseResult, Cancelled> {
        let (result, had_company) = self.share(|worker| judge_case(worker, trial));
        let mut result = result?;
        if result.verdict != Verdict::Tle || !had_company {
            return Ok(result);
        }
        let _alone = (!record.is_settled())
            .then(|| self.machine.write().unwrap_or_else(PoisonError::into_inner));
        if record.is_settled() {
            result.message.push_str(" (not run again alone, as earlier cases were)");
            return Ok(result);
        }
        let result = self.with_worker(|worker| judge_case(worker, trial))?;
        (if result.verdict == Verdict::Tle { &record.confirmed } else { &record.overturned })
            .fetch_add(1, Ordering::Relaxed);
        Ok(result)
    }
}

/// How one solution's timeouts fared when run again alone.
#[derive(Default)]
pub struct TimeoutRecord {
    confirmed: AtomicUsize,
    overturned: AtomicUsize,
}

impl TimeoutRecord {
    /// An endless loop would otherwise cost every case's limit twice, one case at a time.
    fn is_settled(&self) -> bool {
        self.confirmed.load(Ordering::Relaxed) >= 3 && self.overturned.load(Ordering::Relaxed) == 0
    }
}
