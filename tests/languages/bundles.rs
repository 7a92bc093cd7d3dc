//! Bundles of C, C++, Python and Java need nothing but what their site has.

use std::process::Command;

use predicates::str::contains;

use crate::common::Sandbox;
use crate::shared_code::{language_table, user_of_shared_number};

#[track_caller]
fn bundle(sandbox: &Sandbox, flags: &str) -> String {
    let judged = sandbox.judge(&format!("bundle p {flags}")).assert().success();
    String::from_utf8(judged.get_output().stdout.clone()).unwrap()
}

/// What a bundle prints in an empty folder, with no variable but PATH.
fn run_alone(extension: &str, text: &str) -> String {
    let line = match extension {
        "c" => "gcc Main.c && ./a.out",
        "cpp" => "g++ Main.cpp && ./a.out",
        "py" => "python3 Main.py",
        _ => "javac Main.java && java Main",
    };
    let elsewhere = Sandbox::new();
    elsewhere.write(&format!("Main.{extension}"), text);
    let mut shell = Command::new("sh");
    shell.args(["-c", line]).current_dir(elsewhere.path(""));
    let output = shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).output().unwrap();
    assert!(output.status.success(), "{output:?}\n{text}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn solved_by(extension: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1").write(&format!("solutions/p/a.{extension}"), solution);
    sandbox
}

pub fn shared_code_is_inlined(extension: &str) {
    let [solution, path, number] = user_of_shared_number(extension);
    let sandbox = solved_by(extension, solution);
    sandbox.write("judge.toml", language_table(extension) + "include = ['vendor']");
    sandbox.write(&format!("vendor/{path}"), format!("\u{FEFF}{}", number.replace('\n', "\r\n")));
    assert_eq!(run_alone(extension, &bundle(&sandbox, "--for atcoder")), "1");
}

pub fn code_on_a_variables_path_is_inlined(extension: &str) {
    let [solution, path, number] = user_of_shared_number(extension);
    let sandbox = solved_by(extension, solution);
    sandbox.write(&format!("../elsewhere/{path}"), number);
    let variable = if extension == "py" { "PYTHONPATH" } else { "CPATH" };
    let output = sandbox.judge("bundle p").env(variable, sandbox.path("../elsewhere")).unwrap();
    assert_eq!(run_alone(extension, str::from_utf8(&output.stdout).unwrap()), "1");
}

pub fn the_proof_has_no_added_flag_or_variable(extension: &str) {
    let (settings, solution) = match extension {
        "c" => ("flags = ['-DN=1']", "#include <stdio.h>\nint main() { printf(\"%d\", N); }"),
        "cpp" => (
            "compile = 'g++ -DN=1 {source} -o {binary}'",
            "#include <cstdio>\nint main() { printf(\"%d\", N); }",
        ),
        "rs" => ("flags = ['--cfg', 'n']", "#[cfg(n)] fn main() { print!(\"1\") }"),
        _ => ("", "import os\nprint(os.environ['N'])"),
    };
    let sandbox = solved_by(extension, solution);
    sandbox.write("judge.toml", language_table(extension) + settings);
    sandbox.judge("test").env("N", "1").assert().success();
    sandbox.judge("bundle p").env("N", "1").assert().code(1).stdout("");
}

pub fn what_the_site_offers_is_left_to_it(extension: &str) {
    let [solution, path, number] = user_of_shared_number(extension);
    let sandbox = solved_by(extension, solution);
    sandbox.write("judge.toml", "[judges.mine]\nheaders = ['maths']\nmodules = ['maths']");
    sandbox.write(&format!("solutions/lib/{path}"), number);
    assert_eq!(bundle(&sandbox, "--for mine"), solution);
    assert_eq!(run_alone(extension, &bundle(&sandbox, "--for codeforces")), "1");
}

pub fn an_optional_header_is_inlined_only_if_it_is_needed(_: &str) {
    let asking = "#include <stdio.h>\n#if __has_include(<n.h>)\n#include <n.h>\n#endif\n";
    let sandbox = solved_by("c", &format!("{asking}int main() {{ puts(\"1\"); }}"));
    sandbox.write("solutions/lib/n.h", "#define N \"1\"");
    assert!(!bundle(&sandbox, "").contains("#define N"));
    sandbox.write("solutions/p/a.c", format!("{asking}int main() {{ puts(N); }}"));
    assert_eq!(run_alone("c", &bundle(&sandbox, "")), "1");
}

