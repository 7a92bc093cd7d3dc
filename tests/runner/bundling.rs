//! Shared code, and `judge bundle`.

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};
use crate::fixtures::SUM;

/// A workspace whose problem `p` wants `42`, with `manifest` after the package's header.
fn wanting_42(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let header = "[package]\nname = 'solutions'\nversion = '0.0.0'\nedition = '2021'\n";
    sandbox
        .case("p/1", "40 2\n", "42\n")
        .write("solutions/Cargo.toml", format!("{header}{manifest}"));
    sandbox
}

impl Sandbox {
    /// A crate at `crates/<name>`, with `more` at the end of its manifest.
    fn local_crate(&self, name: &str, more: &str, source: &str) -> &Self {
        let manifest =
            format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n{more}");
        self.write(&format!("crates/{name}/Cargo.toml"), manifest)
            .write(&format!("crates/{name}/src/lib.rs"), source)
    }

    /// A bundle that passed its proof with no need to keep more.
    #[track_caller]
    fn bundled(&self, line: &str) -> String {
        let output = self.judge(&format!("bundle {line}")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && said.contains("compiles alone") && !said.contains("broke"),
            "{said}"
        );
        String::from_utf8(output.stdout).unwrap()
    }
}

#[track_caller]
fn assert_holds(bundle: &str, kept: &[&str], dropped: &[&str]) {
    kept.iter().for_each(|text| assert!(bundle.contains(text), "{text} is missing from\n{bundle}"));
    dropped.iter().for_each(|text| assert!(!bundle.contains(text), "{text} is in\n{bundle}"));
}

#[test]
fn a_file_with_nothing_to_inline_comes_out_byte_for_byte() {
    let source = format!("\u{FEFF}/// Mine.\r\n{}", SUM.replace('\n', "\r\n"));
    assert_eq!(wanting_42("").write("solutions/p.rs", &source).bundled("p"), source);
}

