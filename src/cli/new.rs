//! `judge new`

use anyhow::Result;

use super::exit::Exit;
use crate::files::shown;
use crate::jobs::new::{Options, start};
use crate::report::console;

#[derive(clap::Args)]
pub struct Args {
    /// The variant is `main` unless it is named
    #[arg(value_name = "PROBLEM[/VARIANT]")]
    target: String,
    /// The language, by extension [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Start from a copy of this variant instead of the template
    #[arg(long, value_name = "VARIANT")]
    from: Option<String>,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            target: &self.target,
            language: self.lang.as_deref(),
            from: self.from.as_deref(),
        };
        let solution = start(&options, &console::note)?;
        console::print_done("made", &shown(&solution.path));
        if !solution.has_cases {
            console::note(&format!("give it a case with `judge add {}`", solution.problem));
        }
        Ok(Exit::Success)
    }
}
