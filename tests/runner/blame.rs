//! A verdict goes to whoever is at fault, and to nobody for what the user or the machine did.

use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::common::running::wait_until;
use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::obeying;

fn with_checker(script: &str) -> serde_json::Value {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "").write("solutions/p.sh", "").write("cases/p/checker.sh", script);
    sandbox.cases("test").remove(0)
}

#[test]
fn a_partial_score_is_no_ac_wherever_the_checker_says_it() {
    for script in [
        "echo debugging >&2; echo partially correct, half >&2",
        "printf debugging >&2; echo 'partially correct (5)' >&2",
        "echo debugging >&2; echo 'partially correct (5)'",
        "echo 'partially correct (5)' >&2; seq 20 >&2",
    ] {
        assert_ruled(&with_checker(script), "WA", "");
    }
}

#[test]
fn a_checker_that_rejects_only_in_words_is_in_error() {
    assert_ruled(&with_checker("echo wrong answer 3 is not 4 >&2"), "JE", "exit with code 1");
}

#[test]
fn a_checkers_message_may_sound_like_a_crash() {
    for words in ["row 1: Assertion is false", "query 2: runtime error: none", "it panicked at 3"] {
        assert_ruled(&with_checker(&format!("echo '{words}' >&2; exit 1")), "WA", words);
    }
}

fn interactive(settings: &str, solution: &str, interactor: &str) -> serde_json::Value {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "").write("cases/p/problem.toml", settings);
    sandbox.write("solutions/p.sh", solution).write("cases/p/interactor.sh", interactor);
    sandbox.cases("test").remove(0)
}

#[test]
fn an_interactor_that_dies_at_the_end_of_its_input_does_not_hide_the_solutions_failure() {
    let fragile = "read line || kill -ABRT $$";
    let crash = interactive("", "exit 9", fragile);
    assert_ruled(&crash, "RE", "exit code 9");
    assert_ruled(&crash, "RE", "after that, the interactor failed");
    assert_ruled(&interactive("time_limit = 0.1", "read line", fragile), "TLE", "flush");
    assert_ruled(&interactive("protocol = 'kattis'", "exit 9", fragile), "JE", "interactor");
    assert_ruled(&interactive("", "exit 0", fragile), "JE", "already ended");
}

#[test]
fn waiting_for_a_slow_interactor_is_not_idling() {
    // The wall limit is 1.2 s.
    let case = interactive("time_limit = 0.1", "read line", "sleep 2; echo go");
    assert_ruled(&case, "AC", "");
}

#[test]
fn an_interactor_that_sleeps_while_it_waits_is_not_blamed_for_a_stuck_solution() {
    let polling = "for turn in $(seq 900); do sleep 0.05; done";
    let with_watchdog = "sleep 50 & read line";
    for interactor in [polling, with_watchdog] {
        let case = interactive("time_limit = 0.1\nhelper_time_limit = 4", "read line", interactor);
        assert_ruled(&case, "TLE", "idle");
    }
}

#[test]
fn children_that_nobody_waits_for_count_against_the_time_limit() {
    let orders = "ignore-children;".to_owned() + &"child spin-cpu 150; await-children;".repeat(5);
    assert_ruled(&obeying(&(orders + "say ok"), "--time-limit 400ms"), "TLE", "busy");
}

