//! What a failure looks like.

use insta::assert_snapshot;
use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;
use crate::fixtures::printing;

/// The report without its first and last lines, which hold times.
fn shown(sandbox: &Sandbox, flags: &str, columns: usize) -> String {
    let mut judge = sandbox.judge(&format!("test {flags}"));
    let output = judge.env("COLUMNS", columns.to_string()).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let lines: Vec<_> = report.lines().collect();
    assert!(lines.len() <= 30, "{report}");
    assert!(lines.iter().all(|line| line.chars().count() <= columns), "{report}");
    lines[2..lines.len() - 2].join("\n")
}

fn numbers(separator: &str) -> String {
    (1..=200_000).map(|number| format!("{number}{separator}")).collect()
}

#[test]
fn one_wrong_line_among_many() {
    let expected = numbers("\n");
    let sandbox = printing(&expected, expected.replace("\n100000\n", "\n100700\n"));
    assert_snapshot!(shown(&sandbox, "", 80));
}

#[test]
fn one_wrong_token_in_a_long_line() {
    let expected = numbers(" ");
    let sandbox = printing(&expected, expected.replace(" 100000 ", " 7 "));
    assert_snapshot!([80, 160].map(|columns| shown(&sandbox, "", columns)).join("\n\n"));
}

#[test]
fn one_missing_line_or_one_extra() {
    let all = numbers("\n");
    let short = all.replace("\n500\n", "\n");
    let missing = shown(&printing(&all, &short), "", 80);
    let extra = shown(&printing(&short, &all), "", 80);
    assert_snapshot!([missing, extra].join("\n\n"));
}

#[test]
fn every_line_wrong() {
    assert_snapshot!(shown(&printing(numbers("\n"), numbers("x\n")), "", 80));
}

#[test]
fn what_is_invisible_is_drawn() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("5\n", b"", ""),
        ("5\n", b"\n\n", ""),
        ("\n\n", b"", "--compare exact"),
        ("1 2\n", b"1\t2\n", ""),
        ("1\n2\n", b"1 \n2\r\n", "--compare exact"),
        ("1\n", b"1", "--compare exact"),
        ("1 2 3\n", b"1 2\n", ""),
        ("ok\n", b"\x1b[2Jok\xff\n", ""),
        ("a b\n", "a\u{a0}b\n".as_bytes(), ""),
    ];
    let show = |(expected, actual, flags)| shown(&printing(expected, actual), flags, 100);
    assert_snapshot!(cases.map(show).join("\n\n"));
}

#[test]
fn only_what_the_comparer_minds_is_marked() {
    let cases = [
        (
            "0.5 1.5\n2.5 3.5\n4.5\n",
            "0.5000001 1.5\n2.5000001 3.6\n4.5000001\n",
            "--tolerance 1e-6",
        ),
        ("1 2 3 4\n", "1\n2\n7\n4\n", "--compare tokens"),
        ("[[1,2],[3,4]]\n", "[[1, 2], [3, 5]]\n", "--compare json"),
        ("a\nb\nc\n", "c\nd\na\n", "--any-order"),
        ("1\n2\n", "2\n3\n", "--compare none"),
    ];
    let show = |(expected, actual, flags)| shown(&printing(expected, actual), flags, 100);
    assert_snapshot!(cases.map(show).join("\n\n"));
}

#[test]
fn a_long_input_and_stderr_are_cut() {
    let sandbox = Sandbox::quick();
    sandbox
        .case("p/a b", numbers("\n"), "1\n")
        .case("p/c", "2\n", "1\n")
        .write("solutions/p.sh", "cat >&2; echo 2");
    assert_snapshot!(shown(&sandbox, "--time-limit 5", 80));
}

/// Whether what follows an escape character only sets a colour, like `[1;31m`.
fn sets_colour(sequence: &str) -> bool {
    let Some(rest) = sequence.strip_prefix('[') else { return false };
    rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m')
}

#[test]
fn a_program_cannot_drive_the_terminal() {
    let sandbox = Sandbox::quick();
    let attack = r"printf '\033]0;x\007\033[2J\302\233\r'";
    sandbox
        .case("p/\x1b[2J", "\x1b[2J", "\x1b[3J")
        .write("solutions/p.sh", format!("{attack}; {attack} >&2"));
    for flags in ["", "-v", "--compare none"] {
        let report = sandbox.stdout(&format!("test --color always {flags}"));
        assert!(report.contains("\\x1b[2J"), "{report:?}");
        assert!(report.split('\x1b').skip(1).all(sets_colour), "{report:?}");
        assert!(!report.contains(['\x07', '\r', '\u{9b}']), "{report:?}");
    }
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let sandbox = printing("1\n", "2\n");
    let red = contains("\x1b[31m");
    let plain = || contains("WA").and(contains("\x1b").not());
    let forced = [("CLICOLOR_FORCE", "1")];
    sandbox.judge("test --color always").assert().stdout(red.clone());
    sandbox.judge("test").envs(forced).assert().stdout(red);
    sandbox.judge("test").envs(forced).env("NO_COLOR", "1").assert().stdout(plain());
    sandbox.judge("test --color never").envs(forced).assert().stdout(plain());
}

#[test]
fn the_rerun_command_runs_just_that_case() {
    let sandbox = Sandbox::new();
    sandbox.case("it's [1]", "1\n", "2\n").case("other", "1\n", "1\n");
    let report = sandbox.stdout("test --command 'head -n 1' --cases cases --ignore-case");
    let rerun = report.lines().find_map(|line| line.split_once("rerun     judge ")).unwrap().1;
    assert_eq!(sandbox.case_names(rerun), ["it's [1]"]);
}

#[test]
fn verbose_shows_passing_cases_too() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "say 41; warn thinking\n", "41\n");
    assert_eq!(sandbox.stdout("test").lines().count(), 2);
    sandbox
        .judge("test -v")
        .assert()
        .success()
        .stdout(contains("output    41").and(contains("stderr    thinking")));
}

#[test]
fn junit_is_valid_xml_whatever_was_printed() {
    let sandbox = printing("ok\n", b"<a>&\"]]>\x00\x1b[31m\xff\xef\xbf\xbe\n");
    sandbox
        .write("cases/p/<2>.in", "")
        .write("solutions/q.sh", "# judge: expect WA\necho no")
        .case("q/1", "", "yes");
    sandbox.write("solutions/r.rs", "fn main() { 1 < }").case("r/1", "", "");
    let xml = sandbox.stdout("test --format junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let totals = ["tests", "failures", "errors", "skipped"]
        .map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(totals, ["4", "2", "0", "1"]);
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.attribute("type"), Some("WA"));
    assert!(failure.text().unwrap().contains("<a>&\"]]>\\x00\\x1b[31m\\xff\\u{fffe}"), "{xml}");
}
