//! Runs a command from judge.toml that is the user's own tool, like an editor or a submitter: with
//! no shell, and no limits.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::build::Placeholders;
use crate::events::Events;
use crate::workspace::Config;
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

fn start(command: &mut Command) -> Result<Child> {
    command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = start(command)?.wait()?;
    ensure!(status.success(), "{} ended with {status}", command.get_program().display());
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Wait {
    /// It has the terminal meanwhile, so it may be an editor that runs there.
    UntilItEnds,
    No,
}

/// Hands a new solution to the `open` command. It is there whatever becomes of that, so a
/// failure is only a note.
pub fn open(config: &Config, source: &Path, wait: Wait, events: Events) {
    let mut placeholders = Placeholders::default();
    placeholders.set("source", source);
    let Some(mut command) = of(&config.open, &placeholders) else { return };
    let outcome = match wait {
        Wait::UntilItEnds => run(&mut command),
        Wait::No => start(command.stdin(Stdio::null())).map(|mut child| {
            std::thread::spawn(move || child.wait());
        }),
    };
    if let Err(error) = outcome {
        events.note(format!("{error:#}; see `open` in judge.toml"));
    }
}
