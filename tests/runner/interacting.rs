//! Interactive problems. The interactor tells the solution its orders as the first line.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

fn talk(settings: &str, solution: &str, interactor: &str, repeats: usize) -> Sandbox {
    let sandbox = Sandbox::with_puppet();
    sandbox.puppet("cases/p/interactor").write("cases/p/problem.toml", settings);
    for name in 0..repeats {
        sandbox.write(
            &format!("cases/p/{name}.in"),
            format!("\nsay {}; {interactor}\n", solution.replace(';', "|")),
        );
    }
    sandbox
}

#[track_caller]
fn rules(solution: &str, interactor: &str, verdict: &str, words: &str) {
    assert_ruled(
        &talk("time_limit = 0.2\nhelper_time_limit = 1", solution, interactor, 1).cases("test")[0],
        verdict,
        words,
    );
}

#[test]
fn the_interactor_rules_on_a_solution_that_ends_well() {
    rules("say 1; want 2; say 3", "want 1; say 2; want 3; warn well done", "AC", "well done");
    rules("say 7", "want 1", "WA", "wanted 1");
    rules("", "want 1", "WA", "wanted 1");
    let kattis = |code| {
        talk("protocol = 'kattis'", "say 1", &format!("want 1; feedback noted; exit {code}"), 1)
            .cases("test")
            .remove(0)
    };
    assert_ruled(&kattis(42), "AC", "noted");
    assert_ruled(&kattis(43), "WA", "noted");
    assert_ruled(&kattis(0), "JE", "");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for aftermath in ["abort", "spin"] {
        // The solution reads the refusal and may well be dead before the interactor has exited.
        let sandbox =
            talk("", &format!("say 7; read; {aftermath}"), "read; say -1; sleep 2; exit 1", 200);
        let cases = sandbox.cases("test --jobs 8");
        assert_eq!(cases.len(), 200);
        cases.iter().for_each(|case| assert_ruled(case, "WA", ""));
    }
}

#[test]
fn a_solution_that_fails_first_is_blamed_for_that() {
    talk("", "abort", "want 1", 200)
        .cases("test --jobs 32")
        .iter()
        .for_each(|case| assert_ruled(case, "RE", "aborted"));
    rules("spin", "want 1", "TLE", "busy");
    rules("say 1; exit 3", "want 1", "RE", "exit code 3");
    rules("say 1; spin", "want 1", "TLE", "busy");
}

#[test]
fn forgetting_to_flush_is_an_idle_timeout_with_a_hint() {
    rules("read; say 1", "want 1", "TLE", "idle");
    rules("read; say 1", "want 1", "TLE", "flush");
}

#[test]
fn an_interactor_that_crashes_or_hangs_is_the_judges_error() {
    rules("read", "abort", "JE", "the interactor failed: aborted");
    rules("read", "sleep", "JE", "the interactor failed");
    rules("", "spin", "JE", "the interactor failed");
}

#[test]
fn a_flood_in_the_dialogue_is_stopped() {
    assert_ruled(
        &talk("output_limit = '2MB'", "flood", "read; exit 1", 1).cases("test")[0],
        "OLE",
        "",
    );
}

#[test]
fn a_checker_is_given_the_interactors_log() {
    let sandbox = talk("", "", "log three questions", 1);
    sandbox.write("cases/p/checker.sh", "cat \"$2\" >&2; exit 1");
    assert_ruled(&sandbox.cases("test")[0], "WA", "three questions");
}

#[test]
fn a_failure_shows_who_said_what() {
    let sandbox = talk("", "say guess; read", "read; say cold; exit 1", 1);
    sandbox
        .judge("test")
        .assert()
        .code(1)
        .stdout(contains("solution > guess").and(contains("interactor < cold")));
}

#[test]
fn without_an_interactor_nothing_is_judged() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "say ok\n", "ok\n").write("cases/p/problem.toml", "interactive = true");
    assert_ruled(&sandbox.cases("test")[0], "SKIP", "no interactor");
    sandbox.judge("test").assert().code(2);
}
