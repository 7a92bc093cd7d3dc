//! The knight's tour on any board, by cutting and splicing.
//!
//! Idea: cut the board into small blocks, and tour the one that holds the start by search. Every
//! other block joins as a detour: a move c–d of the tour gives way to a path through the whole
//! block that begins a move from c and ends a move from d. Blocks come in a handful of shapes, and
//! a path that fitted once is used again, so only a handful of searches are made however large the
//! board.
//! Cost: O(mn) time and memory.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::process::ExitCode;

const MOVES: [(i32, i32); 8] =
    [(-2, -1), (-1, 2), (2, 1), (1, -2), (-2, 1), (1, 2), (2, -1), (-1, -2)];
/// How many searches a block gets before the whole tour is begun again.
const SEARCHES: usize = 200;

type Square = (i32, i32);

struct Solution;

impl Solution {
    pub fn tour_of_knight(m: i32, n: i32, r: i32, c: i32) -> Vec<Vec<i32>> {
        let is_upright = m > n;
        let (rows, columns, start) = if is_upright { (n, m, (c, r)) } else { (m, n, (r, c)) };
        if !has_tour(rows, columns, start) {
            return Vec::new();
        }
        let mut random = Random(1);
        let tour = loop {
            if let Some(tour) = assemble(rows, columns, start, &mut random) {
                break tour;
            }
        };
        let mut board = vec![vec![0; n as usize]; m as usize];
        for (step, (row, column)) in (0..).zip(tour.walk(start)) {
            let (row, column) = if is_upright { (column, row) } else { (row, column) };
            board[row as usize][column as usize] = step;
        }
        board
    }
}

/// For a board with no more rows than columns.
fn has_tour(rows: i32, columns: i32, (row, column): Square) -> bool {
    let has_corners_colour = (row + column) % 2 == 0;
    match (rows, columns) {
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) => column % 3 == 0,
        (3, 7) => has_corners_colour && (row, column) != (1, 3),
        (3, 8) => row != 1 || (column != 2 && column != 5),
        (4, _) => row % 3 == 0,
        _ => has_corners_colour || rows * columns % 2 == 0,
    }
}

/// `None` where a search was unlucky.
fn assemble(rows: i32, columns: i32, start: Square, random: &mut Random) -> Option<Tour> {
    // The start's block must be long enough for a tour from any square that the board allows.
    let (step, least) = match rows {
        3 => (4, 9),
        4 => (3, 5),
        _ => (6, 5),
    };
    let bands = cut(rows, start.0, 6, 5);
    let strips = cut(columns, start.1, step, least);
    let mut blocks =
        bands.iter().flat_map(|band| strips.iter().map(move |strip| (band.clone(), strip.clone())));
    let (band, strip) = blocks.next()?;
    let first_block = squares(band, strip);
    let path = (0..SEARCHES).find_map(|_| search(&first_block, start, |_| true, random))?;
    let mut tour = Tour { rows, columns, links: vec![[None; 2]; (rows * columns) as usize] };
    tour.add(&path);

    let mut known: HashMap<_, Vec<Vec<Square>>> = HashMap::new();
    for (band, strip) in blocks {
        let (height, width) = (band.len() as i32, strip.len() as i32);
        let placed = |&(row, column): &Square| (band.start + row, strip.start + column);
        // A tour of four rows finishes one half of the squares before the other, so it takes
        // two detours.
        for half in if rows == 4 { 0..2 } else { 0..1 } {
            let paths = known.entry((height, width, half)).or_default();
            if paths.iter().any(|path| tour.splice(&path.iter().map(placed).collect::<Vec<_>>())) {
                continue;
            }
            let mut part = squares(0..height, 0..width);
            part.retain(|(row, column)| rows != 4 || (row / 2 + column) % 2 == half);
            let path = (0..SEARCHES).find_map(|_| {
                let first = part[random.next() % part.len()];
                let fits = |last: &Square| tour.opening(placed(&first), placed(last)).is_some();
                part.iter().any(fits).then(|| search(&part, first, fits, random))?
            })?;
            tour.splice(&path.iter().map(placed).collect::<Vec<_>>());
            paths.push(path);
        }
    }
    Some(tour)
}

/// Cuts a side into pieces of `step`, but for one of at least `least` that holds `at`.
/// That one comes first, and each other touches an earlier one.
fn cut(side: i32, at: i32, step: i32, least: i32) -> Vec<Range<i32>> {
    let from = at.min(side - least).max(0) / step * step;
    let to = side - (side - (at + 1).max(from + least)).max(0) / step * step;
    let before = (0..from / step).rev().map(|piece| piece * step);
    let others = before.chain((to..side).step_by(step as usize)).map(|first| first..first + step);
    std::iter::once(from..to).chain(others).collect()
}

fn squares(rows: Range<i32>, columns: Range<i32>) -> Vec<Square> {
    rows.flat_map(|row| columns.clone().map(move |column| (row, column))).collect()
}

fn is_move(a: Square, b: Square) -> bool {
    ((a.0 - b.0) * (a.1 - b.1)).abs() == 2
}

