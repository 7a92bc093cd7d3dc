//! The Knight's Tour, on boards up to 5 × 5.

use libtest_mimic::Trial;

use crate::common::Sandbox;
use crate::shipped::Problem;
use crate::tours::{STARTS_WITH_A_TOUR, Start, checker_trials, is_move, starts_up_to};

const CASES: &str = "
    none/1x2-0-0 none/2x5-1-2 none/3x3-1-1 none/3x4-1-1 none/4x4-0-0 none/4x5-1-0 none/5x5-0-1
    sample-1 sample-2 tour/1x1-0-0 tour/3x4-0-0 tour/3x4-0-3 tour/3x4-1-0 tour/3x4-1-3
    tour/3x4-2-0 tour/3x4-2-3 tour/4x3-0-0 tour/4x3-0-1 tour/4x3-0-2 tour/4x3-3-0 tour/4x3-3-1
    tour/4x3-3-2 tour/4x5-0-0 tour/4x5-0-1 tour/4x5-0-2 tour/4x5-0-3 tour/4x5-0-4 tour/4x5-3-0
    tour/4x5-3-1 tour/4x5-3-2 tour/4x5-3-3 tour/4x5-3-4 tour/5x4-0-0 tour/5x4-0-3 tour/5x4-1-0
    tour/5x4-1-3 tour/5x4-2-0 tour/5x4-2-3 tour/5x4-3-0 tour/5x4-3-3 tour/5x4-4-0 tour/5x4-4-3
    tour/5x5-0-0 tour/5x5-0-2 tour/5x5-0-4 tour/5x5-1-1 tour/5x5-1-3 tour/5x5-2-0 tour/5x5-2-2
    tour/5x5-2-4 tour/5x5-3-1 tour/5x5-3-3 tour/5x5-4-0 tour/5x5-4-2 tour/5x5-4-4";

const PROBLEM: Problem = Problem {
    name: "knights-tour",
    cases: CASES,
    has_answers: true,
    helper: Some("checker.rs"),
    rust_variants: &["backtracking", "warnsdorff"],
    bad_inputs: &["", "3 4 0", "6 4 0 0", "3 4 3 0"],
};

pub fn trials() -> Vec<Trial> {
    let mut trials = PROBLEM.usual_trials();
    trials.extend(checker_trials(&PROBLEM));
    trials.push(PROBLEM.trial("answers_are_right", PROBLEM.case_files(), answers_are_right));
    let name = "backtracking::prints_the_published_tour";
    let files = vec![PROBLEM.solution("backtracking")];
    trials.push(PROBLEM.trial(name, files, prints_the_published_tour));
    trials
}

fn is_tour(board: &[Vec<usize>], [m, n, r, c]: Start) -> bool {
    let steps = board.concat();
    let square_of = |step| steps.iter().position(|&held| held == step);
    let Some(path) = (0..m * n).map(square_of).collect::<Option<Vec<_>>>() else { return false };
    board.len() == m
        && board.iter().all(|row| row.len() == n)
        && path[0] == r * n + c
        && path.windows(2).all(|pair| is_move(n, pair[0], pair[1]))
}

/// Every start that has a tour is a case, and some that have none are.
fn answers_are_right(sandbox: &Sandbox) {
    let mut cases_checked = 0;
    for start @ [m, n, r, c] in starts_up_to(5) {
        let has_tour = STARTS_WITH_A_TOUR.contains(&start);
        let folder = if has_tour { "tour" } else { "none" };
        let case = PROBLEM.file(&format!("{folder}/{m}x{n}-{r}-{c}"));
        if !has_tour && !sandbox.path(&format!("{case}.in")).exists() {
            continue;
        }
        let input = sandbox.read(&format!("{case}.in"));
        assert_eq!(input.trim(), format!("m = {m}, n = {n}, r = {r}, c = {c}"));
        let answer = sandbox.read(&format!("{case}.out"));
        let board: Vec<Vec<usize>> = serde_json::from_str(&answer).unwrap();
        let is_right = if has_tour { is_tour(&board, start) } else { board.is_empty() };
        assert!(is_right, "{case}");
        cases_checked += 1;
    }
    let not_samples = CASES.split_whitespace().filter(|case| !case.starts_with("sample"));
    assert_eq!(cases_checked, not_samples.count());
}

fn prints_the_published_tour(sandbox: &Sandbox) {
    for input in ["m = 3, n = 4, r = 0, c = 0", "3 4 0 0\n", "3\r\n4\r\n0\r\n0\r\n"] {
        let ran = sandbox.judge("run").write_stdin(input).assert();
        ran.success().stdout("[[0,3,6,9],[11,8,1,4],[2,5,10,7]]\n");
    }
}
