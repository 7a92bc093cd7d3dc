//! `judge import` of folders, zips and packages.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};
use zip::write::SimpleFileOptions;

use crate::common::Sandbox;
use crate::common::running::wait_until;

type Files<'a> = &'a [(&'a str, &'a str)];

/// A workspace beside a folder `p` that holds `files`.
fn with_source(files: Files) -> Sandbox {
    let sandbox = Sandbox::quick();
    for (path, text) in files {
        sandbox.write(&format!("p/{path}"), text);
    }
    sandbox
}

/// A text like `-> target` makes a link.
fn zipped(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, text) in files {
        if let Some(target) = text.strip_prefix("-> ") {
            zip.add_symlink(*path, target, SimpleFileOptions::default()).unwrap();
        } else {
            zip.start_file(*path, SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, source: &str, reason: &str) {
    let before = sandbox.all_paths();
    sandbox
        .judge(&format!("import {source}"))
        .assert()
        .code(2)
        .stderr(contains(reason).and(contains(".import").not()));
    assert_eq!(sandbox.all_paths(), before);
}

#[test]
fn a_zip_in_any_layout_becomes_plain_cases() {
    let sandbox = Sandbox::quick();
    let files = [
        ("all\\input\\input00.txt", "1\r\n"),
        ("all\\output\\output00.txt", "1"),
        ("__MACOSX/all/._x", ""),
        ("all/checker.sh", "exit 0"),
    ];
    sandbox
        .write("My Tests.ZIP", zipped(&files))
        .judge("import 'My Tests.ZIP'")
        .assert()
        .success()
        .stdout(contains("imported my-tests").and(contains("checker")));
    assert_eq!(sandbox.read("cases/my-tests/00.in"), "1\r\n");
    assert_eq!(sandbox.read("cases/my-tests/00.out"), "1");
    sandbox.judge("import - --name piped").write_stdin(zipped(&files)).assert().success();
}

#[test]
fn nothing_escapes_and_a_failed_import_leaves_nothing() {
    let sandbox = Sandbox::quick();
    for (entry, reason) in [
        (("../../2.in", ""), "leads out"),
        (("/2.in", ""), "leads out"),
        (("a\\..\\..\\2.in", ""), "leads out"),
        (("2.in", "-> ../judge.toml"), "is a link"),
        (("2.out", ""), "with no input"),
    ] {
        assert_refused(sandbox.write("p.zip", zipped(&[("1.in", "1"), entry])), "p.zip", reason);
    }
    let whole = zipped(&[("1.in", "1"), ("2.in", &"7".repeat(9999))]);
    assert_refused(sandbox.write("p.zip", &whole[..whole.len() - 30]), "p.zip", "damaged");
    let size_field = whole.windows(4).rposition(|bytes| bytes == 9999u32.to_le_bytes()).unwrap();
    for (stated, reason) in [(u32::MAX - 1, "not the size"), (5, "2.in")] {
        let lying =
            [&whole[..size_field], &stated.to_le_bytes(), &whole[size_field + 4..]].concat();
        assert_refused(sandbox.write("p.zip", lying), "p.zip", reason);
    }
    assert_refused(sandbox.write("p.zip", &whole), "p.zip --name ../up", "will not do as a name");
    sandbox.write("p/1.in", "");
    std::os::unix::fs::symlink(sandbox.path("judge.toml"), sandbox.path("p/1.out")).unwrap();
    assert_refused(&sandbox, "p", "no file of the source's own");
}

#[test]
fn importing_again_adds_what_is_new_and_keeps_the_users_work() {
    let sandbox = with_source(&[
        ("s-1.in", "1\n"),
        ("s-1.out", "1\n"),
        ("s-2.in", "2\n"),
        ("s-2.out", "2\n"),
        ("problem.toml", "time_limit = 1"),
        ("checker.sh", "exit 0"),
    ]);
    sandbox.judge("import p").assert().success();
    sandbox.judge("import p").assert().stdout(contains("unchanged p")).stderr("");
    sandbox
        .write("cases/p/s-1.out", "mended\n")
        .write("cases/p/s-2.in", "mine\n")
        .write("cases/p/problem.toml", "time_limit = 5 # slow machine\n");
    std::fs::rename(sandbox.path("cases/p/checker.sh"), sandbox.path("cases/p/checker.py"))
        .unwrap();
    sandbox.write("p/problem.toml", "time_limit = 1\nmemory_limit = 9").write("p/t.in", "3\n");
    sandbox
        .judge("import p")
        .assert()
        .success()
        .stdout(contains("2 new cases"))
        .stderr(contains("cases/p/s-1.out, time_limit"));
    for (file, text) in [
        ("s-1.out", "mended\n"),
        ("s-2.in", "mine\n"),
        ("s-3.in", "2\n"),
        ("t.in", "3\n"),
        ("problem.toml", "time_limit = 5 # slow machine\nmemory_limit = 9\n"),
    ] {
        assert_eq!(sandbox.read(&format!("cases/p/{file}")), text, "{file}");
    }
    assert!(!sandbox.path("cases/p/checker.sh").exists());
}

#[test]
fn an_import_that_cannot_finish_is_taken_back() {
    let sandbox = with_source(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("submissions/accepted/a.sh", ""),
    ]);
    sandbox.write("solutions/p", "a file where the folder must go");
    assert_refused(&sandbox, "p", "is in the way");
}

const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

#[test]
fn a_legacy_kattis_package_keeps_its_flags_by_group_and_its_submissions_verdicts() {
    let yaml = "\u{feff}name: Echo\r\n\
                validator_flags: float_tolerance 0.5\r\n\
                limits:\r\n  memory: 99\r\n";
    let sandbox = with_source(&[
        ("problem.yaml", yaml),
        ("data/sample/1.in", "Yes 10\n"),
        ("data/sample/1.ans", "YES\n11\n"),
        ("data/secret/[a]/testdata.yaml", "output_validator_flags: case_sensitive"),
        ("data/secret/[a]/deep/1.in", "Yes 10\n"),
        ("data/secret/[a]/deep/1.ans", "YES 11\n"),
        ("submissions/accepted/up.sh", "tr a-z A-Z"),
        ("submissions/accepted/old.pas", ""),
        ("submissions/wrong_answer/Same Case.rs", ECHO),
        ("submissions/run_time_error/up.rs", "fn main() { panic!() }"),
    ]);
    sandbox.judge("import p").assert().success().stdout(contains("99 MB")).stderr(
        contains("no usable time limit")
            .and(contains("accepted/old.pas (its language is not known)")),
    );
    assert_eq!(sandbox.verdicts("test"), ["p/same-case WA", "p/up RE", "p/up.sh AC"]);
    assert_eq!(sandbox.case_verdicts("test p/same-case"), ["AC", "WA"]);
    sandbox.judge("test").assert().success().stderr("");
}

#[test]
fn a_2025_package_brings_its_validator_and_runs_none_of_it() {
    let yaml = "problem_format_version: 2025-09\n\
                name: {en: Echo}\n\
                type: scoring\n\
                limits: {time_limit: 1.5}\n\
                constants: {word: hello}";
    let sandbox = with_source(&[
        ("problem.yaml", yaml),
        ("data/secret/test_group.yaml", "output_validator_args: [no]"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("data/secret/1.yaml", "output_validator_args: [hello]"),
        ("data/secret/2.in", ""),
        ("data/secret/2.ans", ""),
        ("data/secret/2.files/extra", ""),
    ]);
    // A judged program starts in a scratch folder, so the markers need a whole path.
    let markers = sandbox.new_folder("markers");
    let validator = format!("touch '{markers}/validator'; [ \"$(cat)\" = $4 ] && exit 42; exit 43");
    let submission = format!("touch '{markers}/submission'; ") + "echo {{word}}";
    sandbox.write("p/output_validator/nested/validate.sh", validator);
    sandbox.write("p/submissions/accepted/a.sh", submission);
    sandbox
        .judge("import p")
        .assert()
        .success()
        .stdout(contains("1.5 s"))
        .stderr(contains("no score is computed").and(contains("secret/2")));
    assert_eq!(sandbox.count_entries("markers"), 0);
    assert_eq!(sandbox.verdicts("test"), ["p/a AC"]);
    assert_eq!(sandbox.count_entries("markers"), 2);
}

#[test]
fn what_cannot_be_judged_faithfully_is_named() {
    let package = |yaml| {
        with_source(&[
            ("problem.yaml", yaml),
            ("data/secret/1.in", ""),
            ("data/secret/1.ans", ""),
            ("output_validators/v.pas", ""),
            ("submissions/accepted/a.sh", "true"),
        ])
    };
    assert_refused(&package("type: [multi-pass]"), "p", "multi-pass");
    assert_refused(&package("name: [unclosed"), "p", "not valid YAML");
    let misspelt = package("validator_flags: float_tolerence 1");
    assert_refused(&misspelt, "p", "did you mean `float_tolerance`");
    for (yaml, verdict) in
        [("validation: custom", "p/a RAN"), ("validation: custom interactive", "p/a SKIP")]
    {
        let sandbox = package(yaml);
        sandbox.judge("import p").assert().success().stderr(contains("its language is not known"));
        assert_eq!(sandbox.verdicts("test"), [verdict]);
    }
}

const POLYGON: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <names><name language="english" value="A &amp; B"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>3000</time-limit>
      <memory-limit>67108864</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
    </testset>
  </judging>
  <assets>
    <checker><source path="files/check.sh"/></checker>
    <solutions>
      <solution tag="main"><source path="solutions/right.sh"/></solution>
      <solution tag="wrong-answer"><source path="solutions/wrong.rs"/></solution>
    </solutions>
  </assets>
</problem>"#;

#[test]
fn a_polygon_package_brings_limits_checker_and_tagged_solutions() {
    let files = [
        ("problem.xml", POLYGON),
        ("tests/01", "1\n"),
        ("tests/01.a", "2\n"),
        ("files/check.sh", "cmp $2 $3"),
        ("files/testlib.h", ""),
        ("solutions/right.sh", "echo 2"),
        ("solutions/wrong.rs", ECHO),
    ];
    let sandbox = Sandbox::quick();
    sandbox.write("echo-3$linux.zip", zipped(&files));
    sandbox
        .judge("import 'echo-3$linux.zip'")
        .assert()
        .success()
        .stdout(contains("echo  A & B  (1 case, 3 s, 64 MB, checker)"))
        .stderr(contains("never generated: test 2"));
    assert_eq!(sandbox.verdicts("test"), ["echo/right AC", "echo/wrong WA"]);
    assert!(sandbox.path("cases/echo/testlib.h").exists());

    assert_refused(&with_source(&files[..2]), "p", "never generated");
    let sandbox = with_source(&files);
    sandbox.write("p/problem.xml", POLYGON.replace("tests/%02d.a", "../%d.toml"));
    sandbox.write("1.toml", "");
    assert_refused(&sandbox, "p", "no file of the source's own");
    sandbox.write("p/problem.xml", "<a>".repeat(99_999));
    assert_refused(&sandbox, "p", "nested more than");
}

#[test]
fn a_renamed_case_takes_its_flags_along() {
    let sandbox = with_source(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "YES"),
        ("submissions/accepted/a.sh", "echo yes"),
    ]);
    sandbox.judge("import p").assert().success();
    sandbox
        .write("p/data/secret/1.in", "2")
        .write("p/data/secret/1.yaml", "output_validator_args: [case_sensitive]");
    sandbox
        .judge("import p")
        .assert()
        .stderr(contains("secret/1 as secret/1-2").and(contains("added to problem.toml")));
    assert_eq!(sandbox.case_verdicts("test"), ["AC", "WA"]);
}

