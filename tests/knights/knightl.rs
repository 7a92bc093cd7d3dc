//! KnightL on a Chessboard.

use libtest_mimic::Trial;

use crate::common::Sandbox;
use crate::shipped::Problem;

const CASES: &str = "
    n-5 n-6 n-7 n-8 n-9 n-10 n-11 n-12 n-13 n-14 n-15 n-16 n-17 n-18 n-19 n-20 n-21 n-22 n-23
    n-24 n-25 sample-0";

const PROBLEM: Problem = Problem {
    name: "knightl",
    cases: CASES,
    has_answers: true,
    helper: None,
    rust_variants: &["fast", "four_moves", "queue", "rounds"],
    bad_inputs: &["", "x", "1", "201"],
};

pub fn trials() -> Vec<Trial> {
    let mut trials = PROBLEM.usual_trials();
    trials.push(PROBLEM.trial("answers_are_right", PROBLEM.case_files(), answers_are_right));
    for variant in ["fast", "queue", "rounds"] {
        let name = format!("{variant}::is_right_beyond_the_stored_sizes");
        let files = vec![PROBLEM.solution(variant)];
        trials.push(PROBLEM.trial(&name, files, is_right_beyond_the_stored_sizes));
    }
    let files = vec![
        PROBLEM.file("input.spec"),
        PROBLEM.file("problem.toml"),
        PROBLEM.solution("rounds"),
        PROBLEM.solution("four_moves"),
    ];
    let name = "four_moves::fails_on_the_smallest_board";
    trials.push(PROBLEM.trial(name, files, four_moves_fails_on_the_smallest_board));
    trials
}

/// Every jump on the board, as its two squares. A square is row·n + column.
fn jumps(n: usize, a: usize, b: usize) -> Vec<(usize, usize)> {
    let mut jumps = Vec::new();
    for (down, across) in [(a, b), (b, a)] {
        // Each rectangle of that size has two jumps as its diagonals.
        for top in 0..n - down {
            for left in 0..n - across {
                let top_left = top * n + left;
                let bottom_left = top_left + down * n;
                jumps.push((top_left, bottom_left + across));
                jumps.push((top_left + across, bottom_left));
            }
        }
    }
    jumps
}

/// Relaxes every square's distance until nothing changes, with no queue and no list of moves.
fn fewest_jumps(n: usize, a: usize, b: usize) -> i32 {
    const UNREACHED: i32 = i32::MAX;
    let jumps = jumps(n, a, b);
    let mut distance = vec![UNREACHED; n * n];
    distance[0] = 0;
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &(one, other) in &jumps {
            for (from, to) in [(one, other), (other, one)] {
                if distance[from] < distance[to] - 1 {
                    distance[to] = distance[from] + 1;
                    has_changed = true;
                }
            }
        }
    }
    match distance[n * n - 1] {
        UNREACHED => -1,
        fewest => fewest,
    }
}

fn answer(n: usize) -> String {
    let row = |a| {
        let numbers: Vec<_> = (1..n).map(|b| fewest_jumps(n, a, b).to_string()).collect();
        numbers.join(" ") + "\n"
    };
    (1..n).map(row).collect()
}

fn answers_are_right(sandbox: &Sandbox) {
    for case in CASES.split_whitespace() {
        let n = sandbox.read(&PROBLEM.file(&format!("{case}.in"))).trim().parse().unwrap();
        assert!(case == "sample-0" || case == format!("n-{n}"), "{case} holds {n}");
        let stored = sandbox.read(&PROBLEM.file(&format!("{case}.out")));
        assert_eq!(stored.replace('\r', ""), answer(n), "{case}");
    }
}

fn is_right_beyond_the_stored_sizes(sandbox: &Sandbox) {
    for n in [2, 3, 4, 37] {
        sandbox.judge("run").write_stdin(n.to_string()).assert().success().stdout(answer(n));
    }
}

fn four_moves_fails_on_the_smallest_board(sandbox: &Sandbox) {
    let document = sandbox.json("stress knightl/four_moves --seed 1 --runs 100");
    assert_eq!(document["verdict"], "WA");
    assert_eq!(document["input"], "5\n");
    assert_eq!(document["saved"], "cases/knightl/stress-1.in");
    assert_eq!(sandbox.read("cases/knightl/stress-1.out"), answer(5));
}
