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

#[test]
fn every_flag_of_stable_libtest_is_accepted() {
    let sandbox = workspace();
    for flags in [
        "--no-capture",
        "--nocapture --show-output",
        "--quiet --format terse",
        "--test --bench",
        "--include-ignored --test-threads=1 --color never",
        "--skip open --skip two",
    ] {
        sandbox.judge(&format!("libtest {flags}")).assert().success().stdout(contains(" 0 failed"));
    }
    sandbox.judge("libtest --logfile log").assert().success();
    assert!(sandbox.read("log").contains("p::good::one"));
}
