//! Markdown's blocks of code, and the samples in those that are named `input1` and `output1`.

use super::line::Half;

/// Ends the name of a fence whose sample may be cut wrongly.
pub const GUESSED: &str = "|guessed";

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Line(&'a str),
    /// `info` is what follows the opening backticks.
    Fenced {
        info: &'a str,
        lines: &'a [&'a str],
    },
}

/// Backticks that close on the same line hold a word of code, and open no block.
pub fn is_fence(line: &str) -> bool {
    line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

pub fn split<'a>(mut lines: &'a [&'a str]) -> Vec<Piece<'a>> {
    let mut parts = Vec::new();
    while let [line, rest @ ..] = lines {
        let info = line.trim_start_matches('`');
        let fence = &line[..line.len() - info.len()];
        if !is_fence(line) {
            parts.push(Piece::Line(line));
            lines = rest;
            continue;
        }
        let closes = |line: &&str| line.starts_with(fence) && line.trim_matches('`').trim() == "";
        let length = rest.iter().position(closes).unwrap_or(rest.len());
        parts.push(Piece::Fenced { info: info.trim(), lines: &rest[..length] });
        lines = rest.get(length + 1..).unwrap_or_default();
    }
    parts
}

/// Gives `input1` of `input1|2,3`, where the numbers are of lines that a site highlights.
pub fn sample_label(info: &str) -> Option<&str> {
    half_and_number(info).and(info.split('|').next())
}

pub fn half_and_number(info: &str) -> Option<(Half, usize)> {
    let label = info.split('|').next()?;
    match label.strip_prefix("input") {
        Some(number) => Some((Half::Input, number.parse().ok()?)),
        None => Some((Half::Output, label.strip_prefix("output")?.parse().ok()?)),
    }
}
