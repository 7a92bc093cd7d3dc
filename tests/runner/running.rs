//! Limits, measurement, and programs that misbehave.

use std::io::Write;
use std::process::Stdio;

use predicates::str::contains;

use crate::common::running::wait_until;
use crate::common::{Sandbox, assert_each_ruled, assert_ruled, assert_stack_overflow};
use crate::fixtures::{field_of_each, obeying};

#[test]
fn large_streams_never_block_a_program() {
    let text = "0123456789abcde\n".repeat(10 << 16);
    let sandbox = Sandbox::with_puppet();
    sandbox
        .case("p/echo", format!("echo\n{text}"), &text)
        .case("p/stderr", "stderr-mb 10; say ok\n", "ok\n")
        .case("p/unread", format!("say ok\n{text}"), "ok\n");
    assert_eq!(sandbox.verdicts("test --time-limit 20"), ["p/main AC"]);
}

#[test]
fn endless_printing_is_stopped() {
    assert_ruled(&obeying("flood", "--time-limit 20"), "OLE", "output limit of 64 MB");
    assert_ruled(&obeying("say ok", "--output-limit 2B"), "OLE", "2 B");
    assert_ruled(&obeying("say ok", "--output-limit 3B"), "AC", "");
    assert_ruled(&obeying("flood-stderr", "--time-limit 200ms"), "TLE", "");
}

#[test]
fn a_timeout_says_busy_or_idle() {
    assert_ruled(&obeying("say ok; spin", "--time-limit 100ms"), "TLE", "busy");
    assert_ruled(&obeying("ignore-term; spin", "--time-limit 100ms"), "TLE", "busy");
    let idle = obeying("say ok; ignore-term; sleep", "--time-limit 100ms");
    assert_ruled(&idle, "TLE", "idle past the wall time limit of 1.2 s");
    assert_ruled(&obeying("sleep 150; say ok", "--time-limit 100ms"), "AC", "");
}

#[test]
fn a_child_counts_against_the_limits() {
    // The limit is so short that the child reaches it in time with a small share of a processor.
    assert_ruled(&obeying("daemon spin; sleep", "--time-limit 30ms"), "TLE", "busy");
    let two_children = "child touch-mb 40, sleep; child touch-mb 40, sleep; sleep";
    assert_ruled(&obeying(two_children, "--memory-limit 64 --time-limit 20"), "MLE", "");
}

#[test]
fn a_program_over_the_memory_limit_is_stopped() {
    let sandbox = Sandbox::with_puppet();
    let finished = sandbox.new_folder("finished");
    sandbox.case("p/1", format!("touch-mb 70; sleep; pid {finished}\n"), "");
    assert_ruled(&sandbox.cases("test --memory-limit 64 --time-limit 100")[0], "MLE", "");
    assert_eq!(sandbox.count_entries("finished"), 0);
}

#[test]
fn memory_is_what_was_touched() {
    assert_ruled(&obeying("touch-mb 70; say ok", "--memory-limit 64"), "MLE", "64 MB");
    assert_ruled(&obeying("touch-mb 50; say ok", "--memory-limit 64"), "AC", "");
    assert_ruled(&obeying("reserve-mb 1024; say ok", "--memory-limit 64"), "AC", "");
}

#[test]
fn a_tiny_program_after_a_huge_case_has_its_own_memory() {
    let huge = "x".repeat(1000) + "\n";
    let huge = huge.repeat(40_000);
    let sandbox = Sandbox::with_puppet();
    sandbox
        .case("p/1", "say ok\n", "ok\n")
        .case("p/2", format!("touch-mb 100; echo\n{huge}"), &huge)
        .case("p/3", "say ok\n", "ok\n");
    let cases = sandbox.cases("test --jobs 1 --any-order --time-limit 20");
    let [before, during, after] = [0, 1, 2].map(|at| cases[at]["memory_kb"].as_u64().unwrap());
    assert!(during > 100 << 10 && after.abs_diff(before) < 2 << 10, "{before}, {during}, {after}");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "recurse 1000000\n", "1000000\n");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    assert_stack_overflow(&obeying("recurse 1000000000000", "--memory-limit 64"));
}

#[test]
fn a_crash_is_named_even_after_the_right_output() {
    assert_ruled(&obeying("say ok; exit 3", ""), "RE", "exit code 3");
    assert_ruled(&obeying("say ok; abort", ""), "RE", "aborted");
    assert_ruled(&obeying("raise 11", ""), "RE", "segmentation fault");
    assert_ruled(&obeying("raise 8", ""), "RE", "division by zero");
    assert_ruled(&obeying("raise 9", ""), "RE", "killed");
    let panic = obeying("panic out of cheese", "");
    assert_ruled(&panic, "RE", "puppet.rs:");
    assert_ruled(&panic, "RE", "out of cheese");
}

