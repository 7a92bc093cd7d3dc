//! The tests of one test set, which are files numbered from 1.

use std::path::Path;

use anyhow::{Result, ensure};

use super::xml::{Node, find_all, text_at};
use crate::jobs::import::content::Content;
use crate::jobs::import::package::Package;
use crate::text::words::list;

const MOST_TESTS: usize = 100_000;
const MEND: &str = "download the full (Linux) package, or run its doall.sh first";

pub fn add_cases(
    package: &mut Package,
    dir: &Path,
    testset: Node,
    is_interactive: bool,
) -> Result<()> {
    let listed = find_all(testset, "tests/test");
    let stated_count = text_at(testset, "test-count").and_then(|count| count.parse().ok());
    let count = stated_count.unwrap_or(listed.len());
    ensure!(count <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
    if listed.iter().any(has_points) {
        package.note(
            "it is a scoring problem; here a case only passes or fails, and no points are computed",
        );
    }

    let inputs = text_at(testset, "input-path-pattern").unwrap_or("tests/%02d");
    let answers = text_at(testset, "answer-path-pattern").unwrap_or("tests/%02d.a");
    let mut missing = Vec::new();
    for number in 1..=count {
        let answer = numbered_file(dir, answers, number);
        match numbered_file(dir, inputs, number) {
            Some(input) if answer.is_some() || is_interactive => {
                package.add_case(format!("{number:02}"), input, answer);
            }
            _ => missing.push(number.to_string()),
        }
    }

    ensure!(!package.cases.is_empty(), "its tests or their answers were never generated; {MEND}");
    if !missing.is_empty() {
        package.note(format!(
            "left out of its {count} tests, as they or their answers were never generated: \
             test {}; {MEND}",
            list(&missing, 8)
        ));
    }
    Ok(())
}

fn has_points(test: &Node) -> bool {
    test.attribute("points").is_some_and(|points| points.parse() != Ok(0.0))
}

/// The file that a pattern like `tests/%02d` names for one test, if it exists.
fn numbered_file(dir: &Path, pattern: &str, number: usize) -> Option<Content> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
    let path = dir.join(format!("{before}{number:0width$}{after}"));
    path.is_file().then_some(Content::File(path))
}
