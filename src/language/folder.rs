//! Programs that are more than one file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::build::{BuildStep, WorkFile};
use crate::files;
use crate::model::{Problem, Source};
use crate::text::regex;

const MOST_FILES: usize = 10_000;

/// The files of a program's folder, in a fixed order, without what editors and builds leave there.
pub fn files_of(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = files::name_of(entry.path());
        entry.depth() == 0
            || !(name.starts_with('.') || ["target", "__pycache__"].contains(&&*name))
    };
    let walk = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(is_wanted).flatten().filter(|entry| entry.file_type().is_file());
    let paths: Vec<_> = entries.take(MOST_FILES + 1).map(DirEntry::into_path).collect();
    ensure!(
        paths.len() <= MOST_FILES,
        "{} holds more than {MOST_FILES} files; give the program a folder of its own",
        files::shown(dir)
    );
    Ok(paths)
}

pub fn has_main(path: &Path) -> bool {
    let start = regex!(r"(?m)^[^/#\n]*\b(main\s*\(|Main\s*\(|__main__)");
    files::read_text(path).is_ok_and(|text| start.is_match(&text))
}

/// The source with all its folders, which its language then searches as it does shared code.
pub(super) fn with_folders(source: &Source, problem: Option<&Problem>) -> Source {
    let mut source = source.clone();
    if let Some(include) = problem.and_then(|problem| problem.include.as_ref()) {
        let names = source.language.extensions.iter().map(String::as_str).chain(["default"]);
        source.folders.extend(names.map(|name| include.join(name)).find(|dir| dir.is_dir()));
    }
    if !source.folders.is_empty() {
        Arc::make_mut(&mut source.language).include.extend_from_slice(&source.folders);
    }
    source
}

/// What its folders hold besides code. A program expects that in its working folder.
pub(super) fn data_files(source: &Source) -> Result<Vec<WorkFile>> {
    let mut data = Vec::new();
    for dir in &source.folders {
        data.extend(work_files(dir)?);
    }
    data.retain(|file| {
        let extension = files::extension_of(&file.path);
        !source.language.extensions.contains(&extension) && !["h", "hpp"].contains(&&*extension)
    });
    Ok(data)
}

pub(super) fn work_files(dir: &Path) -> Result<Vec<WorkFile>> {
    let named =
        |path: PathBuf| WorkFile { name: path.strip_prefix(dir).unwrap_or(&path).to_owned(), path };
    Ok(files_of(dir)?.into_iter().map(named).collect())
}

/// For a build that writes beside its sources. A zip or an import may have lost the right to run
/// a script, so every copy gets it.
pub(super) fn copy_for_build(sources: &[WorkFile], to: &Path, step: &mut BuildStep) -> Result<()> {
    for file in sources {
        step.dependencies.add_source(&file.path);
        allow_to_run(&file.copy_into(to)?)?;
    }
    Ok(())
}

pub(super) fn allow_to_run(path: &Path) -> Result<()> {
    files::allow_to_run(path).with_context(|| files::cannot_write(path))
}

/// Every file that can be reached from `root`, without `root` itself. `direct` gives the files
/// that one file takes in, from its path and its text. They need not exist.
pub fn follow_imports(root: &Path, direct: impl Fn(&Path, &str) -> Vec<PathBuf>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    // Links and `..` give one file endless paths, so files are told apart by their real ones.
    let mut visited = BTreeSet::new();
    let mut waiting = vec![root.to_owned()];
    while let Some(path) = waiting.pop() {
        let Ok(text) = files::read_text(&path) else { continue };
        let taken_in = direct(&path, &text);
        if taken_in.is_empty() || !files::real_path(&path).is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        waiting.extend_from_slice(&taken_in);
        found.extend(taken_in);
    }
    found.sort();
    found.dedup();
    found.retain(|path| path != root);
    found
}
