//! A page with one problem, or with all of a contest's.

use anyhow::{Result, ensure};

use super::pasted;
use crate::import::package::Package;
use crate::import::slug::slug;
use crate::statement::page::round::{self, Part};
use crate::text::url::Url;

/// Well above any contest, yet a quick refusal.
const MOST_PROBLEMS: usize = 200;

/// `url` is where the browser has the page from, and `list` is AtCoder's page that links the tasks.
pub fn read(text: &str, url: Option<&str>, list: Option<&str>) -> Result<Vec<Package>> {
    let round = round::read(text)?;
    let page = Url::parse(url.or(round.url.as_deref()).unwrap_or_default());
    // A heuristic contest has one problem.
    let fewest = if matches!(page.path[..], [.., "problems" | "tasks_print"]) { 1 } else { 2 };
    if round.problems.len() < fewest {
        return Ok(vec![pasted::read(text, url)?]);
    }
    ensure!(round.problems.len() <= MOST_PROBLEMS, "it has more than {MOST_PROBLEMS} problems");
    let task_paths = round::task_paths(list.unwrap_or_default())?;
    let address_of = |letter: &str| {
        let path = match &page.path[..] {
            [contest @ .., "problems"] => format!("/{}/problem/{letter}", contest.join("/")),
            _ => task_paths.iter().find(|(known, _)| known == letter)?.1.clone(),
        };
        path.starts_with('/').then(|| format!("https://{}{path}", page.host))
    };

    let (mut packages, mut failures) = (Vec::new(), Vec::new());
    for Part { letter, html } in &round.problems {
        let address = address_of(letter);
        match pasted::read(html, address.as_deref()) {
            Ok(package) if address.is_some() => packages.push(package),
            Ok(package) => packages.push(without_address(package, letter, &page)),
            // The rest of the round must not wait for it.
            Err(flaw) => failures.push(format!("problem {letter} is left out, as {flaw:#}")),
        }
    }
    ensure!(!packages.is_empty(), "{}", failures[0]);
    packages[0].notes.append(&mut failures);
    Ok(packages)
}

/// A task's address does not follow from its letter, as contests share tasks.
fn without_address(mut package: Package, letter: &str, page: &Url) -> Package {
    if let ["contests", contest, "tasks_print"] = page.path[..] {
        package.name = format!("{}-{}", slug(contest), slug(letter));
        package.set("for", "atcoder");
    }
    package.note("the page does not have its address; to submit it, set `url` in its problem.toml");
    package
}
