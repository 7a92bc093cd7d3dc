//! Knight Hunt, by making the worst answer as good as it can be.
//!
//! Idea: keep the squares that fit every answer so far, and point at the square whose most common
//! answer would leave the fewest of them.
//! Cost: O(n⁶) time for all distances by Floyd and Warshall, O(n⁴) memory.

use std::process::ExitCode;

use cplib::Input;

/// `table[a][b]` is the fewest moves between two squares, each numbered row·n + column.
fn distances(n: usize) -> Vec<Vec<usize>> {
    let squares = n * n;
    let direct = |a: usize, b: usize| match (a / n).abs_diff(b / n) * (a % n).abs_diff(b % n) {
        _ if a == b => 0,
        2 => 1,
        _ => squares,
    };
    let mut table: Vec<Vec<usize>> =
        (0..squares).map(|a| (0..squares).map(|b| direct(a, b)).collect()).collect();
    for via in 0..squares {
        for a in 0..squares {
            for b in 0..squares {
                table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
            }
        }
    }
    table
}

fn hunt() -> Option<()> {
    let mut input = Input::stdin();
    let n = Some(input.read()).filter(|n| (4..=8).contains(n))?;
    let table = distances(n);
    let mut suspects: Vec<usize> = (0..n * n).collect();
    while suspects.len() > 1 {
        let left_at_worst = |&question: &usize| {
            let mut by_answer = vec![0; n * n];
            for &suspect in &suspects {
                by_answer[table[question][suspect]] += 1;
            }
            by_answer.into_iter().max()
        };
        let question = (0..n * n).min_by_key(left_at_worst)?;
        // Stdout in Rust is flushed at the end of every line.
        println!("? {} {}", question / n, question % n);
        let answer: usize = input.read();
        suspects.retain(|&suspect| table[question][suspect] == answer);
    }
    let knight = suspects.first()?;
    println!("! {} {}", knight / n, knight % n);
    Some(())
}

fn main() -> ExitCode {
    if hunt().is_none() {
        eprintln!("the input must be n, from 4 to 8, and then a true answer to each question");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
