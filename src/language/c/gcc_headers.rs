//! `<bits/stdc++.h>` and `pb_ds` are GCC's own. Apple's `g++` is Clang, and has neither.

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

/// Gives the flags that make a compiler look at the stand-ins last, so that its own headers win.
pub fn provide(builder: &Builder) -> Result<[OsString; 2]> {
    Ok(["-idirafter".into(), builder.folder_of_texts(&HEADERS)?.into()])
}

/// For a source that needs more of GCC than the stand-ins have.
pub fn with_mend(error: BuildError) -> BuildError {
    let BuildError::Compile(message) = &error else { return error };
    let lacks_gccs =
        regex!(r"error: (?:'(?:ext|bits)/.* file not found|.*undefined template '__gnu_pbds)");
    if !lacks_gccs.is_match(&escape::without_colour(message)) {
        return error;
    }
    BuildError::Compile(format!("{message}\n{NEEDS_GCC}"))
}
