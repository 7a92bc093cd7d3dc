//! The shape of an input, from samples with no statement.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::{Sandbox, assert_ruled};

/// A slash in a sample ends a line, and its answer follows a `=`, or is 0.
fn sent(samples: &[&str]) -> Sandbox {
    let test = |sample: &&str| {
        let text = sample.replace('/', "\n") + "\n";
        let (input, output) = text.split_once('=').unwrap_or((&text, "0\n"));
        json!({"input": input, "output": output})
    };
    let tests: Value = samples.iter().map(test).collect();
    let sandbox = Sandbox::workspace();
    sandbox.write("sent.json", json!({"name": "P", "tests": tests}).to_string());
    sandbox
}

#[test]
fn common_shapes_are_found() {
    let shapes: [(&[&str], &str); 10] = [
        (&["3/4/2 7 5 1/3/9 2 4/4/6 1 6 2/=1/2/3"], "t: 1..=3 repeat t { n: 3..=4 a: [1..=9; n] }"),
        (&["3/7 9/8 6/5 5/=1/2/3"], "t: 1..=3 repeat t { n: 5..=8, m: 5..=9 }"),
        (&["3/7 9/8 6/5 5", "1/6 6"], "n: 1..=3 repeat n { a: 5..=8, b: 5..=9 }"),
        // One of the samples would fit either count.
        (&["2 2/5 6", "1 3/5 6 7"], "n: 1..=2, m: 2..=3 a: [5..=7; m]"),
        (&["2 3/.#./##.", "1 2/.."], "n: 1..=2, m: 2..=3 grid(n, m, \"#.\")"),
        (
            &["2/1/4/1 2/2 3/2 4/=1/2"],
            "t: 1..=2 repeat t { n: 1..=4 repeat n - 1 { a: 1..=2, b: 2..=4 } }",
        ),
        (&["3/abc", "4/cabd"], "n: 3..=4 s: string(n, \"a-d\")"),
        (&["3/123", "4/4321"], "n: 3..=4 s: string(n, \"1-4\")"),
        (&["3/123", "4/21"], "n: 3..=4 m: 21..=123"),
        (
            &["4/1 7 8/2 9/1 8 8/2 7", "2/2 8/2 9"],
            "n: 2..=4 repeat n { choice { 1, a: 7..=8, b: 8 2, a: 7..=9 } }",
        ),
    ];
    for (samples, shape) in shapes {
        let imported = sent(samples).json("import sent.json --lang py");
        let spec = imported["spec"].as_str().unwrap_or_default();
        let words = Vec::from_iter(spec.split_whitespace()).join(" ");
        assert_eq!(words, format!("{shape} # unmet: bounds are guessed from the samples"));
    }
}

#[test]
fn answers_that_belie_tests_or_a_list_leave_the_shape_open() {
    for samples in [&["3/7 9/8 6/5 5/=1"][..], &["3/7 9/8 6/5 5/=1/2/3", "2/6 6/7 7/=1/2"]] {
        assert_eq!(sent(samples).json("import sent.json --lang py")["spec"], Value::Null);
    }
}

#[test]
fn a_doubtful_shape_gives_no_spec_and_no_reading_code_until_the_page_comes() {
    // The second array may have n items or m.
    let sandbox = sent(&["3 3/1 2 3/4 5 6"]);
    let import = sandbox.judge("import sent.json --name p --lang py").assert().success();
    import.stderr(contains("leave the input's shape open; import its page"));
    assert!(!sandbox.path("cases/p/input.spec").exists());
    assert!(!sandbox.read("solutions/p/main.py").contains("input()"));
    assert_ruled(&sandbox.json("test")["results"][0], "SKIP", "template");

    let page = "## Input\n\nThe first line has $n$ and $m$ ($1 ≤ n, m ≤ 9$). The second line has \
        $n$ integers $a_1, …, a_n$ ($1 ≤ a_i ≤ 9$). The third line has $m$ integers $b_1, …, b_m$ \
        ($1 ≤ b_i ≤ 9$).\n\n```input1\n3 3\n1 2 3\n4 5 6\n```\n\n```output1\n0\n```\n";
    sandbox.write("page.md", page).judge("import page.md --name p").assert().success();
    assert!(sandbox.read("solutions/p/main.py").contains("n, m = map(int, input().split())"));
}
