//! The speed of the solutions that ship.

use std::fs::File;

use crate::measure::{Contender, compare, run};
use crate::problem::Workspace;

/// A solution run by the judge, whose own few milliseconds count too.
fn solving<'a>(name: &'a str, source: &str, input: &str) -> Contender<'a> {
    let workspace = Workspace::new(source);
    workspace.write("input", input);
    let solve = move || run(workspace.judge("run p").stdin(File::open(workspace.path("input")).unwrap()), 0);
    solve();
    Contender::new(name, solve)
}

pub fn knightl() {
    let fast = solving("fast", include_str!("../../solutions/knightl/fast.rs"), "150");
    compare(
        "knightl, n = 150",
        7,
        vec![fast, solving("rounds", include_str!("../../solutions/knightl/rounds.rs"), "150")],
    );
}