#[test]
fn a_timeout_in_company_is_tried_again_alone() {
    let sandbox = Sandbox::with_puppet();
    let orders = format!("crowd {}; say ok\n", sandbox.new_folder("crowd"));
    sandbox.case("p/1", &orders, "ok\n").case("p/2", &orders, "ok\n");
    assert_eq!(sandbox.verdicts("test --jobs 2 --time-limit 1"), ["p/main AC"]);
    assert_eq!(sandbox.count_entries("crowd"), 2);
}

#[test]
fn cases_run_side_by_side_and_are_reported_in_order() {
    let sandbox = Sandbox::with_puppet();
    let finished = sandbox.new_folder("finished");
    // Each case waits for all later ones, so they pass only if they run at once.
    for (name, later_cases) in [("p/1", 2), ("p/2", 1), ("p/10", 0)] {
        let orders = format!("await-files {later_cases} {finished}; say ok; pid {finished}\n");
        sandbox.case(name, orders, "ok\n");
    }
    let cases = sandbox.cases("test --jobs 3 --time-limit 20");
    assert_eq!(field_of_each(&cases, "name"), ["1", "2", "10"]);
    assert_eq!(field_of_each(&cases, "verdict"), ["AC"; 3]);
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let sandbox = Sandbox::with_puppet();
    for name in 1..=6 {
        sandbox.case(&format!("p/{name}"), "list; write litter x; say ok\n", "ok\n");
    }
    assert_eq!(sandbox.verdicts("test --jobs 2"), ["p/main AC"]);
}

#[test]
fn a_problem_may_use_files() {
    let sandbox = Sandbox::with_puppet();
    sandbox.write(
        "cases/p/problem.toml",
        "input_file = 'orders.in'\noutput_file = 'a.out'\noutput_limit = '1MB'",
    );
    sandbox
        .case("p/1", "say noise; write a.out ok\r\n", "ok\n")
        .case("p/2", "say ok\n", "ok\n")
        .case("p/3", "write a.out no\n", "ok\n")
        .case("p/4", "flood-file a.out\n", "ok\n");
    let wanted = [("AC", ""), ("WA", "did not write a.out"), ("WA", "got no"), ("OLE", "")];
    assert_each_ruled(&sandbox.cases("test --jobs 1"), &wanted);
    sandbox.judge("run p").write_stdin("write a.out typed").assert().success().stdout("typed\n");
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_order() {
    let sandbox = Sandbox::with_puppet();
    let finished = sandbox.new_folder("finished");
    // Case 3 fails before case 2 does, and case 4 finishes only if it is not stopped.
    sandbox
        .case("p/1", "say ok\n", "ok\n")
        .case("p/2", format!("await-files 1 {finished}; say no\n"), "ok\n")
        .case("p/3", format!("pid {finished}; say no\n"), "ok\n")
        .case("p/4", format!("sleep; pid {finished}\n"), "ok\n");
    assert_eq!(sandbox.case_names("test --fail-fast --jobs 4 --time-limit 100"), ["1", "2"]);
    assert_eq!(sandbox.count_entries("finished"), 1);
}

#[test]
fn run_passes_everything_through() {
    let sandbox = Sandbox::with_puppet();
    sandbox
        .judge("run p")
        .write_stdin("say \x1b[1m; warn b; exit 7\n")
        .assert()
        .code(7)
        .stdout("\x1b[1m\n")
        .stderr(contains("b\n"));
    sandbox.judge("run p").write_stdin("abort\n").assert().code(134).stderr(contains("aborted"));
    sandbox
        .judge("run p --time-limit 0.1")
        .write_stdin("spin\n")
        .assert()
        .code(1)
        .stderr(contains("TLE"));
    sandbox
        .case("p/1", "\u{FEFF}say hi\r\n", "")
        .judge("run p --case 1")
        .assert()
        .success()
        .stdout("hi\n");
}

#[test]
fn run_waits_for_input_past_the_wall_time_limit() {
    let sandbox = Sandbox::with_puppet();
    let started = sandbox.new_folder("started");
    let mut run = sandbox.process("run p --time-limit 100ms");
    let mut run = run.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = run.stdin.take().unwrap();
    writeln!(keyboard, "pid {started}; want late; say ok").unwrap();
    wait_until("the program starts", || sandbox.count_entries("started") == 1);

    // A program that starts later under the same limit shows when the wall time limit has passed.
    assert_ruled(&obeying("sleep", "--time-limit 100ms"), "TLE", "idle");
    writeln!(keyboard, "late").unwrap();
    assert_eq!(run.wait_with_output().unwrap().stdout, b"ok\n");
}