#[test]
fn memory_is_watched_after_the_main_thread_has_ended() {
    let orders = "leave-main-thread sleep 50, touch-mb 100, sleep";
    assert_ruled(&obeying(orders, "--memory-limit 64 --time-limit 5"), "MLE", "");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it reads /proc")]
fn the_programs_pause_with_the_judge() {
    let sandbox = Sandbox::with_puppet();
    let pids = sandbox.new_folder("pids");
    sandbox.case("p/1", format!("pid {pids}; await-files 2 {pids}; say ok\n"), "ok\n");
    // The system suspends no process in a group that has no parent to resume it.
    let mut process = sandbox.process("test --time-limit 30");
    let mut judge = process.process_group(0).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the solution starts", || sandbox.count_entries("pids") == 1);
    let pid = sandbox.path("pids").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let is_stopped =
        |pid: &str| std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap().contains(") T ");

    kill_process(Pid::from_child(&judge), Signal::TSTP).unwrap();
    wait_until("the solution pauses", || is_stopped(&pid.to_string_lossy()));
    wait_until("the judge pauses", || is_stopped(&judge.id().to_string()));
    sandbox.write("pids/go", "");
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_judge_that_is_suspended_while_it_starts_its_workers_can_be_resumed() {
    let sandbox = Sandbox::with_puppet();
    for name in 0..16 {
        sandbox.case(&format!("p/{name}"), "say ok\n", "ok\n");
    }
    for _ in 0..10 {
        let mut process = sandbox.process("test --jobs 16 --time-limit 30");
        let mut judge = process.process_group(0).stdout(Stdio::null()).spawn().unwrap();
        // The moment that matters is brief, so the judge is suspended again and again.
        wait_until("the judge ends", || {
            for signal in [Signal::TSTP, Signal::CONT].repeat(20) {
                let _ = kill_process_group(Pid::from_child(&judge), signal);
                std::thread::sleep(Duration::from_micros(300));
            }
            judge.try_wait().unwrap().is_some()
        });
        assert!(judge.wait().unwrap().success());
    }
}

#[test]
fn sleeping_between_drops_of_output_is_idling() {
    // The threads make each look at the program so slow that a drop always arrives during it.
    assert_ruled(&obeying("sleeping-threads 300; drip", "--time-limit 1"), "TLE", "idle");
}

#[test]
fn a_low_hard_limit_on_the_stack_is_named() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "recurse 1000000\n", "1000000\n");
    let judge = sandbox.process("test");
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "ulimit -s 8192; exec \"$0\" test"]).arg(judge.get_program());
    shell.current_dir(sandbox.path("")).env("JUDGE_CACHE_DIR", sandbox.path("cache"));
    shell.assert().code(1).stdout(contains("8 MB").and(contains("ulimit")));
}

#[test]
fn a_compiler_that_finds_the_disk_full_is_the_judges_error() {
    let sandbox = Sandbox::workspace();
    let language = "[languages.full]\nextensions = ['f']\nrun = 'true'\n\
                    compile = 'dd if={source} of=/dev/full'";
    sandbox.case("p/1", "", "").write("judge.toml", language).write("solutions/p.f", "text");
    assert_ruled(&sandbox.json("test")["results"][0], "JE", "ran out of disk space");

    let quoting = language.replace("dd if={source} of=/dev/full", "cat {source} missing");
    sandbox.write("judge.toml", quoting).write("solutions/p.f", "No space left on device");
    assert_ruled(&sandbox.json("test")["results"][0], "CE", "");
}

#[test]
fn a_program_that_only_stands_for_a_missing_toolchain_is_skip() {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "").write("solutions/p.f", "text");
    let language = "[languages.absent]\nextensions = ['f']\nrun = 'true'\n\
                    compile = 'cat {root}/says.txt {source} missing'";
    sandbox.write("judge.toml", language);
    for (says, reason) in [
        ("Unable to locate a Java Runtime.", "install a JDK"),
        ("Python was not found; run without arguments to install", "Python is not installed"),
        ("xcode-select: note: No developer tools were found", "xcode-select --install"),
    ] {
        sandbox.write("says.txt", says).write("solutions/p.f", "text");
        assert_ruled(&sandbox.json("test")["results"][0], "SKIP", reason);

        sandbox.write("says.txt", "").write("solutions/p.f", says);
        assert_ruled(&sandbox.json("test")["results"][0], "CE", "");
    }
}

#[test]
fn a_reference_that_is_slow_only_beside_other_work_is_run_again_alone() {
    let sandbox = Sandbox::quick();
    let crowd = sandbox.new_folder("crowd");
    // Its first two runs meet and never end, as if the machine were too busy.
    let brute =
        format!("[ $(ls {crowd} | wc -l) -lt 2 ] && touch {crowd}/$$ && while :; do :; done; cat");
    sandbox.write("solutions/p/brute.sh", brute).write("solutions/p/main.sh", "echo 0");
    sandbox.write("cases/p/input.spec", "n: 1..=9");
    let document = sandbox.json("stress p/main --seed 1 --jobs 2 --time-limit 1");
    assert_eq!(document["verdict"], "WA", "{document}");
    assert_eq!(document["runs"], 1);
}

