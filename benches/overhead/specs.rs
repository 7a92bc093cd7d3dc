//! The cost of `judge stress` and `judge gen`, and the growth that `judge bench --scale` names.

use std::fs::File;
use std::process::{Command, Stdio};
use std::thread;

use crate::measure::{Contender, compare};
use crate::problem::{COPY, Workspace};

pub fn stress() {
    const ROUNDS: usize = 2000;
    let workspace = Workspace::new(COPY);
    workspace.write("cases/p/input.spec", "n: 1..=10\na: [-1e9..=1e9; n]\n");
    workspace.write("input", "5\n3 -1 400000 1 5\n");
    let (workspace, binary) = (&workspace, &workspace.binary());
    workspace.write("solutions/p/brute.rs", COPY);
    // The compiler's memory must not count.
    workspace.judge("run p/brute").output().unwrap();
    for jobs in [2, 1] {
        let spawn_share = move || {
            let mut command = Command::new(binary);
            for _ in 0..2 * ROUNDS / jobs {
                let input = File::open(workspace.path("input")).unwrap();
                assert!(command.stdin(input).stdout(Stdio::null()).status().unwrap().success());
            }
        };
        let floor = Contender::new("floor", move || {
            thread::scope(|scope| (0..jobs).for_each(|_| _ = scope.spawn(spawn_share)));
            0
        });
        let judge = workspace.judged(
            "judge",
            &format!("stress p/main --runs {ROUNDS} --seed 1 --jobs {jobs}"),
            0,
        );
        compare(&format!("2,000 stress rounds, {jobs} at a time"), 7, vec![floor, judge]);
    }
}

pub fn generate() {
    const SCRIPT: &str =
        "import random; n = 10**6; print(n); print(*[random.randint(1, 10**9) for _ in range(n)])";
    let workspace = Workspace::new(COPY);
    workspace.write("cases/p/input.spec", "n: 1..=1e6\na: [1..=1e9; n]\n");
    let python =
        Contender::command("Python", workspace.command("python3", &format!("-c '{SCRIPT}'")), 0);
    compare(
        "An input of a million numbers",
        9,
        vec![workspace.judged("judge", "gen p --size max", 0), python],
    );
}

pub fn growth() {
    const TRIES: usize = 5;
    let workspace = Workspace::new("// judge: skip");
    workspace.write("cases/p/input.spec", "n: 1..=2e5\na: [1..=1e9; n]\n");
    for loops in 1..=3 {
        let source = format!(
            "fn main() {{
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let a: Vec<u64> = text.split_ascii_whitespace().map(|word| word.parse().unwrap()).collect();
                let mut sum = 0;
                {}sum ^= std::hint::black_box(x);{}
                println!(\"{{sum}}\");
            }}",
            "for x in &a {".repeat(loops),
            "}".repeat(loops)
        );
        workspace.write(&format!("solutions/p/loops-{loops}.rs"), &source);
    }
    println!("The growth named for 1, 2 and 3 nested loops, {TRIES} times");
    for _ in 0..TRIES {
        let output =
            workspace.judge("bench p --scale --time-limit 2 --format json").output().unwrap();
        let document: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let scales = document["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| &result["scale"])
            .filter(|scale| !scale.is_null());
        let named = scales.map(|scale| {
            format!(
                "  {:8} ({:.2})",
                scale["growth"].as_str().unwrap_or("?"),
                scale["exponent"].as_f64().unwrap_or(0.0)
            )
        });
        println!("{}", named.collect::<String>());
    }
}
