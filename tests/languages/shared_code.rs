//! Shared code and added flags, and the conditions of an online judge.

use crate::common::{Sandbox, assert_ruled};

/// A solution that prints the number in a shared file: its text, that file, and the file's text.
pub fn user_of_shared_number(extension: &str) -> [&'static str; 3] {
    match extension {
        "c" | "cpp" => [
            "#include <stdio.h>\n#include <maths/number.h>\nint main() { printf(\"%d\", N); }",
            "maths/number.h",
            "#define N 1\n",
        ],
        "py" => ["from maths.number import N\nprint(N)", "maths/number.py", "N = 1\n"],
        _ => [
            "import maths.Number;\npublic class A {\n\
             public static void main(String[] a) { System.out.println(Number.N); } }",
            "maths/Number.java",
            "package maths;\npublic class Number { public static final int N = 1; }\n",
        ],
    }
}

pub fn language_table(extension: &str) -> String {
    format!("[languages.{}]\n", extension.replace("py", "python").replace("rs", "rust"))
}

pub fn an_edit_in_the_library_rebuilds_and_wakes_watch(extension: &str) {
    let [solution, path, number] = user_of_shared_number(extension);
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1").write(&format!("solutions/p/a.{extension}"), solution);
    sandbox.write(&format!("solutions/lib/{path}"), number);
    let mut judge = sandbox.start("test --watch --format json");
    assert!(judge.next_line().contains(r#""verdict":"AC""#));
    sandbox.write("../draft", number.replace('1', "2"));
    std::fs::rename(sandbox.path("../draft"), sandbox.path(&format!("solutions/lib/{path}")))
        .unwrap();
    assert!(judge.next_line().contains(r#""verdict":"WA""#));
}

pub fn the_library_is_searched_before_included_folders(extension: &str) {
    let [solution, path, number] = user_of_shared_number(extension);
    let sandbox = Sandbox::workspace();
    sandbox.write("judge.toml", language_table(extension) + "include = ['my vendor']");
    sandbox.case("p/1", "", "1").write(&format!("solutions/p/a.{extension}"), solution);
    assert_ruled(&sandbox.json("test")["results"][0], "JE", "there is no folder my vendor");
    sandbox.write(&format!("my vendor/{path}"), number);
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
    sandbox.write(&format!("solutions/lib/{path}"), number.replace('1', "2"));
    assert_ruled(&sandbox.cases("test")[0], "WA", "got 2");
}

pub fn debug_flags_come_on_top_of_flags(extension: &str) {
    let (flags, debug_flags, solution) = match extension {
        "c" => (
            "['-DA=1']",
            "['-DB=2']",
            "#include <stdio.h>\n#ifndef B\n#define B 0\n#endif\n\
             int main() { printf(\"%d\", A + B); }",
        ),
        "py" => (
            "['-X', 'a']",
            "['-X', 'dev']",
            "import sys\nprint(('a' in sys._xoptions) + 2 * sys.flags.dev_mode)",
        ),
        _ => (
            "['--cfg', 'a']",
            "['--cfg', 'b']",
            "fn main() { print!(\"{}\", cfg!(a) as u8 + 2 * cfg!(b) as u8) }",
        ),
    };
    let sandbox = Sandbox::workspace();
    let settings = format!("flags = {flags}\ndebug_flags = {debug_flags}");
    sandbox.write("judge.toml", language_table(extension) + &settings);
    sandbox.case("p/1", "", "1").write(&format!("solutions/p.{extension}"), solution);
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
    assert_ruled(&sandbox.cases("test --debug")[0], "WA", "got 3");
}

pub fn a_helper_beside_the_solution_is_not_judged(extension: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1");
    if extension == "py" {
        sandbox.write("solutions/p/main.py", "import helper\nprint(helper.N)");
        sandbox.write("solutions/p/helper.py", "N = 1");
        let other = "import main, os\nif __name__ == '__main__': os.read(0, 1)";
        sandbox.write("solutions/p/other.py", other);
        sandbox.write("solutions/p/brute.py", "import other");
    } else {
        let main = "import java.util.*;\n\
             public class Main { public static void main(String[] a) {\n\
            System.out.println(Helper.N + Deep.N + new Stack<Long>().size()); } }";
        sandbox.write("solutions/p/Main.java", main);
        sandbox.write("solutions/p/Helper.java", "class Helper { static int N = 1; }");
        sandbox.write("solutions/p/more/Deep.java", "class Deep { static int N = 0; }");
        let variant =
            "class Stack { public static void main(String[] a) { System.out.println(1); } }";
        sandbox.write("solutions/p/Stack.java", variant);
    }
    let results = sandbox.json("test")["results"].clone();
    let verdicts: Vec<_> =
        results.as_array().unwrap().iter().map(|each| &each["verdict"]).collect();
    assert_eq!(verdicts, vec!["AC"; if extension == "py" { 3 } else { 2 }], "{results}");
}

pub fn one_line_chooses_pypy(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.write("judge.toml", "[languages.python]\nrun = 'pypy3 {source}'");
    sandbox.case("p/1", "", "pypy").write("solutions/lib/who.py", "from sys import implementation");
    sandbox.write("solutions/p/main.py", "import who\nprint(who.implementation.name)");
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
    sandbox.write("cases/p/input.spec", "n: 1..=9").write("solutions/p/brute.py", "print('pypy')");
    sandbox.judge("stress p/main --runs 20").assert().success();
    sandbox.judge("bundle p/main").assert().success();
    sandbox.write("solutions/p/main.py", "print(");
    assert_ruled(&sandbox.json("test p/main")["results"][0], "CE", "SyntaxError");
}

pub fn the_standard_is_the_newest_up_to_23(_: &str) {
    let sandbox = Sandbox::workspace();
    let solution =
        "#include <cstdio>\nint main() { printf(\"%zu\", 1uz + (__cplusplus > 202002)); }";
    sandbox.case("p/1", "", "2").write("solutions/p.cpp", solution);
    assert_ruled(&sandbox.cases("test")[0], "AC", "");

    // A compiler from before that standard had its name.
    let old = "case \"$*\" in *gnu++23*) echo \"error: bad -std=gnu++23\"; exit 1;; esac\n\
             exec g++ \"$@\"";
    sandbox.write_script("old/c++", old);
    let line = "compile = '{root}/old/c++ -std=gnu++23 {source} -o {binary}'";
    sandbox.write("judge.toml", language_table("cpp") + line);
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
}

pub fn the_users_locale_changes_no_number(extension: &str) {
    let solution = match extension {
        "java" => {
            "public class A { public static void main(String[] a) {\n\
            System.out.printf(\"%.1f\", new java.util.Scanner(System.in).nextDouble()); } }"
        }
        _ => "import os\nprint(input() if 'de' not in os.environ['LC_ALL'] else '2,5')",
    };
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "2.5", "2.5").write(&format!("solutions/p.{extension}"), solution);
    let mut judge = sandbox.judge("test");
    judge
        .env("LC_ALL", "de_DE.UTF-8")
        .env("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE");
    judge.assert().success();
}

pub fn output_path_is_stdout(_: &str) {
    let sandbox = Sandbox::workspace();
    let solution =
        "import os\nout = open(os.environ['OUTPUT_PATH'], 'w')\nout.write('1')\nout.close()";
    sandbox.case("p/1", "", "1").write("solutions/p.py", solution);
    assert_ruled(&sandbox.cases("test")[0], "AC", "");
}

pub fn an_inherited_variable_hides_no_missing_flush(_: &str) {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "", "1").write("solutions/p.py", "import os\nprint(1)\nos._exit(0)");
    sandbox.judge("test").env("PYTHONUNBUFFERED", "1").assert().code(1);
}
