//! `judge test`

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use clap::ValueEnum;

use super::exit::Exit;
use super::options::{Build, Jobs, SettingFlags};
use crate::commands::test::{Options, Outcome, TestRun};
use crate::commands::watch::{Ending, Watch};
use crate::files::shown;
use crate::model::Reporter;
use crate::process::Cancel;
use crate::report::practice::print_try;
use crate::report::{Human, Json, Junit, Rerun, WithProgress, console, progress_line};
use crate::sync::lock;

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

#[derive(Clone, Copy, ValueEnum)]
enum TestFormat {
    Human,
    Json,
    Junit,
}

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant, a glob of those, or a source file [default: the problem whose
    /// folder you are in, else everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Take only the most recently edited solution
    #[arg(long, conflicts_with = "cases")]
    last: bool,
    /// Run only the cases that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    case: Vec<String>,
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
    verbose: bool,
    #[arg(long, default_value = "human")]
    format: TestFormat,
    #[command(flatten)]
    settings: SettingFlags,
    /// Write the setting flags into problem.toml, and judge with them
    #[arg(long, conflicts_with = "watch")]
    save: bool,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let options = self.options();
        let notes = Mutex::new(Vec::new());
        // They wait until the progress line is gone.
        let keep = |note: &str| lock(&notes).push(note.to_owned());
        let run = TestRun::prepare(&options, &progress_line(), &keep)?;
        lock(&notes).iter().for_each(|note| console::note(note));
        if self.watch {
            return self.watch(&options);
        }
        if self.save {
            let (path, written) = run.save_settings()?;
            console::note(&format!("saved in {}: {}", shown(&path), written.join(", ")));
        }
        let session = run.session(Cancel::default())?;
        let mut reporter = self.reporter();
        let outcome = run.judge_and_record(&session, reporter.as_mut(), &console::note)?;
        print_closing_words(&outcome);
        Ok(Exit::of_summary(&outcome.summary))
    }

    fn options(&self) -> Options {
        Options {
            targets: self.targets.clone(),
            last: self.last,
            wanted_cases: self.case.clone(),
            cases_dir: self.cases.clone(),
            command: self.command.clone(),
            jobs: self.jobs.count(),
            fail_fast: self.fail_fast,
            profile: self.build.profile(),
            settings: self.settings.settings(),
        }
    }

    fn reporter(&self) -> Box<dyn Reporter> {
        let reporter: Box<dyn Reporter> = match self.format {
            TestFormat::Human => Box::new(Human::new(Some(self.rerun()), self.verbose)),
            TestFormat::Json => Box::new(Json::default()),
            TestFormat::Junit => Box::new(Junit::default()),
        };
        Box::new(WithProgress::new(reporter))
    }

    fn rerun(&self) -> Rerun {
        let mut flags = Vec::new();
        if let Some(command) = &self.command {
            flags.extend(["--command".to_owned(), command.clone()]);
        }
        flags.extend(self.settings.rerun_flags(self.cases.as_deref(), &self.build));
        Rerun { flags }
    }

    fn watch(&self, options: &Options) -> Result<Exit> {
        let on_start = || {
            if std::io::stdout().is_terminal() {
                console::print_raw(CLEAR_SCREEN);
            }
            self.reporter()
        };
        let watch =
            Watch { options, on_start: &on_start, on_end: &print_ending, on_note: &console::note };
        // A watch goes on until Ctrl-C, so it returns only with an error.
        let Err(error) = watch.run();
        Err(error)
    }
}

fn print_closing_words(outcome: &Outcome) {
    if outcome.summary.judged_nothing() {
        console::note(
            "nothing was judged: every case was skipped, or had nothing to be compared with",
        );
    }
    for counted in &outcome.tries {
        print_try(counted);
    }
}

fn print_ending(ending: Ending) {
    match ending {
        Ending::Judged(outcome) => print_closing_words(&outcome),
        Ending::Cancelled => return console::note("something changed, so this run is cancelled"),
        Ending::Failed(error) => console::error(&format!("{error:#}")),
    }
    console::prompt("watching for changes; Ctrl-C ends it");
}
