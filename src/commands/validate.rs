//! `judge validate`: checks stored inputs against the spec and the validator.

use std::path::Path;

use anyhow::{Result, ensure};

use super::inputs::{InputSource, InvalidInput};
use crate::build::Profile;
use crate::files::{self, shown};
use crate::model::Problem;
use crate::process::Cancel;
use crate::session::Session;
use crate::text::words::list;
use crate::workspace::{Location, OnNote, Settings};

pub struct Validated {
    pub problem: Problem,
    /// How many inputs were checked. A transcript is none.
    pub checked: usize,
    /// With the names of their cases.
    pub invalid: Vec<(String, InvalidInput)>,
}

/// Without a word, it takes the problem that the user stands in, else every one. An error in one
/// problem goes to `on_result`, and the others are still checked.
pub fn validate(
    word: Option<&str>,
    cases_dir: Option<&Path>,
    on_result: &mut dyn FnMut(Result<Validated>),
    on_note: OnNote,
) -> Result<()> {
    let location = Location::of(None)?;
    let problems: Vec<_> = match location.workspace() {
        Some(workspace)
            if word.is_none()
                && cases_dir.is_none()
                && workspace.problem_around(files::current_dir())?.is_none() =>
        {
            let names = workspace.problem_names()?;
            names.iter().map(|name| workspace.problem(name, &Settings::default())).collect()
        }
        _ => vec![Ok(location.one_problem(word, cases_dir, on_note)?)],
    };
    let session = Session::new(location.root(), Profile::Contest, Cancel::default())?;
    let count = problems.len();
    let mut undescribed = Vec::new();
    for problem in problems {
        match problem {
            Ok(problem) if problem.spec.is_none() && problem.helpers.validator.is_none() => {
                undescribed.push(problem);
            }
            Ok(problem) => {
                for note in &problem.notes {
                    on_note(note);
                }
                on_result(validate_problem(&session, problem));
            }
            Err(error) => on_result(Err(error)),
        }
    }

    let example = undescribed.first().map_or(Path::new("cases/PROBLEM"), |problem| &problem.dir);
    ensure!(
        undescribed.len() < count,
        "there is nothing to validate by; write {}, or put a validator beside it",
        shown(&example.join("input.spec"))
    );
    if !undescribed.is_empty() {
        let names: Vec<_> = undescribed.iter().map(|problem| &problem.name).collect();
        on_note(&format!("no spec or validator for {}", list(&names, 5)));
    }
    Ok(())
}

fn validate_problem(session: &Session, problem: Problem) -> Result<Validated> {
    let inputs = InputSource::for_checking(session, &problem)?;
    let mut invalid = Vec::new();
    let mut checked = 0;
    for case in problem.cases.iter().filter(|case| !case.rules.is_transcript) {
        checked += 1;
        if let Some(input) = inputs.check(case)? {
            invalid.push((case.name.clone(), input));
        }
    }
    Ok(Validated { problem, checked, invalid })
}
