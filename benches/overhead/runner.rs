//! The cost of `judge test`.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;
use std::thread;

use crate::measure::{Contender, compare, run};
use crate::problem::{COPY, Workspace, scatter};
use crate::rivals::{self, Matching};

/// Ten million numbers make a file of about 100 MB.
const NUMBERS: u64 = 10_100_000;

pub fn tiny_cases() {
    const CASES: usize = 1000;
    let workspace = Workspace::with_tiny_cases(CASES);
    let (workspace, binary) = (&workspace, &workspace.binary());
    for jobs in [2, 1] {
        let spawn_share = move |first: usize| {
            let mut command = std::process::Command::new(binary);
            for case in (first..CASES).step_by(jobs) {
                let input = File::open(workspace.path(&format!("cases/p/{case}.in"))).unwrap();
                assert!(command.stdin(input).stdout(Stdio::null()).status().unwrap().success());
            }
        };
        let floor = Contender::new("floor", move || {
            thread::scope(|scope| {
                (0..jobs).for_each(|first| _ = scope.spawn(move || spawn_share(first)))
            });
            0
        });
        let mut contenders =
            vec![floor, workspace.judged("judge", &format!("test p --jobs {jobs}"), 0)];
        contenders.extend(rivals::oj(workspace, Matching::Lines, &format!("--jobs {jobs}"), 0));
        contenders.extend(
            (jobs == 2).then(|| rivals::cargo_compete(workspace, Matching::Lines, 0)).flatten(),
        );
        compare(&format!("1,000 tiny cases, {jobs} at a time"), 15, contenders);
    }
}

/// Ten integers a line, the one at `wrong` being wrong.
fn write_integers(workspace: &Workspace, file: &str, count: u64, gaps: [&str; 2], wrong: u64) {
    workspace.write_items(file, count, |file, at| {
        write!(file, "{}{}", scatter(at) + u64::from(at == wrong), gaps[usize::from(at % 10 == 9)])
    });
}

fn with_big_case(count: u64) -> Workspace {
    let workspace = Workspace::new(COPY);
    write_integers(&workspace, "cases/p/1.out", count, [" ", "\n"], u64::MAX);
    std::fs::copy(workspace.path("cases/p/1.out"), workspace.path("cases/p/1.in")).unwrap();
    workspace.binary();
    workspace
}

pub fn big_outputs() {
    let workspace = with_big_case(NUMBERS);
    let contest = |title: &str, flags: &str, matching, exit_code| {
        std::fs::copy(workspace.path("cases/p/1.out"), workspace.path("copy")).unwrap();
        File::open(workspace.path("copy")).unwrap().sync_all().unwrap();
        let floor = Contender::command(
            "floor",
            workspace.command("sh", "-c 'cat copy | cmp - cases/p/1.out'"),
            0,
        );
        let ours = [floor, workspace.judged("judge", &format!("test p {flags}"), exit_code)];
        compare(
            title,
            9,
            ours.into_iter()
                .chain(rivals::both(&workspace, matching, "", exit_code).filter(|_| exit_code == 0))
                .collect(),
        );
    };
    contest("100 MB, identical", "", Matching::Lines, 0);
    write_integers(&workspace, "cases/p/1.in", NUMBERS, [" ", "\n"], NUMBERS / 2);
    contest("100 MB, wrong half-way", "", Matching::Lines, 1);
    write_integers(&workspace, "cases/p/1.in", NUMBERS, ["  ", " \t"], u64::MAX);
    contest(
        "100 MB, tokens, whitespace differs throughout",
        "--compare tokens",
        Matching::Tokens,
        0,
    );
    for (file, off_by) in [("cases/p/1.out", 0), ("cases/p/1.in", 1)] {
        workspace.write_items(file, 10_000_000, |file, at| {
            writeln!(file, "{}.{:07}", scatter(at) % 10, scatter(at) / 101 + off_by)
        });
    }
    contest(
        "100 MB, 10 million floats, each slightly off",
        "--tolerance 1e-6",
        Matching::Floats,
        0,
    );
}

pub fn warm_run() {
    let workspace = Workspace::with_tiny_cases(3);
    workspace.binary();
    let contenders = [workspace.judged("judge", "test p", 0)].into_iter().chain(rivals::both(
        &workspace,
        Matching::Lines,
        "",
        0,
    ));
    compare("3 cases, already built", 21, contenders.collect());
}

pub fn edit_to_verdict() {
    edit("100 lines over plain arrays", include_str!("../../solutions/knightl/fast.rs"));
    edit("44 lines with a hash set and a queue", include_str!("../../solutions/knightl/queue.rs"));
}

fn edit(title: &str, source: &str) {
    let workspace = Workspace::new(source);
    workspace.write("cases/p/1.in", include_str!("../../cases/knightl/sample-0.in"));
    workspace.write("cases/p/1.out", include_str!("../../cases/knightl/sample-0.out"));
    let edited = |name, mut command: std::process::Command| {
        let (workspace, mut limit) = (&workspace, 200);
        Contender::new(name, move || {
            limit += 1;
            workspace.write("solutions/p.rs", &source.replace("2..=200", &format!("2..={limit}")));
            run(&mut command, 0);
            0
        })
    };
    let rustc = workspace.command("rustc", "-O --edition 2021 solutions/p.rs -o plain");
    compare(
        &format!("Edit to verdict, {title}"),
        9,
        vec![edited("rustc -O", rustc), edited("judge", workspace.judge("test p"))],
    );
}

pub fn wrong_in_the_middle() {
    for (title, gap) in
        [("One wrong line among 200,000", "\n"), ("One wrong token in a line of 200,000", " ")]
    {
        let [right, wrong] = [u64::MAX, 100_000].map(|wrong| {
            let workspace = Workspace::new(COPY);
            write_integers(&workspace, "cases/p/1.out", 200_000, [gap, gap], u64::MAX);
            write_integers(&workspace, "cases/p/1.in", 200_000, [gap, gap], wrong);
            workspace.binary();
            workspace
        });
        compare(
            title,
            21,
            vec![
                right.judged("judge, passing", "test p", 0),
                wrong.judged("judge, wrong", "test p", 1),
            ],
        );
    }
}

pub fn scaling() {
    let contest = |title, names: [&str; 2], make: &dyn Fn(usize) -> Workspace| {
        let workspaces = [1, 10].map(make);
        compare(
            title,
            5,
            names
                .into_iter()
                .zip(&workspaces)
                .map(|(name, workspace)| workspace.judged(name, "test", 0))
                .collect(),
        );
    };
    contest("More cases", ["1,000", "10,000"], &|times| {
        let workspace = Workspace::with_tiny_cases(1000 * times);
        workspace.binary();
        workspace
    });
    contest("More output", ["100 MB", "1 GB"], &|times| with_big_case(NUMBERS * times as u64));
    contest("More problems", ["100", "1,000"], &|times| {
        let workspace = Workspace::with_tiny_cases(1);
        // Each goes through the compile cache, without a thousand compiles first.
        let compile = format!("ln -sf {} {{binary}}", workspace.binary().display());
        workspace.write(
            "judge.toml",
            &format!(
                "[languages.built]\nextensions = ['bin']\ncompile = '{compile}'\nrun = '{{binary}}'"
            ),
        );
        for problem in 1..100 * times {
            workspace.write(&format!("solutions/p{problem}.bin"), COPY);
            ["in", "out"]
                .iter()
                .for_each(|part| workspace.write(&format!("cases/p{problem}/1.{part}"), "7\n"));
        }
        workspace
    });
}
