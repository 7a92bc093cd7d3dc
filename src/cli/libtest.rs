//! `judge libtest`: the workspace's cases as tests, for `cargo test` and cargo-nextest.

use std::ffi::OsString;
use std::sync::Arc;

use anyhow::Result;
use clap::builder::Resettable;
use clap::{CommandFactory, FromArgMatches, Parser};
use libtest_mimic::{Arguments, Completion, Failed};

use super::exit::Exit;
use crate::commands::libtest::{self, Runner, Test};
use crate::model::{Entry, Verdict};
use crate::report::{Human, Rerun, console};
use crate::text::escape;
use crate::workspace::Workspace;

/// What a test binary exits with when a test fails.
const TESTS_FAILED: u8 = 101;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// libtest's arguments
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// Adds what stable libtest takes and libtest-mimic lacks.
#[derive(Parser)]
#[command(name = "judge libtest")]
struct Libtest {
    #[command(flatten)]
    args: Arguments,
    /// A test runs if any filter matches
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
    /// The same as --nocapture
    #[arg(long)]
    no_capture: bool,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let Libtest { mut args, more_filters, .. } = self.parse();
        let filters: Vec<_> = args.filter.iter().cloned().chain(more_filters).collect();
        let exact_name = match &filters[..] {
            [name] if args.exact => Some(name.as_str()),
            _ => None,
        };
        let workspace = Workspace::current()?;
        let mut found = libtest::find(&workspace, exact_name)?;
        if !args.list {
            for note in &found.notes {
                console::note(note);
            }
        }
        // libtest-mimic knows only one filter.
        if filters.len() > 1 {
            args.filter = None;
            let matches = |name: &str, filter: &str| {
                if args.exact { name == filter } else { name.contains(filter) }
            };
            found.tests.retain(|test| filters.iter().any(|filter| matches(&test.name, filter)));
        }

        let runner = Arc::new(Runner::new(workspace.root));
        let trials =
            found.tests.into_iter().map(|test| trial(test, &args, runner.clone())).collect();
        let has_failed = libtest_mimic::run(&args, trials).has_failed();
        Ok(if has_failed { Exit::Code(TESTS_FAILED) } else { Exit::Success })
    }

    fn parse(&self) -> Libtest {
        // libtest takes `--quiet` beside `--format`, and `--test` beside `--bench`.
        let command = Libtest::command().mut_args(|arg| arg.conflicts_with(Resettable::Reset));
        let matches = command.no_binary_name(true).get_matches_from(&self.args);
        Libtest::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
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
    let mut report = Human::new(Some(Rerun::default()), false).capturing();
    let result = runner.judge(entry, &mut report).map_err(|error| format!("{error:#}"))?;
    let message = result.message.as_deref();
    if let (Verdict::Je, Some(message)) = (result.verdict, message) {
        return Err(escape::lines_in_colour(message).into());
    }
    if !result.verdict.is_judged() {
        let reason = escape::line(message.unwrap_or("nothing to judge the output by"));
        return Ok(Completion::ignored_with(reason));
    }
    if result.ok { Ok(Completion::Completed) } else { Err(report.captured().trim_end().into()) }
}
