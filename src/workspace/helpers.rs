//! Finds a problem's checker, interactor, generator and validator: a file, or a folder of them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::cases::is_companion;
use super::config::Config;
use super::directives::has_mark_of_draft;
use super::layout::{is_case_file, is_litter};
use crate::files::{self, shown};
use crate::language::folder::files_of;
use crate::language::main_among;
use crate::language::rust::cargo_project;
use crate::language::{executable_at, scripts_in, support};
use crate::model::{Problem, Role, Source};

/// The folders that are named after a role. One that holds cases is a group of those.
pub fn helper_folders(dir: &Path) -> Vec<PathBuf> {
    let holds_cases = |folder: &Path| {
        let paths = files_of(folder).unwrap_or_default();
        paths.iter().any(|path| is_case_file(&files::name_below(path, dir)))
    };
    let folders = Role::ALL.map(|role| dir.join(role.name()));
    folders.into_iter().filter(|folder| folder.is_dir() && !holds_cases(folder)).collect()
}

/// Gives the problem the helpers that its settings do not name, and sets all drafts apart. A file
/// comes before a folder.
pub fn add_by_name(
    problem: &mut Problem,
    paths: &[PathBuf],
    folders: &[PathBuf],
    config: &Config,
) -> Result<()> {
    for role in Role::ALL {
        let slot = problem.helpers.slot_of(role);
        if slot.is_none() {
            *slot = find_file(role, paths, config)?;
        }
        if slot.is_none()
            && let Some(folder) = folders.iter().find(|folder| folder.ends_with(role.name()))
        {
            match program_at(folder, config) {
                Ok(source) => *slot = Some(source),
                Err(error) if decides_verdicts(role) && may_hold_program(folder) => {
                    return Err(error);
                }
                Err(error) => {
                    problem.notes.push(format!("{}: it has no {role}, as {error:#}", problem.name))
                }
            }
        }
    }
    for role in Role::ALL.into_iter().filter(|role| *role != Role::Generator) {
        *problem.drafts.slot_of(role) =
            problem.helpers.slot_of(role).take_if(|it| has_mark_of_draft(it));
    }
    // An empty script ends with code 0, which accepts every output.
    for role in Role::ALL.into_iter().filter(|role| decides_verdicts(*role)) {
        if let Some(source) = problem.helpers.with_role(role).filter(|it| has_no_code(it)) {
            bail!("{} is empty; write the {role}, or remove the file", shown(&source.path));
        }
    }
    Ok(())
}

/// Judging without such a helper, if it is there, could turn its WA into an AC.
fn decides_verdicts(role: Role) -> bool {
    matches!(role, Role::Checker | Role::Interactor)
}

fn may_hold_program(folder: &Path) -> bool {
    let matters = |path: &PathBuf| !is_companion(path) && !is_litter(&files::name_of(path));
    files_of(folder).map_or(true, |paths| paths.iter().any(matters))
}

fn has_no_code(source: &Source) -> bool {
    // A language of the user's own is taken to have a script's comments.
    let mark = support(&source.language).comment_mark().unwrap_or("#");
    let is_idle = |line: &str| line.is_empty() || line.starts_with(mark);
    files::read_text(&source.path).is_ok_and(|text| text.lines().map(str::trim).all(is_idle))
}

fn find_file(role: Role, paths: &[PathBuf], config: &Config) -> Result<Option<Source>> {
    let mut named =
        paths.iter().filter(|path| files::stem_of(path).eq_ignore_ascii_case(role.name()));
    let mut sources: Vec<_> = named.clone().filter_map(|path| config.source(path)).collect();
    if sources.len() > 1 && !sources.iter().all(has_mark_of_draft) {
        sources.retain(|source| !has_mark_of_draft(source));
    }
    match &sources[..] {
        [first, second, ..] => {
            let both = format!("{} and {}", shown(&first.path), shown(&second.path));
            bail!("both {both} could be the {role}; remove or rename one");
        }
        [only] => return Ok(Some(only.clone())),
        [] => {}
    }
    if let Some(program) = named.clone().find_map(|path| executable_at(path)) {
        return Ok(Some(program));
    }
    if decides_verdicts(role)
        && let Some(path) = named.find(|path| !is_companion(path))
    {
        bail!(
            "{} is in no known language; give the {role}'s source, add its language to \
             judge.toml, or make it an executable named `{role}`",
            shown(path)
        );
    }
    Ok(None)
}

/// The program that a setting names by its path from the problem's folder.
pub fn named_program(dir: &Path, written: &str, config: &Config) -> Result<Source> {
    let path = files::locate(&dir.join(written)).ok().filter(|path| path.exists());
    let path = path.with_context(|| format!("there is no {}", shown(&dir.join(written))))?;
    ensure!(
        !files::real_path(dir)?.starts_with(&path),
        "`{written}` holds the cases too; name a source, or a folder of the program's own"
    );
    program_at(&path, config)
}

fn program_at(path: &Path, config: &Config) -> Result<Source> {
    if let Some(source) = scripts_in(path).or_else(|| cargo_project::program_at(path)) {
        return Ok(source);
    }
    if !path.is_dir() {
        return config
            .source(path)
            .or_else(|| executable_at(path))
            .with_context(|| format!("{} is in no known language", shown(path)));
    }
    let paths = files_of(path)?.into_iter().filter(|file| !is_litter(&files::name_of(file)));
    let sources: Vec<_> = paths.filter_map(|file| config.source(&file)).collect();
    let main = main_among(&sources).with_context(|| {
        format!(
            "nothing tells where the program in {} starts; call that source `main`",
            shown(path)
        )
    })?;
    Ok(Source { folders: vec![path.to_owned()], ..main.clone() })
}
