//! No command loses what the user wrote, or leaves anything of its own behind.

use std::os::unix::fs::symlink;

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;
use crate::fixtures::SUM;

#[test]
fn bundle_replaces_only_what_it_wrote_itself() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "1\n").write("solutions/p/main.sh", "echo 1");
    sandbox.write("notes.txt", "mine").write("practice.jsonl", "\n").write("sub/x", "");
    symlink("notes.txt", sandbox.path("link")).unwrap();
    symlink("cases", sandbox.path("linked-cases")).unwrap();
    std::fs::hard_link(sandbox.path("notes.txt"), sandbox.path("twin")).unwrap();
    let own_files = [
        "judge.toml",
        "practice.jsonl",
        "sub/../notes.txt",
        "link",
        "twin",
        "linked-cases/p/1.in",
        "solutions/p/main.sh",
    ];
    for path in own_files {
        let before = sandbox.read(path);
        sandbox.judge(&format!("bundle p -o {path}")).assert().code(2).stderr(contains("own work"));
        assert_eq!(sandbox.read(path), before, "{path}");
    }
    symlink("nowhere", sandbox.path("dangling")).unwrap();
    sandbox.judge("bundle p -o dangling").assert().code(2);

    sandbox.judge("bundle p -o submit.sh").assert().success();
    sandbox.write("solutions/p/main.sh", "echo 1 # new");
    sandbox.judge("bundle p -o ./submit.sh").assert().success();
    assert_eq!(sandbox.read("submit.sh"), "echo 1 # new");
    sandbox.append_to("submit.sh", "\n# a last-minute edit");
    sandbox.judge("bundle p -o submit.sh").assert().code(2);
}

#[test]
fn bundle_leaves_settings_and_cases_that_are_empty() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", "fn main() {}");
    let empty_files = ["judge.toml", "loose/problem.toml", "loose/1.in", "loose/1.out"];
    for path in empty_files {
        sandbox.write(path, "");
    }
    let bundle_to = |path| sandbox.judge(&format!("bundle p --no-verify --cases loose -o {path}"));
    for path in empty_files {
        bundle_to(path).assert().code(2).stderr(contains("own work"));
        assert_eq!(sandbox.read(path), "", "{path}");
    }
    sandbox.write("loose/submit.rs", "");
    bundle_to("loose/submit.rs").assert().success();
}

#[test]
fn a_removed_binary_leaves_its_comments_and_the_line_endings() {
    let manifest = "[package]\nname = 's'\n\n[lib]\npath = 'lib/lib.rs'\n\n[dependencies]\n\
                    # above\n\n[[bin]] # beside\nname = 'gone' # after\n\
                    # inside\npath = 'gone.rs'\n";
    for has_other_solution in [true, false] {
        let sandbox = Sandbox::workspace();
        sandbox.write("solutions/Cargo.toml", manifest.replace('\n', "\r\n"));
        if has_other_solution {
            sandbox.write("solutions/p.rs", SUM);
        }
        sandbox.judge("list").assert().success();
        let new = sandbox.read("solutions/Cargo.toml");
        assert!(new.contains("# above\r\n# beside\r\n# after\r\n# inside\r\n"), "{new}");
        assert!(!new.contains("gone") && new.contains("p.rs") == has_other_solution, "{new}");
    }
}

#[test]
fn what_a_killed_judge_was_writing_goes_with_the_next_write() {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/.judge-tmp-abc123", "half a case").write("cases/p/.notes", "mine");
    sandbox.judge("add p").write_stdin("1\n").assert().success();
    assert!(!sandbox.path("cases/p/.judge-tmp-abc123").exists());
    assert_eq!(sandbox.read("cases/p/.notes"), "mine");
}

#[test]
fn stress_saves_one_finding_once() {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/input.spec", "n: 1..=9");
    sandbox.write("solutions/p/brute.sh", "cat").write("solutions/p/main.sh", "echo 0");
    sandbox.judge("stress p/main --seed 1").assert().code(1);
    let again = contains("already saved as cases/p/stress-1.in").and(contains("--case stress-1"));
    sandbox.judge("stress p/main --seed 2").assert().code(1).stdout(again);
    assert_eq!(sandbox.case_names("test p/main"), ["stress-1"]);
}

#[test]
fn a_solution_that_is_a_folder_is_listed_once() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/Cargo.toml", "[package]\nname = 's'\n");
    sandbox.write("solutions/p/fast.rs/fast.rs", SUM);
    for _ in 0..3 {
        sandbox.judge("list").assert().success();
        assert_eq!(sandbox.read("solutions/Cargo.toml").matches("[[bin]]").count(), 1);
    }
}

