//! Cases as people really have them.

use std::os::unix::fs::symlink;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

const JUDGE_CAT: &str = "test --command cat --cases dir";

#[test]
fn every_layout_is_judged_as_it_lies() {
    for (input, expected, name) in [
        ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
        ("data/secret/g/1.in", "data/secret/g/1.ans", "data/secret/g/1"),
        ("input/input00.txt", "output/output00.txt", "00"),
        ("in/random_01.txt", "out/random_01.txt", "random_01"),
        ("A/in/max", "A/out/max", "A/max"),
        ("in/a.in", "out/a.out", "a"),
        ("I.1", "O.1", "1"),
        ("in1.txt", "ans1.txt", "1"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("input.txt", "output.txt", "input"),
        ("BIG.IN", "big.Out", "BIG"),
        ("petit café.in.txt", "petit café.out.txt", "petit café"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("dir/{input}"), "1\n").write(&format!("dir/{expected}"), "2\n");
        let cases = sandbox.cases(JUDGE_CAT);
        assert_eq!((cases.len(), cases[0]["name"].as_str()), (1, Some(name)));
        assert_ruled(&cases[0], "WA", "expected 2, got 1");
    }
}

#[test]
fn files_from_windows_read_as_clean_ones_and_stay_untouched() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sandbox = Sandbox::new();
    let forms = [
        b"\xEF\xBB\xBFa\nb\n".to_vec(),
        b"a\r\nb\r\n".to_vec(),
        b"a\nb".to_vec(),
        utf16("\u{FEFF}a\r\nb\r\n"),
    ];
    for (number, form) in forms.iter().enumerate() {
        sandbox
            .write(&format!("dir/input-{number}.in"), form)
            .write(&format!("dir/input-{number}.out"), "a\nb\n");
        sandbox
            .write(&format!("dir/answer-{number}.in"), "a\nb\n")
            .write(&format!("dir/answer-{number}.out"), form);
    }
    sandbox.write("dir/Problem.TOML", "\u{FEFF}[group.'input-*']\r\ncompare = 'Exact'\r\n");
    sandbox.judge(JUDGE_CAT).assert().success().stdout(contains("8/8")).stderr("");
    assert_eq!(std::fs::read(sandbox.path("dir/input-3.in")).unwrap(), forms[3]);
}

#[test]
fn litter_is_passed_over_and_unknown_files_are_named() {
    let sandbox = Sandbox::new();
    for name in [
        "1.in",
        "1.out",
        ".DS_Store",
        "._1.in",
        "__MACOSX/2.out",
        "1.in~",
        "#1.in#",
        "1.out.bak",
        ".1.in.swp",
        "statement.md",
    ] {
        sandbox.write(&format!("dir/{name}"), "1\n");
    }
    symlink("nowhere", sandbox.path("dir/.#1.in")).unwrap();
    sandbox.judge(JUDGE_CAT).assert().success().stdout(contains("1/1")).stderr("");
    sandbox
        .write("dir/2.inp", "")
        .judge(JUDGE_CAT)
        .assert()
        .success()
        .stderr(contains("not taken as cases: 2.inp"));
}

#[test]
fn a_case_that_cannot_be_told_is_named() {
    let one_case = || {
        let sandbox = Sandbox::new();
        sandbox.write("dir/1.in", "1\n").write("dir/1.out", "1\n");
        sandbox
    };
    let with_files = |names: &[&str]| {
        let sandbox = one_case();
        for name in names {
            sandbox.write(&format!("dir/{name}"), "");
        }
        sandbox.judge(JUDGE_CAT).assert().code(2)
    };
    with_files(&["1.ans"]).stderr(contains("1.ans").and(contains("1.out")));
    with_files(&["2.out"]).stderr(contains("2.out is an expected output with no input; add 2.in"));
    with_files(&["checker.rb"]).stderr(contains("checker.rb is in no known language"));
    with_files(&["checker.rs", "checker.py"]).stderr(contains("could be the checker"));

    for (link, target, words) in [
        ("dir/2.in", "gone", "2.in is a link to gone"),
        ("dir/loop", ".", "loop"),
        ("dir/2.in", "/dev/zero", "not a regular file"),
    ] {
        let sandbox = one_case();
        symlink(target, sandbox.path(link)).unwrap();
        sandbox.judge(JUDGE_CAT).assert().code(2).stderr(contains(words));
    }
}

#[test]
fn competitests_cases_belong_to_the_source_that_they_are_named_after() {
    let sandbox = Sandbox::quick();
    for (name, solution, answer) in [("same", "cat", "5"), ("one_up", "echo 6", "6")] {
        sandbox.write(&format!("old/{name}.sh"), solution);
        sandbox.write(&format!("old/{name}_input0.txt"), "5");
        sandbox.write(&format!("old/{name}_output0.txt"), answer);
    }
    sandbox.write("old/my_output1.txt", "what a program printed");
    assert_eq!(sandbox.case_names("test old/one_up.sh --cases old"), ["one_up_0"]);
    let both = sandbox.verdicts("test old/same.sh old/one_up.sh --cases old");
    assert_eq!(both, ["old/same AC", "old/one_up AC"]);
    assert_eq!(sandbox.json("bundle old/same.sh --cases old")["cases"], 1);

    sandbox.judge("import old").assert().success();
    assert_eq!(sandbox.verdicts("test"), ["one-up/one_up AC", "same/same AC"]);

    // Another contest has a source of the same name, and one with no cases yet.
    sandbox.write("old/next/same.sh", "echo 8").write("old/next/new.sh", "cat");
    sandbox.write("old/next/same_input0.txt", "7").write("old/next/same_output0.txt", "8");
    assert_eq!(sandbox.case_names("test old/next/same.sh --cases old"), ["next/same_0"]);
    assert_eq!(sandbox.verdicts("test old/next/new.sh --cases old/next"), ["next/new JE"]);
    assert_eq!(sandbox.json("import old/next")["problem"], "same-2");
}
