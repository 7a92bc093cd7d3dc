//! From the lines under a label to a sample's text.

use super::lines::{Line, Side, classify, is_button, is_caption, is_prose, word_count};
use crate::text::escape;

/// A sample's text, and why it may be cut wrongly.
pub type Taken = (String, Option<String>);

fn is_blank(line: &&str) -> bool {
    line.trim().is_empty()
}

fn trimmed<'a, 'b>(mut lines: &'b [&'a str]) -> &'b [&'a str] {
    while let [first, rest @ ..] = lines
        && (is_blank(first) || is_button(first) || is_caption(first))
    {
        lines = rest;
    }
    while let [rest @ .., last] = lines
        && (is_blank(last) || is_button(last) || is_caption(last))
    {
        lines = rest;
    }
    lines
}

fn joined(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// `is_last` is whether nothing marks its end but the end of the text.
pub fn take(lines: &[&str], side: Side, is_last: bool) -> Taken {
    let lines = trimmed(lines);
    if let [first, rest @ ..] = lines
        && classify(first) == Line::Fence
    {
        return (
            joined(&rest[..rest.iter().position(|line| classify(line) == Line::Fence).unwrap_or(rest.len())]),
            None,
        );
    }
    let end = if side == Side::Output { end_of_output(lines) } else { lines.len() };
    let kept = single_spaced(trimmed(&lines[..end]));
    let doubt = match lines[end..].iter().find(|line| !is_blank(line)) {
        Some(next) => Some(format!("it was cut before \"{}\"", escape::clip(next.trim(), 32))),
        None if is_last && side == Side::Output => Some("it was taken up to the end of the text".to_owned()),
        None => None,
    };
    let is_indented = kept.iter().all(|line| is_blank(line) || line.starts_with("    "));
    let kept: Vec<_> =
        kept.iter().map(|line| line.strip_prefix("    ").filter(|_| is_indented).unwrap_or(line)).collect();
    (joined(&without_commentary(&kept)), doubt)
}

/// Where an explanation, or the rest of the page, seems to begin.
fn end_of_output(lines: &[&str]) -> usize {
    let is_unlike = |at: usize| {
        let (before, line) = (&lines[..at], lines[at]);
        let opens_paragraph = before.last().is_some_and(is_blank);
        let is_wordier = word_count(line) > before.iter().take(50).map(|line| word_count(line)).max().unwrap_or(0);
        let is_like_first = line.split_whitespace().next() == lines[0].split_whitespace().next();
        let is_foreign = if is_prose(lines[0]) {
            opens_paragraph && is_prose(line) && !is_like_first
        } else {
            is_prose(line) || (opens_paragraph && is_wordier && word_count(line) > 1)
        };
        is_foreign
            || is_caption(line)
            || classify(line) == Line::Fence
            || (opens_paragraph && ["---", "***", "___"].contains(&line.trim()))
    };
    (1..lines.len()).find(|&at| is_unlike(at)).unwrap_or(lines.len())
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
            let data =
                rows.iter().map(|row| split_at_column(row, column).0.split('→').next().unwrap_or_default().trim());
            data.filter(|row| !row.is_empty()).collect()
        }
        _ => lines.to_vec(),
    }
}

fn split_at_column(line: &str, column: usize) -> (&str, &str) {
    line.split_at(line.char_indices().nth(column).map_or(line.len(), |(at, _)| at))
}

/// LeetCode's value starts on its label's line, and goes on until its brackets are closed.
pub fn take_inline(first: &str, lines: &[&str], side: Side) -> Taken {
    let mut text = first.to_owned();
    let is_open = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|flaw| flaw.is_eof());
    for line in trimmed(lines).iter().take(1000).filter(|line| !is_blank(line) && classify(line) != Line::Fence) {
        if side == Side::Output && !is_open(&text) {
            break;
        }
        text += &format!("\n{}", line.trim());
    }
    // Markdown made from a page escapes its brackets.
    (text.replace("\\[", "[").replace("\\]", "]") + "\n", None)
}

/// The two cells of Kattis's table, however the copying has run them together.
pub fn take_both(lines: &[&str], column: usize, is_last: bool) -> (String, Taken) {
    let lines = trimmed(lines);
    let halves =
        |input: &[&str], output: &[&str]| (take(input, Side::Input, false).0, take(output, Side::Output, is_last));
    let rows = &lines[..lines.iter().position(is_blank).unwrap_or(lines.len())];
    let by_columns = |split: &dyn Fn(&str) -> (&str, &str)| {
        let (input, output): (Vec<_>, Vec<_>) = rows.iter().map(|row| split(row)).unzip();
        (joined(trimmed(&input)), (joined(trimmed(&output)), None))
    };
    if let [rule, row, ..] = rows
        && rule.starts_with('|')
        && rule.contains("--")
    {
        let cell = |at| {
            row.trim_matches('|')
                .split('|')
                .nth(at)
                .unwrap_or_default()
                .split("<br>")
                .map(|line| format!("{}\n", line.trim().trim_matches('`')))
                .collect()
        };
        return (cell(0), (cell(1), None));
    }
    if let Some(at) =
        lines.iter().position(|line| line.starts_with('\t') && (is_blank(line) || !rows[0].contains('\t')))
    {
        let output: Vec<_> = lines[at..].iter().map(|line| line.trim_start_matches('\t')).collect();
        return halves(&lines[..at], &output);
    }
    match rows.first() {
        Some(first) if first.contains('\t') => by_columns(&|row| row.split_once('\t').unwrap_or((row, ""))),
        Some(first)
            if split_at_column(first, column).0.ends_with("  ") && first.trim_end().chars().count() > column =>
        {
            by_columns(&|row| split_at_column(row, column))
        }
        _ => {
            let gaps = lines.chunk_by(|a, b| is_blank(a) == is_blank(b)).filter(|run| is_blank(&run[0])).count();
            let at = if gaps > 0 { rows.len() } else { lines.len().saturating_sub(1) };
            let (input, (output, doubt)) = halves(&lines[..at], &lines[at..]);
            let is_plain =
                gaps == 1 || (gaps > 1 && !output.contains("\n\n") && doubt.is_some() && output.lines().count() == 1);
            (
                input,
                (
                    output,
                    if is_plain {
                        doubt
                    } else {
                        Some("nothing shows where its input ends and its output begins".to_owned())
                    },
                ),
            )
        }
    }
}
