//! From the lines under a label to a sample's text.

use super::line::{
    Line, Side, classify, is_blank, is_button, is_caption, is_picture, is_prose, split_at_column,
    word_count,
};
use crate::text::{escape, regex};

/// The input or the output of one sample.
pub struct Extract {
    pub text: String,
    /// Why the text may be cut wrongly.
    pub doubt: Option<String>,
}

/// What is known of the lines around a sample.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// Nothing marks the sample's end but the end of the text.
    pub is_last: bool,
    /// The sample is in a box like those of Codeforces, which holds no explanation.
    pub is_boxed: bool,
    /// The sample's Copy button was copied onto the line of its label.
    pub label_has_button: bool,
}

pub fn extract(lines: &[&str], side: Side, around: Surroundings) -> Extract {
    let lines = without_button(trim(lines), around);
    if let Some(fenced) = inside_fence(lines) {
        return Extract { text: join(fenced), doubt: None };
    }
    // Only an output can be followed by an explanation that has no heading.
    let may_run_on = side == Side::Output && (around.is_last || !around.is_boxed);
    let end = if may_run_on { end_of_output(lines) } else { lines.len() };
    let end = first_lone_caption(&lines[..end]).unwrap_or(end);
    let kept = single_spaced(trim(&lines[..end]));

    let doubt = if let Some(next) = lines[end..].iter().find(|line| !is_blank(line)) {
        Some(format!("it was cut before {}", quote(next)))
    } else if kept.is_empty() {
        Some("it came out empty".to_owned())
    } else if may_run_on && let Some(line) = first_wordy_line(&kept) {
        Some(format!("{} may be an explanation", quote(line)))
    } else if may_run_on && around.is_last {
        Some("it was taken up to the end of the text".to_owned())
    } else {
        None
    };
    Extract { text: join(&without_commentary(without_indent(kept))), doubt }
}

/// LeetCode's value starts on its label's line. An output goes on until its brackets are closed.
pub fn extract_json(first: &str, lines: &[&str], side: Side) -> Extract {
    let mut text = format!("{first}\n");
    let mut open_brackets = if first.starts_with('[') { bracket_balance(first) } else { 0 };
    for line in trim(lines) {
        if side == Side::Output && open_brackets <= 0 {
            break;
        }
        if !is_blank(line) && classify(line) != Line::Fence {
            text += &format!("{}\n", line.trim());
            open_brackets += bracket_balance(line);
        }
    }
    // Markdown that is made from a page escapes its brackets.
    let unescaped = regex!(r"(\\\\)|\\([\[\]])").replace_all(&text, "$1$2");
    Extract { text: unescaped.into_owned(), doubt: None }
}

/// How many more brackets the line opens than it closes, outside of strings.
pub fn bracket_balance(line: &str) -> isize {
    let unquoted = line.replace("\\\\", "").replace("\\\"", "");
    let unquoted: String = unquoted.split('"').step_by(2).collect();
    unquoted.matches(['[', '{']).count() as isize - unquoted.matches([']', '}']).count() as isize
}

/// Drops blank lines and pictures from both ends.
pub fn trim<'a, 'b>(lines: &'b [&'a str]) -> &'b [&'a str] {
    let is_content = |line: &&str| !is_blank(line) && !is_picture(line);
    let start = lines.iter().position(is_content).unwrap_or(0);
    let end = lines.iter().rposition(is_content).map_or(0, |last| last + 1);
    &lines[start..end]
}

pub fn join(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn quote(line: &str) -> String {
    format!("\"{}\"", escape::clip(line.trim(), 32))
}

/// A sample has its Copy button before it or after it, so that word at the other end is data.
fn without_button<'a, 'b>(lines: &'b [&'a str], around: Surroundings) -> &'b [&'a str] {
    let Surroundings { is_boxed, label_has_button, .. } = around;
    let rest = match lines {
        [first, second, rest @ ..]
            if is_button(first) && is_button(second) && !label_has_button =>
        {
            rest
        }
        [first, rest @ ..] if is_button(first) && !(label_has_button && is_boxed) => rest,
        [rest @ .., last] if is_button(last) && !label_has_button => rest,
        _ => lines,
    };
    trim(rest)
}

