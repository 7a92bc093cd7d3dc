//! `judge test --watch`. Each run prints one JSON document, so the tests wait for lines and never
//! for time.

use rustix::process::{Pid, test_kill_process};
use serde_json::Value;

use crate::common::Sandbox;
use crate::common::running::{Running, wait_until};
use crate::fixtures::field_of_each;

/// Each solution's verdict, with its cases in the order in which they ran.
fn next_run(judge: &mut Running) -> String {
    let document: Value = serde_json::from_str(&judge.next_line()).unwrap();
    let mut summaries = Vec::new();
    for result in document["results"].as_array().unwrap() {
        let variant = result["solution"].as_str().unwrap();
        let verdict = result["verdict"].as_str().unwrap();
        let cases = field_of_each(result["cases"].as_array().unwrap(), "name");
        summaries.push(format!("{variant} {verdict} {}", cases.join(",")));
    }
    summaries.join("; ")
}

/// Saves as many editors do, so that the judge never sees half a file.
fn save_by_renaming(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write("../draft", text);
    std::fs::rename(sandbox.path("../draft"), sandbox.path(path)).unwrap();
}

/// Lets a second watcher notice several changes in turn. However slow the machine, a watcher that
/// is already running has then had as many chances to look at its own files.
fn let_watchers_look() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "ok\n").write("solutions/p.sh", "echo ok");
    let mut judge = sandbox.start("test --watch --format json");
    assert_eq!(next_run(&mut judge), "main AC 1");
    for _ in 0..3 {
        save_by_renaming(&sandbox, "solutions/p.sh", "echo wrong");
        assert_eq!(next_run(&mut judge), "main WA 1");
        save_by_renaming(&sandbox, "solutions/p.sh", "echo ok");
        assert_eq!(next_run(&mut judge), "main AC 1");
    }
}

#[test]
fn it_follows_solutions_cases_and_settings_with_failures_first() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "a\n", "a\n").case("p/2", "b\n", "B\n").write("solutions/p/y.sh", "cat");
    let mut judge = sandbox.start("test --watch --format json");
    assert_eq!(next_run(&mut judge), "y WA 1,2");
    save_by_renaming(&sandbox, "solutions/p/x.sh", "tr b B");
    assert_eq!(next_run(&mut judge), "y WA 2,1; x AC 1,2");
    save_by_renaming(&sandbox, "cases/p/problem.toml", "ignore_case = true");
    assert_eq!(next_run(&mut judge), "y AC 2,1; x AC 1,2");
    save_by_renaming(&sandbox, "cases/p/1.out", "c");
    assert_eq!(next_run(&mut judge), "x WA 1,2; y WA 1,2");

    let settings = sandbox.read("judge.toml");
    save_by_renaming(&sandbox, "judge.toml", "[oops");
    judge.wait_for_note("not valid TOML");
    save_by_renaming(&sandbox, "judge.toml", &settings);
    assert_eq!(next_run(&mut judge), "x WA 1,2; y WA 1,2");
}

#[test]
fn it_follows_what_a_solution_includes_and_not_its_own_writes() {
    let sandbox = Sandbox::new();
    sandbox.judge("init").assert().success();
    sandbox.write("answer.txt", "6").write(
        "solutions/sum/parts/mod.rs",
        "pub const ANSWER: &str = include_str!(\"../../../answer.txt\");",
    );
    sandbox
        .write("solutions/sum/new.rs", "mod parts; fn main() { println!(\"{}\", parts::ANSWER) }");
    let mut judge = sandbox.start("test sum/new --case sample-1 --watch --format json");
    assert_eq!(next_run(&mut judge), "new AC sample-1");
    judge.wait_for_note("watching");
    assert!(sandbox.read("solutions/Cargo.toml").contains("sum-new"));
    sandbox.write("solutions/sum/.new.rs.swp", "").write("cases/sum/statement.md", "");
    // A run that any of those had caused would come first, and be AC.
    let_watchers_look();
    save_by_renaming(&sandbox, "answer.txt", "7");
    assert_eq!(next_run(&mut judge), "new WA sample-1");
}

#[test]
fn a_change_cancels_the_run_in_progress() {
    let sandbox = Sandbox::quick();
    let pid_file = sandbox.path("pid");
    sandbox
        .case("p/1", "", "ok\n")
        .write("solutions/p.sh", format!("echo $$ > '{}'; exec sleep 100", pid_file.display()));
    let mut judge = sandbox.start("test --watch --time-limit 100 --format json");
    wait_until("it starts", || pid_file.metadata().is_ok_and(|file| file.len() > 0));
    save_by_renaming(&sandbox, "solutions/p.sh", "echo ok");
    assert_eq!(next_run(&mut judge), "main AC 1");
    let pid = Pid::from_raw(sandbox.read("pid").trim().parse().unwrap()).unwrap();
    assert!(test_kill_process(pid).is_err(), "the cancelled program still runs");
}

#[test]
fn it_notices_the_first_solution_in_a_folder_that_was_empty() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "ok\n").case("q/1", "", "ok\n").write("solutions/p.sh", "echo ok");
    std::fs::create_dir(sandbox.path("solutions/q")).unwrap();
    let mut judge = sandbox.start("test --watch --format json");
    assert_eq!(next_run(&mut judge), "main AC 1");
    save_by_renaming(&sandbox, "solutions/q/new.sh", "echo wrong");
    assert_eq!(next_run(&mut judge), "main AC 1; new WA 1");
}

#[test]
fn it_follows_a_checkers_data_and_not_its_log() {
    let sandbox = Sandbox::quick();
    let dir = sandbox.path("cases/p").display().to_string();
    sandbox
        .case("p/1", "", "")
        .write("solutions/p.sh", "echo ok")
        .write("cases/p/data/word", "ok\n");
    let checker = format!("echo ran >> '{dir}/log'; cmp \"$2\" '{dir}/data/word'");
    sandbox.write("cases/p/checker.sh", checker);
    let mut judge = sandbox.start("test --watch --format json");
    // Only the second run shows that the log is the checker's own.
    assert_eq!([next_run(&mut judge), next_run(&mut judge)], ["main AC 1"; 2]);
    let_watchers_look();
    save_by_renaming(&sandbox, "cases/p/data/word", "other\n");
    assert_eq!(next_run(&mut judge), "main WA 1");
}
