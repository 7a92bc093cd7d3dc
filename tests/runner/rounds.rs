//! A contest's page of all its problems.

use predicates::str::contains;
use serde_json::json;

use crate::common::Sandbox;
use crate::fixtures::field_of_each;
use crate::listening::{EXTENSION, listening, post};

fn on_codeforces(letter: &str, output: &str) -> String {
    format!(
        "<div class=problemindexholder problemindex={letter}><div class=problem-statement>\
         <div class=header><div class=title>{letter}. Elk {letter}</div>\
         <div>time limit per test 1 second</div><div>memory limit per test 64 megabytes</div></div>\
         <div class=output-specification><div class=section-title>Output</div>\
         <p>If there are multiple answers, print any of them.</div>\
         <div class=sample-tests><div class=section-title>Example</div>\
         <div class=sample-test><div class=input><div class=title>Input</div><pre>1</pre></div>\
         <div class=output><div class=title>Output</div><pre>{output}</pre></div></div></div></div></div>"
    )
}

fn on_atcoder(letter: &str) -> String {
    format!(
        "<div><span class=h2>{letter} - Yak {letter}</span><div id=task-statement>\
         <h3>Sample Input 1</h3><pre>1</pre><h3>Sample Output 1</h3><pre>2</pre></div></div>"
    )
}

#[test]
fn listen_takes_a_round_and_gives_each_problem_a_line() {
    let sandbox = Sandbox::workspace();
    let (mut judge, port) = listening(&sandbox, "--once --lang py");
    // The two versions of a problem have the same sample, and C has none that can be read.
    let html = [("B1", "2"), ("B2", "2"), ("C", "")].map(|(it, output)| on_codeforces(it, output));
    let page =
        json!({"url": "https://codeforces.com/gym/8/problems?locale=en", "html": html.concat()});
    assert_eq!(post(port, EXTENSION, &page.to_string()), "200");
    let facts = "(1 case, 1 s, 64 MB, several_answers)";
    assert_eq!(judge.next_line(), format!("imported cf8-b1  B1. Elk B1  {facts}"));
    assert_eq!(judge.next_line(), format!("imported cf8-b2  B2. Elk B2  {facts}"));
    judge.wait_for_note("problem C is left out");
    assert!(judge.wait_for_exit().success());
    assert!(sandbox.read("cases/cf8-b2/problem.toml").contains("codeforces.com/gym/8/problem/B2"));
}

#[test]
fn a_saved_page_for_printing_guesses_no_address() {
    let sandbox = Sandbox::workspace();
    let saved = "<!-- saved from url=(0045)https://atcoder.jp/contests/abc2/tasks_print -->";
    sandbox.write("all.html", format!("{saved}<html>{}{}", on_atcoder("A"), on_atcoder("Ex")));
    let imported = sandbox.json("import all.html --lang py");
    assert_eq!(
        field_of_each(imported["problems"].as_array().unwrap(), "problem"),
        ["abc2-a", "abc2-ex"]
    );
    let settings = sandbox.read("cases/abc2-ex/problem.toml");
    assert!(settings.contains("for = \"atcoder\"") && !settings.contains("url"), "{settings}");
    sandbox.judge("import all.html --name x").assert().code(2).stderr(contains("2 problems"));
}

#[test]
fn a_contest_of_one_problem_has_that_problems_address() {
    let sandbox = Sandbox::workspace();
    let list = "<table><tr><td><a href=/contests/ahc2/tasks/ahc2_a>A</a></table>";
    let url = "https://atcoder.jp/contests/ahc2/tasks_print";
    sandbox
        .write("all.json", json!({"url": url, "html": on_atcoder("A"), "list": list}).to_string());
    assert_eq!(sandbox.json("import all.json --lang py")["problem"], "ahc2-a");
    assert!(sandbox.read("cases/ahc2-a/problem.toml").contains("/contests/ahc2/tasks/ahc2_a"));
}

#[test]
fn each_site_has_its_language_unless_a_flag_names_another() {
    let sandbox = Sandbox::workspace();
    sandbox.write("judge.toml", "[defaults]\nlanguage = 'cpp'\n[judges.atcoder]\nlanguage = 'py'");
    let url = "https://atcoder.jp/contests/abc2/tasks/abc2_a";
    sandbox.write("a.json", json!({"url": url, "html": on_atcoder("A")}).to_string());
    for line in ["import a.json", "new a/two", "practice a", "new a/three --lang c", "new b"] {
        sandbox.judge(line).assert().success();
    }
    for path in
        ["abc2-a/main.py", "abc2-a/two.py", "abc2-a/attempt-1.py", "abc2-a/three.c", "b/main.cpp"]
    {
        assert!(sandbox.path("solutions").join(path).exists(), "{path}");
    }
    sandbox.write("judge.toml", "[judges.atcoder]\nlanguage = 'pyy'");
    sandbox.judge("list").assert().code(2).stderr(contains("judge.toml:2"));
}
