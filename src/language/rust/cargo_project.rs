//! A helper that is one of the programs of a Cargo project.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table};

use super::Rust;
use super::cargo::limits;
use crate::build::{BuildError, BuildResult, BuildStep, Program, WorkFile};
use crate::files;
use crate::language::compilation::Compilation;
use crate::language::crash::{Diagnosis, Stderr};
use crate::language::folder::{copy_for_build, work_files};
use crate::language::support::{Support, language};
use crate::model::{Language, Source};
use crate::process::{Command, Launcher};
use crate::text::escape;

pub const NAME: &str = "Cargo project";

pub struct CargoProject;

/// `path` is a project with one program, or a program's source like `src/bin/vis.rs`.
pub fn program_at(path: &Path) -> Option<Source> {
    let source = if path.is_dir() { only_program_of(path)? } else { path.to_owned() };
    let dir = source.ancestors().take(4).find(|each| each.ends_with("src"))?.parent()?;
    let manifest = read_manifest(dir).ok()?;
    let mut listed = manifest.get("bin").and_then(Item::as_array_of_tables).into_iter().flatten();
    let is_its_entry = |bin: &&Table| {
        bin.get("path").and_then(Item::as_str).is_some_and(|path| dir.join(path) == source)
    };
    let name = match listed.find(is_its_entry) {
        Some(bin) => bin.get("name")?.as_str()?.to_owned(),
        None if source == dir.join("src/main.rs") => {
            manifest.get("package")?.get("name")?.as_str()?.to_owned()
        }
        None if source.ends_with("main.rs") => files::name_of(source.parent()?),
        None => files::stem_of(&source),
    };
    let language = Language { run: vec![format!("{{dir}}/{name}")], ..CargoProject.defaults() };
    Some(Source { folders: vec![dir.to_owned()], ..Source::new(&source, &Arc::new(language)) })
}

fn only_program_of(dir: &Path) -> Option<PathBuf> {
    let mut others = files::entries_of(&dir.join("src/bin"));
    let main = Some(dir.join("src/main.rs")).filter(|main| main.is_file());
    main.or_else(|| others.next().filter(|_| others.next().is_none()))
}

fn read_manifest(dir: &Path) -> Result<DocumentMut> {
    let path = dir.join("Cargo.toml");
    files::read_text(&path)?.parse().with_context(|| files::shown(&path))
}

impl Support for CargoProject {
    fn defaults(&self) -> Language {
        language(NAME, &[], "cargo", "{binary}")
    }

    fn templates(&self) -> &'static [&'static str] {
        &[]
    }

    /// One build makes all of the project's programs. It is made in a copy, as Cargo writes beside
    /// the manifest, and would take the project for a stray member of any workspace above it.
    fn compile(&self, compilation: &Compilation, launcher: &mut Launcher) -> BuildResult<PathBuf> {
        let Compilation { project, source, compiler, .. } = compilation;
        let dir = &source.folders[0];
        let sources = work_files(dir)?;
        let rustc = project.builder.tools.find("rustc")?;
        project.builder.cached((NAME, dir, compiler, &rustc), &sources, launcher, |step| {
            let copy = step.state.join("project");
            let _ = fs::remove_dir_all(&copy);
            copy_for_build(&sources, &copy, step)?;
            let mut manifest = read_manifest(&copy)?;
            manifest.entry("workspace").or_insert(Table::new().into());
            fs::write(copy.join("Cargo.toml"), manifest.to_string())?;

            let target = step.state.join("target");
            let command = Command::new(&compiler.path)
                .with_args(["build", "--release", "--bins", "--quiet", "--color=always"])
                .with_env("RUSTC", &rustc.path)
                .with_env("CARGO_TARGET_DIR", &target)
                .in_dir(copy);
            build(step, command)?;
            for path in files::entries_of(&target.join("release")) {
                if files::find_program(&path.to_string_lossy()).is_some() {
                    fs::copy(&path, step.output.join(files::name_of(&path)))?;
                }
            }
            Ok(())
        })
    }

    fn work_files(&self, _program: &Program) -> Result<Vec<WorkFile>> {
        Ok(Vec::new())
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        Rust.diagnose(stderr)
    }
}

/// What is on this machine is tried first: a contest is no time to wait for a registry.
fn build(step: &mut BuildStep, command: Command) -> BuildResult<()> {
    let outcome = match step.run_within(&command.clone().with_args(["--offline"]), limits()) {
        Err(BuildError::Compile(message)) if message.contains("offline") => {
            step.run_within(&command, limits())
        }
        outcome => outcome,
    };
    match outcome {
        Err(BuildError::Compile(message)) => {
            Err(BuildError::Compile(escape::lines_in_colour(message.trim_end())))
        }
        outcome => outcome.map(drop),
    }
}
