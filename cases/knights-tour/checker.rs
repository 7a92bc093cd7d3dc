//! Accepts any knight's tour from the given square, and `[]` exactly where there is none.
//!
//! It is called as a testlib checker: `checker INPUT OUTPUT ANSWER`. It needs no answer, but one
//! that is given must be right.

use std::process::ExitCode;
use std::{env, fs};

const WRONG_ANSWER: u8 = 1;
const WRONG_FORMAT: u8 = 2;
const JUDGE_FAILED: u8 = 3;

/// An exit code and a reason.
type Rejection = (u8, String);

struct Task {
    rows: usize,
    columns: usize,
    start: (usize, usize),
}

impl Task {
    fn parse(text: &str, largest_side: usize) -> Option<Self> {
        let text = text.replace([',', '='], " ");
        let ([m, n, r, c] | ["m", m, "n", n, "r", r, "c", c]) =
            text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let task = Self {
            rows: m.parse().ok()?,
            columns: n.parse().ok()?,
            start: (r.parse().ok()?, c.parse().ok()?),
        };
        let fits = task.rows.max(task.columns) <= largest_side;
        (fits && task.start.0 < task.rows && task.start.1 < task.columns).then_some(task)
    }

    fn has_tour(&self) -> bool {
        let (r, c) = self.start;
        let (m, n, r, c) = if self.rows <= self.columns {
            (self.rows, self.columns, r, c)
        } else {
            (self.columns, self.rows, c, r)
        };
        // On a board of odd area, the tour must start on the colour that has one square more.
        let on_larger_colour = r % 2 == c % 2;
        match (m, n) {
            (1, 1) => true,
            (..=2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
            (3, 4) => c == 0 || c == 3,
            (3, 7) => on_larger_colour && (r, c) != (1, 3),
            (3, 8) => (r, c) != (1, 2) && (r, c) != (1, 5),
            (4, _) => r == 0 || r == 3,
            _ => on_larger_colour || (m * n) & 1 == 0,
        }
    }

    fn check(&self, text: &str) -> Result<(), Rejection> {
        let board = parse_board(text).ok_or_else(|| {
            (WRONG_FORMAT, "expected rows of integers like [[0,3],[2,1]], or []".to_owned())
        })?;
        self.check_board(&board).map_err(|reason| (WRONG_ANSWER, reason))
    }

    fn check_board(&self, board: &[Vec<i64>]) -> Result<(), String> {
        let Self { rows, columns, start } = *self;
        if board.is_empty() {
            return if self.has_tour() {
                Err(format!("got [], but a tour from {start:?} exists"))
            } else {
                Ok(())
            };
        }
        if board.len() != rows {
            return Err(format!("the board must have {rows} rows, but has {}", board.len()));
        }
        if let Some((row, cells)) =
            board.iter().enumerate().find(|(_, cells)| cells.len() != columns)
        {
            return Err(format!("row {row} must have {columns} numbers, but has {}", cells.len()));
        }
        if board[start.0][start.1] != 0 {
            return Err(format!(
                "the start {start:?} must hold 0, but holds {}",
                board[start.0][start.1]
            ));
        }

        let mut path = vec![None; rows * columns];
        let mut repeat = None;
        for square in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let step = board[square.0][square.1];
            let Some(place) = usize::try_from(step).ok().and_then(|step| path.get_mut(step)) else {
                return Err(format!(
                    "{square:?} holds {step}, but the steps go from 0 to {}",
                    rows * columns - 1
                ));
            };
            if let Some(earlier) = place.replace(square) {
                repeat = repeat.or(Some((step, earlier, square)));
            }
        }
        if let (Some((step, first, second)), Some(missing)) =
            (repeat, path.iter().position(Option::is_none))
        {
            return Err(format!(
                "{step} is repeated, at {first:?} and {second:?}, and {missing} is missing"
            ));
        }

        let path: Vec<(usize, usize)> = path.into_iter().flatten().collect();
        match path
            .windows(2)
            .position(|pair| pair[0].0.abs_diff(pair[1].0) * pair[0].1.abs_diff(pair[1].1) != 2)
        {
            Some(step) => Err(format!(
                "step {step} to {}, from {:?} to {:?}, is no knight's move",
                step + 1,
                path[step],
                path[step + 1]
            )),
            None => Ok(()),
        }
    }
}

/// A JSON array of arrays of integers, however it is spaced.
fn parse_board(text: &str) -> Option<Vec<Vec<i64>>> {
    let mut rest = text.trim_ascii().strip_prefix('[')?.strip_suffix(']')?.trim_ascii();
    let mut board = Vec::new();
    while !rest.is_empty() {
        if !board.is_empty() {
            rest = rest.strip_prefix(',')?.trim_ascii();
        }
        let (cells, after) = rest.strip_prefix('[')?.split_once(']')?;
        let numbers = cells.split(',').filter(|_| !cells.trim_ascii().is_empty());
        board.push(numbers.map(|cell| parse_integer(cell.trim_ascii())).collect::<Option<_>>()?);
        rest = after.trim_ascii();
    }
    Some(board)
}

/// JSON has neither `+1` nor `01`.
fn parse_integer(text: &str) -> Option<i64> {
    let is_plain = text == "0" || !text.trim_start_matches('-').starts_with(['+', '0']);
    text.parse().ok().filter(|_| is_plain)
}

fn judge(largest_side: usize) -> Result<&'static str, Rejection> {
    let failed = |reason: String| (JUDGE_FAILED, reason);
    let read = |position| {
        let path = env::args_os()
            .nth(position)
            .ok_or_else(|| failed("usage: checker INPUT OUTPUT ANSWER".to_owned()))?;
        let bytes = fs::read(&path)
            .map_err(|error| failed(format!("cannot read {}: {error}", path.to_string_lossy())))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let (input, output, answer): (String, String, String) = (read(1)?, read(2)?, read(3)?);
    let task = Task::parse(&input, largest_side).ok_or_else(|| {
        failed(format!("the input must be m, n, r and c, with 1 <= m, n <= {largest_side}, 0 <= r < m and 0 <= c < n"))
    })?;
    if !answer.trim().is_empty() {
        task.check(&answer)
            .map_err(|(_, reason)| failed(format!("the stored answer is wrong: {reason}")))?;
    }
    task.check(&output)?;
    Ok(if task.has_tour() { "a valid tour" } else { "there is no tour" })
}

pub fn run(largest_side: usize) -> ExitCode {
    let (code, reason) =
        judge(largest_side).map_or_else(|rejection| rejection, |reason| (0, reason.to_owned()));
    let ruling = ["ok", "wrong answer", "wrong output format", "FAIL"][usize::from(code)];
    eprintln!("{ruling}: {reason}");
    ExitCode::from(code)
}

fn main() -> ExitCode {
    run(5)
}