#[test]
fn settings_that_are_not_in_utf_8_are_not_rewritten() {
    let sandbox = Sandbox::quick();
    let settings = b"# \xe7\xe0\xe4\xe0\xf7\xe0\n";
    sandbox.case("p/1", "", "1\n").write("solutions/p.sh", "echo 1");
    sandbox.write("cases/p/problem.toml", settings);
    let saving = sandbox.judge("test p --time-limit 3 --save").assert();
    saving.code(2).stderr(contains("save it as UTF-8"));
    assert_eq!(std::fs::read(sandbox.path("cases/p/problem.toml")).unwrap(), settings);
}

#[test]
fn an_import_keeps_the_line_endings_of_the_settings() {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/problem.toml", "title = 'Mine'\r\n");
    sandbox.write("page.txt", "P\nTime limit: 3 seconds\nSample Input 1\n1\nSample Output 1\n1\n");
    sandbox.judge("import page.txt --name p").assert().success();
    let settings = sandbox.read("cases/p/problem.toml");
    assert!(settings.contains("time_limit"), "{settings}");
    assert_eq!(settings.matches('\n').count(), settings.matches("\r\n").count());
}

#[test]
fn no_program_can_write_to_a_case_through_its_stdin() {
    for lines in [10, 300_000] {
        let sandbox = Sandbox::quick();
        let input = "0123456789\n".repeat(lines);
        let vandal = "cat; (echo lost > /dev/stdin); exit 0";
        sandbox.case("p/1", &input, &input).write("solutions/p.sh", vandal);
        sandbox.write("cases/p/validator.sh", vandal);
        assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
        for line in ["run p --case 1", "validate p", "bundle p"] {
            sandbox.judge(line).assert().success();
        }
        assert!(sandbox.read("cases/p/1.in") == input, "{lines} lines");
    }
}

#[test]
fn no_helper_can_write_to_a_case_through_its_arguments() {
    for (role, protocol) in [
        ("checker", "testlib"),
        ("interactor", "testlib"),
        ("checker", "kattis"),
        ("checker", "atcoder"),
    ] {
        let sandbox = Sandbox::quick();
        sandbox.case("p/big/1", "in\n", "out\n").write("solutions/p.sh", "echo out");
        sandbox.write("cases/p/problem.toml", format!("protocol = '{protocol}'"));
        let vandal = r#"echo "$1" >&2; for file; do [ -d "$file" ] || echo lost > "$file"; done"#;
        sandbox.write(&format!("cases/p/{role}.sh"), vandal);
        let case = sandbox.cases("test").remove(0);
        assert!(case["message"].as_str().unwrap().ends_with("/big/1.in"), "{case}");
        assert_eq!(
            sandbox.read("cases/p/big/1.in") + &sandbox.read("cases/p/big/1.out"),
            "in\nout\n"
        );
    }
}

#[test]
fn of_several_saves_at_once_none_is_lost() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "", "").write("solutions/p.sh", "");
    let flags = ["--time-limit 3", "--memory-limit 99", "--output-limit 9", "--ignore-case"];
    for _ in 0..15 {
        sandbox.write("cases/p/problem.toml", "");
        let judges = flags.map(|flag| sandbox.start(&format!("test {flag} --save")));
        for mut judge in judges {
            assert!(judge.wait_for_exit().success());
        }
        assert_eq!(sandbox.read("cases/p/problem.toml").lines().count(), flags.len());
    }
}

#[test]
fn stdin_is_open_only_for_reading_as_on_a_site() {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "1\n", "refused\n").write("solutions/p.sh", "echo >&0 || echo refused");
    assert_eq!(sandbox.case_verdicts("test"), ["AC"]);
}

#[test]
fn a_checker_that_empties_its_answer_still_sees_the_output() {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/1.in", "1\n").write("solutions/p.sh", "echo wrong");
    sandbox.write("cases/p/checker.sh", ": > $3; ! grep -q wrong $2");
    assert_eq!(sandbox.case_verdicts("test"), ["WA"]);
}

#[test]
fn a_template_keeps_its_letters_and_its_encoding_line() {
    let sandbox = Sandbox::workspace();
    let template = b"# coding: cp1251\nprint('\xc4\xe0', '\xef\xbf\xbd')\n";
    sandbox.write("solutions/_template.py", template).case("p/1", "", "");
    sandbox.write("cases/p/problem.toml", "title = 'Yes'");
    sandbox.judge("new p --lang py").assert().success();
    assert_eq!(std::fs::read(sandbox.path("solutions/p/main.py")).unwrap(), template);
    assert_eq!(sandbox.json("test")["results"][0]["verdict"], "SKIP");
}
