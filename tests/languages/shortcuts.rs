//! The precompiled header saves time, and must change nothing else.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use predicates::str::contains;

use crate::common::Sandbox;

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
        "[languages.cpp]\ncompile = '{root}/bin/c++ -std=c++11 -O2 {source} -o {binary}'",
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

    // A proof has none of the user's flags, and one header serves both.
    sandbox.write("judge.toml", sandbox.read("judge.toml") + "\nflags = '-DLOCAL'");
    assert!(run(&plain).1);
    sandbox.write("bin/log", "");
    sandbox.judge("bundle p").env("JUDGE_CACHE_DIR", sandbox.path("../cache")).assert().success();
    let log = sandbox.read("bin/log");
    assert!(log.contains("-include") && !log.contains("LOCAL"), "{log}");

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
