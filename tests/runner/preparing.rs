//! What the first `judge test` makes and keeps: generated cases, and a derived time limit.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;

fn with_table(table: &str) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/problem.toml", format!("reference = 'right'\n[generate]\n{table}"));
    sandbox.write("cases/p/gen.sh", "echo $1; echo $(($1 + 1)) > next");
    sandbox
        .write("solutions/p/right.sh", "read n; echo $((2 * n))")
        .write("solutions/p/wrong.sh", "echo 4");
    sandbox
}

#[test]
fn missing_inputs_and_answers_are_made_once() {
    let sandbox = with_table("a = ''\n'big/b' = 'gen.sh 2'\nc = 'gen.sh 5 < next'");
    sandbox.write("cases/p/a.in", "1\n");
    sandbox.judge("list").assert().stderr(contains("`judge test p` does that"));
    sandbox
        .judge("test p/wrong --case big/b")
        .assert()
        .success()
        .stderr(contains("generated 3 cases"));
    assert_eq!(
        ["a", "big/b", "c"].map(|name| sandbox.read(&format!("cases/p/{name}.out"))),
        ["2\n", "4\n", "12\n"]
    );

    sandbox.write("cases/p/big/b.out", "mine\n").delete("cases/p/c.out").delete("cases/p/gen.sh");
    assert_eq!(sandbox.case_verdicts("test p/right"), ["AC", "WA", "AC"]);
}

#[test]
fn a_problem_that_cannot_be_prepared_passes_nothing_and_stops_no_other() {
    for (table, words) in [
        ("a = 'gen.sh 1'\nb = 'gen.sh 1/0'", "mend or remove `b`"),
        ("a = 'gen.sh 1 < none'", "wrote no file none"),
        ("a = 'gone.sh'", "problem.toml:3"),
        ("'../a' = 'gen.sh 1'", "cannot be a case's name"),
    ] {
        let sandbox = with_table(table);
        sandbox.case("q/1", "", "").write("solutions/q.sh", "true");
        sandbox.judge("test").assert().code(2).stderr(contains(words));
        assert_eq!(sandbox.verdicts("test"), ["p/right JE", "p/wrong JE", "q/main AC"]);
    }
}

#[test]
fn a_time_limit_is_derived_once_and_rounded_up() {
    let sandbox = Sandbox::with_puppet();
    let table =
        "[derive_time_limit]\nsolutions = ['main', 'removed']\nfactor = 100\nresolution = '30s'\n";
    sandbox.case("p/1", "spin-cpu 310; say ok", "ok").write("cases/p/problem.toml", table);
    sandbox.judge("test --time-limit 9").assert().success().stderr("");
    sandbox.judge("test").assert().success().stderr(contains("is now 60 s"));
    assert_eq!(sandbox.read("cases/p/problem.toml"), format!("time_limit = \"60s\"\n{table}"));
    sandbox.judge("test").assert().success().stderr("");

    sandbox.write("cases/p/problem.toml", table.replace("'main', ", ""));
    sandbox
        .judge("test")
        .assert()
        .code(2)
        .stderr(contains("set time_limit").and(contains("none of")));
}

#[test]
fn no_time_limit_comes_from_solutions_that_all_fail() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "").write("solutions/p.sh", "exit 3");
    sandbox.write("cases/p/problem.toml", "[derive_time_limit]\nsolutions = ['main']");
    sandbox.judge("test").assert().code(2).stderr(contains("passes a case here"));
}

#[test]
fn a_check_and_a_bundle_say_that_cases_are_missing() {
    let sandbox = with_table("b = 'gen.sh 5'");
    sandbox.case("p/1", "2\n", "4\n");
    sandbox.judge("bundle p/wrong").assert().stderr(contains("not prepared yet"));
    assert_eq!(sandbox.json("check p/wrong --duration 1s")["steps"][0]["verdict"], "RAN");
}
