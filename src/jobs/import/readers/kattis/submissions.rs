//! The submissions, each with the verdict that its folder or submissions.yaml asks of it.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::programs::{Obstacle, Program};
use super::yaml::{self, words};
use crate::files;
use crate::jobs::import::package::Package;
use crate::jobs::import::paths::children;
use crate::jobs::import::readers::programs::{ProgramReader, Requirement};
use crate::text::words::list;

pub fn add_submissions(package: &mut Package, reader: &ProgramReader) -> Result<()> {
    if !children(&reader.root.join("include")).is_empty() {
        package.note(
            "its judge adds the files in include/ to every submission; that is not done here",
        );
    }
    let dir = reader.root.join("submissions");
    let rules = yaml::read_first(&dir, &["submissions.yaml"])?;
    let mut folders = children(&dir);
    // The accepted ones go first, so that they get the plain names.
    folders.sort_by_key(|folder| !folder.ends_with("accepted"));

    let mut left_out = Vec::new();
    for folder in folders {
        let folder_name = files::name_of(&folder);
        for path in children(&folder) {
            let name = format!("{folder_name}/{}", files::name_of(&path));
            let requirement = requirement(&rules, &folder_name, &name);
            if let Outcome::LeftOut(obstacle) = add_one(package, reader, &path, &requirement)? {
                left_out.push(format!("{name} ({obstacle})"));
            }
        }
    }
    if !left_out.is_empty() {
        package.note(format!("submissions left out: {}", list(&left_out, 8)));
    }
    Ok(())
}

enum Outcome {
    Added,
    LeftOut(Obstacle),
}

fn add_one(
    package: &mut Package,
    reader: &ProgramReader,
    path: &Path,
    requirement: &Requirement,
) -> Result<Outcome> {
    let source = match Program::at(path, reader) {
        Ok(program) if program.support.is_empty() => program.main,
        Ok(_) => return Ok(Outcome::LeftOut("it is made of several files")),
        Err(obstacle) => return Ok(Outcome::LeftOut(obstacle)),
    };
    let name = files::stem_of(path);
    let Some(file) = reader.add_solution(package, &name, &source, requirement)? else {
        return Ok(Outcome::LeftOut("its verdict cannot be marked"));
    };
    if *requirement == Requirement::Pass && is_better_reference(package, &file) {
        package.set("reference", file);
    }
    Ok(Outcome::Added)
}

/// The first accepted submission is the reference, but one in Python gives way to a faster one.
fn is_better_reference(package: &Package, file: &str) -> bool {
    let current = package.text_setting("reference");
    current.is_none_or(|current| current.ends_with(".py") && !file.ends_with(".py"))
}

/// `name` is the submission's path from `submissions/`. Kattis counts MLE as a run-time error.
fn requirement(rules: &Value, folder: &str, name: &str) -> Requirement {
    let required = rule(rules, "required", folder, name).unwrap_or_default();
    let is_failure = |verdict: &String| matches!(verdict.as_str(), "WA" | "TLE" | "RTE");
    if !required.is_empty() && required.iter().all(is_failure) {
        return Requirement::Fail(required.join(" or ").replace("RTE", "RE or MLE"));
    }
    let must_pass = match rule(rules, "permitted", folder, name) {
        Some(permitted) => permitted == ["AC"],
        None => folder == "accepted",
    };
    if must_pass {
        return Requirement::Pass;
    }
    match folder {
        "wrong_answer" => Requirement::fail_with("WA"),
        "time_limit_exceeded" => Requirement::fail_with("TLE"),
        "run_time_error" => Requirement::fail_with("RE or MLE"),
        "brute_force" => Requirement::fail_with("TLE or RE or MLE"),
        "rejected" => Requirement::fail_somehow(),
        _ => Requirement::Unspecified,
    }
}

/// The verdicts under `key` in the last rule that has it and matches the submission or its folder.
fn rule(rules: &Value, key: &str, folder: &str, name: &str) -> Option<Vec<String>> {
    let applies = |pattern: &str| {
        glob::Pattern::new(pattern).is_ok_and(|glob| glob.matches(name) || glob.matches(folder))
    };
    let matching = rules.as_object()?.iter().filter(|(pattern, _)| applies(pattern));
    matching.rev().find_map(|(_, rule)| rule.get(key)).map(words)
}
