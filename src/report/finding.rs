//! A failing input that the judge has found, for `stress` and `check`.

use super::case::CaseView;
use super::console;
use super::style::{NOTICE, paint, wrap};
use crate::commands::stress::{Culprit, Finding, Saved};
use crate::files;
use crate::model::CaseResult;
use crate::spec::UNMET;
use crate::text::escape;

/// A shrunk input is the point of the report, so more of it is shown than of a stored one.
const INPUT_LINES: usize = 12;
const MOST_UNMET: usize = 6;

pub const MAY_BE_INVALID: &str = "this input may be invalid";

pub fn view() -> CaseView {
    CaseView { input_lines: INPUT_LINES, ..CaseView::new(console::width(), false) }
}

/// The failing result, under the name by which a report calls its input.
pub fn named_case(finding: &Finding, saved: Option<&Saved>) -> CaseResult {
    let name = match saved {
        Some(Saved::New(path)) => files::stem_of(path),
        Some(Saved::Already(case)) => case.name.clone(),
        _ if finding.culprit == Culprit::Reference => "this input, in the reference".to_owned(),
        _ => "this input".to_owned(),
    };
    CaseResult { name, ..finding.result.clone() }
}

pub fn unmet_section(view: &CaseView, unmet: &[String]) -> String {
    if unmet.is_empty() {
        return String::new();
    }
    let mut lines = vec![paint(NOTICE, format!("{MAY_BE_INVALID}, as input.spec leaves out:"))];
    for sentence in unmet.iter().take(MOST_UNMET) {
        lines.extend(wrap(&escape::line(format!("{UNMET} {sentence}")), view.room()));
    }
    if unmet.len() > MOST_UNMET {
        lines.push(format!("and {} more", unmet.len() - MOST_UNMET));
    }
    view.section("check", &lines)
}

/// Where the input was saved, if it was, and the command that fails on it again.
pub fn saved_sections(
    view: &CaseView,
    finding: &Finding,
    saved: Option<&Saved>,
    rerun: String,
) -> String {
    let words = match saved {
        Some(Saved::New(path)) => console::saved_files(path, finding.answer.is_some()),
        Some(Saved::Already(case)) => format!("already saved as {}", files::shown(&case.input)),
        Some(Saved::Failed(_)) | None => return String::new(),
    };
    view.section("saved", &[escape::line(words)]) + &view.section("rerun", &[rerun])
}
