//! Makes a program of a function-style solution, by a driver put after its last line.

mod rust;
mod signature;

pub use rust::{NODES, driver, has_impl_solution, is_function_style};

use crate::text::escape;

/// How a driver's runtime refuses a case: this exit code, and these words before its reason.
const BAD_CASE_CODE: i32 = 78;
const BAD_CASE_WORDS: &[u8] = b"bad case: ";

pub const CASE_FORMAT: &str =
    "write it as LeetCode shows it: `m = 3, n = [4]`, or one JSON value a line";

pub struct Driver {
    pub source: String,
    pub answers_in_floats: bool,
}

/// Why the driver could not read its case, if that is how the program ended.
pub fn refusal(exit_code: i32, stderr: &[u8]) -> Option<String> {
    let reason = stderr.strip_prefix(BAD_CASE_WORDS)?;
    (exit_code == BAD_CASE_CODE).then(|| escape::clip(reason.trim_ascii(), 300))
}
