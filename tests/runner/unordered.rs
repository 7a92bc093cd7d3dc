//! `json` and `any_order`: the memory that they take, and the hints that name looser settings.

use serde_json::Value;

use crate::common::assert_ruled;
use crate::fixtures::printing;

const LINES: &str = "any_order = true";
const TOKENS: &str = "any_order = true\ncompare = 'tokens'";
const JSON: &str = "compare = 'json'";
const JSON_ARRAY: &str = "any_order = true\ncompare = 'json'";

/// What a judge needs for its threads and buffers, whatever it compares.
const BASE_MEMORY: usize = 16 << 20;

/// Judges an output with a judge that cannot allocate more than `memory` for the comparison.
fn judged_within(memory: usize, settings: &str, expected: &str, actual: &str) -> Value {
    let sandbox = printing(expected, actual);
    sandbox.write("cases/p/problem.toml", format!("{settings}\ntime_limit = 60"));
    let kilobytes = (BASE_MEMORY + memory) / 1024;
    let judge = env!("CARGO_BIN_EXE_judge");
    let script = format!("ulimit -d {kilobytes}; exec '{judge}' test --jobs 1 --format json");
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", &script]).current_dir(sandbox.path(""));
    let output = shell.env("JUDGE_CACHE_DIR", sandbox.path("cache")).output().unwrap();
    let document: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|error| panic!("{error}: {output:?}"));
    document["results"][0]["cases"][0].clone()
}

#[test]
fn tiny_items_take_little_more_memory_than_their_text() {
    const SIZE: usize = 1 << 20;
    for (settings, open, item, odd_item, close) in [
        (LINES, "", "\n", "x\n", "end"),
        (TOKENS, "", "1 ", "2 ", ""),
        (JSON_ARRAY, "[", "[1],", "[2],", "0]"),
        (JSON_ARRAY, "[", "{\"a\":1},", "{},", "0]"),
    ] {
        let items = item.repeat(SIZE / item.len());
        let expected = format!("{open}{odd_item}{items}{close}");
        let actual = format!("{open}{items}{odd_item}{close}");
        assert_ruled(&judged_within(4 * SIZE, settings, &expected, &actual), "AC", "");
    }
}

#[test]
fn an_output_with_far_too_many_items_is_not_held() {
    let flood = |item: &str| item.repeat(BASE_MEMORY / item.len());
    let array = format!("[{}2]", flood("1,"));
    let length = format!("expected an array of 1, got one of {}", BASE_MEMORY / 2 + 1);
    for (settings, expected, actual, message) in [
        (JSON, "[1]", array, &*length),
        (JSON, "[1]", flood("oops "), "the output is not JSON"),
        (TOKENS, "x y", flood("1234567 ") + "x", "1234567 is one too many, and y is missing"),
        (LINES, "x", flood("\n") + "x", "line 1: in any order, a blank line is one too many"),
    ] {
        assert_ruled(&judged_within(0, settings, expected, &actual), "WA", message);
    }
}

#[test]
fn a_right_output_may_be_far_longer_than_the_expected_one() {
    let flood = |piece: &str| piece.repeat((2 << 20) / piece.len());
    for (settings, expected, actual) in [
        (LINES, "1\n2", format!("2\n1{}", flood("\n"))),
        (TOKENS, "1 2", format!("2{}1", flood(" "))),
        (JSON_ARRAY, "[1,2]", format!("[2,{}1]", flood("\n"))),
        (JSON, "{\"a\":1}", format!("{{{}\"a\":1}}", flood("\"a\":[0,0],"))),
    ] {
        assert_ruled(&judged_within(8 << 20, settings, expected, &actual), "AC", "");
    }
}

#[test]
fn a_hint_says_when_its_setting_is_right() {
    for (settings, expected, actual, condition) in [
        ("compare = 'tokens'", "2 1 3", "1 2 3", "only if the statement allows any order"),
        ("compare = 'tokens'", "2 1 3", "1 2 3", "and write a checker"),
        ("", "Yes", "YES", "only if the statement allows any case"),
        ("", "0.33333", "0.3333", "only if the statement allows that error"),
        ("", "1 2", "1\n2", "only if the online judge ignores spacing"),
        ("", "[1,2]", "[1, 2]", "only if the online judge compares JSON values"),
        ("compare = 'exact'", "1\n", "1 \n", "only if the online judge ignores that"),
        ("compare = 'exact'\nignore_case = true", "a", "A", "only the letter case differs"),
    ] {
        let sandbox = printing(expected, actual);
        sandbox.write("cases/p/problem.toml", settings);
        assert_ruled(&sandbox.cases("test")[0], "WA", condition);
    }
}
