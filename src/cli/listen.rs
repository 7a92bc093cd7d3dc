//! `judge listen`

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::options::Format;
use super::{import, place};
use crate::jobs::import::listen::{Post, listen};
use crate::jobs::import::{Package, Request, companion, import_package};
use crate::report::console;

/// The extension drops a problem whose page it cannot read, and its batch then never ends.
const LONGEST_GAP: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// [default: the first free one that Competitive Companion sends to]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// The language of the solutions that are started [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// With json, one document a problem
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        place::workspace()?.config.language_named(self.lang.as_deref())?;
        let (port, posts) = listen(self.port)?;
        console::print_to_stderr(&format!(
            "listening on 127.0.0.1:{port}; click Competitive Companion's + in the browser\n"
        ));
        let (mut received, mut exit_code, mut last_problem) = (HashMap::new(), 0, None::<Instant>);
        loop {
            let post = match last_problem.filter(|_| self.once) {
                Some(time) => posts.recv_timeout(LONGEST_GAP.saturating_sub(time.elapsed())).ok(),
                None => posts.recv().ok(),
            };
            let Some(mut post) = post else {
                bail!("the rest of the contest never came; send it again to add what is missing")
            };
            let Some((package, batch)) = read(&mut post) else { continue };
            last_problem = Some(Instant::now());
            match self.import(package) {
                Ok(name) => post.answer("200 OK", &name),
                Err(error) => {
                    console::error(&format!("{error:#}"));
                    post.answer("500 Internal Server Error", "it could not be imported");
                    exit_code = 2;
                }
            }
            let is_complete = batch.is_none_or(|batch| {
                *received.entry(batch.id).and_modify(|count| *count += 1).or_insert(1) >= batch.size
            });
            if self.once && is_complete {
                return Ok(exit_code);
            }
        }
    }

    /// The workspace is read anew each time, as it may change while we wait.
    fn import(&self, package: Package) -> Result<String> {
        let workspace = place::workspace()?;
        let language = workspace.config.language_named(self.lang.as_deref())?;
        let imported = import_package(
            &Request { workspace: &workspace, name: None, language, progress: &drop },
            package,
        )?;
        import::report(&workspace, &imported, self.format)?;
        Ok(imported.problem.name)
    }
}

/// `None` for a request that has been refused.
fn read(post: &mut Post) -> Option<(Package, Option<companion::Batch>)> {
    let body = post.body.as_deref().map_err(Clone::clone);
    let problem = body.and_then(|body| {
        companion::read(body).map_err(|flaw| ("400 Bad Request", format!("{flaw:#}")))
    });
    problem
        .inspect_err(|(status, reason)| {
            console::note(&format!(
                "refused a request: {}",
                crate::text::escape::clip(reason, 200)
            ));
            post.answer(status, reason);
        })
        .ok()
}