fn inside_fence<'a, 'b>(lines: &'b [&'a str]) -> Option<&'b [&'a str]> {
    let (first, rest) = lines.split_first()?;
    if classify(first) != Line::Fence {
        return None;
    }
    rest.split(|line| classify(line) == Line::Fence).next()
}

/// Where an explanation, or the rest of the page, seems to begin. That is mostly at a line with
/// more words than any before it.
fn end_of_output(lines: &[&str]) -> usize {
    let Some(first) = lines.first() else { return 0 };
    let output_is_prose = is_prose(first);
    let first_word = first.split_whitespace().next();
    let mut most_words = word_count(first);
    for (at, line) in lines.iter().enumerate().skip(1) {
        let words = word_count(line);
        let opens_paragraph = is_blank(lines[at - 1]);
        let is_explanation = if output_is_prose {
            opens_paragraph && is_prose(line) && line.split_whitespace().next() != first_word
        } else {
            let may_be_sentence =
                line.trim_end().ends_with(['.', ',', ':']) || (opens_paragraph && words > 1);
            is_prose(line) || (may_be_sentence && words > most_words)
        };
        let is_rule = opens_paragraph && ["---", "***", "___"].contains(&line.trim());
        if is_explanation || is_rule || is_picture(line) || classify(line) == Line::Fence {
            return at;
        }
        most_words = most_words.max(words);
    }
    lines.len()
}

/// A caption is told from data by the blank line before it.
fn first_lone_caption(lines: &[&str]) -> Option<usize> {
    (1..lines.len()).find(|&at| is_caption(lines[at]) && is_blank(lines[at - 1]))
}

/// The first line that is prose, or has over twice the words of the sample's first line.
fn first_wordy_line<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let most_words = 1 + 2 * word_count(lines.first()?);
    lines.iter().copied().find(|line| is_prose(line) || word_count(line) > most_words)
}

/// Where every row has a blank line after it, those came with the copying. A gap that is clearly
/// wider than the others stands for a real blank line.
fn single_spaced<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let has_adjacent_rows = lines.windows(2).any(|pair| !is_blank(pair[0]) && !is_blank(pair[1]));
    if has_adjacent_rows {
        return lines.to_vec();
    }
    let runs = lines.chunk_by(|a, b| is_blank(a) && is_blank(b));
    let gaps = runs.clone().filter(|run| is_blank(run[0]));
    let usual_gap = gaps.map(|gap| gap.len()).min().unwrap_or(0);
    runs.filter(|run| !is_blank(run[0]) || run.len() > usual_gap + 1).map(|run| run[0]).collect()
}

/// Markdown may mark a block of code by indenting it.
fn without_indent(lines: Vec<&str>) -> Vec<&str> {
    const INDENT: &str = "    ";
    if !lines.iter().all(|line| is_blank(line) || line.starts_with(INDENT)) {
        return lines;
    }
    lines.into_iter().map(|line| line.strip_prefix(INDENT).unwrap_or(line)).collect()
}

/// HackerRank explains some inputs in a second column, under `STDIN` and `Function`.
pub fn without_commentary(lines: Vec<&str>) -> Vec<&str> {
    let [header, rule, rows @ ..] = &lines[..] else { return lines };
    if !header.trim_start().starts_with("STDIN") || !rule.trim_start().starts_with("--") {
        return lines;
    }
    let second_column = header.find("Function").unwrap_or(usize::MAX);
    let mut data = Vec::new();
    for row in rows {
        let (first_cell, _) = split_at_column(row, second_column);
        let before_arrow = first_cell.split('→').next().unwrap_or_default().trim();
        if !before_arrow.is_empty() {
            data.push(before_arrow);
        }
    }
    data
}
