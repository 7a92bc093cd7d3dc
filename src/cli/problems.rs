//! The arguments of the commands that work on problems, and the options that each comes to.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::{Seed, formats};
use crate::commands::{
    Context, generate, import, infer, init, list, listen, new, practice, validate,
};
use crate::model::Role;
use crate::outcome::Outcome;
use crate::report::Format::{self, Events, Json};
use crate::report::console;
use crate::text::words::choose;

#[derive(clap::Args)]
pub struct List {
    /// A problem, a contest or a glob; one problem is shown with its solutions [default: everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Only the problems whose name, title, URL, status or tags have this text
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    #[arg(long, default_value = "human", value_parser = formats(&[Json]))]
    pub format: Format,
}

impl List {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        list::list(&self.targets, self.find.as_deref(), context)
    }
}

#[derive(clap::Args)]
pub struct Init {
    /// It is made if need be [default: the current folder]
    dir: Option<PathBuf>,
    /// The language of new solutions, by extension. Only `rs` needs Rust
    #[arg(long, value_name = "EXT", default_value = "rs")]
    lang: String,
}

impl Init {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        init::init(&self.dir.clone().unwrap_or_default(), &self.lang, context)
    }
}

#[derive(clap::Args)]
pub struct New {
    /// The variant is `main` unless it is named
    #[arg(value_name = "PROBLEM[/VARIANT]")]
    target: String,
    /// The language, by extension [default: the site's or the usual `language`, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Start from a copy of this variant, which may be another problem's
    #[arg(long, value_name = "[PROBLEM/]VARIANT")]
    from: Option<String>,
    /// Start a checker, interactor, generator or validator instead, in Rust, C++ or Python
    #[arg(long, value_name = "ROLE", conflicts_with = "from", value_parser = parse_role)]
    helper: Option<Role>,
}

impl New {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = new::Options {
            target: &self.target,
            language: self.lang.as_deref(),
            from: self.from.as_deref(),
        };
        match self.helper {
            Some(role) => new::start_helper(&options, role, context),
            None => new::start(&options, context),
        }
    }
}

fn parse_role(word: &str) -> Result<Role, String> {
    choose(word, &Role::ALL.map(|role| (role.name(), role)))
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Size {
    /// A few items, to read by eye
    Small,
    /// At the limits, to find a TLE
    Max,
}

#[derive(clap::Args)]
pub struct Gen {
    /// [default: the problem whose folder you are in, else the most recently edited]
    problem: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[arg(long, default_value = "small", ignore_case = true)]
    size: Size,
    /// How many inputs to make
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// Save them as cases, with the reference's answers, instead of printing them
    #[arg(long)]
    save: bool,
    /// Take the problem from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR", conflicts_with = "problem")]
    cases: Option<PathBuf>,

    #[arg(long, default_value = "human", value_parser = formats(&[Json]))]
    pub format: Format,
    /// Arguments for the generator, in place of `generator_args`; the seed follows them
    #[arg(last = true, value_name = "ARGS")]
    generator_args: Vec<String>,
}

impl Gen {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = generate::Options {
            problem: self.problem.as_deref(),
            cases_dir: self.cases.as_deref(),
            generator_args: &self.generator_args,
            seed: self.seed.given,
            count: self.count,
            largest: self.size == Size::Max,
            save: self.save,
            all_at_once: self.format == Json,
        };
        generate::generate(&options, context)
    }
}

#[derive(clap::Args)]
pub struct Infer {
    /// [default: the problem whose folder you are in]
    problem: Option<String>,
    /// Also write it as the problem's input.spec, unless it has one
    #[arg(long)]
    save: bool,
    #[arg(long, default_value = "human", value_parser = formats(&[Json]))]
    pub format: Format,
}

impl Infer {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        infer::infer(self.problem.as_deref(), self.save, context)
    }
}

#[derive(clap::Args)]
pub struct Validate {
    /// [default: the problem whose folder you are in, else every one]
    problem: Option<String>,
    /// Take the problem from this folder; no workspace is needed
    #[arg(long, value_name = "DIR", conflicts_with = "problem")]
    cases: Option<PathBuf>,

    #[arg(long, default_value = "human", value_parser = formats(&[Json]))]
    pub format: Format,
}

impl Validate {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        validate::validate(self.problem.as_deref(), self.cases.as_deref(), context)
    }
}

#[derive(clap::Args)]
pub struct Practice {
    /// Start a fresh attempt at it [default: show the history, and what is due]
    problem: Option<String>,
    /// The attempt's language, by extension [default: the site's or the usual `language`, else rs]
    #[arg(long, value_name = "EXT", requires = "problem")]
    lang: Option<String>,
    #[arg(long, default_value = "human", value_parser = formats(&[Json]))]
    pub format: Format,
}

impl Practice {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        practice::practice(self.problem.as_deref(), self.lang.as_deref(), context)
    }
}

#[derive(clap::Args)]
pub struct Import {
    /// A saved page of a problem or a round, a statement as text or Markdown, a folder or zip of
    /// cases, a problem package, AtCoder's tools, your work from cargo-compete, CPH or
    /// competitest.nvim, or a Competitive Companion JSON file; - is stdin
    #[arg(required_unless_present = "clipboard")]
    source: Option<PathBuf>,
    /// Take the statement that was copied, with its formulas
    #[arg(long, conflicts_with = "source")]
    clipboard: bool,
    /// The problem's name [default: from its title, or the source's name]
    #[arg(long)]
    name: Option<String>,
    /// The language of the solution that is started [default: the site's or the usual `language`, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
}

impl Import {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let source = self.source.as_deref();
        if source == Some(Path::new("-")) && io::stdin().is_terminal() {
            console::prompt("Paste the statement, then Ctrl-D on a line of its own.");
        }
        let options =
            import::Options { name: self.name.as_deref(), language: self.lang.as_deref() };
        import::import(source, options, context)
    }
}

#[derive(clap::Args)]
pub struct Listen {
    /// [default: the first free one that the browser extensions send to]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// The language of the solutions that are started [default: the site's or the usual `language`, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// With json, one document a problem
    #[arg(long, default_value = "human", value_parser = formats(&[Json, Events]))]
    pub format: Format,
}

impl Listen {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let options = import::Options { name: None, language: self.lang.as_deref() };
        listen::listen(self.port, self.once, options, context)
    }
}
