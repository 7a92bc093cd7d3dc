//! What commands do with the workspace that the user stands in.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::build::{Builder, Profile, manifest, rust};
use crate::files;
use crate::model::{Problem, Solution, Verdict};
use crate::process::Cancel;
use crate::report::{compiler_message, console, style};
use crate::schedule::{NotRun, Session};
use crate::workspace::{Config, Settings, Workspace, no_problem, problem_in};

pub fn find() -> Result<Option<Workspace>> {
    Workspace::above(files::current_dir())
}

pub fn workspace() -> Result<Workspace> {
    find()?.context(
        "there is no workspace here: no folder at or above this one holds cases/ and solutions/; \
         make those two, or judge one file with `judge test FILE --cases DIR`",
    )
}

pub fn session(workspace: Option<&Workspace>, profile: Profile, cancel: Cancel) -> Result<Session> {
    Ok(Session::new(
        Builder::new(rust::Setup::new(workspace.map(Workspace::solutions_dir).as_deref()))?,
        profile,
        cancel,
    ))
}

pub fn print_notes(notes: &[String]) {
    notes.iter().for_each(|note| console::note(note));
}

/// The solution that a command for just one takes: the most recently edited that the target fits.
pub fn one_solution(workspace: &Workspace, target: Option<&String>) -> Result<Solution> {
    let mut picks =
        workspace.pick(target.map_or(&[], std::slice::from_ref), files::current_dir())?.latest(target.is_some())?;
    print_notes(&picks.notes);
    Ok(picks.picks.remove(0).solution)
}

/// The same with its problem. Any file will do here, also one that belongs to no problem.
pub fn one_with_problem(
    found: Option<&Workspace>,
    config: &Config,
    target: Option<&String>,
    cases: Option<&Path>,
    flags: &Settings,
) -> Result<(Solution, Problem)> {
    let solution = match (found, target.map(Path::new).filter(|path| path.is_file())) {
        (Some(workspace), None) => one_solution(workspace, target)?,
        (None, None) => one_solution(&workspace()?, target)?,
        (_, Some(file)) => found
            .and_then(|workspace| workspace.solution_at(file).ok())
            .map_or_else(|| config.loose_solution(file, ""), Ok)?,
    };
    let problem = match (cases, found) {
        (Some(dir), _) => problem_in(dir, config, flags)?,
        (None, Some(workspace)) if !solution.problem.is_empty() => workspace.problem(&solution.problem, flags)?,
        (None, _) => no_problem(config, flags)?,
    };
    Ok((solution, problem))
}

/// Keeps solutions/Cargo.toml in step. Judging does not depend on it, so trouble is only a note.
pub fn list_binaries(workspace: &Workspace) {
    let dir = workspace.solutions_dir();
    if !dir.join("Cargo.toml").is_file() {
        return;
    }
    if let Err(error) = workspace.all_solutions().and_then(|solutions| manifest::list_binaries(&dir, &solutions)) {
        console::note(&format!("{error:#}"));
    }
}

/// For a command that cannot go on without the program: CE is exit code 1, all else an error.
pub fn give_up(solution: &Solution, NotRun(verdict, message): NotRun) -> Result<u8> {
    if verdict != Verdict::Ce {
        return Err(anyhow!(style::plain(&message)));
    }
    let name = crate::text::escape::line(solution.name());
    console::print_to_stderr(&format!(
        "{}  {name}\n\n{}\n",
        style::paint(style::of_verdict(verdict), verdict),
        compiler_message(&message, false)
    ));
    Ok(1)
}
