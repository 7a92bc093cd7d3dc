//! From a source file to a program that can be run.

use anyhow::Result;

use super::compilation::{BINARY, Compilation, placeholders_of};
use super::project::Project;
use super::registry::support;
use crate::build::{BuildError, BuildResult, Placeholders, Profile, Program, Style};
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
    let mut placeholders = placeholders_of(source)?;
    let mut style = Style::Plain;
    if !language.compile.is_empty() {
        let compilation = Compilation::new(project, source, profile, entry)?;
        let compiled = support(language).compile(&compilation, launcher)?;
        placeholders.set_output(&compiled.dir, BINARY);
        style = compiled.style;
    }

    let mut base = runner(project, &language.run[0], &placeholders)?;
    for (name, value) in support(language).runtime_variables(profile) {
        base = base.with_env(name, value);
    }
    let args = language.run[1..].to_vec();
    Ok(Program { source: Some(source.clone()), profile, style, base, args, placeholders })
}

/// The first word of a `run` command is the built program itself, or a tool.
fn runner(project: &Project, word: &str, placeholders: &Placeholders) -> Result<Command> {
    if word.contains('{') {
        return Ok(Command::new(placeholders.fill(word)));
    }
    Ok(Command::new(project.builder.tools.find(word)?.path))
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
