//! The knight's tour by Warnsdorff's rule.
//!
//! Idea: go first to the square with the fewest onward moves, before it is cut off. The rule is
//! only a good guess, so the search still backtracks, and is always right.
//! Cost: close to O(mn) time where the guess holds, exponential where there is no tour;
//! O(mn) memory.

use std::io;
use std::process::ExitCode;

const MOVES: [(isize, isize); 8] =
    [(-2, -1), (-1, 2), (2, 1), (1, -2), (-2, 1), (1, 2), (2, -1), (-1, -2)];
const FREE: i32 = -1;

struct Solution;

impl Solution {
    pub fn tour_of_knight(m: i32, n: i32, r: i32, c: i32) -> Vec<Vec<i32>> {
        let mut board = vec![vec![FREE; n as usize]; m as usize];
        if !visit(&mut board, (r as usize, c as usize), 0) {
            board.clear();
        }
        board
    }
}

/// The free squares one move away.
fn onward(board: &[Vec<i32>], (row, column): (usize, usize)) -> Vec<(usize, usize)> {
    let target = |(down, right)| (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    let is_free = |&(row, column): &(usize, usize)| {
        row < board.len() && column < board[row].len() && board[row][column] == FREE
    };
    MOVES.into_iter().map(target).filter(is_free).collect()
}

/// Makes `square` the given step and tries to finish the tour. On failure the board is as it was.
fn visit(board: &mut [Vec<i32>], square: (usize, usize), step: usize) -> bool {
    board[square.0][square.1] = step as i32;
    let is_last = step + 1 == board.len() * board[0].len();
    let mut choices = onward(board, square);
    choices.sort_by_cached_key(|&next| onward(board, next).len());
    if is_last || choices.into_iter().any(|next| visit(board, next, step + 1)) {
        return true;
    }
    board[square.0][square.1] = FREE;
    false
}

/// Reads `m = 3, n = 4, r = 0, c = 0`, or the four numbers alone.
fn read_input() -> Option<[i32; 4]> {
    let input = io::read_to_string(io::stdin()).ok()?.replace([',', '='], " ");
    let words: Vec<_> = input.split_whitespace().collect();
    let ([m, n, r, c] | ["m", m, "n", n, "r", r, "c", c]) = words[..] else { return None };
    let [m, n, r, c] = [m.parse().ok()?, n.parse().ok()?, r.parse().ok()?, c.parse().ok()?];
    (m <= 5 && n <= 5 && (0..m).contains(&r) && (0..n).contains(&c)).then_some([m, n, r, c])
}

fn main() -> ExitCode {
    let Some([m, n, r, c]) = read_input() else {
        eprintln!("the input must be m, n, r, c, with 1 <= m, n <= 5, 0 <= r < m, 0 <= c < n");
        return ExitCode::FAILURE;
    };
    println!("{}", format!("{:?}", Solution::tour_of_knight(m, n, r, c)).replace(' ', ""));
    ExitCode::SUCCESS
}
