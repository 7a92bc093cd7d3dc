//! Links the judge at a fixed address on Linux. Otherwise it and each of its keepers would spend a
//! millisecond at every start on relocating some 35,000 pointers.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_gnu_linux = var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    // A static program has start-up code that expects to be relocated.
    let is_static = var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is_gnu_linux && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
