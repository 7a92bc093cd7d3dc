//! `judge listen`: imports what the browser sends.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Context;
use super::import::{Options, announce, import_with, open_solution};
use super::users_command::Wait;
use crate::events::Event;
use crate::import::{Batch, Package, Request, import_packages, listening, posted};
use crate::loopback::Post;
use crate::outcome::{Imported, Outcome};
use crate::text::escape;
use crate::text::words::list;

/// The extension drops a problem whose page it cannot read, and its batch then never ends.
const LONGEST_GAP: Duration = Duration::from_secs(60);
/// How often a listener looks whether it has been cancelled.
const PAUSE: Duration = Duration::from_millis(100);
/// In the answer to the browser.
const MOST_NAMED: usize = 12;

/// Each problem is a run of its own. With `once` it ends after one problem, or one whole contest.
pub fn listen(
    port: Option<u16>,
    once: bool,
    options: Options,
    context: &Context,
) -> Result<Outcome> {
    context.workspace()?.config.language_named(options.language)?;
    let (port, posts) = listening::start(port)?;
    context.events.send(Event::Listening(port));

    let mut received_by_batch = HashMap::new();
    let (mut deadline, mut has_failed) = (None, false);
    loop {
        let mut post = next_post(&posts, deadline, context)?;
        let Some((packages, batch)) = read(&mut post, context) else { continue };
        deadline = once.then(|| Instant::now() + LONGEST_GAP);
        let (earlier, is_complete) = batch.map_or((0, true), |batch| {
            let received = received_by_batch.entry(batch.id).or_insert(0);
            *received += 1;
            (*received - 1, *received >= batch.size)
        });
        let is_last = once && is_complete;
        let runs = take(&mut post, packages, options, context);
        let count = runs.len();
        for (at, run) in runs.into_iter().enumerate() {
            let outcome = run.map(|imported| {
                Outcome::Imported(vec![announce(imported, earlier + at + 1, true, context.events)])
            });
            if is_last && !has_failed && at + 1 == count {
                return outcome;
            }
            has_failed |= outcome.is_err();
            context.report_end(outcome, false);
        }
        ensure!(!is_last, "not all of the contest could be imported");
    }
}

fn next_post(posts: &Receiver<Post>, deadline: Option<Instant>, context: &Context) -> Result<Post> {
    loop {
        context.stop_if_cancelled()?;
        ensure!(
            deadline.is_none_or(|deadline| Instant::now() < deadline),
            "the rest of the contest never came; send it again to add what is missing"
        );
        if let Ok(post) = posts.recv_timeout(PAUSE) {
            return Ok(post);
        }
    }
}

/// `None` for a request that has been refused.
fn read(post: &mut Post, context: &Context) -> Option<(Vec<Package>, Option<Batch>)> {
    let (status, reason) = match &post.body {
        Err(refusal) => refusal.clone(),
        Ok(body) => match posted::read(body) {
            Ok(problems) => return Some(problems),
            Err(flaw) => ("400 Bad Request", format!("{flaw:#}")),
        },
    };
    context.events.note(format!("refused a request: {}", escape::clip(&reason, 200)));
    post.answer(status, &reason);
    None
}

/// Imports them and answers the browser. Gives each problem, or the one error.
fn take(
    post: &mut Post,
    packages: Vec<Package>,
    options: Options,
    context: &Context,
) -> Vec<Result<Imported>> {
    match import_with(|request: &Request| import_packages(request, packages), options, context) {
        Ok((workspace, all)) => {
            let names: Vec<_> = all.iter().map(|imported| &imported.problem.name).collect();
            post.answer("200 OK", &list(&names, MOST_NAMED));
            open_solution(&workspace, &all[0], Wait::No, context.events);
            all.into_iter().map(Ok).collect()
        }
        Err(error) => {
            post.answer("500 Internal Server Error", "it could not be imported");
            vec![Err(error)]
        }
    }
}
