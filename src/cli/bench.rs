//! `judge bench`

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::options::{Format, Jobs, SettingFlags};
use super::place;
use crate::build::Profile;
use crate::files::{self, shown};
use crate::inputs::InputSource;
use crate::jobs::bench::{self, Contender};
use crate::jobs::practice::Practice;
use crate::model::{Readiness, Verdict};
use crate::process::Cancel;
use crate::report::bench::{print_as_json, print_curves, print_ranking};
use crate::report::{console, progress_line};
use crate::text::escape;
use crate::text::escape::shell_word;
use crate::workspace::Planner;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you are in]
    problem: Option<String>,
    /// Also time them on inputs of growing size from input.spec, and name their growth
    #[arg(long)]
    scale: bool,
    /// How many rounds to time [default: from 5 to 21, as fit in 4s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(3..))]
    runs: Option<u16>,
    /// For the inputs of --scale
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let name = place::problem_name(&workspace, self.problem.as_deref())?;
        let problem = Arc::new(workspace.problem(&name, &self.settings.settings())?);
        let picks = workspace.pick(std::slice::from_ref(&name), files::current_dir())?.picks;
        let planner =
            Planner { allows_no_cases: self.scale, ..Planner::new(Some(&workspace), &[]) };
        let mut plan = planner.plan(picks, &|_| Ok((*problem).clone()))?;
        place::print_notes(&plan.notes);
        Practice::load(&workspace)?.set_aside(&mut plan.entries, false);
        if let Some(Readiness::Broken(error)) = plan
            .entries
            .iter()
            .map(|entry| &entry.readiness)
            .find(|readiness| matches!(readiness, Readiness::Broken(_)))
        {
            bail!("{error}");
        }
        let session = place::session(Some(&workspace), Profile::Contest, Cancel::default())?;
        let inputs =
            self.scale.then(|| InputSource::for_checking(&session, &problem)).transpose()?;
        let axis = inputs.as_ref().map(|inputs| {
            let path = shown(&problem.dir.join("input.spec"));
            let spec = inputs.spec.as_ref().with_context(|| {
                format!("--scale draws its inputs from {path}; write that first")
            })?;
            spec.axis().with_context(|| {
                format!("nothing in {path} can grow; give a count a range, like n: 1..=2e5")
            })
        });
        let axis = axis.transpose()?;

        let mut contenders = bench::rank(
            &session,
            &problem,
            &plan.entries,
            self.jobs.count(),
            self.runs.map(usize::from),
            &progress_line(),
        )?;
        if self.format == Format::Human && !problem.cases.is_empty() {
            print_ranking(&problem, &contenders);
        }
        let exit_code = explain_failures(&contenders);
        ensure!(
            exit_code > 0 || contenders.iter().any(|contender| contender.programs.is_some()),
            "no variant of {name} could be timed"
        );
        for contender in contenders.iter_mut() {
            if let (Some(inputs), Some(axis), Some(programs)) = (&inputs, axis, &contender.programs)
            {
                let (variant, show) = (&contender.entry.solution.variant, progress_line());
                contender.curve = Some(bench::curve(inputs, programs, axis, self.seed, &|size| {
                    show(format!("{variant}, {size}"))
                })?);
            }
        }
        match (self.format, axis) {
            (Format::Json, _) => print_as_json(&problem, &contenders, axis, exit_code == 0),
            (Format::Human, Some(axis)) => print_curves(&problem, &contenders, axis),
            (Format::Human, None) => {}
        }
        Ok(exit_code)
    }
}

/// Gives the exit code.
fn explain_failures(contenders: &[Contender]) -> u8 {
    let failed = || contenders.iter().filter(|contender| !contender.result.ok);
    for Contender { entry, result, .. } in failed() {
        match result.message.as_ref().filter(|_| result.verdict == Verdict::Je) {
            Some(message) => console::error(&escape::without_colour(message)),
            None => console::note(&format!(
                "`judge test {}` shows why it gets {}",
                shell_word(&entry.solution.name()),
                result.verdict
            )),
        }
    }
    failed()
        .map(|contender| if contender.result.verdict == Verdict::Je { 2 } else { 1 })
        .max()
        .unwrap_or(0)
}
