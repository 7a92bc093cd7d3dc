//! `judge libtest`: the workspace's cases as tests, for `cargo test` and cargo-nextest.

use std::ffi::OsString;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use clap::builder::Resettable;
use clap::{CommandFactory, FromArgMatches, Parser};
use libtest_mimic::{Arguments, Completion, Failed};

use crate::commands::Context;
use crate::commands::libtest::{self, Runner, Test};
use crate::events::{Event, Events};
use crate::model::{Entry, Verdict};
use crate::outcome::Outcome;
use crate::report::{Rerun, TestReport};
use crate::sync::lock;
use crate::text::escape;

/// What a test binary exits with when a test fails.
const TESTS_FAILED: u8 = 101;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Libtest {
    /// libtest's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// Adds what stable libtest takes and libtest-mimic lacks.
#[derive(Parser)]
#[command(name = "judge libtest")]
struct Flags {
    #[command(flatten)]
    args: Arguments,
    /// A test runs if any filter matches
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
}

impl Libtest {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let Flags { mut args, more_filters, .. } = self.parse();
        let filters: Vec<_> = args.filter.iter().cloned().chain(more_filters).collect();
        let exact_name = match &filters[..] {
            [name] if args.exact => Some(name.as_str()),
            _ => None,
        };
        let mut found = libtest::find(exact_name, context)?;
        if !args.list {
            context.events.notes(&found.notes);
        }
        // libtest-mimic knows only one filter.
        if filters.len() > 1 {
            args.filter = None;
            let matches = |name: &str, filter: &str| {
                if args.exact { name == filter } else { name.contains(filter) }
            };
            found.tests.retain(|test| filters.iter().any(|filter| matches(&test.name, filter)));
        }

        let runner = Arc::new(found.runner);
        let trials =
            found.tests.into_iter().map(|test| trial(test, &args, runner.clone())).collect();
        let has_failed = libtest_mimic::run(&args, trials).has_failed();
        Ok(if has_failed { Outcome::FinishedWithCode(TESTS_FAILED) } else { Outcome::Finished })
    }

    fn parse(&self) -> Flags {
        // libtest takes `--quiet` beside `--format`, and `--test` beside `--bench`.
        let command = Flags::command().mut_args(|arg| arg.conflicts_with(Resettable::Reset));
        let matches = command.no_binary_name(true).get_matches_from(&self.args);
        Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}

/// A case with no answer is listed as ignored. A plain run still runs it, as it may crash.
fn trial(test: Test, args: &Arguments, runner: Arc<Runner>) -> libtest_mimic::Trial {
    let is_ignored = test.is_skipped || (!test.judges_output && (args.list || args.ignored));
    let name = escape::line(&test.name);
    libtest_mimic::Trial::ignorable_test(name, move || judge(&runner, test.entry))
        .with_ignored_flag(is_ignored)
}

fn judge(runner: &Runner, entry: Entry) -> Result<Completion, Failed> {
    let report = Mutex::new((TestReport::new(Rerun::default(), false), String::new()));
    let read = |event: Event| {
        let (report, text) = &mut *lock(&report);
        text.extend(report.read(event));
    };
    let result = runner.judge(entry, Events::to(&read)).map_err(|error| format!("{error:#}"))?;
    let message = result.message.as_deref();
    if let (Verdict::Je, Some(message)) = (result.verdict, message) {
        return Err(escape::lines_in_colour(message).into());
    }
    if !result.verdict.is_judged() {
        let reason = escape::line(message.unwrap_or("nothing to judge the output by"));
        return Ok(Completion::ignored_with(reason));
    }
    if result.ok { Ok(Completion::Completed) } else { Err(lock(&report).1.trim_end().into()) }
}
