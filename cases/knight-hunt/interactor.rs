//! Hides the knight and answers questions.
//!
//! It is called as a testlib interactor: `interactor INPUT …`.

use std::process::ExitCode;
use std::{env, fs, io};

const MOST_QUESTIONS: usize = 6;

type Square = (usize, usize);

/// `n r c`, or the `r c` of a question.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: Option<Vec<_>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

/// Grows the set of squares that the knight can have reached until it takes in `to`.
fn moves_between(n: usize, from: Square, to: Square) -> usize {
    let is_move = |a: Square, b: Square| a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2;
    let mut reached = vec![from];
    let mut moves = 0;
    while !reached.contains(&to) {
        let squares = (0..n * n).map(|square| (square / n, square % n));
        let is_next = |square: &Square| reached.iter().any(|&last| is_move(last, *square));
        reached = squares.filter(is_next).collect();
        moves += 1;
    }
    moves
}

/// Gives the number of questions that the solution asked, or why it is wrong.
fn play(n: usize, knight: Square) -> Result<usize, String> {
    println!("{n}");
    let lines = io::stdin().lines().map(|line| line.unwrap_or_else(|_| "\u{FFFD}".to_owned()));
    for (asked, line) in lines.filter(|line| !line.trim().is_empty()).enumerate() {
        let (kind, rest) = line.trim().split_once(' ').unwrap_or_default();
        let square = match numbers(rest) {
            Some([r, c]) if r < n && c < n && matches!(kind, "?" | "!") => (r, c),
            _ => return Err(format!("expected `? r c` or `! r c` with r and c below {n}")),
        };
        if kind == "!" {
            if square != knight {
                return Err(format!("the knight is on {knight:?}, not on {square:?}"));
            }
            return Ok(asked);
        }
        if asked == MOST_QUESTIONS {
            return Err(format!("more than {MOST_QUESTIONS} questions"));
        }
        println!("{}", moves_between(n, knight, square));
    }
    Err("the solution ended without naming a square".to_owned())
}

fn read_case() -> Option<[usize; 3]> {
    let text = fs::read_to_string(env::args_os().nth(1)?).ok()?;
    numbers(&text).filter(|&[n, r, c]| (4..=8).contains(&n) && r < n && c < n)
}

fn main() -> ExitCode {
    let Some([n, r, c]) = read_case() else {
        eprintln!("FAIL: the input must be n, r and c, with 4 <= n <= 8 and 0 <= r, c < n");
        return ExitCode::from(3);
    };
    match play(n, (r, c)) {
        Ok(asked) => {
            eprintln!("ok: found after {asked} of {MOST_QUESTIONS} questions");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("wrong answer: {reason}");
            ExitCode::from(1)
        }
    }
}
