//! The arguments of `judge draft`, and its questions to the user.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};

use anyhow::{Context as _, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::commands::Context;
use crate::commands::draft::{self, User, Wanted};
use crate::outcome::Outcome;
use crate::report::console;
use crate::text::words::choose;
use crate::{clipboard, files};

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
        console::ask(question);
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        Ok(["y", "yes"].contains(&&*answer.trim().to_lowercase()))
    }

    fn bring_reply(&self, prompt: &str) -> Result<Option<File>> {
        if !io::stdin().is_terminal() {
            // A pipe has only one.
            if self.has_replied.replace(true) {
                return Ok(None);
            }
            let mend = "there is no reply on stdin; put the prompt to a chat, and pipe its reply \
                into this command with --yes";
            return Ok(Some(read_stdin()?.context(mend)?));
        }
        if self.agrees("Copy the prompt to the clipboard?")? {
            match clipboard::copy(prompt.as_bytes()) {
                Ok(place) => console::note(place),
                Err(_) => console::note("there is no clipboard here; copy it from above"),
            }
        }
        console::prompt("Paste the reply, then Ctrl-D; or copy it, and press just Ctrl-D.");
        // The clipboard's plain text comes last.
        let reply = read_stdin()?.or_else(|| clipboard::contents().last());
        Ok(Some(reply.context("the clipboard is empty or out of reach; paste the reply instead")?))
    }
}

/// `None` if it is empty.
fn read_stdin() -> Result<Option<File>> {
    let mut file = tempfile::tempfile()?;
    let size = io::copy(&mut io::stdin().take(files::LARGEST_TEXT), &mut file)?;
    file.rewind()?;
    Ok((size > 0).then_some(file))
}
