//! `judge list`: finding one's way a month later.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::fixtures::field_of_each;

fn two_problems() -> Sandbox {
    let sandbox = Sandbox::quick();
    for name in ["elk", "yak"] {
        sandbox.case(&format!("{name}/1"), "1\n", "1\n");
        sandbox
            .write(&format!("solutions/{name}/main.sh"), "cat")
            .age(&format!("solutions/{name}/main.sh"));
    }
    let settings = "title = 'Shaving'\nurl = 'https://a.test/7'\nstatus = 'upsolve'\ntags = ['DP']";
    sandbox.write("cases/yak/problem.toml", settings);
    sandbox
}

fn last(sandbox: &Sandbox) -> Value {
    sandbox.json("list yak")["problems"][0]["last"].take()
}

#[test]
fn a_problem_has_a_line_and_the_newest_comes_first() {
    let sandbox = two_problems();
    sandbox.judge("test yak").assert().success();
    let listed = sandbox.judge("list").env("TZ", "UTC").output().unwrap().stdout;
    let listed = String::from_utf8(listed).unwrap();
    let (first, second) = listed.split_once('\n').unwrap();
    assert!(
        first.starts_with("yak  AC  20") && first.ends_with("  Shaving  upsolve #DP"),
        "{first}"
    );
    assert_eq!(second, "elk  -   1970-01-01\n");
    sandbox.judge("list yak").assert().stdout(contains("main  solutions/yak/main.sh"));
}

#[test]
fn find_looks_at_names_titles_urls_and_labels() {
    let sandbox = two_problems();
    let found = |text: &str| {
        let listed = sandbox.json(&format!("list --find {text}"));
        field_of_each(listed["problems"].as_array().unwrap(), "name").join(" ")
    };
    assert_eq!(
        ["k", "shav", "a.test", "dp", "upsolve", "gnu"].map(found),
        ["elk yak", "yak", "yak", "yak", "yak", ""]
    );
    sandbox.write("cases/elk/problem.toml", "status = 'solvd'");
    sandbox.judge("list --find solved").assert().code(2).stderr(contains("solvd"));
}

#[test]
fn only_a_whole_run_of_the_users_own_solution_is_the_last_verdict() {
    let sandbox = two_problems();
    sandbox.case("yak/2", "2\n", "0\n").judge("test yak").assert().code(1);
    sandbox.write("solutions/yak/brute.sh", "exit 1");
    sandbox.write("solutions/yak/slow.sh", "# judge: expect RE\nexit 1");
    for flags in ["/main --case 1", "/main --compare none", "/brute", "/slow", ""] {
        sandbox.judge(&format!("test yak{flags}")).output().unwrap();
        assert_eq!(last(&sandbox)["verdict"], "WA", "{flags}");
    }
    sandbox.append_to("solutions/yak/main.sh", " # mended");
    assert_eq!(last(&sandbox)["edited"], true);
    sandbox.write("solutions/lib/tools.sh", "").write("solutions/yak/main.sh", "cat # with tools");
    sandbox.judge("test yak/main").assert().code(1);
    assert_eq!(last(&sandbox)["edited"], false);
    assert_eq!(last(sandbox.write("solutions/lib/tools.sh", "new"))["edited"], true);
    sandbox.delete("solutions/yak/main.sh");
    assert_eq!(last(&sandbox), Value::Null);
}

#[test]
fn the_same_verdict_keeps_its_date_and_a_finding_replaces_it() {
    let sandbox = two_problems();
    sandbox.write("solutions/yak/main.sh", "read n; [ $n = 1 ] && echo 1");
    sandbox.judge("test yak").assert().success();
    let mut record: Value =
        serde_json::from_str(&sandbox.read(".judge/verdicts/yak.json")).unwrap();
    record["time"] = json!(7);
    sandbox.write(".judge/verdicts/yak.json", record.to_string()).judge("test").assert().success();
    assert_eq!(last(&sandbox)["time"], 7);

    sandbox.write("cases/yak/input.spec", "n: 1..=2").judge("stress yak").assert().code(1);
    assert_eq!(last(&sandbox)["verdict"], "RE");
    // As for an overflow, which only a debug build shows.
    sandbox.write("cases/yak/stress-1.in", "1\n").judge("test yak").assert().success();
    assert_eq!(last(&sandbox)["verdict"], "RE");
    sandbox.delete("cases/yak/stress-1.in").judge("bundle yak").assert().success();
    assert_eq!(last(&sandbox)["verdict"], "AC");
    sandbox.case("yak/2", "1\n", "2\n").judge("test yak --case 2").assert().code(1);
    assert_eq!(last(&sandbox)["verdict"], "WA");
    sandbox.write(".judge/verdicts/yak.json", "{\"version\":1,\"sou");
    assert_eq!(last(&sandbox), Value::Null);
}
