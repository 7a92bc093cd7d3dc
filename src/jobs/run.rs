//! `judge run`: one solution on the user's own input.

use std::path::Path;

use anyhow::{Context, Result};

use super::compile_failure::require;
use super::manifest;
use crate::build::Profile;
use crate::model::{Case, Problem};
use crate::process::Cancel;
use crate::session::{AttachedRun, Session};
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
    let location = Location::of(options.target)?;
    let solution = location.one_solution(options.target, &|_| Suitability::Good, on_note)?;
    let problem = location.problem_of(&solution, options.cases_dir, &options.settings)?;
    let case = match options.case {
        Some(name) => Some(find_case(&problem, name)?),
        None => None,
    };

    let session = Session::new(location.root(), options.profile, Cancel::default())?;
    let built = session.solution(&solution, &problem);
    if let Some(root) = location.root()
        && session.project.builder.has_compiled()
    {
        manifest::update(root, on_note);
    }
    session.run_attached(&problem, &require(built, &solution)?, case)
}

fn find_case<'a>(problem: &'a Problem, name: &str) -> Result<&'a Case> {
    let bare_name = name.strip_suffix(".in").unwrap_or(name);
    let found = problem.cases.iter().find(|case| case.name == name || case.name == bare_name);
    found.with_context(|| {
        let names: Vec<_> = problem.cases.iter().map(|case| &case.name).collect();
        format!("there is no case `{name}`; {}", suggest(name, &names))
    })
}
