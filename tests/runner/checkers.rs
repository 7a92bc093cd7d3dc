//! Checkers under both protocols. A case's first line drives the solution, its second the checker.

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::printing;

fn checked(settings: &str, orders: &str) -> Sandbox {
    let sandbox = Sandbox::with_puppet();
    sandbox.puppet("cases/p/checker").write("cases/p/problem.toml", settings);
    sandbox.case("p/1", format!("say mine\n{orders}\n"), "\u{FEFF}theirs\r\n");
    sandbox
}

#[test]
fn testlib_exit_codes() {
    for (orders, verdict, words) in [
        ("warn ok fine", "AC", "ok fine"),
        ("warn-file 2; warn-file 3; exit 1", "WA", "mine\ntheirs"),
        ("warn wrong output format; exit 2", "WA", "wrong output format"),
        ("warn partially correct (0)", "WA", "partially"),
        ("warn reading; say wrong answer 1 != 2", "JE", "but exited with code 0: wrong answer"),
        ("warn FAIL bad answer; exit 3", "JE", "FAIL bad answer"),
        ("warn points 5; exit 7", "RAN", "5 points"),
        ("exit 7", "JE", "no line like"),
        ("exit 42", "JE", "protocol = \"kattis\""),
        ("panic oops", "JE", "oops"),
        ("raise 11", "JE", "segmentation fault"),
    ] {
        assert_ruled(&checked("", orders).cases("test")[0], verdict, words);
    }
}

#[test]
fn kattis_exit_codes() {
    let settings = "protocol = 'kattis'\nvalidator_flags = ['strict', 3]";
    for (orders, verdict, words) in [
        ("want mine; warn-args 4; exit 42", "AC", "strict 3"),
        ("warn-file 2; exit 43", "WA", "theirs"),
        ("feedback too short; exit 43", "WA", "too short"),
        ("exit 0", "JE", "42"),
        ("feedback-file nextpass.in x; exit 42", "JE", "another pass"),
        ("feedback-file nextpass.in x; exit 43", "JE", "another pass"),
    ] {
        assert_ruled(&checked(settings, orders).cases("test")[0], verdict, words);
    }
}

#[test]
fn a_checker_that_hangs_is_the_judges_error() {
    for orders in ["spin", "sleep"] {
        let sandbox = checked("helper_time_limit = '200ms'", orders);
        sandbox.judge("test").assert().code(2).stdout(contains("the checker failed"));
    }
}

#[test]
fn a_checker_beats_the_compare_key_but_not_the_flag() {
    let sandbox = checked("compare = 'exact'", "");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    assert_eq!(sandbox.verdicts("test --compare lines"), ["p/main WA"]);
}

#[test]
fn a_case_without_an_expected_file_gets_an_empty_answer() {
    let sandbox = checked("", "warn-file 3; warn end");
    sandbox.delete("cases/p/1.out");
    assert_eq!(sandbox.cases("test")[0]["message"], "end");
}

#[test]
fn a_checker_is_not_asked_about_a_crash() {
    assert_ruled(&checked("", "").case("p/1", "exit 3\nexit 0\n", "").cases("test")[0], "RE", "");
}

#[test]
fn a_checker_that_does_not_compile_is_never_blamed_on_the_solution() {
    let sandbox = Sandbox::with_puppet();
    sandbox.case("p/1", "say ok\n", "ok\n").write("cases/p/checker.rs", "fn main() { oops }");
    assert_ruled(&sandbox.json("test")["results"][0], "JE", "checker.rs does not compile");
}

#[test]
fn a_setting_that_the_checker_makes_idle_gets_a_note() {
    let note = predicates::str::contains("tolerance has no effect, as the checker decides");
    checked("tolerance = 1e-6", "").judge("test").assert().success().stderr(note);
}

#[test]
fn an_empty_checker_or_interactor_accepts_nothing() {
    for role in ["checker", "interactor"] {
        let sandbox = Sandbox::quick();
        sandbox.case("p/1", "", "right\n").write("solutions/p.sh", "echo wrong");
        for text in ["", "\n", "\u{FEFF}", "# to be written\r\n\r\n"] {
            sandbox.write(&format!("cases/p/{role}.sh"), text);
            assert_ruled(&sandbox.json("test")["results"][0], "JE", "is empty");
        }
    }
}

#[test]
fn a_ruling_is_heard_after_any_amount_of_debugging_output() {
    for (script, verdict, words) in [
        ("seq 3000; echo 'partially correct (5) half'", "WA", "half"),
        ("seq 90000; echo 'partially correct (5) half'", "WA", "half"),
        ("echo 'partially correct (5)'; seq 90000", "WA", ""),
        ("seq 90000; echo wrong answer 1 != 2", "JE", "1 != 2"),
        ("seq 90000; echo too short; exit 1", "WA", "too short"),
    ] {
        let sandbox = printing("1\n", "1\n");
        sandbox.write("cases/p/checker.sh", script);
        assert_ruled(&sandbox.cases("test")[0], verdict, words);
    }
}

#[test]
fn a_checkers_folder_with_no_clear_program_is_not_passed_over() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "1\n").write("solutions/p.sh", "echo 1");
    sandbox.write("cases/p/checker/notes.md", "later");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox.write("cases/p/checker/a.sh", "exit 1").write("cases/p/checker/b.sh", "exit 1");
    assert_ruled(&sandbox.json("test")["results"][0], "JE", "call that source `main`");
}

#[test]
fn a_checker_that_is_an_executable_is_run_as_it_is() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "1\n", "9\n").case("p/2", "2\n", "9\n").write("solutions/p.sh", "cat");
    sandbox.write("cases/p/checker", "").judge("test").assert().code(2);
    sandbox.write_script("cases/p/checker", "grep -q 1 \"$2\"");
    assert_eq!(sandbox.case_verdicts("test"), ["AC", "WA"]);
    sandbox.judge("test").assert().stderr("");
}
