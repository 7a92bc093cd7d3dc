//! Interactive problems. The interactor tells the solution its orders as the first line.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};

// A test gives a short limit only where it wants a program to run out of time.
const NO_HURRY: &str = "time_limit = 20";
const SHORT_TIME_LIMIT: &str = "time_limit = 0.2";
/// An interactor's allowance grows with the solution's limit.
const SHORT_LIMITS: &str = "time_limit = 0.2\nhelper_time_limit = 1";

/// A problem with `count` equal cases, in which both sides obey these orders.
fn talk(settings: &str, solution: &str, interactor: &str, count: usize) -> Sandbox {
    let sandbox = Sandbox::with_puppet();
    sandbox.puppet("cases/p/interactor").write("cases/p/problem.toml", settings);
    let input = format!("\nsay {}; {interactor}\n", solution.replace(';', "|"));
    for name in 0..count {
        sandbox.write(&format!("cases/p/{name}.in"), &input);
    }
    sandbox
}

fn judged(settings: &str, solution: &str, interactor: &str) -> Value {
    talk(settings, solution, interactor, 1).cases("test").remove(0)
}

#[track_caller]
fn rules(solution: &str, interactor: &str, verdict: &str, words: &str) {
    assert_ruled(&judged(NO_HURRY, solution, interactor), verdict, words);
}

#[test]
fn the_interactor_rules_on_a_solution_that_ends_well() {
    rules("say 1; want 2; say 3", "want 1; say 2; want 3; warn well done", "AC", "well done");
    rules("say 7", "want 1", "WA", "wanted 1");
    rules("", "want 1", "WA", "wanted 1");
    let kattis = |code| {
        let interactor = format!("want 1; feedback noted; exit {code}");
        judged("protocol = 'kattis'", "say 1", &interactor)
    };
    assert_ruled(&kattis(42), "AC", "noted");
    assert_ruled(&kattis(43), "WA", "noted");
    assert_ruled(&kattis(0), "JE", "");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    for aftermath in ["abort", "spin"] {
        // The solution reads the refusal and may well be dead before the interactor has exited.
        let solution = format!("say 7; read; {aftermath}");
        let sandbox = talk(NO_HURRY, &solution, "read; say -1; sleep 2; exit 1", 200);
        assert_each_ruled(&sandbox.cases("test --jobs 8"), &[("WA", ""); 200]);
    }
}

#[test]
fn a_solution_that_fails_first_is_blamed_for_that() {
    let cases = talk(NO_HURRY, "abort", "want 1", 200).cases("test --jobs 32");
    assert_each_ruled(&cases, &[("RE", "aborted"); 200]);
    rules("say 1; exit 3", "want 1", "RE", "exit code 3");
    assert_ruled(&judged(SHORT_TIME_LIMIT, "spin", "want 1"), "TLE", "busy");
    assert_ruled(&judged(SHORT_TIME_LIMIT, "say 1; spin", "want 1"), "TLE", "busy");
}

#[test]
fn a_side_that_closes_its_output_ends_the_others_input() {
    let sandbox = talk(NO_HURRY, "drain; say 1", "say 2; hang-up; want 1", 5);
    assert_each_ruled(&sandbox.cases("test --jobs 1"), &[("AC", ""); 5]);
    rules("drain; say 7", "hang-up; want 1", "WA", "wanted 1");
    rules("drain; abort", "hang-up; want 1", "RE", "aborted");
    rules("say 1; hang-up; want 2", "want 1; drain; say 2", "AC", "");
    rules("hang-up; read", "want 1", "WA", "wanted 1");
    rules("hang-up; read; abort", "want 1", "RE", "aborted");
}

#[test]
fn forgetting_to_flush_is_an_idle_timeout_with_a_hint() {
    let case = judged(SHORT_TIME_LIMIT, "read; say 1", "want 1");
    assert_ruled(&case, "TLE", "idle");
    assert_ruled(&case, "TLE", "flush");
}

#[test]
fn tiny_sleeps_between_lines_count_against_the_wall_limit() {
    let settings = "time_limit = 1\nhelper_time_limit = 20";
    assert_ruled(&judged(settings, "drizzle say 1", "drain"), "TLE", "idle");
}

#[test]
fn an_interactor_that_crashes_or_hangs_is_the_judges_error() {
    rules("read", "abort", "JE", "the interactor failed: aborted");
    // Only Linux tells a sleep from a wait.
    let verdict = if cfg!(all(target_os = "linux", not(judge_portable))) { "JE" } else { "TLE" };
    assert_ruled(&judged(SHORT_LIMITS, "read", "sleep"), verdict, "the interactor failed");
    assert_ruled(&judged(SHORT_LIMITS, "", "spin"), "JE", "the interactor failed");
}

#[test]
fn a_flood_in_the_dialogue_is_stopped() {
    assert_ruled(&judged("output_limit = '2MB'", "flood", "read; exit 1"), "OLE", "");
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
fn points_from_an_interactor_count_however_late_the_solution_ends() {
    let settings = "checker_points = 'fraction'";
    let giving = |points: &str| format!("read; warn points {points}; exit 7");
    for points in ["1", "points_info=1 well done"] {
        assert_ruled(&judged(settings, "say 1; sleep 200", &giving(points)), "AC", "");
    }
    assert_ruled(&judged(settings, "say 1; sleep 200", &giving("0.5")), "WA", "only 0.5 of 1");
    assert_ruled(&judged(settings, "say 1; drain; exit 3", &giving("1")), "RE", "");
    assert_ruled(&judged(settings, "say 1; drain; exit 3", &giving("0")), "WA", "only 0 of 1");
    assert_ruled(&judged(settings, "say 1", &giving("points_info=a/b")), "RAN", "no number");
}

#[test]
fn without_an_interactor_a_solution_is_compiled_and_only_transcripts_are_replayed() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "say ok\n", "ok\n").write("cases/p/problem.toml", "interactive = true\n");
    assert_ruled(&sandbox.cases("test")[0], "SKIP", "start an interactor");
    sandbox.judge("test").assert().code(2);

    sandbox.append_to("cases/p/problem.toml", "[group.'sample-*']\ntranscript = true");
    sandbox.case("p/sample-1", "say ok\n", "ok\n").case("p/sample-2", "say other\n", "ok\n");
    let wanted = [("SKIP", "start an interactor"), ("AC", ""), ("RAN", "start an interactor")];
    assert_each_ruled(&sandbox.cases("test"), &wanted);
    sandbox.write("solutions/p/broken.rs", "fn main( {");
    assert_eq!(sandbox.verdicts("test"), ["p/broken CE", "p/main RAN"]);
}
