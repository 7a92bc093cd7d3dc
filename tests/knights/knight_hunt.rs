//! Knight Hunt, the interactive problem.

use libtest_mimic::Trial;

use crate::shipped::Problem;

const CASES: &str = "
    4x4-0-0 4x4-3-3 5x5-2-2 5x5-4-1 6x6-1-1 6x6-3-0 7x7-3-3 7x7-6-5 8x8-0-7 8x8-4-4 8x8-7-7
    sample-1";

const PROBLEM: Problem = Problem {
    name: "knight-hunt",
    cases: CASES,
    has_answers: false,
    helper: Some("interactor.rs"),
    rust_variants: &["first_suspect", "minimax"],
    bad_inputs: &["", "x", "1", "201"],
};

pub fn trials() -> Vec<Trial> {
    PROBLEM.usual_trials()
}
