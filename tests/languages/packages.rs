//! Programs of several C++ sources, a source's own standard, and Library Checker's problems.

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

pub fn the_sources_of_a_folder_are_linked_and_never_stale(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "").write("cases/p/problem.toml", "include = 'include'");
    sandbox.write(&format!("solutions/p.{extension}"), "int answer() { return 0; }");
    sandbox.write(
        &format!("cases/p/include/cpp/grader.{extension}"),
        "int answer(); int main() { return answer(); }",
    );
    sandbox.write(
        &format!("cases/p/checker/start.{extension}"),
        "int rule(); int main() { return rule(); }",
    );
    sandbox.write(
        &format!("cases/p/checker/rule.{extension}"),
        "#include \"code.h\"\nint rule() { return CODE; }",
    );
    for (code, verdict) in [(0, "AC"), (1, "WA")] {
        sandbox.write("cases/p/checker/code.h", format!("#define CODE {code}"));
        assert_ruled(&sandbox.cases("test")[0], verdict, "");
    }
}

const INFO: &str = "title = 'Double'\ntimelimit = 2.0\n\
    [[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'small.cpp'\nnumber = 2\n\
    [[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\n[params]\nN_MAX = 1_000";

pub fn a_library_checker_problem_is_generated_at_its_first_run(_extension: &str) {
    let sandbox = Sandbox::workspace();
    let checker = r#"#include "io.h"
        int main(int, char** files) { return from(files[2]) != from(files[3]); }"#;
    let io = r#"#include <stdio.h>
        int from(const char* name) { int n; fscanf(fopen(name, "r"), "%d", &n); return n; }"#;
    let with_main = |body: &str| {
        format!(
            "#include \"io.h\"\n#include \"../params.h\"\nint main(int, char** args) {{ {body}; }}"
        )
    };
    for (name, text) in [
        ("info.toml", INFO),
        ("task.md", "## @{keyword.input}\n@{lang.en}\nUp to @{param.N_MAX}\n@{lang.ja}\n...\n"),
        ("checker.cpp", checker),
        ("verifier.cpp", "int main() {}"),
        ("gen/example_00.in", "2\n"),
        ("gen/small.cpp", &with_main(r#"printf("%lld\n", N_MAX - (*args[1] - '0'))"#)),
        ("sol/correct.cpp", &with_main(r#"printf("%d\n", 2 * from("/dev/stdin"))"#)),
        ("sol/wa.cpp", &with_main(r#"int concept = puts("4")"#)),
    ] {
        sandbox.write(&format!("all/math/double/{name}"), text);
    }
    sandbox
        .judge("import all/math/double")
        .assert()
        .code(2)
        .stderr(contains("io.h from the folder"));
    sandbox.write("all/common/io.h", io).judge("import all/math/double").assert().success();
    sandbox.judge("test").assert().success().stdout(contains("1 passed, 1 failed as expected"));
    assert_eq!(sandbox.read("cases/double/small_01.out"), "1998\n");
    assert_eq!(sandbox.read("cases/double/statement.md"), "## Input\nUp to 1000\n");
    sandbox.judge("gen double --seed 7").assert().success().stdout("993\n");
}

pub fn a_comment_chooses_the_standard_however_it_is_spelled(extension: &str) {
    let (version, expected) =
        if extension == "c" { ("__STDC_VERSION__", "201112") } else { ("__cplusplus", "201103") };
    let program = format!("#include <stdio.h>\nint main() {{ printf(\"%ld\", {version}); }}");
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", expected);
    for comment in ["// judge: std c++11", "//Judge: std=gnu11", "/* judge: std 11 */"] {
        sandbox.write(&format!("solutions/p.{extension}"), format!("{comment}\n{program}"));
        assert_ruled(&sandbox.cases("test")[0], "AC", "");
    }
    for slip in ["// judge: sdt c++11", "// judge: std c+11", "// judge: c++11", "// judge: std"] {
        sandbox.write(&format!("solutions/p.{extension}"), format!("{slip}\n{program}"));
        assert_ruled(&sandbox.json("test")["results"][0], "JE", "like `// judge: std c++17`");
    }
}
