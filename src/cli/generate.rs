//! `judge gen`

use std::io::IsTerminal;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::options::{Format, Seed};
use super::place;
use crate::build::Profile;
use crate::files::shown;
use crate::inputs::{InputSource, Reply, ask};
use crate::jobs::stress::sizes;
use crate::judging::{Programs, TempCase};
use crate::process::Cancel;
use crate::report::{console, print_json};
use crate::spec;
use crate::text::escape;
use crate::workspace::store;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Size {
    /// A few items, to read by eye
    Small,
    /// At the limits, to find a TLE
    Max,
}

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in]
    problem: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[arg(long, default_value = "small", ignore_case = true)]
    size: Size,
    /// How many inputs to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// Save them as cases, with the reference's answers, instead of printing them
    #[arg(long)]
    save: bool,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let problem = place::problem(&workspace, self.problem.as_deref())?;
        let session = place::session(Some(&workspace), Profile::Contest, Cancel::default())?;
        let mut inputs = InputSource::for_making(&session, &problem)?;
        if self.size == Size::Max {
            ensure!(
                inputs.spec.is_some(),
                "a generator knows no sizes; for --size max, write {}",
                shown(&problem.dir.join("input.spec"))
            );
            inputs.generator = None;
        }
        let reference = if self.save && !problem.interactive {
            workspace.reference(&problem, None)?
        } else {
            None
        };
        let reference = reference
            .map(|reference| place::reference_program(&session, &reference, &problem))
            .transpose()?
            .map(Programs::alone);
        if self.save
            && reference.is_none()
            && !problem.interactive
            && problem.helpers.checker.is_none()
        {
            console::note(
                "there is no reference, so no answers are saved; add a variant named `brute`, or set `reference`",
            );
        }

        let (seed, mut made) = (self.seed.get(), Vec::new());
        // Only a validator or a reference needs the input as a file.
        let mut draft = (self.save || inputs.validator.is_some())
            .then(|| TempCase::new(&problem))
            .transpose()?;
        if !self.seed.is_given() && self.format == Format::Human {
            console::note(&format!("seed {seed}"));
        }
        for number in 0..self.count {
            let seed = seed.wrapping_add(number);
            let size = match self.size {
                Size::Small => sizes::small(seed),
                Size::Max if number == 0 => spec::Size::Largest,
                Size::Max => spec::Size::LargeAndOdd,
            };
            let text = match &mut draft {
                Some(draft) => inputs.make_valid(draft, seed, size)?.text,
                None => inputs.make(seed, size)?.text,
            };
            let Some(draft) = draft.as_mut().filter(|_| self.save) else {
                match self.format {
                    Format::Human => print_input(&text, number),
                    Format::Json => made.push(String::from_utf8_lossy(&text).into_owned()),
                }
                continue;
            };
            match reference
                .as_ref()
                .map(|reference| ask(&session, &problem, reference, draft))
                .transpose()?
            {
                Some(Reply::Crashed(result)) => bail!(
                    "the reference gets {} on the input of seed {seed}, which is not saved: {}",
                    result.verdict,
                    result.message
                ),
                Some(Reply::TooLarge(verdict)) => console::note(&format!(
                    "the reference gets {verdict}, so this input is saved with no answer"
                )),
                Some(Reply::Answered) | None => {}
            }
            let prefix = if self.size == Size::Max { "max" } else { "gen" };
            let path =
                store::save_numbered(&problem.dir, prefix, &text, draft.answer()?.as_deref())?;
            match self.format {
                Format::Human => place::print_saved(&path, draft.case.expected.is_some()),
                Format::Json => made.push(workspace.relative(&path)),
            }
        }
        if self.format == Format::Json {
            print_json(
                true,
                json!({"problem": problem.name, "seed": seed, (if self.save { "saved" } else { "inputs" }): made}),
            );
        }
        Ok(0)
    }
}

/// Byte for byte, but for a terminal, where inputs are set apart and a generator sends no escape codes.
fn print_input(text: &[u8], number: u64) {
    match std::io::stdout().is_terminal() {
        true => console::print(&format!(
            "{}{}",
            if number > 0 { "\n" } else { "" },
            escape::lines(text)
        )),
        false => console::print_raw(text),
    }
}
