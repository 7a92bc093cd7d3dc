//! What commands do with the workspace that the user stands in.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;

use super::options::Format;
use crate::build::{Builder, Profile, Program, manifest, rust};
use crate::files;
use crate::model::{Problem, Solution, Verdict};
use crate::process::Cancel;
use crate::report::{compiler_message, console, print_json, style};
use crate::session::{NotRun, Session};
use crate::text::escape;
use crate::workspace::{Settings, Workspace};

pub fn find() -> Result<Option<Workspace>> {
    Workspace::above(files::current_dir())
}

pub const NO_WORKSPACE: &str = "there is no workspace here: no folder at or above this one holds cases/ and solutions/; \
     make one with `judge init`, or judge one file with `judge test FILE --cases DIR`";

pub fn workspace() -> Result<Workspace> {
    find()?.context(NO_WORKSPACE)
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

pub fn print_saved(input: &Path, has_answer: bool) {
    let answer = if has_answer { " and .out" } else { ", with no expected output" };
    console::print_done("saved", &(files::shown(input) + answer));
}

/// The problem that a word names, else the one whose folder the user stands in.
pub fn problem_name(workspace: &Workspace, word: Option<&str>) -> Result<String> {
    let Some(word) = word else {
        return workspace
            .problem_around(files::current_dir())?
            .context("name a problem; `judge list` shows them");
    };
    let by_path = Some(Path::new(word))
        .filter(|path| word.contains(['/', '.']) && path.exists())
        .map(files::locate);
    if let Some(name) = by_path.map(|path| workspace.problem_around(&path?)).transpose()?.flatten()
    {
        return Ok(name);
    }
    let mut notes = Vec::new();
    workspace.find_problem(word.trim_end_matches('/'), &mut notes).inspect(|_| print_notes(&notes))
}

/// The same problem, loaded with no setting overridden.
pub fn problem(workspace: &Workspace, word: Option<&str>) -> Result<Problem> {
    workspace.problem(&problem_name(workspace, word)?, &Settings::default())
}

pub fn reference_program(
    session: &Session,
    reference: &Solution,
    problem: &Problem,
) -> Result<Program> {
    let built = session.solution(reference, problem).map_err(anyhow::Error::from);
    built.with_context(|| format!("the reference, {}, cannot be run", reference.name()))
}

/// Keeps solutions/Cargo.toml in step. Judging does not depend on it, so trouble is only a note.
pub fn list_binaries(workspace: &Workspace) {
    let dir = workspace.solutions_dir();
    if !dir.join("Cargo.toml").is_file() {
        return;
    }
    if let Err(error) =
        workspace.all_solutions().and_then(|solutions| manifest::list_binaries(&dir, &solutions))
    {
        console::note(&format!("{error:#}"));
    }
}

/// For a command that cannot go on without the program: CE is exit code 1, all else an error.
pub fn give_up(solution: &Solution, not_run: NotRun, format: Format) -> Result<u8> {
    let NotRun(verdict @ Verdict::Ce, message) = not_run else { return Err(not_run.into()) };
    if format == Format::Json {
        let (problem, variant) = (&solution.problem, &solution.variant);
        print_json(
            false,
            json!({"problem": problem, "solution": variant, "verdict": "CE", "message": escape::without_colour(&message)}),
        );
    }
    let name = escape::line(solution.name());
    console::print_to_stderr(&format!(
        "{}  {name}\n\n{}\n",
        style::paint(style::of_verdict(verdict), verdict),
        compiler_message(&message, false)
    ));
    Ok(1)
}
