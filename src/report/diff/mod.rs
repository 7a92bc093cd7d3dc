//! The diff of two excerpts. It explains a mismatch and never decides one.

mod align;
mod cell;
mod rows;

use super::style::{BAD, DIM, GOOD, pad, paint, width};
use crate::compare::Likeness;
use crate::model::Difference;
use cell::Cell;
use rows::{Line, Row, Rows};

/// Matching lines shown before the first difference, and around each.
const CONTEXT_BEFORE: usize = 2;
const CONTEXT_AROUND: usize = 1;
/// The lines that a diff may take, and under `--verbose`.
const HEIGHT: usize = 9;
const VERBOSE_HEIGHT: usize = 60;
/// From this room on, even long lines are better side by side.
const WIDE: usize = 108;

pub fn draw(
    difference: &Difference,
    expected_label: &str,
    room: usize,
    verbose: bool,
) -> Vec<String> {
    let likeness = Likeness::of(&difference.comparison);
    let Rows { rows, first_difference, is_complete } = Rows::of(difference, &likeness);
    let height = if verbose { VERBOSE_HEIGHT } else { HEIGHT };
    let candidates = choose(&rows, first_difference, height, |_| 1);
    let lines =
        || candidates.iter().flat_map(|&at| [&rows[at].expected, &rows[at].actual]).flatten();
    let digits = lines().map(|line| line.number).max().unwrap_or(1).to_string().len();
    let sheet = Sheet { likeness: &likeness, digits, first_difference, rows: &rows };

    let gutter = digits + 5;
    let cells: Vec<_> = candidates.iter().flat_map(|&at| sheet.cells(at, room)).flatten().collect();
    let longest =
        cells.iter().map(|cell| width(&cell.text)).max().unwrap_or(0).max(expected_label.len());
    let half = (room - 3) / 2 - gutter;
    let side_by_side = longest <= half || room >= WIDE;
    let chosen = if side_by_side {
        candidates
    } else {
        choose(&rows, first_difference, height, |row| row.height_when_stacked())
    };

    let (expected_title, actual_title) =
        (paint(GOOD, format!("- {expected_label}")), paint(BAD, "+ output"));
    let column = gutter + longest.min(half);
    let join = |left: &str, right: &str| format!("{}   {right}", pad(left, column));
    let mut out = vec![if side_by_side {
        join(&expected_title, &actual_title)
    } else {
        format!("{expected_title}  {actual_title}")
    }];
    for (index, &at) in chosen.iter().enumerate() {
        if index > 0 && chosen[index - 1] + 1 < at {
            out.push(paint(DIM, format!("{:>1$}", "⋮", digits + 2)));
        }
        let [expected, actual] = sheet.cells(at, if side_by_side { half } else { room - gutter });
        let pointer = |cell: &Option<Cell>| {
            cell.as_ref()
                .and_then(|cell| cell.pointer.as_ref())
                .map(|marks| " ".repeat(gutter) + marks)
        };
        let (left, right) = (sheet.entry(at, 0, &expected), sheet.entry(at, 1, &actual));
        if side_by_side {
            out.push(join(&left.unwrap_or_default(), &right.unwrap_or_default()));
            let marks = [pointer(&expected), pointer(&actual)];
            out.extend(marks.iter().any(Option::is_some).then(|| {
                join(marks[0].as_deref().unwrap_or(""), marks[1].as_deref().unwrap_or(""))
            }));
        } else if rows[at].is_same {
            out.extend(right.or(left));
        } else {
            out.extend(
                [
                    left,
                    right,
                    pointer(&actual).or_else(|| pointer(&expected).filter(|_| actual.is_none())),
                ]
                .into_iter()
                .flatten(),
            );
        }
    }
    let unseen =
        rows[chosen.last().map_or(0, |last| last + 1)..].iter().filter(|row| !row.is_same).count();
    out.extend(
        match unseen {
            0 if is_complete => None,
            0 => Some("… the rest is not shown".to_owned()),
            1 if is_complete => Some("… 1 more line differs".to_owned()),
            _ if is_complete => Some(format!("… {unseen} more lines differ")),
            _ => Some("… more lines differ".to_owned()),
        }
        .map(|note| paint(DIM, note)),
    );
    out
}

/// The rows worth showing that fit the height.
fn choose(
    rows: &[Row],
    first_difference: usize,
    height: usize,
    cost: impl Fn(&Row) -> usize,
) -> Vec<usize> {
    let all_fit = rows.iter().map(&cost).sum::<usize>() <= height;
    let is_near_difference = |at: usize| {
        rows[at.saturating_sub(CONTEXT_AROUND)..rows.len().min(at + CONTEXT_AROUND + 1)]
            .iter()
            .any(|row| !row.is_same)
    };
    let from = if all_fit { 0 } else { first_difference.saturating_sub(CONTEXT_BEFORE) };
    let (mut chosen, mut used): (Vec<usize>, _) = (Vec::new(), 0);
    for at in (from..rows.len())
        .filter(|&at| all_fit || at <= first_difference + CONTEXT_BEFORE || is_near_difference(at))
    {
        let after_gap = chosen.last().is_some_and(|last| last + 1 < at);
        used += cost(&rows[at]) + usize::from(after_gap);
        // Context is worth nothing without the difference that it leads to.
        if used + if after_gap { 2 } else { 0 } > height {
            break;
        }
        chosen.push(at);
    }
    chosen
}

struct Sheet<'a> {
    likeness: &'a Likeness,
    rows: &'a [Row<'a>],
    first_difference: usize,
    digits: usize,
}

impl Sheet<'_> {
    fn cells(&self, at: usize, room: usize) -> [Option<Cell>; 2] {
        cell::of_row(&self.rows[at], self.likeness, at == self.first_difference, room)
    }

    /// One side of a row with its sign and number. Side 0 is the expected one.
    fn entry(&self, at: usize, side: usize, cell: &Option<Cell>) -> Option<String> {
        let row = &self.rows[at];
        let Line { number, .. } = [&row.expected, &row.actual][side].as_ref()?;
        let (sign, colour) = if row.is_same { (' ', DIM) } else { [('-', GOOD), ('+', BAD)][side] };
        Some(format!(
            "{} {} {}",
            paint(colour, format!("{sign} {number:>0$}", self.digits)),
            paint(DIM, "│"),
            cell.as_ref()?.text
        ))
    }
}
