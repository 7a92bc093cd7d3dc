//! `judge stress`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::options::{Build, Format, Jobs, Seed, SettingFlags};
use crate::commands::stress::{Observer, Options, SearchOptions, stress};
use crate::model::units::parse_duration;
use crate::report::stress::{StressReport, print_invalid_sample, progress_line};
use crate::report::{Rerun, console};
use crate::spec::Extent;

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_DURATION: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// The solution to trust [default: `reference` in problem.toml, else the variant `brute`]
    #[arg(long, value_name = "VARIANT")]
    against: Option<String>,
    /// How many inputs to try [default: 1000, or as many as fit in 15s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// How long to search, like 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Give the reference no count or length more than about this
    #[arg(long, value_name = "N")]
    max_length: Option<u64>,
    /// Give the reference no other number larger than about this
    #[arg(long, value_name = "N")]
    max_number: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    /// Take input.spec from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = Options {
            target: self.target.as_deref(),
            against: self.against.as_deref(),
            cases_dir: self.cases.as_deref(),
            profile: self.build.profile(),
            settings: self.settings.settings(),
            search: self.search_options(),
        };
        let outcome = {
            // The progress line goes at the end of this block.
            let on_progress = &progress_line();
            let on_invalid_sample = &print_invalid_sample;
            stress(&options, &Observer { on_note: &console::note, on_invalid_sample, on_progress })?
        };

        let rerun = Rerun { flags: self.settings.rerun_flags(self.cases.as_deref(), &self.build) };
        let report = StressReport { outcome: &outcome, seed: options.search.seed, rerun };
        match self.format {
            Format::Human => report.print_human(),
            Format::Json => report.print_json(),
        }
        report.print_notes();
        if outcome.finding.is_some() {
            return Ok(Exit::of_failure(outcome.verdict()));
        }
        if self.has_default_length() && outcome.stats.runs < DEFAULT_RUNS {
            console::note(
                "the default 15 s ran out before the 1000 inputs did; \
                 --duration 2m searches longer",
            );
        }
        Ok(Exit::Success)
    }

    fn has_default_length(&self) -> bool {
        self.runs.is_none() && self.duration.is_none()
    }

    fn search_options(&self) -> SearchOptions {
        // Extents count from the least value, which is most often 1.
        let extent = |most: Option<u64>| most.map_or(u64::MAX, |most| most.saturating_sub(1));
        let mut options = SearchOptions {
            seed: self.seed.get(),
            runs: self.runs,
            duration: self.duration,
            jobs: self.jobs.count(),
            ceiling: Extent { length: extent(self.max_length), magnitude: extent(self.max_number) },
            tries_largest: true,
        };
        if self.has_default_length() {
            options.runs = Some(DEFAULT_RUNS);
            options.duration = Some(DEFAULT_DURATION);
        }
        options
    }
}
