//! How a Python program is started.

use std::env;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::{imports, leetcode};
use crate::build::{COMPILE_TIME_LIMIT, Program, Proxy, WarmStart, Warmth};
use crate::files;
use crate::language::project::Project;
use crate::model::{Probe, Source};
use crate::process::{Input, Launcher, Output, ResourceLimits, ServerKind};
use crate::syntax;

/// How many digits a literal may have is for the run to say, which has the site's flags.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    getattr(sys, 'set_int_max_str_digits', int)(0); \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The user's folders follow the standard ones in the search path, or a variant named bisect.py
/// would hide that module from its siblings. Installed packages come next, as they do in a bundle,
/// and last a folder in which a variant is named after one.
const RUN: &str = "import os, sys; del sys.argv[0]; __file__ = sys.argv[0]
sys.path += [os.path.dirname(__file__), *os.environ['JUDGE_PYTHON_PATH'].split(os.pathsep)]
sys.path = sorted(filter(None, sys.path), key=lambda p:
    (p == os.environ.get('JUDGE_PYTHON_LAST'), p.endswith('-packages'))); del os, sys
exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

const CONFINE: &str = include_str!("../../../assets/python/confine.py");
const EXIT_FROM_THREADS: &str = include_str!("../../../assets/python/exit_from_threads.py");
const DEBUGGER: &str = include_str!("../../../assets/python/debugger.py");
const PROBES: &str = include_str!("../../../assets/warm/probes.py");
const FORK_SERVER: &str = include_str!("../../../assets/warm/fork_server.py");
const LIST_PROBES: &str = "import sys; print(compile_with_probes(sys.argv[1])[1])";

/// Importing them does nothing that a program could notice, so a fork server may do it ahead.
/// `random` seeds itself anew in each fork.
const SAFE_TO_PRELOAD: &str = "array bisect cmath collections copy dataclasses datetime decimal \
    enum fractions functools graphlib heapq io itertools json math operator pprint random re \
    statistics string time typing";

pub fn syntax_check(interpreter: &str) -> Vec<String> {
    [interpreter, "-c", CHECK_SYNTAX, "{source}"].map(str::to_owned).into()
}

/// `interpreter` is its name and its own flags.
pub fn run_command(interpreter: &[String]) -> Vec<String> {
    [interpreter, &["-B", "-c", RUN, "{source}"].map(str::to_owned)].concat()
}

pub fn is_built_in(run: &[String]) -> bool {
    run.ends_with(&run_command(&[]))
}

pub fn is_pypy(run: &[String]) -> bool {
    files::program_name(run[0].as_ref()).starts_with("pypy")
}

/// The interpreter and its flags, if the command only gives it the source.
pub fn plain_interpreter(run: &[String]) -> Option<&[String]> {
    let (last, interpreter) = run.split_last()?;
    let (name, flags) = interpreter.split_first()?;
    let is_plain_flag = |word: &String| word.starts_with('-') && !word.contains(['c', 'm']);
    let is_plain =
        last == "{source}" && is_interpreter(Path::new(name)) && flags.iter().all(is_plain_flag);
    is_plain.then_some(interpreter)
}

pub fn adjust(program: &mut Program, project: &Project) -> Result<()> {
    let Some(source) = program.source.clone() else { return Ok(()) };
    let mut script = source.path.clone();
    program.placeholders.set("own_code", &script);
    if let Some(signature) = &program.signature {
        let (solution, code) = project.marked_script(&source.path)?;
        program.placeholders.set("own_code", &code);
        let text = leetcode::driver(signature, &source.path, &code, &solution);
        script = project.builder.lone_file(&text, leetcode::DRIVER_NAME, text.as_bytes())?;
        program.placeholders.set("source", &script);
    }
    let mut dirs = project.shared_dirs(&source.language);
    let variable = if is_built_in(&source.language.run) {
        if !program.is_solution && uses_threads(&source, project) {
            run_first(program, EXIT_FROM_THREADS);
        } else if cfg!(unix) {
            program.warm_start = warm_start(program, &source, &script, project);
        }
        if project.is_proof {
            confine_imports(program, &source);
        }
        "JUDGE_PYTHON_PATH"
    } else {
        let inherited = env::var_os("PYTHONPATH").filter(|_| !project.is_proof);
        dirs.extend(inherited.iter().flat_map(env::split_paths));
        "PYTHONPATH"
    };
    let mut base = std::mem::take(&mut program.base).with_env("PYTHONDONTWRITEBYTECODE", "1");
    if let Some(dir) = folder_that_hides_a_package(&source.path) {
        base = base.with_env("JUDGE_PYTHON_LAST", dir);
    }
    // Inherited, it would hide a missing flush. Python takes an empty variable for none.
    let base = base.with_env("PYTHONUNBUFFERED", "");
    program.base = base.with_env(variable, env::join_paths(dirs).unwrap_or_default());
    Ok(())
}

fn folder_that_hides_a_package(script: &Path) -> Option<&Path> {
    let mut loaded = imports::files(script, &[]);
    loaded.push(script.to_owned());
    loaded.retain(|path| path.parent() == script.parent());
    script.parent().filter(|_| loaded.iter().any(|path| imports::is_named_after_its_import(path)))
}

