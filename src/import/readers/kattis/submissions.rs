//! The submissions, each marked with what the package asks of it.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::programs::{Obstacle, Program};
use super::rules::Rules;
use crate::files;
use crate::import::package::Package;
use crate::import::paths::{children, is_inside};
use crate::import::readers::programs::{ProgramReader, authors_variant};
use crate::import::readers::requirement::Requirement;
use crate::import::readers::yaml;
use crate::text::words::list;

/// Their compilers are given one source, and find no other by themselves.
const ONE_SOURCE_ONLY: [&str; 3] = ["go", "csharp", "kotlin"];

pub struct Submission {
    /// Its file name in the workspace.
    pub file: String,
    pub is_accepted: bool,
    pub bounds_the_time_limit: bool,
}

pub fn add_submissions(
    package: &mut Package,
    reader: &ProgramReader,
    has_subtasks: bool,
) -> Result<Vec<Submission>> {
    let dir = reader.root.join("submissions");
    let file = yaml::read_first(&dir, &["submissions.yaml"], &Default::default())?;
    let mut folders = children(&dir);
    // The accepted ones go first, so that they get the plain names.
    folders.sort_by_key(|folder| !folder.ends_with("accepted"));

    let mut added = Vec::new();
    let mut left_out = Vec::new();
    for folder in folders {
        let folder_name = files::name_of(&folder);
        for path in children(&folder) {
            let name = format!("{folder_name}/{}", files::name_of(&path));
            let rules = Rules::of(&file, &folder_name, &name);
            let requirement = rules.requirement(&folder_name, has_subtasks);
            let Program { main, support } = match program_at(&path, &rules, reader) {
                Ok(program) => program,
                Err(obstacle) => {
                    left_out.push(format!("{name} ({obstacle})"));
                    continue;
                }
            };
            match reader.add_solution(
                package,
                &authors_variant(&path),
                &main,
                &support,
                &requirement,
            )? {
                Some(file) => added.push(Submission {
                    file,
                    is_accepted: requirement == Requirement::PASS,
                    bounds_the_time_limit: rules.bounds_the_time_limit(),
                }),
                None => left_out.push(format!("{name} (its verdict cannot be marked)")),
            }
        }
    }
    if !left_out.is_empty() {
        package.note(format!("submissions left out: {}", list(&left_out, 12)));
    }
    // The first accepted one is the reference, but one in Python gives way to a faster one.
    let accepted = added.iter().filter(|submission| submission.is_accepted);
    if let Some(reference) = accepted.min_by_key(|submission| submission.file.ends_with(".py")) {
        package.set("reference", &reference.file);
    }
    Ok(added)
}

fn program_at(path: &Path, rules: &Rules, reader: &ProgramReader) -> Result<Program, Obstacle> {
    if !is_inside(path, reader.root) {
        return Err("it is a link that leads nowhere or out of the package");
    }
    if rules.get("language").is_some_and(|language| language == "python2") {
        return Err("it is in Python 2");
    }
    let program = Program::at(path, rules.get("entrypoint").and_then(Value::as_str), reader)?;
    let has_more_sources = program.support.iter().any(|file| reader.source(&file.path).is_some());
    if has_more_sources && ONE_SOURCE_ONLY.contains(&&*program.main.language.name) {
        return Err("its language takes only one source here");
    }
    Ok(program)
}
