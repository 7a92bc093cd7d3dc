//! Cuts two excerpts into lines and sets those side by side.

use std::ops::Range;

use super::align::align;
use crate::compare::Likeness;
use crate::model::{Difference, Excerpt, Mode};
use crate::text::{self, range_in};

/// Lines further than this from the first difference are not looked at.
const MOST_LINES: usize = 1000;

#[derive(Clone)]
pub struct Line<'a> {
    pub number: u64,
    /// With its line ending.
    pub bytes: &'a [u8],
    /// The line starts before `bytes`, or goes on after them.
    pub is_cut: [bool; 2],
    /// Where the comparer stopped, if in this line: the byte, and the token around it.
    pub culprit: Option<(usize, Range<usize>)>,
}

pub struct Row<'a> {
    pub expected: Option<Line<'a>>,
    pub actual: Option<Line<'a>>,
    pub is_same: bool,
    /// The two lines have nothing to do with each other, but for holding the culprits.
    pub only_culprits: bool,
}

impl Row<'_> {
    pub fn height_when_stacked(&self) -> usize {
        if self.is_same {
            1
        } else {
            usize::from(self.expected.is_some()) + usize::from(self.actual.is_some())
        }
    }
}

pub struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    pub first_difference: usize,
    /// The rows show every difference that there is.
    pub is_complete: bool,
}

impl<'a> Rows<'a> {
    pub fn of(difference: &'a Difference, likeness: &Likeness) -> Self {
        let Difference { expected, actual, comparison } = difference;
        let sides = [expected, actual].map(Side::of);
        let by_line =
            matches!(comparison.mode(), Mode::Exact | Mode::Lines) || likeness.is_strict();
        let is_ordered = comparison.mode() != Mode::Json && !comparison.any_order;
        let anchor = sides[0].culprit_line.min(sides[1].culprit_line);
        let tokens_before = |side: &Side| {
            side.culprit().map(|(line, span)| {
                (!line.is_cut[0]).then(|| text::tokens(&line.bytes[..span.start]).count())
            })
        };
        let same_layout = sides[0].culprit_line == sides[1].culprit_line
            && tokens_before(&sides[0]) == tokens_before(&sides[1]);
        let one_has_ended = [expected, actual]
            .iter()
            .any(|excerpt| excerpt.reaches_end && excerpt.span.start == excerpt.bytes.len());
        let lines_correspond = is_ordered
            && (by_line || same_layout || one_has_ended)
            && sides.iter().all(|side| side.first_line <= anchor);

        if !lines_correspond {
            let [expected, actual] = sides
                .each_ref()
                .map(|side| side.from(side.culprit_line).first().or(side.lines.last()).cloned());
            return Self {
                rows: vec![Row { expected, actual, is_same: false, only_culprits: true }],
                first_difference: 0,
                is_complete: true,
            };
        }
        let context_from =
            sides[0].first_line.max(sides[1].first_line).max(anchor.saturating_sub(8));
        let before = sides[0]
            .from(context_from)
            .iter()
            .zip(sides[1].from(context_from))
            .take_while(|(line, _)| line.number < anchor);
        let row = |expected: Option<&Line<'a>>, actual: Option<&Line<'a>>, is_same| Row {
            expected: expected.cloned(),
            actual: actual.cloned(),
            is_same,
            only_culprits: false,
        };
        let mut rows: Vec<_> =
            before.map(|(expected, actual)| row(Some(expected), Some(actual), true)).collect();

        let [wanted, got] = sides.each_ref().map(|side| side.from(anchor));
        let cut = [(wanted, expected), (got, actual)]
            .map(|(lines, excerpt)| lines.len() > MOST_LINES || !excerpt.reaches_end);
        let [wanted, got] = [wanted, got].map(|lines| &lines[..lines.len().min(MOST_LINES)]);
        let keys = [wanted, got]
            .map(|lines| lines.iter().map(|line| text::trim_end(line.bytes)).collect::<Vec<_>>());
        let same = |expected: usize, actual: usize| {
            likeness.same_line(wanted[expected].bytes, got[actual].bytes)
        };
        let body = align(&keys[0], &keys[1], cut, same).into_iter();
        rows.extend(body.map(|pair| {
            row(pair.expected.map(|at| &wanted[at]), pair.actual.map(|at| &got[at]), pair.is_same)
        }));

        // Blank lines at the end are no difference, and a line that the excerpt cuts is no sure one.
        let is_noise = |row: &Row| {
            let lines = || [&row.expected, &row.actual].into_iter().flatten();
            (!likeness.is_strict() && lines().all(|line| text::trim_end(line.bytes).is_empty()))
                || lines().any(|line| line.is_cut[1])
        };
        let first_difference = rows.iter().position(|row| !row.is_same).unwrap_or(0);
        while rows.len() > first_difference + 1 && rows.last().is_some_and(is_noise) {
            rows.pop();
        }
        Self { rows, first_difference, is_complete: cut == [false, false] }
    }
}

struct Side<'a> {
    lines: Vec<Line<'a>>,
    first_line: u64,
    culprit_line: u64,
}

impl<'a> Side<'a> {
    fn of(excerpt: &'a Excerpt) -> Self {
        let culprit_line = excerpt.position().line;
        let line = |(number, bytes): (u64, &'a [u8])| {
            let Range { start, end } = range_in(&excerpt.bytes, bytes);
            let inside = |at: usize| at.clamp(start, end) - start;
            let span = inside(excerpt.span.start)..inside(excerpt.span.end);
            Line {
                number,
                bytes,
                is_cut: [
                    start == 0 && excerpt.start.column > 1,
                    !excerpt.reaches_end && !bytes.ends_with(b"\n"),
                ],
                culprit: (number == culprit_line)
                    .then(|| (inside(excerpt.focus).clamp(span.start, span.end), span)),
            }
        };
        let lines =
            (excerpt.start.line..).zip(excerpt.bytes.split_inclusive(|&byte| byte == b'\n'));
        let near = lines.take_while(|(number, _)| *number <= culprit_line + MOST_LINES as u64);
        Self { lines: near.map(line).collect(), first_line: excerpt.start.line, culprit_line }
    }

    fn from(&self, number: u64) -> &[Line<'a>] {
        self.lines.get(number.saturating_sub(self.first_line) as usize..).unwrap_or_default()
    }

    fn culprit(&self) -> Option<(&Line<'a>, Range<usize>)> {
        let line = self.from(self.culprit_line).first()?;
        Some((line, line.culprit.clone()?.1))
    }
}
