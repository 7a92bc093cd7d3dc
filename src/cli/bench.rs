//! `judge bench`

use anyhow::Result;

use super::exit::Exit;
use super::options::{Format, Jobs, SettingFlags};
use crate::commands::bench::{Bench, Options};
use crate::report::bench::{print_as_json, print_curves, print_failures, print_ranking};
use crate::report::{console, progress_line};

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
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            problem: self.problem.as_deref(),
            scale: self.scale,
            rounds: self.runs.map(usize::from),
            seed: self.seed,
            jobs: self.jobs.count(),
            settings: self.settings.settings(),
        };
        let bench = Bench::prepare(&options, &console::note)?;
        let problem = &bench.problem;
        let mut contenders = bench.rank(&progress_line(), &console::note)?;
        if self.format == Format::Human && !problem.cases.is_empty() {
            print_ranking(problem, &contenders);
        }
        print_failures(&contenders);
        let failures = contenders.iter().filter(|contender| !contender.result.ok);
        let exit = failures.map(|contender| Exit::of_failure(contender.result.verdict)).max();
        let exit = exit.unwrap_or(Exit::Success);

        bench.measure_curves(&mut contenders, &progress_line())?;
        if self.format == Format::Json {
            print_as_json(problem, &contenders, bench.axis.as_ref(), exit == Exit::Success);
        } else if let Some(axis) = &bench.axis {
            print_curves(problem, &contenders, axis);
        }
        Ok(exit)
    }
}
