//! A solution that does not compile, for a command that cannot go on without it.

use serde_json::json;

use super::console;
use super::json::print_json;
use super::snippet::compiler_message;
use super::style::{self, paint};
use crate::commands::compile_failure::CompileFailure;
use crate::model::Verdict;
use crate::text::escape;

pub fn print(CompileFailure { solution, message }: &CompileFailure, also_as_json: bool) {
    if also_as_json {
        let body = json!({
            "problem": solution.problem,
            "solution": solution.variant,
            "verdict": Verdict::Ce.code(),
            "message": escape::without_colour(message),
        });
        print_json(false, body);
    }
    let verdict = paint(style::of_verdict(Verdict::Ce), Verdict::Ce);
    let name = escape::line(solution.name());
    console::print_to_stderr(&format!(
        "{verdict}  {name}\n\n{}\n",
        compiler_message(message, false)
    ));
}
