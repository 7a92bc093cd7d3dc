//! The speed of the solutions that ship.

use std::fs::File;

use crate::measure::{Contender, compare, run};
use crate::problem::Workspace;

/// The binary that the judge builds, run alone.
fn solving<'a>(name: &'a str, source: &str, input: &str) -> Contender<'a> {
    let workspace = Workspace::new(source);
    workspace.write("input", input);
    let binary = workspace.binary();
    Contender::new(name, move || {
        run(workspace.command(&binary, "").stdin(File::open(workspace.path("input")).unwrap()), 0)
    })
}

pub fn knightl() {
    let fast = solving("fast", include_str!("../../solutions/knightl/fast.rs"), "150");
    compare(
        "knightl, n = 150",
        7,
        vec![fast, solving("rounds", include_str!("../../solutions/knightl/rounds.rs"), "150")],
    );
}

pub fn large_tour() {
    let source = include_str!("../../solutions/knights-tour-large/linear.rs");
    let boards = vec![
        solving("300 × 333", source, "300 333 150 167"),
        solving("1000 × 1000", source, "1000 1000 499 500"),
    ];
    compare("knights-tour-large", 21, boards);
}
