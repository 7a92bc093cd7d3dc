//! The command that opens a built solution in gdb, lldb or pdb.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::build::{Builder, Program};
use crate::driver::Request;
use crate::model::{Case, Problem, Source};
use crate::process::{Command, ResourceLimits};
use crate::{files, language};

/// Each system's own comes first.
const DEBUGGERS: [&str; 2] =
    if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };

/// How a debugger is told what to do.
struct Words {
    quiet: Option<&'static str>,
    order_flag: &'static str,
    input: &'static str,
    stop_at_panic: &'static str,
    stop_in: &'static str,
    at_line: &'static str,
}

const GDB: Words = Words {
    quiet: Some("-q"),
    order_flag: "-ex",
    input: "set args <",
    stop_at_panic: "break -qualified core::panicking::panic_fmt",
    stop_in: "break -source",
    at_line: "-line",
};
const LLDB: Words = Words {
    quiet: None,
    order_flag: "-o",
    input: "settings set target.input-path",
    stop_at_panic: "breakpoint set --func-regex rust_panic$",
    stop_in: "breakpoint set --file",
    at_line: "--line",
};

/// A debugger stops at an abort, but not at a sanitizer's plain exit.
const SANITIZER_OPTIONS: &str = "abort_on_error=1:detect_leaks=0:print_legend=0";

pub struct Debugging {
    pub command: Command,
    /// The size of the stack that the solution would have when judged.
    pub stack: u64,
    /// The debugger's word for starting the solution, unless that starts by itself.
    pub start: Option<&'static str>,
}

/// With `stops`, which are lines of the source, it runs up to the first of those.
pub fn prepare(
    builder: &Builder,
    problem: &Problem,
    program: &Program,
    case: Option<&Case>,
    stops: &[u32],
) -> Result<Debugging> {
    let source = program.source.as_ref().context("--debugger needs a solution's source")?;
    let under_pdb = language::under_pdb(program);
    ensure!(
        under_pdb.is_some() || source.language.run[0].contains("{binary}"),
        "the judge cannot step through {}; --debugger is for Python, and for languages that \
         compile to a native program, like C, C++ and Rust",
        source.language.name
    );
    ensure!(
        case.is_some() || program.signature.is_none(),
        "a LeetCode-style solution needs its input beforehand; name it with --case"
    );

    let stack = case.map_or(&problem.rules, |case| &case.rules).limits.memory;
    let limits = ResourceLimits { stack, ..ResourceLimits::generous(problem.rules.limits.time) };
    let mut command = under_pdb.as_ref().unwrap_or(program).command(&limits);
    let mut stdin = None;
    if let Some(case) = case {
        let input = copy_of_input(builder, problem, program, case)?;
        match problem.input_file {
            Some(_) => command = command.in_dir(input.with_file_name("")),
            None => stdin = Some(input),
        }
    }
    let (command, start) = match under_pdb {
        Some(_) => (with_pdb(command, source, stdin, stops), "continue"),
        None => (with_native_debugger(command, source, stdin, stops)?, "run"),
    };
    Ok(Debugging { command, stack, start: stops.is_empty().then_some(start) })
}

fn with_pdb(command: Command, source: &Source, stdin: Option<PathBuf>, stops: &[u32]) -> Command {
    let lines: Vec<_> = stops.iter().map(u32::to_string).collect();
    command
        .with_env("JUDGE_DEBUG_INPUT", stdin.unwrap_or_default())
        .with_env("JUDGE_DEBUG_STOPS", format!("{}:{}", source.path.display(), lines.join(" ")))
}

fn with_native_debugger(
    solution: Command,
    source: &Source,
    stdin: Option<PathBuf>,
    stops: &[u32],
) -> Result<Command> {
    let (name, mut debugger) = DEBUGGERS
        .into_iter()
        .find_map(|name| Some((name, files::find_program(name)?)))
        .context("neither gdb nor lldb is installed; install one of them")?;
    let words = if name == "lldb" { &LLDB } else { &GDB };
    let mut orders = Vec::new();
    if let Some(path) = stdin {
        orders.push(format!("{} {}", words.input, quoted(&path)?));
    }
    if source.language.name == "rust" {
        orders.push(words.stop_at_panic.to_owned());
        // Rust's wrapper shows what a `Vec` holds. It is a shell script.
        let wrapper = files::find_program(&format!("rust-{name}")).filter(|_| cfg!(unix));
        debugger = wrapper.unwrap_or(debugger);
    }
    let file = quoted(files::name_of(&source.path).as_ref())?;
    orders.extend(
        stops.iter().map(|line| format!("{} {file} {} {line}", words.stop_in, words.at_line)),
    );
    orders.extend((!stops.is_empty()).then(|| "run".to_owned()));

    let binary = solution.program.clone();
    Ok(Command { program: debugger, args: Vec::new(), ..solution }
        .with_env("ASAN_OPTIONS", SANITIZER_OPTIONS)
        .with_env("UBSAN_OPTIONS", SANITIZER_OPTIONS)
        .with_args(words.quiet)
        .with_args(orders.iter().flat_map(|order| [words.order_flag, order]))
        .with_args([binary]))
}

/// With the line endings that a judged run would see.
fn copy_of_input(
    builder: &Builder,
    problem: &Problem,
    program: &Program,
    case: &Case,
) -> Result<PathBuf> {
    let mut content = match files::read_text(&case.input) {
        Ok(text) => text.into_bytes(),
        Err(_) => fs::read(&case.input).with_context(|| files::cannot_read(&case.input))?,
    };
    if let Some(signature) = &program.signature {
        content = Request::after(signature, &[], &content, None)?.text.into_bytes();
    }
    builder.lone_file(&content, problem.input_file.as_deref().unwrap_or("input"), &content)
}

fn quoted(path: &Path) -> Result<String> {
    Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
}
