//! What is marked `judge: draft` points at bugs, and decides nothing until that line is deleted.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::Value;

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};

const MARK: &str = "# judge: draft\n";
const ECHOES: &str = "read x; echo $x";
const WRONG_FROM_7: &str = "read x; echo $((x % 7))";
const NEGATES: &str = "read x; echo -$x";
const TAKES_EITHER_SIGN: &str =
    r#"read x < "$1"; read y < "$2"; [ "${y#-}" = $x ] || { echo "not $x" >&2; exit 1; }"#;
const CHECK: &str = "check p/main --seed 1 --duration 20s";
const STRESS: &str = "stress p/main --seed 1 --runs 100";

fn with_draft(path: &str, draft: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/input.spec", "x: 1..=9\n").case("p/sample-1", "4\n", "4\n");
    sandbox.write("solutions/p/main.sh", solution).write(path, format!("{MARK}{draft}"));
    sandbox
}

fn adopt(sandbox: &Sandbox, path: &str) {
    sandbox.write(path, sandbox.read(path).replace(MARK, ""));
}

fn step(sandbox: &Sandbox, number: usize) -> Value {
    sandbox.json(CHECK)["steps"][number].clone()
}

#[test]
fn a_difference_from_a_drafted_brute_force_is_shrunk_and_unconfirmed() {
    let sandbox = with_draft("solutions/p/brute.sh", ECHOES, WRONG_FROM_7);
    sandbox.write("cases/p/problem.toml", "reference = 'brute'");
    for command in [CHECK, STRESS, &format!("{STRESS} --against brute")] {
        let told = contains("differs from the drafted brute force").and(contains("WA?"));
        sandbox.judge(command).assert().code(1).stdout(told);
    }
    let found = sandbox.json(STRESS);
    assert_eq!((&found["input"], &found["doubts"][0]["kind"]), (&"7\n".into(), &"draft".into()));
    assert_eq!(sandbox.case_names("test p/main"), ["sample-1"]);
    assert_ruled(&sandbox.cases("test p/main --case found")[0], "WA", "expected 7");
    sandbox.judge("bundle p").assert().success();

    adopt(&sandbox, "solutions/p/brute.sh");
    assert_eq!(sandbox.json(STRESS)["saved"], "cases/p/stress-1.in");
}

#[test]
fn a_drafted_brute_force_passes_nothing_and_answers_no_case() {
    let sandbox = with_draft("solutions/p/brute.sh", ECHOES, "read y; echo $y");
    assert_ruled(&step(&sandbox, 4), "RAN", "against the drafted brute force");
    assert_eq!(sandbox.json(STRESS)["verdict"], "RAN");
    assert_eq!(sandbox.verdicts("test"), ["p/brute SKIP", "p/main AC"]);

    sandbox.judge("add p").write_stdin("5\n").assert().success();
    sandbox.judge("gen p --save --seed 1").assert().success();
    sandbox.write("solutions/p/main.sh", "read x; [ $x = 9 ] && exit 1; echo $x");
    assert_eq!(sandbox.json(STRESS)["confirmed"], true);
    // The spec, the sample with its answer, and three inputs with none.
    assert_eq!(sandbox.count_entries("cases/p"), 6);
}

#[test]
fn a_draft_takes_the_place_of_nothing_that_is_the_users() {
    let sandbox = with_draft("solutions/p/brute.bin", "", WRONG_FROM_7);
    sandbox.age("solutions/p/main.sh");
    sandbox.judge("run p").write_stdin("8\n").assert().stdout("1\n");
    sandbox.write("solutions/p/brute.sh", ECHOES);
    assert_eq!(sandbox.json(STRESS)["confirmed"], true);

    sandbox.write("cases/p/checker.sh", format!("{MARK}exit 0"));
    sandbox
        .write("theirs/1.in", "1\n")
        .write("theirs/1.out", "1\n")
        .write("theirs/checker.sh", "exit 1");
    sandbox.judge("import theirs --name p").assert().code(2).stderr(contains("remove the draft"));
}

