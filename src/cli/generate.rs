//! `judge gen`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::exit::Exit;
use super::options::{Format, Seed};
use crate::commands::generate::{Made, Options, generate};
use crate::report::{console, print_json};
use crate::text::escape;
use crate::workspace::Location;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Size {
    /// A few items, to read by eye
    Small,
    /// At the limits, to find a TLE
    Max,
}

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in, else the most recently edited]
    problem: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[arg(long, default_value = "small", ignore_case = true)]
    size: Size,
    /// How many inputs to make
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// Save them as cases, with the reference's answers, instead of printing them
    #[arg(long)]
    save: bool,
    /// Take the problem from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR", conflicts_with = "problem")]
    cases: Option<PathBuf>,

    #[arg(long, default_value = "human")]
    format: Format,
    /// Arguments for the generator, in place of `generator_args`; the seed follows them
    #[arg(last = true, value_name = "ARGS")]
    generator_args: Vec<String>,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let location = Location::of(None)?;
        let mut problem =
            location.one_problem(self.problem.as_deref(), self.cases.as_deref(), &console::note)?;
        if !self.generator_args.is_empty() {
            let has_generator = problem.helpers.generator.is_some() && self.size == Size::Small;
            ensure!(
                has_generator,
                "only a generator takes arguments, and these inputs come from input.spec"
            );
            problem.generator_args.clone_from(&self.generator_args);
        }
        let seed = self.seed.get();
        let options =
            Options { seed, count: self.count, largest: self.size == Size::Max, save: self.save };

        let mut is_first = true;
        let mut for_json = Vec::new();
        let mut on_made = |made: Made| {
            if is_first && !self.seed.is_given() && self.format == Format::Human {
                console::note(&format!("seed {seed}"));
            }
            match self.format {
                Format::Human => print(&made, is_first),
                Format::Json => for_json.push(match made {
                    Made::Input(text) => String::from_utf8_lossy(&text).into_owned(),
                    Made::Saved { path, .. } => location.relative(&path),
                }),
            }
            is_first = false;
        };
        generate(&location, &problem, &options, &mut on_made, &console::note)?;
        if self.format == Format::Json {
            let key = if self.save { "saved" } else { "inputs" };
            print_json(true, json!({"problem": problem.name, "seed": seed, key: for_json}));
        }
        Ok(Exit::Success)
    }
}

/// On a terminal, inputs are set apart and a generator's escape codes have no effect.
fn print(made: &Made, is_first: bool) {
    match made {
        Made::Saved { path, has_answer } => console::print_saved(path, *has_answer),
        Made::Input(text) if std::io::stdout().is_terminal() => {
            let gap = if is_first { "" } else { "\n" };
            console::print(&format!("{gap}{}", escape::lines(text)));
        }
        Made::Input(text) => console::print_raw(text),
    }
}