/// Lets a bundle import only what its site has.
fn confine_imports(program: &mut Program, source: &Source) {
    let text = files::read_text(&source.path).unwrap_or_default();
    // LeetCode imports its packages unasked.
    let uses_packages = program.signature.is_some()
        || program.site.modules.names().any(|module| text.contains(module));
    let argument = if uses_packages { "True" } else { "False" };
    run_first(program, &format!("{CONFINE}\n_confine({argument}); del _confine"));
}

/// `None` unless the judge's own command starts it. assets/python/debugger.py names its variables.
pub fn under_pdb(program: &Program) -> Option<Program> {
    let mut program = program.clone();
    let word = program.args.iter_mut().find(|word| word.ends_with(RUN))?;
    *word = format!("{}\n{DEBUGGER}\n_debug(__file__)", word.rsplit_once('\n')?.0);
    Some(program)
}

fn run_first(program: &mut Program, code: &str) {
    for word in program.args.iter_mut().filter(|word| word.ends_with(RUN)) {
        *word = format!("{code}\n{word}");
    }
}

fn uses_threads(source: &Source, project: &Project) -> bool {
    let modules = imports::files(&source.path, &project.shared_dirs(&source.language));
    let mut texts = modules.iter().chain([&source.path]).flat_map(|path| files::read_text(path));
    texts.any(|text| text.contains("threading"))
}

fn warm_start(
    program: &Program,
    source: &Source,
    script: &Path,
    project: &Project,
) -> Option<WarmStart> {
    let interpreter_flags = &program.args[..program.args.len() - run_command(&[]).len()];
    // A flag may hold a run's limits, which a server cannot know.
    if interpreter_flags.iter().any(|flag| flag.contains('{')) {
        return None;
    }
    let traced = if program.warmth == Warmth::Traced { "{own_code}" } else { "" };
    let mut server_args = interpreter_flags.to_vec();
    let code = format!("{PROBES}\n{FORK_SERVER}");
    server_args.extend(["-B", "-c", &code, "{source}", traced].map(str::to_owned));

    let mut own_files = imports::files(&source.path, &project.shared_dirs(&source.language));
    own_files.extend([source.path.clone(), script.to_owned()]);
    let texts = own_files.iter().filter_map(|path| files::read_text(path).ok());
    let imported: Vec<_> = texts.flat_map(|text| syntax::python::imports(&text)).collect();
    let is_imported = |name: &&str| {
        imported.iter().any(|import| import.parts.first().is_some_and(|first| first == name))
    };
    server_args.extend(SAFE_TO_PRELOAD.split_whitespace().filter(is_imported).map(str::to_owned));
    Some(WarmStart { kind: ServerKind::Forking, server_args, args: Vec::new(), variables: &[] })
}

/// Only the interpreter knows how it reads the source.
pub fn probes(program: &Program, launcher: &mut Launcher) -> Option<Vec<Probe>> {
    let command = (program.base.clone())
        .with_args(["-B", "-c", &format!("{PROBES}\n{LIST_PROBES}")])
        .with_args([program.placeholders.fill("{own_code}")]);
    let limits = ResourceLimits::generous(COMPILE_TIME_LIMIT);
    let run = launcher.start(&command, Input::Nothing, Output::Captured, limits).ok()?;
    let rows: Vec<(u64, usize, usize)> = serde_json::from_reader(BufReader::new(run)).ok()?;
    let probe = |(place, (function, line, column))| Probe {
        place,
        function,
        line,
        column,
        opens_block: true,
    };
    Some((0..).zip(rows).map(probe).collect())
}

/// A version manager's shim would add its own start-up to every case, and choose by the folder.
pub fn behind_shim(proxy: &Proxy) -> Option<PathBuf> {
    if !is_interpreter(proxy.path) || !is_shim(proxy.path) {
        return None;
    }
    let mut question = Command::new(proxy.path);
    question.args(["-c", "import sys; print(sys.executable)"]).env("PYTHONIOENCODING", "utf-8");
    match pyenv_settings(proxy) {
        Some(settings) => {
            proxy.ask_once(&settings, &["PYENV_VERSION", "PYENV_DIR", "PATH"], &mut question)
        }
        None => proxy.ask(&mut question),
    }
}

/// The files that pyenv picks a version by, if the shim is one of its own.
fn pyenv_settings(Proxy { path: shim, here, .. }: &Proxy) -> Option<Vec<PathBuf>> {
    let root = shim
        .ancestors()
        .nth(2)
        .filter(|_| files::read_text(shim).is_ok_and(|text| text.contains("PYENV_ROOT")))?;
    let mut settings = vec![root.join("version"), root.join("versions")];
    settings.extend(here.ancestors().map(|dir| dir.join(".python-version")));
    Some(settings)
}

/// Like `python3.12`, `pypy3` or `py.exe`.
fn is_interpreter(program: &Path) -> bool {
    let name = files::program_name(program);
    ["python", "pypy", "py"]
        .contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

fn is_shim(path: &Path) -> bool {
    if cfg!(windows) {
        return files::program_name(path) == "py" || files::extension_of(path) != "exe";
    }
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}