#[test]
fn a_draft_in_a_missing_language_is_done_without() {
    let sandbox = with_draft("cases/p/checker.far", "code", ECHOES);
    sandbox.write("cases/p/validator.far", format!("{MARK}code"));
    sandbox
        .append_to("judge.toml", "[languages.far]\nextensions = ['far']\nrun = 'no-such {source}'");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox.judge("gen p").assert().success();
}

#[test]
fn a_draft_that_crashes_fails_no_check() {
    let crashes = "read x; [ $x = 4 ] || exit 1; echo $x";
    let sandbox = with_draft("solutions/p/brute.sh", crashes, ECHOES);
    assert_ruled(&step(&sandbox, 4), "RAN", "the drafted brute force crashed");
    assert_eq!(sandbox.json(STRESS)["confirmed"], false);
    let sandbox = with_draft("cases/p/interactor.sh", "exit 9", ECHOES);
    assert_ruled(&step(&sandbox, 1), "RAN", "the drafted interactor exited with code 9");
    let sandbox = with_draft("cases/p/checker.sh", "exit 9", ECHOES);
    assert_ruled(&step(&sandbox, 4), "RAN", "the drafted checker exited with code 9");
}

#[test]
fn a_drafted_checkers_ruling_is_shown_and_makes_no_ac() {
    let sandbox = with_draft("cases/p/checker.sh", TAKES_EITHER_SIGN, "read x; echo -$((x % 7))");
    sandbox.case("p/sample-2", "8\n", "8\n").case("p/sample-3", "2\n", "-2\n");
    let accepted = ("RAN", "the drafted checker accepts it");
    let unexcused = ("WA", "the drafted checker accepts it; if several answers are right");
    assert_each_ruled(&sandbox.cases("test"), &[unexcused, ("WA", "expected 8"), ("AC", "")]);

    sandbox.write("cases/p/problem.toml", "several_answers = true");
    let cases = sandbox.cases("test");
    assert_each_ruled(&cases, &[accepted, ("RAN", "checker rejects it: not 8"), ("AC", "")]);
    assert_eq!(cases[1]["draft"], "WA");
    sandbox.judge("test").assert().success().stdout(contains("by the draft, it fails sample-2"));
    let checked = sandbox.json(CHECK);
    assert_ruled(&checked["steps"][0], "WA", "unconfirmed, as the draft may be mistaken");
    assert_ruled(&checked["steps"][4], "WA", "the drafted checker rejects it: not 7");
    assert_eq!(checked["steps"][5]["verdict"], "RAN");

    adopt(&sandbox, "cases/p/checker.sh");
    assert_eq!(sandbox.case_verdicts("test"), ["AC", "WA", "AC"]);
}

