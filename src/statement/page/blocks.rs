//! Flattens a statement's elements to headings, paragraphs and blocks of code.

use scraper::ElementRef;

use super::formula::{self};
use super::html::{css, find};
use crate::statement::line::{Line, classify};
use crate::statement::with_plain_spaces;

/// Elements that are no part of what the reader is told. The classes are of Copy buttons, mostly.
const UNREAD: &str = "button, footer, head, iframe, nav, noscript, script, select, style, svg, \
    template, textarea, title, .btn, .btn-copy, .copy-clipboard, .div-btn-copy, \
    .input-output-copier, .MathJax_Preview, .source-code-for-copy, \
    [style*='display: none'], [style*='display:none']";
const BLOCKS: &str = "article, aside, blockquote, body, center, dd, details, div, dl, dt, \
    figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, li, main, ol, p, pre, \
    section, summary, table, td, tr, ul";
const HEADINGS: &str = "h1, h2, h3, h4, h5, h6, th, .section-title";
const CODE: &str = "code, kbd, samp, tt, .tex-font-style-tt";
/// A bold paragraph of up to this many characters is a heading.
const LONGEST_HEADING: usize = 32;

pub enum Block {
    Heading(String),
    Paragraph(Paragraph),
    /// The start of the next paragraph's line, such as `  - `.
    Marker(String),
    Code(Code),
    /// Lines of Markdown that are ready.
    Verbatim(String),
}

#[derive(Default)]
pub struct Paragraph {
    pub markdown: String,
    /// The text without the marks of Markdown, as a sample needs it.
    pub plain: String,
}

pub struct Code {
    pub text: String,
    /// What follows the backticks of its fence, such as `input1`.
    pub info: String,
    /// Its lines as Markdown, where it has formulas and so shows a format.
    pub format: Option<Vec<String>>,
}

pub fn of(statement: ElementRef) -> Vec<Block> {
    let mut flattener = Flattener::default();
    flattener.children(statement);
    flattener.end_paragraph();
    flattener.blocks
}

/// All of an element's text on one line.
pub fn line_of(element: ElementRef) -> String {
    collapse(&Flattener::flat(element).markdown)
}