#[test]
fn unrelated_folders_called_tests_are_two_problems() {
    let sandbox = with_source(&[("a/tests/1.in", "1"), ("b/tests/1.in", "2")]);
    let names = ["a", "b", "a"]
        .map(|folder| sandbox.json(&format!("import p/{folder}/tests"))["problem"].clone());
    assert_eq!(names, ["tests", "tests-2", "tests"]);
    assert_refused(&sandbox, ".", "this workspace itself");
}

/// A workspace beside a folder `p` that takes a moment to import.
fn with_many_cases() -> Sandbox {
    let sandbox = Sandbox::quick();
    for number in 0..500 {
        sandbox.write(&format!("p/{number}.in"), "");
    }
    sandbox
}

/// Ends an import of `p` by a signal while it copies. One that was too quick is made again.
fn interrupt_import(sandbox: &Sandbox, signal: Signal) {
    wait_until("the signal comes in the middle of an import", || {
        let mut judge = sandbox.process("import p").stdout(Stdio::null()).spawn().unwrap();
        wait_until("the import starts to copy", || {
            sandbox.path("cases/.import/cases").exists() || sandbox.path("cases/p").exists()
        });
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let status = judge.wait().unwrap();
        let was_too_quick = std::fs::remove_dir_all(sandbox.path("cases/p")).is_ok();
        assert!(was_too_quick || status.signal() == Some(signal.as_raw()), "{status}");
        !was_too_quick
    });
}

#[test]
fn an_interrupted_import_leaves_nothing() {
    let sandbox = with_many_cases();
    let before = sandbox.all_paths();
    for signal in [Signal::INT, Signal::TERM] {
        interrupt_import(&sandbox, signal);
        assert_eq!(sandbox.all_paths(), before);
    }
}

#[test]
fn the_next_import_sweeps_up_after_one_that_was_killed() {
    let sandbox = with_many_cases();
    interrupt_import(&sandbox, Signal::KILL);
    assert!(sandbox.path("cases/.import").exists());
    sandbox.write("q/only.in", "").judge("import q").assert().success();
    assert_eq!(sandbox.count_entries("cases"), 1);
    assert_eq!(sandbox.count_entries("cases/q"), 1);
}
