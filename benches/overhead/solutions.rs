//! The speed of the solutions that ship. They are the user's, and are skipped if gone or broken.

use std::fs::{self, File};
use std::path::Path;

use crate::measure::{Contender, compare, run};
use crate::workspace::Workspace;

/// The binary that the judge builds from a file in solutions/, run alone.
fn solving(name: &'static str, file: &str, input: &str) -> Option<Contender<'static>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("solutions").join(file);
    let workspace = Workspace::new(&fs::read_to_string(path).ok()?);
    workspace.write("cases/p/1.in", input);
    if !workspace.judge("run p --case 1").output().unwrap().status.success() {
        return None;
    }
    let binary = workspace.binary();
    Some(Contender::new(name, move || {
        let input = File::open(workspace.path("cases/p/1.in")).unwrap();
        run(workspace.command(&binary, "").stdin(input), 0)
    }))
}

fn compare_or_skip(title: &str, rounds: usize, contenders: [Option<Contender>; 2]) {
    match contenders {
        [Some(first), Some(second)] => compare(title, rounds, vec![first, second]),
        _ => println!("{title}\n  skipped: a solution is gone, or fails"),
    }
}

pub fn knightl() {
    let fast = solving("fast", "knightl/fast.rs", "150");
    let rounds = solving("rounds", "knightl/rounds.rs", "150");
    compare_or_skip("knightl, n = 150", 7, [fast, rounds]);
}

pub fn large_tour() {
    let file = "knights-tour-large/linear.rs";
    let small = solving("300 × 333", file, "300 333 150 167");
    let large = solving("1000 × 1000", file, "1000 1000 499 500");
    compare_or_skip("knights-tour-large", 21, [small, large]);
}
