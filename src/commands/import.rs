//! `judge import` and `judge listen`: bring problems in, and open the solution of each.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::users_command::{self, Wait};
use super::{Context, manifest};
use crate::clipboard;
use crate::events::Event;
use crate::import::server::{self, Post};
use crate::import::{Batch, Package, Request, import_copied, import_package, import_path, posted};
use crate::model::CommandStatus;
use crate::outcome::{Imported, Outcome};
use crate::text::escape;
use crate::text::shell::shell_word;

/// The extension drops a problem whose page it cannot read, and its batch then never ends.
const LONGEST_GAP: Duration = Duration::from_secs(60);
/// How often a listener looks whether it has been cancelled.
const PAUSE: Duration = Duration::from_millis(100);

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
        None => Ok(vec![import_copied(request, clipboard::contents())?]),
        Some(path) if path == Path::new("-") => import_path(request, path),
        Some(path) => import_path(request, &context.dir.join(path)),
    };
    import_with(bring_in, options, Wait::UntilItEnds, context).map(Outcome::Imported)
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
    let (port, posts) = server::start(port)?;
    context.events.send(Event::Listening(port));
    let mut received_by_batch = HashMap::new();
    let mut deadline = None;
    let mut has_failed = false;
    loop {
        let mut post = next_post(&posts, deadline, context)?;
        let Some((package, batch)) = read(&mut post, context) else { continue };
        deadline = once.then(|| Instant::now() + LONGEST_GAP);
        let is_complete = batch.is_none_or(|batch| {
            let received = received_by_batch.entry(batch.id).or_insert(0);
            *received += 1;
            *received >= batch.size
        });
        let bring_in = |request: &Request| Ok(vec![import_package(request, package)?]);
        let imported = import_with(bring_in, options, Wait::No, context);
        match &imported {
            Ok(all) => post.answer("200 OK", &all[0].problem.name),
            Err(_) => post.answer("500 Internal Server Error", "it could not be imported"),
        }
        let outcome = imported.map(Outcome::Imported);
        if once && is_complete && !has_failed {
            return outcome;
        }
        has_failed |= context.report_end(outcome, false) != CommandStatus::Success;
        ensure!(!(once && is_complete), "not all of the contest could be imported");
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
fn read(post: &mut Post, context: &Context) -> Option<(Package, Option<Batch>)> {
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
    options: Options,
    wait: Wait,
    context: &Context,
) -> Result<Vec<Imported>> {
    let (workspace, events) = (&context.workspace()?, context.events);
    let language = workspace.config.language_named(options.language)?;
    let cancel = &context.cancel;
    let mut all = bring_in(&Request { workspace, name: options.name, language, events, cancel })?;
    manifest::update(&workspace.root, events);
    let are_several = all.len() > 1;
    for imported in &mut all {
        imported.is_one_of_several = are_several;
        events.send(Event::Imported(imported));
    }
    for Imported { problem, notes, .. } in &all {
        for note in notes {
            events.note(format!("{}: {note}", problem.name));
        }
        if problem.preparation.is_needed() {
            let name = shell_word(&problem.name);
            events.note(format!("nothing has been run; the first `judge test {name}` prepares it"));
        }
    }
    // Several solutions are a package's own, and not for the user to write.
    if let [imported] = &all[..]
        && let [only] = &imported.new_solutions[..]
    {
        users_command::open(&workspace.config, only, wait, events);
    }
    Ok(all)
}
