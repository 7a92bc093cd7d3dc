//! Builds one source by its row of the language table.

use std::ffi::OsString;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::cache::{Dependencies, Slot, digest};
use super::program::Places;
use super::rust::{self, LIBRARY_FILE};
use super::toolchain::Tool;
use super::{Builder, Profile, depinfo, java};
use crate::files;
use crate::model::Source;
use crate::model::units::{show_duration, show_size};
use crate::process::{Command, Exceeded, Finished, Launcher, LazyLauncher, ResourceLimits};
use crate::text::escape;

/// Only an endless constant or template takes so long.
const COMPILE_TIME_LIMIT: Duration = Duration::from_secs(120);

/// What a compiler made, or its message.
pub type Compiled<T> = Result<T, String>;

/// One compile: what is built, with what, and where it is kept.
pub struct Job<'a> {
    source: &'a Source,
    compiler: Tool,
    /// After the compiler's name.
    args: &'a [String],
    unit: rust::Unit,
    slot: Slot,
}

impl<'a> Job<'a> {
    pub fn new(
        builder: &Builder,
        source: &'a Source,
        profile: Profile,
        unit: rust::Unit,
    ) -> Result<Self> {
        let language = &source.language;
        let has_debug = profile == Profile::Debug && !language.debug_compile.is_empty();
        let words = if has_debug { &language.debug_compile } else { &language.compile };
        let (name, args) = words.split_first().map_or(("", &[][..]), |(name, args)| (name, args));
        let compiler = builder.tools.find(name)?;
        let edition = if language.is_rust() { builder.rust.edition() } else { "" };
        let slot = builder.cache.slot((&source.path, &compiler, args, &language.copy_as, edition));
        Ok(Self { source, compiler, args, unit, slot })
    }
}

/// The placeholders that a source fills by itself.
pub fn places_of(source: &Source) -> Result<Places> {
    let (mut places, language) = (Places::default(), &source.language);
    places.set("source", &source.path);
    if language
        .compile
        .iter()
        .chain(&language.run)
        .chain(&language.copy_as)
        .any(|word| word.contains("class}"))
    {
        let classes = java::classes(&files::read_text(&source.path)?);
        places.set("class", classes.public);
        places.set("main_class", classes.main);
    }
    Ok(places)
}

impl Builder {
    /// A slot's output folder. If that is out of date, `make` fills a new one and says from what.
    /// `context` is whatever else the output depends on.
    pub(super) fn cached(
        &self,
        slot: &Slot,
        context: impl Hash,
        launcher: &mut LazyLauncher,
        make: impl FnOnce(&mut Launcher, &Path) -> Result<Compiled<Dependencies>>,
    ) -> Result<Compiled<PathBuf>> {
        crate::sync::lock(&self.slots_used).push(slot.clone());
        let context = digest(context);
        if let Some(dir) = slot.current(&context) {
            return Ok(Ok(dir));
        }
        let launcher = launcher.get()?;
        let _lock = slot.lock()?;
        // Another judge may have built it while we waited.
        if let Some(dir) = slot.current(&context) {
            return Ok(Ok(dir));
        }
        self.has_compiled.store(true, Ordering::Relaxed);
        let output = slot.empty_workbench()?;
        match make(launcher, &output)? {
            Ok(inputs) => slot.store(inputs, context).map(Ok),
            Err(message) => Ok(Err(message)),
        }
    }

    /// The folder with the compiled program.
    pub(super) fn output_of(
        &self,
        job: &Job,
        launcher: &mut LazyLauncher,
    ) -> Result<Compiled<PathBuf>> {
        let Job { source, unit, slot, .. } = job;
        self.cached(slot, unit, launcher, |launcher, output| {
            let mut inputs = Dependencies::before_compiling(slot, &source.path)?;
            let (scratch, deps) = (launcher.fresh_scratch()?, slot.dir().join("deps.d"));
            let _ = fs::remove_file(&deps);
            let mut places = places_of(source)?.with_output(output);
            places.set("deps", &deps);
            if unit.is_library {
                places.set("binary", output.join(LIBRARY_FILE));
            }
            let mut extra_args = c_plumbing(&job.compiler.path, &deps);
            let copy = match (&unit.driver, &source.language.copy_as) {
                (Some(driver), _) => {
                    Some(crate::driver::stage(&source.path, driver, slot.dir(), &mut extra_args)?)
                }
                (None, Some(name)) => {
                    let copy = scratch.join(places.fill(name));
                    fs::write(&copy, files::read_text(&source.path)?)?;
                    Some(copy)
                }
                (None, None) => None,
            };
            copy.iter().for_each(|copy| places.set("source", copy));
            let command =
                Command { words: vec![job.compiler.path.clone().into()], ..Command::default() }
                    .with_args(job.args.iter().map(|word| places.fill(word)))
                    .with_args(extra_args);

            // The start of all that it says is kept, where the first error is.
            let mut run = |command: &Command| {
                launcher.run_merged(command, ResourceLimits::generous(COMPILE_TIME_LIMIT))
            };
            let finished = if source.language.is_rust() {
                self.rust.compile(unit, command, &deps, slot.dir(), run)?
            } else {
                run(&command)?
            };
            if !finished.succeeded() {
                return Ok(Err(complaint(&finished, &source.path, copy.as_deref())));
            }
            let listed = depinfo::parse(&fs::read_to_string(&deps).unwrap_or_default());
            inputs.add(
                listed.files.into_iter().filter(|path| Some(path) != copy.as_ref()),
                listed.env,
            );
            Ok(Ok(inputs))
        })
    }
}

/// Makes a C or C++ compiler list its headers and use colour, whatever flags the user has set.
fn c_plumbing(compiler: &Path, deps: &Path) -> Vec<OsString> {
    let is_c = files::name_of(compiler)
        .split('-')
        .any(|part| ["gcc", "g++", "cc", "c++", "clang", "clang++"].contains(&part));
    let flags = ["-fdiagnostics-color=always".into(), "-MD".into(), "-MF".into(), deps.into()];
    if is_c { flags.into() } else { Vec::new() }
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
    let bounds = ResourceLimits::generous(COMPILE_TIME_LIMIT);
    match finished.exceeded {
        Some(Exceeded::Cpu | Exceeded::Wall) => {
            format!("the compiler took more than {}", show_duration(bounds.cpu))
        }
        Some(Exceeded::Memory | Exceeded::Output) => {
            format!("the compiler needed more than {}", show_size(bounds.memory))
        }
        None if said.trim().is_empty() => "the compiler failed without a message".to_owned(),
        None => escape::lines_in_colour(files::shorten_paths(&said).trim_end()),
    }
}
