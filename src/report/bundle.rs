//! What `judge bundle` says, on stderr, of a bundle or of its refusal.

use super::case::{CaseView, compiler_message};
use super::console;
use super::style::{BAD, GOOD, paint};
use crate::jobs::bundle::{Bundle, Proof, Refusal, Request};
use crate::model::Verdict;
use crate::model::units::show_size;
use crate::text::escape;
use crate::text::words::count;

fn title(request: &Request) -> String {
    let site =
        Some(&request.site.name).filter(|name| !name.is_empty()).map(|name| format!(" for {name}"));
    escape::line(request.solution.name() + &site.unwrap_or_default())
}

pub fn print_bundle(request: &Request, bundle: &Bundle) {
    bundle.fallback.into_iter().for_each(console::note);
    let proof = match bundle.proof {
        Proof::Skipped => "not verified".to_owned(),
        Proof::Compiles => "it compiles alone, and there is no case to judge it on".to_owned(),
        Proof::Cases(_) if request.expectation.is_failure() => {
            format!("it compiles alone and gets {}, as it is meant to", request.expectation)
        }
        Proof::Cases(cases) => format!("it compiles alone and passes {}", count(cases, "case")),
    };
    console::print_to_stderr(&format!(
        "{} {} ({}): {proof}\n",
        paint(GOOD.bold(), "bundled"),
        title(request),
        show_size(bundle.text.len() as u64)
    ));
}

/// The reason in a line, and its details.
pub fn explain(request: &Request, refusal: &Refusal) -> (String, String) {
    let site = &request.site.name;
    let compiler = |message| format!("\n{}\n", compiler_message(message, false));
    match refusal {
        Refusal::CannotInline(reason) => (reason.clone(), String::new()),
        Refusal::TooLarge { size, limit } => (
            format!("it is {size} bytes, over the size limit of {} on {site}", show_size(*limit)),
            String::new(),
        ),
        Refusal::Broken(message) => ("it does not compile".to_owned(), compiler(message)),
        Refusal::BrokenBundle { message, edition } => {
            let edition = edition
                .as_ref()
                .map(|edition| format!(" under edition {edition}"))
                .unwrap_or_default();
            (
                format!("it compiles here, but its bundle does not compile alone{edition}"),
                compiler(message),
            )
        }
        Refusal::FailsCase(case) => {
            let is_inlined = request
                .solution
                .source()
                .is_some_and(|source| ["rust", "c", "cpp"].contains(&&*source.language.name));
            let alone = if case.verdict == Verdict::Re && !is_inlined {
                ", alone in a folder (only Rust, C and C++ have their modules inlined)"
            } else {
                ""
            };
            let details = CaseView::new(console::width(), false)
                .render(case, request.problem.helpers.checker.is_some());
            (
                format!(
                    "it gets {} on the case {}{alone}; --no-verify skips the proof",
                    case.verdict, case.name
                ),
                format!("\n{details}"),
            )
        }
        Refusal::Unexpected(verdict) => (
            format!("it gets {verdict}, but is marked `judge: expect {}`", request.expectation),
            String::new(),
        ),
    }
}

pub fn print_refusal(request: &Request, refusal: &Refusal) {
    let (reason, details) = explain(request, refusal);
    console::print_to_stderr(&format!(
        "{} {}: {}\n{details}",
        paint(BAD.bold(), "not bundled"),
        title(request),
        escape::line(reason)
    ));
}
