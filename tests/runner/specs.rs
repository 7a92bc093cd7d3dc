//! `input.spec` through `judge gen` and `judge validate`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, repository};

const TESTS: &str =
    "t: 1..=100\nrepeat t {\n  n: 1..=2e5, k: 0..n\n  a: [-1e9..=1e9; n]\n}\nsum n <= 2e5\n";

fn with_spec(spec: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/input.spec", spec);
    sandbox
}

#[test]
fn the_manuals_specs_give_valid_inputs() {
    let manual = std::fs::read_to_string(repository("docs/reference/spec.md")).unwrap();
    let specs: Vec<_> =
        manual.split("```spec\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(specs.len() >= 7);
    for spec in specs {
        let sandbox = with_spec(spec);
        sandbox.judge("gen p --save --count 5 --seed 1").assert().success();
        sandbox.judge("gen p --save --size max --seed 1").assert().success();
        sandbox.judge("validate p").assert().success().stdout(contains("6 inputs"));
    }
}

#[test]
fn a_seed_repeats_and_a_spec_from_windows_means_the_same() {
    let plain = with_spec(TESTS).stdout("gen p --seed 3 --count 4");
    let from_windows = format!("\u{feff}{}", TESTS.replace('\n', "\r\n").replace("<=", "≤"));
    assert_eq!(with_spec(from_windows).stdout("gen p --seed 3 --count 4"), plain);
    assert_ne!(with_spec(TESTS).stdout("gen p --seed 9 --count 4"), plain);
}

#[test]
fn the_largest_input_reaches_the_limits() {
    let input = with_spec(TESTS).stdout("gen p --size max --seed 1");
    let lengths: Vec<_> =
        input.lines().skip(2).step_by(2).map(|line| line.split(' ').count()).collect();
    assert_eq!(lengths, [200_000]);
    for (spec, start) in [
        ("n: 5..=25", "25\n"),
        ("t: 1..=1e4\nrepeat t { n: 1..=300 }\nsum n <= 1000", "4\n300\n300\n300\n100\n"),
        ("n: 1..=1000, m: 1..=1000\nrequire n * m <= 5e4\ngrid(n, m, \"ab\")", "1000 50\n"),
        ("n: 1..=50, m: 0..=1e5\ngraph(n, m) connected", "50 1225\n"),
        ("n: 1..=9999\nstring(n, \"()\") balanced", "9998\n("),
        (
            "n: 2..=9999\na: [1..=n; n / 2] distinct\n[1..=n; n - n / 2] distinct outside a",
            "9999\n",
        ),
        ("n: 1..=9999\n[0..=999; n] increasing starting 0 ending 999", "1000\n0 1 2 "),
    ] {
        assert!(with_spec(spec).stdout("gen p --size max --seed 1").starts_with(start), "{spec}");
    }
}

#[test]
fn leetcodes_format_is_written_and_read_both_ways() {
    let sandbox = with_spec(
        "format leetcode\nnums: [7; 2], s: string(2, \"x\")\nboard: grid(1, 2, \"1\"), on: true",
    );
    assert_eq!(
        sandbox.stdout("gen p"),
        "nums = [7,7], s = \"xx\", board = [[\"1\",\"1\"]], on = true\n"
    );
    sandbox
        .write("cases/p/1.in", "[7, 7]\n\"xx\"\n[[\"1\",\"1\"]]\ntrue\n")
        .judge("validate")
        .assert()
        .success();
}

#[test]
fn saved_inputs_get_the_references_answers_and_overwrite_nothing() {
    let sandbox = with_spec("n: 4");
    sandbox
        .write("solutions/p/brute.sh", "read n; echo $((n * n))")
        .case("p/gen-1", "mine\n", "mine\n");
    let saved = &sandbox.json("gen p --save --count 2")["saved"];
    assert_eq!(*saved, serde_json::json!(["cases/p/gen-2.in", "cases/p/gen-3.in"]));
    assert_eq!(sandbox.read("cases/p/gen-1.in"), "mine\n");
    assert_eq!(sandbox.read("cases/p/gen-3.out"), "16\n");
    sandbox
        .write("solutions/p/brute.sh", "exit 1")
        .judge("gen p --save")
        .assert()
        .code(2)
        .stderr(contains("the reference gets RE"));
}

#[track_caller]
fn assert_invalid(spec: &str, input: &str, complaint: &str, constraint: &str) {
    let sandbox = with_spec(spec);
    sandbox.write("cases/p/1.in", input);
    let report = contains(complaint).and(contains(constraint));
    sandbox.judge("validate p").assert().code(1).stdout(report);
}

#[test]
fn an_invalid_input_gets_its_line_and_the_broken_constraint() {
    let huge = "1\n1 0\n99999999999999999999999\n";
    let too_long = "2\n1 0\n1\n200000 0\n";
    for (input, complaint, constraint) in [
        ("1\n2 2\n1 1\n", "1.in:2: k is 2, outside 0..=1", "input.spec:3  k: 0..n"),
        ("1\n2 0\n1\n", "1.in:3: a has 1 item, not 2", "a: [-1e9..=1e9; n]"),
        ("1\n2 0\n1 2 3\n", "1.in:3: expected the end of the line, found `3`", "a: ["),
        (huge, "a value of a is 99999999999999999999999, outside", "a: ["),
        ("2\n1 0\n1\n", "1.in:4: expected n (an integer), found the end of the input", "n: 1.."),
        (too_long, "1.in:4: the sum reaches 200001, over 200000", "sum n <= 2e5"),
        ("1\n1 0\n1\n\n5\n", "1.in:5: expected the end of the input", "repeat t"),
    ] {
        assert_invalid(TESTS, input, complaint, constraint);
    }
}

#[test]
fn each_shape_says_how_an_input_breaks_it() {
    let queries = "q: 1..=9\nrepeat q {\nchoice {\n1, x: 1..=9\n2\n}\n}";
    let unequal = "u: 1..=3, v: 1..=3\nrequire u != v";
    for (spec, input, complaint, constraint) in [
        ("p: permutation(3)", "1 3 1\n", "item 3 of p repeats", "permutation(3)"),
        ("a: [1..=9; 3] sorted", "1 3 2\n", "item 3 of a is out of order", "sorted"),
        ("grid(2, 2, \".#\")", "..\n.x\n", "1.in:2: `x` is not one of the letters", "grid("),
        ("tree(4)", "1 2\n2 3\n3 1\n", "1.in:3: this edge closes a cycle", "tree(4)"),
        ("graph(4, 3) connected", "1 2\n2 3\n3 1\n", "not connected", "connected"),
        ("graph(3, 3) directed acyclic", "1 2\n2 3\n3 1\n", "has a cycle", "acyclic"),
        ("graph(3, 2)", "1 2\n2 1\n", "1.in:2: this edge comes twice", "graph(3, 2)"),
        (unequal, "2 2\n", "does not hold for u = 2, v = 2", "require u != v"),
        ("x: real(0..=1, 2)", "1.01\n", "x is 1.01, outside 0.00..=1.00", "real("),
        (queries, "2\n2\n1 10\n", "1.in:3: x is 10", "x: 1..=9"),
        (queries, "1\n3\n", "1.in:2: expected one of the choices, found `3`", "choice"),
    ] {
        assert_invalid(spec, input, complaint, constraint);
    }
}

#[test]
fn each_guarantee_says_how_an_input_breaks_it() {
    let outside = "a: [1..=9; 2]\nb: [1..=9; 2] outside a outside 7";
    let ends = "a: [1..=9; 3] starting 1 ending 2 containing 3";
    let square = "matrix(2, 2, 1..=9) diagonal 0 symmetric";
    let brackets = "s: string(1..=9, \"()[]\") balanced";
    let tree = "format leetcode\nt: binary_tree(0..=9, 1..=9)";
    for (spec, input, complaint) in [
        (outside, "1 2\n3 2\n", "1.in:2: item 2 of b is 2, which is in a too"),
        (outside, "1 2\n7 3\n", "item 1 of b is 7, which it may not be"),
        (ends, "3 3 2\n", "a starts with 3, not 1"),
        (ends, "1 3 3\n", "a ends with 3, not 2"),
        (ends, "1 4 2\n", "no item of a is 3"),
        (square, "0 1\n1 1\n", "1.in:2: row 2, column 2 of the list is on the diagonal"),
        (square, "0 1\n2 0\n", "row 2, column 1 of the list differs from row 1, column 2"),
        (square, "0 0\n0 0\n", "1.in:1: a value is 0, outside 1..=9"),
        ("grid(2, 2, \"ab\") diagonal \"-\"", "--\na-\n", "`-` is not one of the letters"),
        ("g: grid(2, 2, \".#\") ending \".\"", "..\n.#\n", "1.in:2: g ends with '#'"),
        (brackets, "())(\n", "letter 3 of s, ')', closes nothing"),
        (brackets, "([)]\n", "closes a bracket of another kind"),
        (brackets, "(()\n", "letter 1 of s, '(', is never closed"),
        (&format!("{tree} distinct"), "[1,null,1]", "item 3 of t repeats"),
        (&format!("{tree} search"), "[5,2,7,null,6]", "no search tree: 6 is to the left of 5"),
    ] {
        assert_invalid(spec, input, complaint, "input.spec:");
    }
}

const CALLS: &str = "format calls\n\"Sums\", nums: [1..=9; 1..=50]\n\
    repeat 1..=50 {\n choice {\n  \"get\", i: 0..len(nums)\n  \"clear\"\n }\n}\n";

#[test]
fn calls_are_written_and_read_as_two_lists() {
    let fixed = "format calls\n\"A\", [7; 2], \"x\"\nrepeat 2 { \"pop\" }";
    assert_eq!(
        with_spec(fixed).stdout("gen p"),
        "[\"A\",\"pop\",\"pop\"]\n[[[7,7],\"x\"],[],[]]\n"
    );
    let spaced = "[\"Sums\", \"get\", \"clear\"]\n[[[4, 5]], [1], [null]]\n";
    with_spec(CALLS).write("cases/p/1.in", spaced).judge("validate p").assert().success();
    for (names, arguments, complaint, constraint) in [
        (",\"get\"", ",[1]", "1.in:2: call 2, \"get\": i is 1, not 0", "i: 0..len(nums)"),
        (",\"get\"", ",[]", "call 2, \"get\": expected 1 argument", "\"get\", i"),
        (",\"clear\"", ",[1]", "expected 0 arguments", "\"clear\""),
        (",\"set\"", ",[]", "expected one of the choices, found `\"set\"`", "choice"),
        (",\"get\"", "", "2 calls, but 1 list of arguments", "Sums"),
        (",\"get\"", ",0", "the arguments of call 2 are no list", "Sums"),
        ("", "", "has 0 calls, outside 1..=50", "repeat"),
    ] {
        let input = format!("[\"Sums\"{names}]\n[[[4]]{arguments}]\n");
        assert_invalid(CALLS, &input, complaint, constraint);
    }
}

#[test]
fn an_ordinary_file_is_valid() {
    let sandbox = with_spec(TESTS);
    sandbox
        .write("cases/p/1.in", "\u{feff}1\r\n2 0 \r\n-1\t1\r\n\r\n")
        .write("cases/p/2.in", "1\n1 0\n5");
    sandbox.judge("validate").assert().success();
}

#[test]
fn a_validator_is_asked_under_either_protocol() {
    let sandbox = Sandbox::quick();
    sandbox
        .write("cases/p/1.in", "1\n")
        .write("cases/p/2.in", "2\n")
        .judge("validate")
        .assert()
        .code(2);
    sandbox.write("cases/p/validator.sh", "read n; [ $n = 1 ] && exit 42; echo too large; exit 43");
    sandbox.write("cases/p/problem.toml", "protocol = 'kattis'");
    sandbox
        .judge("validate")
        .assert()
        .code(1)
        .stdout(contains("1 of 2 inputs").and(contains("2.in: too large")));
}

#[test]
fn a_mistake_in_a_spec_gets_its_line_and_a_caret() {
    let message = concat!(
        "error: cases/p/input.spec:2:9: `m` names no earlier value; ",
        "give it a range first, as in m: 1..=100\n",
        "  2 | a: [1..=m; n]\n",
        "    |         ^\n",
    );
    with_spec("n: 1..=9\na: [1..=m; n]\n").judge("gen p").assert().code(2).stderr(message);
    let deep = format!("{}1{}", "(".repeat(200), ")".repeat(200));
    for (spec, complaint) in [
        ("", "expected a line of the input"),
        ("n: 5..=3", ":1:4: this range is empty"),
        ("n: 1..=9\nk: 10..=n", ":2:1: no input was found that satisfies the spec"),
        ("n: 1..=9\nrequire n > 20", ":2:1: no input was found"),
        ("n: 5..=9\n[1..=3; n] distinct", ":2:1: no input was found"),
        ("repeat 3 { n: 5..=9 }\nsum n <= 10", ":2:1: no input was found"),
        ("1 <= n <= 9", "write `1 <= n <= 100` as `n: 1..=100`"),
        ("n: 1..=9\n[1..=9; n] sortd", "did you mean `sorted`?"),
        ("n: 1..=9\npermutaton(n)", "did you mean `permutation`?"),
        ("n: 1..=9\nrepeat n {\n1", ":2:10: this block is not closed"),
        ("n: 1..=9, tree(n)", "put it on a line of its own"),
        ("n: 1..=1e19", "from -2^63 to below 2^63"),
        ("n: 1..=200,000", "a comma separates values"),
        ("c: \"a-z\"", "write string(1,"),
        ("n: 1..=9, m: 0..=n(n-1)", "a product needs its sign"),
        ("x: 0..=0.5", "for decimals use real"),
        ("n: 1..=9, n: 1..=9", "already names"),
        ("string(3, \"()\") balanced", "only an even length"),
        ("string(2, \"(.)\") balanced", "pairs of opener and closer"),
        ("string(2, \"()\") balanced once \"(\"", "`once` does not go with `balanced`"),
        ("matrix(2, 3, 0..=9) symmetric", "`symmetric` follows a square"),
        ("[1..=9; 3] starting 0", "below the items' range"),
        ("s: string(1, \"ab\")\n[1..=9; 3] outside s", "an array of integers"),
        ("a: permutation(3)\n[1..=3; 1] outside a", "no input was found"),
        ("format calls\n\"A\"\nx: 1..=9", "one call's name in quotes"),
        (&deep, "nested more than 32 deep"),
        ("[1..=9; 1e12]", "limit of 30000000 values"),
        ("matrix(1e5, 1e5, 0..=1)", "limit of 30000000 values"),
    ] {
        with_spec(spec)
            .judge("gen p --seed 1")
            .assert()
            .code(2)
            .stderr(contains(complaint).and(contains("^\n")));
    }
}

#[test]
fn a_condition_stops_at_the_side_that_decides_it() {
    let sandbox = with_spec("a: 0..=9, b: 0..=9\nrequire b == 0 or a % b == 0");
    sandbox.write("cases/p/1.in", "3 0\n").judge("validate p").assert().success();
    sandbox.write("cases/p/1.in", "3 2\n").judge("validate p").assert().code(1);
}

#[test]
fn no_letter_is_among_the_first_of_a_count_below_one() {
    let sandbox = with_spec("k: -5..=5\nstring(3, \"a-z\") first k");
    for count in [-2, 0] {
        sandbox.write("cases/p/1.in", format!("{count}\nabc\n"));
        sandbox.judge("validate p").assert().code(1);
    }
}

#[test]
fn a_reals_bound_may_be_a_function() {
    let sandbox = with_spec("n: 9\nreal(0..=min(n, 5), 2)");
    sandbox.write("cases/p/1.in", "9\n4.75\n").judge("validate p").assert().success();
    sandbox.write("cases/p/1.in", "9\n5.01\n").judge("validate p").assert().code(1);
}

#[test]
fn a_transcript_is_not_counted_as_valid() {
    let sandbox = with_spec("n: 1..=9");
    sandbox.write("cases/p/problem.toml", "interactive = true\n[group.talk]\ntranscript = true");
    sandbox.case("p/talk", "junk\n", "junk\n").write("cases/p/1.in", "1\n");
    assert_eq!(sandbox.json("validate p")["results"][0]["inputs"], 1);
}
