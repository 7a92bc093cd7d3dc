//! Finds a problem's checker, interactor, generator and validator among its files.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::cases::is_companion;
use super::config::Config;
use crate::files::{self, shown};
use crate::model::{Helpers, Source};

pub fn find(paths: &[PathBuf], config: &Config) -> Result<Helpers> {
    Ok(Helpers {
        checker: find_judging("checker", paths, config)?,
        interactor: find_judging("interactor", paths, config)?,
        generator: find_one("generator", paths, config)?,
        validator: find_one("validator", paths, config)?,
    })
}

fn named<'a>(role: &str, paths: &'a [PathBuf]) -> impl Iterator<Item = &'a PathBuf> {
    paths.iter().filter(move |path| files::stem_of(path).eq_ignore_ascii_case(role))
}

fn find_one(role: &str, paths: &[PathBuf], config: &Config) -> Result<Option<Source>> {
    let mut sources = named(role, paths).filter_map(|path| config.source(path));
    let Some(first) = sources.next() else { return Ok(None) };
    if let Some(second) = sources.next() {
        let both = format!("{} and {}", shown(&first.path), shown(&second.path));
        bail!("both {both} could be the {role}; remove or rename one");
    }
    Ok(Some(first))
}

/// Judging without a helper that is there could turn its WA into an AC.
fn find_judging(role: &str, paths: &[PathBuf], config: &Config) -> Result<Option<Source>> {
    let source = find_one(role, paths, config)?;
    if source.is_none()
        && let Some(path) = named(role, paths).find(|path| !is_companion(path))
    {
        bail!(
            "{} is in no known language; give the {role}'s source, or add its language to \
             judge.toml",
            shown(path)
        );
    }
    // An empty script ends with code 0, which accepts every output.
    if let Some(Source { path, .. }) = &source {
        let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
        ensure!(!is_empty, "{} is empty; write the {role}, or remove the file", shown(path));
    }
    Ok(source)
}
