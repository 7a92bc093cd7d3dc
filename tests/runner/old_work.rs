//! `judge import` of what cargo-compete and CPH keep.

use predicates::str::contains;
use serde_json::json;

use crate::common::Sandbox;
use crate::importing::{assert_refused, with_source};
use crate::kattis_packages::ECHO;

const MANIFEST: &str = r#"[package]
name = "abc998"
[package.metadata.cargo-compete.bin]
abc998-a = { alias = "a", problem = "https://atcoder.jp/contests/abc998/tasks/abc998_a" }
abc998-b = { alias = "b", problem = "https://atcoder.jp/contests/abc998/tasks/arc998_a" }
[[bin]]
name = "abc998-a"
path = "src/bin/a.rs"
[[bin]]
name = "abc998-b"
path = "src/bin/b.rs"
[dependencies]
proconio = { version = "=0.4.5", features = ["derive"] }
unused = "1"
"#;
const SUITE: &str = "---\r\ntype: Batch\r\ntimelimit: 2s 500ms\r\n\
    match:\r\n  Float:\r\n    relative_error: ~\r\n    absolute_error: 0.01\r\n\
    cases:\r\n  - name: sample1\r\n    in: |\r\n      1.001\r\n    out: |\r\n      1.0\r\n\
    extend:\r\n  - type: Text\r\n    path: ./a\r\n    in: /in/*.txt\r\n    out: /out/*.txt\r\n";

fn contest() -> Sandbox {
    with_source(&[
        ("Cargo.toml", MANIFEST),
        ("src/bin/a.rs", ECHO),
        ("src/bin/b.rs", "mod util;\nuse proconio::input;"),
        ("src/bin/util.rs", ""),
        ("testcases/a.yml", SUITE),
        ("testcases/a/in/x.txt", "2.0"),
        ("testcases/a/out/x.txt", "3.0"),
        ("testcases/b.yml", "type: Interactive\ntimelimit: 2s"),
    ])
}

#[test]
fn a_cargo_compete_package_brings_each_problem_with_its_solution_and_crates() {
    let sandbox = contest();
    sandbox.write("solutions/Cargo.toml", "# Mine.\n[package]\nname = 's'\nedition = '2021'\n");
    let problems = sandbox.json("import p")["problems"].clone();
    assert_eq!([&problems[0]["problem"], &problems[1]["problem"]], ["abc998-a", "abc998-b"]);
    assert_eq!(sandbox.case_verdicts("test abc998-a"), ["WA", "AC"]);
    assert!(sandbox.read("cases/abc998-a/problem.toml").contains("2500ms"));
    assert_eq!(sandbox.count_entries("solutions/abc998-b"), 2);
    let manifest = sandbox.read("solutions/Cargo.toml");
    assert!(
        manifest.starts_with("# Mine.")
            && manifest.contains("=0.4.5")
            && !manifest.contains("unused")
    );
    assert_eq!(sandbox.read("p/src/bin/a.rs"), ECHO);
    assert_eq!(sandbox.json("import p")["problems"][0]["new_solutions"], json!([]));
}

#[test]
fn a_case_without_quotes_is_taken_as_it_is_written() {
    let texts = ["Yes", "007", "1.50", "123456789012345678901234567890"];
    let cases = texts.map(|text| format!("  - in: {text}\n    out: {text}\n")).concat();
    let sandbox = contest();
    sandbox.write("p/testcases/a.yml", format!("cases:\n{cases}")).json("import p");
    for (number, text) in (1..).zip(texts) {
        assert_eq!(sandbox.read(&format!("cases/abc998-a/sample-{number}.out")), text);
    }
}

#[test]
fn several_problems_come_all_together_or_not_at_all() {
    let sandbox = contest();
    assert_refused(&sandbox, "p --name x", "2 problems");
    assert_refused(sandbox.write("solutions/abc998-b", "in the way"), "p", "is in the way");
}

fn prob(name: &str, url: &str, tests: &[(&str, &str)]) -> String {
    let tests: Vec<_> = tests
        .iter()
        .map(|(input, output)| json!({"id": 1, "input": input, "output": output}))
        .collect();
    let record = json!({
        "name": name, "url": url, "group": "local", "tests": tests,
        "timeLimit": 3000, "memoryLimit": 256, "srcPath": "C:\\gone\\a.sh",
    });
    record.to_string()
}

#[test]
fn cphs_files_become_problems_and_two_solutions_to_one_stay_together() {
    let url = "https://codeforces.com/contest/998/problem/A";
    let sandbox = with_source(&[
        ("round/A_Echo.sh", "cat"),
        ("round/.cph/.A_Echo.sh_0f.prob", &prob("A. Echo", url, &[("1\n", ""), ("7", "")])),
        ("round/second.sh", "echo 1"),
        ("round/.cph/.second.sh_1f.prob", &prob("A. Echo", url, &[("1\n", "1\n"), ("2\n", "2\n")])),
        ("try/x.sh", "echo 5"),
        ("try/.cph/.x.sh_2f.prob", &prob("Local: x", "C:\\gone\\x.sh", &[("", "5")])),
    ]);
    let before = sandbox.count_entries("p/round");
    sandbox.judge("import p").assert().success().stdout(contains("cf998-a  A. Echo  (3 cases"));
    assert_eq!(sandbox.verdicts("test"), ["cf998-a/a_echo AC", "cf998-a/second WA", "try-x/x AC"]);
    assert_eq!(sandbox.case_verdicts("test cf998-a/a_echo"), ["AC", "RAN", "AC"]);
    assert_eq!(sandbox.count_entries("p/round"), before);
}

#[test]
fn cphs_cases_are_taken_from_the_workspaces_own_folder() {
    let sandbox = Sandbox::quick();
    sandbox.judge("import .").assert().code(2);
    let saved = r#"{"name": "Local", "url": "/a.sh", "tests": [{"input": "1", "output": "1"}]}"#;
    sandbox.write("a.sh", "cat").write(".cph/.a.sh_0123.prob", saved);
    sandbox.judge("import .").assert().success();
    assert_eq!(sandbox.verdicts("test"), ["a/a AC"]);
}
