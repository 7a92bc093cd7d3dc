//! From a source file to a program that can be run.

use anyhow::Result;

use super::compilation::{BINARY, Compilation, placeholders_of};
use super::project::Project;
use super::registry::support;
use super::warnings;
use crate::build::{BuildError, BuildResult, Placeholders, Profile, Program};
use crate::files;
use crate::model::{Language, Source};
use crate::process::{Command, Launcher};

/// Compiles only if something has changed. `entry` is the method to call in a function-style
/// solution.
pub fn build(
    project: &Project,
    source: &Source,
    profile: Profile,
    entry: Option<&str>,
    launcher: &mut Launcher,
) -> BuildResult<Program> {
    let language = &source.language;
    if let Some(reason) = missing_tool(language) {
        return Err(BuildError::Unavailable(reason));
    }
    if let Some(dir) = language.include.iter().find(|dir| !dir.is_dir()) {
        return Err(BuildError::Judge(format!(
            "there is no folder {}; mend `include` under [languages.{}] in judge.toml",
            files::shown(dir),
            language.name
        )));
    }
    let placeholders = placeholders_of(project, source)?;
    let mut program =
        Program { source: Some(source.clone()), profile, placeholders, ..Program::default() };
    if !language.compile.is_empty() {
        let compilation = Compilation::new(project, source, profile, entry)?;
        let compiled = support(language).compile(&compilation, launcher)?;
        program.placeholders.set_output(&compiled.dir, BINARY);
        program.style = compiled.style;
        program.warnings = warnings::of_build(&compiled.dir, &source.path, support(language));
    }

    // HackerRank's stubs write their answer to the file that this names.
    program.base = runner(project, &language.run[0], &program.placeholders)?
        .with_env("OUTPUT_PATH", "/dev/stdout");
    for (name, value) in support(language).runtime_variables(profile) {
        program.base = program.base.with_env(name, value);
    }
    if language.is_interpreted() {
        program.args = language.added_flags(profile.is_debug());
    }
    program.args.extend_from_slice(&language.run[1..]);
    support(language).adjust(&mut program, project);
    Ok(program)
}

/// The first word of a `run` command is the built program itself, or a tool.
fn runner(project: &Project, word: &str, placeholders: &Placeholders) -> Result<Command> {
    if word.contains('{') {
        return Ok(project.command(placeholders.fill(word)));
    }
    Ok(project.command(project.builder.tools.find(word)?.path))
}

/// Why a language's programs cannot be run here, if they cannot.
pub fn missing_tool(language: &Language) -> Option<String> {
    let mut tools = language.compile.first().into_iter().chain(language.run.first());
    let missing = tools.find(|name| !name.contains('{') && files::find_program(name).is_none())?;
    Some(format!(
        "`{missing}` is not installed; install it, or set [languages.{}] in judge.toml",
        language.name
    ))
}
