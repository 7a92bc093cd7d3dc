//! The precompiled header and forked stress runs save time, and must change nothing else.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

/// Prints 2, and then whatever takes the place of `EXTRA`.
const TELLING: &str = r#"#include <bits/stdc++.h>
int main() { std::cout << std::vector<int>(2).size() EXTRA; }
"#;

/// The compiler behind a script that logs each command.
const LOGGING_COMPILER: &str = "echo \"$@\" >> \"$(dirname \"$0\")/log\"\nexec g++ \"$@\"";

fn precompiled_header(sandbox: &Sandbox) -> Option<PathBuf> {
    let entries = walkdir::WalkDir::new(sandbox.path("../cache")).into_iter().flatten();
    let is_stored = |path: &PathBuf| {
        path.ancestors().nth(2).is_some_and(|slot| slot.join("record.json").exists())
    };
    let mut paths = entries.map(walkdir::DirEntry::into_path);
    paths.find(|path| {
        path.extension().is_some_and(|extension| extension == "gch") && is_stored(path)
    })
}

pub fn the_precompiled_header_is_used_only_where_it_changes_nothing(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write_script("bin/c++", LOGGING_COMPILER);
    sandbox.write(
        "judge.toml",
        "[languages.cpp]\ncompile = '{root}/bin/c++ -std=c++11 {source} -o {binary}'",
    );
    let run = |solution: &str| {
        sandbox.write("solutions/p.cpp", solution).write("bin/log", "");
        let mut judge = sandbox.judge("run p");
        judge.env("JUDGE_CACHE_DIR", sandbox.path("../cache"));
        if precompiled_header(&sandbox).is_none() {
            judge.env_remove("JUDGE_NO_BACKGROUND");
        }
        (judge.assert(), sandbox.read("bin/log").contains("-include"))
    };
    let plain = TELLING.replace("EXTRA", "");
    let (first, is_precompiled) = run(&plain);
    first.stdout("2");
    assert!(!is_precompiled);
    // It is made at the lowest priority, beside the other tests.
    let started = Instant::now();
    while precompiled_header(&sandbox).is_none() {
        assert!(started.elapsed() < Duration::from_secs(280), "no header was precompiled");
        std::thread::sleep(Duration::from_millis(100));
    }

    sandbox.write("solutions/lib/start.h", "#pragma once\n#include <bits/stdc++.h>\n");
    let through_header = plain.replace("<bits/stdc++.h>", "\"start.h\"");
    let harmless = "/* a */ // b\n\n#pragma comment(linker, \"/STACK:9\")\n#include <vector>\n";
    for solution in [format!("{harmless}{plain}"), through_header] {
        let (ran, is_precompiled) = run(&solution);
        ran.stdout("2");
        assert!(is_precompiled, "{solution}");
    }

    let checked = format!(
        "#define _GLIBCXX_DEBUG\n{}",
        TELLING.replace("EXTRA", "<< std::vector<int>(1, 7)[1]")
    );
    run(&checked).0.failure().stderr(contains("out-of-bounds"));
    run("int main() { std::vector<int> v; }").0.failure();
    sandbox.write("solutions/lib/bits/stdc++.h", "#error the user's own");
    let (hidden, is_precompiled) = run(&plain);
    hidden.failure();
    assert!(!is_precompiled);
}

fn stressed(main: &str, brute: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("cases/p/input.spec", "n: 1..=100");
    sandbox.write("solutions/p/main.py", main).write("solutions/p/brute.py", brute);
    sandbox
}

pub fn each_forked_run_starts_afresh(_: &str) {
    let main = "import atexit, math, os, sys, threading
math.runs = getattr(math, 'runs', 0) + 1 + len(os.listdir())
open('litter', 'w')
is_forked = b'recvmsg' in open(f'/proc/{os.getppid()}/cmdline', 'rb').read()
with open(os.environ['PARENTS'], 'a') as log: print(is_forked, file=log)
out = open(1, 'w', closefd=False)
threading.Thread(target=lambda: out.write(sys.stdin.read())).start()
atexit.register(lambda: out.write(str(math.runs)))";
    let sandbox = stressed(main, "print(input())\nprint(1)");
    let mut judge = sandbox.judge("stress p/main --runs 30");
    judge.env("PARENTS", sandbox.path("parents")).assert().success();
    assert_eq!(sandbox.read("parents").matches("True").count(), 30);
}

pub fn a_forked_run_keeps_its_limits(_: &str) {
    for (mistake, verdict) in [
        ("while n > 50: pass", "TLE"),
        ("import time; time.sleep(30 * (n > 50))", "TLE"),
        ("a = b'x' * (n > 50) * 200_000_000", "MLE"),
        ("assert n <= 50", "RE"),
        ("n += n > 50", "WA"),
    ] {
        let sandbox = stressed(&format!("n = int(input())\n{mistake}\nprint(n)"), "print(input())");
        sandbox.write("cases/p/input.spec", "n: 50..=51");
        let mut judge = sandbox.judge("stress p/main --time-limit 0.4 --memory-limit 64 --seed 1");
        judge.assert().code(1).stdout(contains(format!("{verdict} on")));
        assert_eq!(sandbox.read("cases/p/stress-1.in"), "51\n");
    }
}

pub fn a_failure_that_only_a_fork_has_is_no_finding(_: &str) {
    let sandbox = stressed("import sys\nprint('_socket' in sys.modules)", "print(False)");
    sandbox.case("p/1", "1\n", "False");
    assert_ruled(&sandbox.cases("test p/main")[0], "AC", "");
    sandbox.judge("stress p/main --runs 10").assert().success();
}

pub fn a_failure_that_only_an_ordinary_run_has_is_found(_: &str) {
    let sandbox = stressed("import sys\nprint('_socket' in sys.modules)", "print(True)");
    sandbox.judge("stress p/main --runs 90 --seed 1").assert().code(1);
    assert_eq!(sandbox.read("cases/p/stress-1.in"), "1\n");
}
