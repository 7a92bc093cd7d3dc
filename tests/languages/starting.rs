//! The code that `judge new` writes: the reading of an input, and helpers.

use crate::common::{Sandbox, assert_ruled};

/// Every kind of line, with names that are keywords or that differ only in letter case.
const SPEC: &str = r#"t: 1..=3
repeat t {
  N: 2..=5, n: 1..=3, in: real(0..=1, 2), s: string(1..=4, "a-z")
  a: [1e17..=1e18; N]
  tree(N) weights 1..=9
  grid(n, N, ".#")
  m: matrix(n, N - 1, 0..=9)
  repeat n { k: 1..=3, b: [1..=9; k] }
  repeat n { name: string(2, "xy"), lambda: 1..=99 }
  repeat n {
    choice {
      "add", x: 1..=9, y: 1..=9
      "ask"
    }
  }
  last: 1e18
}
"#;

/// It prints the last value of each test, which is right only if all before it was read.
pub fn the_template_reads_what_the_spec_describes(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write("cases/p/input.spec", SPEC);
    sandbox.judge("gen p --size max --seed 1 --save").assert().success();
    sandbox.write("cases/p/max-1.out", "1000000000000000000\n".repeat(3));
    sandbox.judge(&format!("new p --lang {extension}")).assert().success();
    assert_ruled(&sandbox.json("test")["results"][0], "SKIP", "template");

    let path = format!("solutions/p/main.{extension}");
    let text = sandbox.read(&path).replace("(0)", "(last)").replace("<< 0", "<< last");
    sandbox.write(&path, text.replace(r#"("0")"#, r#"("{last}")"#));
    assert_ruled(&sandbox.cases("test --time-limit 20")[0], "AC", "");
}

fn with_helper(role: &str, extension: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "2\n5\n6\n", "5\n6\n");
    sandbox.write("cases/p/input.spec", "t: 1..=9\nrepeat t { x: 1..=9 }");
    sandbox.judge(&format!("new p --helper {role} --lang {extension}")).assert().success();
    sandbox
}

fn finish(sandbox: &Sandbox, role: &str, extension: &str) {
    let path = format!("cases/p/{role}.{extension}");
    let text = sandbox.read(&path);
    let kept: Vec<_> = text.lines().filter(|line| !line.contains("Delete this line")).collect();
    sandbox.write(&path, kept.join("\n"));
}

pub fn a_new_checker_accepts_nothing_until_it_is_written(extension: &str) {
    let sandbox = with_helper("checker", extension);
    let judge = |output: &str| {
        sandbox.cases(&format!("test --cases cases/p --command 'echo {output}'")).remove(0)
    };
    assert_ruled(&judge("5 6"), "JE", "not written yet");
    finish(&sandbox, "checker", extension);
    assert_ruled(&judge("5 6"), "AC", "");
    assert_ruled(&judge("5 7"), "WA", "test 2: expected 6, found 7");
    for malformed in ["5", "5 x", "5 6 7"] {
        assert_ruled(&judge(malformed), "WA", "");
    }
    sandbox.judge("new p --helper checker").assert().code(2);
}

pub fn the_other_helpers_say_that_they_are_not_written(extension: &str) {
    let sandbox = with_helper("interactor", extension);
    let judge = || sandbox.cases("test --cases cases/p --command 'printf \"! 0\\n! 0\\n\"'");
    assert_ruled(&judge()[0], "JE", "not written yet");
    finish(&sandbox, "interactor", extension);
    assert_ruled(&judge()[0], "AC", "");

    let unwritten = || predicates::str::contains("not written yet");
    with_helper("generator", extension).judge("gen p").assert().code(2).stderr(unwritten());
    with_helper("validator", extension).judge("validate").assert().code(1).stdout(unwritten());
}

/// Any code that read this sample's input would fail, as that is empty.
pub fn samples_without_a_spec_start_with_no_reading(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/sample-1", "", "0\n");
    sandbox.judge(&format!("new p --lang {extension}")).assert().success();
    assert_ruled(&sandbox.json("test")["results"][0], "SKIP", "template");
    let result = &sandbox.json("test p/main --time-limit 20")["results"][0];
    assert_eq!(result["verdict"], "AC", "{result}");
    // Rust's `input` is unused until the user reads from it.
    let has_no_warning = result["warnings"].as_array().is_none_or(Vec::is_empty);
    assert!(has_no_warning || extension == "rs", "{result}");
}
