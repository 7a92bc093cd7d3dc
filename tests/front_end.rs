//! A front end of its own, which calls the library's commands in this process.

mod common;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Mutex;

use judge::Cancel;
use judge::commands::{Context, test};
use judge::events::{Event, Events};
use judge::model::Verdict;
use judge::outcome::Outcome;

use common::Sandbox;
use common::trials::{self, trial};

fn main() -> ExitCode {
    judge::main_of(run_trials)
}

fn run_trials() -> ExitCode {
    // The tests must not fill the user's own cache, and only a parent can safely set a variable.
    let cache = env!("CARGO_TARGET_TMPDIR");
    if !env::var("JUDGE_CACHE_DIR").is_ok_and(|dir| dir == cache) {
        let mut again = Command::new(env::current_exe().unwrap());
        let status = again.args(env::args_os().skip(1)).env("JUDGE_CACHE_DIR", cache).status();
        return if status.unwrap().success() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    trials::run(vec![
        trial("a_command_works_in_the_folder_of_its_context".into(), it_works_in_its_own_folder),
        trial("cancelling_ends_a_command".into(), cancelling_ends_it),
    ])
}

fn workspace(solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let shell = "[languages.shell]\nextensions = ['sh']\nrun = 'sh {source}'";
    sandbox.write("judge.toml", shell).write("solutions/p/main.sh", solution);
    sandbox.case("p/1", "0\n", "ok\n").case("p/2", "50\n", "ok\n");
    sandbox.write("cases/p/problem.toml", "time_limit = 60");
    sandbox
}

/// Gives each case's verdict, and whether the run ended as cancelled.
fn judge(dir: &Path, options: test::Options, cancels_after_a_case: bool) -> (Vec<Verdict>, bool) {
    let (cancel, seen) = (Cancel::default(), Mutex::new((Vec::new(), false)));
    let read = |event: Event| match event {
        Event::Case(_, case) => {
            seen.lock().unwrap().0.push(case.verdict);
            if cancels_after_a_case {
                cancel.set();
            }
        }
        Event::Done { outcome, .. } => {
            seen.lock().unwrap().1 = matches!(outcome, Outcome::Cancelled)
        }
        _ => {}
    };
    let options = test::Options { jobs: 2, ..options };
    let context = Context { dir, cancel: cancel.clone(), events: Events::to(&read) };
    context.run(|context| test::test(&options, context));
    seen.into_inner().unwrap()
}

fn it_works_in_its_own_folder() {
    for (solution, verdict) in [("echo ok", Verdict::Ac), ("echo no", Verdict::Wa)] {
        let sandbox = workspace(solution);
        sandbox.case("q/1", "", "").write("solutions/q.sh", "exit 1");
        let named = test::Options { targets: vec!["main.sh".to_owned()], ..Default::default() };
        let command = test::Options {
            command: Some("sh main.sh".to_owned()),
            cases_dir: Some("../../cases/p".into()),
            ..Default::default()
        };
        for options in [test::Options::default(), named, command] {
            let judged = judge(&sandbox.path("solutions/p"), options, false);
            assert_eq!(judged, (vec![verdict; 2], false));
        }
    }
}

fn cancelling_ends_it() {
    let sandbox = workspace("read seconds; sleep $seconds; echo ok");
    assert_eq!(judge(&sandbox.path(""), test::Options::default(), true), (vec![Verdict::Ac], true));
}
