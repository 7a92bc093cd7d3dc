//! The helpers, the generators, the graders and the tagged solutions.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::xml::{Element, find, find_all};
use crate::files;
use crate::import::package::{Package, role_of_file};
use crate::import::paths::{children, is_header};
use crate::import::readers::programs::{
    AskedVerdict, ProgramReader, SupportFile, authors_variant, leave_out_helper,
};
use crate::model::{Role, Source, Verdict};
use crate::text::words::list;

pub fn add_helpers(package: &mut Package, reader: &ProgramReader, problem: Element) -> Result<()> {
    let headers = headers(reader.root);
    match find(problem, "assets/checker") {
        Some(checker) => add_required_helper(package, reader, Role::Checker, checker, &headers)?,
        None => package.set("compare", "tokens"),
    }
    if let Some(interactor) = find(problem, "assets/interactor") {
        add_required_helper(package, reader, Role::Interactor, interactor, &headers)?;
    }
    // No verdict depends on the validator, so one that cannot be built is passed over.
    if let Some(validator) = find(problem, "assets/validators/validator")
        && let Some(source) = source(reader, validator)
        && !lacks_testlib(&source, &headers)
    {
        reader.add_helper(package, Role::Validator, &source, &headers)?;
    }
    Ok(())
}

fn add_required_helper(
    package: &mut Package,
    reader: &ProgramReader,
    role: Role,
    program: Element,
    headers: &[SupportFile],
) -> Result<()> {
    if let Some(source) = source(reader, program) {
        reader.add_helper(package, role, &source, headers)?;
        if lacks_testlib(&source, headers) {
            package.note(format!(
                "its {role} needs testlib.h, which the package lacks; put a copy beside it"
            ));
        }
    } else if program.attribute("name") == Some("std::wcmp.cpp") {
        // This standard checker is exactly a comparison of tokens.
        package.set("compare", "tokens");
    } else if source_path(reader, program).is_some_and(|path| !path.is_file()) {
        leave_out_helper(package, role, "the package lacks its source");
    } else {
        leave_out_helper(package, role, "its language is not known");
    }
    Ok(())
}

/// An older testlib takes a checker's fourth argument for a file, so only one that asks is told.
pub fn argument_keys(reader: &ProgramReader, problem: Element) -> Vec<&'static str> {
    let source_at = |path| source(reader, find(problem, path)?);
    let text = source_at("assets/checker").and_then(|source| files::read_text(&source.path).ok());
    let checker_asks =
        text.is_some_and(|text| text.contains(".group()") || text.contains(".testset()"));
    let has_validator = source_at("assets/validators/validator").is_some();
    let checker = checker_asks.then_some("checker_args");
    checker.into_iter().chain(has_validator.then_some("input_validator_args")).collect()
}

/// Gives the file name of the generator that a test's command calls `name`, if it can be built.
pub fn add_generator(
    package: &mut Package,
    reader: &ProgramReader,
    problem: Element,
    name: &str,
) -> Result<Option<String>> {
    let mut sources = find_all(problem, "files/executables/executable")
        .into_iter()
        .filter_map(|element| source(reader, element));
    let Some(source) = sources.find(|source| files::stem_of(&source.path) == name) else {
        return Ok(None);
    };
    let prefix = if role_of_file(&source.path).is_some() { "test-" } else { "" };
    let file = format!("{prefix}{name}.{}", source.language.extensions[0]);
    if package.files.iter().all(|known| known.name != file) {
        package.add_file(&file, reader.content(&source.path)?);
        reader.add_files(package, "", &headers(reader.root))?;
    }
    Ok(Some(file))
}

/// The resources that are compiled with every solution of some language.
pub fn add_graders(package: &mut Package, reader: &ProgramReader, problem: Element) -> Result<()> {
    for resource in find_all(problem, "files/resources/file") {
        let is_solutions = find_all(resource, "assets/asset")
            .iter()
            .any(|asset| asset.attribute("name") == Some("solution"));
        let kind = resource.attribute("for-types").and_then(|types| types.split(['.', '*']).next());
        if let Some(path) = resource.attribute("path").filter(|_| is_solutions)
            && let Ok(language) = reader.config.language_named(Some(kind.unwrap_or("cpp")))
        {
            let file = SupportFile::beside_source(&reader.root.join(path));
            reader.add_files(package, &format!("include/{}/", language.extensions[0]), &[file])?;
            package.set("include", "include");
        }
    }
    Ok(())
}

fn headers(root: &Path) -> Vec<SupportFile> {
    let paths = [children(&root.join("files")), children(root)].concat();
    paths
        .iter()
        .filter(|path| is_header(path))
        .map(|path| SupportFile::beside_source(path))
        .collect()
}

fn lacks_testlib(source: &Source, headers: &[SupportFile]) -> bool {
    let uses_testlib = files::read_text(&source.path).is_ok_and(|text| text.contains("testlib.h"));
    uses_testlib && !headers.iter().any(|header| header.name == "testlib.h")
}

fn source(reader: &ProgramReader, program: Element) -> Option<Source> {
    reader.source(&source_path(reader, program)?)
}

/// Gives `None` for Python 2, which Polygon tells from Python 3 only by the source's type.
fn source_path(reader: &ProgramReader, program: Element) -> Option<PathBuf> {
    let source = find(program, "source")?;
    if matches!(source.attribute("type"), Some("python.2" | "python.pypy2")) {
        return None;
    }
    let path = reader.root.join(source.attribute("path")?);
    // Unpacking may have had to rename it.
    Some(path.with_file_name(files::storable_name(&files::name_of(&path))))
}

pub fn add_solutions(
    package: &mut Package,
    reader: &ProgramReader,
    problem: Element,
) -> Result<()> {
    let mut left_out = Vec::new();
    for solution in find_all(problem, "assets/solutions/solution") {
        let tag = solution.attribute("tag").unwrap_or_default();
        if let Some(source) = source(reader, solution)
            && let name = authors_variant(&source.path)
            && let Some(file) =
                reader.add_solution(package, &name, &source, &[], &asked_verdict(tag))?
        {
            if tag == "main" {
                package.set("reference", file);
            }
        } else if let Some(path) =
            find(solution, "source").and_then(|element| element.attribute("path"))
        {
            left_out.push(path);
        }
    }
    if !left_out.is_empty() {
        package.note(format!(
            "solutions left out, as they are missing or their language is not known: {}",
            list(&left_out, 8)
        ));
    }
    Ok(())
}

fn asked_verdict(tag: &str) -> AskedVerdict {
    match tag {
        "main" | "accepted" => AskedVerdict::PASS,
        "wrong-answer" | "presentation-error" => AskedVerdict::fail_with(&[Verdict::Wa]),
        "time-limit-exceeded" => AskedVerdict::fail_with(&[Verdict::Tle]),
        "memory-limit-exceeded" => AskedVerdict::fail_with(&[Verdict::Mle]),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            AskedVerdict::fail_with(&[Verdict::Tle, Verdict::Mle])
        }
        "rejected" => AskedVerdict::fail_somehow(),
        _ => AskedVerdict::Unspecified,
    }
}
