//! The command line: it turns arguments into a command's options, and prints the command's events.

mod add;
mod completions;
mod draft;
mod libtest;
mod options;
mod problems;
mod solutions;

use std::process::ExitCode;
use std::sync::Mutex;
use std::{io, thread};

use anyhow::Result;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::commands::Context;
use crate::events::{Event, Events};
use crate::outcome::Outcome;
use crate::process::Cancel;
use crate::report::{Format, Report, Rerun};
use crate::{files, sync};

/// A local judge for competitive programming.
#[derive(Parser)]
#[command(name = "judge", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
    /// Stop when stdin closes, so that nothing outlives the editor that started it
    #[arg(long, global = true, hide_short_help = true, display_order = 101)]
    tethered: bool,
}

const AFTER_HELP: &str = "\
Exit codes: 0 all went as expected; 1 a solution did not; 2 bad usage, bad settings,
a judge error, or nothing was judged.";

#[derive(Subcommand)]
enum Command {
    /// Build solutions, judge them on their cases, and show what differs
    Test(solutions::Test),
    /// Look for a bug before you submit: overflows, slow inputs, state that is not cleared
    Check(solutions::Check),
    /// Run one solution on your own input
    Run(solutions::Run),
    /// Show the problems with their last verdicts, the newest day first
    List(problems::List),
    /// Make a workspace of your own, with a small example
    Init(problems::Init),
    /// Start a solution from the template
    New(problems::New),
    /// Add a case from stdin or from files
    Add(add::Add),
    /// Find an input on which a solution fails, shrink it, and save it as a case
    Stress(solutions::Stress),
    /// Have your own AI assistant write a brute force or a helper, as a second opinion
    Draft(draft::Draft),
    /// Make inputs from a problem's input.spec or generator
    Gen(problems::Gen),
    /// Work out an input.spec from a problem's statement and samples
    Infer(problems::Infer),
    /// Check the stored inputs against input.spec and the validator
    Validate(problems::Validate),
    /// Rank a problem's variants by speed, and see how each grows
    Bench(solutions::Bench),
    /// Solve a problem again against the clock, or see what is due
    Practice(problems::Practice),
    /// Make one file to submit, and prove that it compiles and passes
    Bundle(solutions::Bundle),
    /// Bring in a pasted statement, a folder or zip of cases, or a problem package
    Import(problems::Import),
    /// Receive problems from the browser: the judge's extension, or Competitive Companion
    Listen(problems::Listen),
    /// Print a script that completes commands, problems and variants in your shell
    Completions(completions::Completions),
    /// Judge the workspace as `cargo test` asks: what tests/cases.rs calls
    Libtest(libtest::Libtest),
}

impl Command {
    fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Test(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Run(args) => args.run(context),
            Self::List(args) => args.run(context),
            Self::Stress(args) => args.run(context),
            Self::Draft(args) => args.run(context),
            Self::Gen(args) => args.run(context),
            Self::Infer(args) => args.run(context),
            Self::Validate(args) => args.run(context),
            Self::Init(args) => args.run(context),
            Self::New(args) => args.run(context),
            Self::Add(args) => args.run(context),
            Self::Bench(args) => args.run(context),
            Self::Practice(args) => args.run(context),
            Self::Completions(args) => args.run(),
            Self::Import(args) => args.run(context),
            Self::Listen(args) => args.run(context),
            Self::Bundle(args) => args.run(context),
            Self::Libtest(args) => args.run(context),
        }
    }

    fn report(&self) -> Report {
        let plain = |format| Report::new(format, Rerun::default(), false);
        match self {
            Self::Test(args) => Report::new(args.format, args.rerun(), args.verbose),
            Self::Check(args) => Report::new(args.format, args.rerun(), false),
            Self::Stress(args) => Report::new(args.format, args.rerun(), false),
            Self::List(args) => plain(args.format),
            Self::Gen(args) => plain(args.format),
            Self::Infer(args) => plain(args.format),
            Self::Validate(args) => plain(args.format),
            Self::Bench(args) => plain(args.format),
            Self::Practice(args) => plain(args.format),
            Self::Bundle(args) => plain(args.format),
            Self::Import(args) => plain(args.format),
            Self::Listen(args) => plain(args.format),
            Self::Add(args) => plain(args.format),
            _ => plain(Format::Human),
        }
    }
}

pub fn main() -> ExitCode {
    completions::answer_shell(Cli::command);
    let Cli { command, color, tethered } = Cli::parse();
    match color {
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        ColorChoice::Auto => {}
    }
    let report = Mutex::new(command.report());
    let read = |event: Event| sync::lock(&report).read(event);
    let dir = files::current_dir();
    let context = Context { dir: &dir, cancel: Cancel::default(), events: Events::to(&read) };
    if tethered {
        let cancel = context.cancel.clone();
        thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            cancel.set();
        });
    }
    context.run(|context| command.run(context)).exit_code().into()
}
