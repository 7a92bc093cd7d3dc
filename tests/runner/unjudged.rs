//! An output that nothing judged is never called right.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::printing;

/// Its solution gives the expected output on one case, and another output on the other.
fn half_judged(settings: &str) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "1\n").case("p/2", "", "2\n").write("solutions/p.sh", "echo 1");
    sandbox.write("cases/p/problem.toml", settings);
    sandbox
}

#[test]
fn one_open_case_keeps_a_solution_from_ac() {
    for settings in [
        "several_answers = true",
        "several_answers = true\n[group.1]\npoints = 30\n[group.2]\npoints = 70",
        "[group.2]\ncompare = 'none'",
    ] {
        let sandbox = half_judged(settings);
        assert_eq!(sandbox.verdicts("test"), ["p/main RAN"], "{settings}");
        sandbox.judge("test").assert().success().stdout(contains("1 not judged")).stderr("");
    }
}

#[test]
fn a_case_with_no_answer_leaves_ac_standing_unless_it_has_points() {
    let sandbox = half_judged("");
    sandbox.delete("cases/p/2.out");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox.write("cases/p/problem.toml", "[group.2]\npoints = 70");
    assert_eq!(sandbox.verdicts("test"), ["p/main RAN"]);
}

#[test]
fn judging_nothing_is_said_calmly() {
    let sandbox = half_judged("compare = 'none'");
    let calmly = contains("nothing was judged").and(contains("error").not());
    sandbox.judge("test").assert().code(2).stderr(calmly);
}

#[test]
fn check_and_bundle_go_ahead_and_claim_nothing() {
    let sandbox = half_judged("several_answers = true");
    let bundled = sandbox.json("bundle p");
    assert_eq!((&bundled["ok"], &bundled["verified"]), (&true.into(), &false.into()));
    let steps = &sandbox.json("check p --duration 1s")["steps"];
    assert_ruled(&steps[0], "RAN", "1 case passed");
    assert_ruled(&steps[5], "RAN", "could not be judged");

    sandbox.write("cases/p/2.out", "1\n");
    assert_eq!(sandbox.json("bundle p")["verified"], true);
    let modest = contains("too little was checked").and(contains("no bug found").not());
    sandbox.judge("check p --duration 1s").assert().success().stdout(modest);
}

#[test]
fn a_yes_for_a_no_is_wrong_however_many_answers_are_right() {
    for (expected, actual, verdict, words) in [
        ("NO\n", "YES\n1 2\n", "WA", "line 1: expected NO, got YES"),
        ("Possible\n3\n", "Impossible\n", "WA", "expected Possible, got Impossible"),
        ("YES\n1 2\nNO\n", "YES\n2 1\nyes\n7\n", "WA", "line 3: expected NO, got yes"),
        ("YES\n1 2\nNO\n", "YES\n2 1\nNO\n", "RAN", "several answers"),
        ("YES\n", "Yes\n", "RAN", "several answers"),
        ("YES\nab\nYES\ncd\n", "YES\nno\nYES\ncd\n", "RAN", "several answers"),
    ] {
        let sandbox = printing(expected, actual);
        sandbox.write("cases/p/problem.toml", "several_answers = true");
        assert_ruled(&sandbox.cases("test")[0], verdict, words);
    }
}
