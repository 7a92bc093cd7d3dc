//! What helps to find a bug: warnings, hints, the user's own line, and the debugger.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

fn solved_by(extension: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "5\n", "1").write(&format!("solutions/p.{extension}"), solution);
    sandbox
}

pub fn warnings_show_only_beside_a_failure(extension: &str) {
    let (solution, warning) = match extension {
        "c" | "cpp" => (
            "#include <stdio.h>\nint f(int n) { if (n) return 1; }\n\
             int main() { printf(\"%d\", f(1)); }",
            "control reaches end",
        ),
        "rs" => ("fn main() {\nlet mut n = 0; n = 1;\nprint!(\"{n}\") }", "value assigned to `n`"),
        "py" => ("n = 1\nassert (n, 'no')\nprint(n)", "assertion is always true"),
        _ => (
            "class A { public static void main(String[] a) {\n\
             if (a == null);\nSystem.out.print(1); } }",
            "[empty]",
        ),
    };
    let warning = format!("p.{extension}:2: {warning}");
    let sandbox = solved_by(extension, solution);
    sandbox.judge("test").assert().success().stdout(contains("warning").not());
    // From here on the build comes from the cache.
    sandbox.judge("test -v").assert().success().stdout(contains(&warning));
    sandbox.case("p/1", "", "2").judge("test").assert().code(1).stdout(contains(&warning));
}

pub fn a_warning_that_points_to_no_bug_needs_verbose(_: &str) {
    let sandbox = solved_by("c", "#include \"a.h\"\nint main() { int spare; }");
    sandbox.write("solutions/lib/a.h", "int f() { return 1 << 40; }");
    sandbox.judge("test").assert().code(1).stdout(contains("warning").not());
    sandbox.judge("test -v").assert().stdout(contains("spare").and(contains("a.h:1: left shift")));
}

pub fn warnings_do_not_bury_an_error(extension: &str) {
    let solution = match extension {
        "rs" => "use std::fmt::Write as Spare;\nfn main() { missing() }",
        _ => "int f() { int spare; return 0; }\nint main() { return missing; }",
    };
    let result = solved_by(extension, solution).json("test")["results"][0].clone();
    assert_ruled(&result, "CE", "missing");
    assert!(!result["message"].as_str().unwrap().to_lowercase().contains("spare"), "{result}");
}

pub fn opening_files_gets_the_cause_and_the_mend(_: &str) {
    let files = "freopen(\"input.txt\", \"r\", stdin);\nfreopen(\"output.txt\", \"w\", stdout);";
    let program = |start: &str| {
        format!("#include <stdio.h>\nint main() {{\n{start}\nprintf(\"%d\", getchar() == '5'); }}")
    };
    let sandbox = solved_by("c", &program(files));
    assert_ruled(&sandbox.cases("test")[0], "WA", "it opens output.txt, but the output belongs on");

    sandbox.write("solutions/p.c", program(&format!("#ifndef ONLINE_JUDGE\n{files}\n#endif")));
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
    assert_ruled(&sandbox.cases("test --debug")[0], "WA", "--debug does not define ONLINE_JUDGE");

    sandbox
        .write("solutions/p.c", program(""))
        .write("cases/p/problem.toml", "input_file = 'cow.in'");
    assert_ruled(&sandbox.cases("test")[0], "WA", "input is in the file cow.in");
}

pub fn a_crash_in_the_standard_library_is_placed_in_the_solution(extension: &str) {
    let (solution, runtime_frame) = match extension {
        "py" => ("import json\njson.loads('{')", "decoder.py"),
        "rs" => (
            "fn main() {\nprint!(\"{}\", [i32::MAX, 1].iter().sum::<i32>()) }",
            "rust_begin_unwind",
        ),
        _ => ("#include <vector>\nint main() { std::vector<int> v; return v[3]; }", "__libc_start"),
    };
    let sandbox = solved_by(extension, solution);
    assert_ruled(&sandbox.cases("test --debug")[0], "RE", &format!("p.{extension}:2"));
    let is_all_shown = contains("B in all").not();
    sandbox
        .judge("test --debug -v")
        .assert()
        .stdout(contains(runtime_frame).not().and(is_all_shown));
}

pub fn a_recursion_error_names_the_limit(_: &str) {
    let sandbox = solved_by("py", "def f(n): return n and f(n - 1)\nf(5000)");
    assert_ruled(&sandbox.cases("test")[0], "RE", "sys.setrecursionlimit");
}

pub fn the_debugger_stops_at_the_cases_crash(extension: &str) {
    let solution = match extension {
        "rs" => {
            "fn at(n: usize) { [0][n]; }\n\
             fn main() { at(std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()) }"
        }
        "py" => "def at(n):\n    return [0][n]\nat(int(open(0).read()))",
        _ => {
            "#include <stdio.h>\nint a[2], n;\nint at(int n) { return a[n]; }\n\
             int main() { scanf(\"%d\", &n); return at(n); }"
        }
    };
    let sandbox = solved_by(extension, solution);
    let (orders, at_crash, line) = match extension {
        "py" => ("continue\nargs\n", "n = 5", 2),
        "rs" => ("run\nbt\n", "at (n=5)", 1),
        _ => ("run\nbt\n", "at (n=5)", 3),
    };
    let mut judge = sandbox.judge("run p --case 1 --debugger");
    judge.write_stdin(orders).assert().stdout(contains(at_crash));
    let mut judge = sandbox.judge(&format!("run p --case 1 --debugger --break {line}"));
    judge.write_stdin("p n + 40\n").assert().stdout(contains(" 45\n"));
}

pub fn the_debugger_says_which_languages_it_serves(_: &str) {
    let sandbox = solved_by("js", "console.log(1)");
    sandbox.judge("run p --debugger").assert().code(2).stderr(contains("C, C++ and Rust"));
}

pub fn a_compile_error_is_marked_at_its_line(extension: &str) {
    let (solution, words) = match extension {
        "rs" => ("fn main() {\n    elk;\n}", "cannot find value `elk`"),
        "py" => ("x = 1\nelk = = 2", "invalid syntax"),
        "js" => ("let x\nlet let", "let"),
        "go" => ("package main\nfunc main() { elk }", "undefined: elk"),
        "java" => {
            ("class p {\n public static void main(String[] a) { elk(); } }", "cannot find symbol")
        }
        _ => ("int main() { int unused;\n    return elk;\n}", "elk"),
    };
    let marks = solved_by(extension, solution).json("test")["results"][0]["marks"].take();
    let says_it = marks[0]["message"].as_str().is_some_and(|message| message.contains(words));
    assert!(marks[0]["line"] == 2 && says_it && marks[1].is_null(), "{marks}");
}

pub fn a_shadowing_parameter_is_no_bug(_: &str) {
    let sandbox = solved_by(
        "c",
        "int m, n;\nint f(int m) { return m; }\nint main() { int n = 0; return n; }",
    );
    sandbox.judge("test").assert().stdout(contains("p.c:3").and(contains("p.c:2").not()));
}

pub fn no_error_goes_with_the_warnings(_: &str) {
    for (mistake, words) in [
        ("asm(\"nonsense\");", "nonsense"),
        ("_Static_assert(0, \"a: warning: b\");", "a: warning: b"),
        ("void missing(); missing();", "missing"),
    ] {
        let sandbox = solved_by("c", &format!("int main() {{ int spare = 1 << 40;\n{mistake} }}"));
        assert_ruled(&sandbox.json("test")["results"][0], "CE", words);
    }
}
