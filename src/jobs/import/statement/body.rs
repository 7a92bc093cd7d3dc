//! From the lines under a label to a sample's text.

use super::lines::{Line, Side, classify, is_button, is_caption, is_picture, is_prose, word_count};
use crate::text::escape;

/// A sample's text, and why it may be cut wrongly.
pub type Taken = (String, Option<String>);

/// What is known of the lines around a sample.
#[derive(Clone, Copy)]
pub struct Place {
    /// Nothing marks its end but the end of the text.
    pub is_last: bool,
    /// It is in a box like Codeforces's, which holds no explanation.
    pub is_boxed: bool,
    /// Its Copy button came with its label.
    pub had_button: bool,
}

pub fn is_blank(line: &&str) -> bool {
    line.trim().is_empty()
}

pub fn trimmed<'a, 'b>(lines: &'b [&'a str]) -> &'b [&'a str] {
    let is_content = |line: &&str| !is_blank(line) && !is_picture(line);
    &lines[lines.iter().position(is_content).unwrap_or(0)
        ..lines.iter().rposition(is_content).map_or(0, |last| last + 1)]
}

pub fn joined(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// A sample has its button before it or after it, so a word at the other end is data.
fn without_button<'a, 'b>(lines: &'b [&'a str], place: Place) -> &'b [&'a str] {
    trimmed(match trimmed(lines) {
        [first, second, rest @ ..]
            if is_button(first) && is_button(second) && !place.had_button =>
        {
            rest
        }
        [first, rest @ ..] if is_button(first) && !(place.had_button && place.is_boxed) => rest,
        [rest @ .., last] if is_button(last) && !place.had_button => rest,
        lines => lines,
    })
}

pub fn take(lines: &[&str], side: Side, place: Place) -> Taken {
    let lines = without_button(lines, place);
    if let [first, rest @ ..] = lines
        && classify(first) == Line::Fence
    {
        return (
            joined(
                &rest[..rest
                    .iter()
                    .position(|line| classify(line) == Line::Fence)
                    .unwrap_or(rest.len())],
            ),
            None,
        );
    }
    let may_run_on = side == Side::Output && (place.is_last || !place.is_boxed);
    let is_lone_caption = |at: &usize| is_caption(lines[*at]) && is_blank(&lines[at - 1]);
    let end = if may_run_on { end_of_output(lines) } else { lines.len() };
    let end = (1..end).find(is_lone_caption).unwrap_or(end);
    let kept = single_spaced(trimmed(&lines[..end]));
    let first_words = kept.first().map_or(0, |line| word_count(line));
    let is_wordy = |line: &&&str| is_prose(line) || word_count(line) > 1 + 2 * first_words;
    let quoted = |line: &str| format!("\"{}\"", escape::clip(line.trim(), 32));
    let doubt = match (lines[end..].iter().find(|line| !is_blank(line)), kept.iter().find(is_wordy))
    {
        (Some(next), _) => Some(format!("it was cut before {}", quoted(next))),
        _ if kept.is_empty() => Some("it came out empty".to_owned()),
        (_, Some(line)) if may_run_on => Some(format!("{} may be an explanation", quoted(line))),
        _ => (may_run_on && place.is_last)
            .then(|| "it was taken up to the end of the text".to_owned()),
    };
    let is_indented = kept.iter().all(|line| is_blank(line) || line.starts_with("    "));
    let kept: Vec<_> = kept
        .iter()
        .map(|line| line.strip_prefix("    ").filter(|_| is_indented).unwrap_or(line))
        .collect();
    (joined(&without_commentary(&kept)), doubt)
}

/// Where an explanation, or the rest of the page, seems to begin: at a line wordier than all before it.
fn end_of_output(lines: &[&str]) -> usize {
    let Some(first) = lines.first() else { return 0 };
    let (is_all_prose, first_word, mut most_words) =
        (is_prose(first), first.split_whitespace().next(), word_count(first));
    for (at, line) in lines.iter().enumerate().skip(1) {
        let (words, opens_paragraph) = (word_count(line), is_blank(&lines[at - 1]));
        let is_sentence = is_prose(line)
            || line.trim_end().ends_with(['.', ',', ':'])
            || (opens_paragraph && words > 1);
        let is_foreign = match is_all_prose {
            true => {
                opens_paragraph && is_prose(line) && line.split_whitespace().next() != first_word
            }
            false => is_sentence && (words > most_words || is_prose(line)),
        };
        let is_rule = opens_paragraph && ["---", "***", "___"].contains(&line.trim());
        if is_foreign || is_rule || is_picture(line) || classify(line) == Line::Fence {
            return at;
        }
        most_words = most_words.max(words);
    }
    lines.len()
}

/// Where every row has a blank line after it, those came with the copying. A wider gap is a real one.
fn single_spaced<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    if lines.windows(2).any(|pair| !pair.iter().any(is_blank)) {
        return lines.to_vec();
    }
    let runs = || lines.chunk_by(|a, b| is_blank(a) && is_blank(b));
    let usual = runs().filter(|run| is_blank(&run[0])).map(<[_]>::len).min().unwrap_or(0);
    runs().filter(|run| !is_blank(&run[0]) || run.len() > usual + 1).map(|run| run[0]).collect()
}

/// HackerRank explains some inputs in a second column, under `STDIN` and `Function`.
fn without_commentary<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    match lines {
        [header, rule, rows @ ..]
            if header.trim_start().starts_with("STDIN") && rule.trim_start().starts_with("--") =>
        {
            let column = header.find("Function").unwrap_or(usize::MAX);
            let data = rows.iter().map(|row| {
                split_at_column(row, column).0.split('→').next().unwrap_or_default().trim()
            });
            data.filter(|row| !row.is_empty()).collect()
        }
        _ => lines.to_vec(),
    }
}

pub fn split_at_column(line: &str, column: usize) -> (&str, &str) {
    line.split_at(line.char_indices().nth(column).map_or(line.len(), |(at, _)| at))
}

/// LeetCode's value starts on its label's line. An output goes on until its brackets are closed.
pub fn take_json(first: &str, lines: &[&str], side: Side) -> Taken {
    let balance =
        |line: &str| line.matches('[').count() as isize - line.matches(']').count() as isize;
    let (mut text, mut open) =
        (first.to_owned(), if first.starts_with('[') { balance(first) } else { 0 });
    for line in
        trimmed(lines).iter().filter(|line| !is_blank(line) && classify(line) != Line::Fence)
    {
        if side == Side::Output && open <= 0 {
            break;
        }
        text += &format!("\n{}", line.trim());
        open += balance(line);
    }
    // Markdown made from a page escapes its brackets.
    (text.replace("\\[", "[").replace("\\]", "]") + "\n", None)
}
