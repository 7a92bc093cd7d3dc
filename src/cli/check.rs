//! `judge check`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::exit::Exit;
use super::options::{Build, Format, Jobs, Seed, SettingFlags};
use crate::commands::bundle;
use crate::commands::check::{Check, Options, Step, has_run_anything};
use crate::model::units::parse_duration;
use crate::report::check::CheckReport;
use crate::report::{Rerun, console, progress_line};

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// About how long to search, like 30s or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "10s")]
    duration: Duration,
    /// The online judge that the bundle is for [default: by the problem's url]
    #[arg(long = "for", value_name = "JUDGE")]
    site: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    /// Take the problem from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let started = Instant::now();
        let options = Options {
            subject: bundle::Options {
                target: self.target.as_deref(),
                site: self.site.as_deref(),
                cases_dir: self.cases.as_deref(),
                settings: self.settings.settings(),
            },
            duration: self.duration,
            seed: self.seed.get(),
            jobs: self.jobs.count(),
        };
        let mut check = Check::prepare(&options, &console::note)?;
        let flags = self.settings.rerun_flags(self.cases.as_deref(), &Build { debug: false });
        let mut report =
            CheckReport { seed: options.seed, rerun: Rerun { flags }, results: Vec::new() };
        let is_human = self.format == Format::Human;
        if is_human {
            report.print_title(&check);
        }
        for step in Step::ALL {
            let result = check.run(step, &progress_line());
            if is_human {
                report.print_step(&check, step, &result);
            }
            report.results.push((step, result));
        }
        report.print_errors();
        match self.format {
            Format::Human => report.print_summary(started.elapsed()),
            Format::Json => report.print_json(&check, started.elapsed()),
        }
        Ok(match report.failure() {
            Some((_, result)) => Exit::of_failure(result.verdict),
            None if has_run_anything(&report.results) => Exit::Success,
            None => Exit::Error,
        })
    }
}
