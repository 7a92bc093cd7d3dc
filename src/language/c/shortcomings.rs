//! What the compiler here may lack, and an online judge's has.
//!
//! `<bits/stdc++.h>` and `pb_ds` are GCC's own. Apple's `g++` is Clang, and gets stand-ins.

use std::ffi::OsString;

use anyhow::Result;

use crate::build::{BuildError, Builder};
use crate::text::{escape, regex};

const ALL_OF_STD: &str = include_str!("../../../assets/gcc_headers/all_of_std.h");
const PB_DS: &str = include_str!("../../../assets/gcc_headers/pb_ds.h");

const HEADERS: [(&str, &str); 3] = [
    ("bits/stdc++.h", ALL_OF_STD),
    ("ext/pb_ds/assoc_container.hpp", PB_DS),
    ("ext/pb_ds/tree_policy.hpp", PB_DS),
];

const NEEDS_GCC: &str = "note: only GCC has that; install GCC (on macOS, `brew install gcc`), \
    and name it in `compile` and `debug_compile` under [languages.cpp] in judge.toml";

const NEEDS_NEWER_COMPILER: &str = "it uses `this` as a parameter, which LeetCode's compiler \
    takes and this one does not; install GCC 14 or Clang 18, or later";

const NEEDS_CPP17: &str =
    "a LeetCode-style solution needs C++17; use GCC 7 or later, and no older -std";

const NEEDS_CLANG: &str = "GCC cannot compile it, by its own account, and LeetCode uses Clang; \
    name clang++ in the `compile` of [languages.cpp] in judge.toml";

/// The flags that make a compiler look at the stand-ins last, so that its own headers win.
pub fn stand_in_flags(builder: &Builder) -> Result<[OsString; 2]> {
    Ok(["-idirafter".into(), builder.folder_of_texts(&HEADERS)?.into()])
}

/// Only of LeetCode is it known which compiler the source was written for.
pub fn blaming_the_compiler(error: BuildError, is_for_leetcode: bool) -> BuildError {
    let BuildError::Compile(coloured) = &error else { return error };
    let message = escape::without_colour(coloured);
    let lacks_gccs =
        regex!(r"error: (?:'(?:ext|bits)/.* file not found|.*undefined template '__gnu_pbds)");
    match unlike_leetcodes(&message).filter(|_| is_for_leetcode) {
        Some(reason) => BuildError::Unavailable(reason.to_owned()),
        None if lacks_gccs.is_match(&message) => {
            BuildError::Compile(format!("{coloured}\n{NEEDS_GCC}"))
        }
        None => error,
    }
}

fn unlike_leetcodes(message: &str) -> Option<&'static str> {
    if message.contains("judge_needs_cpp17") {
        Some(NEEDS_CPP17)
    } else if lacks_explicit_this(message) {
        Some(NEEDS_NEWER_COMPILER)
    } else {
        is_gcc_at_fault(message).then_some(NEEDS_CLANG)
    }
}

/// It gives up on some code that the site's Clang takes, like a lambda that captures `int f[n][m]`.
fn is_gcc_at_fault(message: &str) -> bool {
    let is_complaint = |line: &&str| line.contains("error: ") || line.contains(": sorry, ");
    message.lines().find(is_complaint).is_some_and(|line| {
        line.contains("sorry, unimplemented") || line.contains("internal compiler error")
    })
}

/// Solutions on LeetCode often make a lambda recursive with C++23's `this auto&& self`.
fn lacks_explicit_this(message: &str) -> bool {
    let mut from_first_error = message.lines().skip_while(|line| !line.contains("error: "));
    from_first_error.next().is_some_and(|error| {
        error.contains("expected identifier before") || error.contains("expected parameter decl")
    }) && from_first_error.next().is_some_and(|quoted| quoted.contains("(this "))
}
