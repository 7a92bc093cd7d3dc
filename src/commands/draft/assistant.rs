//! The user's own command, which gets a prompt on stdin and prints a reply.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::is_separator;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};

use super::reply;
use crate::build::Placeholders;
use crate::commands::Context;
use crate::events::Activity;
use crate::files;
use crate::model::units::{show_duration, show_size};
use crate::process::{
    Cancelled, Command, Exceeded, Finished, Input, Launcher, Output, ResourceLimits,
};
use crate::text::escape;
use crate::text::shell::shell_word;
use crate::workspace::Workspace;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
const STDERR_LINES: usize = 8;

pub struct Assistant {
    /// As the user would type it.
    pub command_line: String,
    command: Command,
    time_limit: Duration,
}

impl Assistant {
    /// `None` if judge.toml sets none.
    pub fn of(Workspace { config, root, .. }: &Workspace) -> Result<Option<Self>> {
        let mut placeholders = Placeholders::default();
        placeholders.set("root", root);
        // It runs in another folder, so a word that names a file of the workspace becomes its path.
        let located = |word: &String| match root.join(word) {
            path if path.is_file() => path.into_os_string(),
            _ => placeholders.fill(word),
        };
        let Some((name, args)) = config.assistant.split_first() else { return Ok(None) };
        let place = if name.contains(is_separator) { located(name) } else { name.into() };
        let program = files::find_program(&place.to_string_lossy()).with_context(|| {
            format!(
                "cannot find the assistant `{name}`; install it, or mend `assistant` in judge.toml"
            )
        })?;
        let words: Vec<_> = config.assistant.iter().map(|word| shell_word(word)).collect();
        Ok(Some(Self {
            command_line: words.join(" "),
            command: Command::new(program).with_args(args.iter().map(located)),
            time_limit: config.assistant_time_limit.unwrap_or(USUAL_TIME_LIMIT),
        }))
    }

    /// It runs in an empty folder, where an agent that looks around finds no solution.
    pub fn ask(&self, prompt: &str, context: &Context) -> Result<String> {
        context.events.progress(Activity::Asking(&self.command_line));
        let mut launcher = Launcher::new(&context.cancel);
        launcher.deadline = Instant::now().checked_add(self.time_limit);
        let mut reply = tempfile::tempfile()?;
        let finished = match self.run(&mut launcher, prompt, &mut reply) {
            Err(error) if error.is::<Cancelled>() && !context.cancel.is_set() => bail!(
                "the assistant had not ended after {}, and was stopped; if it is only slow, raise \
                 assistant_time_limit in judge.toml",
                show_duration(self.time_limit)
            ),
            finished => finished?,
        };
        ensure!(
            finished.exceeded != Some(Exceeded::Output),
            "the assistant printed over {}, and was stopped; have it print only its reply",
            show_size(reply::LARGEST)
        );
        ensure!(
            finished.succeeded(),
            "the assistant failed with {}; see whether `{}` works by itself{}",
            finished.status,
            self.command_line,
            last_words_of(&finished)
        );
        reply.rewind()?;
        reply::text_of(reply)
    }

    fn run(&self, launcher: &mut Launcher, prompt: &str, reply: &mut File) -> Result<Finished> {
        let path = launcher.private_path("prompt")?;
        fs::write(&path, prompt)?;
        // A local model takes all the cores and memory that there are, so only the deadline holds.
        let limits = ResourceLimits {
            wall: None,
            memory: u64::MAX,
            output: reply::LARGEST,
            file_size: 1 << 40,
            ..ResourceLimits::generous(self.time_limit * 1024)
        };
        // Some agents go by this variable, and not by their real folder.
        let command = self.command.clone().with_env("PWD", launcher.fresh_scratch()?);
        let prompt = File::open(path)?;
        let mut run = launcher.start(&command, Input::File(&prompt), Output::Captured, limits)?;
        io::copy(&mut run, reply)?;
        run.finish()
    }
}

/// Some commands print their errors to stdout.
fn last_words_of(Finished { stdout, stderr, .. }: &Finished) -> String {
    let said = if stderr.bytes.trim_ascii().is_empty() { &stdout.bytes } else { &stderr.bytes };
    let said = escape::without_colour(&String::from_utf8_lossy(said));
    let lines = escape::last_lines(said.as_bytes(), STDERR_LINES);
    lines.iter().map(|line| format!("\n  {line}")).collect::<String>().trim_end().to_owned()
}
