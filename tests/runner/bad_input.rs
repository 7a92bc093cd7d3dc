//! Each mistake gets its cause, its mend, and exit code 2.

use predicates::str::contains;

use crate::common::Sandbox;

fn sum() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.case("sum/sample", "1\n", "1\n").write("solutions/sum/quick.sh", "cat");
    sandbox
}

#[test]
fn bad_usage() {
    for (line, words) in [
        ("test smu", "there is no problem `smu`; did you mean `sum`?"),
        ("test quick", "did you mean `sum/quick`?"),
        ("test sum/quik", "did you mean `quick`?"),
        ("test 'x*'", "matches no solution"),
        ("test a.rs", "there is no file a.rs"),
        ("test --case sampel", "did you mean `sample`?"),
        ("run sum --case sampel", "did you mean `sample`?"),
        ("test --tolerance 1e6", "did you mean 1e-6?"),
        ("test --tolerance -1e-6", "not a tolerance"),
        ("test --tolerance nan", "not a tolerance"),
        ("test --time-limit soon", "like 2s"),
        ("test --jobs 0", "--jobs"),
        ("test --cases cases/sum", "add a source file, or --command"),
        ("test --command cat --cases nowhere", "nowhere is not a folder"),
        ("test --command no-such --cases cases/sum", "cannot find the program `no-such`"),
    ] {
        sum().judge(line).assert().code(2).stderr(contains(words));
    }
    Sandbox::new().judge("test").assert().code(2).stderr(contains("no workspace"));
    Sandbox::workspace().judge("test").assert().code(2).stderr(contains("no solution yet"));
    assert!(sum().json("test smu")["error"].as_str().unwrap().contains("smu"));
}

#[track_caller]
fn assert_refused(file: &str, text: &str, words: &str) {
    sum().write(file, text).judge("test").assert().code(2).stderr(contains(words));
}

#[test]
fn a_bad_problem_toml_gives_file_and_line() {
    let refuses = |text, words| assert_refused("cases/sum/problem.toml", text, words);
    refuses(
        "\ntime_limt = 1",
        "problem.toml:2: unknown setting `time_limt`; did you mean `time_limit`?",
    );
    refuses(
        "compare = 'token'",
        "problem.toml:1: compare: `token` is not known; did you mean `tokens`?",
    );
    refuses("\n\ntime_limit = 2s", "problem.toml:3: not valid TOML");
    refuses("tolerance = 1e6", "did you mean 1e-6?");
    refuses("any_order = 'yes'", "must be true or false");
    refuses("input_file = '../x'", "not a plain file name");
    refuses("[group.a]\ntitle = 'x'", "problem.toml:2: `title` holds for the whole problem");
    refuses(
        "compare = 'kattis'\nvalidator_flags = ['case_sensitiv']",
        "did you mean `case_sensitive`?",
    );
}

#[test]
fn a_bad_judge_toml_gives_file_and_line() {
    let refuses = |text, words| assert_refused("judge.toml", text, words);
    refuses("time_limit = 1", "judge.toml:1: `time_limit` belongs under a [defaults] header");
    refuses("[languages.ruby]\nrun = 'ruby {source}'", "needs `extensions` and `run`");
    refuses("[languages.c]\nrun = '{binry}'", "did you mean `binary`?");
}

#[test]
fn a_bad_directive_gives_file_and_line() {
    let refuses = |text, words| assert_refused("solutions/sum/quick.sh", text, words);
    refuses("\n# judge: expect WS", "quick.sh:2: the verdict `WS` is not known");
    refuses("# judge: expct WA", "did you mean `expect`?");
}

#[test]
fn one_problem_in_error_does_not_stop_the_others() {
    let sandbox = sum();
    sandbox.write("solutions/new.sh", "cat");
    let mend = contains("new has no cases; add cases/new/1.in");
    sandbox.judge("test").assert().code(2).stderr(mend);
    assert_eq!(sandbox.verdicts("test"), ["new/main JE", "sum/quick AC"]);
}

#[test]
fn a_setting_without_effect_is_pointed_out() {
    let sandbox = sum();
    sandbox.write(
        "cases/sum/problem.toml",
        "compare = 'lines'\ntolerance = 1e-6\n[group.'big/*']\ntime_limit = 5",
    );
    sandbox
        .judge("test")
        .assert()
        .success()
        .stderr(contains("tolerance has no effect"))
        .stderr(contains("\"big/*\" matches no case"));
}
