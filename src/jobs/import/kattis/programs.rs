//! The output validator and the submissions.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use walkdir::WalkDir;

use super::DEEPEST;
use super::yaml::{words, yaml};
use crate::files;
use crate::jobs::import::package::{Package, children};
use crate::jobs::import::programs::{
    ANY_FAILURE, NO_ONE_VERDICT, Programs, ROLES, do_without, is_header,
};
use crate::model::Source;
use crate::text::words::list;
use crate::workspace::is_litter;

/// A program's main source, and its other files by their paths from that one's folder.
type Program = (Source, Vec<(String, PathBuf)>);

/// A program is a file or a folder. The error says why it cannot be built here.
fn program(programs: &Programs, path: &Path) -> Result<Program, &'static str> {
    let walk = WalkDir::new(path)
        .max_depth(DEEPEST)
        .into_iter()
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let all: Vec<_> =
        walk.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect();
    if all.iter().any(|path| ["build", "run"].contains(&&*files::name_of(path))) {
        return Err("it has a build or run script");
    }
    let sources: Vec<_> = all.iter().filter_map(|path| programs.source(path)).collect();
    let is_entry = |source: &&Source| {
        ["main.py", "__main__.py", "main.rs"].contains(&&*files::name_of(&source.path))
    };
    let main = match &sources[..] {
        [] if all.iter().any(|path| files::extension_of(path).starts_with("py")) => {
            return Err("it is in Python 2");
        }
        [] => return Err("its language is not known"),
        [only] => only,
        several => several.iter().find(is_entry).ok_or("it is made of several sources")?,
    };
    let folder = main.path.parent().unwrap_or(path);
    let is_needed = |path: &&PathBuf| {
        **path != main.path && (is_header(path) || programs.source(path).is_some())
    };
    let beside =
        |path: &PathBuf| Some((path.strip_prefix(folder).ok()?.to_str()?.to_owned(), path.clone()));
    Ok((main.clone(), all.iter().filter(is_needed).filter_map(beside).collect()))
}

pub(super) fn add_validator(
    package: &mut Package,
    programs: &Programs,
    role: &str,
    validators: &[PathBuf],
) -> Result<()> {
    let is_role = |(_, path): &(String, PathBuf)| {
        !is_header(path) && ROLES.contains(&&*files::stem_of(path).to_lowercase())
    };
    let (headers, programs_only): (Vec<_>, Vec<_>) =
        validators.iter().partition(|path| is_header(path));
    let found = match programs_only[..] {
        [] => Err("the package lacks it"),
        [only] => program(programs, only),
        _ => Err("the package has several"),
    };
    match found {
        Ok((_, companions)) if companions.iter().any(is_role) => do_without(
            package,
            role,
            "one of its modules has a name that means something else here",
        ),
        Ok((source, mut companions)) => {
            companions.extend(headers.into_iter().map(|path| (files::name_of(path), path.clone())));
            programs.add_helper(package, role, &source, &companions)?;
        }
        Err(reason) => do_without(package, role, reason),
    }
    Ok(())
}

pub(super) fn add_submissions(
    package: &mut Package,
    programs: &Programs,
    dir: &Path,
) -> Result<()> {
    if !children(&dir.join("include")).is_empty() {
        package.notes.push(
            "its judge adds the files in include/ to every submission; that is not done here"
                .to_owned(),
        );
    }
    let (rules, mut left_out) =
        (yaml(&dir.join("submissions"), &["submissions.yaml"])?, Vec::new());
    let mut folders = children(&dir.join("submissions"));
    // The accepted ones get the plain names.
    folders.sort_by_key(|folder| !folder.ends_with("accepted"));
    for path in folders.iter().flat_map(|folder| children(folder)) {
        let folder = files::name_of(path.parent().unwrap_or(&path));
        let relative = format!("{folder}/{}", files::name_of(&path));
        let directive = directive(&folder, &relative, &rules);
        let added = match program(programs, &path) {
            Ok((source, companions)) if companions.is_empty() => programs
                .add_solution(package, &files::stem_of(&path), &source, directive.as_deref())?
                .ok_or("its verdict cannot be marked"),
            Ok(_) => Err("it is made of several files"),
            Err(reason) => Err(reason),
        };
        match added {
            Ok(file)
                if directive.is_none()
                    && package
                        .text("reference")
                        .is_none_or(|slow| slow.ends_with(".py") && !file.ends_with(".py")) =>
            {
                package.set("reference", file)
            }
            Ok(_) => {}
            Err(reason) => left_out.push(format!("{relative} ({reason})")),
        }
    }
    package.notes.extend(
        (!left_out.is_empty()).then(|| format!("submissions left out: {}", list(&left_out, 8))),
    );
    Ok(())
}

/// What follows `judge:` in a submission; `None` for one that must pass. Kattis counts MLE as a crash.
fn directive(folder: &str, path: &str, rules: &Value) -> Option<String> {
    let applies = |pattern: &str| {
        glob::Pattern::new(pattern)
            .is_ok_and(|pattern| pattern.matches(path) || pattern.matches(folder))
    };
    let rule = |key: &str| {
        rules
            .as_object()?
            .iter()
            .rev()
            .filter(|(pattern, _)| applies(pattern))
            .find_map(|(_, rule)| rule.get(key))
            .map(words)
    };
    let (required, permitted) = (rule("required"), rule("permitted"));
    let is_only = |verdicts: &Option<Vec<String>>| {
        verdicts.as_ref().is_some_and(|verdicts| verdicts == &["AC"])
    };
    Some(
        match (required.filter(|verdicts| !verdicts.iter().any(|verdict| verdict == "AC")), folder)
        {
            (Some(verdicts), _)
                if !verdicts.is_empty()
                    && verdicts
                        .iter()
                        .all(|verdict| ["WA", "TLE", "RTE"].contains(&&**verdict)) =>
            {
                format!("expect {}", verdicts.join(" or ").replace("RTE", "RE or MLE"))
            }
            _ if is_only(&permitted) || (folder == "accepted" && permitted.is_none()) => {
                return None;
            }
            (_, "wrong_answer") => "expect WA".to_owned(),
            (_, "time_limit_exceeded") => "expect TLE".to_owned(),
            (_, "run_time_error") => "expect RE or MLE".to_owned(),
            (_, "brute_force") => "expect TLE or RE or MLE".to_owned(),
            (_, "rejected") => ANY_FAILURE.to_owned(),
            _ => NO_ONE_VERDICT.to_owned(),
        },
    )
}
