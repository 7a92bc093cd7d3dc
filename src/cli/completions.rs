//! `judge completions`: a script that asks the judge itself, so that names are always current.

use std::ffi::OsStr;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::engine::{
    ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter,
};
use clap_complete::env::{CompleteEnv, Shells};

use super::place;
use crate::report::console;
use crate::text::escape;
use crate::workspace::Workspace;

/// Set by the script when it calls back.
const VARIABLE: &str = "JUDGE_COMPLETE";

#[derive(clap::Args)]
#[command(after_help = "Load it when your shell starts:
  bash    source <(judge completions bash)
  zsh     source <(judge completions zsh), after compinit
  fish    judge completions fish | source")]
pub struct Args {
    #[arg(value_parser = PossibleValuesParser::new(Shells::builtins().names()))]
    shell: String,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let (shells, mut script) = (Shells::builtins(), Vec::new());
        let shell = shells.completer(&self.shell).context("unknown shell")?;
        shell.write_registration(VARIABLE, "judge", "judge", "judge", &mut script)?;
        console::print_raw(&script);
        Ok(0)
    }
}

/// Does not return if a shell is asking.
pub fn answer_shell(command: fn() -> Command) {
    CompleteEnv::with_factory(|| command().mut_subcommands(|command| command.mut_args(with_names)))
        .var(VARIABLE)
        .complete();
}

fn with_names(arg: Arg) -> Arg {
    let names: fn(&Workspace, &str) -> Vec<String> = match arg.get_id().as_str() {
        "target" | "targets" => targets,
        "problem" => |workspace, _| workspace.problem_names().unwrap_or_default(),
        "against" | "from" => |workspace, _| {
            let solutions = workspace.solutions_of(&typed_problem(workspace)).unwrap_or_default();
            solutions.into_iter().map(|solution| solution.variant).collect()
        },
        "case" => |workspace, _| {
            let problem = workspace
                .problem(&typed_problem(workspace), &Default::default())
                .unwrap_or_default();
            problem.cases.into_iter().map(|case| case.name).collect()
        },
        "lang" => |workspace, _| {
            workspace
                .config
                .languages
                .iter()
                .map(|language| language.extensions[0].clone())
                .collect()
        },
        "site" => {
            |workspace, _| workspace.config.sites.iter().map(|site| site.name.clone()).collect()
        }
        _ => return arg,
    };
    let takes_files = arg.get_id().as_str().starts_with("target");
    arg.add(ArgValueCompleter::new(move |typed: &OsStr| {
        let start = typed.to_string_lossy();
        let mut names = place::find()
            .ok()
            .flatten()
            .map(|workspace| names(&workspace, &start))
            .unwrap_or_default();
        // A shell puts a candidate on the command line as it is.
        names.retain(|name| name.starts_with(&*start) && escape::shell_word(name) == *name);
        match names.is_empty() && takes_files {
            true => PathCompleter::any().complete(typed),
            false => names.into_iter().map(CompletionCandidate::new).collect(),
        }
    }))
}

/// Problems, and their variants once the problem is typed in full.
fn targets(workspace: &Workspace, typed: &str) -> Vec<String> {
    let mut names = workspace.problem_names().unwrap_or_default();
    let problem = typed.split('/').next().unwrap_or_default();
    if names.iter().any(|name| name == problem) {
        names.extend(
            workspace
                .solutions_of(problem)
                .unwrap_or_default()
                .iter()
                .map(|solution| solution.name()),
        );
    }
    names
}

/// The problem that an earlier word of the command line names.
fn typed_problem(workspace: &Workspace) -> String {
    let mut words = std::env::args_os().skip_while(|word| word != "--").skip(3);
    let problem = |word: std::ffi::OsString| {
        workspace.find_problem(word.to_str()?.split('/').next()?, &mut Vec::new()).ok()
    };
    let around = || workspace.problem_around(crate::files::current_dir()).ok().flatten();
    words.find_map(problem).or_else(around).unwrap_or_else(|| "-".to_owned())
}
