//! Which of the workspace's problems a package is, if any.

use anyhow::{Context, Result, ensure};

use super::package::digest;
use super::{Package, Request, names};
use crate::model::Problem;
use crate::workspace::{Settings, new};

/// What folders of tests are called, whatever their problem.
const GENERIC: [&str; 12] = [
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

/// The suggested name, numbered where another problem has it.
pub fn choose_name(request: &Request, package: &Package) -> Result<String> {
    let existing = request.workspace.problem_names()?;
    let spelled = |name: String| {
        existing.iter().find(|known| known.eq_ignore_ascii_case(&name)).cloned().unwrap_or(name)
    };
    if let Some(name) = request.name.map(|name| spelled(name.to_owned())) {
        return if existing.contains(&name) {
            Ok(name)
        } else {
            new::check_problem_name(&name).map(|()| name)
        };
    }
    ensure!(!package.name.is_empty(), "nothing in it suggests a name; give one with --name");
    let fits = |name: &String| {
        let known = request.workspace.problem(name, &Settings::default()).unwrap_or_default();
        new::check_problem_name(name).is_ok() && is_same(&known, package)
    };
    let mut candidates =
        (1..existing.len() + 3).map(|number| spelled(names::numbered(&package.name, number)));
    candidates.find(fits).context("no name fits; give one with --name")
}

fn is_same(known: &Problem, package: &Package) -> bool {
    let titles_agree = known
        .title
        .as_deref()
        .zip(package.text("title"))
        .is_none_or(|(a, b)| names::same_words(a, b));
    if let Some((a, b)) = known.url.as_deref().zip(package.text("url")) {
        return names::same_problem(a, b)
            .unwrap_or(titles_agree && a.trim_end_matches('/') == b.trim_end_matches('/'));
    }
    // Such a name says too little, so something in the two must be the same.
    let is_weak = package.is_pasted || GENERIC.contains(&&*package.name);
    titles_agree
        && (!is_weak
            || known.cases.is_empty()
            || has_same_statement(known, package)
            || shares_an_input(known, package))
}

pub fn has_same_statement(known: &Problem, package: &Package) -> bool {
    let own = known.statement.as_ref().and_then(|path| digest(path).ok());
    package.files.iter().any(|(name, content)| {
        name == "statement.md" && own.is_some() && content.digest().ok() == own
    })
}

fn shares_an_input(known: &Problem, package: &Package) -> bool {
    let own: std::collections::HashSet<_> =
        known.cases.iter().filter_map(|case| digest(&case.input).ok()).collect();
    package.cases.iter().any(|case| case.input.digest().is_ok_and(|digest| own.contains(&digest)))
}
