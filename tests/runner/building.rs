//! Compiling, the cache, and solutions/Cargo.toml.

use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::SUM;

#[test]
fn a_broken_solution_is_ce_and_never_its_old_binary() {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("p/1", "1 2\n", "3\n")
        .write("solutions/p/a.rs", SUM)
        .write("solutions/p/b c.rs", SUM)
        .judge("test")
        .assert()
        .success();
    sandbox.write("solutions/p/a.rs", SUM.replace("println", "printl"));
    assert_eq!(sandbox.verdicts("test"), ["p/a CE", "p/b c AC"]);
    let result = &sandbox.json("test p/a")["results"][0];
    assert_ruled(result, "CE", "--> solutions/p/a.rs:3");
    assert_eq!(result["cases"], serde_json::json!([]));
    sandbox.judge("test p/a --color always").assert().code(1).stdout(contains("merror\x1b["));
    sandbox.judge("run p/a").assert().code(1).stderr(contains("printl"));
}

#[test]
fn all_that_a_solution_reads_is_watched() {
    let sandbox = Sandbox::workspace();
    let main = r#"mod part; fn main() { println!("{} {} {}", part::N, include_str!("a b.txt"), option_env!("MOOD").unwrap_or("-")); }"#;
    sandbox
        .write("solutions/p/main.rs", main)
        .write("solutions/p/part.rs", "pub const N: u8 = 1;")
        .write("solutions/p/a b.txt", "x");
    sandbox.judge("run p").assert().stdout("1 x -\n");
    sandbox
        .write("solutions/p/part.rs", "pub const N: u8 = 2;")
        .age("solutions/p/part.rs")
        .judge("run p")
        .assert()
        .stdout("2 x -\n");
    sandbox.write("solutions/p/a b.txt", "y").judge("run p").assert().stdout("2 y -\n");
    sandbox.judge("run p").env("MOOD", "glad").assert().stdout("2 y glad\n");
}

#[test]
fn judges_side_by_side_compile_once_and_build_time_never_counts() {
    let sandbox = Sandbox::workspace();
    let compile = format!(
        "['sh', '-c', 'sleep 1.5; echo >> {}; cp $0 $1', '{{source}}', '{{binary}}']",
        sandbox.path("log").display()
    );
    sandbox.write(
        "judge.toml",
        format!(
            "[languages.slow]\nextensions = ['slow']\ncompile = {compile}\nrun = 'sh {{binary}}'"
        ),
    );
    sandbox.case("p/1", "", "1\n").write("solutions/p.slow", "echo 1");
    let judges: Vec<_> = (0..6)
        .map(|_| sandbox.process("test --time-limit 100ms").stdout(Stdio::null()).spawn().unwrap())
        .collect();
    assert!(judges.into_iter().all(|mut judge| judge.wait().unwrap().success()));
    sandbox.judge("test").assert().success();
    assert_eq!(sandbox.read("log"), "\n");
}

#[test]
fn debug_turns_a_silent_overflow_into_a_line() {
    let sandbox = Sandbox::workspace();
    let source = "fn main() {\n    let n: i32 = std::hint::black_box(i32::MAX);\n    println!(\"{} {}\", cfg!(ONLINE_JUDGE), n + 1);\n}";
    sandbox
        .case("p/1", "", "true -2147483648\n")
        .write("solutions/p.rs", source)
        .judge("test")
        .assert()
        .success();
    assert_ruled(
        &sandbox.cases("test --debug")[0],
        "RE",
        "solutions/p.rs:3:43: attempt to add with overflow",
    );
    sandbox
        .write("solutions/p.rs", source.replace("n + 1", "n"))
        .judge("run p --debug")
        .assert()
        .stdout(contains("false"));
}

#[test]
fn a_missing_toolchain_is_skip() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("judge.toml", "[languages.c]\ncompile = 'no-such-cc {source}'")
        .case("p/1", "", "")
        .write("solutions/p.c", "");
    assert_ruled(&sandbox.json("test")["results"][0], "SKIP", "`no-such-cc` is not installed");
}

#[test]
fn a_language_may_have_more_time() {
    let sandbox = Sandbox::with_puppet();
    sandbox
        .write("judge.toml", sandbox.read("judge.toml") + "time_factor = 3")
        .case("p/1", "spin\n", "");
    assert_ruled(&sandbox.cases("test --time-limit 50ms")[0], "TLE", "150 ms");
}

#[test]
fn the_manifest_lists_every_rust_solution_and_keeps_the_rest() {
    let sandbox = Sandbox::workspace();
    let own = "# mine\n[package]\nname = \"s\"\nedition = \"2024\"\n\n[[bin]]\nname = \"tool\"\npath = \"_tool.rs\"\n\n[[bin]]\nname = \"gone\"\npath = \"gone.rs\"\n\n[workspace]\n";
    let needs_2024 = "fn main() { if let Some(n) = Some(3) && n > 0 { println!(\"{n}\") } }";
    sandbox
        .write("solutions/Cargo.toml", own)
        .write("solutions/_tool.rs", "fn main() {}")
        .write("solutions/a/b-c.rs", SUM)
        .write("solutions/a-b/c.rs", needs_2024);
    sandbox.case("a-b/1", "", "3\n").judge("libtest --list").assert().success();
    assert_eq!(sandbox.read("solutions/Cargo.toml"), own);

    sandbox.judge("test a-b").assert().success();
    let manifest = sandbox.read("solutions/Cargo.toml");
    assert!(
        manifest.starts_with("# mine\n")
            && manifest.contains("_tool.rs")
            && !manifest.contains("gone"),
        "{manifest}"
    );
    let mut cargo = assert_cmd::Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--offline", "--bin", "a-b-c-2"])
        .current_dir(sandbox.path("solutions"))
        .assert()
        .success()
        .stdout("3\n");

    let broken = format!("{own}[oops");
    sandbox
        .write("solutions/Cargo.toml", &broken)
        .write("solutions/a-b/c.rs", format!("{needs_2024}\n"));
    sandbox
        .judge("test a-b")
        .assert()
        .success()
        .stderr(contains("not valid TOML").and(contains("Cargo.toml")));
    assert_eq!(sandbox.read("solutions/Cargo.toml"), broken);
}