#[test]
fn modules_and_includes_are_found_as_rustc_finds_them() {
    let main = r#"mod foo;
mod dir;
#[path = "far/away.rs"]
mod near;
fn main() {
    println!("{}", foo::bar::A + dir::leaf::B + near::inner::C
        + include_str!("data.txt").len() + include!("_d.rs"));
}
#[cfg(test)]
mod tests { #[test] fn only_a_test() {} }
#[cfg(not(test))]
fn after_the_tests() {}
"#;
    let sandbox = wanting_42("");
    sandbox
        .write("solutions/p/main.rs", main)
        .write("solutions/p/foo.rs", "pub mod bar;")
        .write("solutions/p/foo/bar.rs", "pub const A: usize = 10; // no newline")
        .write("solutions/p/dir/mod.rs", "pub mod leaf;")
        .write("solutions/p/dir/leaf.rs", "pub const B: usize = 10;")
        .write("solutions/p/far/away.rs", "pub mod inner;")
        .write("solutions/p/far/inner.rs", "pub const C: usize = 10;")
        .write("solutions/p/data.txt", "\"#\\\n")
        .write("solutions/p/_d.rs", "4 + 4");
    assert_holds(
        &sandbox.bundled("p"),
        &["after_the_tests"],
        &["only_a_test", "include", "#[path"],
    );
}

const LIBRARY: &str = r#"//! The library's own words.
pub mod number {
    /// A documented type.
    pub struct Number(pub i64);
    impl Number {
        pub fn new(value: i64) -> Self { crate::number::Number(value) }
        pub fn never_called(&self) {}
    }
    impl std::ops::Add for Number {
        type Output = Self;
        fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
    }
    impl std::fmt::Display for Number {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "{}", self.0) }
    }
    pub struct Stranger;
    impl Default for Stranger { fn default() -> Self { Self } }
}
pub mod prelude {
    pub trait Twice { fn twice(self) -> Self; }
    macro_rules! twice_for { ($($t:ty),*) => {
        $(impl Twice for $t { fn twice(self) -> Self { self * 2 } })* } }
    twice_for!(i32, i64);
    pub trait Thrice { fn thrice(self); }
}
#[macro_export]
macro_rules! inner { ($x:expr) => { $crate::number::Number::new($x) } }
#[macro_export]
macro_rules! number { ($x:expr) => { $crate::inner!($x) } }
#[macro_export]
macro_rules! idle_macro { () => {} }
#[cfg(test)]
mod tests { #[test] fn only_a_test() {} }
"#;

#[test]
fn a_library_gives_only_what_is_reached_however_indirectly() {
    let main = "// Mine.\nuse cplib::{number, prelude::*};\n\
             fn main() { println!(\"{}\", number!(20i64.twice()) + number!(2)); }\n";
    let sandbox = wanting_42("");
    let bundle =
        sandbox.write("solutions/lib/lib.rs", LIBRARY).write("solutions/p.rs", main).bundled("p");
    assert!(bundle.starts_with(main), "{bundle}");
    let dropped = [
        "own words",
        "documented",
        "never_called",
        "Stranger",
        "Thrice",
        "idle_macro",
        "only_a_test",
    ];
    assert_holds(&bundle, &["Add for", "Display for"], &dropped);

    sandbox.write("solutions/lib/lib.rs", LIBRARY.replace("self * 2", "self * 3"));
    assert_eq!(sandbox.verdicts("test"), ["p/main WA"]);
}

#[test]
fn when_pruning_breaks_a_bundle_more_is_kept_and_that_is_said() {
    // What a procedural macro writes is not known, so this call is not seen.
    let offered = "use proc_macro::TokenStream; #[proc_macro] \
        pub fn ask(x: TokenStream) -> TokenStream { format!(\"{x}.answer()\").parse().unwrap() }";
    let library = "pub struct A;\nimpl A { pub fn answer(&self) -> i32 { 42 } }\n";
    let sandbox = wanting_42("[dependencies]\noffered.path = '../crates/offered'\n");
    sandbox
        .local_crate("offered", "[lib]\nproc-macro = true", offered)
        .write("judge.toml", "[judges.mine]\ncrates = ['offered']\n")
        .write("solutions/lib/lib.rs", library)
        .write("solutions/p.rs", "fn main() { println!(\"{}\", offered::ask!(cplib::A)); }");
    sandbox
        .judge("bundle p --for mine")
        .assert()
        .success()
        .stdout(contains("fn answer"))
        .stderr(contains("kept whole"));
}

#[test]
fn a_crate_is_inlined_with_its_licence_unless_the_judge_offers_it() {
    let sandbox =
        wanting_42("[dependencies]\nouter = { path = '../crates/outer', features = ['big'] }\n");
    let outer = "#[cfg(feature = \"big\")] pub fn value() -> i32 { inner::base() + 2 }\n\
                 #[cfg(not(feature = \"big\"))] pub fn value() -> i32 { 0 }\npub fn idle() {}\n";
    sandbox
        .local_crate(
            "outer",
            "license = 'MIT'\n[features]\nbig = []\n[dependencies]\ninner.path = '../inner'",
            outer,
        )
        .local_crate("inner", "", "pub fn base() -> i32 { 40 }")
        .write("crates/outer/LICENSE", "Copyright 2026 The outer project\n")
        .write("judge.toml", "[judges.mine]\ncrates = ['outer']\n")
        .write("solutions/p.rs", "fn main() { println!(\"{}\", outer::value()); }\n");
    assert_holds(
        &sandbox.bundled("p --for codeforces"),
        &["fn base", "Copyright 2026 The outer", "MIT"],
        &["idle"],
    );
    assert_eq!(sandbox.bundled("p --for mine"), sandbox.read("solutions/p.rs"));

    sandbox.write("crates/inner/src/lib.rs", "pub fn base() -> i32 { 41 }");
    assert_eq!(sandbox.verdicts("test"), ["p/main WA"]);
}

#[test]
fn a_broken_crate_or_library_fails_only_those_who_use_it() {
    let sandbox = wanting_42(
        "[dependencies]\nbroken.path = '../crates/broken'\nmissing.path = '../nowhere'\n",
    );
    sandbox
        .local_crate("broken", "", "pub fn f() { nonsense }")
        .write("solutions/lib/lib.rs", "gibberish")
        .write("solutions/p/alone.rs", SUM)
        .write("solutions/p/crate.rs", "fn main() { broken::f() }")
        .write("solutions/p/library.rs", "fn main() { cplib::f() }");
    let results = &sandbox.json("test")["results"];
    assert_ruled(&results[0], "AC", "");
    assert_ruled(&results[1], "CE", "nonsense");
    assert_ruled(&results[2], "CE", "gibberish");
}

#[test]
fn what_cannot_be_inlined_is_refused_by_name() {
    let sandbox = wanting_42(
        "[dependencies]\nmagic.path = '../crates/magic'\nmade.path = '../crates/made'\n",
    );
    let magic = "#[proc_macro] pub fn answer(_: proc_macro::TokenStream) \
             -> proc_macro::TokenStream { \"42\".parse().unwrap() }";
    sandbox
        .local_crate("magic", "[lib]\nproc-macro = true", magic)
        .local_crate("made", "", "pub const ANSWER: &str = env!(\"ANSWER\");")
        .write("crates/made/build.rs", "fn main() { println!(\"cargo:rustc-env=ANSWER=42\") }")
        .write("solutions/p/a.rs", "fn main() { println!(\"{}\", magic::answer!()); }")
        .write("solutions/p/b.rs", "fn main() { println!(\"{}\", made::ANSWER); }");
    assert_eq!(sandbox.verdicts("test"), ["p/a AC", "p/b AC"]);
    sandbox
        .judge("bundle p/a")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("`magic` is a procedural macro"));
    sandbox
        .judge("bundle p/b")
        .assert()
        .code(1)
        .stdout("")
        .stderr(contains("`made` depends on its build script"));
}

