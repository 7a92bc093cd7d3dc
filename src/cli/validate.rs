//! `judge validate`

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::options::Format;
use crate::commands::validate::{Validated, validate};
use crate::report::console;
use crate::report::validate::{print_as_json, print_human};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in, else every one]
    problem: Option<String>,
    /// Take the problem from this folder; no workspace is needed
    #[arg(long, value_name = "DIR", conflicts_with = "problem")]
    cases: Option<PathBuf>,

    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let mut results = Vec::new();
        let mut errors = Vec::new();
        let mut on_result = |result: Result<Validated>| match result {
            Ok(validated) => {
                if self.format == Format::Human {
                    print_human(&validated);
                }
                results.push(validated);
            }
            Err(error) => {
                let message = format!("{error:#}");
                console::error(&message);
                errors.push(message);
            }
        };
        validate(self.problem.as_deref(), self.cases.as_deref(), &mut on_result, &console::note)?;
        if self.format == Format::Json {
            print_as_json(&results, &errors);
        }
        if !errors.is_empty() {
            return Ok(Exit::Error);
        }
        let all_are_valid = results.iter().all(|result| result.invalid.is_empty());
        Ok(if all_are_valid { Exit::Success } else { Exit::SolutionFailed })
    }
}
