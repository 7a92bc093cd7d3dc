//! `judge validate`: checks stored inputs against the spec and the validator.

use anyhow::{Result, ensure};

use super::inputs::{InputSource, InvalidInput};
use crate::build::Profile;
use crate::files::{self, shown};
use crate::model::Problem;
use crate::process::Cancel;
use crate::session::Session;
use crate::text::words::list;
use crate::workspace::{OnNote, Settings, Workspace};

pub struct Validated {
    pub problem: Problem,
    /// With the names of their cases.
    pub invalid: Vec<(String, InvalidInput)>,
}

/// Without a word, it takes the problem that the user stands in, else every one. An error in one
/// problem goes to `on_result`, and the others are still checked.
pub fn validate(
    word: Option<&str>,
    on_result: &mut dyn FnMut(Result<Validated>),
    on_note: OnNote,
) -> Result<()> {
    let workspace = Workspace::current()?;
    let is_one_problem =
        word.is_some() || workspace.problem_around(files::current_dir())?.is_some();
    let names = if is_one_problem {
        vec![workspace.problem_name(word, on_note)?]
    } else {
        workspace.problem_names()?
    };
    let session = Session::new(Some(&workspace.root), Profile::Contest, Cancel::default())?;
    let mut undescribed = Vec::new();
    for name in &names {
        match workspace.problem(name, &Settings::default()) {
            Ok(problem) if problem.spec.is_none() && problem.helpers.validator.is_none() => {
                undescribed.push(name);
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

    let example = workspace.cases_dir(names.first().map_or("PROBLEM", String::as_str));
    ensure!(
        undescribed.len() < names.len(),
        "there is nothing to validate by; write {}, or put a validator beside it",
        shown(&example.join("input.spec"))
    );
    if !undescribed.is_empty() {
        on_note(&format!("no spec or validator for {}", list(&undescribed, 5)));
    }
    Ok(())
}

fn validate_problem(session: &Session, problem: Problem) -> Result<Validated> {
    let inputs = InputSource::for_checking(session, &problem)?;
    let mut invalid = Vec::new();
    for case in &problem.cases {
        if let Some(input) = inputs.check(&case.input)? {
            invalid.push((case.name.clone(), input));
        }
    }
    Ok(Validated { problem, invalid })
}
