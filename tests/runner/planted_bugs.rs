//! Classic bugs are found from specs with a contest's bounds, and shrunk to the smallest failing size.

use crate::common::Sandbox;

/// The shrunk input.
fn found(problem: &str, spec: &str, verdict: &str) -> String {
    let sandbox = Sandbox::quick();
    sandbox.write(&format!("cases/{problem}/input.spec"), spec);
    for variant in ["brute", "main"] {
        sandbox.program("planted", &format!("solutions/{problem}/{variant}"));
    }
    let document =
        sandbox.json(&format!("stress {problem}/main --seed 1 --runs 5000 --time-limit 60"));
    assert_eq!(document["verdict"], verdict, "{document}");
    document["input"].as_str().unwrap().to_owned()
}

macro_rules! planted {
    ($($test:ident: $problem:literal, $spec:expr => $verdict:literal, $start:literal;)*) => {$(
        #[test]
        fn $test() {
            let input = found($problem, $spec, $verdict);
            assert!(input.starts_with($start), "{input:.200}");
        }
    )*};
}

const SIGNED: &str = "n: 1..=2e5\n[-1e9..=1e9; n]";
const POSITIVE: &str = "n: 1..=2e5\n[1..=1e9; n]";

planted! {
    all_negative_maximum_subarray: "max-subarray", SIGNED => "WA", "1\n-1\n";
    sum_overflows_i32: "sum", POSITIVE => "WA", "3\n";
    sum_of_many_overflows_i32: "sum", "n: 1..=2e5\n[1..=1e6; n]" => "WA", "2148\n";
    product_overflows_i32: "triangle", "n: 1..=1e9" => "WA", "46341\n";
    binary_search_is_off_by_one: "lower-bound", "n: 1..=2e5\n[1..=1e9; n] distinct sorted\nx: 1..=1e9" => "WA", "1\n1\n2\n";
    state_is_not_reset_between_tests: "reset", "t: 1..=1e4\nrepeat t {\nn: 1..=2e5\n[1..=1e9; n]\n}\nsum n <= 2e5" => "WA", "2\n1\n2\n1\n1\n";
    duplicates: "second-largest", POSITIVE => "WA", "2\n1 1\n";
    negative_remainder: "remainder", SIGNED => "WA", "1\n-1\n";
    array_is_one_too_short: "array-size", "n: 1..=2e5\n[0..=9; n]" => "RE", "200000\n";
    disconnected_graph: "bipartite", "n: 1..=1e5, m: 0..=2e5\ngraph(n, m)" => "WA", "4 3\n";
    dijkstra_settles_too_early: "shortest-path", "n: 2..=1e5, m: 1..=2e5\ngraph(n, m) connected weights 1..=1e9" => "WA", "3 3\n";
    path_shaped_tree: "deep-tree", "n: 1..=2e5\ntree(n)" => "RE", "65\n";
    even_palindromes: "palindromes", "string(1..=1e5, \"a-z\")" => "WA", "aa\n";
    rows_for_columns: "corner", "h: 1..=1000, w: 1..=1000\ngrid(h, w, \".#\")" => "RE", "2 1\n.\n.\n";
    adds_instead_of_assigning: "assign", "n: 1..=2e5\n[1..=1e9; n]\nq: 1..=2e5\nrepeat q {\nchoice {\n1, 1..=n, 1..=1e9\n2, 1..=n\n}\n}" => "WA", "1\n1\n2\n1 1 1\n2 1\n";
    permutation_is_not_its_own_inverse: "cycles", "n: 1..=2e5\npermutation(n)" => "WA", "3\n";
}
