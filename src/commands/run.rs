//! `judge run`: one solution on the user's own input.

use std::path::Path;

use anyhow::{Context as _, Result};

use super::context::require_built;
use super::{Context, debugger, manifest};
use crate::build::{Profile, Program};
use crate::files::shown;
use crate::model::{Case, Problem};
use crate::outcome::Outcome;
use crate::process;
use crate::session::{OneTest, Session};
use crate::text::shell::shell_word;
use crate::text::words::suggest;
use crate::workspace::{Settings, Suitability, found};

pub struct Options<'a> {
    pub target: Option<&'a str>,
    /// The case whose input takes the place of stdin.
    pub case: Option<&'a str>,
    /// Only this test of that case. It counts from 1.
    pub test: Option<usize>,
    pub cases_dir: Option<&'a Path>,
    pub profile: Profile,
    pub settings: Settings,
}

pub fn run(options: &Options, context: &Context) -> Result<Outcome> {
    with_built(options, context, Session::run_attached).map(Outcome::Ran)
}

/// Gives the terminal to a debugger, and so returns only with an error.
pub fn debug(options: &Options, stops: &[u32], context: &Context) -> Result<Outcome> {
    let debugging = with_built(options, context, |session, problem, program, case| {
        debugger::prepare(&session.project.builder, problem, program, case, stops)
    })?;
    let input = options.case.map_or("what you type".to_owned(), |name| format!("case {name}"));
    context.events.note(match debugging.start {
        Some(word) => format!("`{word}` starts it on {input}, and `bt` shows where it has stopped"),
        None => format!("it runs on {input}; `next`, `p NAME` and `continue` go on from a stop"),
    });
    Err(process::replace_judge_with(&debugging.command, debugging.stack))
        .context("cannot start the debugger")
}

fn with_built<T>(
    options: &Options,
    context: &Context,
    work: impl FnOnce(&Session, &Problem, &Program, Option<&Case>) -> Result<T>,
) -> Result<T> {
    let events = context.events;
    let location = context.location(options.target)?;
    let solution = location.one_solution(options.target, &|_| Suitability::Good, events)?;
    let problem = location.problem_of(&solution, options.cases_dir, &options.settings)?;
    events.notes(&problem.notes);
    let case = match options.case {
        Some(name) => Some(find_case(&problem, name)?),
        None => None,
    };
    let alone = match case.as_ref().zip(options.test) {
        Some((whole, number)) => Some(OneTest::of(&problem, whole, number)?.case(None)?),
        None => None,
    };
    let case = alone.as_ref().map(|alone| alone.case.clone()).or(case);

    if let (Some(case), Some(interactor)) = (&case, &problem.helpers.interactor) {
        events.note(format!(
            "it runs alone on the case's input; `judge test {} --case {}` has it talk with {}",
            shell_word(&solution.name()),
            shell_word(&case.name),
            shown(&interactor.path)
        ));
    }
    let session = context.session(location.root(), options.profile)?;
    let built = session.solution(&solution, &problem);
    if let Some(root) = location.root()
        && session.project.builder.has_compiled()
    {
        manifest::update(root, events);
    }
    work(&session, &problem, &require_built(built, &solution)?, case.as_ref())
}

fn find_case(problem: &Problem, name: &str) -> Result<Case> {
    let bare_name = name.strip_suffix(".in").unwrap_or(name);
    let stored = problem.cases.iter().find(|case| case.name == name || case.name == bare_name);
    stored.cloned().or_else(|| found::case_for(problem, name)).with_context(|| {
        if found::is_meant_by(problem, name) {
            return found::NONE.to_owned();
        }
        let names: Vec<_> = problem.cases.iter().map(|case| &case.name).collect();
        format!("there is no case `{name}`; {}", suggest(name, &names))
    })
}
