//! What one line of a pasted statement is, in the words of the sites that we know.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Output,
}

#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    /// `Examples`, `Example 2:`. From here on, a bare `Input` starts a sample.
    Examples,
    /// With what follows on its line. It is explicit if it says `Sample` or the like itself.
    Label {
        side: Side,
        is_explicit: bool,
        rest: &'a str,
    },
    /// Kattis has both labels side by side, the second at this column.
    BothLabels(usize),
    /// Any other heading, which ends a sample.
    Heading,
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

/// What follows the first of `words` that the text starts with, in any letter case.
fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words
        .iter()
        .find_map(|word| {
            text.split_at_checked(word.len()).filter(|(start, _)| start.to_lowercase() == *word)
        })
        .map(|(_, rest)| rest.trim_start())
}

fn after_number(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '#' || c == ' ')
}

/// What follows a heading's words: nothing, or a colon and then more.
fn content(text: &str) -> Option<&str> {
    let text = after_number(text).trim_start_matches(EMPHASIS).trim_start();
    match text.strip_prefix([':', '：']) {
        Some(rest) => Some(
            rest.trim_start_matches(EMPHASIS).trim().trim_end_matches('`').trim_start_matches('`'),
        ),
        None => (text.is_empty() || is_button(text)).then_some(""),
    }
    .map(|rest| if is_button(rest) { "" } else { rest })
}

pub fn has_button(label: &str) -> bool {
    COPY.iter().any(|word| label.trim_end().to_lowercase().ends_with(word))
}

pub fn is_button(line: &str) -> bool {
    !line.trim().starts_with(|c: char| c.is_ascii_lowercase())
        && after(line.trim(), &COPY)
            .is_some_and(|rest| rest.is_empty() || after(rest, &COPY) == Some(""))
}

/// A label's side, whether it is explicit, and all that follows its words.
fn label(text: &str) -> Option<(Side, bool, &str)> {
    let numbered = after(text, &SAMPLE).map(after_number);
    let start = numbered.unwrap_or(text);
    let (side, rest) = after(start, &INPUT)
        .map(|rest| (Side::Input, rest))
        .or_else(|| Some((Side::Output, after(start, &OUTPUT)?)))?;
    let trailing = after(rest, &SAMPLE);
    Some((side, numbered.is_some() || trailing.is_some(), trailing.unwrap_or(rest)))
}

pub fn classify(line: &str) -> Line<'_> {
    let trimmed = line.trim().trim_start_matches("> ");
    if trimmed.starts_with("```") || trimmed.starts_with("~~~") {
        return Line::Fence;
    }
    let text = trimmed.trim_start_matches(['#', '*', '_', '|', '>', ' ']);
    if let Some((side, is_explicit, rest)) = label(text) {
        let second = after_number(rest).trim_start_matches(['*', '|', '\t', ' ']);
        match (content(rest), label(second)) {
            (Some(rest), _) => return Line::Label { side, is_explicit, rest },
            (_, Some((Side::Output, _, end)))
                if side == Side::Input && content(end.trim_end_matches(['|', ' '])) == Some("") =>
            {
                return Line::BothLabels(
                    line[..crate::text::range_in(line.as_bytes(), second.as_bytes()).start]
                        .chars()
                        .count(),
                );
            }
            _ => {}
        }
    }
    // A row of a grid may start with # too, but has no space and word after that.
    let is_marked = trimmed.trim_start_matches('#').strip_prefix(' ').is_some_and(|title| {
        trimmed.starts_with("##") && title.chars().filter(|c| c.is_alphabetic()).count() > 3
    });
    match () {
        () if after(text, &SAMPLE)
            .map(|rest| after(rest, &["tests", "test", "cases", "case"]).unwrap_or(rest))
            .and_then(content)
            == Some("") =>
        {
            Line::Examples
        }
        () if is_marked || after(text, &HEADINGS).and_then(content).is_some() => Line::Heading,
        () => Line::Text,
    }
}

pub fn is_picture(line: &str) -> bool {
    ["![", "<img ", "[image", "\\includegraphics"]
        .iter()
        .any(|start| line.trim_start().starts_with(start) && word_count(line) > 0)
}

/// What is left of a picture when a page is copied, and may just as well be data.
pub fn is_caption(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let is_numbered = after(&line, &["figure", "fig."])
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_numbered
        || line == "image"
        || [".png", ".jpg", ".jpeg", ".gif", ".svg"].iter().any(|end| line.ends_with(end))
}

pub fn word_count(line: &str) -> usize {
    line.split_whitespace()
        .filter(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
        .count()
}

pub fn is_prose(line: &str) -> bool {
    let ends_sentence = line.trim_end().ends_with(['.', ':', '!', '?', ',']);
    word_count(line) >= if ends_sentence { 3 } else { 6 } || line.contains(['。', '、', '，'])
}
