//! What one line of a pasted statement is, in the words of the sites that we know.

use crate::text::range_in;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Half {
    Input,
    Output,
}

#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    /// `Examples`, `Example 2:`. From here on, a bare `Input` starts a sample.
    Examples,
    /// `Sample Input 1`, or `Output: 3`.
    Label {
        half: Half,
        /// Whether the label itself says `Sample` or the like.
        is_explicit: bool,
        /// What follows the label on its line.
        rest: &'a str,
    },
    /// Kattis has both labels side by side.
    BothLabels {
        output_column: usize,
    },
    /// Any other heading, which ends a sample.
    Heading,
    /// The start or the end of a block of code in Markdown.
    Fence,
    Text,
}

const SAMPLE: [&str; 9] =
    ["samples", "sample", "examples", "example", "примеры", "пример", "样例", "示例", "例"];
const INPUT: [&str; 4] = ["input", "входные данные", "入力", "输入"];
const OUTPUT: [&str; 4] = ["output", "выходные данные", "出力", "输出"];
const COPY: [&str; 6] = ["copy to clipboard", "copied!", "copied", "copy", "скопировать", "复制"];
const HEADINGS: [&str; 17] = [
    "sample explanation",
    "explanations",
    "explanation",
    "notes",
    "note",
    "constraints",
    "hints",
    "hint",
    "follow-up",
    "follow up",
    "scoring",
    "subtasks",
    "примечание",
    "解释",
    "提示",
    "说明",
    "制約",
];
const EMPHASIS: [char; 3] = ['*', '_', '`'];

pub fn classify(line: &str) -> Line<'_> {
    let unquoted = line.trim().trim_start_matches("> ");
    if unquoted.starts_with("```") || unquoted.starts_with("~~~") {
        return Line::Fence;
    }
    let text = unquoted.trim_start_matches(['#', '*', '_', '|', '>', ' ']);
    if let Some(LabelWords { half, is_explicit, rest }) = label_words(text) {
        if let Some(rest) = after_heading(rest) {
            return Line::Label { half, is_explicit, rest };
        }
        let second = skip_number(rest).trim_start_matches(['*', '|', '\t', ' ']);
        if half == Half::Input && is_output_label(second) {
            let start = range_in(line.as_bytes(), second.as_bytes()).start;
            return Line::BothLabels { output_column: line[..start].chars().count() };
        }
    }
    if is_examples_heading(text) {
        Line::Examples
    } else if is_markdown_heading(unquoted) || is_known_heading(text) {
        Line::Heading
    } else {
        Line::Text
    }
}

/// The words that start a label, as in `Sample Input`, `Example 1 Output` or `Input Example`.
struct LabelWords<'a> {
    half: Half,
    is_explicit: bool,
    /// All that follows the words.
    rest: &'a str,
}

fn label_words(text: &str) -> Option<LabelWords<'_>> {
    let after_leading = strip_word(text, &SAMPLE).map(skip_number);
    let text = after_leading.unwrap_or(text);
    let (half, rest) = match strip_word(text, &INPUT) {
        Some(rest) => (Half::Input, rest),
        None => (Half::Output, strip_word(text, &OUTPUT)?),
    };
    let after_trailing = strip_word(rest, &SAMPLE);
    Some(LabelWords {
        half,
        is_explicit: after_leading.is_some() || after_trailing.is_some(),
        rest: after_trailing.unwrap_or(rest),
    })
}

fn is_output_label(text: &str) -> bool {
    label_words(text).is_some_and(|LabelWords { half, rest, .. }| {
        half == Half::Output && after_heading(rest.trim_end_matches(['|', ' '])) == Some("")
    })
}

fn is_examples_heading(text: &str) -> bool {
    let Some(rest) = strip_word(text, &SAMPLE) else { return false };
    let rest = strip_word(rest, &["tests", "test", "cases", "case"]).unwrap_or(rest);
    after_heading(rest) == Some("")
}

fn is_known_heading(text: &str) -> bool {
    strip_word(text, &HEADINGS).and_then(after_heading).is_some()
}

/// A row of a grid may start with `##` too, but has no space and word after that.
fn is_markdown_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    line.starts_with("##") && title.starts_with(' ') && letter_count(title) > 3
}

/// Takes what follows a heading's words, and gives the data in it. That is empty if the line ends
/// there, and otherwise comes after a colon. `None` means that the words were part of a sentence.
fn after_heading(rest: &str) -> Option<&str> {
    let rest = skip_number(rest).trim_start_matches(EMPHASIS).trim_start();
    if rest.is_empty() || is_button(rest) {
        return Some("");
    }
    let data =
        rest.strip_prefix([':', '：'])?.trim_start_matches(EMPHASIS).trim().trim_matches('`');
    Some(if is_button(data) { "" } else { data })
}

/// What follows the first of `words` that the text starts with, in any letter case.
fn strip_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.to_lowercase() == *word).then(|| rest.trim_start())
    })
}

fn skip_number(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '#' || c == ' ')
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether a label ends in the text of a Copy button.
pub fn has_button(label: &str) -> bool {
    let label = label.trim_end().to_lowercase();
    COPY.iter().any(|word| label.ends_with(word))
}

/// Whether the line is the text of a Copy button, once or twice. In lower case it is data.
pub fn is_button(line: &str) -> bool {
    let line = line.trim();
    if line.starts_with(|c: char| c.is_ascii_lowercase()) {
        return false;
    }
    strip_word(line, &COPY)
        .is_some_and(|rest| rest.is_empty() || strip_word(rest, &COPY) == Some(""))
}

pub fn is_picture(line: &str) -> bool {
    const STARTS: [&str; 4] = ["![", "<img ", "[image", "\\includegraphics"];
    STARTS.iter().any(|start| line.trim_start().starts_with(start)) && word_count(line) > 0
}

/// Whether the line is like what is left of a picture when a page is copied. It may still be data.
pub fn is_caption(line: &str) -> bool {
    const EXTENSIONS: [&str; 5] = [".png", ".jpg", ".jpeg", ".gif", ".svg"];
    let line = line.trim().to_lowercase();
    let is_numbered = strip_word(&line, &["figure", "fig."])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_numbered || line == "image" || EXTENSIONS.iter().any(|end| line.ends_with(end))
}

pub fn is_prose(line: &str) -> bool {
    let ends_sentence = line.trim_end().ends_with(['.', ':', '!', '?', ',']);
    let fewest_words = if ends_sentence { 3 } else { 6 };
    // Chinese and Japanese have no spaces to count words by.
    word_count(line) >= fewest_words || line.contains(['。', '、', '，'])
}

/// A word has two letters or more, so a number or a variable is none.
pub fn word_count(line: &str) -> usize {
    line.split_whitespace().filter(|word| letter_count(word) > 1).count()
}

fn letter_count(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphabetic()).count()
}

/// A column is a character here.
pub fn split_at_column(line: &str, column: usize) -> (&str, &str) {
    let at = line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    line.split_at(at)
}
