//! Running tests that are made at run time, under libtest's own command line.

use clap::Parser;
use libtest_mimic::{Arguments, Trial};

/// libtest-mimic takes one filter, and knows `--no-capture` only by its older spelling.
#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
    /// No-op, like --nocapture
    #[arg(long)]
    no_capture: bool,
    /// A test runs if any filter matches
    #[arg(value_name = "FILTER")]
    more_filters: Vec<String>,
}

/// A test that fails by panicking, as a `#[test]` function does.
pub fn trial(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, move || {
        test();
        Ok(())
    })
}

pub fn run(mut trials: Vec<Trial>) -> ! {
    let CommandLine { mut arguments, more_filters: mut filters, .. } = CommandLine::parse();
    if !filters.is_empty() {
        filters.extend(arguments.filter.take());
        let matches = |name: &str, filter: &str| {
            if arguments.exact { name == filter } else { name.contains(filter) }
        };
        trials.retain(|trial| filters.iter().any(|filter| matches(trial.name(), filter)));
    }
    libtest_mimic::run(&arguments, trials).exit()
}
