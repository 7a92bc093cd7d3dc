//! Programs in no built-in language, whose runtime is not known.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::compilation::Compilation;
use super::crash::{Diagnosis, Stderr};
use super::folder::{self, allow_to_run, copy_for_build, work_files};
use super::support::{Support, language};
use crate::build::{BuildError, BuildResult, Profile, Program, WorkFile};
use crate::files;
use crate::model::{Language, Source};
use crate::process::Launcher;
use crate::text::words_of;

/// A language that only judge.toml knows.
pub struct Custom {
    /// Its programs may turn out to have the runtime of any of these.
    pub may_be: &'static [(&'static str, &'static dyn Support)],
}

impl Support for Custom {
    fn defaults(&self) -> Language {
        Language::named("")
    }

    fn comment_mark(&self) -> Option<&'static str> {
        None
    }

    fn templates(&self) -> &'static [&'static str] {
        &[]
    }

    fn imports(&self, source: &Source, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
        let mut named = all_named(source, shared_dirs);
        named.retain(|path| source.language.extensions.contains(&files::extension_of(path)));
        named
    }

    /// A guess at what a source imports is no reason to leave a solution unjudged.
    fn parts(&self, _source: &Source) -> Vec<PathBuf> {
        Vec::new()
    }

    fn compile(&self, compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<PathBuf> {
        compilation.run((), launcher, |attempt| {
            attempt.run(&attempt.command())?;
            if !attempt.deps_file().exists() {
                for path in all_named(compilation.source, &compilation.shared_dirs()) {
                    attempt.step.dependencies.add_read(path);
                }
            }
            Ok(())
        })
    }

    fn runtime_variables(&self, profile: Profile) -> Vec<(&'static str, &'static str)> {
        self.may_be.iter().flat_map(|(_, support)| support.runtime_variables(profile)).collect()
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        self.may_be.iter().find_map(|(_, support)| support.diagnose(stderr))
    }
}

/// Nearly every language names a module after its file. So a compiler may read any file whose name
/// is a word of the source.
fn all_named(source: &Source, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
    let own_dir = source.path.with_file_name("");
    folder::follow_imports(&source.path, |path, text| {
        let words: HashSet<_> = words_of(text).map(str::to_lowercase).collect();
        let mut dirs = vec![own_dir.clone(), path.with_file_name("")];
        dirs.dedup();
        dirs.extend_from_slice(shared_dirs);
        dirs.iter().flat_map(|dir| files_named(dir, &words, &source.language, 0)).collect()
    })
}

/// The files in `dir` whose names are among `words`, where the language's extension goes without
/// saying. A folder that is named may be imported whole, so all its sources count.
fn files_named(
    dir: &Path,
    words: &HashSet<String>,
    language: &Language,
    depth: usize,
) -> Vec<PathBuf> {
    /// A link may lead round in a circle.
    const DEEPEST: usize = 8;
    let is_named =
        |name: &str| name.to_lowercase().split(['-', '.']).all(|part| words.contains(part));
    let mut found = Vec::new();
    for path in files::entries_of(dir) {
        let is_source = language.extensions.contains(&files::extension_of(&path));
        let is_taken_in = if is_source {
            depth > 0 || is_named(&files::stem_of(&path))
        } else {
            is_named(&files::name_of(&path))
        };
        if is_taken_in && path.is_dir() && depth < DEEPEST {
            found.extend(files_named(&path, words, language, depth + 1));
        } else if is_taken_in && path.is_file() {
            found.push(path);
        }
    }
    found
}

/// A program that needs no build, like `checker`, or on Windows `checker.exe`.
pub fn executable_at(path: &Path) -> Option<Source> {
    let is_named_so = files::extension_of(path) == std::env::consts::EXE_EXTENSION;
    let language = Arc::new(language("executable", &[], "", "{source}"));
    (is_named_so && files::is_program(path)).then(|| Source::new(path, &language))
}

pub const SCRIPTS: &str = "build and run scripts";

/// A folder with a `run` script, or with a `build` script that makes one, as Kattis allows.
pub struct Scripts(pub Custom);

fn scripts_language() -> Language {
    language(SCRIPTS, &[], "sh", "{dir}/run")
}

pub fn scripts_in(dir: &Path) -> Option<Source> {
    let path = [dir.join("run"), dir.join("build")].into_iter().find(|path| path.is_file())?;
    Some(Source {
        folders: vec![dir.to_owned()],
        ..Source::new(path, &Arc::new(scripts_language()))
    })
}

impl Support for Scripts {
    fn defaults(&self) -> Language {
        scripts_language()
    }

    fn templates(&self) -> &'static [&'static str] {
        &[]
    }

    /// The build is made in a copy of the folder.
    fn compile(&self, compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<PathBuf> {
        let sources = work_files(&compilation.source.folders[0])?;
        compilation.run(&sources, launcher, |attempt| {
            let dir = attempt.step.output.clone();
            copy_for_build(&sources, &dir, attempt.step)?;
            if dir.join("build").is_file() {
                make_runnable(&dir.join("build"))?;
                attempt.run(&compilation.project.command(dir.join("build")).in_dir(&dir))?;
            }
            if !dir.join("run").is_file() {
                return Err(BuildError::Compile(
                    "its `build` script made no file `run`".to_owned(),
                ));
            }
            Ok(make_runnable(&dir.join("run"))?)
        })
    }

    fn work_files(&self, program: &Program) -> Result<Vec<WorkFile>> {
        work_files(program.placeholders.fill("{dir}").as_ref())
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        self.0.diagnose(stderr)
    }
}

/// A script that was saved on Windows, or has no `#!` line, cannot be started as it is.
fn make_runnable(script: &Path) -> Result<()> {
    let is_text = fs::read(script).is_ok_and(|bytes| !bytes.contains(&0));
    if is_text {
        let text = files::read_text(script)?;
        let first_line = if text.starts_with("#!") { "" } else { "#!/bin/sh\n" };
        fs::write(script, format!("{first_line}{text}"))?;
    }
    allow_to_run(script)
}
