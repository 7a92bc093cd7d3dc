//! Where each site has a problem's statement, its title and its address within a page.

use scraper::ElementRef;

use super::blocks::line_of;
use super::html::{css, find, selector};
use crate::statement::Style;
use crate::text::url::Url;

/// Its fields are CSS selectors.
struct SiteMarkup {
    /// An element that only this site has, even in a part of a page.
    signs: &'static str,
    /// The element that holds the statement. The first that is there counts.
    statement: Selectors,
    /// The same for the title.
    title: Selectors,
    style: Option<Style>,
}

type Selectors = &'static [&'static str];

const fn site(signs: &'static str, statement: Selectors, title: Selectors) -> SiteMarkup {
    SiteMarkup { signs, statement, title, style: None }
}

const CODEFORCES: SiteMarkup = SiteMarkup {
    signs: ".input-specification, .output-specification, .sample-test, .tex-span",
    statement: &[".problem-statement"],
    title: &[".problem-statement .header .title", ".header .title"],
    style: Some(Style::CodeforcesOrAtCoder),
};
const ATCODER: SiteMarkup = SiteMarkup {
    signs: "#task-statement, .lang-en, .lang-ja, .io-style",
    statement: &[".lang-en", ".lang-ja", "#task-statement"],
    title: &[".h2"],
    style: Some(Style::CodeforcesOrAtCoder),
};
const KATTIS: SiteMarkup = SiteMarkup {
    signs: ".problembody, [summary='sample data']",
    statement: &[".problembody"],
    title: &[".book-page-heading", "h1"],
    style: Some(Style::Kattis),
};
const LEETCODE: SiteMarkup = site(
    "[data-track-load=description_content], .question-content",
    &["[data-track-load=description_content]", ".question-content"],
    &[".text-title-large"],
);
const HACKERRANK: SiteMarkup = site(
    ".challenge-body-html, .challenge_sample_input",
    &[".challenge-body-html"],
    &[".page-label"],
);
const CSES: SiteMarkup = site(".task-constraints", &[".md", ".content"], &[]);
const CODECHEF: SiteMarkup = site(
    "[class*=_problemBody_]",
    &["[class*=_problemBody_]"],
    &["[class*=_problem__title_] > h1", "[class*=_problemBody_] h3"],
);
const BAEKJOON_OR_SPOJ: SiteMarkup =
    site("#problem-body", &["#problem-body"], &["#problem_title", "#problem-name"]);
const USACO: SiteMarkup = site("#probtext-text", &["#probtext-text"], &[".panel h2 + h2"]);
const DMOJ: SiteMarkup =
    site(".problem-info-entry", &[".content-description"], &[".problem-title h2"]);
const AIZU: SiteMarkup = site(
    ".problemBody, #pageinfo",
    &[".problemBody", ".description"],
    &[".problemBody h1", ".description h1"],
);
const YUKICODER: SiteMarkup = site(".sample > h5", &["#content"], &[]);
const OTHER: SiteMarkup = site("main", &["main"], &[]);
#[rustfmt::skip]
const SITES: [SiteMarkup; 12] = [
    CODEFORCES, ATCODER, LEETCODE, HACKERRANK, KATTIS, CSES, CODECHEF, BAEKJOON_OR_SPOJ, USACO,
    DMOJ, AIZU, YUKICODER,
];

/// What sites add to a problem's name in a window's title.
const TITLE_ENDINGS: [&str; 7] = [
    " - LeetCode",
    " - 力扣",
    " | HackerRank",
    " – Kattis",
    " - Kattis",
    " - 洛谷",
    " - yukicoder",
];
/// Browsers and their extensions start a saved page with a comment that has its address.
const SAVED_FROM: [&str; 2] = ["<!-- saved from url=", "Page saved with SingleFile"];

pub struct FoundStatement<'a> {
    pub statement: ElementRef<'a>,
    pub title: Option<String>,
    pub style: Option<Style>,
}

pub fn of(page: ElementRef<'_>) -> FoundStatement<'_> {
    let is_of = |site: &&SiteMarkup| find(page, &selector(site.signs)).is_some();
    let site = SITES.iter().find(is_of).unwrap_or(&OTHER);
    // An old AtCoder problem has an English part that is empty, or only apologizes.
    let parts = site.statement.iter().filter_map(|css| find(page, &selector(css)));
    let with_code = parts.clone().find(|part| find(*part, css!("pre")).is_some());
    let statement = with_code.or(parts.clone().next()).unwrap_or(page);
    FoundStatement { statement, title: title(page, site), style: site.style }
}

fn title(page: ElementRef, site: &SiteMarkup) -> Option<String> {
    let title = match site.title.iter().find_map(|css| find(page, &selector(css))) {
        Some(element) => line_of(element),
        None => without_site(&line_of(find(page, css!("title"))?)).to_owned(),
    };
    (!title.is_empty()).then_some(title)
}

fn without_site(title: &str) -> &str {
    let end = TITLE_ENDINGS.iter().find_map(|ending| title.find(ending)).unwrap_or(title.len());
    title[..end].trim_start_matches("CSES - ")
}

/// The address that a page gives as its own, or that it was saved from.
pub fn url(html: &str, page: ElementRef) -> Option<String> {
    let stated = |selector, attribute| find(page, selector)?.attr(attribute);
    let urls = [
        saved_from(html),
        stated(css!("[rel=canonical]"), "href"),
        stated(css!("[property='og:url']"), "content"),
    ];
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
pub fn words(page: ElementRef) -> String {
    let is_code = |parent: ElementRef| matches!(parent.value().name(), "script" | "style");
    let shown = page
        .descendants()
        .filter(|node| !node.parent().and_then(ElementRef::wrap).is_some_and(is_code));
    let texts: Vec<&str> = shown.filter_map(|node| Some(&**node.value().as_text()?)).collect();
    texts.join(" ")
}
