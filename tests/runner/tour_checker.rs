//! cases/knights-tour/checker.rs says what is wrong with a tour.

use std::fs;

use crate::answers::tour_starts;
use crate::common::{Sandbox, assert_ruled, repository};

/// Judges outputs for inputs. Commas, which the checker passes over, tell equal inputs apart.
fn checked(cases: &[(String, &str)]) -> Vec<serde_json::Value> {
    let sandbox = Sandbox::quick();
    sandbox.write(
        "cases/p/checker.rs",
        fs::read(repository("cases/knights-tour/checker.rs")).unwrap(),
    );
    let mut script = String::from("case $(cat) in\n");
    for (number, (input, output)) in cases.iter().enumerate() {
        let input = format!("{input}{}", ",".repeat(number));
        sandbox.write(&format!("cases/p/{number}.in"), &input);
        script += &format!("'{input}') echo '{output}';;\n");
    }
    sandbox.write("solutions/p.sh", script + "esac").cases("test")
}

#[test]
fn it_names_each_flaw() {
    let rulings = [
        ("[[0,3,6,9],[11,8,1,4],[2,5,10,7]]", "AC", "a valid tour"),
        ("[ [0, 3, 6, 9],\n [7, 10, 1, 4], [2, 5, 8, 11] ]", "AC", "a valid tour"),
        ("[[0,3,6,9],[11,8,1,4]]", "WA", "must have 3 rows, but has 2"),
        ("[[0,3,6,9],[11,8,1],[2,5,10,7]]", "WA", "row 1 must have 4 numbers, but has 3"),
        ("[[3,0,6,9],[11,8,1,4],[2,5,10,7]]", "WA", "the start (0, 0) must hold 0, but holds 3"),
        (
            "[[0,3,6,9],[11,8,1,4],[2,5,10,3]]",
            "WA",
            "3 is repeated, at (0, 1) and (2, 3), and 7 is missing",
        ),
        ("[[0,3,6,9],[12,8,1,4],[2,5,10,7]]", "WA", "(1, 0) holds 12"),
        (
            "[[0,3,6,9],[11,8,1,4],[2,5,7,10]]",
            "WA",
            "step 6 to 7, from (0, 2) to (2, 2), is no knight's move",
        ),
        ("[]", "WA", "a tour from (0, 0) exists"),
        ("[[0,3,6,9],[11,8,1,4],[2,5,10,7]] 1", "WA", "wrong output format"),
        ("[[0,3,6,9],[11,8,+1,4],[2,5,10,7]]", "WA", "wrong output format"),
        ("[[0,3,6,9][11,8,1,4],[2,5,10,7]]", "WA", "wrong output format"),
        ("", "WA", "wrong output format"),
    ];
    let results = checked(&rulings.map(|(output, ..)| ("3 4 0 0".to_owned(), output)));
    for (result, (_, verdict, words)) in results.iter().zip(rulings) {
        assert_ruled(result, verdict, words);
    }
}

#[test]
fn it_accepts_no_tour_exactly_where_there_is_none() {
    let (mut inputs, mut verdicts) = (Vec::new(), Vec::new());
    for (m, n) in (1..=5).flat_map(|m| (1..=5).map(move |n| (m, n))) {
        let starts = tour_starts(m, n);
        inputs
            .extend((0..m * n).map(|start| (format!("{m} {n} {} {}", start / n, start % n), "[]")));
        verdicts.extend((0..m * n).map(|start| if starts.contains(&start) { "WA" } else { "AC" }));
    }
    assert_eq!(
        checked(&inputs).iter().map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>(),
        verdicts
    );
}
