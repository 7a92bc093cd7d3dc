//! Accepts any knight's tour from the given square, and `[]` exactly where there is none.
//!
//! It is called as a testlib checker: `checker INPUT OUTPUT ANSWER`. It needs no answer, but one
//! that is given must be right. It is knights-tour's checker with a larger side, copied so that
//! either problem can be deleted.

use std::process::ExitCode;
use std::{env, fs};

const LARGEST_SIDE: usize = 1000;

type Square = (usize, usize);

enum Rejection {
    WrongAnswer(String),
    WrongFormat,
    JudgeFailed(String),
}

impl Rejection {
    fn exit_code(&self) -> u8 {
        match self {
            Self::WrongAnswer(_) => 1,
            Self::WrongFormat => 2,
            Self::JudgeFailed(_) => 3,
        }
    }

    fn message(&self) -> String {
        let wanted_format = "rows of integers like [[0,3],[2,1]], or []";
        match self {
            Self::WrongAnswer(reason) => format!("wrong answer: {reason}"),
            Self::WrongFormat => format!("wrong output format: expected {wanted_format}"),
            Self::JudgeFailed(reason) => format!("FAIL: {reason}"),
        }
    }
}

struct Task {
    rows: usize,
    columns: usize,
    start: Square,
}

impl Task {
    fn parse(text: &str) -> Option<Self> {
        let text = text.replace([',', '='], " ");
        let words: Vec<_> = text.split_whitespace().collect();
        let ([m, n, r, c] | ["m", m, "n", n, "r", r, "c", c]) = words[..] else { return None };
        let [m, n, r, c] = [m.parse().ok()?, n.parse().ok()?, r.parse().ok()?, c.parse().ok()?];
        let is_valid = m <= LARGEST_SIDE && n <= LARGEST_SIDE && r < m && c < n;
        is_valid.then_some(Self { rows: m, columns: n, start: (r, c) })
    }

    fn has_tour(&self) -> bool {
        let (r, c) = self.start;
        if self.rows > self.columns {
            return Self { rows: self.columns, columns: self.rows, start: (c, r) }.has_tour();
        }
        // On a board of odd area, the tour must start on the colour that has one square more.
        let on_larger_colour = r % 2 == c % 2;
        match (self.rows, self.columns) {
            (1, 1) => true,
            (..=2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
            (3, 4) => c == 0 || c == 3,
            (3, 7) => on_larger_colour && (r, c) != (1, 3),
            (3, 8) => (r, c) != (1, 2) && (r, c) != (1, 5),
            (4, _) => r == 0 || r == 3,
            (m, n) => on_larger_colour || (m * n) & 1 == 0,
        }
    }

    fn check(&self, text: &str) -> Result<(), Rejection> {
        let board = parse_board(text).ok_or(Rejection::WrongFormat)?;
        self.check_board(&board).map_err(Rejection::WrongAnswer)
    }

    fn check_board(&self, board: &[Vec<i64>]) -> Result<(), String> {
        let Self { rows, columns, start } = *self;
        if board.is_empty() {
            if self.has_tour() {
                return Err(format!("got [], but a tour from {start:?} exists"));
            }
            return Ok(());
        }
        if board.len() != rows {
            return Err(format!("the board must have {rows} rows, but has {}", board.len()));
        }
        for (row, cells) in board.iter().enumerate() {
            let length = cells.len();
            if length != columns {
                return Err(format!("row {row} must have {columns} numbers, but has {length}"));
            }
        }
        let at_start = board[start.0][start.1];
        if at_start != 0 {
            return Err(format!("the start {start:?} must hold 0, but holds {at_start}"));
        }
        check_moves(&self.path(board)?)
    }

    /// The squares in the order of their steps, if the board holds each step once.
    fn path(&self, board: &[Vec<i64>]) -> Result<Vec<Square>, String> {
        let last = self.rows * self.columns - 1;
        let mut path = vec![None; last + 1];
        let mut first_repeat = None;
        for (row, steps) in board.iter().enumerate() {
            for (column, &step) in steps.iter().enumerate() {
                let here = (row, column);
                if !(0..=last as i64).contains(&step) {
                    return Err(format!("{here:?} holds {step}, but steps go from 0 to {last}"));
                }
                if let Some(earlier) = path[step as usize].replace(here) {
                    first_repeat.get_or_insert((step, earlier, here));
                }
            }
        }
        if let Some((step, first, second)) = first_repeat {
            let missing = path.iter().take_while(|square| square.is_some()).count();
            let repeat = format!("{step} is repeated, at {first:?} and {second:?}");
            return Err(format!("{repeat}, and {missing} is missing"));
        }
        Ok(path.into_iter().flatten().collect())
    }
}

fn check_moves(path: &[Square]) -> Result<(), String> {
    for (step, pair) in path.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]];
        if from.0.abs_diff(to.0) * from.1.abs_diff(to.1) != 2 {
            let steps = format!("step {step} to {}", step + 1);
            return Err(format!("{steps}, from {from:?} to {to:?}, is no knight's move"));
        }
    }
    Ok(())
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

/// The text of the file that an argument names.
fn read_argument(position: usize) -> Result<String, Rejection> {
    let Some(path) = env::args_os().nth(position) else {
        return Err(Rejection::JudgeFailed("usage: checker INPUT OUTPUT ANSWER".to_owned()));
    };
    match fs::read(&path) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => Err(Rejection::JudgeFailed(format!("cannot read {path:?}: {error}"))),
    }
}

fn judge() -> Result<&'static str, Rejection> {
    let Some(task) = Task::parse(&read_argument(1)?) else {
        let bounds = format!("1 <= m, n <= {LARGEST_SIDE}, 0 <= r < m and 0 <= c < n");
        let reason = format!("the input must be m, n, r and c, with {bounds}");
        return Err(Rejection::JudgeFailed(reason));
    };
    let answer = read_argument(3)?;
    if !answer.trim().is_empty() {
        if let Err(flaw) = task.check(&answer) {
            let reason = format!("the stored answer is refused: {}", flaw.message());
            return Err(Rejection::JudgeFailed(reason));
        }
    }
    task.check(&read_argument(2)?)?;
    Ok(if task.has_tour() { "a valid tour" } else { "there is no tour" })
}

fn main() -> ExitCode {
    match judge() {
        Ok(reason) => {
            eprintln!("ok: {reason}");
            ExitCode::SUCCESS
        }
        Err(rejection) => {
            eprintln!("{}", rejection.message());
            ExitCode::from(rejection.exit_code())
        }
    }
}
