//! knights-tour-large/linear under its checker, which follows every tour and knows where none exists.

use crate::common::{Sandbox, repository};

fn assert_solves(inputs: impl Iterator<Item = [usize; 4]>) {
    let sandbox = Sandbox::workspace();
    for file in [
        "cases/knights-tour/checker.rs",
        "cases/knights-tour-large/checker.rs",
        "solutions/knights-tour-large/linear.rs",
    ] {
        sandbox.write(file, std::fs::read(repository(file)).unwrap());
    }
    let count = inputs
        .map(|[m, n, r, c]| {
            sandbox.write(
                &format!("cases/knights-tour-large/{m}x{n}-{r}-{c}.in"),
                format!("{m} {n} {r} {c}\n"),
            )
        })
        .count();
    sandbox
        .judge("test --fail-fast --time-limit 30")
        .assert()
        .success()
        .stdout(predicates::str::contains(format!("{count}/{count}")));
}

#[test]
fn every_start_on_every_board_up_to_12_by_12() {
    let boards = (1..=12).flat_map(|m| (1..=12).map(move |n| (m, n)));
    assert_solves(
        boards.flat_map(|(m, n)| (0..m * n).map(move |square| [m, n, square / n, square % n])),
    );
}

#[test]
fn seeded_larger_boards() {
    let mut random = fastrand::Rng::with_seed(2664);
    assert_solves((0..400).map(|at| {
        let (m, n) =
            (if at % 2 == 0 { random.usize(3..=6) } else { random.usize(7..=80) }, 13 + at);
        let (r, c) = (random.usize(..m), random.usize(..n));
        if random.bool() { [m, n, r, c] } else { [n, m, c, r] }
    }));
}
