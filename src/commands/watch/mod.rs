//! `judge test --watch`: one run after another, each ended by the next change.

mod changes;
mod watched;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::thread;
use std::time::SystemTime;

use anyhow::Result;

use super::Context;
use super::test::{Options, TestRun};
use crate::events::Event;
use crate::model::{Entry, Readiness};
use crate::outcome::{Outcome, Tested};
use changes::Watcher;

/// The solutions that failed in the last run, each with its failing cases.
type Failures = HashMap<String, HashSet<String>>;

/// Ends only when it is cancelled, or for a mistake in the first plan. Later mistakes are waited out.
pub fn watch(options: &Options, context: &Context) -> Result<Outcome> {
    let watcher = Watcher::default();
    let mut failures = Failures::new();
    watcher.watch(watched::by_run(&TestRun::prepare(options, context)?, options));
    loop {
        let one_run = Context { cancel: context.cancel.child(), ..context.clone() };
        thread::scope(|scope| {
            scope.spawn(|| {
                watcher.wait_for_change(&context.cancel);
                one_run.cancel.set();
            });
            let tested = judge(options, &one_run, &watcher, &failures);
            if let Ok(tested) = &tested {
                failures = failures_in(tested);
            }
            watcher.end_run();
            one_run.report_end(tested.map(Outcome::Tested), false);
        });
        context.stop_if_cancelled()?;
        // What a preparation writes must not count as a change, so it comes before the watch.
        match TestRun::prepare(options, context) {
            Ok(run) => watcher.watch(watched::by_run(&run, options)),
            // Whatever changes next may be the mend.
            Err(_) => watcher.accept_changes(),
        }
    }
}

/// It plans anew, to take in what changed between the last plan and the start of the watch.
fn judge(
    options: &Options,
    context: &Context,
    watcher: &Watcher,
    failures: &Failures,
) -> Result<Tested> {
    let started = SystemTime::now();
    context.events.send(Event::Watching);
    let mut run = TestRun::prepare(options, context)?;
    put_first(failures, &mut run.plan.entries);
    let session = context.session(run.location.root(), options.profile)?;
    let tested = run.judge_and_record(&session, context.events);
    watcher.add_dependencies(session.project.builder.dependency_paths(), started);
    tested
}

fn failures_in(tested: &Tested) -> Failures {
    let mut failures = Failures::new();
    for (entry, result) in tested.results.iter().filter(|(_, result)| !result.ok) {
        let failing = result.tally.cases.iter().filter(|case| case.verdict.is_failure());
        failures.insert(entry.solution.name(), failing.map(|case| case.name.clone()).collect());
    }
    failures
}

fn put_first(failures: &Failures, entries: &mut [Entry]) {
    entries.sort_by_cached_key(|entry| !failures.contains_key(&entry.solution.name()));
    for entry in entries {
        if let Some(failing) = failures.get(&entry.solution.name())
            && let Readiness::Ready(problem) = &mut entry.readiness
        {
            Arc::make_mut(problem).cases.sort_by_key(|case| !failing.contains(&case.name));
        }
    }
}
