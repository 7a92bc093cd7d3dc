//! A failure that the judge has found, for `stress` and `check`, and the rest of a stress run.

use std::path::Path;

use super::case::{CaseView, Rerun};
use super::console;
use super::style::{self, DIM, NOTICE, paint, wrap};
use crate::files::shown;
use crate::model::Warning;
use crate::model::units::{show_duration, show_size};
use crate::outcome::{Finding, FindingKind, FoundInput, Saved, Stressed};
use crate::spec::UNMET;
use crate::text::escape;
use crate::text::words::count;

/// A shrunk input is the point of the report, so more of it is shown than of a stored one.
const INPUT_LINES: usize = 12;
const MOST_UNMET: usize = 6;

/// `rerun` is the command that fails in the same way again.
pub fn details(
    finding: &Finding,
    has_checker: bool,
    warnings: &[Warning],
    rerun: String,
) -> String {
    let mut view = CaseView::new(console::width(), false);
    if finding.input.is_some() {
        view.input_lines = INPUT_LINES;
    }
    view.expected_label = match finding.kind {
        FindingKind::DiffersFromTestsAlone => Some("tests alone"),
        FindingKind::DiffersFromCheckedBuild => Some("with checks"),
        FindingKind::DiffersFromVariant => Some("the other"),
        _ => None,
    };
    let mut out = view.render(&finding.result, has_checker);
    if finding.kind.is_solutions_fault() {
        out += &view.warnings(warnings);
    }
    out += &unmet_section(&view, &finding.unmet);
    if let Some(input) = &finding.input {
        let words = match &input.saved {
            Saved::New(path) => saved_files(path, input.answer.is_some()),
            Saved::Already(case) => format!("already saved as {}", shown(&case.input)),
            Saved::Failed(_) | Saved::No => return out,
        };
        out += &view.section("saved", &[escape::line(words)]);
    }
    out + &view.section("rerun", &[rerun])
}

pub fn saved_files(input: &Path, has_answer: bool) -> String {
    let answer = if has_answer { " and .out" } else { ", with no expected output" };
    shown(input) + answer
}

fn unmet_section(view: &CaseView, unmet: &[String]) -> String {
    if unmet.is_empty() {
        return String::new();
    }
    let mut lines = vec![paint(NOTICE, "this input may be invalid, as input.spec leaves out:")];
    for sentence in unmet.iter().take(MOST_UNMET) {
        lines.extend(wrap(&escape::line(format!("{UNMET} {sentence}")), view.room()));
    }
    if unmet.len() > MOST_UNMET {
        lines.push(format!("and {} more", unmet.len() - MOST_UNMET));
    }
    view.section("check", &lines)
}

pub fn print_stressed(stressed: &Stressed, rerun: &Rerun) {
    let Stressed { solution, reference, finding, runs, .. } = stressed;
    let against =
        reference.as_ref().map(|each| format!(" against {}", escape::line(&each.variant)));
    let against = against.unwrap_or_default();
    let inputs = count((runs - stressed.rejected) as usize, "input");
    let summary = match finding {
        Some(_) => format!("run {runs}{against}"),
        None if stressed.judged_output => format!("passed {inputs}{against}"),
        None => format!("ran {inputs} within its limits"),
    };
    let shrinkage_or_time = match finding.as_ref().and_then(|finding| finding.input.as_ref()) {
        Some(FoundInput { text, first_size, .. }) if text.len() < *first_size => {
            format!(
                "shrunk from {} to {}",
                show_size(*first_size as u64),
                show_size(text.len() as u64)
            )
        }
        _ => show_duration(stressed.elapsed),
    };
    let verdict = paint(style::of_verdict(stressed.verdict()), format!("{:4}", stressed.verdict()));
    let figures = paint(DIM, format!("(seed {}, {shrinkage_or_time})", stressed.seed));
    let mut out = format!("{verdict}  {}  {summary}  {figures}\n", escape::line(solution.name()));
    if let Some(finding) = finding {
        let rerun = rerun.command(solution, &finding.result.name);
        out += &format!("\n{}", details(finding, stressed.has_checker, &stressed.warnings, rerun));
    }
    console::print(&out);
}
