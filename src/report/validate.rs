//! What `judge validate` found.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::style::{BAD, DIM, GOOD, paint};
use super::{console, print_json};
use crate::files::{name_of, shown};
use crate::inputs::Complaint;
use crate::model::{Case, Problem};
use crate::text::escape;
use crate::text::words::count;

/// Of one problem; a wrong spec makes every input invalid in the same way.
const MOST_SHOWN: usize = 5;

pub struct Validated {
    pub problem: Problem,
    pub invalid: Vec<(Case, Complaint)>,
}

fn explain(input: &Path, complaint: &Complaint, spec: Option<&PathBuf>) -> String {
    let file = escape::line(shown(input));
    match complaint {
        Complaint::OfValidator(message) => {
            format!("{file}: {}", escape::lines(message).replace('\n', "\n    "))
        }
        Complaint::OfSpec(broken) => {
            let place = format!(
                "{}:{}",
                spec.map(|path| name_of(path)).unwrap_or_default(),
                broken.spec_line
            );
            format!(
                "{file}:{}: {}\n    {}  {}",
                broken.line,
                escape::line(&broken.message),
                paint(DIM, place),
                broken.constraint
            )
        }
    }
}

/// For a command that goes on despite an invalid input.
pub fn print_note(lead: &str, input: &Path, complaint: &Complaint, problem: &Problem) {
    let details = escape::without_colour(&explain(input, complaint, problem.spec.as_ref()));
    console::note(&format!("{lead}:\n  {details}"));
}

pub fn print_human(Validated { problem, invalid }: &Validated) {
    let (name, inputs) = (escape::line(&problem.name), count(problem.cases.len(), "input"));
    let mut out = match invalid.len() {
        0 => format!("{}    {name}  {}\n", paint(GOOD.bold(), "valid"), paint(DIM, inputs)),
        broken => format!("{}  {name}  {broken} of {inputs}\n", paint(BAD.bold(), "invalid")),
    };
    for (case, complaint) in invalid.iter().take(MOST_SHOWN) {
        out += &format!("  {}\n", explain(&case.input, complaint, problem.spec.as_ref()));
    }
    if let Some(rest) = invalid.get(MOST_SHOWN..).filter(|rest| !rest.is_empty()) {
        let names: Vec<_> = rest.iter().map(|(case, _)| escape::clip(&case.name, 24)).collect();
        out += &format!("  {} {}\n", paint(DIM, "also"), crate::text::words::list(&names, 6));
    }
    console::print(&out);
}

pub fn print_as_json(results: &[Validated], errors: &[String]) {
    let invalid = |(case, complaint): &(Case, Complaint)| match complaint {
        Complaint::OfValidator(message) => json!({"case": case.name, "message": message}),
        Complaint::OfSpec(broken) => {
            json!({"case": case.name, "line": broken.line, "message": broken.message, "constraint": broken.constraint})
        }
    };
    let result = |result: &Validated| {
        json!({
            "problem": result.problem.name,
            "inputs": result.problem.cases.len(),
            "invalid": result.invalid.iter().map(invalid).collect::<Value>(),
        })
    };
    let ok = errors.is_empty() && results.iter().all(|result| result.invalid.is_empty());
    print_json(
        ok,
        json!({"results": results.iter().map(result).collect::<Value>(), "error": errors.first()}),
    );
}