fn collapse(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_unread(element: ElementRef) -> bool {
    // Copies of Codeforces in Markdown have these twice: with no title, and under a heading.
    let is_repeated = css!(".input-specification, .output-specification").matches(&element)
        && find(element, css!(".section-title")).is_none();
    css!(UNREAD).matches(&element) || is_repeated
}

#[derive(Default)]
struct Flattener {
    blocks: Vec<Block>,
    paragraph: Paragraph,
    /// Whether blocks are only lines of the one paragraph, as inside `<pre>` or a table's cell.
    is_flat: bool,
    is_bold: bool,
    /// Whether any of the paragraph is not bold.
    has_light_text: bool,
    list_depth: usize,
}

impl Flattener {
    fn flat(element: ElementRef) -> Paragraph {
        let mut flattener = Self { is_flat: true, ..Self::default() };
        flattener.children(element);
        flattener.paragraph
    }

    fn children(&mut self, parent: ElementRef) {
        for node in parent.children() {
            if let Some(text) = node.value().as_text() {
                let text = with_plain_spaces(text);
                self.write(&formula::with_single_dollars(&text), &text);
            }
            match ElementRef::wrap(node) {
                Some(element) if formula::is_drawn_from_script(element) => {}
                Some(element) if formula::is_formula(element) => self.formula(element),
                Some(element) if !is_unread(element) => self.element(element),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef) {
        let name = element.value().name();
        let is_block = css!(BLOCKS).matches(&element);
        if name == "br" && self.is_flat {
            self.write("\n", "\n");
        } else if name == "br" {
            self.end_paragraph();
        } else if matches!(name, "sup" | "sub") {
            let mark = if name == "sup" { '^' } else { '_' };
            let text = Self::flat(element).plain;
            let space = if text.ends_with(' ') { " " } else { "" };
            let script = formula::script(mark, &text) + space;
            self.write(&script, &script);
        } else if css!(CODE).matches(&element) && find(element, css!("br")).is_none() {
            self.inline_code(element);
        } else if name == "img" {
            self.picture(element);
        } else if matches!(name, "b" | "strong") {
            let was_bold = std::mem::replace(&mut self.is_bold, true);
            self.children(element);
            self.is_bold = was_bold;
        } else if css!(".property-title").matches(&element) {
            // Codeforces has a limit's name in this element, and its value after it.
            self.children(element);
            self.write(": ", ": ");
        } else if self.is_flat && is_block {
            self.line(element);
        } else if !self.is_flat && (is_block || matches!(name, "code" | "th")) {
            self.end_paragraph();
            self.block(element);
            self.end_paragraph();
        } else {
            self.children(element);
        }
    }

    fn block(&mut self, element: ElementRef) {
        let name = element.value().name();
        if css!(HEADINGS).matches(&element) && find(element, css!("pre")).is_none() {
            let heading = line_of(element);
            if !heading.is_empty() {
                self.blocks.push(Block::Heading(heading));
            }
        } else if matches!(name, "pre" | "code") {
            self.blocks.push(Block::Code(code(element)));
        } else if name == "table" {
            self.table(element);
        } else if name == "li" {
            self.blocks.push(Block::Marker(format!("{}- ", "  ".repeat(self.list_depth))));
            self.list_depth += 1;
            self.children(element);
            self.end_paragraph();
            self.list_depth -= 1;
            self.blocks.pop_if(|last| matches!(last, Block::Marker(_)));
        } else {
            self.children(element);
        }
    }

    /// Codeforces has each line of a sample in an element of its own, which may be empty.
    fn line(&mut self, element: ElementRef) {
        if !self.paragraph.plain.is_empty() && !self.paragraph.plain.ends_with('\n') {
            self.write("\n", "\n");
        }
        let start = self.paragraph.plain.len();
        self.children(element);
        if !self.paragraph.plain[start..].ends_with('\n') {
            self.write("\n", "\n");
        }
    }

    fn formula(&mut self, element: ElementRef) {
        match formula::read(element) {
            Some(tex) if tex.is_empty() => {}
            Some(tex) if self.paragraph.markdown.ends_with('$') => {
                self.write(&format!(" ${tex}$"), &tex);
            }
            Some(tex) => self.write(&format!("${tex}$"), &tex),
            None => self.write(formula::LOST, formula::LOST),
        }
    }

    fn inline_code(&mut self, element: ElementRef) {
        let text = Self::flat(element).plain;
        let code = text.trim();
        if code.is_empty() {
            return self.write(&text, &text);
        }
        let marked = if code.contains('`') { format!("`` {code} ``") } else { format!("`{code}`") };
        self.write(&text.replacen(code, &marked, 1), &text);
    }

    fn picture(&mut self, image: ElementRef) {
        let alt = image.attr("alt").unwrap_or_default();
        if !alt.starts_with("\\includegraphics") {
            self.write(alt, "");
        }
    }

    /// A table with code in it has samples side by side, so it is read column by column.
    fn table(&mut self, table: ElementRef) {
        let rows = table.child_elements().flat_map(|part| part.child_elements());
        let rows = rows.filter(|row| row.value().name() == "tr");
        let rows: Vec<Vec<_>> = rows.map(|row| row.child_elements().collect()).collect();
        if find(table, css!("pre")).is_some() {
            let mut cells: Vec<_> = rows.iter().flat_map(|row| row.iter().enumerate()).collect();
            cells.sort_by_key(|(column, _)| *column);
            for (_, cell) in cells {
                self.element(*cell);
            }
            return;
        }
        let mut lines = Vec::new();
        for row in rows {
            let cells: Vec<_> = row.iter().map(|cell| line_of(*cell)).collect();
            lines.push(format!("| {} |", cells.join(" | ")));
            if lines.len() == 1 {
                lines.push(format!("|{}", "---|".repeat(cells.len())));
            }
        }
        self.blocks.push(Block::Verbatim(lines.join("\n")));
    }

    fn write(&mut self, markdown: &str, plain: &str) {
        self.paragraph.markdown += markdown;
        self.paragraph.plain += plain;
        self.has_light_text |= !self.is_bold && markdown.contains(char::is_alphanumeric);
    }

    fn end_paragraph(&mut self) {
        let Paragraph { markdown, plain } = std::mem::take(&mut self.paragraph);
        let is_all_bold = !std::mem::take(&mut self.has_light_text);
        let markdown = collapse(&markdown);
        if markdown.is_empty() {
            return;
        }
        let is_heading = match classify(&markdown) {
            Line::Examples => markdown.ends_with([':', '：']) || is_all_bold,
            Line::Label { rest, .. } => is_all_bold && rest.is_empty(),
            _ => is_all_bold && reads_as_heading(&markdown),
        };
        if is_heading && self.list_depth == 0 {
            self.blocks.push(Block::Heading(markdown));
        } else {
            let plain = plain.trim().replace('\n', " ");
            self.blocks.push(Block::Paragraph(Paragraph { markdown, plain }));
        }
    }
}

fn reads_as_heading(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().count() <= LONGEST_HEADING
        && !text.ends_with(['.', '!', '。'])
}

fn code(element: ElementRef) -> Code {
    let Paragraph { markdown, plain } = Flattener::flat(element);
    // A line break right after the start tag is no part of a sample, nor is the end tag's indent.
    // The parser has dropped the one after `<pre>`.
    let first_text = element.first_child().and_then(|node| node.value().as_text());
    let starts_with_break =
        element.value().name() == "code" && first_text.is_some_and(|text| text.starts_with('\n'));
    let text = if starts_with_break { &plain[1..] } else { &plain };
    let text = text.trim_end_matches([' ', '\t']);
    let has_formulas = element.descendent_elements().skip(1).any(formula::is_formula);
    let format_lines = || markdown.lines().map(collapse).filter(|line| !line.is_empty()).collect();
    Code {
        text: text.lines().map(|line| format!("{}\n", line.trim_end())).collect(),
        info: element.attr("data-fence").unwrap_or_default().to_owned(),
        format: has_formulas.then(format_lines),
    }
}
