//! A Polygon package, as its problem.xml describes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node};

use super::package::{Content, NewCase, child, children};
use super::programs::{ANY_FAILURE, NO_ONE_VERDICT, Programs, do_without, is_header};
use super::{Package, names};
use crate::files;
use crate::text::words::list;
use crate::workspace::Config;

const MOST_TESTS: usize = 100_000;
/// The XML parser recurses.
const DEEPEST: usize = 100;

fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text<'a>(node: Node<'a, 'a>, path: &str) -> Option<&'a str> {
    all(node, path).first()?.text().map(str::trim)
}

fn nesting(xml: &str) -> usize {
    let depths = xml.split('<').skip(1).scan(0usize, |depth, tag| {
        let is_leaf = tag.starts_with(['?', '!']) || tag.trim_end().ends_with("/>");
        *depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            *depth + usize::from(!is_leaf)
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let xml = files::read_text(&child(dir, "problem.xml").unwrap_or_default())?;
    ensure!(nesting(&xml) <= DEEPEST, "its problem.xml is nested more than {DEEPEST} deep");
    let document = Document::parse(&xml)
        .map_err(|flaw| anyhow!("its problem.xml is not valid XML: {flaw}"))?;
    let problem = document.root_element();
    let judging = *all(problem, "judging")
        .first()
        .context("its problem.xml has no <judging>; is it from Polygon?")?;
    ensure!(
        judging.attribute("run-count").is_none_or(|count| count == "1"),
        "it is a multi-pass problem, which cannot be judged faithfully here"
    );

    let mut package = Package {
        name: names::slug(problem.attribute("short-name").unwrap_or_default()),
        ..Package::default()
    };
    let titles = all(problem, "names/name");
    let title =
        titles.iter().find(|name| name.attribute("language") == Some("english")).or(titles.first());
    title
        .and_then(|name| name.attribute("value"))
        .into_iter()
        .for_each(|title| package.set("title", title));
    let testsets = all(judging, "testset");
    let tests = *testsets
        .iter()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(testsets.first())
        .context("its problem.xml has no <testset>")?;
    let others: Vec<_> = testsets
        .iter()
        .filter(|set| **set != tests)
        .filter_map(|set| set.attribute("name"))
        .collect();
    package.notes.extend(
        (!others.is_empty())
            .then(|| format!("its other test sets are left out: {}", list(&others, 5))),
    );
    let number = |path| text(tests, path)?.parse::<f64>().ok();
    package.set_time_limit(number("time-limit").map(|milliseconds| milliseconds / 1000.0));
    package.set_memory_limit(number("memory-limit").unwrap_or(0.0));
    package.set("protocol", "testlib");

    let programs = Programs { root: dir, config, constants: Vec::new() };
    let is_interactive = !all(problem, "assets/interactor").is_empty();
    if is_interactive {
        package.set("interactive", true);
    }
    for (key, attribute, stream) in
        [("input_file", "input-file", "stdin"), ("output_file", "output-file", "stdout")]
    {
        if let Some(name) = judging
            .attribute(attribute)
            .filter(|name| !["", stream].contains(name) && !is_interactive)
        {
            package.set_file(key, name)?;
        }
    }
    add_helpers(&mut package, &programs, problem)?;
    add_tests(&mut package, dir, tests, is_interactive)?;
    add_solutions(&mut package, &programs, problem)?;
    let statement = ["statements/english/problem.tex", "statement-sections/english/legend.tex"]
        .map(|path| dir.join(path));
    package.files.extend(
        statement
            .into_iter()
            .find(|path| path.is_file())
            .map(|path| ("statement.tex".to_owned(), Content::File(path))),
    );
    Ok(package)
}

/// `tests/%02d` for one test.
fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
    Some(format!("{before}{number:0width$}{after}"))
}

fn add_tests(package: &mut Package, dir: &Path, tests: Node, is_interactive: bool) -> Result<()> {
    let listed = all(tests, "tests/test");
    let count =
        text(tests, "test-count").and_then(|count| count.parse().ok()).unwrap_or(listed.len());
    ensure!(count <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
    if listed
        .iter()
        .any(|test| test.attribute("points").is_some_and(|points| points.parse() != Ok(0.0)))
    {
        package.notes.push(
            "it is a scoring problem; here a case only passes or fails, and no points are computed"
                .to_owned(),
        );
    }
    let patterns = [("input-path-pattern", "tests/%02d"), ("answer-path-pattern", "tests/%02d.a")]
        .map(|(tag, usual)| text(tests, tag).unwrap_or(usual));
    let mut missing = Vec::new();
    for number in 1..=count {
        let [input, answer] = patterns.map(|pattern| {
            numbered(pattern, number)
                .map(|path| dir.join(path))
                .filter(|path| path.is_file())
                .map(Content::File)
        });
        match input.filter(|_| answer.is_some() || is_interactive) {
            Some(input) => package.cases.push(NewCase {
                name: format!("{number:02}"),
                input,
                answer,
                doubt: None,
            }),
            None => missing.push(number.to_string()),
        }
    }
    let mend = "download the full (Linux) package, or run its doall.sh first";
    ensure!(!package.cases.is_empty(), "its tests or their answers were never generated; {mend}");
    if !missing.is_empty() {
        package.notes.push(format!(
            "left out of its {count} tests, as they or their answers were never generated: test {}; {mend}",
            list(&missing, 8)
        ));
    }
    Ok(())
}

/// A program's source, unless it is Python 2, which Polygon tells only by its type.
fn source_path(programs: &Programs, program: Node) -> Option<PathBuf> {
    let source = *all(program, "source").first()?;
    let is_python_2 =
        source.attribute("type").is_some_and(|kind| kind == "python.2" || kind == "python.pypy2");
    source.attribute("path").filter(|_| !is_python_2).map(|path| programs.root.join(path))
}

fn add_helpers(package: &mut Package, programs: &Programs, problem: Node) -> Result<()> {
    let beside = children(&programs.root.join("files")).into_iter().chain(children(programs.root));
    let headers: Vec<_> =
        beside.filter(|path| is_header(path)).map(|path| (files::name_of(&path), path)).collect();
    for (role, place) in [
        ("checker", "assets/checker"),
        ("interactor", "assets/interactor"),
        ("validator", "assets/validators/validator"),
    ] {
        let Some(&program) = all(problem, place).first() else {
            if role == "checker" {
                package.set("compare", "tokens");
            }
            continue;
        };
        let path = source_path(programs, program);
        let uses_testlib = path.as_ref().is_some_and(|path| {
            files::read_text(path).is_ok_and(|text| text.contains("testlib.h"))
        });
        let lacks_testlib = uses_testlib && !headers.iter().any(|(name, _)| name == "testlib.h");
        match path.as_ref().and_then(|path| programs.source(path)) {
            Some(source) if role != "validator" || !lacks_testlib => {
                programs.add_helper(package, role, &source, &headers)?;
                package.notes.extend(lacks_testlib.then(|| {
                    format!(
                        "its {role} needs testlib.h, which the package lacks; put a copy beside it"
                    )
                }));
            }
            _ if role == "validator" => {}
            // This one is exactly a comparison of tokens.
            _ if program.attribute("name") == Some("std::wcmp.cpp") => {
                package.set("compare", "tokens")
            }
            _ if path.is_some_and(|path| !path.is_file()) => {
                do_without(package, role, "the package lacks its source")
            }
            _ => do_without(package, role, "its language is not known"),
        }
    }
    Ok(())
}

fn add_solutions(package: &mut Package, programs: &Programs, problem: Node) -> Result<()> {
    let mut left_out = Vec::new();
    for solution in all(problem, "assets/solutions/solution") {
        let tag = solution.attribute("tag").unwrap_or_default();
        let directive = match tag {
            "main" | "accepted" => None,
            "wrong-answer" | "presentation-error" => Some("expect WA"),
            "time-limit-exceeded" => Some("expect TLE"),
            "memory-limit-exceeded" => Some("expect MLE"),
            "time-limit-exceeded-or-memory-limit-exceeded" => Some("expect TLE or MLE"),
            "rejected" => Some(ANY_FAILURE),
            _ => Some(NO_ONE_VERDICT),
        };
        let source = source_path(programs, solution).and_then(|path| programs.source(&path));
        let added = source.map(|source| {
            programs.add_solution(package, &files::stem_of(&source.path), &source, directive)
        });
        match added.transpose()?.flatten() {
            Some(file) if tag == "main" => package.set("reference", file),
            Some(_) => {}
            None => left_out.extend(
                all(solution, "source").first().and_then(|source| source.attribute("path")),
            ),
        }
    }
    package.notes.extend((!left_out.is_empty()).then(|| {
        format!(
            "solutions left out, as they are missing or their language is not known: {}",
            list(&left_out, 8)
        )
    }));
    Ok(())
}
