//! The arguments of the commands that run solutions, and the options that each comes to.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::options::{Build, Jobs, LimitFlags, Seed, SettingFlags, formats};
use crate::build::Profile;
use crate::commands::bundle::{self, Target};
use crate::commands::{Context, bench, check, run, stress, test, watch};
use crate::model::units::{parse_byte_count, parse_duration};
use crate::outcome::Outcome;
use crate::report::Format::{self, Events, Json, Junit};
use crate::report::Rerun;

#[derive(clap::Args)]
pub struct Test {
    /// A problem, problem/variant, a glob of those, or a source file [default: the problem whose
    /// folder you are in, else everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Take only the most recently edited solution
    #[arg(long, conflicts_with = "cases")]
    last: bool,
    /// Run only the cases that match, or with `found` the last unconfirmed finding; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
    /// Run only the Nth test of that case, whose input has several
    #[arg(long, value_name = "N")]
    test: Option<NonZero<usize>>,
    /// Take the cases from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this command; it is split into words and never given to a shell
    #[arg(long, value_name = "CMD", requires = "cases", conflicts_with_all = ["targets", "debug"])]
    command: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Judge again whenever a solution, a case or a setting changes
    #[arg(short, long)]
    watch: bool,
    /// Stop at the first unexpected failure
    #[arg(long)]
    fail_fast: bool,
    #[command(flatten)]
    build: Build,
    /// Show every case with its stdout and stderr
    #[arg(short, long)]
    pub verbose: bool,
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Junit, Events]))]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
    /// Write the setting flags into problem.toml, and judge with them
    #[arg(long, conflicts_with = "watch")]
    save: bool,
}

impl Test {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = test::Options {
            targets: self.targets.clone(),
            last: self.last,
            wanted_cases: self.case.clone(),
            test: self.test.map(NonZero::get),
            cases_dir: self.cases.clone(),
            command: self.command.clone(),
            jobs: self.jobs.count(),
            fail_fast: self.fail_fast,
            profile: self.build.profile(),
            settings: self.settings.settings(),
            save: self.save,
        };
        if self.watch { watch::watch(&options, context) } else { test::test(&options, context) }
    }

    pub fn rerun(&self) -> Rerun {
        let mut flags = Vec::new();
        if let Some(command) = &self.command {
            flags.extend(["--command".to_owned(), command.clone()]);
        }
        flags.extend(self.settings.rerun_flags(self.cases.as_deref(), &self.build));
        flags.extend(self.test.iter().flat_map(|number| ["--test".to_owned(), number.to_string()]));
        Rerun { flags }
    }
}

#[derive(clap::Args)]
pub struct Check {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// About how long to search, like 30s or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "10s")]
    duration: Duration,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    /// Take the problem from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Check {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let target = Target {
            word: self.target.as_deref(),
            cases_dir: self.cases.as_deref(),
            settings: self.settings.settings(),
        };
        let (duration, seed, jobs) = (self.duration, self.seed.get(), self.jobs.count());
        check::check(&check::Options { target, duration, seed, jobs }, context)
    }

    pub fn rerun(&self) -> Rerun {
        Rerun { flags: self.settings.rerun_flags(self.cases.as_deref(), &Build { debug: false }) }
    }
}

#[derive(clap::Args)]
pub struct Run {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// Read this case's input instead of stdin; `found` is the last unconfirmed finding
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Read only the Nth test of that case, whose input has several
    #[arg(long, value_name = "N", requires = "case")]
    test: Option<NonZero<usize>>,
    /// Take the case from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Open the debug build in gdb, lldb or pdb, with that input
    #[arg(long)]
    debugger: bool,
    /// Have the debugger run up to this line; may be repeated
    #[arg(long = "break", value_name = "LINE", requires = "debugger")]
    stops: Vec<u32>,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Run {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = run::Options {
            target: self.target.as_deref(),
            case: self.case.as_deref(),
            test: self.test.map(NonZero::get),
            cases_dir: self.cases.as_deref(),
            profile: if self.debugger { Profile::Stepping } else { self.build.profile() },
            settings: self.limits.settings(),
        };
        if self.debugger {
            run::debug(&options, &self.stops, context)
        } else {
            run::run(&options, context)
        }
    }
}

#[derive(clap::Args)]
pub struct Stress {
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
    /// Try no input larger than this, like 256KB, as a hack must fit the site's form
    #[arg(long, value_name = "SIZE", value_parser = parse_byte_count)]
    max_bytes: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    /// Take input.spec from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Stress {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = stress::Options {
            target: self.target.as_deref(),
            against: self.against.as_deref(),
            cases_dir: self.cases.as_deref(),
            profile: self.build.profile(),
            settings: self.settings.settings(),
            seed: self.seed.get(),
            runs: self.runs,
            duration: self.duration,
            jobs: self.jobs.count(),
            max_length: self.max_length,
            max_number: self.max_number,
            max_bytes: self.max_bytes,
        };
        stress::stress(&options, context)
    }

    pub fn rerun(&self) -> Rerun {
        Rerun { flags: self.settings.rerun_flags(self.cases.as_deref(), &self.build) }
    }
}

#[derive(clap::Args)]
pub struct Bench {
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
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Bench {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = bench::Options {
            problem: self.problem.as_deref(),
            scale: self.scale,
            rounds: self.runs.map(usize::from),
            seed: self.seed,
            jobs: self.jobs.count(),
            settings: self.settings.settings(),
        };
        bench::bench(&options, context)
    }
}

#[derive(clap::Args)]
pub struct Bundle {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard, and print the address to submit it at
    #[arg(long)]
    copy: bool,
    /// After the proof, have the browser's extension fill in the site's form, or run the site's
    /// `submit` command from judge.toml
    #[arg(long, conflicts_with = "no_verify")]
    submit: bool,
    /// Print the address for the browser, and leave opening it and the clipboard to you
    #[arg(long, requires = "submit")]
    no_open: bool,
    /// Do not compile and judge the bundle first
    #[arg(long)]
    no_verify: bool,
    /// Take the cases from this folder; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Bundle {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = bundle::Options {
            target: Target {
                word: self.target.as_deref(),
                cases_dir: self.cases.as_deref(),
                settings: self.settings.settings(),
            },
            verify: !self.no_verify,
            jobs: self.jobs.count(),
            output: self.output.as_deref(),
            copy: self.copy,
            submit: self.submit,
            opens_browser: !self.no_open,
        };
        bundle::bundle(&options, context)
    }
}
