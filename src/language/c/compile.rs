//! Runs a C or C++ compiler so that it is quick, warns, and says what it read.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::precompiled::{self, Precompiled};
use super::{
    dependencies, flags, gcc_headers, input_check, linked, narrowing, standard, unavailable,
};
use crate::build::{BuildError, BuildResult, Profile, depinfo};
use crate::driver::dialects::cpp;
use crate::files;
use crate::language::compilation::{Attempt, BINARY, Compilation};
use crate::process::{self, Command, Launcher};
use crate::text::escape;

/// A compiler that refuses the first of a list is tried with the others in turn.
const STANDARDS: [&[&str]; 2] = [
    &["-std=gnu++23", "-std=gnu++2b", "-std=gnu++20", "-std=gnu++17"],
    &["-std=gnu17", "-std=gnu11"],
];

const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Wshadow"];

const COPY: &str = "with-driver.cpp";

pub fn compile(compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<PathBuf> {
    let mut words = vec![compilation.compiler.path.to_string_lossy().into_owned()];
    words.extend_from_slice(&compilation.args);
    let all_names = [flags::C_COMPILERS, flags::CPP_COMPILERS].concat();
    let compiler_at = flags::compiler_position(&words, &all_names);
    let mut compilation = compilation.clone();
    add_objects(&mut compilation, launcher)?;
    if let Some(compiler_at) = compiler_at {
        standard::apply_comment(&mut compilation);
        add_flags(&mut compilation, compiler_at);
    }
    let path = &compilation.source.path;
    let mut with_driver = None;
    if let Some(signature) = compilation.signature {
        with_driver = Some(cpp::program(signature, path, &files::read_text(path)?));
    }
    let is_cpp = flags::compiler_position(&words, &flags::CPP_COMPILERS).is_some();
    let is_object = compilation.args.iter().any(|arg| arg == "-c");
    let adds_checks =
        is_cpp && !is_object && matches!(compilation.profile, Profile::Debug | Profile::Checked);
    let version = (&with_driver, adds_checks.then_some([input_check::CHECK, narrowing::CHECK]));
    let outcome = compilation.run(version, launcher, |attempt| {
        match &with_driver {
            Some(text) => attempt.compile_instead(attempt.step.scratch.join(COPY), text)?,
            None if adds_checks => return run_with_checks(attempt),
            None => {}
        }
        match compiler_at {
            Some(_) => run_with_newest_standard(attempt, &[]),
            None => run_script(attempt),
        }
    });
    match outcome {
        Err(BuildError::Compile(message)) if with_driver.is_some() => {
            Err(match unavailable::reason(&message) {
                Some(reason) => BuildError::Unavailable(reason.to_owned()),
                None => gcc_headers::with_mend(BuildError::Compile(message)),
            })
        }
        outcome => outcome.map_err(gcc_headers::with_mend),
    }
}

/// Each source is compiled alone, as a compiler lists the headers of only one.
fn add_objects(compilation: &mut Compilation, launcher: &mut Launcher) -> BuildResult<()> {
    let Compilation { project, source, profile, .. } = *compilation;
    let after_source = compilation.args.iter().position(|arg| arg == "{source}").map(|at| at + 1);
    let at = after_source.unwrap_or(compilation.args.len());
    for other in linked::sources(source)? {
        let mut alone = Compilation::new(project, &other, profile, None)?;
        alone.args.push("-c".to_owned());
        let object = compile(&alone, launcher)?.join(BINARY);
        compilation
            .args
            .splice(at..at, ["-x", "none", &object.to_string_lossy()].map(str::to_owned));
    }
    Ok(())
}

/// Adds what the sanitizers lack. A source that will not take some of it goes without.
fn run_with_checks(attempt: &mut Attempt) -> BuildResult<()> {
    let path = &attempt.compilation.source.path;
    let text = files::read_text(path)?;
    let run = |attempt: &mut Attempt, text: &str, last_flags: &[OsString]| {
        let extended = input_check::added_to(path, text);
        attempt.compile_instead(attempt.step.scratch.join(COPY), &extended)?;
        run_with_newest_standard(attempt, last_flags)
    };
    let is_surveyed = narrowing::needs_survey(&text)
        && run(attempt, &text, &narrowing::SURVEY_FLAGS.map(OsString::from)).is_ok();
    let survey = if is_surveyed { attempt.printed.as_str() } else { "" };
    let checked = narrowing::with_checks(&text, &path.to_string_lossy(), survey);
    if checked != text {
        let header = attempt.step.scratch.join("judge-narrowing.h");
        files::replace(&header, narrowing::CHECK.as_bytes())?;
        match run(attempt, &checked, &["-include".into(), header.into()]) {
            Err(BuildError::Compile(_)) => {}
            outcome => return outcome,
        }
    }
    run(attempt, &text, &[])
}

fn run_with_newest_standard(attempt: &mut Attempt, last_flags: &[OsString]) -> BuildResult<()> {
    let mut command = attempt.command();
    let place_of = |newest: &str| command.args.iter().rposition(|arg| arg == newest);
    let found = STANDARDS.iter().find_map(|list| Some((*list, place_of(list[0])?)));
    let Some((standards, standard_at)) = found else {
        return run_compiler(attempt, command, last_flags);
    };
    let mut outcome = Ok(());
    for standard in standards {
        command.args[standard_at] = standard.into();
        outcome = run_compiler(attempt, command.clone(), last_flags);
        if !is_refusal_of(&outcome, standard) {
            break;
        }
    }
    outcome
}

/// `first_flag` is the place in the arguments that follows the compiler's name.
fn add_flags(compilation: &mut Compilation, first_flag: usize) {
    let args = &mut compilation.args;
    // It would leave headers out of the list of what was read.
    args.retain(|arg| arg != "-MMD");
    // More warnings must not make more errors. These come first, so that the user's -Wno-… holds.
    if !args.iter().any(|arg| arg == "-Werror" || arg.starts_with('@')) {
        args.splice(first_flag..first_flag, WARNINGS.map(str::to_owned));
    }
    // On Windows, testlib would insist on CRLF.
    let is_testlibs = |text: String| text.contains("testlib.h");
    if cfg!(windows) && files::read_text(&compilation.source.path).is_ok_and(is_testlibs) {
        args.push("-DFOR_LINUX".to_owned());
    }
    if !args.iter().any(|arg| arg == "-c" || arg.contains("-stack_size")) {
        args.extend(process::stack_linker_flag(compilation.stack));
    }
    if compilation.profile == Profile::Stepping {
        args.extend(["-O0", "-g"].map(str::to_owned));
    }
}

/// A script may take no more flags, but a GCC that it starts obeys these variables.
fn run_script(attempt: &mut Attempt) -> BuildResult<()> {
    let mut dirs = Vec::from_iter(original_dir(attempt));
    dirs.extend(flags::dirs_in("CPATH"));
    dirs.extend(attempt.compilation.shared_dirs());
    let command = without_ccache_shortcut(attempt.command())
        .with_env("SUNPRO_DEPENDENCIES", attempt.deps_file())
        .with_env("CPATH", env::join_paths(dirs).unwrap_or_default());
    attempt.run(&command)?;
    dependencies::add(attempt, &command.args, false);
    Ok(())
}

/// `last_flags` follow the precompiled header, which must be the first to be included.
fn run_compiler(
    attempt: &mut Attempt,
    mut command: Command,
    last_flags: &[OsString],
) -> BuildResult<()> {
    for dir in attempt.compilation.shared_dirs() {
        command = command.with_args([OsString::from("-I"), dir.into()]);
    }
    if let Some(dir) = original_dir(attempt) {
        command = command.with_args([OsString::from("-iquote"), dir.into()]);
    }
    let header_flags = gcc_headers::provide(&attempt.compilation.project.builder)?;
    let last_flags = &[last_flags, &header_flags].concat();
    let precompiled = precompiled::find(attempt, &command.args, &header_flags);
    if can_use_gold(&command) {
        command = command.with_args(["-fuse-ld=gold"]);
    }
    let command = without_ccache_shortcut(command)
        .with_args(["-pipe", "-fdiagnostics-color=always", "-MD", "-MF"])
        .with_args([attempt.deps_file()]);
    let outcome = match precompiled {
        Some(precompiled) => run_with(attempt, &command, &precompiled, last_flags),
        None => attempt.run(&command.clone().with_args(last_flags)),
    };
    if let Err(BuildError::Compile(message)) = &outcome
        && message.lines().any(says_backend_was_killed)
    {
        return Err(BuildError::compiler_killed());
    }
    outcome?;
    dependencies::add(attempt, &command.args, true);
    if attempt.compilation.project.site.is_some() { refuse_full_paths(attempt) } else { Ok(()) }
}

/// The source's folder, if the compiler is given a copy that lies elsewhere.
fn original_dir(attempt: &Attempt) -> Option<PathBuf> {
    let path = &attempt.compilation.source.path;
    (attempt.placeholders.fill("{source}") != *path).then(|| path.with_file_name(""))
}

/// A header that is named by its full path is found with no search path, but only on this machine.
fn refuse_full_paths(attempt: &Attempt) -> BuildResult<()> {
    let text = files::read_text(&attempt.compilation.source.path)?;
    let listed = depinfo::read(&attempt.deps_file()).unwrap_or_default().files;
    let is_named = |path: &&PathBuf| {
        ['"', '<'].iter().any(|opener| text.contains(&format!("{opener}{}", path.display())))
    };
    match listed.iter().find(is_named) {
        Some(path) => Err(BuildError::Compile(format!(
            "it still reads {}; name that header in a plain #include",
            escape::line(files::shown(path))
        ))),
        None => Ok(()),
    }
}

fn run_with(
    attempt: &mut Attempt,
    command: &Command,
    precompiled: &Precompiled,
    last_flags: &[OsString],
) -> BuildResult<()> {
    let inclusion = [OsString::from("-include"), precompiled.header.clone().into()];
    match attempt.run(&command.clone().with_args(inclusion).with_args(last_flags)) {
        Ok(()) => {}
        Err(BuildError::Compile(message)) if precompiled::may_have_caused(&message) => {
            return attempt.run(&command.clone().with_args(last_flags));
        }
        Err(error) => return Err(error),
    }
    // The compiler does not list what the precompiled header holds.
    for path in &precompiled.files {
        attempt.step.dependencies.add_read(path.clone());
    }
    for rival in &precompiled.rivals {
        attempt.step.dependencies.add_candidate(rival);
    }
    Ok(())
}

/// In its direct mode, ccache misses a header that appears.
fn without_ccache_shortcut(command: Command) -> Command {
    command.with_env("CCACHE_NODIRECT", "1")
}

/// gold links the C++ library in a quarter of the default linker's time.
fn can_use_gold(command: &Command) -> bool {
    let is_about_linking = |arg: &OsString| {
        let starts = ["-fuse-ld", "-Wl", "-Xlinker", "-static", "-flto", "-T", "-B", "@"];
        starts.iter().any(|start| arg.to_string_lossy().starts_with(start))
    };
    // A compiler that was installed elsewhere, as by conda, may pass options that gold lacks.
    let gold =
        files::real_path(&command.program).map(|compiler| compiler.with_file_name("ld.gold"));
    !command.args.iter().any(is_about_linking) && gold.is_ok_and(|gold| gold.is_file())
}

fn is_refusal_of(outcome: &BuildResult<()>, flag: &str) -> bool {
    let Err(BuildError::Compile(message)) = outcome else { return false };
    message.lines().next().is_some_and(|line| line.contains(flag))
}

/// GCC's driver outlives the program that does the work, and reports its death as an error.
fn says_backend_was_killed(line: &str) -> bool {
    !line.starts_with(' ') && line.contains("Killed signal terminated program")
}
