//! Chooses the problem that a package goes into: one that the workspace has, whatever it is called
//! there, or a new one.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files::{self, digest};
use crate::import::package::{Content, Package};
use crate::import::request::Request;
use crate::import::sites::{ContestProblem, archive_key, plain_url};
use crate::import::slug::{have_same_words, without_index};
use crate::model::Problem;
use crate::statement::input;
use crate::workspace::{Settings, Workspace, check_problem_name};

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
            check_problem_name(&name)?;
        }
        return Ok(name);
    }

    if package.needs_template
        && let Some(name) = find_same_problem(request.workspace, &existing, package)
        && !taken.contains(&&*name)
    {
        return Ok(name);
    }
    ensure!(!package.name.is_empty(), "nothing in it suggests a name; give one with --name");
    let fits = |name: &String| {
        let known = request.workspace.problem(name, &Settings::default()).unwrap_or_default();
        check_problem_name(name).is_ok()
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
        return has_same_url(known, package);
    }
    let titles = known.title.as_deref().zip(package.text_setting("title"));
    if titles.is_some_and(|(a, b)| !have_same_words(a, b)) {
        return false;
    }
    // Such a name says too little, so something in the two must be the same.
    let has_weak_name = package.is_pasted
        || package.is_named_after_source
        || GENERIC_NAMES.contains(&package.name.as_str());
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

/// The one problem that has the package's URL, or else the one that has its samples.
fn find_same_problem(workspace: &Workspace, names: &[String], package: &Package) -> Option<String> {
    let known: Vec<_> = names
        .iter()
        .filter_map(|name| workspace.problem(name, &Settings::default()).ok())
        .collect();
    let only = |is_same: fn(&Problem, &Package) -> bool| {
        let mut found = known.iter().filter(|problem| is_same(problem, package));
        let first = found.next()?;
        found.next().is_none().then(|| first.name.clone())
    };
    only(has_same_url).or_else(|| only(has_same_samples))
}

/// Outside the contests that we know, one URL may hold several problems.
fn has_same_url(known: &Problem, package: &Package) -> bool {
    let (Some(a), Some(b)) = (&known.url, package.text_setting("url")) else { return false };
    if archive_key(a).is_some() && archive_key(a) == archive_key(b) {
        return true;
    }
    match (ContestProblem::of_url(a), ContestProblem::of_url(b)) {
        (None, None) => plain_url(a) == plain_url(b) && titles_agree(known, package) != Some(false),
        (a, b) => a == b,
    }
}

/// The easy and the hard version of a problem may share their samples, so nothing else may differ.
fn has_same_samples(known: &Problem, package: &Package) -> bool {
    let has_two_urls = known.url.is_some() && package.text_setting("url").is_some();
    // A statement that is imported twice under two names is meant to be two problems.
    let is_second_paste = package.is_pasted && known.statement.is_some() && known.url.is_none();
    let may_be_same = titles_agree(known, package)
        .unwrap_or_else(|| known.statement.is_none() || has_same_statement(known, package));
    let has_sample = |input: &Content, answer: Option<&Content>| {
        known.cases.iter().any(|case| {
            let answers = case.expected.as_deref().zip(answer);
            has_same_lines(&case.input, input) && answers.is_some_and(|(a, b)| has_same_lines(a, b))
        })
    };
    !has_two_urls
        && !is_second_paste
        && may_be_same
        && !package.cases.is_empty()
        && package.cases.iter().all(|case| has_sample(&case.input, case.answer.as_ref()))
}

pub fn has_same_statement(known: &Problem, package: &Package) -> bool {
    let Some(Ok(known_digest)) = known.statement.as_deref().map(digest) else { return false };
    let mut statements = package.files.iter().filter(|file| file.name == "statement.md");
    statements.any(|file| file.content.digest().is_ok_and(|digest| digest == known_digest))
}

/// Whether its spec is just what its samples alone give, and is not `better` already.
pub fn has_guessed_spec(known: &Problem, better: &str) -> bool {
    let Some(Ok(own)) = known.spec.as_deref().map(files::read_text) else { return false };
    let samples = known.cases.iter().filter(|case| case.name.starts_with("sample-"));
    let inputs: Vec<_> = samples.filter_map(|case| files::read_text(&case.input).ok()).collect();
    let guess = input::infer("", &inputs.iter().map(String::as_str).collect::<Vec<_>>());
    own != better && guess.is_some_and(|guess| guess.text == own)
}

/// Gives `None` unless both have a title.
fn titles_agree(known: &Problem, package: &Package) -> Option<bool> {
    let (a, b) = known.title.as_deref().zip(package.text_setting("title"))?;
    let both_have_index = without_index(a) != a && without_index(b) != b;
    if both_have_index {
        return Some(have_same_words(a, b));
    }
    Some(have_same_words(without_index(a), without_index(b)))
}

/// Competitive Companion keeps the spaces at the ends of a sample's lines, and a page's reader does
/// not. Where only those differ, the package takes the known file, so that no sample is doubled.
pub fn adopt_known_samples(known: &Problem, package: &mut Package) {
    for sample in &mut package.cases {
        let Some(case) = known.cases.iter().find(|case| has_same_lines(&case.input, &sample.input))
        else {
            continue;
        };
        sample.input = Content::File(case.input.clone());
        if let (Some(expected), Some(answer)) = (&case.expected, &mut sample.answer)
            && has_same_lines(expected, answer)
        {
            *answer = Content::File(expected.clone());
        }
    }
}

fn has_same_lines(path: &Path, sample: &Content) -> bool {
    let Content::Bytes(sample) = sample else { return false };
    // This spares reading the large cases.
    let is_near_in_size =
        fs::metadata(path).is_ok_and(|file| file.len() <= 4 * sample.len() as u64 + 64);
    is_near_in_size && fs::read(path).is_ok_and(|known| lines(&known).eq(lines(sample)))
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}
