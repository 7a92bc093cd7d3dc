//! What `judge validate` found.

use serde_json::{Value, json};

use super::console;
use super::json::print_json;
use super::style::{BAD, DIM, GOOD, paint};
use crate::commands::inputs::{Complaint, InvalidInput};
use crate::commands::validate::Validated;
use crate::files::{name_of, shown};
use crate::model::Problem;
use crate::text::escape;
use crate::text::words::{count, list};

/// Few inputs of a problem are explained, as a wrong spec makes all invalid in the same way.
const MOST_EXPLAINED: usize = 5;

fn explain(input: &InvalidInput, problem: &Problem) -> String {
    let file = escape::line(shown(&input.path));
    match &input.complaint {
        Complaint::OfValidator(message) => {
            format!("{file}: {}", escape::lines(message).replace('\n', "\n    "))
        }
        Complaint::OfSpec(broken) => {
            let message = escape::line(&broken.message);
            let spec = problem.spec.as_deref().map(name_of).unwrap_or_default();
            let place = paint(DIM, format!("{spec}:{}", broken.spec_line));
            format!("{file}:{}: {message}\n    {place}  {}", broken.line, broken.constraint)
        }
    }
}

/// Notes an invalid input, for a command that goes on despite it.
pub fn print_note(lead: &str, input: &InvalidInput, problem: &Problem) {
    let details = escape::without_colour(&explain(input, problem));
    console::note(&format!("{lead}:\n  {details}"));
}

pub fn print_human(Validated { problem, checked, invalid }: &Validated) {
    let name = escape::line(&problem.name);
    let inputs = count(*checked, "input");
    let mut out = match invalid.len() {
        0 => format!("{}    {name}  {}\n", paint(GOOD.bold(), "valid"), paint(DIM, inputs)),
        broken => format!("{}  {name}  {broken} of {inputs}\n", paint(BAD.bold(), "invalid")),
    };
    let (explained, others) = invalid.split_at(invalid.len().min(MOST_EXPLAINED));
    for (_, input) in explained {
        out += &format!("  {}\n", explain(input, problem));
    }
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|(case, _)| escape::clip(case, 24)).collect();
        out += &format!("  {} {}\n", paint(DIM, "also"), list(&names, 6));
    }
    console::print(&out);
}

pub fn print_as_json(results: &[Validated], errors: &[String]) {
    let ok = errors.is_empty() && results.iter().all(|result| result.invalid.is_empty());
    let results: Value = results.iter().map(problem_json).collect();
    print_json(ok, json!({"results": results, "error": errors.first()}));
}

fn problem_json(Validated { problem, checked, invalid }: &Validated) -> Value {
    json!({
        "problem": problem.name,
        "inputs": checked,
        "invalid": invalid.iter().map(complaint_json).collect::<Value>(),
    })
}

fn complaint_json((case, input): &(String, InvalidInput)) -> Value {
    match &input.complaint {
        Complaint::OfValidator(message) => json!({"case": case, "message": message}),
        Complaint::OfSpec(broken) => json!({
            "case": case,
            "line": broken.line,
            "message": broken.message,
            "constraint": broken.constraint,
        }),
    }
}
