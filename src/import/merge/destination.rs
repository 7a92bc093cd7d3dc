//! Chooses the problem that a package goes into: one that the workspace has, or a new one.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::recognize::{self, has_same_statement};
use crate::files::digest;
use crate::import::package::Package;
use crate::import::request::Request;
use crate::import::slug::have_same_words;
use crate::model::Problem;
use crate::workspace::{Settings, names};

/// What folders of tests are called, whatever their problem.
const GENERIC_NAMES: [&str; 12] = [
    "test",
    "tests",
    "testcases",
    "test-cases",
    "testdata",
    "test-data",
    "data",
    "cases",
    "sample",
    "samples",
    "archive",
    "problem",
];

/// The name that the user asked for, or that of the same problem. Otherwise it is the package's,
/// numbered if another problem has it. `taken` are those of the same import's other problems.
pub fn choose_name(request: &Request, package: &Package, taken: &[&str]) -> Result<String> {
    let existing = request.workspace.problem_names()?;
    let in_existing_spelling = |name: &str| {
        let known = existing.iter().find(|known| known.eq_ignore_ascii_case(name));
        known.map_or(name, String::as_str).to_owned()
    };
    if let Some(asked) = request.name {
        let name = in_existing_spelling(asked);
        if !existing.contains(&name) {
            names::check_problem_name(&name)?;
        }
        return Ok(name);
    }

    if package.needs_template
        && let Some(name) = recognize::find(request.workspace, &existing, package)
        && !taken.contains(&&*name)
    {
        return Ok(name);
    }
    ensure!(!package.name.is_empty(), "nothing in it suggests a name; give one with --name");
    let fits = |name: &String| {
        let known = request.workspace.problem(name, &Settings::default()).unwrap_or_default();
        names::check_problem_name(name).is_ok()
            && !taken.contains(&&**name)
            && could_be_same(&known, package)
    };
    // The plain name may be reserved, and each existing problem can take one more.
    (1..=existing.len() + taken.len() + 2)
        .map(|number| in_existing_spelling(&numbered(&package.name, number)))
        .find(fits)
        .context("no name fits; give one with --name")
}

/// A problem's letter stays last, where it can stand for the whole name on the command line.
fn numbered(name: &str, number: usize) -> String {
    if number == 1 {
        return name.to_owned();
    }
    match name.rsplit_once('-') {
        Some((contest, letter)) if letter.len() <= 2 => format!("{contest}-{number}-{letter}"),
        _ => format!("{name}-{number}"),
    }
}

/// `known` has the name that the package suggests. It is empty if there is no such problem yet.
fn could_be_same(known: &Problem, package: &Package) -> bool {
    if known.url.is_some() && package.text_setting("url").is_some() {
        return recognize::has_same_url(known, package);
    }
    let titles = known.title.as_deref().zip(package.text_setting("title"));
    if titles.is_some_and(|(a, b)| !have_same_words(a, b)) {
        return false;
    }
    // Such a name says too little, so something in the two must be the same.
    let has_weak_name = package.is_pasted || GENERIC_NAMES.contains(&package.name.as_str());
    if has_weak_name && !known.cases.is_empty() {
        return has_same_statement(known, package) || shares_an_input(known, package);
    }
    true
}

fn shares_an_input(known: &Problem, package: &Package) -> bool {
    let known_inputs: HashSet<_> =
        known.cases.iter().filter_map(|case| digest(&case.input).ok()).collect();
    let mut inputs = package.cases.iter().filter_map(|case| case.input.digest().ok());
    inputs.any(|input| known_inputs.contains(&input))
}
