//! `judge test --watch`: one run after another, each ended by the next change.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::thread;
use std::time::SystemTime;

use anyhow::Result;

use super::test::Args;
use crate::jobs::watch::{Watch, put_first};
use crate::process::{Cancel, Cancelled};
use crate::report::console;

pub fn run(args: &Args) -> Result<u8> {
    let (watch, mut failures) = (Watch::default(), HashSet::new());
    // A mistake in the command itself ends it at once. Later ones are waited out.
    let mut planned = Ok(args.plan()?);
    loop {
        match &planned {
            Ok(round) => watch.reset(round.here.workspace(), &round.plan.entries, args.last),
            Err(_) => watch.refresh(),
        }
        watch.add_folder(args.cases.as_deref());
        // The first plan only told what to watch. What came between it and the stamps is in this one.
        planned = planned.and_then(|_| args.plan());
        if std::io::stdout().is_terminal() {
            console::print_raw(b"\x1b[H\x1b[2J");
        }
        let (cancel, started) = (Cancel::default(), SystemTime::now());
        thread::scope(|scope| {
            scope.spawn(|| {
                watch.wait_for_change();
                cancel.set();
            });
            let judged = planned.and_then(|mut round| {
                put_first(&failures, &mut round.plan.entries);
                let session = args.session(&round, cancel.clone())?;
                let judged = args.judge(&round, &session);
                watch.add_dependencies(session.builder.files_read(), started);
                judged
            });
            match judged {
                Ok(judged) => failures = judged.failures,
                Err(error) if error.is::<Cancelled>() => {
                    return console::note("something changed, so this run is cancelled");
                }
                Err(error) => console::error(&format!("{error:#}")),
            }
            console::prompt("watching for changes; Ctrl-C ends it");
        });
        planned = args.plan();
    }
}
