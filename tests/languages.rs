//! Each language of the built-in table, with its real toolchain. A test whose toolchain is missing
//! is ignored, unless JUDGE_REQUIRED_LANGUAGES names its extension.

mod common;

use common::trials::{self, trial};
use common::{Sandbox, assert_each_ruled, assert_ruled, assert_stack_overflow, repository};

/// Each language's extension, and the command that it needs.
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

fn is_wanted(extension: &str) -> bool {
    let required = std::env::var("JUDGE_REQUIRED_LANGUAGES").unwrap_or_default();
    required.split(' ').any(|name| name == extension)
        || LANGUAGES.iter().any(|&(known, tool)| known == extension && is_installed(tool))
}

/// The program reads n and recurses n deep, or crashes if n is negative.
fn depth_program(extension: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/programs/depth.{extension}"))).unwrap()
}

fn judges(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = depth_program(extension);
    let solution = format!("solutions/p/my solution.{extension}");
    sandbox.write(&solution, format!("\u{FEFF}{}", source.replace('\n', "\r\n")));
    sandbox
        .case("p/1", "3\n", "3\n")
        .case("p/2", "3\n", "4\n")
        .case("p/3", "-1\n", "")
        .case("p/4", "500000\n", "500000\n");
    let cases = sandbox.cases("test --time-limit 20");
    let crash = if extension == "c" { "n >= 0" } else { "negative" };
    assert_each_ruled(&cases, &[("AC", ""), ("WA", "got 3"), ("RE", crash), ("AC", "")]);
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
    let source = "#include <stdio.h>\n#include \"a b.h\"\nint main() { puts(N); }";
    sandbox.case("p/1", "", "1").write(&format!("solutions/p/a.{extension}"), source);
    sandbox.write("solutions/p/a b.h", "#define N \"1\"").judge("test").assert().success();
    sandbox.write("solutions/p/a b.h", "#define N \"2\"").judge("test").assert().code(1);
}

fn debug_names_the_line(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() {
            int n, *a = (int*)calloc(4, 4);
            scanf("%d", &n);
            n *= 2;
            printf("%d", a[n]);
        }"#;
    sandbox
        .write(&format!("solutions/p.{extension}"), source)
        .case("p/1", "1", "0")
        .case("p/2", "2000000000", "")
        .case("p/3", "2", "");
    let cases = sandbox.cases("test --debug --time-limit 20");
    assert_ruled(&cases[0], "AC", "");
    assert_ruled(&cases[1], "RE", &format!("p.{extension}:6"));
    assert_ruled(&cases[2], "RE", &format!("p.{extension}:7"));
}

fn endless_recursion_names_the_stack(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write(&format!("solutions/p.{extension}"), depth_program(extension));
    sandbox.case("p/1", "2000000000", "");
    assert_stack_overflow(&sandbox.cases("test --memory-limit 64")[0]);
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
    let cases = sandbox.cases("test --command cat --cases cases");
    assert_ruled(&cases[0], "JE", "checker.py:1: ZeroDivisionError");
}

fn a_variant_hides_no_standard_module(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox
        .case("p/1", "", "1")
        .write("solutions/p/bisect.py", "import bisect\nprint(bisect.bisect([0], 0))");
    sandbox.judge("test").assert().success();
}

fn main() {
    let mut trials = Vec::new();
    let mut add = |name: &str, test: fn(&str), extensions: &[&'static str]| {
        for &extension in extensions {
            let trial = trial(format!("{extension}::{name}"), move || test(extension));
            trials.push(trial.with_ignored_flag(!is_wanted(extension)));
        }
    };
    add("judges", judges, &LANGUAGES.map(|(extension, _)| extension));
    add("a_changed_header_rebuilds", a_changed_header_rebuilds, &["c", "cpp"]);
    add("debug_names_the_line", debug_names_the_line, &["c", "cpp"]);
    add("endless_recursion_names_the_stack", endless_recursion_names_the_stack, &["cpp"]);
    add("a_checker_finds_its_header", a_checker_finds_its_header, &["cpp"]);
    add("a_crashing_checker_is_no_wrong_answer", a_crashing_checker_is_no_wrong_answer, &["py"]);
    add("a_variant_hides_no_standard_module", a_variant_hides_no_standard_module, &["py"]);
    trials::run(trials);
}
