//! Builds one source by its row of the language table.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::cache::{Inputs, Slot};
use super::program::Places;
use super::toolchain::{Tool, missing_tool};
use super::{Builder, Built, Profile, Program, depinfo, java};
use crate::files;
use crate::model::Source;
use crate::model::units::{show_duration, show_size};
use crate::process::{Bounds, Command, Exceeded, Finished, Launcher, LazyLauncher};
use crate::text::escape;

/// Only an endless constant or template takes so long.
const COMPILE_TIME_LIMIT: Duration = Duration::from_secs(120);

/// How much more time and memory the checks of a debug build are allowed.
const DEBUG_TIME_FACTOR: f64 = 10.0;
const DEBUG_MEMORY_FACTOR: u64 = 4;

/// One compile: what is built, with what, and where it is kept.
struct Job<'a> {
    source: &'a Source,
    compiler: Tool,
    /// After the compiler's name.
    args: &'a [String],
    places: &'a Places,
    slot: Slot,
}

impl Builder {
    pub(super) fn build_now(&self, source: &Source, profile: Profile, launcher: &mut LazyLauncher) -> Result<Built> {
        let language = &source.language;
        if let Some(reason) = missing_tool(language) {
            return Ok(Built::Unavailable(reason));
        }
        let debug = profile == Profile::Debug;
        let compile =
            if debug && !language.debug_compile.is_empty() { &language.debug_compile } else { &language.compile };
        let mut places = Places::default();
        places.set("source", &source.path);
        if compile.iter().chain(&language.run).chain(&language.copy_as).any(|word| word.contains("class}")) {
            let classes = java::classes(&files::read_text(&source.path)?);
            places.set("class", classes.public);
            places.set("main_class", classes.main);
        }

        if let Some((name, args)) = compile.split_first() {
            let compiler = self.tools.find(name)?;
            let edition = if language.is_rust() { self.rust.edition() } else { "" };
            let slot = self.cache.slot((&source.path, &compiler, args, &language.copy_as, edition));
            match self.output_of(&Job { source, compiler, args, places: &places, slot }, launcher)? {
                Ok(dir) => places = places.with_output(&dir),
                Err(message) => return Ok(Built::Failed(message)),
            }
        }

        let (name, args) = language.run.split_first().map_or(("", &[][..]), |(name, args)| (name, args));
        let runner = if name.contains('{') { places.fill(name) } else { self.tools.find(name)?.path.into() };
        let env = [
            ("RUST_BACKTRACE", if debug { "1" } else { "0" }),
            // A leak is no fault in a contest, and the legend would push the report off the screen.
            ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0"),
        ];
        Ok(Built::Ready(Program {
            words: args.to_vec(),
            places,
            base: Command {
                words: vec![runner],
                env: env.map(|(name, value)| (name.into(), value.into())).into(),
                dir: None,
            },
            time_factor: language.time_factor * if debug { DEBUG_TIME_FACTOR } else { 1.0 },
            memory_factor: if debug { DEBUG_MEMORY_FACTOR } else { 1 },
        }))
    }

    /// The folder with the compiled program, or the compiler's message.
    fn output_of(&self, job: &Job, launcher: &mut LazyLauncher) -> Result<Result<PathBuf, String>> {
        if let Some(dir) = job.slot.current() {
            return Ok(Ok(dir));
        }
        let launcher = launcher.get()?;
        let _lock = job.slot.lock()?;
        // Another judge may have built it while we waited.
        if let Some(dir) = job.slot.current() {
            return Ok(Ok(dir));
        }
        self.has_compiled.store(true, Ordering::Relaxed);
        let mut inputs = Inputs::before_compiling(&job.slot, &job.source.path)?;

        let scratch = launcher.fresh_scratch()?.to_owned();
        let (output, deps) = (scratch.join("out"), scratch.join("deps.d"));
        fs::create_dir(&output)?;
        let mut places = job.places.with_output(&output);
        places.set("deps", &deps);
        let copy = job.source.language.copy_as.as_ref().map(|name| scratch.join(places.fill(name)));
        if let Some(copy) = &copy {
            fs::write(copy, files::read_text(&job.source.path)?)?;
            places.set("source", copy);
        }
        let command = Command { words: vec![job.compiler.path.clone().into()], ..Command::default() }
            .with_args(job.args.iter().map(|word| places.fill(word)));

        let finished = if job.source.language.is_rust() {
            self.rust.compile(command, &deps, job.slot.dir(), |command| run_compiler(launcher, command))?
        } else {
            run_compiler(launcher, &command.with_args(c_plumbing(&job.compiler.path, &deps)))?
        };
        if !finished.succeeded() {
            return Ok(Err(complaint(&finished, &job.source.path, copy.as_deref())));
        }
        let listed = depinfo::parse(&fs::read_to_string(&deps).unwrap_or_default());
        inputs.add(listed.files.into_iter().filter(|path| Some(path) != copy.as_ref()), listed.env);
        job.slot.store(&output, inputs).map(Ok)
    }
}

/// Makes a C or C++ compiler list its headers and use colour, whatever flags the user has set.
fn c_plumbing(compiler: &Path, deps: &Path) -> Vec<OsString> {
    let is_c =
        files::name_of(compiler).split('-').any(|part| ["gcc", "g++", "cc", "c++", "clang", "clang++"].contains(&part));
    let flags = ["-fdiagnostics-color=always".into(), "-MD".into(), "-MF".into(), deps.into()];
    if is_c { flags.into() } else { Vec::new() }
}

/// Its `stdout` holds the start of all that the compiler said, where the first error is.
fn run_compiler(launcher: &mut Launcher, command: &Command) -> Result<Finished> {
    launcher.run_merged(command, Bounds::generous(COMPILE_TIME_LIMIT))
}

fn complaint(finished: &Finished, source: &Path, copy: Option<&Path>) -> String {
    let mut said = String::from_utf8_lossy(&finished.stdout.bytes).into_owned();
    if !finished.stdout.is_whole() {
        said.truncate(said.rfind('\n').unwrap_or(said.len()));
        said.push_str("\n…");
    }
    if let Some(copy) = copy {
        let (name, original) = (files::name_of(copy), files::shown(source));
        let as_original = |line: &str| match [&*copy.to_string_lossy(), &format!("./{name}"), &name]
            .iter()
            .find_map(|path| line.strip_prefix(path))
        {
            Some(rest) => format!("{original}{rest}\n"),
            None => format!("{line}\n"),
        };
        said = said.lines().map(as_original).collect();
    }
    let bounds = Bounds::generous(COMPILE_TIME_LIMIT);
    match finished.exceeded {
        Some(Exceeded::Cpu | Exceeded::Wall) => format!("the compiler took more than {}", show_duration(bounds.cpu)),
        Some(Exceeded::Memory | Exceeded::Output) => {
            format!("the compiler needed more than {}", show_size(bounds.memory))
        }
        None if said.trim().is_empty() => "the compiler failed without a message".to_owned(),
        None => escape::lines_in_colour(files::shorten_paths(&said).trim_end()),
    }
}
