//! `judge new`

use anyhow::Result;

use super::exit::Exit;
use crate::commands::new::{Options, start, start_helper};
use crate::commands::open::{Wait, open};
use crate::files::shown;
use crate::model::Role;
use crate::report::console;
use crate::text::words::choose;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The variant is `main` unless it is named
    #[arg(value_name = "PROBLEM[/VARIANT]")]
    target: String,
    /// The language, by extension [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Start from a copy of this variant, which may be another problem's
    #[arg(long, value_name = "[PROBLEM/]VARIANT")]
    from: Option<String>,
    /// Start a checker, interactor, generator or validator instead, in Rust, C++ or Python
    #[arg(long, value_name = "ROLE", conflicts_with = "from", value_parser = parse_role)]
    helper: Option<Role>,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            target: &self.target,
            language: self.lang.as_deref(),
            from: self.from.as_deref(),
        };
        if let Some(role) = self.helper {
            console::print_done("made", &shown(&start_helper(&options, role, &console::note)?));
            return Ok(Exit::Success);
        }
        let solution = start(&options, &console::note)?;
        console::print_done("made", &shown(&solution.path));
        if !solution.has_cases {
            console::note(&format!("give it a case with `judge add {}`", solution.problem));
        }
        open(&Workspace::current()?.config, &solution.path, Wait::UntilItEnds, &console::note);
        Ok(Exit::Success)
    }
}

fn parse_role(word: &str) -> Result<Role, String> {
    choose(word, &Role::ALL.map(|role| (role.name(), role)))
}