#[test]
fn a_draft_hides_nothing_that_is_sure_without_it() {
    for draft in [ECHOES, "echo 4", "read x; [ $x = 4 ] && echo 4"] {
        let sandbox = with_draft("solutions/p/brute.sh", draft, "read x; echo $((x % 9))");
        sandbox.write(
            "cases/p/checker.sh",
            format!(r#"{TAKES_EITHER_SIGN}; [ ! -s "$3" ] || cmp "$2" "$3""#),
        );
        assert_eq!(step(&sandbox, 4)["saved"], "cases/p/check-1.in", "{draft}");
        if draft == ECHOES {
            assert_eq!(sandbox.json(STRESS)["confirmed"], true);
        }
    }
    let says_no_to_9 = "read x; [ $x = 9 ] && echo NO || echo YES $x";
    let sandbox = with_draft("cases/p/checker.sh", "exit 1", says_no_to_9);
    sandbox.case("p/sample-1", "4\n", "YES 4\n").write("solutions/p/brute.sh", "echo YES 4");
    sandbox.write("cases/p/problem.toml", "several_answers = true");
    assert_eq!(step(&sandbox, 4)["saved"], "cases/p/check-1.in");
}

#[test]
fn a_draft_that_a_case_refutes_is_used_no_more() {
    let sandbox = with_draft("solutions/p/brute.sh", WRONG_FROM_7, ECHOES);
    sandbox.judge(STRESS).assert().code(1).stdout(contains("--answer FILE  # if it is wrong"));
    sandbox.judge("add p --found --answer -").write_stdin("7\n").assert().success();
    sandbox.judge(STRESS).assert().code(2).stderr(contains("WA on found-1; mend that draft"));
    assert_ruled(&step(&sandbox, 4), "SKIP", "draft another");
}

#[test]
fn a_drafted_checker_passes_no_search_and_blocks_no_bundle() {
    let sandbox = with_draft("cases/p/checker.sh", TAKES_EITHER_SIGN, NEGATES);
    sandbox.write("cases/p/problem.toml", "several_answers = true");
    assert_eq!(sandbox.json(STRESS)["verdict"], "RAN");
    sandbox.write("cases/p/checker.sh", MARK).judge("bundle p").assert().success();
    sandbox.delete("cases/p/checker.sh").write("cases/p/checker.rs", "// judge: draft\nno Rust");
    sandbox.judge("bundle p").assert().success();
    sandbox.write("cases/p/checker.sh", TAKES_EITHER_SIGN);
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
}

#[test]
fn a_drafted_interactor_settles_no_verdict() {
    let interactor = r#"read x < "$1"; echo $x; read y; [ "$y" = $x ]"#;
    let sandbox = with_draft("cases/p/interactor.sh", interactor, ECHOES);
    assert_ruled(&sandbox.cases("test")[0], "RAN", "the drafted interactor accepts it");
    let checked = sandbox.json("check p/main --duration 1s");
    assert!((0..5).all(|step| checked["steps"][step]["verdict"] != "AC"), "{checked}");
    assert_eq!(checked["ok"], true);

    sandbox.write("solutions/p/main.sh", "read x; echo $x; exit 1");
    assert_ruled(&sandbox.cases("test")[0], "RAN", "RE with the drafted interactor");
    assert_eq!(sandbox.json(STRESS)["confirmed"], false);
    assert!(sandbox.json("bench p")["results"][0]["rank"].is_null());
    sandbox.judge("bundle p").assert().success();
    adopt(&sandbox, "cases/p/interactor.sh");
    assert_eq!(sandbox.case_verdicts("test"), ["RE"]);
}

#[test]
fn a_drafted_interactor_excuses_no_transcript() {
    let sandbox = with_draft("cases/p/interactor.sh", "exit 0", ECHOES);
    sandbox.case("p/sample-2", "5\n", "6\n").write("cases/p/problem.toml", "transcript = true");
    assert_eq!(sandbox.verdicts("test"), ["p/main RAN"]);
}

#[test]
fn a_drafted_validator_sifts_only_inputs_that_are_in_doubt() {
    let crashes_from_7 = "read x; [ $x -lt 7 ] && echo $x";
    let sandbox = with_draft("cases/p/validator.sh", "read x; [ $x != 7 ]", crashes_from_7);
    sandbox.append_to("cases/p/input.spec", "# unmet: x is not 7.\n");
    let found = sandbox.json(STRESS);
    assert_eq!((&found["input"], &found["confirmed"]), (&"8\n".into(), &false.into()));

    sandbox.write("cases/p/validator.sh", format!("{MARK}echo never >&2; exit 1"));
    assert_ruled(&step(&sandbox, 1), "SKIP", "the drafted validator rejected every input");
    assert_eq!(sandbox.json("validate p")["results"][0]["unsure"][0]["message"], "never");
    sandbox.write("cases/p/input.spec", "x: 1..=9\n");
    let found = sandbox.json(STRESS);
    assert_eq!((&found["input"], &found["confirmed"]), (&"7\n".into(), &true.into()));
}

#[test]
fn a_checks_summary_names_the_draft_that_is_lacking() {
    let sandbox = with_draft("elsewhere.sh", "", ECHOES);
    sandbox.judge(CHECK).assert().success().stdout(contains("judge draft p brute"));
    sandbox.write("solutions/p/brute.sh", format!("{MARK}{ECHOES}"));
    assert!(sandbox.json(CHECK)["lacks"].is_null());
    for (setting, lacks) in [("several_answers", "checker"), ("interactive", "interactor")] {
        sandbox.write("cases/p/problem.toml", format!("{setting} = true"));
        assert_eq!(sandbox.json(CHECK)["lacks"], lacks);
    }
}
