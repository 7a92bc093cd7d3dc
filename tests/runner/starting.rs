//! `judge init`, `new`, `add` and `completions`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;

#[test]
fn a_new_workspace_passes_judge_test_and_cargo_test_offline() {
    let sandbox = Sandbox::new();
    sandbox.judge("init").assert().success();
    assert_eq!(sandbox.verdicts("test"), ["sum/main AC"]);
    sandbox.judge("validate").assert().success();
    let cargo = |args: &[&str]| {
        assert_cmd::Command::new(env!("CARGO"))
            .args(args)
            .arg("--offline")
            .current_dir(sandbox.path(""))
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("CARGO_BIN_EXE_judge")
            .env("JUDGE", env!("CARGO_BIN_EXE_judge"))
            .env("JUDGE_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .assert()
            .success()
    };
    cargo(&["test"]).stdout(contains("sum::main::sample-1 ... ok"));
    sandbox.judge("new sum/other").assert().success();
    cargo(&["check", "--manifest-path", "solutions/Cargo.toml", "--bin", "sum-other"])
        .stderr(contains("unused variable: `a`").and(contains("generated 1 warning")));
}

#[test]
fn a_workspace_for_another_language_has_nothing_of_rust() {
    for (extension, verdict) in [("py", "AC"), ("c", "SKIP")] {
        let sandbox = Sandbox::new();
        sandbox.judge(&format!("init --lang {extension}")).assert().success();
        assert_eq!(sandbox.verdicts("test"), [format!("sum/main {verdict}")]);
        sandbox.judge("new p").assert().stdout(format!("made solutions/p/main.{extension}\n"));
        let rusts = ["Cargo.toml", "tests", "solutions/Cargo.toml", "solutions/_template.rs"];
        assert!(rusts.iter().all(|path| !sandbox.path(path).exists()));
    }
    let sandbox = Sandbox::new();
    sandbox.judge("init w --lang cobol").assert().code(2).stderr(contains("no language"));
    assert!(!sandbox.path("w").exists());
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox
        .write("w/Cargo.toml", "mine")
        .write("w/judge.toml", "# mine")
        .write("w/solutions/a.py", "");
    sandbox
        .judge("init w")
        .assert()
        .success()
        .stderr(contains("left as they were: Cargo.toml, judge.toml"));
    assert_eq!([sandbox.read("w/Cargo.toml"), sandbox.read("w/judge.toml")], ["mine", "# mine"]);
    assert!(!sandbox.path("w/tests").exists() && !sandbox.path("w/cases/sum").exists());
    sandbox.judge("init w").assert().success().stderr(contains("lacks nothing"));
    sandbox.judge("init w/judge.toml").assert().code(2).stderr(contains("is a file"));
}

#[test]
fn a_new_solution_is_skipped_until_it_is_edited_or_named() {
    let sandbox = Sandbox::quick();
    sandbox.write("solutions/_template.sh", "echo todo\n").case("p/1", "", "done\n");
    sandbox.judge("new p --lang sh").assert().success().stdout("made solutions/p/main.sh\n");
    assert_eq!(sandbox.verdicts("test"), ["p/main SKIP"]);
    assert_eq!(sandbox.verdicts("test p/main"), ["p/main WA"]);
    sandbox.write("solutions/p/main.sh", "echo done\n");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox.judge("new P/MAIN.sh").assert().code(2).stderr(contains("exists already"));
    assert_eq!(sandbox.read("solutions/p/main.sh"), "echo done\n");
}

#[test]
fn a_copy_leaves_its_originals_directives_behind() {
    let sandbox = Sandbox::quick();
    sandbox.write("solutions/abc-a/bad.sh", "# judge: expect WA\necho 1\n");
    sandbox.judge("new a/mended --from bad").assert().success();
    assert_eq!(sandbox.read("solutions/abc-a/mended.sh"), "echo 1\n");
    sandbox.judge("new a/other --from bad --lang py").assert().code(2);
}

#[test]
fn the_default_language_is_a_setting_and_a_name_is_no_path() {
    let sandbox = Sandbox::workspace();
    sandbox.write("judge.toml", "[defaults]\nlanguage = 'cpp'");
    sandbox.judge("new p").assert().stdout(contains("p/main.cpp"));
    let before = sandbox.all_paths();
    for name in ["../p", "p/../../q", "/p", "lib", "_p", "'a b'", "'p/*'", "p/q --lang cobol"] {
        sandbox.judge(&format!("new {name}")).assert().code(2);
    }
    assert_eq!(sandbox.all_paths(), before);
    sandbox.write("judge.toml", "[defaults]\nlanguage = 'cp'");
    sandbox.judge("list").assert().code(2).stderr(contains("judge.toml:2"));
}

#[test]
fn a_case_comes_from_stdin_or_files_with_its_answer_given_or_computed() {
    let sandbox = Sandbox::quick();
    sandbox
        .write("solutions/p/brute.sh", "read n; [ $n != 0 ] && echo $((n * 2))")
        .write("cases/p/input.spec", "n: 0..=9");
    sandbox
        .judge("add p")
        .write_stdin("\u{feff}4\r\n")
        .assert()
        .success()
        .stdout(contains("cases/p/custom-1.in and .out"));
    assert_eq!(sandbox.read("cases/p/custom-1.out"), "8\n");
    sandbox.write("in", "12\n").write("out", "24\n");
    sandbox
        .judge("add p --input in --answer out --name big")
        .assert()
        .success()
        .stderr(contains("n is 12, outside 0..=9"));
    sandbox.judge("add p --input out --name BIG").assert().code(2).stderr(contains("already"));
    sandbox
        .judge("add p")
        .write_stdin("0\n")
        .assert()
        .code(2)
        .stderr(contains("nothing was saved").and(contains("gets RE")));
    sandbox.judge("add p --name ../x").write_stdin("1\n").assert().code(2);
    sandbox.judge("add p").write_stdin("").assert().code(2).stderr(contains("empty"));
    assert_eq!(sandbox.case_names("test p"), ["big", "custom-1"]);
}

/// Prints what bash would offer for the last of the script's arguments.
const ASK_BASH: &str = r#"
    PATH=$(dirname "$0"):$PATH
    eval "$(judge completions bash)"
    COMP_WORDS=(judge "$@")
    COMP_CWORD=$#
    _clap_complete_judge judge "${COMP_WORDS[COMP_CWORD]}"
    echo "${COMPREPLY[*]}"
"#;

#[test]
fn bash_completes_commands_problems_variants_and_cases() {
    let sandbox = Sandbox::quick();
    sandbox
        .write("solutions/knight/fast.sh", "")
        .write("solutions/knight/slow.sh", "")
        .write("solutions/k $(x).sh", "")
        .case("knight/one", "", "");
    for (line, offered) in [
        ("val", "validate"),
        ("test k", "knight"),
        ("run knight/", "knight/fast knight/slow"),
        ("stress knight --against s", "slow"),
        ("test knight --case o", "one"),
    ] {
        assert_cmd::Command::new("bash")
            .args(["-c", ASK_BASH, env!("CARGO_BIN_EXE_judge")])
            .args(line.split(' '))
            .current_dir(sandbox.path(""))
            .assert()
            .stdout(format!("{offered}\n"));
    }
}

#[test]
fn init_writes_a_template_that_new_solutions_follow() {
    let sandbox = Sandbox::new();
    sandbox.judge("init --lang cpp").assert().success();
    sandbox.append_to("solutions/_template.cpp", "// mine\n").judge("new p").assert().success();
    let started = sandbox.read("solutions/p/main.cpp");
    assert!(started.contains("cin >> n") && started.ends_with("// mine\n"), "{started}");
}
