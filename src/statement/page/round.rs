//! Cuts a contest's page of all its problems into a page for each.

use anyhow::Result;
use scraper::ElementRef;

use super::blocks::line_of;
use super::html::{self, css, find};
use super::{mixed, sites};
use crate::text::regex;

#[derive(Default)]
pub struct Round {
    pub problems: Vec<Part>,
    /// The address that the page gives as its own, or that it was saved from.
    pub url: Option<String>,
}

pub struct Part {
    /// Like `A`, `C2` or `Ex`.
    pub letter: String,
    pub html: String,
}

/// It has no problems unless the text is a page of Codeforces or AtCoder.
pub fn read(text: &str) -> Result<Round> {
    if !mixed::starts_with_tag(text) {
        return Ok(Round::default());
    }
    let parsed = html::parse(text)?;
    let page = parsed.root_element();
    let of_codeforces = page.select(css!(".problemindexholder[problemindex]")).filter_map(|it| {
        Some(Part { letter: it.attr("problemindex")?.to_owned(), html: html_of(it) })
    });
    let of_atcoder = page.select(css!("#task-statement")).filter_map(|statement| {
        let task = ElementRef::wrap(statement.parent()?)?;
        let title = line_of(find(task, css!(".h2"))?);
        Some(Part { letter: title.split_once(" - ")?.0.to_owned(), html: html_of(task) })
    });
    Ok(Round { problems: of_codeforces.chain(of_atcoder).collect(), url: sites::url(text, page) })
}

/// A parser drops the first line break of a `<pre>`, so a sample's blank first line needs one more.
fn html_of(element: ElementRef) -> String {
    regex!(r"(<pre\b[^>]*>)\n").replace_all(&element.html(), "$1\n\n").into_owned()
}

/// The path of each task in AtCoder's list of them, with its letter. The page for printing has none.
pub fn task_paths(list: &str) -> Result<Vec<(String, String)>> {
    let parsed = html::parse(list)?;
    let links = parsed.select(css!("tr > td:first-child > a[href*='/tasks/']"));
    Ok(links.filter_map(|link| Some((line_of(link), link.attr("href")?.to_owned()))).collect())
}
