//! The few colours, each with one meaning. Nothing is told by colour alone.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::Verdict;
use crate::text::escape::without_colour;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GOOD.bold(),
        Verdict::Ran | Verdict::Skip => NOTICE.bold(),
        Verdict::Je => AnsiColor::Magenta.on_default().bold(),
        _ => BAD.bold(),
    }
}

/// The columns that it takes, coloured or not.
pub fn width(text: &str) -> usize {
    without_colour(text).width()
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Rows in aligned columns, of which `flush_right` hold figures. A row may end early.
pub fn table(rows: &[Vec<String>], flush_right: &[usize]) -> String {
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let aligned = |(column, cell): (usize, &String)| match flush_right.contains(&column) {
        true => " ".repeat(widths[column] - width(cell)) + cell,
        false => pad(cell, widths[column]),
    };
    let line =
        |row: &Vec<String>| row.iter().enumerate().map(aligned).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| format!("{}\n", line(row).trim_end())).collect()
}

/// Breaks a line between words.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
