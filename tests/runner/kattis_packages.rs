//! `judge import` of Kattis packages.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::Sandbox;
use crate::importing::{Files, assert_refused, with_source};

pub const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }";

#[test]
fn a_legacy_kattis_package_keeps_its_flags_by_group_and_its_submissions_verdicts() {
    let yaml = "\u{feff}name: Echo\r\n\
                validator_flags: float_tolerance 0.5\r\n\
                limits:\r\n  memory: 99\r\n";
    let sandbox = with_source(&[
        ("problem.yaml", yaml),
        ("data/sample/1.in", "Yes 10\n"),
        ("data/sample/1.ans", "YES\n11\n"),
        ("data/secret/[a]/testdata.yaml", "output_validator_flags: case_sensitive"),
        ("data/secret/[a]/deep/1.in", "Yes 10\n"),
        ("data/secret/[a]/deep/1.ans", "YES 11\n"),
        ("submissions/accepted/up.sh", "tr a-z A-Z"),
        ("submissions/accepted/old.pas", ""),
        ("submissions/wrong_answer/Same Case.rs", ECHO),
        ("submissions/run_time_error/up.rs", "fn main() { panic!() }"),
    ]);
    sandbox.judge("import p").assert().success().stdout(contains("99 MB")).stderr(
        contains("`judge test p` prepares it")
            .and(contains("accepted/old.pas (its language is not known)")),
    );
    assert_eq!(sandbox.verdicts("test"), ["p/same-case WA", "p/up RE", "p/up.sh AC"]);
    assert_eq!(sandbox.case_verdicts("test p/same-case"), ["AC", "WA"]);
    sandbox.judge("test").assert().success().stderr("");
}

#[test]
fn flags_that_only_generators_yaml_has_hold_for_their_groups_and_cases() {
    let generators = "\
test_group.yaml: {output_validator_args: [case_sensitive]}
data:
  sample:
    data:
      1: {in: x, yaml: {output_validator_args: []}}
  secret:
    data:
      - random: gen.py {seed}
      - ~: {data: []}
      - '': {testdata.yaml: {output_validator_flags: float_tolerance 1}, data: []}
      - near: {test_group.yaml: {output_validator_args: [float_tolerance, 1]}, data: []}
      - own: {test_group.yaml: {output_validator_args: [float_tolerance, 1]}, data: []}
";
    let sandbox = with_source(&[
        ("generators/generators.yaml", generators),
        ("data/secret/4-own/test_group.yaml", "output_validator_args: []"),
        ("submissions/accepted/a.sh", "echo yes 1"),
    ]);
    let cases = [
        ("sample/1", "YES 1", "AC"),
        ("secret/1/1", "YES 1", "WA"),
        ("secret/2/1", "yes 1.5", "AC"),
        ("secret/3-near/1", "yes 1.5", "AC"),
        ("secret/4-own/1", "yes 1.5", "WA"),
    ];
    for (name, answer, _) in cases {
        sandbox.write(&format!("p/data/{name}.in"), name);
        sandbox.write(&format!("p/data/{name}.ans"), answer);
    }
    sandbox.judge("import p").assert().success();
    assert_eq!(sandbox.case_verdicts("test p/a"), cases.map(|(.., verdict)| verdict));
}

#[test]
fn a_submission_that_an_included_program_would_start_is_left_out() {
    let sandbox = with_source(&[
        ("problem.yaml", "limits: {time_limit: 9}"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "1"),
        ("include/python3/main.py", "if __name__ == '__main__': print(__import__('f').f())"),
        ("submissions/accepted/f.py", "def f(): return 1"),
        ("submissions/accepted/a.sh", "echo 1"),
    ]);
    sandbox.judge("import p").assert().success().stderr(contains("f.py (it is started by"));
    assert_eq!(sandbox.verdicts("test"), ["p/a AC"]);
}

