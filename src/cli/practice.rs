//! `judge practice`

use anyhow::Result;

use super::exit::Exit;
use super::options::Format;
use crate::commands::practice::{Practice, begin};
use crate::report::console;
use crate::report::practice::{
    print_begun, print_begun_as_json, print_history, print_history_as_json,
};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Start a fresh attempt at it [default: show the history, and what is due]
    problem: Option<String>,
    /// The attempt's language, by extension [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT", requires = "problem")]
    lang: Option<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let workspace = Workspace::current()?;
        let mut practice = Practice::load(&workspace)?;
        if let Some(note) = &practice.note {
            console::note(note);
        }
        if let Some(problem) = &self.problem {
            let language = workspace.config.language_named(self.lang.as_deref())?;
            let begun = begin(&workspace, &mut practice, problem, language, &console::note)?;
            match self.format {
                Format::Human => print_begun(&begun),
                Format::Json => print_begun_as_json(&begun, &workspace.relative(&begun.path)),
            }
        } else {
            match self.format {
                Format::Human => print_history(&practice),
                Format::Json => print_history_as_json(&practice),
            }
        }
        Ok(Exit::Success)
    }
}
