//! The tests of one test set, which are files numbered from 1, and their groups with their points.

use std::path::Path;

use anyhow::{Result, ensure};
use toml_edit::{Array, value};

use super::programs::add_generator;
use super::xml::{Element, find_all, text_at};
use crate::import::package::{Content, Package};
use crate::import::readers::programs::ProgramReader;
use crate::model::Scoring;
use crate::text::words::list;

const MOST_TESTS: usize = 100_000;
const MEND: &str = "download the full (Linux) package, or run its doall.sh first";

/// Gives the name of each test that is taken or will be generated, with its element.
pub fn add_cases<'a>(
    package: &mut Package,
    reader: &ProgramReader,
    problem: Element,
    testset: Element<'a>,
) -> Result<Vec<(String, Element<'a>)>> {
    let listed = find_all(testset, "tests/test");
    let stated_count = text_at(testset, "test-count").and_then(|count| count.parse().ok());
    let count = stated_count.unwrap_or(listed.len());
    ensure!(count <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
    let inputs = text_at(testset, "input-path-pattern").unwrap_or("tests/%02d");
    let answers = text_at(testset, "answer-path-pattern").unwrap_or("tests/%02d.a");
    let can_answer = package.settings.contains_key("reference");
    let needs_answer = !package.settings.contains_key("interactive");

    let mut taken = Vec::new();
    let mut missing = Vec::new();
    for number in 1..=count {
        let name = format!("{number:02}");
        let test = listed.get(number - 1).copied();
        match (
            numbered_file(reader.root, inputs, number),
            numbered_file(reader.root, answers, number),
        ) {
            (Some(input), None) if can_answer => {
                package.add_case(name.clone(), input, None);
                package.generate(&name, &[]);
            }
            (Some(input), answer) if answer.is_some() || !needs_answer => {
                package.add_case(name.clone(), input, answer)
            }
            _ => match generating_command(package, reader, problem, test.filter(|_| can_answer))? {
                Some(command) => package.generate(&name, &command),
                None => {
                    missing.push(number.to_string());
                    continue;
                }
            },
        }
        taken.extend(test.map(|test| (name, test)));
    }
    ensure!(missing.len() < count, "its tests or their answers were never generated; {MEND}");
    if !missing.is_empty() {
        package.note(format!(
            "left out of its {count} tests, as they or their answers were never generated: \
             test {}; {MEND}",
            list(&missing, 8)
        ));
    }
    Ok(taken)
}

fn generating_command(
    package: &mut Package,
    reader: &ProgramReader,
    problem: Element,
    test: Option<Element>,
) -> Result<Option<Vec<String>>> {
    let Some(mut words) = test.and_then(|test| shlex::split(test.attribute("cmd")?)) else {
        return Ok(None);
    };
    let Some(name) = words.first_mut() else { return Ok(None) };
    let Some(file) = add_generator(package, reader, problem, name)? else { return Ok(None) };
    *name = file;
    // Such a generator writes several tests at once, each into a file.
    if let Some(file) = test.and_then(|test| test.attribute("from-file")) {
        words.extend(["<".to_owned(), file.to_owned()]);
    }
    Ok(Some(words))
}

/// The file that a pattern like `tests/%02d` names for one test, if it exists.
fn numbered_file(dir: &Path, pattern: &str, number: usize) -> Option<Content> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    let path = dir.join(format!("{before}{number:0width$}{after}"));
    path.is_file().then_some(Content::File(path))
}

/// `argument_keys` are the settings by which helpers are told a test's group.
pub fn add_groups(
    package: &mut Package,
    testset: Element,
    tests: &[(String, Element)],
    argument_keys: &[&str],
) {
    let is_in_percent = package.settings.contains_key("checker_points");
    let testset_name = testset.attribute("name").unwrap_or("tests");
    for key in argument_keys {
        package.set(key, Array::from_iter(["--testset", testset_name]));
    }
    let mut names = Vec::new();
    for name in tests.iter().map(|(_, test)| group_of(test)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let declared = find_all(testset, "groups/group");
    for name in names.iter().copied() {
        let own: Vec<_> = tests.iter().filter(|(_, test)| group_of(test) == name).collect();
        let group = declared.iter().find(|group| group.attribute("name") == Some(name));
        let total: f64 = own.iter().map(|(_, test)| points_of(test)).sum();
        if name.is_empty() && total == 0.0 {
            continue;
        }
        let table = table_name(name);
        package.group(&table)["cases"] = value(Array::from_iter(own.iter().map(|(case, _)| case)));
        for key in argument_keys.iter().copied().filter(|_| !name.is_empty()) {
            package.group(&table)[key] =
                value(Array::from_iter(["--testset", testset_name, "--group", name]));
        }

        let mut scored = Vec::new();
        if group.is_some_and(|group| group.attribute("points-policy") == Some("complete-group")) {
            let points = group.map_or(0.0, points_of).max(total);
            scored.push((table, points, if is_in_percent { Scoring::Min } else { Scoring::All }));
        } else if own.iter().all(|(_, test)| points_of(test) == points_of(&own[0].1)) {
            scored.push((table, total, Scoring::Sum));
        } else {
            scored.extend(
                own.iter().map(|(case, test)| (case.clone(), points_of(test), Scoring::Min)),
            );
        }
        let dependencies =
            group.map(|group| find_all(*group, "dependencies/dependency")).unwrap_or_default();
        let required = dependencies.iter().map(group_of).filter(|other| names.contains(other));
        let requires: Array = required.map(table_name).collect();
        for (table, points, scoring) in scored {
            if points > 0.0 {
                package.set_points(&table, points, scoring);
            }
            if !requires.is_empty() {
                package.group(&table)["requires"] = value(requires.clone());
            }
        }
    }
}

/// A group is often called by a number, which must not pass for a test's.
fn table_name(group: &str) -> String {
    match group {
        "" => "tests".to_owned(),
        _ if group.bytes().all(|byte| byte.is_ascii_digit()) => format!("group-{group}"),
        _ => group.to_owned(),
    }
}

fn group_of<'a>(element: &Element<'a>) -> &'a str {
    element.attribute("group").unwrap_or_default()
}

fn points_of(element: &Element) -> f64 {
    element.attribute("points").and_then(|points| points.parse().ok()).unwrap_or(0.0)
}
