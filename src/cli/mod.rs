//! The command line: one small file a command.

mod add;
mod bench;
mod bundle;
mod check;
mod clipboard;
mod completions;
mod exit;
mod generate;
mod import;
mod infer;
mod init;
mod libtest;
mod list;
mod listen;
mod new;
mod options;
mod practice;
mod run;
mod stress;
mod test;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::compile_failure::CompileFailure;
use crate::process;
use crate::report::{compile_failure, console, print_json_error};
use exit::Exit;

/// A local judge for competitive programming.
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

const AFTER_HELP: &str = "\
Exit codes: 0 all went as expected; 1 a solution did not; 2 bad usage, bad settings,
a judge error, or nothing was judged.";

#[derive(Subcommand)]
enum Command {
    /// Build solutions, judge them on their cases, and show what differs
    Test(test::Args),
    /// Look for a bug before you submit: overflows, slow inputs, state that is not cleared
    Check(check::Args),
    /// Run one solution on your own input
    Run(run::Args),
    /// Show the problems with their cases and solutions
    List(list::Args),
    /// Make a workspace of your own, with a small example
    Init(init::Args),
    /// Start a solution from the template
    New(new::Args),
    /// Add a case from stdin or from files
    Add(add::Args),
    /// Find an input on which a solution fails, shrink it, and save it as a case
    Stress(stress::Args),
    /// Make inputs from a problem's input.spec or generator
    Gen(generate::Args),
    /// Work out an input.spec from a problem's statement and samples
    Infer(infer::Args),
    /// Check the stored inputs against input.spec and the validator
    Validate(validate::Args),
    /// Rank a problem's variants by speed, and see how each grows
    Bench(bench::Args),
    /// Solve a problem again against the clock, or see what is due
    Practice(practice::Args),
    /// Make one file to submit, and prove that it compiles and passes
    Bundle(bundle::Args),
    /// Bring in a pasted statement, a folder or zip of cases, or a problem package
    Import(import::Args),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Print a script that completes commands, problems and variants in your shell
    Completions(completions::Args),
    /// Judge the workspace as `cargo test` asks: what tests/cases.rs calls
    Libtest(libtest::Args),
}

impl Command {
    fn run(&self) -> Result<Exit> {
        process::clean_up_on_signals()?;
        match self {
            Self::Test(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Run(args) => args.run(),
            Self::List(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Infer(args) => args.run(),
            Self::Validate(args) => args.run(),
            Self::Init(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Add(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::Practice(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Listen(args) => args.run(),
            Self::Bundle(args) => args.run(),
            Self::Libtest(args) => args.run(),
        }
    }
}

pub fn main() -> ExitCode {
    completions::answer_shell(Cli::command);
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match cli.color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let exit = cli.command.run().unwrap_or_else(|error| report_error(&error, wants_json(&matches)));
    exit.into()
}

fn wants_json(matches: &ArgMatches) -> bool {
    let Some((_, args)) = matches.subcommand() else { return false };
    let Ok(Some(mut formats)) = args.try_get_raw("format") else { return false };
    formats.any(|format| format == "json")
}

fn report_error(error: &anyhow::Error, wants_json: bool) -> Exit {
    process::halt_if_interrupted();
    if let Some(failure) = error.downcast_ref::<CompileFailure>() {
        compile_failure::print(failure, wants_json);
        return Exit::SolutionFailed;
    }
    let message = format!("{error:#}");
    console::error(&message);
    if wants_json {
        print_json_error(&message);
    }
    Exit::Error
}
