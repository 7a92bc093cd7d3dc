//! From the lines under a label to a sample's text.

use super::fences::is_fence;
use super::line::{
    Half, Line, classify, is_blank, is_button, is_caption, is_picture, is_prose, split_at_column,
    word_count,
};
use crate::text::{escape, regex};

pub struct Sample {
    pub input: String,
    pub output: String,
    /// Why the sample may be cut wrongly, where one of its ends had to be guessed.
    pub doubt: Option<String>,
}

impl Sample {
    pub(super) fn of(input: Extract, output: Extract) -> Self {
        Self { input: input.text, output: output.text, doubt: output.doubt.or(input.doubt) }
    }
}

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
    /// Nothing shows that the copying has not put a blank line after each line.
    pub may_be_double_spaced: bool,
}

pub fn extract(lines: &[&str], half: Half, around: Surroundings) -> Extract {
    let is_spaced = around.may_be_double_spaced && lines.first().is_some_and(|line| is_blank(line));
    let lines = without_button(trim(lines), around);
    if let Some(fenced) = inside_fence(lines) {
        let indent = &lines[0][..lines[0].len() - lines[0].trim_start().len()];
        return Extract { text: join(&without_indent(fenced.to_vec(), indent)), doubt: None };
    }
    // Only an output can be followed by an explanation that has no heading.
    let may_run_on = half == Half::Output && (around.is_last || !around.is_boxed);
    let end = if may_run_on { end_of_output(lines) } else { lines.len() };
    let end = first_lone_caption(&lines[..end]).unwrap_or(end);
    let rows = trim(&lines[..end]);
    let kept = if is_spaced { single_spaced(rows) } else { rows.to_vec() };

    let doubt = if let Some(next) = lines[end..].iter().find(|line| !is_blank(line)) {
        Some(format!("it was cut before {}", quote(next)))
    } else if kept.is_empty() {
        Some("it came out empty".to_owned())
    } else if kept.len() < rows.len() {
        Some("its blank lines were dropped, as they seem to come from the copying".to_owned())
    } else if let Some(line) = first_wordy_line(&kept, half) {
        Some(format!("{} may be an explanation", quote(line)))
    } else if may_run_on && around.is_last {
        Some("it was taken up to the end of the text".to_owned())
    } else {
        None
    };
    Extract { text: join(&without_commentary(without_indent(kept, "    "))), doubt }
}

/// LeetCode's value starts on its label's line, which is the first here.
pub fn extract_json(lines: &[&str], half: Half) -> Extract {
    let text = join_json(&lines[..json_length(lines, half)]);
    // Markdown that is made from a page escapes its brackets.
    let unescaped = regex!(r"(\\\\)|\\([\[\]])").replace_all(&text, "$1$2");
    Extract { text: unescaped.into_owned(), doubt: None }
}

/// An input is all the lines. An output ends once its brackets are closed, whatever follows.
pub fn json_length(lines: &[&str], half: Half) -> usize {
    let mut open_brackets = 0;
    let last = lines.iter().position(|line| {
        open_brackets += bracket_balance(line);
        half == Half::Output && open_brackets <= 0 && !is_blank(line)
    });
    last.map_or(lines.len(), |last| last + 1)
}

pub fn join_json(lines: &[&str]) -> String {
    let is_data = |line: &&&str| !is_blank(line) && !is_picture(line) && !is_fence(line.trim());
    lines.iter().filter(is_data).map(|line| format!("{}\n", line.trim())).collect()
}

/// How many more brackets the line opens than it closes, outside of strings.
fn bracket_balance(line: &str) -> isize {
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
pub fn end_of_output(lines: &[&str]) -> usize {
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

/// The first line that is prose or, in an output, has over twice the words of the first line.
fn first_wordy_line<'a>(lines: &[&'a str], half: Half) -> Option<&'a str> {
    let most_words = 1 + 2 * word_count(lines.first()?);
    let is_long = |line| half == Half::Output && word_count(line) > most_words;
    lines.iter().copied().find(|line| is_prose(line) || is_long(line))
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

