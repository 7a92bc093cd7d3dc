//! Judges many solutions on many cases side by side, and reports them in a stable order.

mod session;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Instant;

pub use session::{NotRun, Prepared, Session, TimeoutRecord};

use crate::judging::{Programs, Trial};
use crate::model::{
    Case, CaseResult, Entry, Event, Readiness, Reporter, SolutionResult, Summary, Tally, Verdict,
};
use crate::process::Cancelled;
use crate::sync::lock;

#[derive(Clone, Copy)]
pub struct Options {
    pub jobs: usize,
    /// Stop at the first unexpected failure, in the order of the report.
    pub fail_fast: bool,
}

/// Runs `work` on `jobs` threads, of which the caller's is one.
pub fn in_parallel(jobs: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..jobs {
            // With fewer threads than asked for, the work only takes longer.
            let _ = thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}

/// The work in the order in which it starts and is reported. Each holds its entry's index.
enum Step<'a> {
    Build(usize),
    Case(usize, &'a Case),
    End(usize),
}

enum Done<'a> {
    Nothing,
    Case(&'a Entry, Box<CaseResult>),
    End(&'a Entry, Option<NotRun>),
}

pub fn run(
    session: &Session,
    entries: &[Entry],
    options: Options,
    reporter: &mut dyn Reporter,
) -> Result<Summary, Cancelled> {
    run_prepared(session, entries, options, &|entry| session.prepare(entry), reporter)
}

/// The same, for programs that `prepare` builds in a way of its own.
pub fn run_prepared(
    session: &Session,
    entries: &[Entry],
    options: Options,
    prepare: &(dyn Fn(&Entry) -> Prepared + Sync),
    reporter: &mut dyn Reporter,
) -> Result<Summary, Cancelled> {
    let started = Instant::now();
    reporter.report(Event::Started(entries));
    // All builds go first, so that few cases are timed beside a compiler.
    let mut steps: Vec<_> = (0..entries.len()).map(Step::Build).collect();
    for (at, entry) in entries.iter().enumerate() {
        steps.extend(entry.cases().iter().map(|case| Step::Case(at, case)).chain([Step::End(at)]));
    }
    let states: Vec<(OnceLock<_>, TimeoutRecord)> =
        entries.iter().map(|_| Default::default()).collect();
    let prepared = |at: usize| -> Result<&Result<Programs, NotRun>, Cancelled> {
        states[at].0.get_or_init(|| prepare(&entries[at])).as_ref().map_err(|_| Cancelled)
    };
    let order = Mutex::new(Order {
        reporter,
        options,
        next: 0,
        waiting: BTreeMap::new(),
        tally: Tally::default(),
        summary: Summary::default(),
        stopped: false,
    });

    let take = |step: &Step| {
        Ok(match *step {
            Step::Build(at) => {
                lock(&order).reporter.report(Event::Building(&entries[at]));
                prepared(at).map(|_| Done::Nothing)?
            }
            Step::Case(at, case) => match (prepared(at)?, &entries[at].readiness) {
                (Ok(programs), Readiness::Ready(problem)) => Done::Case(
                    &entries[at],
                    Box::new(session.judge(Trial::new(problem, programs, case), &states[at].1)?),
                ),
                (Err(NotRun(Verdict::Skip, reason)), _) => Done::Case(
                    &entries[at],
                    Box::new(CaseResult::new(&case.name, Verdict::Skip, reason)),
                ),
                _ => Done::Nothing,
            },
            Step::End(at) => Done::End(&entries[at], prepared(at)?.as_ref().err().cloned()),
        })
    };
    let next = AtomicUsize::new(0);
    let most_useful = entries.iter().map(|entry| entry.cases().len().max(1)).sum();
    in_parallel(options.jobs.min(most_useful), || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(Ok::<_, Cancelled>(done)) = steps.get(index).map(take) else { return };
            if !lock(&order).add(index, done) {
                return session.cancel.set();
            }
        }
    });

    let mut order = lock(&order);
    if order.stopped {
        session.cancel.clear();
    }
    if !order.stopped && order.next < steps.len() {
        return Err(Cancelled);
    }
    let summary = Summary { elapsed: started.elapsed(), ..order.summary.clone() };
    order.reporter.report(Event::Finished(&summary));
    Ok(summary)
}

/// Holds finished steps back until all before them have been reported.
struct Order<'a, 'r> {
    reporter: &'r mut dyn Reporter,
    options: Options,
    next: usize,
    waiting: BTreeMap<usize, Done<'a>>,
    tally: Tally,
    summary: Summary,
    stopped: bool,
}

impl<'a> Order<'a, '_> {
    /// False once the run is to stop.
    fn add(&mut self, index: usize, done: Done<'a>) -> bool {
        if let Done::Case(entry, _) = done {
            self.reporter.report(Event::Advanced(entry));
        }
        self.waiting.insert(index, done);
        while let Some(done) = self.waiting.remove(&self.next).filter(|_| !self.stopped) {
            self.next += 1;
            match done {
                Done::Nothing => {}
                Done::Case(entry, result) => {
                    self.tally.add(&result);
                    self.reporter.report(Event::Case(entry, &result));
                    let is_unexpected = result.verdict == Verdict::Je
                        || (result.verdict.is_failure() && !entry.expectation.is_failure());
                    if self.options.fail_fast && is_unexpected {
                        self.end(entry, None);
                    }
                }
                Done::End(entry, not_run) => self.end(entry, not_run),
            }
        }
        !self.stopped
    }

    fn end(&mut self, entry: &Entry, not_run: Option<NotRun>) {
        let tally = std::mem::take(&mut self.tally);
        let result = match not_run {
            Some(NotRun(verdict, message)) => SolutionResult::not_run(entry, verdict, message),
            None => SolutionResult::from_cases(entry, tally),
        };
        self.summary.add(&result);
        self.reporter.report(Event::Solution(entry, &result));
        self.stopped = self.options.fail_fast && !result.ok;
    }
}
