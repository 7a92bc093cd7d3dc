//! What `judge bundle` says, on stderr, of a bundle or of its refusal.

use super::case::CaseView;
use super::console;
use super::snippet::compiler_message;
use super::style::{BAD, GOOD, paint};
use crate::jobs::bundle::{Bundle, Proof, Refusal, Request};
use crate::model::units::show_size;
use crate::model::{CaseResult, Verdict};
use crate::text::escape;
use crate::text::words::count;

fn title(request: &Request) -> String {
    let mut title = request.solution.name();
    if !request.site.name.is_empty() {
        title += &format!(" for {}", request.site.name);
    }
    escape::line(title)
}

pub fn print_bundle(request: &Request, bundle: &Bundle) {
    if let Some(fallback) = bundle.fallback {
        console::note(fallback);
    }
    let proof = match bundle.proof {
        Proof::Skipped => "not verified".to_owned(),
        Proof::Compiles => "it compiles alone, and there is no case to judge it on".to_owned(),
        Proof::Cases(_) if request.expectation.is_failure() => {
            format!("it compiles alone and gets {}, as it is meant to", request.expectation)
        }
        Proof::Cases(cases) => format!("it compiles alone and passes {}", count(cases, "case")),
    };
    let label = paint(GOOD.bold(), "bundled");
    let size = show_size(bundle.text.len() as u64);
    console::print_to_stderr(&format!("{label} {} ({size}): {proof}\n", title(request)));
}

pub fn print_refusal(request: &Request, refusal: &Refusal) {
    let label = paint(BAD.bold(), "not bundled");
    let reason = escape::line(reason(request, refusal));
    let details = details(request, refusal);
    console::print_to_stderr(&format!("{label} {}: {reason}\n{details}", title(request)));
}

/// The reason for a refusal in one line, and its details.
pub fn explain(request: &Request, refusal: &Refusal) -> (String, String) {
    (reason(request, refusal), details(request, refusal))
}

fn reason(request: &Request, refusal: &Refusal) -> String {
    match refusal {
        Refusal::CannotInline(reason) => reason.clone(),
        Refusal::TooLarge { size, limit } => {
            let limit = show_size(*limit);
            format!("it is {size} bytes, over the size limit of {limit} on {}", request.site.name)
        }
        Refusal::Broken(_) => "it does not compile".to_owned(),
        Refusal::BrokenBundle { edition, .. } => {
            let mut reason = "it compiles here, but its bundle does not compile alone".to_owned();
            if let Some(edition) = edition {
                reason += &format!(" under edition {edition}");
            }
            reason
        }
        Refusal::FailsCase(case) => reason_of_failed_case(request, case),
        Refusal::Unexpected(verdict) => {
            format!("it gets {verdict}, but is marked `judge: expect {}`", request.expectation)
        }
    }
}

fn reason_of_failed_case(request: &Request, case: &CaseResult) -> String {
    let language = request.solution.source().map(|source| source.language.name.as_str());
    let is_inlined = matches!(language, Some("rust" | "c" | "cpp"));
    let mut reason = format!("it gets {} on the case {}", case.verdict, case.name);
    if case.verdict == Verdict::Re && !is_inlined {
        reason += ", alone in a folder (only Rust, C and C++ have their modules inlined)";
    }
    reason + "; --no-verify skips the proof"
}

fn details(request: &Request, refusal: &Refusal) -> String {
    match refusal {
        Refusal::Broken(message) | Refusal::BrokenBundle { message, .. } => {
            format!("\n{}\n", compiler_message(message, false))
        }
        Refusal::FailsCase(case) => {
            let has_checker = request.problem.helpers.checker.is_some();
            format!("\n{}", CaseView::new(console::width(), false).render(case, has_checker))
        }
        Refusal::CannotInline(_) | Refusal::TooLarge { .. } | Refusal::Unexpected(_) => {
            String::new()
        }
    }
}
