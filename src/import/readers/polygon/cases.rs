//! The tests of one test set, which are files numbered from 1.

use std::path::Path;

use anyhow::{Result, ensure};

use super::programs::add_generator;
use super::xml::{Node, find_all, text_at};
use crate::import::content::Content;
use crate::import::package::Package;
use crate::import::readers::programs::ProgramReader;
use crate::text::words::list;

const MOST_TESTS: usize = 100_000;
const MEND: &str = "download the full (Linux) package, or run its doall.sh first";

/// Gives the name of each test that is taken or will be generated, with its element.
pub fn add_cases<'a>(
    package: &mut Package,
    reader: &ProgramReader,
    problem: Node,
    testset: Node<'a>,
) -> Result<Vec<(String, Node<'a>)>> {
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
    problem: Node,
    test: Option<Node>,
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
