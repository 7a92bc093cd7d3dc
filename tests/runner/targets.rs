//! Which solutions a command takes, and what is expected of them.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;
use crate::fixtures::SUM;

fn contest() -> Sandbox {
    let sandbox = Sandbox::quick();
    for problem in ["abc1-a", "abc1-b", "abc2-a"] {
        sandbox.case(&format!("{problem}/1"), "1\n", "1\n");
        sandbox.case(&format!("{problem}/2"), "2\n", "2\n");
    }
    sandbox
        .write("solutions/abc1-a/one.sh", "cat")
        .write("solutions/abc1-a/two.sh", "cat")
        .write("solutions/abc1-b.sh", "cat")
        .write("solutions/abc2-a.sh", "cat");
    sandbox.age("solutions/abc1-a/one.sh").age("solutions/abc1-b.sh").age("solutions/abc2-a.sh");
    sandbox
}

#[test]
fn every_form_of_target() {
    let sandbox = contest();
    for (targets, wanted) in [
        ("", &["abc1-a/one", "abc1-a/two", "abc1-b/main", "abc2-a/main"][..]),
        ("abc1-a", &["abc1-a/one", "abc1-a/two"]),
        ("ABC1-B abc1-b/main cases/abc1-b/", &["abc1-b/main"]),
        ("abc1-a/two.sh", &["abc1-a/two"]),
        ("'*-a/[m-o]*'", &["abc1-a/one", "abc2-a/main"]),
        ("solutions/abc1-a/../abc1-b.sh", &["abc1-b/main"]),
        ("a", &["abc1-a/one", "abc1-a/two"]),
        ("--last", &["abc1-a/two"]),
    ] {
        let wanted: Vec<_> = wanted.iter().map(|name| format!("{name} AC")).collect();
        assert_eq!(sandbox.verdicts(&format!("test {targets}")), wanted, "{targets}");
    }
    sandbox.judge("test a").assert().stderr(contains("abc1-a, the most recently edited"));
    sandbox.judge("run --case 2").assert().stdout("2\n").stderr(contains("using abc1-a/two"));
    sandbox
        .judge("test")
        .current_dir(sandbox.path("cases/abc2-a"))
        .assert()
        .stdout(contains("abc2-a/main").and(contains("1 passed")));
    assert_eq!(sandbox.case_names("test --case '2*'"), ["2"]);
}

#[test]
fn what_is_never_a_solution() {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/1", "1 2\n", "3\n")
        .write("solutions/p/main.rs", format!("mod util;\n// mod other;\n{SUM}"))
        .write("solutions/p/util.rs", "");
    for name in [
        "p/other.sh",
        "p/main.sh",
        "p/_draft.sh",
        "p/.hidden.sh",
        "p/deep/x.sh",
        "p/x.h",
        "lib/lib.rs",
        "target/x.sh",
        "_p/x.sh",
    ] {
        sandbox.write(&format!("solutions/{name}"), "echo 3");
    }
    assert_eq!(sandbox.verdicts("test"), ["p/main AC", "p/main.sh AC", "p/other AC"]);
    assert_eq!(sandbox.verdicts("test p/main.rs p/main"), ["p/main AC"]);
}

#[test]
fn a_variant_that_is_meant_to_fail() {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/1", "1\n", "1\n")
        .case("p/2", "2\n", "2\n")
        .write("solutions/p/bad.sh", "# judge: expect WA\necho 1");
    sandbox
        .judge("test")
        .assert()
        .success()
        .stdout(contains("as expected").and(contains("diff").not()));
    sandbox.judge("test p/bad").assert().success().stdout(contains("expected 2, got 1"));
    sandbox.judge("test --case 1").assert().success();

    let judged = |source: &str| sandbox.write("solutions/p/bad.sh", source).judge("test").assert();
    judged("# judge: expect WA\ncat").code(1).stdout(contains("but WA was expected"));
    judged("# judge: expect WA\nexit 1").code(1);
    judged("# Judge: expect tle or re\nexit 1").success();
    let too_far_down = "\n".repeat(20) + "# judge: expect WA\necho 1";
    judged(&too_far_down).code(1);
}

#[test]
fn a_skipped_solution_runs_only_when_named() {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/1", "1\n", "1\n")
        .write("solutions/p/later.sh", "# judge: skip\necho 2")
        .judge("test")
        .assert()
        .code(2);
    sandbox.write("solutions/p/now.sh", "cat").judge("test").assert().success();
    assert_eq!(sandbox.verdicts("test p"), ["p/later SKIP", "p/now AC"]);
    assert_eq!(sandbox.verdicts("test p/later"), ["p/later WA"]);
}

#[test]
fn no_workspace_is_needed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.rs", SUM)
        .write("t/1.in", "1 2\n")
        .write("t/1.out", "3\n")
        .write("three; x", "3\n");
    assert_eq!(sandbox.verdicts("test a.rs --cases t"), ["t/a AC"]);
    assert_eq!(sandbox.verdicts("test --command \"cat 'three; x'\" --cases t"), ["t/command AC"]);
    assert_eq!(sandbox.verdicts("test --command 'echo 3; true' --cases t"), ["t/command WA"]);
    sandbox.judge("run a.rs").write_stdin("4 5").assert().success().stdout("9\n");
}

#[test]
fn list_shows_problems_cases_and_solutions() {
    let sandbox = contest();
    sandbox.case("new/1", "", "").write("cases/new/problem.toml", "title = 'Not Begun'");
    sandbox
        .judge("list new")
        .assert()
        .success()
        .stdout(contains("Not Begun\n  1 case, no solution yet"));
    let listed = sandbox.json("list abc1-a");
    assert_eq!(listed["problems"][0]["cases"], serde_json::json!(["1", "2"]));
    assert_eq!(listed["problems"][0]["solutions"][1]["name"], "two");
}
