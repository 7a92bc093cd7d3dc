//! `judge test --watch`: one run after another, each ended by the next change.

mod changes;
mod failures;
mod watched;

use std::convert::Infallible;
use std::thread;
use std::time::SystemTime;

use anyhow::{Error, Result};

use super::test::{Options, Outcome, TestRun};
use crate::model::{Event, Reporter};
use crate::process::{Cancel, Cancelled};
use crate::workspace::OnNote;
use changes::Watcher;
use failures::Failures;

/// How one run ended.
pub enum Ending {
    Judged(Outcome),
    /// Something changed before its end.
    Cancelled,
    Failed(Error),
}

pub struct Watch<'a> {
    pub options: &'a Options,
    /// Called as each run starts, for its reporter.
    pub on_start: &'a dyn Fn() -> Box<dyn Reporter>,
    pub on_end: &'a dyn Fn(Ending),
    pub on_note: OnNote<'a>,
}

impl Watch<'_> {
    /// Returns only for a mistake in the first plan. Later mistakes are waited out.
    pub fn run(&self) -> Result<Infallible> {
        let watcher = Watcher::default();
        let mut failures = Failures::default();
        watcher.watch(watched::by_run(&TestRun::plan(self.options)?, self.options));
        loop {
            let cancel = Cancel::default();
            thread::scope(|scope| {
                scope.spawn(|| {
                    watcher.wait_for_change();
                    cancel.set();
                });
                (self.on_end)(match self.judge(&watcher, &mut failures, &cancel) {
                    Ok(outcome) => Ending::Judged(outcome),
                    Err(error) if error.is::<Cancelled>() => Ending::Cancelled,
                    Err(error) => Ending::Failed(error),
                });
            });
            match TestRun::plan(self.options) {
                Ok(run) => watcher.watch(watched::by_run(&run, self.options)),
                // Whatever changes next may be the mend.
                Err(_) => watcher.accept_changes(),
            }
        }
    }

    /// It plans anew, to take in what changed between the last plan and the start of the watch.
    fn judge(
        &self,
        watcher: &Watcher,
        failures: &mut Failures,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let started = SystemTime::now();
        let mut reporter = (self.on_start)();
        let mut run = TestRun::plan(self.options)?;
        failures.put_first(&mut run.plan.entries);
        let session = run.session(cancel.clone())?;
        let mut new_failures = Failures::default();
        let mut observer = |event: &Event| {
            new_failures.note(event);
            reporter.report(event);
        };
        let outcome = run.judge_and_record(&session, &mut observer, self.on_note);
        watcher.add_dependencies(session.project.builder.dependency_paths(), started);
        if outcome.is_ok() {
            *failures = new_failures;
        }
        outcome
    }
}
