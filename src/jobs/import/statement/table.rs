//! Kattis has a sample's input and output side by side. Each way of copying runs them together differently.

use super::body::{self, Place, Taken, is_blank, joined, split_at_column, trimmed};
use super::lines::Side;

/// The input, and the output with any doubt about either.
type Sample = (String, Taken);

/// `column` is where the output's label starts.
pub fn take(lines: &[&str], column: usize, place: Place) -> Sample {
    let lines = trimmed(lines);
    let rows = &lines[..lines.iter().position(is_blank).unwrap_or(lines.len())];
    in_markdown(rows)
        .or_else(|| around_a_tab(lines, place))
        .or_else(|| in_columns(rows, column))
        .unwrap_or_else(|| one_after_the_other(lines, rows.len(), place))
}

fn in_markdown(rows: &[&str]) -> Option<Sample> {
    let [rule, row, ..] = rows else { return None };
    let cell = |at| {
        let lines = row.trim_matches('|').split('|').nth(at).unwrap_or_default().split("<br>");
        lines.map(|line| format!("{}\n", line.trim().trim_matches('`'))).collect()
    };
    (rule.starts_with('|') && rule.contains("--")).then(|| (cell(0), (cell(1), None)))
}

fn halves(input: &[&str], output: &[&str], place: Place) -> Sample {
    (body::take(input, Side::Input, place).0, body::take(output, Side::Output, place))
}

fn around_a_tab(lines: &[&str], place: Place) -> Option<Sample> {
    let at = lines
        .iter()
        .position(|line| line.starts_with('\t') && (is_blank(line) || !lines[0].contains('\t')))?;
    let output: Vec<_> = lines[at..].iter().map(|line| line.trim_start_matches('\t')).collect();
    Some(halves(&lines[..at], &output, place))
}

/// With a tab between them, or as a PDF aligns them.
fn in_columns(rows: &[&str], column: usize) -> Option<Sample> {
    let (has_tab, (left, right)) = (rows.first()?.contains('\t'), split_at_column(rows[0], column));
    let split = |row| {
        if has_tab {
            str::split_once(row, '\t').unwrap_or((row, ""))
        } else {
            split_at_column(row, column)
        }
    };
    let (input, output): (Vec<_>, Vec<_>) = rows.iter().copied().map(split).unzip();
    (has_tab || (left.ends_with("  ") && !right.trim().is_empty()))
        .then(|| (joined(trimmed(&input)), (joined(trimmed(&output)), None)))
}

/// At best a blank line parts them, after `first_rows`.
fn one_after_the_other(lines: &[&str], first_rows: usize, place: Place) -> Sample {
    let gaps =
        lines.chunk_by(|a, b| is_blank(a) == is_blank(b)).filter(|run| is_blank(&run[0])).count();
    let at = if gaps > 0 { first_rows } else { lines.len().saturating_sub(1) };
    let (input, (output, doubt)) = halves(&lines[..at], &lines[at..], place);
    (
        input,
        (
            output,
            if gaps == 1 {
                doubt
            } else {
                Some("nothing shows where its input ends and its output begins".to_owned())
            },
        ),
    )
}
