//! What becomes of one page, in a workspace of its own.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use judge::commands::{Context, import};
use judge::events::Events;
use judge::outcome::{Imported, ImportedSample, Outcome};
use judge::{Cancel, Guessed, Spec};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::shape;
use crate::solutions::{self, Trial};

#[derive(Default)]
pub struct Page {
    pub name: String,
    pub reading: Reading,
    pub import_time: Duration,
    pub unmet: Vec<String>,
    pub trial: Option<Trial>,
}

/// What is kept for the next run.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct Reading {
    /// Why it was not imported.
    pub error: Option<String>,
    /// The lines of problem.toml, without comments.
    pub settings: Vec<String>,
    pub spec: Option<String>,
    pub is_complete: bool,
    /// `None` unless the statement gives a shape to compare with.
    pub from_samples: Option<Guess>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Guess {
    Right,
    Wrong,
    Open,
}

impl Page {
    pub fn survey(path: &Path, with_solutions: bool) -> Result<Self> {
        let workspace = tempfile::tempdir()?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        let started = Instant::now();
        let imported = import(path, workspace.path());
        let mut page = Self { name, import_time: started.elapsed(), ..Self::default() };
        let imported = match imported {
            Ok(imported) => imported,
            Err(error) => {
                page.reading.error = Some(error.root_cause().to_string());
                return Ok(page);
            }
        };

        let (problem, reading) = (&imported.problem, &mut page.reading);
        let settings = fs::read_to_string(problem.dir.join("problem.toml")).unwrap_or_default();
        reading.settings =
            settings.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect();
        reading.spec = imported.new_spec;
        if let Some(text) = &reading.spec {
            let spec = Spec::parse_only("input.spec", text)?;
            page.unmet = spec.unmet().into_iter().map(str::to_owned).collect();
            reading.is_complete = page.unmet.is_empty();
            if let Some(statement) = &problem.statement
                && spec.guessed() != Guessed::AllBounds
                && let Some(stated) = shape::of(&spec, &fs::read_to_string(statement)?)
            {
                reading.from_samples = Some(guess(&imported.samples, stated)?);
            }
        }
        let accepted = path.with_extension("");
        if with_solutions && accepted.is_dir() && !problem.interactive {
            let context = context(workspace.path());
            page.trial =
                Some(solutions::try_out(&accepted, problem, reading.is_complete, &context)?);
        }
        Ok(page)
    }
}

/// Into a new workspace in `dir`.
fn import(path: &Path, dir: &Path) -> Result<Imported> {
    for folder in ["cases", "solutions"] {
        fs::create_dir(dir.join(folder))?;
    }
    let options = import::Options { name: Some("p"), language: Some("py") };
    match import::import(Some(path), options, &context(dir))? {
        Outcome::Imported(mut all) if all.len() == 1 => Ok(all.remove(0)),
        _ => bail!("it is not one problem"),
    }
}

fn context(dir: &Path) -> Context<'_> {
    Context { dir, cancel: Cancel::default(), events: Events::IGNORED }
}

/// Imports just the samples, as Competitive Companion sends them.
fn guess(samples: &[ImportedSample], stated_shape: String) -> Result<Guess> {
    let test = |sample: &ImportedSample| {
        let output = String::from_utf8_lossy(sample.answer.as_deref().unwrap_or_default());
        json!({"input": String::from_utf8_lossy(&sample.input), "output": output})
    };
    let workspace = tempfile::tempdir()?;
    let sent = workspace.path().join("sent.json");
    let tests: Vec<_> = samples.iter().map(test).collect();
    fs::write(&sent, json!({"name": "P", "tests": tests}).to_string())?;
    let Some(text) = import(&sent, workspace.path())?.new_spec else { return Ok(Guess::Open) };
    let is_same = shape::of(&Spec::parse_only("the guess", &text)?, "") == Some(stated_shape);
    Ok(if is_same { Guess::Right } else { Guess::Wrong })
}