/// Markdown may mark a block of code by indenting it, or indent it with its fence.
fn without_indent<'a>(lines: Vec<&'a str>, indent: &str) -> Vec<&'a str> {
    if !lines.iter().all(|line| is_blank(line) || line.starts_with(indent)) {
        return lines;
    }
    lines.into_iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect()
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

/// Kattis has a sample's input and output side by side, and each way of copying that table runs the
/// two together differently. `output_column` is where the output's label starts.
pub fn extract_table(lines: &[&str], output_column: usize, around: Surroundings) -> Sample {
    let lines = trim(lines);
    let first_gap = lines.iter().position(|line| is_blank(line)).unwrap_or(lines.len());
    let first_paragraph = &lines[..first_gap];
    in_markdown(first_paragraph)
        .or_else(|| around_a_tab(lines, around))
        .or_else(|| in_columns(first_paragraph, output_column))
        .unwrap_or_else(|| one_after_the_other(lines, first_gap, around))
}

/// An interactive problem's table has the two sides take turns, so that its rows have empty cells.
pub fn shows_exchange(lines: &[&str]) -> bool {
    let rows: Vec<_> = trim(lines).iter().take_while(|line| line.starts_with('|')).collect();
    let has_empty_cell = |row: &&&str| row.replace(' ', "").contains("||");
    rows.len() > 2 && rows.iter().any(has_empty_cell)
}

/// A Markdown table has a rule, and then one row with `<br>` for each line break.
fn in_markdown(lines: &[&str]) -> Option<Sample> {
    let [rule, row, ..] = lines else { return None };
    if !rule.starts_with('|') || !rule.contains("--") {
        return None;
    }
    let cell = |index| {
        let cell = row.trim_matches('|').split('|').nth(index).unwrap_or_default();
        cell.split("<br>").map(|line| format!("{}\n", line.trim().trim_matches('`'))).collect()
    };
    Some(Sample { input: cell(0), output: cell(1), doubt: None })
}

/// A browser gives the whole input, a tab at the start of a line, and then the whole output.
fn around_a_tab(lines: &[&str], around: Surroundings) -> Option<Sample> {
    let has_columns = lines.first()?.contains('\t');
    let starts_output = |line: &&str| line.starts_with('\t') && (is_blank(line) || !has_columns);
    let (input, output) = lines.split_at(lines.iter().position(starts_output)?);
    let output: Vec<_> = output.iter().map(|line| line.trim_start_matches('\t')).collect();
    Some(from_halves(input, &output, around))
}

/// Each line has a part of both, with a tab between them or aligned as in a PDF.
fn in_columns(lines: &[&str], output_column: usize) -> Option<Sample> {
    let first = lines.first()?;
    let has_tab = first.contains('\t');
    let (left, right) = split_at_column(first, output_column);
    let is_aligned = left.ends_with("  ") && !is_blank(right);
    if !has_tab && !is_aligned {
        return None;
    }
    let cells = lines.iter().map(|&line| match line.split_once('\t') {
        _ if !has_tab => split_at_column(line, output_column),
        cells => cells.unwrap_or((line, "")),
    });
    let (input, output): (Vec<_>, Vec<_>) = cells.unzip();
    Some(Sample { input: join(trim(&input)), output: join(trim(&output)), doubt: None })
}

/// At best one blank line parts the two. With none, the last line is taken for the output.
fn one_after_the_other(lines: &[&str], first_gap: usize, around: Surroundings) -> Sample {
    let runs = lines.chunk_by(|a, b| is_blank(a) == is_blank(b));
    let gaps = runs.filter(|run| is_blank(run[0])).count();
    let output_start = if gaps > 0 { first_gap } else { lines.len().saturating_sub(1) };
    let (input, output) = lines.split_at(output_start);
    let mut row = from_halves(input, output, around);
    if gaps != 1 {
        row.doubt = Some("nothing shows where its input ends and its output begins".to_owned());
    }
    row
}

fn from_halves(input: &[&str], output: &[&str], around: Surroundings) -> Sample {
    Sample::of(extract(input, Half::Input, around), extract(output, Half::Output, around))
}
