//! A folder of cases in any layout that the runner knows, with the problem's own files beside them.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::files::{self, shown};
use crate::import::package::{Content, Package, entries, role_of_file};
use crate::import::paths::{bad_links, is_header, is_named};
use crate::language::folder::files_of;
use crate::model::Role;
use crate::workspace::{Config, cases, classify, file_name, helper_folders};

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let mut package = Package::default();
    if let Some(path) = files::child(dir, "problem.toml") {
        let text = files::read_text(&path)?;
        package.settings = text.parse().map_err(|flaw| anyhow!("{}: {flaw}", shown(&path)))?;
    }
    let links = bad_links(dir);
    package.note_bad_links(&links, dir);
    let programs = programs_in(dir, &package);
    let left_out = [with_their_cases(&links, dir), programs.clone()].concat();
    let mut listing = cases::list(dir, config, &left_out)?;
    ensure!(
        !listing.pairs.is_empty() || package.settings.contains_key("generate"),
        "it holds no cases; they are files like 1.in and 1.out"
    );
    package.notes.append(&mut listing.notes);
    for pair in listing.pairs {
        package.add_case(pair.name, Content::File(pair.input), pair.expected.map(Content::File));
    }
    let mut paths: Vec<_> =
        listing.others.into_iter().filter(|path| belongs_to_problem(path)).collect();
    for program in programs {
        paths.extend(if program.is_dir() { files_of(&program)? } else { vec![program] });
    }
    for path in paths {
        package.add_file(files::name_below(&path, dir), Content::File(path));
    }
    Ok(package)
}

/// The files and folders right in `dir` that hold the programs which its settings name.
fn programs_in(dir: &Path, package: &Package) -> Vec<PathBuf> {
    let keys = Role::ALL.map(Role::name).into_iter().chain(["include"]);
    let mut named: Vec<_> = keys.filter_map(|key| package.text_setting(key)).collect();
    let commands = entries(package.settings.get("generate")).map(|(_, command)| command);
    named.extend(
        commands.filter_map(|command| command.as_str().or_else(|| command.get(0)?.as_str())),
    );
    let outermost = named.iter().filter_map(|command| command.split(['/', ' ']).next());
    let mut paths: Vec<_> = outermost.flat_map(file_name).map(|name| dir.join(name)).collect();
    paths.extend(helper_folders(dir));
    paths.sort();
    paths.dedup();
    paths.retain(|path| path.exists());
    paths
}

/// Half of a case must not stay behind.
fn with_their_cases(links: &[PathBuf], dir: &Path) -> Vec<PathBuf> {
    let case_of = |path: &Path| classify(&files::name_below(path, dir)).map(|(name, _)| name);
    let cases: Vec<_> = links.iter().filter_map(|link| case_of(link)).collect();
    let mut paths = links.to_vec();
    if !cases.is_empty() {
        let all = WalkDir::new(dir).into_iter().flatten().map(DirEntry::into_path);
        paths.extend(all.filter(|path| {
            !path.is_dir() && case_of(path).is_some_and(|case| cases.contains(&case))
        }));
    }
    paths
}

fn belongs_to_problem(path: &Path) -> bool {
    is_named(path, &["statement.md", "input.spec"])
        || is_header(path)
        || role_of_file(path).is_some()
}
