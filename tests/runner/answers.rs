//! The shipped problems: their stored answers by methods that no variant uses, and their variants.

use std::collections::BTreeSet;
use std::fs;

use predicates::prelude::*;

use crate::common::{Sandbox, repository};

/// Relaxes every square's distance until nothing changes, with no queue and no list of moves.
fn knightl_by_relaxation(n: usize, a: usize, b: usize) -> i32 {
    let mut distance = vec![vec![i32::MAX; n]; n];
    distance[0][0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (down, across) in [(a, b), (b, a)] {
            // Each rectangle of that size has two jumps as its diagonals.
            for (top, left) in
                (0..n - down).flat_map(|top| (0..n - across).map(move |left| (top, left)))
            {
                for (x, y) in [(left, left + across), (left + across, left)] {
                    let (upper, lower) = (distance[top][x], distance[top + down][y]);
                    if upper.abs_diff(lower) > 1 {
                        (distance[top][x], distance[top + down][y]) = (
                            upper.min(lower.saturating_add(1)),
                            lower.min(upper.saturating_add(1)),
                        );
                        changed = true;
                    }
                }
            }
        }
    }
    Some(distance[n - 1][n - 1]).filter(|&jumps| jumps < i32::MAX).unwrap_or(-1)
}

fn knightl_answer(n: usize) -> String {
    let row = |a| {
        (1..n).map(|b| knightl_by_relaxation(n, a, b).to_string()).collect::<Vec<_>>().join(" ")
            + "\n"
    };
    (1..n).map(row).collect()
}

fn stored(path: &str) -> String {
    fs::read_to_string(repository("cases").join(path)).unwrap()
}

#[test]
fn knightl_answers_are_right() {
    for (name, n) in (5..=25).map(|n| (format!("n-{n}"), n)).chain([("sample-0".to_owned(), 5)]) {
        assert_eq!(stored(&format!("knightl/{name}.in")).trim(), n.to_string());
        assert_eq!(
            stored(&format!("knightl/{name}.out")).replace('\r', ""),
            knightl_answer(n),
            "{name}"
        );
    }
}

pub fn is_move(n: usize, a: usize, b: usize) -> bool {
    (a / n).abs_diff(b / n) * (a % n).abs_diff(b % n) == 2
}

/// Grows all paths at once, as (squares visited, last square). A tour read backwards is a tour.
pub fn tour_starts(m: usize, n: usize) -> BTreeSet<usize> {
    let moves: Vec<Vec<_>> =
        (0..m * n).map(|a| (0..m * n).filter(|&b| is_move(n, a, b)).collect()).collect();
    let mut paths: Vec<(u32, usize)> = (0..m * n).map(|square| (1 << square, square)).collect();
    for _ in 1..m * n {
        let onward = |&(visited, last): &(u32, usize)| {
            moves[last]
                .iter()
                .filter(move |&next| visited >> next & 1 == 0)
                .map(move |&next| (visited | 1 << next, next))
        };
        paths = paths.iter().flat_map(onward).collect();
        paths.sort_unstable();
        paths.dedup();
    }
    paths.into_iter().map(|(_, last)| last).collect()
}

#[test]
fn tour_answers_are_right_and_cover_every_start_that_has_one() {
    let (mut tours, mut without) = (0, 0);
    for (m, n) in (1..=5).flat_map(|m| (1..=5).map(move |n| (m, n))) {
        let starts = tour_starts(m, n);
        for start in 0..m * n {
            let (r, c) = (start / n, start % n);
            let name = format!(
                "knights-tour/{}/{m}x{n}-{r}-{c}",
                if starts.contains(&start) { "tour" } else { "none" }
            );
            if !starts.contains(&start) && !repository(&format!("cases/{name}.in")).exists() {
                continue;
            }
            assert_eq!(
                stored(&format!("{name}.in")).trim(),
                format!("m = {m}, n = {n}, r = {r}, c = {c}")
            );
            let board: Vec<Vec<usize>> =
                serde_json::from_str(&stored(&format!("{name}.out"))).unwrap();
            if starts.contains(&start) {
                let path: Vec<_> = (0..m * n)
                    .map(|step| board.concat().iter().position(|&held| held == step).unwrap())
                    .collect();
                assert!(board.len() == m && board.iter().all(|row| row.len() == n), "{name}");
                assert!(
                    path[0] == start && path.windows(2).all(|pair| is_move(n, pair[0], pair[1])),
                    "{name}"
                );
                tours += 1;
            } else {
                assert!(board.is_empty(), "{name}");
                without += 1;
            }
        }
    }
    assert_eq!(
        (tours, without),
        (46, fs::read_dir(repository("cases/knights-tour/none")).unwrap().count() / 2)
    );
}

pub fn run(variant: &str, input: &str) -> assert_cmd::assert::Assert {
    Sandbox::new()
        .judge("run")
        .arg(repository(&format!("solutions/{variant}.rs")))
        .write_stdin(input)
        .assert()
}

#[test]
fn knightl_variants_agree_beyond_the_stored_sizes() {
    for n in [2, 3, 4, 37] {
        let answer = knightl_answer(n);
        for variant in ["queue", "rounds", "fast"] {
            run(&format!("knightl/{variant}"), &n.to_string()).success().stdout(answer.clone());
        }
    }
}

#[test]
fn backtracking_prints_the_published_tour_from_every_form_of_input() {
    for input in ["m = 3, n = 4, r = 0, c = 0", "3 4 0 0\n", "3\r\n4\r\n0\r\n0\r\n"] {
        run("knights-tour/backtracking", input)
            .success()
            .stdout("[[0,3,6,9],[11,8,1,4],[2,5,10,7]]\n");
    }
}

#[test]
fn variants_refuse_bad_input_in_one_line() {
    let knightl = [
        "knightl/queue",
        "knightl/rounds",
        "knightl/fast",
        "knightl/four_moves",
        "knight-hunt/minimax",
    ]
    .map(|variant| (variant, ["", "x", "1", "201"]));
    let tours = ["knights-tour/backtracking", "knights-tour/warnsdorff"]
        .map(|variant| (variant, ["", "3 4 0", "6 4 0 0", "3 4 3 0"]));
    let large = ("knights-tour-large/linear", ["", "3 4 0", "1001 4 0 0", "3 4 3 0"]);
    for (variant, inputs) in knightl.into_iter().chain(tours).chain([large]) {
        for input in inputs {
            run(variant, input)
                .code(1)
                .stdout("")
                .stderr(predicate::function(|text: &str| text.lines().count() == 1));
        }
    }
}
