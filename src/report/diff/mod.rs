//! The diff of two excerpts. It explains a mismatch and never decides one.
//!
//! `rows` pairs the lines, `emphasis` finds what differs within a pair, and `cell` draws one line.
//! This file chooses the rows to show, and lays them out side by side or stacked.

mod align;
mod cell;
mod emphasis;
mod rows;
mod sides;

use super::style::{DIM, pad, paint, width};
use crate::compare::Likeness;
use crate::model::Difference;
use cell::Cell;
use rows::{Row, Rows};
use sides::{Side, Sides};

/// So many matching lines are shown around the first difference.
const CONTEXT_OF_FIRST: usize = 2;
/// So many matching lines are shown around each later difference.
const CONTEXT_OF_LATER: usize = 1;
/// The most lines that a diff may take.
const HEIGHT: usize = 9;
const VERBOSE_HEIGHT: usize = 60;
/// From this room on, even long lines are better side by side.
const WIDE: usize = 108;
const COLUMN_GAP: &str = "   ";

pub fn draw(
    difference: &Difference,
    expected_label: &str,
    room: usize,
    verbose: bool,
) -> Vec<String> {
    let likeness = Likeness::of(&difference.comparison);
    let Rows { rows, first_difference, is_complete } = Rows::of(difference, &likeness);
    let height = if verbose { VERBOSE_HEIGHT } else { HEIGHT };

    let mut shown = choose_rows(&rows, first_difference, height, |_| 1);
    let last_number =
        shown.iter().flat_map(|&at| rows[at].present_lines()).map(|line| line.number).max();
    let digits = last_number.unwrap_or(1).to_string().len();
    let painter = Painter { likeness: &likeness, rows: &rows, first_difference, digits };

    let longest = painter.longest_text(&shown, room).max(expected_label.len());
    let half = (room - COLUMN_GAP.len()) / 2 - painter.gutter();
    let layout = if longest <= half || room >= WIDE {
        Layout::SideBySide { room: half, left_width: painter.gutter() + longest.min(half) }
    } else {
        shown = choose_rows(&rows, first_difference, height, |row| row.height_when_stacked());
        Layout::Stacked { room: room - painter.gutter() }
    };

    let mut out = vec![layout.titles(expected_label)];
    for (index, &at) in shown.iter().enumerate() {
        if index > 0 && shown[index - 1] + 1 < at {
            out.push(paint(DIM, format!("{:>1$}", "⋮", digits + 2)));
        }
        out.extend(painter.draw_row(at, layout));
    }
    let unseen = &rows[shown.last().map_or(0, |last| last + 1)..];
    if let Some(note) = note_on_unseen(unseen, is_complete) {
        out.push(paint(DIM, note));
    }
    out
}

/// The indices of the rows that are worth showing and fit the height.
fn choose_rows(
    rows: &[Row],
    first_difference: usize,
    height: usize,
    height_of: impl Fn(&Row) -> usize,
) -> Vec<usize> {
    if rows.iter().map(&height_of).sum::<usize>() <= height {
        return (0..rows.len()).collect();
    }
    let is_worth_showing = |&at: &usize| {
        let near = at.saturating_sub(CONTEXT_OF_LATER)..rows.len().min(at + CONTEXT_OF_LATER + 1);
        at <= first_difference + CONTEXT_OF_FIRST || rows[near].iter().any(|row| !row.is_same())
    };
    let start = first_difference.saturating_sub(CONTEXT_OF_FIRST);
    let mut chosen: Vec<usize> = Vec::new();
    let mut used = 0;
    for at in (start..rows.len()).filter(is_worth_showing) {
        let follows_gap = chosen.last().is_some_and(|last| last + 1 < at);
        used += height_of(&rows[at]) + usize::from(follows_gap);
        // Context is worth nothing without room for the difference that it leads to.
        let reserved = if follows_gap { 2 } else { 0 };
        if used + reserved > height {
            break;
        }
        chosen.push(at);
    }
    chosen
}

fn note_on_unseen(unseen: &[Row], is_complete: bool) -> Option<String> {
    let differing = unseen.iter().filter(|row| !row.is_same()).count();
    match differing {
        0 if is_complete => None,
        0 => Some("… the rest is not shown".to_owned()),
        1 if is_complete => Some("… 1 more line differs".to_owned()),
        _ if is_complete => Some(format!("… {differing} more lines differ")),
        _ => Some("… more lines differ".to_owned()),
    }
}

/// `room` is the number of columns for the text of one line.
#[derive(Clone, Copy)]
enum Layout {
    SideBySide { room: usize, left_width: usize },
    Stacked { room: usize },
}

impl Layout {
    fn titles(self, expected_label: &str) -> String {
        let title = |side: Side, label| paint(side.colour(), format!("{} {label}", side.sign()));
        let expected = title(Side::Expected, expected_label);
        let actual = title(Side::Actual, "output");
        match self {
            Self::SideBySide { left_width, .. } => beside(&expected, &actual, left_width),
            Self::Stacked { .. } => format!("{expected}  {actual}"),
        }
    }
}

fn beside(left: &str, right: &str, left_width: usize) -> String {
    format!("{}{COLUMN_GAP}{right}", pad(left, left_width))
}

struct Painter<'a> {
    likeness: &'a Likeness,
    rows: &'a [Row<'a>],
    first_difference: usize,
    /// The width of the largest line number.
    digits: usize,
}

impl Painter<'_> {
    /// The columns before a line's text, as in `- 12 │ `.
    fn gutter(&self) -> usize {
        self.digits + 5
    }

    fn longest_text(&self, shown: &[usize], room: usize) -> usize {
        let mut longest = 0;
        for &at in shown {
            for cell in cell::of_row(&self.rows[at], self.likeness, room).iter().flatten() {
                longest = longest.max(width(&cell.text));
            }
        }
        longest
    }

    fn draw_row(&self, at: usize, layout: Layout) -> Vec<String> {
        let row = &self.rows[at];
        let (Layout::SideBySide { room, .. } | Layout::Stacked { room }) = layout;
        let cells = cell::of_row(row, self.likeness, room);
        let Sides { expected, actual } =
            Sides::from_fn(|side| self.with_gutter(row, side, cells[side].as_ref()?));
        let pointer = self.pointer(at, &cells);

        let mut out = Vec::new();
        match layout {
            Layout::SideBySide { left_width, .. } => {
                let left = expected.unwrap_or_default();
                out.push(beside(&left, &actual.unwrap_or_default(), left_width));
                if let Some(pointer) = pointer {
                    out.push(beside("", &pointer, left_width));
                }
            }
            Layout::Stacked { .. } if row.is_same() => out.extend(actual),
            Layout::Stacked { .. } => out.extend([expected, actual, pointer].into_iter().flatten()),
        }
        out
    }

    fn with_gutter(&self, row: &Row, side: Side, cell: &Cell) -> Option<String> {
        let number = row.lines[side].as_ref()?.number;
        let (sign, colour) = if row.is_same() { (' ', DIM) } else { (side.sign(), side.colour()) };
        let label = paint(colour, format!("{sign} {number:>0$}", self.digits));
        Some(format!("{label} {} {}", paint(DIM, "│"), cell.text))
    }

    /// Only the first difference is pointed at, in the output, and only if both sides have a line.
    fn pointer(&self, at: usize, cells: &Sides<Option<Cell>>) -> Option<String> {
        if at != self.first_difference {
            return None;
        }
        let marks = cells.both()?.actual.pointer.as_ref()?;
        Some(" ".repeat(self.gutter()) + marks)
    }
}
