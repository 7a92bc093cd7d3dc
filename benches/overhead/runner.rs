//! The cost of `judge test`.

use std::fs::{self, File};
use std::io::Write;

use crate::measure::{Contender, compare};
use crate::rivals::{self, Matching};
use crate::workspace::{COPY, Workspace, scatter};

/// Ten million numbers make a file of about 100 MB.
const NUMBERS: u64 = 10_100_000;

const INPUT: &str = "cases/p/1.in";
const ANSWER: &str = "cases/p/1.out";

pub fn tiny_cases() {
    const CASES: usize = 1000;
    let workspace = Workspace::with_tiny_cases(CASES);
    let binary = workspace.binary();
    for jobs in [2, 1] {
        let inputs = (0..CASES).map(|case| workspace.path(&format!("cases/p/{case}.in")));
        let floor = Contender::floor(&binary, inputs.collect(), jobs);
        let judge = workspace.judged("judge", &format!("test p --jobs {jobs}"), 0);
        let mut contenders = vec![floor, judge];
        contenders.extend(rivals::oj(&workspace, Matching::Lines, &format!("--jobs {jobs}")));
        if jobs == 2 {
            contenders.extend(rivals::cargo_compete(&workspace, Matching::Lines));
        }
        compare(&format!("1,000 tiny cases, {jobs} at a time"), 15, contenders);
    }
}

/// A text of scattered integers.
#[derive(Clone, Copy)]
struct Integers {
    count: u64,
    gap: &'static str,
    gap_after_every_tenth: &'static str,
    /// The position of one that is too large by one.
    wrong_at: Option<u64>,
}

impl Integers {
    fn ten_a_line(count: u64) -> Self {
        Self { count, gap: " ", gap_after_every_tenth: "\n", wrong_at: None }
    }

    fn wrong_half_way(self) -> Self {
        Self { wrong_at: Some(self.count / 2), ..self }
    }

    fn write(self, workspace: &Workspace, path: &str) {
        workspace.write_items(path, self.count, |file, at| {
            let number = scatter(at) + u64::from(self.wrong_at == Some(at));
            let gap = if at % 10 == 9 { self.gap_after_every_tenth } else { self.gap };
            write!(file, "{number}{gap}")
        });
    }
}

/// A workspace with one case, whose solution is built and prints `output`.
fn with_case(answer: Integers, output: Integers) -> Workspace {
    let workspace = Workspace::new(COPY);
    answer.write(&workspace, ANSWER);
    output.write(&workspace, INPUT);
    workspace.build();
    workspace
}

/// Compares the judge with `cmp` on a copy of the answer, and with `rivals`.
fn compare_big(workspace: &Workspace, title: &str, judge: Contender, rivals: Vec<Contender>) {
    fs::copy(workspace.path(ANSWER), workspace.path("copy")).unwrap();
    File::open(workspace.path("copy")).unwrap().sync_all().unwrap();
    let cmp = workspace.command("sh", &format!("-c 'cat copy | cmp - {ANSWER}'"));
    let mut contenders = vec![Contender::command("floor", cmp, 0), judge];
    contenders.extend(rivals);
    compare(title, 9, contenders);
}

pub fn big_outputs() {
    let integers = Integers::ten_a_line(NUMBERS);
    let workspace = with_case(integers, integers);
    let compare_passing = |title, args, matching| {
        let judge = workspace.judged("judge", args, 0);
        compare_big(&workspace, title, judge, rivals::installed(&workspace, matching));
    };
    compare_passing("100 MB, identical", "test p", Matching::Lines);

    integers.wrong_half_way().write(&workspace, INPUT);
    let failing = workspace.judged("judge", "test p", 1);
    compare_big(&workspace, "100 MB, wrong half-way", failing, Vec::new());

    Integers { gap: "  ", gap_after_every_tenth: " \t", ..integers }.write(&workspace, INPUT);
    let title = "100 MB, tokens, whitespace differs throughout";
    compare_passing(title, "test p --compare tokens", Matching::Tokens);

    for (path, off_by) in [(ANSWER, 0), (INPUT, 1)] {
        workspace.write_items(path, 10_000_000, |file, at| {
            writeln!(file, "{}.{:07}", scatter(at) % 10, scatter(at) / 101 + off_by)
        });
    }
    let title = "100 MB, 10 million floats, each slightly off";
    compare_passing(title, "test p --tolerance 1e-6", Matching::Floats);
}

pub fn warm_run() {
    let workspace = Workspace::with_tiny_cases(3);
    workspace.build();
    let mut contenders = vec![workspace.judged("judge", "test p", 0)];
    contenders.extend(rivals::installed(&workspace, Matching::Lines));
    compare("3 cases, already built", 21, contenders);
}

pub fn wrong_in_the_middle() {
    compare_wrong_with_right("One wrong line among 200,000", "\n");
    compare_wrong_with_right("One wrong token in a line of 200,000", " ");
}

fn compare_wrong_with_right(title: &str, gap: &'static str) {
    let answer = Integers { count: 200_000, gap, gap_after_every_tenth: gap, wrong_at: None };
    let right = with_case(answer, answer);
    let wrong = with_case(answer, answer.wrong_half_way());
    let passing = right.judged("judge, passing", "test p", 0);
    let failing = wrong.judged("judge, wrong", "test p", 1);
    compare(title, 21, vec![passing, failing]);
}

pub fn scaling() {
    compare_tenfold("More cases", ["1,000", "10,000"], |times| {
        let workspace = Workspace::with_tiny_cases(1000 * times);
        workspace.build();
        workspace
    });
    compare_tenfold("More output", ["100 MB", "1 GB"], |times| {
        let integers = Integers::ten_a_line(NUMBERS * times as u64);
        with_case(integers, integers)
    });
    compare_tenfold("More problems", ["100", "1,000"], |times| with_problems(100 * times));
}

fn compare_tenfold(title: &str, names: [&str; 2], make: impl Fn(usize) -> Workspace) {
    let [small, large] = [1, 10].map(make);
    compare(title, 5, vec![small.judged(names[0], "test", 0), large.judged(names[1], "test", 0)]);
}

/// Each solution goes through the compile cache, but its compiler only links to one ready binary.
fn with_problems(count: usize) -> Workspace {
    let workspace = Workspace::with_tiny_cases(1);
    let language = format!(
        "[languages.built]
        extensions = ['bin']
        compile = 'ln -sf {} {{binary}}'
        run = '{{binary}}'",
        workspace.binary().display()
    );
    workspace.write("judge.toml", &language);
    for problem in 1..count {
        workspace.write(&format!("solutions/p{problem}.bin"), COPY);
        workspace.write_echo_case(&format!("p{problem}/1"), "7\n");
    }
    workspace
}