/// The brute force prints its number back, unless that is large.
fn with_brute_force() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "1\n", "1\n").write("cases/p/input.spec", "n: 1..=1000");
    sandbox.write("cases/p/problem.toml", "output_limit = '1KB'");
    sandbox.write("solutions/p/main.sh", "cat").age("solutions/p/main.sh");
    sandbox.write("solutions/p/brute.sh", "read n; [ $n -gt 99 ] && seq 9999; echo $n");
    sandbox
}

#[test]
fn the_brute_force_skips_a_generated_case_that_is_beyond_it() {
    let sandbox = with_brute_force();
    let note = contains("cases/p/max-1.skip makes brute.sh skip it");
    sandbox.judge("gen p --size max --seed 1 --save").assert().success().stderr(note);
    sandbox.judge("test p").assert().success().stdout(contains("1 skipped as too large"));
    assert_eq!(sandbox.case_verdicts("test p/main"), ["AC", "RAN"]);
    assert_eq!(sandbox.case_verdicts("test p/brute --case max-1"), ["OLE"]);
    sandbox.judge("libtest").assert().success();
    sandbox.judge("bench p --runs 3").assert().success().stdout(contains("it skips 1 case"));
    sandbox.judge("bundle p/brute").assert().code(1).stderr(contains("OLE on the case max-1"));
}

#[test]
fn a_brute_force_that_is_meant_to_fail_runs_the_case_that_is_beyond_it() {
    let sandbox = with_brute_force();
    let source = sandbox.read("solutions/p/brute.sh");
    sandbox.write("solutions/p/brute.sh", format!("# judge: expect OLE\n{source}"));
    sandbox.judge("gen p --size max --seed 1 --save").assert().success();
    sandbox.judge("test p").assert().success().stdout(contains("1 failed as expected"));
}

#[test]
fn a_main_solution_that_is_the_reference_is_spared_nothing() {
    let sandbox = with_brute_force();
    sandbox.write("solutions/p/main.sh", sandbox.read("solutions/p/brute.sh"));
    sandbox.append_to("cases/p/problem.toml", "\nreference = 'main'");
    sandbox.judge("gen p --size max --seed 1 --save").assert().success();
    assert_eq!(sandbox.verdicts("test p/main"), ["p/main OLE"]);
}

#[test]
fn bundle_takes_a_brute_force_or_a_wrong_variant_only_by_name() {
    let sandbox = with_brute_force();
    sandbox.write("solutions/p/wrong.sh", "# judge: expect WA\necho 0");
    sandbox.judge("bundle p").assert().success().stdout("cat");
    sandbox.judge("bundle").assert().success().stdout("cat");
    sandbox.delete("solutions/p/main.sh").delete("solutions/p/wrong.sh");
    sandbox.judge("bundle p").assert().code(2).stderr(contains("is a brute force"));
    sandbox.judge("bundle p/brute").assert().success();
}

#[test]
fn a_case_that_is_beyond_the_brute_force_is_judged_as_far_as_the_checker_can() {
    let sandbox = with_brute_force();
    sandbox.judge("gen p --size max --seed 1 --save").assert().success();
    for (checker, verdict) in [
        ("cmp $2 $3", "RAN"),
        ("[ -s $3 ] || exit 3; cmp $2 $3", "RAN"),
        ("cmp $1 $2", "AC"),
        ("[ $(cat $2) -lt 99 ]", "WA"),
        ("[ -s $3 ] || exit 3; [ $(cat $2) -lt 99 ]", "WA"),
    ] {
        sandbox.write("cases/p/checker.sh", checker);
        assert_eq!(sandbox.case_verdicts("test p/main"), ["AC", verdict], "{checker}");
    }
}
