//! The cost of `judge stress` and `judge gen`, and the growth that `judge bench --scale` names.

use std::fs::File;

use serde_json::Value;

use crate::measure::{Contender, compare, run};
use crate::workspace::{COPY, Workspace};

pub fn stress() {
    const ROUNDS: usize = 2000;
    let workspace = Workspace::new(COPY);
    workspace.write("cases/p/input.spec", "n: 1..=10\na: [-1e9..=1e9; n]\n");
    workspace.write("input", "5\n3 -1 400000 1 5\n");
    let binary = workspace.binary();
    workspace.write("solutions/p/brute.rs", COPY);
    // The compiler's memory must not count.
    workspace.judge("run p/brute").output().unwrap();
    for jobs in [2, 1] {
        // A round runs two programs.
        let floor = Contender::floor(&binary, vec![workspace.path("input"); 2 * ROUNDS], jobs);
        let args = format!("stress p/main --runs {ROUNDS} --seed 1 --jobs {jobs}");
        let judge = workspace.judged("judge", &args, 0);
        compare(&format!("2,000 stress rounds, {jobs} at a time"), 7, vec![floor, judge]);
    }
}

pub fn stress_python() {
    const ROUNDS: usize = 200;
    const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
    let workspace = Workspace::empty();
    workspace.write("cases/p/input.spec", "n: 1..=10\na: [-1e9..=1e9; n]\n");
    workspace.write("input", "5\n3 -1 400000 1 5\n");
    workspace.write("solutions/p/main.py", SUM);
    workspace.write("solutions/p/brute.py", SUM);
    // A version manager's shim would flatter the judge, which looks behind it.
    let found = workspace.command("python3", "-c 'import sys; print(sys.executable)'").output();
    let python = String::from_utf8(found.unwrap().stdout).unwrap();
    let floor = Contender::new("floor", || {
        let mut command = workspace.command(python.trim(), "solutions/p/main.py");
        for _ in 0..2 * ROUNDS {
            run(command.stdin(File::open(workspace.path("input")).unwrap()), 0);
        }
        0
    });
    let args = format!("stress p/main --runs {ROUNDS} --seed 1 --jobs 1");
    let judge = workspace.judged("judge", &args, 0);
    compare("200 stress rounds in Python, 1 at a time", 5, vec![floor, judge]);
}

pub fn generate() {
    const SCRIPT: &str =
        "import random; n = 10**6; print(n); print(*[random.randint(1, 10**9) for _ in range(n)])";
    let workspace = Workspace::new(COPY);
    workspace.write("cases/p/input.spec", "n: 1..=1e6\na: [1..=1e9; n]\n");
    let judge = workspace.judged("judge", "gen p --size max", 0);
    let script = workspace.command("python3", &format!("-c '{SCRIPT}'"));
    let python = Contender::command("Python", script, 0);
    compare("An input of a million numbers", 9, vec![judge, python]);
}

/// A solution that goes through its input in so many nested loops.
fn nested_loops(depth: usize) -> String {
    let source = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let a: Vec<u64> = text.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect();
        let mut sum = 0;
        LOOPS
        println!("{sum}");
    }"#;
    let opening = "for x in &a {".repeat(depth);
    let closing = "}".repeat(depth);
    source.replace("LOOPS", &format!("{opening} sum ^= std::hint::black_box(x); {closing}"))
}

pub fn growth() {
    const TRIES: usize = 5;
    let workspace = Workspace::new("// judge: skip");
    workspace.write("cases/p/input.spec", "n: 1..=2e5\na: [1..=1e9; n]\n");
    for depth in 1..=3 {
        workspace.write(&format!("solutions/p/loops-{depth}.rs"), &nested_loops(depth));
    }
    println!("The growth named for 1, 2 and 3 nested loops, {TRIES} times");
    for _ in 0..TRIES {
        let mut bench = workspace.judge("bench p --scale --time-limit 2 --format json");
        let document: Value = serde_json::from_slice(&bench.output().unwrap().stdout).unwrap();
        for result in document["results"].as_array().unwrap() {
            if let Some(scale) = result["scale"].as_object() {
                let growth = scale["growth"].as_str().unwrap_or("?");
                let exponent = scale["exponent"].as_f64().unwrap_or(0.0);
                print!("  {growth:8} ({exponent:.2})");
            }
        }
        println!();
    }
}
