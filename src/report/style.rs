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

/// The columns that a text takes, coloured or not.
pub fn width(text: &str) -> usize {
    without_colour(text).width()
}

pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| width(text.as_ref())).max().unwrap_or(0)
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Aligns the rows in columns. Those listed in `flush_right` hold figures. A row may end early.
pub fn table(rows: &[Vec<String>], flush_right: &[usize]) -> String {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<_> = (0..column_count)
        .map(|column| widest(rows.iter().filter_map(|row| row.get(column))))
        .collect();
    let mut out = String::new();
    for row in rows {
        let mut cells = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            if flush_right.contains(&column) {
                cells.push(" ".repeat(widths[column] - width(cell)) + cell);
            } else {
                cells.push(pad(cell, widths[column]));
            }
        }
        out += cells.join("  ").trim_end();
        out.push('\n');
    }
    out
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
