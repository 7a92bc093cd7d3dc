//! Parses a page as a browser does, within limits, and looks for elements in it.

use anyhow::{Result, ensure};
use html5ever::tendril::TendrilSink;
use scraper::{ElementRef, Html, HtmlTreeSink, Selector};

/// Everything that reads the tree recurses. Browsers stop nesting at 512.
const DEEPEST: usize = 512;
/// The parser repeats an unclosed `<b>` in each later paragraph, so a short page may have many.
const MOST_TAGS_AND_ATTRIBUTES: usize = 500_000;
/// The parser compares each attribute of a tag with all before it.
const MOST_ATTRIBUTES_A_TAG: usize = 2000;
const MEND: &str = "copy the statement alone";

/// A CSS selector that is compiled when it is first used.
macro_rules! css {
    ($selector:expr) => {{
        static SELECTOR: std::sync::LazyLock<scraper::Selector> =
            std::sync::LazyLock::new(|| $crate::statement::page::html::selector($selector));
        &*SELECTOR
    }};
}
pub(super) use css;

pub fn selector(css: &str) -> Selector {
    Selector::parse(css).expect("the selector is valid")
}

/// The first descendant that the selector matches.
pub fn find<'a>(element: ElementRef<'a>, selector: &Selector) -> Option<ElementRef<'a>> {
    element.select(selector).next()
}

/// The parser gets a tag at a time, so that a page is refused as soon as it is over a limit.
pub fn parse(html: &str) -> Result<Html> {
    ensure!(
        most_attributes_in_a_tag(html) <= MOST_ATTRIBUTES_A_TAG,
        "a tag in it has over {MOST_ATTRIBUTES_A_TAG} attributes; {MEND}"
    );
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = html5ever::parse_document(sink, Default::default());
    let (mut nodes_seen, mut size) = (0, 0);
    for piece in html.split_inclusive('>') {
        parser.process(piece.into());
        let page = parser.tokenizer.sink.sink.0.borrow();
        let nodes = page.tree.nodes();
        let added = nodes.len() - std::mem::replace(&mut nodes_seen, nodes.len());
        for node in nodes.rev().take(added).filter(|node| !node.value().is_text()) {
            size += 1 + node.value().as_element().map_or(0, |element| element.attrs.len());
            ensure!(
                size <= MOST_TAGS_AND_ATTRIBUTES,
                "it has over {MOST_TAGS_AND_ATTRIBUTES} tags and attributes; {MEND}"
            );
            // The parser puts `<html>` and `<body>` around every page.
            let is_shallow = node.ancestors().nth(DEEPEST + 2).is_none();
            ensure!(is_shallow, "its tags nest over {DEEPEST} deep; {MEND}");
        }
    }
    Ok(parser.finish())
}

/// The parser tells nothing of a tag before its end, so this count is made ahead of it.
fn most_attributes_in_a_tag(html: &str) -> usize {
    let mut bytes = html.bytes().peekable();
    let mut most = 0;
    while bytes.any(|byte| byte == b'<') {
        if bytes.next_if(|byte| byte.is_ascii_alphabetic() || *byte == b'/').is_none() {
            continue;
        }
        let (mut attributes, mut is_in_gap) = (0, false);
        while let Some(byte) = bytes.next_if(|byte| *byte != b'>') {
            let was_in_gap = is_in_gap;
            is_in_gap = byte.is_ascii_whitespace() || byte == b'/';
            attributes += usize::from(was_in_gap && !is_in_gap);
            if byte == b'='
                && let Some(quote) = bytes.next_if(|byte| b"\"'".contains(byte))
            {
                is_in_gap = bytes.any(|byte| byte == quote);
            }
        }
        most = most.max(attributes);
    }
    most
}
