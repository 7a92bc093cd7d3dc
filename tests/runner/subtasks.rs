//! Groups with points. A case's first line drives the solution, and its second any checker.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Sandbox, assert_ruled};

fn scored(settings: &str, cases: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with_puppet();
    sandbox.write("cases/p/problem.toml", settings);
    for (name, orders) in cases {
        sandbox.case(&format!("p/{name}"), format!("{orders}\n"), "ok\n");
    }
    sandbox
}

fn points(sandbox: &Sandbox) -> Vec<f64> {
    let subtasks = sandbox.json("test")["results"][0]["subtasks"].clone();
    subtasks.as_array().unwrap().iter().map(|each| each["score"].as_f64().unwrap()).collect()
}

const THREE: &str = "[group.a]\npoints = 30\n[group.b]\npoints = 45\n\
                     [group.c]\npoints = 25\nscoring = 'sum'";
const HALF_RIGHT: [(&str, &str); 5] =
    [("a/1", "say ok"), ("b/1", "say ok"), ("b/2", "say no"), ("c/1", "say ok"), ("c/2", "exit 1")];

#[test]
fn every_report_has_the_total_and_each_subtask() {
    let sandbox = scored(THREE, &HALF_RIGHT);
    let result = &sandbox.json("test")["results"][0];
    assert_eq!([&result["score"], &result["max_score"]], [&json!(42.5), &json!(100)]);
    let lines = "  AC  a    30/30\n  WA  b     0/45  on b/2\n  RE  c  12.5/25  on c/2\n";
    sandbox.judge("test").assert().code(1).stdout(contains("42.5/100 points").and(contains(lines)));
    sandbox.judge("test --format junit").assert().stdout(
        contains(r#"<property name="score" value="42.5"/>"#)
            .and(contains(r#""score:a" value="30""#)),
    );
    for flags in ["--case 'a/*'", "--fail-fast"] {
        assert!(sandbox.json(&format!("test {flags}"))["results"][0]["score"].is_null());
    }
}

#[test]
fn a_subtask_earns_nothing_unless_all_that_it_requires_passes() {
    let settings = "[group.a]\npoints = 1\nrequires = ['sample-*']\n\
                    [group.b]\npoints = 2\nrequires = ['a']\n\
                    [group.listed]\npoints = 4\ncases = ['a/1', 'b']";
    let sandbox = scored(settings, &[("sample-1", "say no"), ("a/1", "say ok"), ("b/1", "say ok")]);
    assert_eq!(points(&sandbox), [0.0, 0.0, 4.0]);
    sandbox.case("p/sample-1", "say ok", "ok");
    assert_eq!(points(&sandbox), [1.0, 2.0, 4.0]);
}

#[test]
fn a_solution_can_be_marked_with_its_points() {
    let sandbox = scored(THREE, &HALF_RIGHT);
    for (mark, code) in
        [("42.5 points", 0), ("40 to 50 points", 0), ("partial", 0), ("30 points", 1)]
    {
        sandbox.write("solutions/p.bin", format!("// judge: expect {mark}"));
        sandbox.judge("test").assert().code(code);
        sandbox.judge("test --case a/1").assert().success();
    }
    sandbox.judge("test").assert().stdout(contains("but 30 points was expected"));
    sandbox.delete("cases/p/problem.toml");
    sandbox.judge("test").assert().code(2).stderr(contains("no group in its problem.toml has any"));
}

#[test]
fn a_checker_gives_part_of_a_case() {
    let kattis = "protocol = 'kattis'";
    for (setting, orders, verdict, earned) in [
        ("", "warn points 40 fine; exit 7", "AC", 40.0),
        ("", "warn points 10 weak; exit 7", "WA", 10.0),
        ("", "warn partially correct (25); exit 25", "WA", 10.0),
        ("checker_points = 'percent'", "warn points 40; exit 7", "WA", 16.0),
        ("checker_points = 'fraction'", "warn points 1; exit 7", "AC", 40.0),
        (kattis, "feedback-file score.txt 12.5; exit 42", "AC", 12.5),
        (kattis, "feedback-file score_multiplier.txt 0.5; exit 42", "AC", 20.0),
        (kattis, "feedback-file score.txt 12.5; exit 43", "WA", 0.0),
    ] {
        let settings = format!("{setting}\n[group.a]\npoints = 40\nscoring = 'min'");
        let sandbox = scored(&settings, &[("a/1", &format!("say ok\n{orders}"))]);
        sandbox.puppet("cases/p/checker");
        assert_eq!(
            (sandbox.case_verdicts("test"), points(&sandbox)),
            (vec![verdict.to_owned()], vec![earned])
        );
    }
}

#[test]
fn a_number_that_cannot_be_points_is_the_judges_error() {
    for (setting, orders, words) in [
        ("", "warn points 41; exit 7", "41 of 40"),
        ("", "warn points nan; exit 7", "no line like"),
        ("protocol = 'kattis'", "feedback-file score.txt 41; exit 42", "41 of 40"),
        ("protocol = 'kattis'", "feedback-file score.txt -1; exit 42", "-1 of 40"),
        ("protocol = 'kattis'", "feedback-file score.txt many; exit 42", "no number"),
        ("protocol = 'kattis'", "feedback-file score_multiplier.txt 2; exit 42", "from 0 to 1"),
    ] {
        let sandbox = scored(
            &format!("{setting}\n[group.a]\npoints = 40"),
            &[("a/1", &format!("\n{orders}"))],
        );
        assert_ruled(&sandbox.puppet("cases/p/checker").cases("test")[0], "JE", words);
    }
}

#[test]
fn a_tle_spares_the_rest_of_its_subtask_under_any_number_of_jobs() {
    let cases =
        [("a/1", "spin"), ("a/2", "say ok"), ("b/1", "say ok"), ("c/1", "spin"), ("c/2", "say ok")];
    let sandbox = scored(&format!("time_limit = '100ms'\n{THREE}"), &cases);
    for jobs in [1, 4] {
        assert_eq!(
            sandbox.case_verdicts(&format!("test -j {jobs}")),
            ["TLE", "SKIP", "AC", "TLE", "AC"]
        );
    }
}

#[test]
fn an_accepted_case_with_a_low_score_holds_its_subtask_down() {
    let orders = "\nfeedback-file score_multiplier.txt 0.25; exit 42";
    let sandbox = scored("protocol = 'kattis'\n[group.a]\npoints = 40", &[("a/1", orders)]);
    assert_eq!(points(sandbox.puppet("cases/p/checker")), [10.0]);
}

#[test]
fn a_solution_that_is_meant_to_be_slow_is_spared_the_rest_after_five_tles() {
    let sandbox = Sandbox::quick();
    sandbox.write("solutions/p.sh", "# judge: expect TLE\nif read go; then sleep 60; fi");
    for number in 1..=7 {
        sandbox.case(&format!("p/{number}"), if number == 2 { "" } else { "go\n" }, "");
    }
    sandbox.write("cases/p/problem.toml", "time_limit = '100ms'");
    let verdicts = sandbox.case_verdicts("test -j 7");
    assert_eq!(verdicts, ["TLE", "AC", "TLE", "TLE", "TLE", "TLE", "SKIP"]);
}

#[test]
fn a_subtask_or_a_folder_can_be_run_by_its_name() {
    let sandbox = scored("[group.last]\npoints = 9\ncases = ['b/2', 'c/2']", &HALF_RIGHT);
    assert_eq!(sandbox.case_verdicts("test --case last"), ["WA", "RE"]);
    assert_eq!(sandbox.case_verdicts("test --case b"), ["AC", "WA"]);
}

#[test]
fn a_mistake_in_a_subtask_is_named() {
    for (settings, words) in [
        ("[group.a]\npoints = -1", "no number of points"),
        ("[group.a]\nscoring = 'sum'", "needs `points`"),
        ("[group.a]\npoints = 1\nscoring = 'avg'", "problem.toml:3"),
        ("[group.a]\npoints = 1\nrequires = ['g0']", "matches no case"),
        ("objective = 'max'\n[group.a]\npoints = 1", "remove one"),
    ] {
        scored(settings, &[("a/1", "")]).judge("test").assert().code(2).stderr(contains(words));
    }
}

#[test]
fn a_pattern_chooses_a_subtask_by_its_name() {
    let settings = "[group.small]\npoints = 30\ncases = ['1']";
    let sandbox = scored(settings, &[("1", "say ok"), ("2", "say no")]);
    assert_eq!(sandbox.case_names("test --case sm*"), ["1"]);
}
