//! `--format events`: one JSON object a line, as things happen.

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::common::running::Running;
use crate::fixtures::field_of_each;
use crate::listening::{EXTENSION, post, problem};

/// All of a command's events but for its progress.
fn events(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    let output = sandbox.judge(&format!("{line} --format events")).output().unwrap();
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let mut all: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = all.last().unwrap();
    assert_eq!((&last["event"], &last["ok"]), (&json!("done"), &json!(output.status.success())));
    all.retain(|event| event["event"].as_str().unwrap() != "progress");
    all
}

fn names(events: &[Value]) -> String {
    field_of_each(events, "event").join(" ")
}

fn next_event(judge: &mut Running, name: &str) -> Value {
    loop {
        let event: Value = serde_json::from_str(&judge.next_line()).unwrap();
        if event["event"] == name {
            return event;
        }
        assert_ne!(event["event"], "done", "no {name} came before {event}");
    }
}

fn doubling() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "2\n", "4\n").write("cases/p/input.spec", "n: 1..=9");
    sandbox.write("solutions/p/brute.sh", "read n; echo $((2 * n))");
    sandbox.write("solutions/p/main.sh", "read n; echo squaring >&2; echo $((n * n))");
    sandbox
}

#[test]
fn each_command_ends_with_the_fields_of_its_json() {
    let sandbox = doubling();
    sandbox.write(
        "page.txt",
        "Q\nTime limit 1s\nMemory limit 64MB\nSample Input\n1\nSample Output\n2\n",
    );
    for (line, wanted) in [
        ("test p", "started case solution case solution done"),
        ("check p/main --duration 1s", "checking step step step step step step done"),
        ("stress p/main --runs 9", "done"),
        ("bench p --runs 3", "ranked done"),
        ("bundle p/brute", "bundled done"),
        ("import page.txt", "imported done"),
        ("test nothing", "done"),
    ] {
        let events = events(&sandbox, line);
        assert_eq!(names(&events), wanted, "{line}");
        let keys = |object: &Value| Vec::from_iter(object.as_object().unwrap().keys().cloned());
        assert_eq!(keys(events.last().unwrap())[1..], keys(&sandbox.json(line)), "{line}");
    }
}

#[test]
fn a_case_comes_with_all_that_shows_it() {
    let sandbox = doubling();
    sandbox.case("p/2", "3\n", "6\n").write("cases/p/stray.txt", "");
    let events = events(&sandbox, "test p/main");
    assert_eq!(names(&events), "note started case case solution done");
    let started = &events[1]["solutions"][0];
    assert_eq!(started["source"], json!(sandbox.path("solutions/p/main.sh")));
    assert_eq!(started["cases"][1]["expected"], json!(sandbox.path("cases/p/2.out")));
    let case = &events[3];
    assert_eq!([&case["solution"], &case["name"], &case["verdict"]], ["main", "2", "WA"]);
    assert_eq!(case["input"], json!({"text": "3\n", "bytes": 2, "whole": true}));
    assert_eq!([&case["output"]["text"], &case["stderr"]["text"]], ["9\n", "squaring\n"]);
    let difference = &case["difference"];
    assert_eq!(
        [&difference["expected"]["differing"], &difference["actual"]["differing"]],
        ["6", "9"]
    );
}

#[test]
fn a_case_is_reported_while_later_ones_still_run() {
    let sandbox = Sandbox::with_puppet();
    let gate = sandbox.new_folder("gate");
    sandbox.case("p/1", "say ok\n", "ok\n");
    sandbox.case("p/2", format!("await-files 1 {gate}; say ok\n"), "ok\n");
    let mut judge = sandbox.start("test --time-limit 60 --format events");
    assert_eq!(next_event(&mut judge, "case")["name"], "1");
    sandbox.write("gate/open", "");
    assert_eq!(next_event(&mut judge, "done")["results"][0]["verdict"], "AC");
}

#[test]
fn under_watch_every_run_ends_with_done() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "ok\n").write("solutions/p.sh", "exec sleep 100");
    let mut judge = sandbox.start("test --watch --time-limit 100 --format events");
    next_event(&mut judge, "started");
    sandbox.write("cases/p/problem.toml", "oops");
    assert_eq!(next_event(&mut judge, "done")["cancelled"], true);
    next_event(&mut judge, "watching");
    assert_eq!(next_event(&mut judge, "done")["results"][0]["verdict"], "JE");
}

#[test]
fn listen_names_its_port_and_ends_each_problem_with_done() {
    let sandbox = Sandbox::workspace();
    let mut judge = sandbox.start("listen --port 0 --format events");
    let port = next_event(&mut judge, "listening")["port"].as_u64().unwrap() as u16;
    for name in ["one", "two"] {
        let body = problem(name, &format!("https://one.test/{name}")).to_string();
        assert_eq!(post(port, EXTENSION, &body), "200");
        assert_eq!(next_event(&mut judge, "imported")["problem"], name);
        assert_eq!(next_event(&mut judge, "done")["problem"], name);
    }
}

#[test]
fn a_skipped_solution_lists_its_cases_and_no_texts() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "1\n", "1\n").write("solutions/p.sh", "# judge: skip");
    let all = events(&sandbox, "test");
    assert_eq!(names(&all), "started case solution done");
    assert_eq!((&all[1]["verdict"], all[1].get("input")), (&json!("SKIP"), None));
    assert_eq!(all[3]["results"][0]["cases"][0]["verdict"], "SKIP");
    assert!(all[3]["notes"][0].as_str().unwrap().starts_with("nothing was judged"));
}

#[test]
fn judging_is_reported_before_the_first_case_ends() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "").write("solutions/p.sh", "sleep 50");
    let mut judge = sandbox.start("test --time-limit 60 --format events");
    let [building, judging] = [(); 2].map(|()| next_event(&mut judge, "progress"));
    assert_eq!(building["activity"], "building");
    assert_eq!((&judging["activity"], &judging["done"]), (&json!("judging"), &json!(0)));
}

#[test]
fn a_tethered_judge_ends_with_its_stdin() {
    let sandbox = doubling();
    sandbox
        .write("solutions/p/main.sh", "sleep 100")
        .write("cases/p/problem.toml", "time_limit = 99");
    for line in ["listen --port 0", "test p/main"] {
        assert_eq!(
            events(&sandbox, &format!("{line} --tethered")).last().unwrap()["cancelled"],
            true
        );
    }
}
