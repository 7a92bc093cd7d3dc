//! What a problem's URL tells, on the sites that we know.

use super::slug::{contest_slug, slug, split_letter};
use crate::model::Mode;
use crate::text::url::Url;

/// A problem on a site where it has several URLs.
#[derive(PartialEq)]
pub struct ContestProblem {
    contest: String,
    letter: String,
}

impl ContestProblem {
    pub fn of_url(url: &str) -> Option<Self> {
        let url = Url::parse(url);
        match url.path[..] {
            [.., "contest" | "gym", number, "problem", letter]
            | ["problemset", "problem" | "gymProblem", number, letter]
                if is_codeforces(&url) =>
            {
                Some(Self { contest: format!("cf{}", slug(number)), letter: slug(letter) })
            }
            ["contests", contest, "tasks", task] if is_atcoder(&url) => {
                let letter = task.rsplit('_').next()?;
                Some(Self { contest: slug(contest), letter: slug(letter) })
            }
            _ => None,
        }
    }
}

const CODEFORCES: [&str; 5] =
    ["codeforces.com", "codeforces.ru", "codeforces.net", "codeforces.ml", "codeforc.es"];

/// A site and a problem's code there, which is the same in a contest and in the archive.
pub fn archive_key(url: &str) -> Option<(&'static str, String)> {
    const FOLDERS: [(&str, &[&str]); 7] = [
        ("atcoder.jp", &["tasks"]),
        ("codechef.com", &["problems", "submit"]),
        ("cses.fi", &["task"]),
        ("hackerrank.com", &["challenges"]),
        ("kattis.com", &["problems", "challenge"]),
        ("leetcode.com", &["problems"]),
        ("spoj.com", &["problems"]),
    ];
    let url = Url::parse(url);
    let (site, folders) = FOLDERS.into_iter().find(|(site, _)| url.is_on(site))?;
    let code = url.path.windows(2).find(|pair| folders.contains(&pair[0]))?[1];
    // A contest may call its problems by their letters.
    (code.len() > 2).then(|| (site, code.to_lowercase()))
}

fn is_codeforces(url: &Url) -> bool {
    CODEFORCES.iter().any(|host| url.is_on(host))
}

fn is_atcoder(url: &Url) -> bool {
    url.is_on("atcoder.jp")
}

/// The URL without what differs between two visits to one problem. On a site that we do not know,
/// the query may be what names the problem.
pub fn plain_url(url: &str) -> &str {
    const SITES: [&str; 6] =
        ["atcoder.jp", "cses.fi", "hackerrank.com", "kattis.com", "leetcode.cn", "leetcode.com"];
    let parsed = Url::parse(url);
    if !SITES.iter().chain(&CODEFORCES).any(|site| parsed.is_on(site)) {
        return url.trim_end_matches('/');
    }
    let address = url.split(['?', '#']).next().unwrap_or(url).trim_end_matches('/');
    match parsed.path[..] {
        [.., "problems", _, "description"] | [.., "challenges", _, "problem"] => {
            address.rsplit_once('/').map_or(address, |(problem, _tab)| problem)
        }
        _ => address,
    }
}

/// How the site compares outputs, where that is known.
pub fn comparison(url: &str) -> Option<Mode> {
    let url = Url::parse(url);
    if url.is_on("kattis.com") {
        return Some(Mode::Kattis);
    }
    (is_codeforces(&url) || is_atcoder(&url)).then_some(Mode::Tokens)
}

/// Suggests `contest-letter` where both are known, and otherwise a name from the title or the URL.
pub fn problem_name(title: &str, group: &str, url: &str) -> String {
    let letter_in_title = split_letter(title).map(|title| title.letter.to_lowercase());
    if let Some(ContestProblem { contest, letter }) = ContestProblem::of_url(url) {
        // A task that two contests share has the other's letter in its URL.
        let letter = letter_in_title.unwrap_or(letter);
        return format!("{contest}-{letter}").trim_matches('-').to_owned();
    }
    let contest = contest_slug(group);
    if let Some(letter) = letter_in_title
        && !contest.is_empty()
    {
        return format!("{contest}-{letter}");
    }
    let end_of_url = Url::parse(url).path.pop().unwrap_or_default();
    let mut names = [title, end_of_url].into_iter().map(slug);
    names.find(|name| !name.is_empty()).unwrap_or_else(|| "problem".to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::problem_name;
    use crate::testing::seeded;
    use crate::workspace::check_name;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_title_gives_a_short_name_that_can_be_typed(
            title in "(A\\. )?\\PC{0,40}",
            group in "\\PC{0,20}",
            url in "(https://atcoder.jp/contests/\\PC{0,4}/tasks/)?\\PC{0,9}",
        ) {
            let name = problem_name(&title, &group, &url);
            prop_assert!(name.is_ascii() && name.len() <= 60, "{name:?}");
            prop_assert!(check_name(&name).is_ok(), "{name:?}");
        }
    }
}
