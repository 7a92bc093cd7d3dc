//! Hides the knight and answers questions. It is called as a testlib interactor: `interactor INPUT …`.

use std::process::ExitCode;
use std::{env, fs, io};

const MOST_QUESTIONS: usize = 6;

type Square = (usize, usize);

/// `n r c`, or the `r c` of a question.
fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    text.split_whitespace()
        .map(|word| word.parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// Grows the set of squares that the knight can have reached until it takes in `to`.
fn moves_between(n: usize, from: Square, to: Square) -> usize {
    let is_move = |a: Square, b: Square| a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2;
    let (mut reached, mut moves) = (vec![from], 0);
    while !reached.contains(&to) {
        let squares = (0..n * n).map(|square| (square / n, square % n));
        reached =
            squares.filter(|&square| reached.iter().any(|&last| is_move(last, square))).collect();
        moves += 1;
    }
    moves
}

fn play(n: usize, knight: Square) -> Result<usize, String> {
    println!("{n}");
    let lines = io::stdin().lines().map(|line| line.unwrap_or_else(|_| "\u{FFFD}".to_owned()));
    for (asked, line) in lines.filter(|line| !line.trim().is_empty()).enumerate() {
        let (kind, rest) = line.trim().split_once(' ').unwrap_or_default();
        match (kind, numbers(rest).filter(|&[r, c]| r < n && c < n)) {
            ("?", Some(_)) if asked == MOST_QUESTIONS => {
                return Err(format!("more than {MOST_QUESTIONS} questions"))
            }
            ("?", Some([r, c])) => println!("{}", moves_between(n, knight, (r, c))),
            ("!", Some([r, c])) if (r, c) == knight => return Ok(asked),
            ("!", Some([r, c])) => {
                return Err(format!("the knight is on {knight:?}, not on {:?}", (r, c)))
            }
            _ => {
                return Err(format!("expected `? r c` or `! r c` with r and c from 0 to {}", n - 1))
            }
        }
    }
    Err("the solution ended without naming a square".to_owned())
}

fn main() -> ExitCode {
    let case = env::args_os().nth(1).and_then(|path| numbers(&fs::read_to_string(path).ok()?));
    let (code, message) = match case.filter(|&[n, r, c]| (4..=8).contains(&n) && r < n && c < n) {
        None => {
            (3, "FAIL: the input must be n, r and c, with 4 <= n <= 8 and 0 <= r, c < n".to_owned())
        }
        Some([n, r, c]) => match play(n, (r, c)) {
            Ok(asked) => (0, format!("ok: found after {asked} of {MOST_QUESTIONS} questions")),
            Err(reason) => (1, format!("wrong answer: {reason}")),
        },
    };
    eprintln!("{message}");
    ExitCode::from(code)
}
