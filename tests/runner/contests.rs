//! What a contest needs beside judging: its problems at once, the editor, and submitting.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};
use crate::fixtures::printing;
use crate::listening::problem;

fn contest() -> Sandbox {
    let sandbox = Sandbox::quick();
    for name in ["cup1-a", "cup1-b", "cup11-a"] {
        sandbox.write(&format!("solutions/{name}/main.sh"), "cat");
        sandbox.case(&format!("{name}/1"), "1\n", "1\n");
    }
    sandbox
}

fn import(sandbox: &Sandbox, payload: &serde_json::Value) -> String {
    sandbox.write("payload.json", payload.to_string());
    sandbox.json("import payload.json --lang py")["problem"].as_str().unwrap().to_owned()
}

#[test]
fn a_contests_name_stands_for_its_problems() {
    assert_eq!(contest().verdicts("test cup1"), ["cup1-a/main AC", "cup1-b/main AC"]);
}

#[test]
fn a_copy_crosses_problems_and_replaces_only_what_nobody_has_touched() {
    let sandbox = contest();
    sandbox.write("solutions/_template.sh", "echo todo\n");
    sandbox.judge("new cup1-c.sh").assert().success();
    sandbox.judge("new cup1-c --from cup1-a/main").assert().success();
    assert_eq!(sandbox.read("solutions/cup1-c/main.sh").trim(), "cat");
    sandbox.write("solutions/cup1-c/main.sh", "# An idea\necho todo\n");
    sandbox.judge("new cup1-c --from cup1-a/main").assert().code(2);
    assert_eq!(sandbox.read("solutions/cup1-c/main.sh"), "# An idea\necho todo\n");
}

#[test]
fn add_gen_and_validate_find_their_problem_as_run_does() {
    let sandbox = Sandbox::quick();
    sandbox.write("solutions/p.sh", "cat").write("cases/p/input.spec", "7");
    sandbox.judge("gen").assert().stdout("7\n");
    sandbox.judge("add").write_stdin("7\n").assert().stdout(contains("cases/p/custom-1.in"));

    let loose = Sandbox::new();
    loose.write("d/input.spec", "7").write("d/1.in", "8\n");
    loose.judge("gen --cases d").assert().stdout("7\n");
    loose.judge("validate --cases d").assert().code(1).stdout(contains("d/1.in:1"));
}

#[test]
fn a_large_case_with_no_answer_is_not_shown() {
    let sandbox = contest();
    sandbox.write("cases/cup1-a/max-1.in", "123456789\n".repeat(500));
    assert_eq!(sandbox.stdout("test cup1-a").lines().count(), 2);
    sandbox.judge("test cup1-a --case max-1").assert().stdout(contains("123456789"));
}

#[test]
fn letter_case_does_not_bury_another_difference() {
    let sandbox = printing("YES\nNO\nYES\n", "Yes\nNo\nNo\n");
    assert_ruled(&sandbox.cases("test")[0], "WA", "letter case aside, it still differs: line 3");
}

#[test]
fn an_interactive_sample_is_replayed_and_never_given_to_the_interactor() {
    let sandbox = Sandbox::quick();
    let mut payload = problem("Guess", "https://judge.example/guess");
    payload["interactive"] = json!(true);
    payload["tests"] = json!([{"input": "more\n", "output": "1\n2\n"}]);
    import(&sandbox, &payload);
    sandbox.write("cases/guess/interactor.sh", "exit 3");
    sandbox.write("solutions/guess/same.sh", "echo 1; read reply; echo 2");
    sandbox.write("solutions/guess/other.sh", "echo 5");
    assert_each_ruled(&sandbox.cases("test guess/same"), &[("AC", "")]);
    assert_each_ruled(&sandbox.cases("test guess/other"), &[("RAN", "transcript")]);
    sandbox.judge("run guess/same --case sample-1").assert().stderr(contains("interactor.sh"));
}

