//! The arguments of `judge draft`, and its questions to the user.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, Write};

use anyhow::{Context as _, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::commands::Context;
use crate::commands::draft::{self, User, Wanted};
use crate::outcome::Outcome;
use crate::report::console;
use crate::text::words::choose;
use crate::{clipboard, files};

/// A terminal that has been closed gives Ctrl-D for ever.
const MOST_WAITS: usize = 5;

#[derive(clap::Args)]
pub struct Draft {
    /// It needs a statement
    problem: String,
    /// What to write
    #[arg(value_name = "WHAT", value_parser = wanted())]
    wanted: Wanted,
    /// Send the statement and run the reply without asking
    #[arg(short, long)]
    yes: bool,
    /// The language to ask for, by extension [default: py, if Python is installed]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
}

fn wanted() -> impl TypedValueParser<Value = Wanted> {
    PossibleValuesParser::new(Wanted::ALL.map(Wanted::name))
        .try_map(|word| choose(&word, &Wanted::ALL.map(|each| (each.name(), each))))
}

impl Draft {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let Self { problem, wanted, yes, lang } = self;
        let options = draft::Options { problem, wanted: *wanted, language: lang.as_deref() };
        draft::draft(
            &options,
            &AtStdin { always_agrees: *yes, has_replied: Cell::new(false) },
            context,
        )
    }
}

struct AtStdin {
    always_agrees: bool,
    has_replied: Cell<bool>,
}

impl User for AtStdin {
    fn agrees(&self, question: &str) -> Result<bool> {
        if self.always_agrees {
            return Ok(true);
        }
        ensure!(
            io::stdin().is_terminal() && io::stderr().is_terminal(),
            "there is no terminal to ask you on, so nothing was run; give --yes to go ahead"
        );
        Ok(ask(question)?.1 == Some(true))
    }

    fn bring_reply(&self, prompt: &str) -> Result<Option<File>> {
        let has_replied = self.has_replied.replace(true);
        if !io::stdin().is_terminal() {
            let mend = "there is no reply on stdin; put the prompt to a chat, and pipe its reply \
                into this command with --yes";
            // A pipe has only one.
            return (!has_replied).then(|| read_stdin("")?.context(mend)).transpose();
        }
        let chat = if has_replied { "the same chat" } else { "a chat" };
        let question = format!("Copy this prompt, to paste into {chat}?");
        // Unasked, it leaves the clipboard alone.
        match if self.always_agrees { (String::new(), Some(false)) } else { ask(&question)? } {
            (_, Some(true)) => console::note(
                clipboard::copy(prompt.as_bytes())
                    .unwrap_or("there is no clipboard; copy it by hand"),
            ),
            (_, Some(false)) => {}
            // The user has been quicker.
            (first_line, None) => {
                console::prompt("That starts the reply; end it with Enter and Ctrl-D.");
                return read_stdin(&first_line);
            }
        }
        for _ in 0..MOST_WAITS {
            console::prompt(
                "Paste the reply, then Enter and Ctrl-D; or copy it, and press just Ctrl-D.",
            );
            if let Some(reply) = read_stdin("")?.or_else(|| on_clipboard(prompt)) {
                return Ok(Some(reply));
            }
            console::note("the clipboard has no reply");
        }
        Ok(None)
    }
}

/// The line that was typed, and whether it means yes, if it is an answer at all.
fn ask(question: &str) -> Result<(String, Option<bool>)> {
    console::ask(question);
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let meaning = match &*line.trim().to_lowercase() {
        "y" | "yes" => Some(true),
        "" | "n" | "no" => Some(false),
        _ => None,
    };
    Ok((line, meaning))
}

/// `start` has been read already. `None` if it is all blank.
fn read_stdin(start: &str) -> Result<Option<File>> {
    let mut bytes = Vec::from(start);
    io::stdin().take(files::LARGEST_TEXT).read_to_end(&mut bytes)?;
    if bytes.trim_ascii().is_empty() {
        return Ok(None);
    }
    let mut file = tempfile::tempfile()?;
    file.write_all(&bytes).and_then(|()| file.rewind())?;
    Ok(Some(file))
}

/// Its plain text, which comes last, unless that is still the prompt.
fn on_clipboard(prompt: &str) -> Option<File> {
    let mut file = clipboard::contents().last()?;
    let text = files::bytes_of(file.try_clone().ok()?).unwrap_or_default();
    file.rewind().ok()?;
    (text.trim_ascii() != prompt.trim().as_bytes()).then_some(file)
}