#[test]
fn nothing_is_written_without_a_proof() {
    let sandbox = wanting_42("");
    sandbox
        .write("cases/p/problem.toml", "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'")
        .write("solutions/p/wrong.rs", "fn main() { println!(\"41\") }")
        .write("solutions/p/old.rs", "fn main() { let gen = 42; println!(\"{}\", gen) }")
        .write("solutions/p/long.rs", format!("{SUM}// {}", "x".repeat(70_000)));
    for (line, reason) in [
        ("p/wrong", "expected 42, got 41"),
        ("p/old", "edition 2024"),
        ("p/long --for codeforces", "limit of 64 KB"),
    ] {
        sandbox
            .judge(&format!("bundle {line} -o out.rs"))
            .assert()
            .code(1)
            .stderr(contains(reason));
        assert!(!sandbox.path("out.rs").exists());
    }
    sandbox
        .judge("bundle p/wrong --no-verify -o out.rs")
        .assert()
        .success()
        .stderr(contains("not verified"));
    assert_eq!(sandbox.read("out.rs"), sandbox.read("solutions/p/wrong.rs"));
    sandbox
        .judge("bundle p/long -o solutions/p/old.rs")
        .assert()
        .code(2)
        .stderr(contains("your own work"));
    sandbox
        .judge("bundle p/old --for atcodr")
        .assert()
        .code(2)
        .stderr(contains("did you mean `atcoder`"));
    sandbox
        .write("solutions/q.rs", SUM)
        .judge("bundle q")
        .assert()
        .success()
        .stderr(contains("no case to judge"));
}

#[test]
fn a_library_loses_its_layout_before_the_bundle_is_refused_for_size() {
    let library = format!(
        "pub fn text() -> &'static str {{\n{}    \"42\n\"\n}}\n",
        "    // Padding.\n".repeat(50)
    );
    let sandbox = wanting_42("");
    sandbox
        .write("judge.toml", "[judges.codeforces]\nsize_limit = 300")
        .write("solutions/lib/lib.rs", library)
        .write("solutions/p.rs", "fn main() { print!(\"{}\", cplib::text()) }");
    assert_holds(&sandbox.bundled("p"), &["Padding"], &[]);
    assert_holds(&sandbox.bundled("p --for codeforces"), &["\"42\n\""], &["Padding"]);
}

#[test]
fn local_headers_are_inlined_once() {
    let sandbox = wanting_42("");
    sandbox
        .write(
            "solutions/p/main.c",
            "#include <stdio.h>\n#include \"a.h\"\n#include \"deep/b.h\"\n\
             /*\n#include \"a.h\"\n*/\n",
        )
        .write("solutions/p/a.h", "#pragma once\nint a = 1;")
        .write("solutions/p/deep/b.h", "#include \"../a.h\"\r\nint b = 2;\r\n");
    let expected = "#include <stdio.h>\nint a = 1;\nint b = 2;\n/*\n#include \"a.h\"\n*/\n";
    sandbox.judge("bundle p --no-verify").assert().success().stdout(expected);
}

#[test]
fn copy_hands_the_bundle_to_the_clipboard_and_prints_the_url() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = wanting_42("");
    sandbox
        .write("solutions/p.rs", SUM)
        .write("cases/p/problem.toml", "url = 'https://example.org/p'")
        .write("bin/wl-copy", "#!/bin/sh\ncat > clipboard");
    std::fs::set_permissions(sandbox.path("bin/wl-copy"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    sandbox
        .judge("bundle p --copy")
        .env("PATH", path)
        .assert()
        .success()
        .stdout("https://example.org/p\n");
    assert_eq!(sandbox.read("clipboard"), SUM);
}

#[test]
fn a_bundle_is_not_proved_by_cases_that_could_not_run() {
    let sandbox = Sandbox::quick();
    sandbox
        .append_to("judge.toml", "[languages.absent]\nextensions = ['no']\nrun = 'no-such-tool'");
    sandbox.case("p/1", "", "1\n").write("cases/p/checker.no", "text");
    sandbox.write("solutions/p.sh", "echo 2");
    sandbox.judge("bundle p").assert().code(2).stderr(contains("cannot prove the bundle"));
}