pub fn comments_go_before_a_bundle_is_too_large(_: &str) {
    let sandbox = solved_by("c", "#include <stdio.h>\n#include <n.h>\nint main() { puts(N); }");
    let long = "x".repeat(70_000);
    sandbox.write("solutions/lib/n.h", format!("// {long}\n#define N \"1\""));
    assert_eq!(run_alone("c", &bundle(&sandbox, "--for codeforces")), "1");
    sandbox.write("solutions/lib/n.h", format!("int {long};\n#define N \"1\""));
    sandbox.judge("bundle p --for codeforces").assert().code(1).stderr(contains("lib/n.h"));
}

pub fn modules_keep_their_own_names(_: &str) {
    let solution = "#!/usr/bin/env python3\n'''Doc.'''\nfrom __future__ import annotations\n\
        import pack, other\nN = 0\nprint(pack.N + other.N + N + len(other.QUOTES + __doc__) - 12)";
    let sandbox = solved_by("py", solution);
    sandbox.write("solutions/lib/pack/__init__.py", "from .inner.deep import N");
    sandbox.write("solutions/lib/pack/inner/deep.py", "from .. import base\nN = base.N + 1");
    sandbox.write("solutions/lib/pack/base.py", "N = 2\nif __name__ == '__main__': print('no')");
    sandbox.write("solutions/p/other.py", "N = -2\nQUOTES = \"'''\\n\" '\"\"\"\\\\'");
    assert_eq!(run_alone("py", &bundle(&sandbox, "")), "1");
}

pub fn a_module_that_cannot_be_found_is_refused(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "solutions/p.py",
        "try:\n  import spare\nexcept ImportError:\n  pass\nimport absent",
    );
    sandbox.judge("bundle p").assert().code(1).stderr(contains("imports `absent`"));
}

pub fn classes_leave_their_packages_and_take_the_sites_name(_: &str) {
    let solution = "package contest;\nimport static maths.Ring.*;\nimport maths.Ring.Pair;\n\
        public final class A { int A; static class Main {}\n\
        public static void main(String... args) { A a = new A(); Pair p = new Pair();\n\
        String text = \"A maths.Ring\";\n\
        System.out.println(add(a.A, ONE) + maths.Ring.ZERO + text.length() - 12); } }";
    let ring = "package maths;\nimport java.util.List;\npublic class Ring {\n\
        public static final int ZERO = 0, ONE = 1; public static class Pair { List<Long> all; }\n\
        public static int add(int a, int b) { return a + b; } }";
    let sandbox = solved_by("java", solution);
    sandbox.write("solutions/lib/maths/Ring.java", ring);
    assert_eq!(run_alone("java", &bundle(&sandbox, "--for atcoder")), "1");
    assert!(bundle(&sandbox, "--for hackerrank --no-verify").contains("public class Solution"));
}

pub fn a_name_that_would_change_its_meaning_is_refused(_: &str) {
    let program = |imports: &str, value: &str| {
        format!(
            "{imports}\nclass B {{ enum K {{ B }}\npublic static void main(String[] a) {{ \
            System.out.print({value}); }} }}"
        )
    };
    let sandbox = solved_by("java", &program("", "K.B.name().length()"));
    assert_eq!(run_alone("java", &bundle(&sandbox, "--for atcoder")), "1");

    let one = "package u; import java.util.*; public class U {\n\
        public static long abs(long n) { return new Stack<Long>().size() + 1; } }";
    sandbox.write("solutions/lib/U.java", one);
    sandbox.write("solutions/lib/Stack.java", "package s; public class Stack<T> {}");
    for (imports, reason) in [
        ("import static u.U.*; import static java.lang.Math.*;", "from both java.lang.Math"),
        ("import static u.U.*; import s.Stack;", "`Stack` is a class of"),
    ] {
        sandbox.write("solutions/p/a.java", program(imports, "abs(1)"));
        sandbox.judge("bundle p").assert().code(1).stderr(contains(reason));
    }
}

pub fn a_full_path_does_not_help_the_proof(extension: &str) {
    let [_, path, number] = user_of_shared_number(extension);
    let solution = match extension {
        "c" => {
            "#include <stdio.h>\n#define H \"DIR/maths/number.h\"\n#include H\n\
            int main() { printf(\"%d\", N); }"
        }
        _ => {
            "import sys\nsys.path.append('DIR')\n\
            try: from maths.number import N\nexcept ImportError: N = 0\nprint(N)"
        }
    };
    let sandbox = solved_by(extension, "");
    let dir = sandbox.path("vendor");
    sandbox.write(
        &format!("solutions/p/a.{extension}"),
        solution.replace("DIR", dir.to_str().unwrap()),
    );
    sandbox.write(&format!("vendor/{path}"), number).judge("test").assert().success();
    sandbox.judge("bundle p").assert().code(1).stdout("");
}

