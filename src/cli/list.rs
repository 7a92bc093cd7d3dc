//! `judge list`

use anyhow::Result;

use super::exit::Exit;
use super::options::Format;
use crate::commands::list::list;
use crate::report::console;
use crate::report::list::{print_as_json, print_human};

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant, or a glob of those [default: everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let problems = list(&self.targets, &console::note)?;
        let ok = problems.iter().all(|listed| listed.errors().is_empty());
        match self.format {
            Format::Json => print_as_json(&problems, ok),
            Format::Human if problems.is_empty() => console::note("there are no problems yet"),
            Format::Human => print_human(&problems),
        }
        Ok(if ok { Exit::Success } else { Exit::Error })
    }
}