#[test]
fn a_2025_package_brings_its_validator_and_runs_none_of_it() {
    let yaml = "problem_format_version: 2025-09\n\
                name: {en: Echo}\n\
                type: scoring\n\
                limits: {time_limit: 1.5}\n\
                constants: {word: hello}";
    let sandbox = with_source(&[
        ("problem.yaml", yaml),
        ("data/secret/test_group.yaml", "output_validator_args: [no]"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("data/secret/1.yaml", "output_validator_args: [hello]"),
        ("data/secret/2.in", ""),
        ("data/secret/2.ans", ""),
        ("data/secret/2.files/extra", ""),
    ]);
    // A judged program starts in a scratch folder, so the markers need a whole path.
    let markers = sandbox.new_folder("markers");
    let validator = format!("touch '{markers}/validator'; [ \"$(cat)\" = $4 ] && exit 42; exit 43");
    let submission = format!("touch '{markers}/submission'; ") + "echo {{word}}";
    sandbox.write("p/output_validator/nested/validate.sh", validator);
    sandbox.write("p/submissions/accepted/a.sh", submission);
    sandbox
        .judge("import p")
        .assert()
        .success()
        .stdout(contains("1.5 s"))
        .stderr(contains("secret/2"));
    assert_eq!(sandbox.count_entries("markers"), 0);
    assert_eq!(sandbox.verdicts("test"), ["p/a AC"]);
    assert_eq!(sandbox.count_entries("markers"), 2);
}

#[test]
fn what_cannot_be_judged_faithfully_is_named() {
    let package = |yaml| {
        with_source(&[
            ("problem.yaml", yaml),
            ("data/secret/1.in", ""),
            ("data/secret/1.ans", ""),
            ("output_validators/v.pas", ""),
            ("submissions/accepted/a.sh", "true"),
        ])
    };
    assert_refused(&package("type: [submit-answer]"), "p", "submit-answer");
    assert_refused(&package("name: [unclosed"), "p", "not valid YAML");
    let misspelt = package("validator_flags: float_tolerence 1");
    assert_refused(&misspelt, "p", "did you mean `float_tolerance`");
    for (yaml, verdict) in
        [("validation: custom", "p/a RAN"), ("validation: custom interactive", "p/a SKIP")]
    {
        let sandbox = package(yaml);
        sandbox.judge("import p").assert().success().stderr(contains("its language is not known"));
        assert_eq!(sandbox.verdicts("test"), [verdict]);
    }
}

#[test]
fn a_renamed_case_takes_its_flags_along() {
    let sandbox = with_source(&[
        ("problem.yaml", ""),
        ("data/secret/1.in", "1"),
        ("data/secret/1.ans", "YES"),
        ("submissions/accepted/a.sh", "echo yes"),
    ]);
    sandbox.judge("import p").assert().success();
    sandbox
        .write("p/data/secret/1.in", "2")
        .write("p/data/secret/1.yaml", "output_validator_args: [case_sensitive]");
    sandbox
        .judge("import p")
        .assert()
        .stderr(contains("secret/1 as secret/1-2").and(contains("added to problem.toml")));
    assert_eq!(sandbox.case_verdicts("test"), ["AC", "WA"]);
}

fn importing(files: Files) -> Sandbox {
    let sandbox = with_source(files);
    sandbox.judge("import p").assert().success();
    sandbox
}

/// Two groups of two cases, whose answers are their inputs 1 to 4.
fn scoring(yaml: &str, group_files: Files) -> Sandbox {
    let sandbox = with_source(group_files);
    sandbox.write("p/problem.yaml", format!("{yaml}\ntype: scoring\nlimits: {{time_limit: 5}}"));
    for (name, number) in [
        ("sample/s", 1),
        ("secret/a/1", 1),
        ("secret/a/2", 2),
        ("secret/b/3", 3),
        ("secret/b/4", 4),
    ] {
        for extension in ["in", "ans"] {
            sandbox.write(&format!("p/data/{name}.{extension}"), number.to_string());
        }
    }
    sandbox
}

fn score_of_one_that_fails_on(number: u32, sandbox: &Sandbox) -> serde_json::Value {
    sandbox.write("solutions/p/mine.sh", format!("tr {number} 0"));
    let result = &sandbox.json("test p/mine")["results"][0];
    json!([result["score"], result["max_score"]])
}

#[test]
fn legacy_graders_become_subtasks() {
    let lenient = "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted";
    for (secret, b, wanted) in [
        (lenient, "accept_score: 70\ngrader_flags: min", [30, 100]),
        (lenient, "accept_score: 35\ngrader_flags: sum always_accept", [65, 100]),
        (lenient, "accept_score: 35\ngrader_flags: sum", [30, 100]),
        ("grader_flags: worst_error", "accept_score: 70\ngrader_flags: min", [0, 100]),
    ] {
        let sandbox = scoring(
            "",
            &[
                ("data/testdata.yaml", "grader_flags: ignore_sample"),
                ("data/secret/testdata.yaml", secret),
                ("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
                ("data/secret/b/testdata.yaml", b),
            ],
        );
        sandbox.judge("import p").assert().success().stderr("");
        assert_eq!(score_of_one_that_fails_on(4, &sandbox), json!(wanted), "{secret} {b}");
    }
}

#[test]
fn groups_of_2025_bring_their_points_and_what_they_require() {
    let sandbox = scoring(
        "problem_format_version: 2025-09",
        &[
            ("data/secret/a/test_group.yaml", "max_score: 40"),
            (
                "data/secret/b/test_group.yaml",
                "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a",
            ),
            ("submissions/partially_accepted/some.sh", ""),
            ("submissions/other/exact.py", "print(min(int(input()), 3))"),
            ("submissions/submissions.yaml", "other/*.{py,cpp}: {score: 70}"),
        ],
    );
    sandbox.judge("import p").assert().success();
    assert!(sandbox.read("solutions/p/exact.py").starts_with("# judge: expect 70 points\n"));
    assert_eq!(score_of_one_that_fails_on(4, &sandbox), json!([70, 100]));
    assert_eq!(score_of_one_that_fails_on(2, &sandbox), json!([0, 100]));
}

#[test]
fn a_grader_that_cannot_be_followed_is_named() {
    for (keys, words) in
        [("grading: custom", "a program of its own"), ("grader_flags: max", "the best")]
    {
        let sandbox = scoring("", &[("data/secret/b/testdata.yaml", keys)]);
        sandbox
            .judge("import p")
            .assert()
            .success()
            .stderr(contains("grader of secret/b").and(contains(words)));
        assert_eq!(score_of_one_that_fails_on(4, &sandbox), json!([null, null]));
    }
}

#[test]
fn constants_reach_groups_and_programs_and_flags_may_be_a_map() {
    let sandbox = importing(&[
        ("problem.yaml", "constants: {eps: 1e-3, k: {value: 1, long: '1.0001'}}"),
        (
            "data/secret/testdata.yaml",
            "output_validator_flags: {name: x, flags: 'float_tolerance {{eps}}'}",
        ),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "1 1"),
        ("submissions/accepted/a.sh", "echo {{k.long}} {{k.value}}"),
    ]);
    assert_eq!(sandbox.verdicts("test"), ["p/a AC"]);
}

#[test]
fn statements_are_kept_and_python_2_is_named() {
    let sandbox = with_source(&[
        ("problem_statement/problem.sv.tex", "\\problemname{Eko}"),
        ("problem_statement/problem.en.tex", "% \\problemname{Old}\n\\problemname{Echo}"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", ""),
        ("submissions/accepted/old.py", "if 1: print 'x'"),
        ("submissions/accepted/older.py", "read = raw_input"),
        ("submissions/accepted/both.py", "try: input = raw_input\nexcept NameError: pass"),
        (
            "submissions/accepted/new.py",
            "\"\"\"\nprint it\n\"\"\"\nxrange = range\nprint (*xrange(0)) # print x",
        ),
    ]);
    sandbox.judge("import p").assert().stdout(contains("p  Echo")).stderr(contains(
        "left out: accepted/old.py (it is in Python 2), accepted/older.py (it is in Python 2)\n",
    ));
    assert_eq!(sandbox.read("cases/p/statement.sv.tex"), "\\problemname{Eko}");
}

#[test]
fn a_validator_with_scripts_or_data_comes_whole() {
    for (name, script) in
        [("run", "grep -qf - words.in && exit 42"), ("v.sh", "grep -qf - words.in && exit 42")]
    {
        let sandbox = importing(&[
            ("problem.yaml", "validation: custom"),
            ("data/secret/1.in", ""),
            ("data/secret/1.ans", ""),
            (&format!("output_validators/v/{name}"), script),
            ("output_validators/v/words.in", "yes\n"),
            ("submissions/accepted/a.sh", "echo yes"),
        ]);
        assert_eq!(sandbox.verdicts("test"), ["p/a AC"]);
        sandbox.judge("import p").assert().success().stdout(contains("unchanged"));
    }
}

#[test]
fn a_submission_may_be_a_folder_and_gets_the_included_files() {
    let sandbox = importing(&[
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "own shared"),
        ("include/default/shared.txt", "shared"),
        ("submissions/accepted/two/main.sh", "echo $(cat own.txt) $(cat shared.txt)"),
        ("submissions/accepted/two/own.txt", "own"),
    ]);
    assert_eq!(sandbox.verdicts("test"), ["p/two AC"]);
    sandbox.judge("import p").assert().success().stdout(contains("unchanged"));
}

#[test]
fn a_submission_from_windows_is_known_again() {
    let sandbox = with_source(&[
        ("problem.yaml", "name: Echo"),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("submissions/accepted/echo.sh", "cat\r\n"),
    ]);
    sandbox.judge("import p").assert().success();
    sandbox.judge("import p").assert().success().stderr(contains("differ").not());
}
