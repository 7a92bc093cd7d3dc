//! The arguments of `judge add`, and the reading of what is typed.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};

use super::options::formats;
use crate::commands::Context;
use crate::commands::add::{Addition, NewCase};
use crate::files;
use crate::model::units::{GB, show_size};
use crate::outcome::Outcome;
use crate::report::{Format, console};
use crate::text::escape;

const STDIN: &str = "-";
const LARGEST: u64 = GB;
const TYPE_THE_ANSWER: &str = "Type the expected output, then Ctrl-D.";

#[derive(clap::Args)]
pub struct Add {
    /// [default: the problem whose folder you are in, else the most recently edited]
    problem: Option<String>,
    /// The file with the input [default: stdin]
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take the last unconfirmed finding of `check` or `stress`, with its answer if it has one
    #[arg(long, conflicts_with = "input")]
    found: bool,
    /// The file with the expected output, or - for stdin [default: what the reference prints]
    #[arg(short, long, visible_alias = "output", alias = "expected", value_name = "FILE")]
    answer: Option<PathBuf>,
    /// The case's name [default: the next free custom-N, or found-N]
    #[arg(long)]
    name: Option<String>,
    /// Take the problem from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR", conflicts_with = "problem")]
    cases: Option<PathBuf>,
    #[arg(long, default_value = "human", value_parser = formats(&[Format::Events]))]
    pub format: Format,
}

impl Add {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let addition = Addition::prepare(
            self.problem.as_deref(),
            self.cases.as_deref(),
            self.name.as_deref(),
            context,
        )?;
        if self.found {
            let found = addition.found()?;
            let answer = self.answer.as_deref().map(|path| read(path, TYPE_THE_ANSWER));
            return addition.save_found(&found, answer.transpose()?.as_deref(), context);
        }
        // A slip in this path must not cost the input that was typed.
        if let Some(path) = self.answer.as_deref().filter(|path| !is_stdin(path)) {
            path.metadata().with_context(|| files::cannot_read(path))?;
        }
        let input = self.read_input()?;
        let answer = self.read_answer(&addition)?;
        addition.save(NewCase { input, answer, is_typed: self.is_typed() }, context)
    }

    fn input_path(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new(STDIN))
    }

    fn is_typed(&self) -> bool {
        is_stdin(self.input_path()) && io::stdin().is_terminal()
    }

    fn read_input(&self) -> Result<Vec<u8>> {
        let both_are_stdin =
            is_stdin(self.input_path()) && self.answer.as_deref().is_some_and(is_stdin);
        ensure!(
            self.is_typed() || !both_are_stdin,
            "only one of the two can come from stdin; give the other as a file"
        );
        let input = read(self.input_path(), "Type the input, then Ctrl-D on a line of its own.")?;
        let is_meant = !input.is_empty() || self.answer.is_some();
        ensure!(is_meant, "the input is empty; pipe it in, or give --input FILE");
        Ok(input)
    }

    /// `None` if the user gives none.
    fn read_answer(&self, addition: &Addition) -> Result<Option<Vec<u8>>> {
        if let Some(path) = &self.answer {
            return read(path, TYPE_THE_ANSWER).map(Some);
        }
        if !self.is_typed() || addition.problem.interactive {
            return Ok(None);
        }
        let otherwise = match &addition.reference {
            Some(reference) => format!("to ask {}", escape::line(&reference.variant)),
            None => "for none".to_owned(),
        };
        let prompt = format!("Type the expected output, then Ctrl-D; or just Ctrl-D {otherwise}.");
        let typed = read(Path::new(STDIN), &prompt)?;
        Ok(if typed.is_empty() { None } else { Some(typed) })
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new(STDIN)
}

fn read(path: &Path, prompt: &str) -> Result<Vec<u8>> {
    if is_stdin(path) && io::stdin().is_terminal() {
        console::prompt(prompt);
    }
    let source: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(files::open(path)?) };
    let mut bytes = Vec::new();
    source.take(LARGEST + 1).read_to_end(&mut bytes).with_context(|| files::cannot_read(path))?;
    ensure!(
        bytes.len() as u64 <= LARGEST,
        "it is over {}; copy such a file into the problem's folder yourself",
        show_size(LARGEST)
    );
    Ok(bytes)
}
