//! What `judge bundle` says, on stderr, of a bundle or of its refusal.

use serde_json::json;

use super::case::CaseView;
use super::console;
use super::json::print_json;
use super::snippet::compiler_message;
use super::style::{BAD, GOOD, paint};
use crate::commands::bundle::{Bundle, Outcome, Proof, Refusal, Subject};
use crate::language::BundlePart;
use crate::model::units::show_size;
use crate::text::escape;

fn title(subject: &Subject) -> String {
    let mut title = subject.solution.name();
    if !subject.site.name.is_empty() {
        title += &format!(" for {}", subject.site.name);
    }
    escape::line(title)
}

pub fn print_bundle(subject: &Subject, bundle: &Bundle) {
    if let Some(fallback) = bundle.file.fallback {
        console::note(fallback);
    }
    let proof = match bundle.proof {
        Proof::Skipped => "not verified".to_owned(),
        Proof::COMPILES => "it compiles alone, and there is no case to judge it on".to_owned(),
        Proof::Ran { judged: 1.., .. } if subject.expectation.is_failure() => {
            format!("it compiles alone and gets {}, as it is meant to", subject.expectation)
        }
        ran => format!("it compiles alone{}", ran.in_words()),
    };
    let label = paint(GOOD.bold(), "bundled");
    let size = show_size(bundle.file.text.len() as u64);
    console::print_to_stderr(&format!("{label} {} ({size}): {proof}\n", title(subject)));
}

pub fn print_refusal(subject: &Subject, refusal: &Refusal) {
    let label = paint(BAD.bold(), "not bundled");
    let reason = escape::line(refusal.reason(subject));
    let details = details(subject, refusal);
    console::print_to_stderr(&format!("{label} {}: {reason}\n{details}", title(subject)));
}

pub fn print_as_json(subject: &Subject, outcome: &Outcome) {
    let mut document = json!({
        "problem": subject.solution.problem,
        "solution": subject.solution.variant,
        "judge": subject.site.name,
    });
    match outcome {
        Outcome::Bundled(Bundle { file, proof }) => {
            document["bytes"] = json!(file.text.len());
            document["verified"] = json!(proof.is_whole());
            document["cases"] =
                json!(if let Proof::Ran { judged, .. } = proof { *judged } else { 0 });
            document["source"] = json!(String::from_utf8_lossy(&file.text));
        }
        Outcome::Refused(refusal) => {
            let details = escape::without_colour(&details(subject, refusal));
            document["message"] = json!(refusal.reason(subject) + &details);
        }
    }
    print_json(matches!(outcome, Outcome::Bundled(_)), document);
}

pub(super) fn details(subject: &Subject, refusal: &Refusal) -> String {
    match refusal {
        Refusal::Broken(message) | Refusal::BrokenBundle { message, .. } => {
            format!("\n{}\n", compiler_message(message, false))
        }
        Refusal::FailsCase(case) => {
            let has_checker = subject.problem.helpers.checker.is_some();
            format!("\n{}", CaseView::new(console::width(), false).render(case, has_checker))
        }
        Refusal::TooLarge { largest_parts, .. } => list_parts(largest_parts),
        Refusal::CannotInline(_) | Refusal::Unexpected(_) => String::new(),
    }
}

fn list_parts(parts: &[BundlePart]) -> String {
    if parts.is_empty() {
        return String::new();
    }
    let mut list = "\nIts largest parts:\n".to_owned();
    for part in parts {
        let mut line = format!("{:>9}  {}", show_size(part.bytes), part.name);
        if let Some(keeper) = &part.kept_by {
            line += &format!(", kept by {keeper}");
        }
        list += &format!("{}\n", escape::line(line));
    }
    list
}
