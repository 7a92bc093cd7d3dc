//! `judge validate`

use anyhow::{Result, ensure};

use super::options::Format;
use super::place;
use crate::build::Profile;
use crate::files::{self, shown};
use crate::inputs::InputSource;
use crate::process::Cancel;
use crate::report::console;
use crate::report::validate::{Validated, print_as_json, print_human};
use crate::session::Session;
use crate::text::words::list;
use crate::workspace::{Settings, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in, else every one]
    problem: Option<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let names = match self.problem.is_some()
            || workspace.problem_around(files::current_dir())?.is_some()
        {
            true => vec![place::problem_name(&workspace, self.problem.as_deref())?],
            false => workspace.problem_names()?,
        };
        let session = place::session(Some(&workspace), Profile::Contest, Cancel::default())?;
        let (mut results, mut errors, mut undescribed) = (Vec::new(), Vec::new(), Vec::new());
        for name in &names {
            match validate(&workspace, &session, name) {
                Ok(Some(result)) => {
                    if self.format == Format::Human {
                        print_human(&result);
                    }
                    results.push(result);
                }
                Ok(None) => undescribed.push(name),
                Err(error) => {
                    errors.push(format!("{error:#}"));
                    console::error(&format!("{error:#}"));
                }
            }
        }
        let example =
            workspace.cases_dir(names.first().map_or("PROBLEM", String::as_str)).join("input.spec");
        ensure!(
            undescribed.len() < names.len(),
            "there is nothing to validate by; write {}, or put a validator beside it",
            shown(&example)
        );
        if !undescribed.is_empty() {
            console::note(&format!("no spec or validator for {}", list(&undescribed, 5)));
        }
        if self.format == Format::Json {
            print_as_json(&results, &errors);
        }
        Ok(if errors.is_empty() {
            results.iter().any(|result| !result.invalid.is_empty()).into()
        } else {
            2
        })
    }
}

fn validate(workspace: &Workspace, session: &Session, name: &str) -> Result<Option<Validated>> {
    let problem = workspace.problem(name, &Settings::default())?;
    let inputs = InputSource::for_checking(session, &problem)?;
    if inputs.spec.is_none() && inputs.validator.is_none() {
        return Ok(None);
    }
    let mut invalid = Vec::new();
    for case in &problem.cases {
        invalid.extend(inputs.check(&case.input)?.map(|complaint| (case.clone(), complaint)));
    }
    Ok(Some(Validated { problem, invalid }))
}
