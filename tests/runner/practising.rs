//! `judge practice`, and what `judge test` does with an attempt.

use std::collections::HashSet;

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::fixtures::field_of_each;

const DAY: u64 = 86_400;

fn workspace() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/1", "1\n", "1\n")
        .case("p/2", "2\n", "2\n")
        .write("cases/p/statement.md", "# Echo\n\nSay it \x1b[31magain.");
    sandbox.write("solutions/_template.sh", "true\n").write("solutions/p/main.sh", "cat");
    sandbox
}

fn history(sandbox: &Sandbox) -> Value {
    sandbox.json("practice")["problems"][0].clone()
}

/// One line of practice.jsonl.
fn record(time: u64, event: &str, attempt: u32) -> String {
    let file = format!("attempt-{attempt}.sh");
    let line = json!({"version": 1, "time": time, "event": event, "problem": "p", "attempt": file});
    format!("{line}\n")
}

#[test]
fn failed_tries_count_and_the_first_full_ac_stops_the_clock() {
    let sandbox = workspace();
    sandbox
        .judge("practice p --lang sh")
        .assert()
        .success()
        .stdout(contains("Say it \\x1b[31magain.").and(contains("solutions/p/attempt-1.sh")));
    sandbox.write("solutions/p/attempt-1.sh", "echo 1");
    assert_eq!(sandbox.verdicts("test"), ["p/attempt-1 SKIP", "p/main AC"]);
    sandbox.judge("libtest").assert().success();
    sandbox.judge("test p").assert().code(1).stderr(contains("1 failed try so far"));
    sandbox.judge("test p/attempt-1").assert().code(1).stderr(contains("2 failed tries"));
    sandbox
        .judge("test p/attempt-1 --case 1")
        .assert()
        .success()
        .stderr(contains("stops only on all cases"));
    sandbox.write("solutions/p/attempt-1.sh", "cat");
    sandbox
        .judge("test p")
        .assert()
        .success()
        .stderr(contains("solved in").and(contains("due again in 1 day")));

    sandbox.write("solutions/p/attempt-1.sh", "echo 1").judge("test").assert().code(1).stderr("");
    assert_eq!(history(&sandbox)["attempts"][0]["failed_tries"], 2);
}

#[test]
fn an_attempt_is_compared_with_earlier_ones_and_intervals_grow() {
    let sandbox = workspace();
    sandbox.write("practice.jsonl", record(1000, "start", 1) + &record(4661, "solve", 1));
    assert_eq!(history(&sandbox)["due_at"], 4661 + DAY);
    assert_eq!(history(&sandbox)["due"], true);
    sandbox.judge("practice").assert().stdout(contains("due now").and(contains("1:01:01")));
    sandbox.judge("practice p --lang sh").assert().success();
    sandbox.write("solutions/p/attempt-2.sh", "cat");
    sandbox
        .judge("test p")
        .assert()
        .stderr(contains("a new best").and(contains("due again in 3 days")));
}

#[test]
fn a_torn_line_costs_only_itself() {
    let sandbox = workspace();
    let from_windows = record(1, "start", 1).replace('\n', "\r\n");
    let of_a_later_version = r#"{"version":2,"news":1}"#;
    let torn = &record(2, "fail", 1)[..30];
    let before = format!("\u{feff}{from_windows}{of_a_later_version}\n{torn}");
    sandbox
        .write("practice.jsonl", &before)
        .judge("practice p --lang sh")
        .assert()
        .success()
        .stderr(contains("line 2, 3"));
    assert!(sandbox.read("practice.jsonl").starts_with(&before));
    assert_eq!(history(&sandbox)["attempts"].as_array().unwrap().len(), 2);
}

#[test]
fn writers_at_the_same_time_lose_nothing() {
    let sandbox = workspace();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| sandbox.judge("practice p --lang sh").assert().success());
        }
    });
    let attempts = &history(&sandbox)["attempts"];
    let files = HashSet::<String>::from_iter(field_of_each(attempts.as_array().unwrap(), "file"));
    assert_eq!(files.len(), 8);
}

#[test]
fn a_statement_has_its_formulas_in_plain_letters_and_breaks_between_words() {
    let sandbox = Sandbox::workspace();
    let statement = r"# Elk

- Given $1 \le a_i \leq 2 \cdot 10^{5}$ and $x_1 \ne -1$, print $\left\lfloor \frac{a+b}{2} \right\rfloor$ for `$x$`, \$5 or $\nosuch$.

```input1
$a$
```
$\def\a{\a\a}\a$";
    sandbox.case("p/1", "", "").write("cases/p/statement.md", statement);
    let shown = sandbox.judge("practice p --lang py").env("COLUMNS", "44").output().unwrap().stdout;
    let readable = r"Elk

- Given 1 ≤ a_i ≤ 2 ⋅ 10⁵ and x₁ ≠ -1, print
  ⌊(a + b)/2⌋ for `$x$`, $5 or $\nosuch$.

    $a$
$\def\a{\a\a}\a$
";
    assert_eq!(String::from_utf8(shown).unwrap().split("\nmade").next().unwrap(), readable);
}