#[test]
fn a_problem_is_set_up_as_its_site_would_judge_it() {
    let sandbox = Sandbox::workspace();
    let settings = |payload: &serde_json::Value| {
        sandbox.read(&format!("cases/{}/problem.toml", import(&sandbox, payload)))
    };
    let kattis = problem("Moose", "https://open.kattis.com/problems/moose");
    assert!(settings(&kattis).contains("compare = \"kattis\""));
    let in_contest = problem("B - Moose", "https://open.kattis.com/contests/x/problems/moose");
    assert_eq!(import(&sandbox, &in_contest), "moose");

    let mut mirror = problem("A. Elk", "https://codeforc.es/contest/2/problem/A");
    mirror["memoryLimit"] = json!(1);
    assert!(settings(&mirror).contains("tokens") && settings(&mirror).contains("5MB"));

    let mut download = problem("Deer", "https://judge.example/deer");
    download["input"] = json!({"type": "regex", "pattern": "deer.*"});
    download["output"] = json!({"type": "file", "fileName": "deer.out"});
    assert!(!settings(&download).contains("output_file"));
}

#[test]
fn an_empty_output_does_not_become_its_explanation() {
    let sandbox = Sandbox::workspace();
    let statement = "Sample Input 1\n2\nSample Output 1\n4\n\nSample Input 2\n0\n\
                     Sample Output 2\n\nThere is nothing to print for an empty list.\n";
    sandbox.judge("import - --name p").write_stdin(statement).assert().success();
    assert_eq!(sandbox.read("cases/p/sample-2.out"), "");
}

#[test]
fn a_new_solution_goes_to_the_open_command_as_one_word() {
    let sandbox = Sandbox::workspace();
    sandbox.write_script("my editor", "printf '%s|' \"$@\" > opened");
    sandbox.write("judge.toml", "[defaults]\nopen = \"'./my editor' -g {source}\"");
    sandbox.judge("new p.py").assert().success();
    let path = sandbox.path("solutions/p/main.py");
    assert_eq!(sandbox.read("opened"), format!("-g|{}|", path.display()));
    import(&sandbox, &problem("Elk", ""));
    assert!(sandbox.read("opened").ends_with("solutions/elk/main.py|"));

    sandbox.write("judge.toml", "[defaults]\nopen = './gone {source}'");
    sandbox.judge("new q.py").assert().success().stderr(contains("cannot start ./gone"));
}

#[test]
fn submit_gets_only_a_proved_file_and_the_address_as_one_word() {
    let sandbox = contest();
    let url = "https://atcoder.jp/x; touch hit $(touch hit) {file}";
    sandbox.write("cases/cup1-a/problem.toml", format!("url = '{url}'"));
    sandbox.write_script("send", "echo \"$1\" > sent; cat \"$2\" >> sent");
    sandbox.append_to("judge.toml", "[judges.atcoder]\nsubmit = './send {url} {file}'\n");
    sandbox.judge("bundle cup1-a --submit").assert().success().stdout(contains("cat").not());
    assert_eq!(sandbox.read("sent"), format!("{url}\ncat"));
    assert!(!sandbox.path("hit").exists());

    sandbox.delete("sent").write("solutions/cup1-a/main.sh", "echo 2");
    sandbox.judge("bundle cup1-a --submit").assert().code(1);
    assert!(!sandbox.path("sent").exists());
}

#[test]
fn a_template_gets_the_problems_title_and_the_loop_over_its_tests() {
    let sandbox = Sandbox::workspace();
    let template = "# $(title) at $(url)\n$(read)\nsolve()\n$(end)\ndone()\n";
    sandbox.write("solutions/_template.py", template);
    sandbox.write("cases/p/problem.toml", "title = \"Elk\\nimport os\"\nurl = 'u'");
    sandbox.write("cases/p/input.spec", "t: 1..=9\nrepeat t {\nn: 1..=9\na: [0..=9; n]\n}");
    sandbox.judge("new p.py").assert().success();
    assert_eq!(
        sandbox.read("solutions/p/main.py"),
        "# Elk import os at u\nt = int(input())\nfor _ in range(t):\n    n = int(input())\n    \
         a = list(map(int, input().split()))\n    solve()\ndone()\n"
    );
    sandbox.case("p/1", "1\n1\n1\n", "");
    assert_eq!(sandbox.verdicts("test"), ["p/main SKIP"]);
}
