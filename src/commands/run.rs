//! `judge run`: one solution on the user's own input.

use std::convert::Infallible;
use std::path::Path;

use anyhow::{Context, Result};

use super::compile_failure::require;
use super::{debugger, manifest};
use crate::build::{Profile, Program};
use crate::files::shown;
use crate::model::{Case, Problem};
use crate::process::{self, Cancel};
use crate::session::{AttachedRun, Session};
use crate::text::shell::shell_word;
use crate::text::words::suggest;
use crate::workspace::{Location, OnNote, Settings, Suitability};

pub struct Options<'a> {
    pub target: Option<&'a str>,
    /// The case whose input takes the place of stdin.
    pub case: Option<&'a str>,
    pub cases_dir: Option<&'a Path>,
    pub profile: Profile,
    pub settings: Settings,
}

pub fn run(options: &Options, on_note: OnNote) -> Result<AttachedRun> {
    with_built(options, on_note, Session::run_attached)
}

/// Gives the terminal to a debugger, and so returns only with an error.
pub fn debug(options: &Options, on_note: OnNote) -> Result<Infallible> {
    let debugging = with_built(options, on_note, |session, problem, program, case| {
        debugger::prepare(&session.project.builder, problem, program, case)
    })?;
    let input = options.case.map_or("what you type".to_owned(), |name| format!("case {name}"));
    on_note(&format!("`run` starts it on {input}, and `bt` shows where it has stopped"));
    Err(process::replace_judge_with(&debugging.command, debugging.stack))
        .context("cannot start the debugger")
}

fn with_built<T>(
    options: &Options,
    on_note: OnNote,
    work: impl FnOnce(&Session, &Problem, &Program, Option<&Case>) -> Result<T>,
) -> Result<T> {
    let location = Location::of(options.target)?;
    let solution = location.one_solution(options.target, &|_| Suitability::Good, on_note)?;
    let problem = location.problem_of(&solution, options.cases_dir, &options.settings)?;
    for note in &problem.notes {
        on_note(note);
    }
    let case = match options.case {
        Some(name) => Some(find_case(&problem, name)?),
        None => None,
    };

    if let (Some(case), Some(interactor)) = (case, &problem.helpers.interactor) {
        on_note(&format!(
            "it runs alone on the case's input; `judge test {} --case {}` has it talk with {}",
            shell_word(&solution.name()),
            shell_word(&case.name),
            shown(&interactor.path)
        ));
    }
    let session = Session::new(location.root(), options.profile, Cancel::default())?;
    let built = session.solution(&solution, &problem);
    if let Some(root) = location.root()
        && session.project.builder.has_compiled()
    {
        manifest::update(root, on_note);
    }
    work(&session, &problem, &require(built, &solution)?, case)
}

fn find_case<'a>(problem: &'a Problem, name: &str) -> Result<&'a Case> {
    let bare_name = name.strip_suffix(".in").unwrap_or(name);
    let found = problem.cases.iter().find(|case| case.name == name || case.name == bare_name);
    found.with_context(|| {
        let names: Vec<_> = problem.cases.iter().map(|case| &case.name).collect();
        format!("there is no case `{name}`; {}", suggest(name, &names))
    })
}
