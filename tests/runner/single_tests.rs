//! One test of an input that has several: `--test N`, and a failing test's own stderr.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

/// `body` answers the test `$x`.
fn three_tests(expected: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/input.spec", "t: 1..=9\nrepeat t { x: 1..=9 }");
    sandbox.case("p/1", "3\n1\n2\n3\n", expected);
    let solution = format!("read t; while read x; do {body}; done; echo the end >&2");
    sandbox.write("solutions/p.sh", solution);
    sandbox
}

fn verdicts_alone(sandbox: &Sandbox) -> Vec<String> {
    (1..=3)
        .flat_map(|test| sandbox.case_verdicts(&format!("test p --case 1 --test {test}")))
        .collect()
}

#[test]
fn a_test_is_judged_by_its_own_line() {
    let sandbox = three_tests("1\n0\n3\n", "echo $x");
    assert_eq!(verdicts_alone(&sandbox), ["AC", "WA", "AC"]);
    sandbox.judge("test p --case 1 --test 2").assert().stdout(contains("--test 2 --case 1"));
    sandbox.judge("run p --case 1 --test 3").assert().success().stdout("3\n");
    assert!(sandbox.json("list")["problems"][0]["last"].is_null());
}

#[test]
fn a_longer_answer_is_cut_out_only_where_the_others_are_right() {
    let counting = "seq $x";
    assert_eq!(verdicts_alone(&three_tests("1\n1\n2\n1\n2\n3\n", counting)), ["AC"; 3]);
    let one_wrong = three_tests("1\n1\n0\n1\n2\n3\n", counting);
    assert_eq!(verdicts_alone(&one_wrong), ["RAN", "WA", "RAN"]);
    // The line that test 1 leaves out is not held against test 2.
    let one_short = three_tests("1\n9\n1\n2\n1\n2\n3\n", counting);
    assert_eq!(verdicts_alone(&one_short), ["RAN"; 3]);
}

#[test]
fn a_right_solution_passes_each_test_however_the_answers_lie() {
    let numbered =
        three_tests("Case #1: 1\nCase #2: 2\nCase #3: 3\n", "n=$((n + 1)); echo Case \\#$n: $x");
    assert_eq!(verdicts_alone(&numbered), ["AC"; 3]);
    let three_lines_by_chance = three_tests("1\n1\n2\n", "seq $((x - 1))");
    assert_eq!(verdicts_alone(&three_lines_by_chance), ["AC"; 3]);
}

#[test]
fn a_test_that_cannot_be_had_is_an_error() {
    let sandbox = three_tests("1\n2\n3\n", "echo $x");
    let refuses = |line: &str, words| {
        sandbox.judge(line).assert().code(2).stderr(contains(words));
    };
    refuses("test p --case 1 --test 4", "only 3 tests");
    refuses("run p --test 1", "--case");
    sandbox.case("p/2", "x\n", "");
    refuses("test p --test 1", "there are 2");
    refuses("run p --case 2 --test 1", "does not fit");
    sandbox.delete("cases/p/input.spec");
    refuses("run p --case 1 --test 1", "needs an input.spec");
}

#[test]
fn a_failing_test_has_its_own_stderr_with_the_state_that_it_met() {
    let body = r#"sum=$((sum + x)); printf '\033[33msum\033[0m %s\033[2J\n' $sum >&2; echo $sum"#;
    let sandbox = three_tests("1\n2\n3\n", body);
    let coloured = contains("\x1b[33msum\x1b[0m 3\\x1b[2J");
    let of_others = contains(" 1\\x1b").or(contains(" 6\\x1b"));
    sandbox.judge("test --color always").assert().stdout(coloured.and(of_others.not()));
    sandbox.judge("test").assert().stdout(contains("sum 3\\x1b[2J").and(contains("\x1b").not()));
    sandbox.judge("test -v").assert().stdout(contains("sum 6"));
    assert_ruled(&sandbox.json("test p --case 1 --test 2")["results"][0]["cases"][0], "AC", "");
}