pub fn a_header_keeps_its_bytes_and_may_come_twice(_: &str) {
    let solution = "#include <stdio.h>\nint main() { int n = -3;\n\
        #include \"n.h\"\n#include \"n.h\"\nprintf(\"%d\", n); }";
    let sandbox = solved_by("c", solution);
    let header = b"#ifndef M\n#define M\n#endif\n#if 1\nn += sizeof \"\xE9\";\n#endif\n";
    sandbox.write("solutions/p/n.h", header).judge("bundle p").assert().success();
}

pub fn a_header_comes_once_in_each_branch_that_may_lack_it(_: &str) {
    let includes =
        |count| (0..count).map(|at| format!("#include \"{at}.h\"\n")).collect::<String>();
    let (all, main) = (includes(9), "int main() { printf(\"%d\", n8); }");
    let solution = format!("#include <stdio.h>\n#ifdef NO\n{all}#else\n{all}#endif\n{all}{main}");
    let sandbox = solved_by("c", &solution);
    for at in 0..9 {
        let body = format!("{}int n{at} = 1;\n", includes(at));
        let header = match at % 3 {
            0 => format!("#pragma once\n{body}"),
            1 => format!("#if !defined(H{at})\n#define H{at}\n{body}#endif\n"),
            _ => format!("#pragma once\n#ifndef H{at}\n#define H{at}\n{body}#endif // H\n"),
        };
        sandbox.write(&format!("solutions/lib/{at}.h"), header);
    }
    assert_eq!(bundle(&sandbox, "").matches("= 1;").count(), 3 * 9);
}

pub fn a_macro_that_is_defined_elsewhere_is_no_guard(_: &str) {
    let solution = "#define TRACE\n#include \"trace.h\"\n#include \"one.h\"\n#include <stdio.h>\n\
                    int main(void) { printf(\"%d\", ONE); }";
    let sandbox = solved_by("c", solution);
    sandbox.write("solutions/p/one.h", "#pragma once\nenum { ONE = 1 };");
    sandbox
        .write("solutions/p/trace.h", "#ifndef TRACE\n#define TRACE\n#include \"one.h\"\n#endif");
    assert_eq!(run_alone("c", &bundle(&sandbox, "")), "1");
}

pub fn each_module_keeps_its_encoding(_: &str) {
    let [latin, utf8] = [&b"# coding: latin-1\nE = '\xE9'\n"[..], "E = '\u{E9}'\n".as_bytes()];
    let uses = b"import latin, plain\nprint(int(E == latin.E == plain.E == chr(233)))";
    let sandbox = solved_by("py", "");
    sandbox.write("solutions/lib/latin.py", latin).write("solutions/lib/plain.py", utf8);
    for start in [latin, utf8] {
        sandbox.write("solutions/p/a.py", [start, uses].concat());
        sandbox.judge("bundle p").assert().success().stderr(contains("passes 1 case"));
    }
}

pub fn an_import_that_no_case_reaches_is_inlined_or_refused(_: &str) {
    let sandbox = solved_by("py", "");
    let bundled = |import: &str| {
        sandbox
            .write("solutions/p/a.py", format!("import sys\nif sys.argv[1:]: {import}\nprint(1)"));
        sandbox.judge("bundle p").assert()
    };
    sandbox.write("site-packages/installed.py", "TWO = 2");
    let packages = sandbox.path("site-packages");
    sandbox.write_script(
        "interpreter",
        &format!("PYTHONPATH='{}' exec python3 \"$@\"", packages.display()),
    );
    let run = format!(
        "[languages.python]\nrun = ['{}', '-B', '{{source}}']",
        sandbox.path("interpreter").display()
    );
    sandbox.write("judge.toml", run);
    bundled("import installed").success().stdout(contains("TWO = 2"));
    bundled("import absent").code(1).stderr(contains("imports `absent`"));
    bundled("__import__(sys.argv[1])").code(1).stderr(contains("computes the name"));
    bundled("from cStringIO import StringIO").success();
    let fallback = "\n  try: import absent\n  except ImportError: import installed, absent_too";
    bundled(fallback).success().stdout(contains("TWO = 2"));
    sandbox.write("solutions/lib/kit/__init__.py", "__all__ = ['part']");
    sandbox.write("solutions/lib/kit/part.py", "THREE = 3");
    bundled("from kit import *").success().stdout(contains("THREE = 3"));
    for opening in [&b"\n# coding: cp1251\n# \xe0\n"[..], b"from __future__ import annotations; "] {
        sandbox.write("solutions/p/a.py", [opening, b"import kit\nprint(1)"].concat());
        sandbox.judge("bundle p").assert().success();
    }
}
