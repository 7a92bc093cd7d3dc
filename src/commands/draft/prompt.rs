//! Fills in the prompts of `assets/prompts/`. Nothing here reads a solution, whose mistake a model
//! would copy.

use std::path::Path;

use anyhow::Result;

use super::reply::Draft;
use super::task::{Task, Wanted};
use crate::build::Placeholders;
use crate::files;
use crate::model::units::show_duration;
use crate::model::{Case, Problem, Role};
use crate::spec::Unmet;
use crate::text::words::fenced;

const WHOLE: &str = include_str!("../../../assets/prompts/whole.md");
const BRUTE: &str = include_str!("../../../assets/prompts/brute.md");
const CHECKER: &str = include_str!("../../../assets/prompts/checker.md");
const INTERACTOR: &str = include_str!("../../../assets/prompts/interactor.md");
const SEEDED_INPUT: &str = include_str!("../../../assets/prompts/interactor_input.md");
const VALIDATOR: &str = include_str!("../../../assets/prompts/validator.md");
const AGAIN: &str = include_str!("../../../assets/prompts/again.md");

/// A model learns nothing from more of a text, and the user may pay for each word.
const LONGEST_QUOTE: usize = 2000;

pub fn first(task: &Task) -> Result<String> {
    let mut samples = Vec::new();
    for (number, case) in (1..).zip(&task.samples) {
        samples.push(sample(number, case)?);
    }
    Ok(filled(
        WHOLE,
        &[
            ("statement", task.statement.trim()),
            ("samples", &samples.join("\n\n")),
            ("spec", task.spec.as_deref().unwrap_or("There is none.").trim()),
            ("task", request(task).trim()),
            ("language", &task.language.name),
            ("template", &fenced(&task.language.name, &task.template)),
        ],
    ))
}

/// What follows the first prompt, once a draft has shown this flaw.
pub fn again(draft: &Draft, flaw: &str) -> String {
    filled(AGAIN, &[("program", &fenced(&draft.language.name, &draft.code)), ("reason", flaw)])
}

/// The start of a text, as a block.
pub fn quoted(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE)]);
    let rest = if text.len() > LONGEST_QUOTE { "\n(and so on)" } else { "" };
    fenced("", &start) + rest
}

fn sample(number: usize, case: &Case) -> Result<String> {
    let quote = |path: &Path| files::read_text_bytes(path).map(|text| quoted(&text));
    let input = quote(&case.input)?;
    let answer = case.expected.as_deref().map(quote).transpose()?.unwrap_or_default();
    let (first, second) = match case.rules.is_transcript {
        true => ("the judge's lines", "the contestant's lines"),
        false => ("input", "answer"),
    };
    Ok(format!("Sample {number}, {first}:\n{input}\nSample {number}, {second}:\n{answer}"))
}

fn request(task: &Task) -> String {
    match task.wanted {
        Wanted::Brute => {
            let time_limit = show_duration(task.problem.rules.limits.time);
            filled(BRUTE, &[("time_limit", &time_limit), ("streams", &streams_of(&task.problem))])
        }
        Wanted::Helper(Role::Interactor) => {
            let input = match task.makes_up_secrets {
                true => SEEDED_INPUT.trim().to_owned(),
                false => own_input(&task.problem),
            };
            filled(INTERACTOR, &[("input", &input)])
        }
        Wanted::Helper(Role::Validator) => {
            let lines = task.spec.iter().flat_map(|spec| spec.lines());
            let unmet = lines.filter_map(Unmet::from_line);
            let list: String = unmet.map(|unmet| format!("- {}\n", unmet.text)).collect();
            filled(VALIDATOR, &[("unmet", if list.is_empty() { "None is known." } else { &list })])
        }
        Wanted::Helper(_) => CHECKER.to_owned(),
    }
}

fn streams_of(problem: &Problem) -> String {
    let input = problem.input_file.as_deref().unwrap_or("stdin");
    let output = problem.output_file.as_deref().unwrap_or("stdout");
    format!(
        "Unless the template is a class, it reads {input} and writes only the answer to {output}."
    )
}

fn own_input(problem: &Problem) -> String {
    let example = problem.cases.iter().find(|case| !case.rules.is_transcript);
    match example.and_then(|case| files::read_text_bytes(&case.input).ok()) {
        Some(text) if problem.spec.is_none() => format!("This is one:\n{}", quoted(&text)),
        _ => "The spec describes it.".to_owned(),
    }
}

fn filled(prompt: &str, values: &[(&'static str, &str)]) -> String {
    let mut placeholders = Placeholders::default();
    for (name, value) in values {
        placeholders.set(name, value);
    }
    placeholders.fill(prompt).to_string_lossy().into_owned()
}
