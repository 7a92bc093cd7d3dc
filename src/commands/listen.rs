//! `judge listen`: imports each problem that the browser sends.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};

use crate::import::server::{self, Post};
use crate::import::{Batch, Imported, Package, Request, import_package, posted};
use crate::workspace::Workspace;

/// The extension drops a problem whose page it cannot read, and its batch then never ends.
const LONGEST_GAP: Duration = Duration::from_secs(60);

pub struct Options<'a> {
    pub port: Option<u16>,
    /// End after one problem, or one whole contest.
    pub once: bool,
    pub language: Option<&'a str>,
}

pub enum News<'a> {
    Listening(u16),
    Refused(&'a str),
    Imported(&'a Workspace, &'a Imported),
    Failed(&'a Error),
}

pub fn listen(options: &Options, on_news: &mut dyn FnMut(News)) -> Result<()> {
    Workspace::current()?.config.language_named(options.language)?;
    let (port, posts) = server::start(options.port)?;
    on_news(News::Listening(port));
    let mut received_by_batch = HashMap::new();
    let mut last_problem: Option<Instant> = None;
    loop {
        let post = match last_problem {
            Some(time) if options.once => {
                posts.recv_timeout(LONGEST_GAP.saturating_sub(time.elapsed())).ok()
            }
            _ => posts.recv().ok(),
        };
        let mut post = post
            .context("the rest of the contest never came; send it again to add what is missing")?;
        let Some((package, batch)) = read(&mut post, on_news) else { continue };
        last_problem = Some(Instant::now());
        match import(package, options, on_news) {
            Ok(name) => post.answer("200 OK", &name),
            Err(error) => {
                on_news(News::Failed(&error));
                post.answer("500 Internal Server Error", "it could not be imported");
            }
        }
        let mut is_complete = true;
        if let Some(batch) = batch {
            let received = received_by_batch.entry(batch.id).or_insert(0);
            *received += 1;
            is_complete = *received >= batch.size;
        }
        if options.once && is_complete {
            return Ok(());
        }
    }
}

/// `None` for a request that has been refused.
fn read(post: &mut Post, on_news: &mut dyn FnMut(News)) -> Option<(Package, Option<Batch>)> {
    let (status, reason) = match &post.body {
        Err(refusal) => refusal.clone(),
        Ok(body) => match posted::read(body) {
            Ok(problem) => return Some(problem),
            Err(flaw) => ("400 Bad Request", format!("{flaw:#}")),
        },
    };
    on_news(News::Refused(&reason));
    post.answer(status, &reason);
    None
}

/// Gives the problem's name. The workspace is read anew, as it may change while we wait.
fn import(package: Package, options: &Options, on_news: &mut dyn FnMut(News)) -> Result<String> {
    let workspace = Workspace::current()?;
    let language = workspace.config.language_named(options.language)?;
    let request = Request { workspace: &workspace, name: None, language, progress: &drop };
    let imported = import_package(&request, package)?;
    on_news(News::Imported(&workspace, &imported));
    Ok(imported.problem.name)
}
