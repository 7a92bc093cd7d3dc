//! Where each site has a problem's statement, its title and its address within a page.

use super::blocks::line_of;
use super::tree::{Element, Node};
use crate::statement::Style;
use crate::text::url::Url;

struct Site {
    /// An element that only this site has, even in a part of a page.
    signs: &'static [&'static str],
    /// The element that holds the statement. The first that is there counts.
    statement: &'static [&'static str],
    /// The same for the title. Selectors with a space between them lead inwards.
    title: &'static [&'static str],
    style: Option<Style>,
}

const CODEFORCES: Site = Site {
    signs: &[".input-specification", ".output-specification", ".sample-test", ".tex-span"],
    statement: &[".problem-statement"],
    title: &[".problem-statement .header .title", ".header .title"],
    style: Some(Style::CodeforcesOrAtCoder),
};
const ATCODER: Site = Site {
    signs: &["#task-statement", ".lang-en", ".lang-ja", ".io-style"],
    statement: &[".lang-en", ".lang-ja", "#task-statement"],
    title: &[".h2"],
    style: Some(Style::CodeforcesOrAtCoder),
};
const LEETCODE: Site = Site {
    signs: &["data-track-load=description_content", ".question-content"],
    statement: &["data-track-load=description_content", ".question-content"],
    title: &[".text-title-large"],
    style: None,
};
const HACKERRANK: Site = Site {
    signs: &[".challenge-body-html", ".challenge_sample_input"],
    statement: &[".challenge-body-html"],
    title: &[".page-label"],
    style: None,
};
const KATTIS: Site = Site {
    signs: &[".problembody", "summary=sample data"],
    statement: &[".problembody"],
    title: &[".book-page-heading", "h1"],
    style: Some(Style::Kattis),
};
const CSES: Site = Site {
    signs: &[".task-constraints"],
    statement: &[".md", ".content"],
    title: &[],
    style: None,
};
const OTHER: Site = Site { signs: &[], statement: &["main"], title: &[], style: None };
const SITES: [Site; 6] = [CODEFORCES, ATCODER, LEETCODE, HACKERRANK, KATTIS, CSES];

/// What sites add to a problem's name in a window's title.
const TITLE_ENDINGS: [&str; 5] =
    [" - LeetCode", " - 力扣", " | HackerRank", " – Kattis", " - Kattis"];
/// Browsers and their extensions start a saved page with a comment that has its address.
const SAVED_FROM: [&str; 2] = ["<!-- saved from url=", "Page saved with SingleFile"];

pub struct Located<'a> {
    pub statement: &'a Element,
    pub title: Option<String>,
    pub style: Option<Style>,
}

pub fn of(page: &Element) -> Located<'_> {
    let is_of = |site: &&Site| page.find_by(&|element| element.is_any(site.signs)).is_some();
    let site = SITES.iter().find(is_of).unwrap_or(&OTHER);
    // An old AtCoder problem has an English part that is empty, or only apologizes.
    let parts = site.statement.iter().filter_map(|selector| page.find(selector));
    let with_code = parts.clone().find(|part| part.find("pre").is_some());
    let statement = with_code.or(parts.clone().next()).unwrap_or(page);
    Located { statement, title: title(page, site), style: site.style }
}

fn title(page: &Element, site: &Site) -> Option<String> {
    let find = |path: &&str| path.split(' ').try_fold(page, |outer, selector| outer.find(selector));
    let title = match site.title.iter().find_map(find) {
        Some(element) => line_of(element),
        None => without_site(&line_of(page.find("title")?)).to_owned(),
    };
    (!title.is_empty()).then_some(title)
}

fn without_site(title: &str) -> &str {
    let end = TITLE_ENDINGS.iter().find_map(|ending| title.find(ending)).unwrap_or(title.len());
    title[..end].trim_start_matches("CSES - ")
}

/// The address that a page gives as its own, or that it was saved from.
pub fn url(html: &str, page: &Element) -> Option<String> {
    let stated = |selector, attribute| page.find(selector)?.attribute(attribute);
    let urls =
        [saved_from(html), stated("rel=canonical", "href"), stated("property=og:url", "content")];
    // Some sites give their home page's address on every page.
    let names_a_page = |url: &&str| url.starts_with("http") && !Url::parse(url).path.is_empty();
    urls.into_iter().flatten().find(names_a_page).map(str::to_owned)
}

fn saved_from(html: &str) -> Option<&str> {
    let start = SAVED_FROM.iter().find_map(|words| html.find(words))?;
    let (comment, _) = html[start..].split_once("-->")?;
    comment[comment.find("http")?..].split_whitespace().next()
}

/// The words of the whole page, among which the limits are. Most sites have those beside the
/// statement.
pub fn words(element: &Element, into: &mut String) {
    for node in &element.children {
        match node {
            Node::Text(text) => *into += text,
            Node::Element(child) if child.is_any(&["script", "style"]) => {}
            Node::Element(child) => words(child, into),
        }
        into.push(' ');
    }
}
