//! What the two tour problems share: where a tour exists, and the tests of their checkers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use libtest_mimic::Trial;
use serde_json::Value;

use crate::common::{Sandbox, assert_each_ruled};
use crate::shipped::Problem;

/// An input: a board of m rows and n columns, and the start's row and column.
pub type Start = [usize; 4];

/// Every start on every board up to `side` × `side`.
pub fn starts_up_to(side: usize) -> Vec<Start> {
    let mut starts = Vec::new();
    for m in 1..=side {
        for n in 1..=side {
            starts.extend((0..m * n).map(|square| [m, n, square / n, square % n]));
        }
    }
    starts
}

/// A square is row·n + column.
pub fn is_move(n: usize, from: usize, to: usize) -> bool {
    (from / n).abs_diff(to / n) * (from % n).abs_diff(to % n) == 2
}

/// The starts, on boards up to 5 × 5, from which there is a tour.
pub static STARTS_WITH_A_TOUR: LazyLock<BTreeSet<Start>> =
    LazyLock::new(|| (1..=5).flat_map(|m| (1..=5).flat_map(move |n| tour_starts(m, n))).collect());

/// Grows all paths at once, as (squares visited, last square). A tour read backwards is a tour.
fn tour_starts(m: usize, n: usize) -> Vec<Start> {
    let squares = m * n;
    let moves_from = |from| (0..squares).filter(|&to| is_move(n, from, to)).collect();
    let moves: Vec<Vec<usize>> = (0..squares).map(moves_from).collect();
    let mut paths: Vec<(u32, usize)> = (0..squares).map(|square| (1 << square, square)).collect();
    for _ in 1..squares {
        let mut longer = Vec::new();
        for (visited, last) in paths {
            let free = moves[last].iter().filter(|&next| visited & (1 << next) == 0);
            longer.extend(free.map(|&next| (visited | (1 << next), next)));
        }
        longer.sort_unstable();
        longer.dedup();
        paths = longer;
    }
    paths.into_iter().map(|(_, last)| [m, n, last / n, last % n]).collect()
}

pub fn checker_trials(problem: &'static Problem) -> Vec<Trial> {
    let files = vec![problem.file("checker.rs")];
    vec![
        problem.trial("checker::names_each_flaw", files.clone(), |sandbox| {
            names_each_flaw(problem, sandbox);
        }),
        problem.trial("checker::knows_where_there_is_no_tour", files, |sandbox| {
            knows_where_there_is_no_tour(problem, sandbox);
        }),
    ]
}

/// Has the problem's checker rule on each output for its input.
fn checked(problem: &Problem, sandbox: &Sandbox, outputs: &[(Start, &str)]) -> Vec<Value> {
    let mut script = String::from("case $(cat) in\n");
    for (number, ([m, n, r, c], output)) in outputs.iter().enumerate() {
        // Commas, which the checker passes over, tell equal inputs apart.
        let input = format!("{m} {n} {r} {c}{}", ",".repeat(number));
        sandbox.write(&problem.file(&format!("{number}.in")), &input);
        script += &format!("'{input}') echo '{output}';;\n");
    }
    sandbox.write("answer.sh", script + "esac");
    sandbox.cases(&format!("test --command 'sh answer.sh' --cases cases/{}", problem.name))
}

fn names_each_flaw(problem: &Problem, sandbox: &Sandbox) {
    let repeated = "3 is repeated, at (0, 1) and (2, 3), and 7 is missing";
    let no_move = "step 6 to 7, from (0, 2) to (2, 2), is no knight's move";
    let rulings = [
        ("[[0,3,6,9],[11,8,1,4],[2,5,10,7]]", "AC", "a valid tour"),
        ("[ [0, 3, 6, 9],\n [7, 10, 1, 4], [2, 5, 8, 11] ]", "AC", "a valid tour"),
        ("[[0,3,6,9],[11,8,1,4]]", "WA", "must have 3 rows, but has 2"),
        ("[[0,3,6,9],[11,8,1],[2,5,10,7]]", "WA", "row 1 must have 4 numbers, but has 3"),
        ("[[3,0,6,9],[11,8,1,4],[2,5,10,7]]", "WA", "the start (0, 0) must hold 0, but holds 3"),
        ("[[0,3,6,9],[11,8,1,4],[2,5,10,3]]", "WA", repeated),
        ("[[0,3,6,9],[12,8,1,4],[2,5,10,7]]", "WA", "(1, 0) holds 12"),
        ("[[0,3,6,9],[11,8,1,4],[2,5,7,10]]", "WA", no_move),
        ("[]", "WA", "a tour from (0, 0) exists"),
        ("[[0,3,6,9],[11,8,1,4],[2,5,10,7]] 1", "WA", "wrong output format"),
        ("[[0,3,6,9],[11,8,+1,4],[2,5,10,7]]", "WA", "wrong output format"),
        ("[[0,3,6,9][11,8,1,4],[2,5,10,7]]", "WA", "wrong output format"),
        ("", "WA", "wrong output format"),
    ];
    let outputs = rulings.map(|(output, _, _)| ([3, 4, 0, 0], output));
    let wanted = rulings.map(|(_, verdict, words)| (verdict, words));
    assert_each_ruled(&checked(problem, sandbox, &outputs), &wanted);
}

fn knows_where_there_is_no_tour(problem: &Problem, sandbox: &Sandbox) {
    let starts = starts_up_to(5);
    let ruling = |start| {
        if STARTS_WITH_A_TOUR.contains(start) { ("WA", "exists") } else { ("AC", "no tour") }
    };
    let outputs: Vec<_> = starts.iter().map(|&start| (start, "[]")).collect();
    let wanted: Vec<_> = starts.iter().map(ruling).collect();
    assert_each_ruled(&checked(problem, sandbox, &outputs), &wanted);
}
