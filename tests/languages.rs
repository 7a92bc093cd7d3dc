//! Each language of the built-in table, with its real toolchain. A test whose toolchain is missing
//! is ignored, unless JUDGE_REQUIRED_LANGUAGES names its extension.

mod common;

use common::{Sandbox, assert_ruled, repository};
use libtest_mimic::{Arguments, Trial};

/// The extension of its program in tests/programs, and the command that it needs.
const LANGUAGES: [(&str, &str); 10] = [
    ("rs", "rustc"),
    ("c", "gcc"),
    ("cpp", "g++"),
    ("py", "python3"),
    ("java", "javac"),
    ("js", "node"),
    ("go", "go"),
    ("cs", "mcs"),
    ("ts", "tsc"),
    ("kt", "kotlinc"),
];

fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|dir| dir.join(program).is_file())
}

/// The program reads n and recurses n deep, or crashes if n is negative.
fn judges(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source =
        std::fs::read_to_string(repository(&format!("tests/programs/depth.{extension}"))).unwrap();
    let solution = format!("solutions/p/my solution.{extension}");
    sandbox.write(&solution, format!("\u{FEFF}{}", source.replace('\n', "\r\n")));
    sandbox
        .case("p/1", "3\n", "3\n")
        .case("p/2", "3\n", "4\n")
        .case("p/3", "-1\n", "")
        .case("p/4", "500000\n", "500000\n");
    let cases = sandbox.cases("test --time-limit 20");
    let crash = if extension == "c" { "n >= 0" } else { "negative" };
    for (case, (verdict, words)) in
        cases.iter().zip([("AC", ""), ("WA", "got 3"), ("RE", crash), ("AC", "")])
    {
        assert_ruled(case, verdict, words);
    }
    sandbox.write(&solution, source + "\n)(\n");
    assert_ruled(&sandbox.json("test")["results"][0], "CE", &solution);

    sandbox
        .case("q/1", "2\n5 6\n", "2\n")
        .judge(&format!("new q --lang {extension}"))
        .assert()
        .success();
    assert_ruled(&sandbox.cases("test q/main --time-limit 20")[0], "AC", "");
}

fn a_changed_header_rebuilds(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1").write(
        &format!("solutions/p/a.{extension}"),
        "#include <stdio.h>\n#include \"a b.h\"\nint main() { puts(N); }",
    );
    sandbox.write("solutions/p/a b.h", "#define N \"1\"").judge("test").assert().success();
    sandbox.write("solutions/p/a b.h", "#define N \"2\"").judge("test").assert().code(1);
}

fn debug_names_the_line(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main() {\n  int n, *a = (int*)calloc(4, 4);\n  scanf(\"%d\", &n);\n  n *= 2;\n  printf(\"%d\", a[n]);\n}";
    sandbox
        .write(&format!("solutions/p.{extension}"), source)
        .case("p/1", "1", "0")
        .case("p/2", "2000000000", "")
        .case("p/3", "2", "");
    let cases = sandbox.cases("test --debug");
    assert_ruled(&cases[0], "AC", "");
    assert_ruled(&cases[1], "RE", &format!("p.{extension}:6"));
    assert_ruled(&cases[2], "RE", &format!("p.{extension}:7"));
}

fn endless_recursion_names_the_stack(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        &format!("solutions/p.{extension}"),
        std::fs::read(repository(&format!("tests/programs/depth.{extension}"))).unwrap(),
    );
    let case = sandbox.case("p/1", "2000000000", "").cases("test --memory-limit 64").remove(0);
    assert_ruled(&case, if case["verdict"] == "RE" { "RE" } else { "MLE" }, "stack overflow");
}

fn a_checker_finds_its_header(_: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("1", "", "").write(
        "cases/lib.h",
        "#include <cstdio>\nint reject() { fputs(\"wrong answer no\", stderr); return 1; }",
    );
    sandbox.write("cases/checker.cpp", "#include \"lib.h\"\nint main() { return reject(); }");
    assert_ruled(&sandbox.cases("test --command cat --cases cases")[0], "WA", "wrong answer no");
}

/// Python exits with 1 on an exception, which is also testlib's code for WA.
fn a_crashing_checker_is_no_wrong_answer(_: &str) {
    let sandbox = Sandbox::new();
    sandbox.case("1", "", "").write("cases/shared.py", "CODE = 1");
    sandbox.write("cases/checker.py", "import shared\nraise SystemExit(shared.CODE)");
    assert_ruled(&sandbox.cases("test --command cat --cases cases")[0], "WA", "");
    sandbox.write("cases/checker.py", "1 / 0");
    assert_ruled(
        &sandbox.cases("test --command cat --cases cases")[0],
        "JE",
        "checker.py:1: ZeroDivisionError",
    );
}

fn a_variant_hides_no_standard_module(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("p/1", "", "1")
        .write("solutions/p/bisect.py", "import bisect\nprint(bisect.bisect([0], 0))");
    sandbox.judge("test").assert().success();
}

fn main() {
    let required = std::env::var("JUDGE_REQUIRED_LANGUAGES").unwrap_or_default();
    let all = LANGUAGES.map(|(extension, _)| extension);
    type Test = (&'static str, fn(&str));
    let tests: [(Test, &[&str]); 7] = [
        (("judges", judges), &all),
        (("a_changed_header_rebuilds", a_changed_header_rebuilds), &["c", "cpp"]),
        (("debug_names_the_line", debug_names_the_line), &["c", "cpp"]),
        (("endless_recursion_names_the_stack", endless_recursion_names_the_stack), &["cpp"]),
        (("a_checker_finds_its_header", a_checker_finds_its_header), &["cpp"]),
        (("a_crashing_checker_is_no_wrong_answer", a_crashing_checker_is_no_wrong_answer), &["py"]),
        (("a_variant_hides_no_standard_module", a_variant_hides_no_standard_module), &["py"]),
    ];
    let mut trials = Vec::new();
    for (extension, tool) in LANGUAGES {
        let is_ignored = !is_installed(tool) && !required.split(' ').any(|name| name == extension);
        for ((name, test), _) in
            tests.into_iter().filter(|(_, languages)| languages.contains(&extension))
        {
            let run = move || {
                test(extension);
                Ok(())
            };
            trials.push(
                Trial::test(format!("{extension}::{name}"), run).with_ignored_flag(is_ignored),
            );
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
