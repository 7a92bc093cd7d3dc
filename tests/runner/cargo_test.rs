//! `judge libtest`, as cargo and cargo-nextest call it.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;

fn workspace() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/one", "1\n", "1\n")
        .case("p/deep/two", "2\n", "2\n")
        .write("cases/p/open.in", "");
    sandbox
        .write("solutions/p/good.sh", "cat")
        .write("solutions/p/bad.sh", "# judge: expect WA\necho 1");
    sandbox
}

#[test]
fn lists_a_test_for_each_case_and_one_for_a_variant_that_must_fail() {
    let sandbox = workspace();
    sandbox
        .judge("libtest --list --format terse")
        .assert()
        .success()
        .stdout("p::bad: test\np::good::deep/two: test\np::good::one: test\np::good::open: test\n");
    sandbox
        .judge("libtest --list --format terse --ignored")
        .assert()
        .success()
        .stdout("p::good::open: test\n");
}

#[test]
fn filters_choose_the_tests() {
    let sandbox = workspace();
    sandbox.judge("libtest").assert().success().stdout(contains("3 passed; 0 failed; 1 ignored"));
    sandbox
        .judge("libtest --exact p::good::one --nocapture")
        .assert()
        .success()
        .stdout(contains("1 passed"));
    sandbox.judge("libtest bad two").assert().success().stdout(contains("2 passed"));
    sandbox
        .judge("libtest --ignored")
        .assert()
        .success()
        .stdout(contains("0 passed; 0 failed; 1 ignored"));
}

#[test]
fn a_failure_prints_the_diff() {
    let sandbox = workspace();
    sandbox.write("cases/p/one.out", "7\n");
    sandbox.judge("libtest").assert().code(101).stdout(
        contains("expected 7, got 1")
            .and(contains("- 1 │ 7"))
            .and(contains("judge test p/good --case one")),
    );
}

#[test]
fn a_problem_in_error_is_a_failing_test() {
    let sandbox = workspace();
    sandbox
        .write("cases/p/problem.toml", "titel = 'x'")
        .judge("libtest")
        .assert()
        .code(101)
        .stdout(contains("did you mean `title`?"));
}
