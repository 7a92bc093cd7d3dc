//! What one line of a pasted statement is, in the words of the sites that we know.

use regex_lite::Regex;

use crate::text::{range_in, regex};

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

impl Line<'_> {
    /// Where a statement has this, a bare `Input` or `Output` heads a section and no sample.
    pub fn is_sample_output(&self) -> bool {
        matches!(self, Line::Label { half: Half::Output, is_explicit: true, rest: "" })
    }
}

// These patterns ignore the case of ASCII letters only.
const SAMPLE: &str = "(?:samples?|examples?|[Пп]римеры?|样例|示例|の?例|예제|サンプル)";
const BEFORE_EXAMPLES: &str = "(?:输入输出|入出力)?";
const AFTER_EXAMPLES: &str = "(?: tests?| cases?| input and output)*";
const INPUT: &str = "(?:input|[Вв]ходные данные|入力|输入|입력)";
const OUTPUT: &str = "(?:output|[Вв]ыходные данные|出力|输出|출력)";
const NUMBER: &str = r"[\s#0-9０-９]*";
const COPY: &str = "(?:copy to clipboard|copied!?|copy|[Сс]копировать|复制|运行|복사|コピー)";
const HEADINGS: &str = "(?:(?:sample )?explanations?(?: (?:for|of) [a-z ]{1,30})?|notes?|hints?|\
    constraints|follow[- ]up|scoring|subtasks|(?:in|out)put (?:format|details)|[Пп]римечание|\
    说明/提示|(?:样例)?解释|提示|说明|制約|힌트|출처|노트)";
const EMPHASIS: [char; 4] = ['*', '_', '`', '】'];

pub fn classify(line: &str) -> Line<'_> {
    let unquoted = line.trim().trim_start_matches("> ");
    if unquoted.starts_with("```") || unquoted.starts_with("~~~") {
        return Line::Fence;
    }
    let text = unquoted.trim_start_matches(['#', '*', '_', '|', '>', ' ', '【']);
    let named = text.starts_with(char::is_alphabetic).then(|| by_words(line, text)).flatten();
    named.unwrap_or(if is_markdown_heading(unquoted) { Line::Heading } else { Line::Text })
}

/// `text` is the line without the markup at its start.
fn by_words<'a>(line: &str, text: &'a str) -> Option<Line<'a>> {
    let data_after = |words: &Regex| after_heading(&text[words.find(text)?.end()..]);
    if data_after(regex!("(?i)^", BEFORE_EXAMPLES, SAMPLE, AFTER_EXAMPLES, NUMBER)) == Some("") {
        return Some(Line::Examples);
    }
    if let Some((half, is_explicit, rest)) = label_words(text) {
        if let Some(rest) = after_heading(rest) {
            return Some(Line::Label { half, is_explicit, rest });
        }
        let second = rest.trim_matches(['*', '|', '\t', ' ']);
        if let (Half::Input, Some((Half::Output, _, rest))) = (half, label_words(second))
            && after_heading(rest) == Some("")
        {
            let start = range_in(line.as_bytes(), second.as_bytes()).start;
            return Some(Line::BothLabels { output_column: line[..start].chars().count() });
        }
    }
    data_after(regex!("(?i)^", HEADINGS, NUMBER)).map(|_| Line::Heading)
}

/// Reads `Sample Input 1`, `Example 1 Output`, `Output for the Sample Input` and the like. Gives
/// the half, whether the words name a sample, and all that follows them.
fn label_words(text: &str) -> Option<(Half, bool, &str)> {
    let words = regex!(
        "(?i)^",
        &["(?<leading>", SAMPLE, NUMBER, "|入力例", NUMBER, "に対する)?"].concat(),
        &["(?:(?<input>", INPUT, ")|", OUTPUT, ")(?:", NUMBER, "for (?:the )?)?"].concat(),
        &[r"\s*(?<trailing>", SAMPLE, r")?\s*(?:input)?", NUMBER, r"(?:\(file \S+\))?"].concat(),
    );
    let found = words.captures(text)?;
    let half = if found.name("input").is_some() { Half::Input } else { Half::Output };
    let is_explicit = found.name("leading").or(found.name("trailing")).is_some();
    Some((half, is_explicit, &text[found[0].len()..]))
}

/// A row of a grid may start with `##` too, but has no space and word after that.
fn is_markdown_heading(line: &str) -> bool {
    let title = line.trim_start_matches('#');
    line.starts_with("##")
        && title.starts_with(' ')
        && (letter_count(title) > 3 || !title.is_ascii())
}

/// Takes what follows a heading's words, and gives the data in it. That is empty if the line ends
/// there, and otherwise comes after a colon. `None` means that the words were part of a sentence.
fn after_heading(rest: &str) -> Option<&str> {
    let rest = rest.trim_start_matches(EMPHASIS).trim_start();
    if rest.is_empty() || is_button(rest) {
        return Some("");
    }
    let data =
        rest.strip_prefix([':', '：'])?.trim_start_matches(EMPHASIS).trim().trim_matches('`');
    Some(if is_button(data) { "" } else { data })
}

pub fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether a label ends in the text of a Copy button.
pub fn has_button(label: &str) -> bool {
    regex!("(?i)", COPY, "$").is_match(label.trim_end())
}

/// Whether the line is the text of a Copy button, once or twice. In lower case it is data.
pub fn is_button(line: &str) -> bool {
    let line = line.trim();
    !line.starts_with(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit())
        && regex!("(?i)^(?:", COPY, r"\s*){1,2}$").is_match(line)
}

pub fn is_picture(line: &str) -> bool {
    const STARTS: [&str; 4] = ["![", "<img ", "[image", "\\includegraphics"];
    STARTS.iter().any(|start| line.trim_start().starts_with(start)) && word_count(line) > 0
}

/// Whether the line is like what is left of a picture when a page is copied. It may still be data.
pub fn is_caption(line: &str) -> bool {
    regex!(r"(?i)^(?:figure|fig\.)\s*\d|^image$|\.(?:png|jpe?g|gif|svg)$").is_match(line.trim())
}

pub fn is_prose(line: &str) -> bool {
    let ends_sentence = line.trim_end().ends_with(['.', ':', '!', '?', ',']);
    let fewest_words = if ends_sentence { 3 } else { 6 };
    // Chinese and Japanese have no spaces to count words by.
    word_count(line) >= fewest_words || line.contains(['。', '、', '，', '．'])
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