/// One try at a path from `start` through all of `squares`, to an end that `fits`.
///
/// It mostly follows Warnsdorff's rule. When it is stuck, it joins its end to an earlier square and
/// turns the part after that square round, which gives it another end.
fn search(
    squares: &[Square],
    start: Square,
    fits: impl Fn(&Square) -> bool,
    random: &mut Random,
) -> Option<Vec<Square>> {
    let near =
        |from: &Square| (0..squares.len()).filter(|&to| is_move(*from, squares[to])).collect();
    let onward: Vec<Vec<usize>> = squares.iter().map(near).collect();
    let mut path = vec![squares.iter().position(|&square| square == start)?];
    let mut is_free: Vec<_> = squares.iter().map(|&square| square != start).collect();
    for _ in 0..10 * squares.len() {
        let end = *path.last()?;
        if path.len() == squares.len() && fits(&squares[end]) {
            return Some(path.into_iter().map(|at| squares[at]).collect());
        }
        let free = |from: usize| onward[from].iter().copied().filter(|&to| is_free[to]);
        let by_rule = free(end).min_by_key(|&next| (free(next).count(), random.next()));
        // From some starts the rule always leads into the same trap.
        let next = by_rule
            .filter(|_| random.next() & 7 > 0)
            .unwrap_or_else(|| onward[end][random.next() % onward[end].len()]);
        if is_free[next] {
            is_free[next] = false;
            path.push(next);
        } else {
            let after = path.iter().position(|&at| at == next)? + 1;
            path[after..].reverse();
        }
    }
    None
}

/// Each square's two neighbours on the tour so far.
struct Tour {
    rows: i32,
    columns: i32,
    links: Vec<[Option<(i16, i16)>; 2]>,
}

impl Tour {
    fn neighbours(&self, (row, column): Square) -> impl Iterator<Item = Square> {
        let is_on_board = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        let links = if is_on_board {
            self.links[(row * self.columns + column) as usize]
        } else {
            [None; 2]
        };
        links.into_iter().flatten().map(|(row, column)| (row.into(), column.into()))
    }

    fn relink(&mut self, (row, column): Square, old: Option<Square>, new: Square) {
        let packed = |(row, column): Square| (row as i16, column as i16);
        let links = &mut self.links[(row * self.columns + column) as usize];
        links[usize::from(links[0] != old.map(packed))] = Some(packed(new));
    }

    fn add(&mut self, path: &[Square]) {
        for pair in path.windows(2) {
            self.relink(pair[0], None, pair[1]);
            self.relink(pair[1], None, pair[0]);
        }
    }

    /// A move of the tour that a path with these ends could take the place of.
    fn opening(&self, first: Square, last: Square) -> Option<(Square, Square)> {
        let mut near = MOVES.iter().map(|(down, right)| (first.0 + down, first.1 + right));
        near.find_map(|c| Some((c, self.neighbours(c).find(|&d| is_move(last, d))?)))
    }

    /// False, with nothing changed, if there is no opening for the path.
    fn splice(&mut self, path: &[Square]) -> bool {
        let (first, last) = (path[0], path[path.len() - 1]);
        let Some((c, d)) = self.opening(first, last) else { return false };
        self.add(path);
        self.relink(c, Some(d), first);
        self.relink(first, None, c);
        self.relink(d, Some(c), last);
        self.relink(last, None, d);
        true
    }

    fn walk(&self, start: Square) -> impl Iterator<Item = Square> + '_ {
        let next = |&(last, here): &(Square, Square)| {
            Some((here, self.neighbours(here).find(|&next| next != last)?))
        };
        std::iter::successors(Some((start, start)), next).map(|(_, here)| here)
    }
}

/// A linear congruential generator; its fixed seed gives an input the same tour every time.
struct Random(u64);

impl Random {
    fn next(&mut self) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize
    }
}

/// Reads `m = 3, n = 4, r = 0, c = 0`, or the four numbers alone.
fn read_input() -> Option<[i32; 4]> {
    let input = io::read_to_string(io::stdin()).ok()?.replace([',', '='], " ");
    let words: Vec<_> = input.split_whitespace().collect();
    let ([m, n, r, c] | ["m", m, "n", n, "r", r, "c", c]) = words[..] else { return None };
    let [m, n, r, c] = [m.parse().ok()?, n.parse().ok()?, r.parse().ok()?, c.parse().ok()?];
    (m <= 1000 && n <= 1000 && (0..m).contains(&r) && (0..n).contains(&c)).then_some([m, n, r, c])
}

fn print(board: &[Vec<i32>]) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    out.write_all(b"[")?;
    for (row, steps) in board.iter().enumerate() {
        out.write_all(if row == 0 { b"[" } else { b",[" })?;
        for (column, step) in steps.iter().enumerate() {
            write!(out, "{step}{}", if column + 1 < steps.len() { ',' } else { ']' })?;
        }
    }
    out.write_all(b"]\n")?;
    out.flush()
}

fn main() -> ExitCode {
    let Some([m, n, r, c]) = read_input() else {
        eprintln!("the input must be m, n, r, c, with 1 <= m, n <= 1000, 0 <= r < m, 0 <= c < n");
        return ExitCode::FAILURE;
    };
    print(&Solution::tour_of_knight(m, n, r, c)).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
