//! `judge bench`, as far as it does not depend on the machine. benches/overhead shows the growth
//! that it names.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;

fn workspace() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/1", "1\n", "1\n")
        .write("solutions/p/a.sh", "cat")
        .write("solutions/p/b.sh", "read n; echo $n");
    sandbox
}

#[test]
fn only_right_variants_are_ranked() {
    let sandbox = workspace();
    sandbox
        .write("solutions/p/0-quick.sh", "# judge: expect WA")
        .write("solutions/p/later.sh", "# judge: skip");
    let document = sandbox.json("bench p --runs 3");
    let results = document["results"].as_array().unwrap();
    assert_eq!(results[0]["rank"], 1);
    assert_eq!(results[0]["ratio"], 1.0);
    assert_eq!(results[0]["verdict"], "AC");
    assert_eq!(results[2]["solution"], "0-quick");
    assert!(results[2]["rank"].is_null());
    assert_eq!(results[3]["verdict"], "SKIP");

    sandbox.write("solutions/p/0-quick.sh", "echo 2");
    sandbox
        .judge("bench p --runs 3")
        .assert()
        .code(1)
        .stdout(contains("WA    not ranked").and(contains("1.00×")))
        .stderr(contains("judge test p/0-quick"));
}

#[test]
fn scale_draws_growing_inputs_and_names_a_crash() {
    let sandbox = workspace();
    sandbox.judge("bench p --scale").assert().code(2).stderr(contains("cases/p/input.spec"));
    sandbox
        .write("cases/p/input.spec", "n: 1..=64\n[1..=9; n]")
        .write("solutions/p/b.sh", "read n; [ $n -lt 64 ] && echo $n");
    sandbox
        .judge("bench p --scale --runs 3 --time-limit 30")
        .assert()
        .success()
        .stdout(contains("fits 30 s").and(contains("RE at n = 64")).and(contains("└──")));
}
