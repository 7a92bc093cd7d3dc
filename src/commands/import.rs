//! `judge import` and `judge listen`: bring problems in, and open the solution of each.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::users_command::{self, Wait};
use super::{Context, manifest};
use crate::clipboard;
use crate::events::{Event, Events};
use crate::import::{
    Batch, Package, Request, import_copied, import_packages, import_path, listening, posted,
};
use crate::loopback::Post;
use crate::outcome::{Imported, Outcome};
use crate::text::escape;
use crate::text::shell::shell_word;
use crate::text::words::list;
use crate::workspace::Workspace;

/// The extension drops a problem whose page it cannot read, and its batch then never ends.
const LONGEST_GAP: Duration = Duration::from_secs(60);
/// How often a listener looks whether it has been cancelled.
const PAUSE: Duration = Duration::from_millis(100);
/// In the answer to the browser.
const MOST_NAMED: usize = 12;
const INCOMPLETE: &str = "not all of the contest could be imported";

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The problem's name, in place of the one that its source suggests.
    pub name: Option<&'a str>,
    /// The language of the solution that is started.
    pub language: Option<&'a str>,
}

/// With no source it takes the clipboard, and with `-` stdin.
pub fn import(source: Option<&Path>, options: Options, context: &Context) -> Result<Outcome> {
    let bring_in = |request: &Request| match source {
        None => import_copied(request, clipboard::contents()),
        Some(path) if path == Path::new("-") => import_path(request, path),
        Some(path) => import_path(request, &context.dir.join(path)),
    };
    let (workspace, mut all) = import_with(bring_in, options, context)?;
    let are_several = all.len() > 1;
    for (position, imported) in all.iter_mut().enumerate() {
        (imported.position, imported.is_brief) = (position + 1, are_several);
        announce(imported, context.events);
    }
    if !are_several {
        open_solution(&workspace, &all[0], Wait::UntilItEnds, context.events);
    }
    Ok(Outcome::Imported(all))
}

/// Imports each problem that the browser sends, as a run of its own. With `once` it ends after one
/// problem, or one whole contest.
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
        let bring_in = |request: &Request| import_packages(request, packages);
        let (workspace, all) = match import_with(bring_in, options, context) {
            Ok(imported) => imported,
            Err(error) => {
                post.answer("500 Internal Server Error", "it could not be imported");
                if once && is_complete && !has_failed {
                    return Err(error);
                }
                has_failed = true;
                context.report_end(Err(error), false);
                ensure!(!(once && is_complete), INCOMPLETE);
                continue;
            }
        };
        let names: Vec<_> = all.iter().map(|imported| &imported.problem.name).collect();
        post.answer("200 OK", &list(&names, MOST_NAMED));
        open_solution(&workspace, &all[0], Wait::No, context.events);
        let count = all.len();
        for (at, mut imported) in all.into_iter().enumerate() {
            (imported.position, imported.is_brief) = (earlier + at + 1, true);
            announce(&imported, context.events);
            let outcome = Ok(Outcome::Imported(vec![imported]));
            if once && is_complete && !has_failed && at + 1 == count {
                return outcome;
            }
            context.report_end(outcome, false);
        }
        ensure!(!(once && is_complete), INCOMPLETE);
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
            Ok(problem) => return Some(problem),
            Err(flaw) => ("400 Bad Request", format!("{flaw:#}")),
        },
    };
    context.events.note(format!("refused a request: {}", escape::clip(&reason, 200)));
    post.answer(status, &reason);
    None
}

/// The workspace is read anew each time, as it may change while a listener waits.
fn import_with(
    bring_in: impl FnOnce(&Request) -> Result<Vec<Imported>>,
    Options { name, language }: Options,
    context: &Context,
) -> Result<(Workspace, Vec<Imported>)> {
    let (workspace, events) = (context.workspace()?, context.events);
    workspace.config.language_named(language)?;
    let all = bring_in(&Request {
        workspace: &workspace,
        name,
        language,
        events,
        cancel: &context.cancel,
    })?;
    manifest::update(&workspace.root, events);
    Ok((workspace, all))
}

fn announce(imported: &Imported, events: Events) {
    events.send(Event::Imported(imported));
    let Imported { problem, notes, rules, is_brief, .. } = imported;
    // A problem's line names its rules, and its problem.toml has their sentences.
    let rules = rules.iter().filter(|_| !is_brief).map(ToString::to_string);
    for note in rules.chain(notes.clone()) {
        events.note(format!("{}: {note}", problem.name));
    }
    if problem.preparation.is_needed() {
        let name = shell_word(&problem.name);
        events.note(format!("nothing has been run; the first `judge test {name}` prepares it"));
    }
}

fn open_solution(workspace: &Workspace, imported: &Imported, wait: Wait, events: Events) {
    // Several solutions are a package's own, and not for the user to write.
    if let [only] = &imported.new_solutions[..] {
        users_command::open(&workspace.config, only, wait, events);
    }
}
