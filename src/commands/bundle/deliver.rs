//! Takes a bundle to a file, to the user's own command, or to the page to paste it into.
//!
//! It may replace an earlier bundle, but never what the user wrote. A bundle carries no mark, as one
//! with nothing inlined is its source byte for byte. So the cache remembers what was last written
//! to each path.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::subject::ensure_is_written;
use crate::build::{Builder, Placeholders, hash_of};
use crate::commands::users_command;
use crate::files::{self, LARGEST_TEXT};
use crate::model::Problem;
use crate::outcome::{Bundle, Subject};
use crate::text::regex;
use crate::text::url::Url;
use crate::workspace::Workspace;

/// The files and folders in which even an empty file is the user's.
pub fn own_places(problem: &Problem, workspace: Option<&Workspace>) -> Vec<PathBuf> {
    let mut places = vec![problem.dir.join("problem.toml")];
    for case in &problem.cases {
        places.push(case.input.clone());
        places.extend(case.expected.clone());
    }
    if let Some(workspace) = workspace {
        places.push(workspace.root.join("judge.toml"));
        places.extend([workspace.solutions_dir(), workspace.cases_dir("")]);
    }
    places
}

pub fn write(
    bundle: &Bundle,
    path: &Path,
    own_places: &[PathBuf],
    builder: &Builder,
) -> Result<()> {
    let text = &bundle.file.text;
    match fs::metadata(path) {
        // A device or a pipe is written to, not replaced.
        Ok(existing) if !existing.is_file() => {
            return fs::write(path, text).with_context(|| files::cannot_write(path));
        }
        Ok(_) => {
            ensure_replaceable(bundle, path, own_places, builder)?;
            files::replace(path, text)?;
        }
        Err(_) => {
            let is_new = files::create(path, text)?;
            ensure!(
                is_new,
                "{} is a link that leads nowhere; give -o another file",
                files::shown(path)
            );
        }
    }
    // Without the record, the next bundle is only refused this path.
    if let Ok(real_path) = files::real_path(path) {
        let _ = files::replace(&builder.record_path(real_path), hash_of(text).as_bytes());
    }
    Ok(())
}

fn ensure_replaceable(
    bundle: &Bundle,
    path: &Path,
    own_places: &[PathBuf],
    builder: &Builder,
) -> Result<()> {
    let real_path = files::real_path(path).with_context(|| files::cannot_read(path))?;
    let places = own_places.iter().chain(&bundle.file.sources);
    let mut real_places = places.filter_map(|place| files::real_path(place).ok());
    let is_own = real_places.any(|place| real_path.starts_with(place));
    ensure!(!is_own, "{} is your own work; give -o another file", files::shown(path));

    ensure!(
        holds_nothing_to_lose(&real_path, &bundle.file.text, builder),
        "{} is not a bundle as judge wrote it, so it may be your own work; give -o another file, \
         or remove that one first",
        files::shown(path)
    );
    Ok(())
}

fn holds_nothing_to_lose(real_path: &Path, new_text: &[u8], builder: &Builder) -> bool {
    if real_path.metadata().is_ok_and(|file| file.len() > 4 * LARGEST_TEXT) {
        return false;
    }
    let Ok(old_text) = fs::read(real_path) else { return false };
    let last_written = fs::read_to_string(builder.record_path(real_path)).unwrap_or_default();
    old_text.is_empty() || old_text == new_text || hash_of(&old_text) == last_written
}

/// Says what `submit` would lack, so that nobody waits for a proof in vain.
pub fn ensure_can_submit(subject: &Subject) -> Result<()> {
    ensure_is_written(subject)?;
    let (problem, site) = (&subject.problem, &subject.problem.site);
    if site.submit.is_empty() {
        return submit_page(subject)
            .map(drop)
            .context("cannot tell where to submit it; set `url` in its problem.toml");
    }
    // Anything else could pass for one of the command's flags.
    let is_address = problem.url.as_ref().is_some_and(|url| url.starts_with(char::is_alphanumeric));
    ensure!(
        is_address || !site.submit.iter().any(|word| word.contains("{url}")),
        "the `submit` command needs the problem's address; set `url` in its problem.toml"
    );
    Ok(())
}

/// It is the problem's own page on a site that has the form there, or that we do not know.
pub fn submit_page(subject: &Subject) -> Option<String> {
    let address = subject.problem.url.as_ref()?;
    let url = Url::parse(address);
    let path = match (subject.problem.site.name.as_str(), &url.path[..]) {
        ("codeforces", ["problemset", "problem", contest, letter]) => {
            format!("contest/{contest}/submit?submittedProblemIndex={letter}")
        }
        ("codeforces", ["problemset", "gymProblem", contest, letter]) => {
            format!("gym/{contest}/submit?submittedProblemIndex={letter}")
        }
        ("codeforces", [contest @ .., "problem", letter]) if !contest.contains(&"problemset") => {
            format!("{}/submit?submittedProblemIndex={letter}", contest.join("/"))
        }
        ("atcoder", ["contests", contest, "tasks", task]) => {
            format!("contests/{contest}/submit?taskScreenName={task}")
        }
        ("kattis", [.., "problems", _]) => format!("{}/submit", url.path.join("/")),
        ("cses", [place, "task", task]) => format!("{place}/submit/{task}/"),
        // A browser is sent there, so it must be a page of the web.
        _ if regex!("^(?i)https?://").is_match(address) => return Some(address.clone()),
        _ => return (!address.contains(':')).then(|| format!("https://{address}")),
    };
    Some(format!("https://{}/{path}", url.host))
}

/// What the site wants the file to be called.
pub fn file_name(Subject { source, problem, .. }: &Subject) -> String {
    match &problem.site.java_class {
        Some(class) if files::extension_of(&source.path) == "java" => format!("{class}.java"),
        _ => files::name_of(&source.path),
    }
}

pub fn submit(subject: &Subject, bundle: &Bundle, builder: &Builder) -> Result<()> {
    let (problem, site, name) = (&subject.problem, &subject.problem.site, file_name(subject));
    let text = &bundle.file.text;
    let mut placeholders = Placeholders::default();
    placeholders.set("file", builder.lone_file(text, &name, text)?);
    placeholders.set("url", problem.url.as_deref().unwrap_or_default());
    let mut command =
        users_command::of(&site.submit, &placeholders).context("`submit` is empty")?;
    users_command::run(&mut command).context("it may not have been submitted")
}
