//! Nothing outlives a run: no process and no temporary file.
#![cfg(target_os = "linux")]

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::wait_until;

/// The solution starts a child and a daemon with a child of its own, and then obeys `then`.
fn family(then: &str) -> Sandbox {
    let sandbox = Sandbox::with_puppet();
    std::fs::create_dir(sandbox.path("pids")).unwrap();
    let pid = format!("pid {}", sandbox.path("pids").display());
    let all_there = format!("await-files 4 {}", sandbox.path("pids").display());
    sandbox.case("p/1", format!("write litter x; child {pid}, sleep; daemon {pid}, ignore-term, sleep; daemon daemon {pid}; {pid}; {all_there}; {then}\n"), "ok\n");
    sandbox
}

fn leftovers(sandbox: &Sandbox) -> Vec<std::path::PathBuf> {
    let pids: Vec<_> = sandbox
        .path("pids")
        .read_dir()
        .unwrap()
        .map(|entry| Path::new("/proc").join(entry.unwrap().file_name()))
        .collect();
    assert_eq!(pids.len(), 4);
    let files = sandbox.path("../tmp").read_dir().unwrap().map(|entry| entry.unwrap().path());
    pids.into_iter().filter(|process| process.exists()).chain(files).collect()
}

#[test]
fn a_program_is_judged_on_its_own_exit_and_its_children_go() {
    for (then, verdict) in
        [("say ok", "AC"), ("spin", "TLE"), ("abort", "RE"), ("kill-parent; sleep", "JE")]
    {
        let sandbox = family(then);
        assert_ruled(&sandbox.cases("test --time-limit 1")[0], verdict, "");
        assert_eq!(leftovers(&sandbox), [] as [&Path; 0], "{then}");
    }
}

#[test]
fn a_signal_to_the_judge_leaves_nothing() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let sandbox = family("sleep");
        let judge =
            sandbox.process("test --time-limit 100").stdout(Stdio::piped()).spawn().unwrap();
        wait_until("the programs start", || sandbox.path("pids").read_dir().unwrap().count() == 4);
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let mut judge = judge;
        assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
        if signal == Signal::KILL {
            wait_until("the keeper cleans up", || leftovers(&sandbox).is_empty());
        }
        assert_eq!(leftovers(&sandbox), [] as [&Path; 0]);
        assert_eq!(std::io::read_to_string(judge.stdout.take().unwrap()).unwrap(), "");
    }
}

#[test]
fn a_closed_stdout_ends_the_judge_quietly() {
    let sandbox = family("say ok");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.process("test").stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(leftovers(&sandbox), [] as [&Path; 0]);
}

#[test]
fn the_next_case_runs_after_one_has_killed_its_keeper() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "kill-parent; sleep\n", "").case("p/2", "say ok\n", "ok\n");
    assert_ruled(&sandbox.cases("test --jobs 1")[1], "AC", "");
}
