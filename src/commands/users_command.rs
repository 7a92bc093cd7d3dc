//! Runs a command from judge.toml that is the user's own tool: with no shell, and no limits.

use std::process::{Child, Command};

use anyhow::{Context, Result, ensure};

use crate::build::Placeholders;
use crate::{files, process};

/// `None` where there are no words. What it prints goes to stderr, as stdout may be for JSON.
pub fn of(words: &[String], placeholders: &Placeholders) -> Option<Command> {
    let (program, arguments) = words.split_first()?;
    let program = placeholders.fill(program);
    // Windows would look only for an .exe, and `code` is a .cmd.
    let found = program.to_str().filter(|_| cfg!(windows)).and_then(files::find_program);
    let mut command = Command::new(found.map_or(program, Into::into));
    process::let_outlive_judge(&mut command);
    command.args(arguments.iter().map(|word| placeholders.fill(word))).stdout(std::io::stderr());
    Some(command)
}

pub fn start(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = start(command)?.wait()?;
    ensure!(status.success(), "{} ended with {status}", command.get_program().display());
    Ok(())
}
