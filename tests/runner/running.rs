//! Limits, measurement, and programs that misbehave.

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::obeying;

#[test]
fn large_streams_never_block_a_program() {
    let text = "0123456789abcde\n".repeat(10 << 16);
    let sandbox = Sandbox::with_puppet();
    sandbox
        .case("p/echo", format!("echo\n{text}"), &text)
        .case("p/stderr", "stderr-mb 10; say ok\n", "ok\n")
        .case("p/unread", format!("say ok\n{text}"), "ok\n");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
}

#[test]
fn endless_printing_is_stopped() {
    assert_ruled(&obeying("flood", ""), "OLE", "output limit of 64 MB");
    assert_ruled(&obeying("say ok", "--output-limit 2B"), "OLE", "2 B");
    assert_ruled(&obeying("say ok", "--output-limit 3B"), "AC", "");
    assert_ruled(&obeying("flood-stderr", "--time-limit 200ms"), "TLE", "");
}

#[test]
fn a_timeout_says_busy_or_idle() {
    assert_ruled(&obeying("say ok; spin", "--time-limit 100ms"), "TLE", "busy");
    assert_ruled(&obeying("ignore-term; spin", "--time-limit 100ms"), "TLE", "busy");
    assert_ruled(
        &obeying("say ok; ignore-term; sleep", "--time-limit 100ms"),
        "TLE",
        "idle past the wall time limit of 1.2 s",
    );
    assert_ruled(&obeying("sleep 300; say ok", "--time-limit 100ms"), "AC", "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux watches a running program")]
fn a_child_counts_against_the_limits() {
    assert_ruled(&obeying("daemon spin; sleep", "--time-limit 100ms"), "TLE", "busy");
    assert_ruled(
        &obeying("child touch-mb 40, sleep; child touch-mb 40, sleep; sleep", "--memory-limit 64"),
        "MLE",
        "",
    );
}

#[test]
fn memory_is_what_was_touched() {
    assert_ruled(&obeying("touch-mb 70; say ok", "--memory-limit 64"), "MLE", "64 MB");
    assert_ruled(&obeying("touch-mb 50; say ok", "--memory-limit 64"), "AC", "");
    assert_ruled(&obeying("reserve-mb 1024; say ok", "--memory-limit 64"), "AC", "");
    let runaway = obeying(&"touch-mb 10; sleep 10;".repeat(200), "--memory-limit 64");
    assert_ruled(&runaway, "MLE", "");
    assert!(
        !cfg!(target_os = "linux") || runaway["memory_kb"].as_u64().unwrap() < 1 << 20,
        "{runaway}"
    );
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
    let memory: Vec<_> = sandbox
        .cases("test --jobs 1 --any-order")
        .iter()
        .map(|case| case["memory_kb"].as_u64().unwrap())
        .collect();
    assert!(memory[1] > 100 << 10 && memory[2].abs_diff(memory[0]) < 2 << 10, "{memory:?}");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    assert_eq!(
        Sandbox::with_puppet().case("p/1", "recurse 1000000\n", "1000000\n").verdicts("test"),
        ["p/main AC"]
    );
    let endless = obeying("recurse 1000000000000", "--memory-limit 64");
    assert_ruled(&endless, if endless["verdict"] == "RE" { "RE" } else { "MLE" }, "stack overflow");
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
    let orders = format!("crowd {}; say ok\n", sandbox.path("crowd").display());
    std::fs::create_dir(sandbox.path("crowd")).unwrap();
    sandbox.case("p/1", &orders, "ok\n").case("p/2", &orders, "ok\n");
    assert_eq!(sandbox.verdicts("test --jobs 2 --time-limit 1"), ["p/main AC"]);
    assert_eq!(sandbox.path("crowd").read_dir().unwrap().count(), 2);
}

#[test]
fn cases_run_side_by_side_and_are_reported_in_order() {
    let sandbox = Sandbox::with_puppet();
    let meeting = sandbox.path("meeting");
    std::fs::create_dir(&meeting).unwrap();
    for (name, delay) in [("1", 200), ("2", 100), ("10", 0)] {
        sandbox.case(
            &format!("p/{name}"),
            format!("pid {0}; await-files 3 {0}; sleep {delay}; say ok\n", meeting.display()),
            "ok\n",
        );
    }
    assert_eq!(sandbox.case_names("test --jobs 3"), ["1", "2", "10"]);
    assert_eq!(meeting.read_dir().unwrap().count(), 3);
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
    let cases = sandbox.cases("test --jobs 1");
    for (case, (verdict, words)) in
        cases.iter().zip([("AC", ""), ("WA", "did not write a.out"), ("WA", "got no"), ("OLE", "")])
    {
        assert_ruled(case, verdict, words);
    }
    sandbox.judge("run p").write_stdin("write a.out typed").assert().success().stdout("typed\n");
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_order() {
    let sandbox = Sandbox::with_puppet();
    sandbox
        .case("p/1", "say ok\n", "ok\n")
        .case("p/2", "sleep 100; say no\n", "ok\n")
        .case("p/3", "say no\n", "ok\n")
        .case("p/4", "sleep\n", "ok\n");
    assert_eq!(sandbox.case_names("test --fail-fast --jobs 4 --time-limit 100"), ["1", "2"]);
}

#[test]
fn run_passes_everything_through_and_waits_for_input() {
    use std::io::Write;
    use std::process::Stdio;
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

    let mut typing = sandbox
        .process("run p --time-limit 50ms")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1400));
    typing.stdin.take().unwrap().write_all(b"say late\n").unwrap();
    assert_eq!(typing.wait_with_output().unwrap().stdout, b"late\n");
}
