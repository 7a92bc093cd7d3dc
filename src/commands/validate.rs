//! `judge validate`: checks stored inputs against the spec and the validator.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Context;
use crate::build::Profile;
use crate::events::Event;
use crate::files::shown;
use crate::model::{Problem, Role};
use crate::outcome::{InvalidInput, Outcome, Validated};
use crate::search::Inputs;
use crate::session::Session;
use crate::text::words::list;
use crate::workspace::Settings;

/// Without a word, it takes the problem that the user stands in, else every one. After an error in
/// one problem, the others are still checked.
pub fn validate(
    word: Option<&str>,
    cases_dir: Option<&Path>,
    context: &Context,
) -> Result<Outcome> {
    let events = context.events;
    let location = context.location(None)?;
    let problems: Vec<_> = match location.workspace() {
        Some(workspace)
            if word.is_none()
                && cases_dir.is_none()
                && workspace.problem_around(context.dir)?.is_none() =>
        {
            let names = workspace.problem_names()?;
            names.iter().map(|name| workspace.problem(name, &Settings::default())).collect()
        }
        _ => vec![Ok(location.one_problem(word, cases_dir, events)?)],
    };
    let session = context.session(location.root(), Profile::Contest)?;
    let count = problems.len();
    let mut undescribed = Vec::new();
    let (mut results, mut errors) = (Vec::new(), Vec::new());
    for problem in problems {
        let result = match problem {
            Ok(problem)
                if problem.spec.is_none() && problem.helper_or_draft(Role::Validator).is_none() =>
            {
                undescribed.push(problem);
                continue;
            }
            Ok(problem) => {
                events.notes(&problem.notes);
                validate_problem(&session, &problem)
            }
            Err(error) => Err(error),
        };
        context.stop_if_cancelled()?;
        match result.map_err(|error| format!("{error:#}")) {
            Ok(validated) => {
                events.send(Event::Validated(&validated));
                results.push(validated);
            }
            Err(message) => {
                events.send(Event::Error(&message));
                errors.push(message);
            }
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
        events.note(format!("no spec or validator for {}", list(&names, 5)));
    }
    Ok(Outcome::Validated { results, errors })
}

fn validate_problem(session: &Session, problem: &Problem) -> Result<Validated> {
    let inputs = Inputs::for_checking(session, problem)?;
    let mut rejected = Vec::new();
    let mut checked = 0;
    for case in problem.cases.iter().filter(|case| !case.rules.is_transcript) {
        checked += 1;
        rejected.extend(inputs.check(case)?);
    }
    let (invalid, unsure) = rejected.into_iter().partition(InvalidInput::is_certain);
    Ok(Validated { problem: problem.name.clone(), checked, invalid, unsure })
}
