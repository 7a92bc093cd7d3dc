//! Turns a problem's page, or a part of one, into Markdown.
//!
//! `html` parses the HTML, and `sites` finds the statement in it. `blocks` flattens that, with
//! `formula` for its TeX, and `examples` marks the samples. The Markdown has one paragraph or list
//! item a line, each formula as `$TeX$`, and the samples in fences named `input1` and `output1`.

mod blocks;
mod examples;
mod formula;
mod html;
mod mixed;
pub mod round;
mod sites;

use anyhow::Result;
use scraper::ElementRef;

use super::line::{Line, classify};
use super::{Style, header, searchable};
use crate::model::units::MB;
use crate::text::words::fenced;
use blocks::{Block, Code};
use html::{css, find};

pub struct Page {
    pub markdown: String,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The style of the site that the markup is from.
    pub style: Option<Style>,
    /// How many formulas the page has only as pictures.
    pub lost_formulas: usize,
}

/// Gives `None` for a text that is not HTML.
pub fn read(text: &str) -> Result<Option<Page>> {
    let is_surely_html = mixed::starts_with_tag(text);
    if !is_surely_html && !mixed::has_html(text) {
        return Ok(None);
    }
    let parsed = html::parse(&mixed::to_html(text))?;
    let document = parsed.root_element();
    let location = sites::of(document);
    let mut blocks = examples::mark(blocks::of(location.statement));
    // A plain statement may have HTML as the data of its samples.
    let is_sample = |block: &Block| matches!(block, Block::Code(code) if !code.info.is_empty());
    if !is_surely_html && !blocks.iter().any(is_sample) && !super::read(text).samples.is_empty() {
        return Ok(None);
    }

    let title = location.title.or_else(|| first_heading(location.statement));
    let is_title = |block: &Block| match block {
        Block::Heading(text) => Some(text) == title.as_ref(),
        Block::Paragraph(paragraph) => Some(&paragraph.markdown) == title.as_ref(),
        _ => false,
    };
    if blocks.first().is_some_and(is_title) {
        blocks.remove(0);
    }
    let body = to_markdown(&blocks);
    let mut markdown = title.as_ref().map(|title| format!("# {title}\n\n")).unwrap_or_default();
    markdown += &limits_beside(document, &body);
    markdown += &body;
    Ok(Some(Page {
        lost_formulas: markdown.matches(formula::LOST).count(),
        markdown,
        title,
        url: sites::url(text, document),
        style: location.style,
    }))
}

/// The first heading is the title if it is of the highest rank, and is no section's.
fn first_heading(statement: ElementRef) -> Option<String> {
    let heading = find(statement, css!("h1, h2, h3"))?;
    let text = blocks::line_of(heading);
    let is_title = heading.value().name() == "h1"
        && classify(&text) == Line::Text
        && !header::is_generic(&text);
    is_title.then_some(text)
}

/// Paragraphs for the limits that the page states outside the statement.
fn limits_beside(document: ElementRef, statement: &str) -> String {
    let page = searchable(&sites::words(document));
    let statement = searchable(statement);
    let mut limits = String::new();
    if let (Some(time), None) = (header::time_limit(&page), header::time_limit(&statement)) {
        limits += &format!("Time limit: {} s\n\n", time.as_secs_f64());
    }
    if let (Some(bytes), None) = (header::memory_limit(&page), header::memory_limit(&statement)) {
        limits += &format!("Memory limit: {} MB\n\n", bytes as f64 / MB as f64);
    }
    limits
}

fn to_markdown(blocks: &[Block]) -> String {
    let mut markdown = String::new();
    let mut marker = None;
    let mut is_in_list = false;
    for block in blocks {
        let text = match block {
            Block::Marker(start) => {
                marker = Some(start);
                continue;
            }
            Block::Heading(words) => format!("## {words}"),
            Block::Paragraph(paragraph) => paragraph.markdown.clone(),
            Block::Verbatim(lines) => lines.clone(),
            Block::Code(Code { format: Some(lines), .. }) => format!("> {}", lines.join("\n> ")),
            Block::Code(code) => fenced(&code.info, &code.text),
        };
        let marker = marker.take().filter(|_| matches!(block, Block::Paragraph(_)));
        if !(markdown.is_empty() || is_in_list && marker.is_some()) {
            markdown.push('\n');
        }
        is_in_list = marker.is_some();
        markdown += &format!("{}{text}\n", marker.map_or("", String::as_str));
    }
    markdown
}
