//! A failure that the judge has found, for `stress` and `check`, and the rest of a stress run.

use std::path::Path;

use super::case::{CaseView, Rerun};
use super::console;
use super::style::{self, DIM, NOTICE, paint};
use crate::files::shown;
use crate::model::units::{show_duration, show_size};
use crate::model::{Verdict, Warning};
use crate::outcome::{Finding, FindingKind, FoundInput, Saved, Stressed};
use crate::text::escape;
use crate::text::words::count;

/// A shrunk input is the point of the report, so more of it is shown than of a stored one.
const INPUT_LINES: usize = 12;

/// The commands that a finding may end with.
pub struct NextSteps {
    /// It runs the input again.
    pub rerun: String,
    /// It looks for the same sign again, for an unconfirmed finding that no case can show.
    pub recheck: Option<String>,
    /// It makes an unconfirmed finding a case.
    pub add: String,
}

/// An unconfirmed verdict has a question mark.
pub fn verdict_column(verdict: Verdict, finding: Option<&Finding>) -> String {
    if finding.is_none_or(Finding::is_confirmed) {
        paint(style::of_verdict(verdict), format!("{verdict:4}"))
    } else {
        paint(NOTICE.bold(), style::pad(&format!("{verdict}?"), 4))
    }
}

pub fn details(
    finding: &Finding,
    has_checker: bool,
    warnings: &[Warning],
    next: NextSteps,
) -> String {
    let mut view = CaseView::new(console::width(), false);
    if finding.input.is_some() {
        view.input_lines = INPUT_LINES;
    } else if matches!(finding.kind, FindingKind::HasHugeArrays | FindingKind::HasOtherModulus) {
        view.input_lines = 0;
    }
    view.expected_label = match finding.kind {
        FindingKind::DiffersFromTestsAlone => Some("tests alone"),
        FindingKind::DiffersFromCheckedBuild => Some("with checks"),
        FindingKind::DiffersFromFreshProcess => Some("called alone"),
        FindingKind::DiffersFromVariant => Some("the other"),
        FindingKind::DiffersFromDraft => Some("the draft"),
        _ => None,
    };
    let mut out = view.render(&finding.result, has_checker);
    if finding.kind.is_solutions_fault() {
        out += &view.warnings(warnings);
    }
    if let Some(doubts) = finding.doubts_in_words() {
        let unmet = if finding.result.suspect.is_none() { finding.unmet() } else { &[] };
        out += &view.section("doubt", &view.doubt_lines(&doubts, unmet));
    }
    let rerun = view.section("rerun", &[next.rerun]);
    let Some(input) = &finding.input else { return out + &rerun };
    let saved = |words: String| view.section("saved", &[escape::line(words)]);
    match &input.saved {
        Saved::New(path) => out + &saved(saved_files(path, input.answer.is_some())) + &rerun,
        Saved::Already(case) => {
            out + &saved(format!("already saved as {}", shown(&case.input))) + &rerun
        }
        Saved::Apart(_) => {
            // As a case, it would judge nothing without one.
            let needs_answer = finding.result.verdict == Verdict::Wa
                && input.answer.is_none()
                && finding.kind != FindingKind::Fails;
            let add = next.add + if needs_answer { " --answer FILE" } else { "" };
            let recheck = Vec::from_iter(next.recheck.filter(|_| !finding.fails_as_case()));
            let mut keep = vec![add.clone()];
            if finding.kind == FindingKind::DiffersFromDraft {
                keep[0] += &paint(DIM, "  # if the draft is right");
            }
            if finding.differs_from_draft() {
                keep.push(add + " --answer FILE" + &paint(DIM, "  # if it is wrong"));
            }
            out + &rerun + &view.section("recheck", &recheck) + &view.section("keep", &keep)
        }
        Saved::Failed(_) | Saved::No => out,
    }
}

pub fn saved_files(input: &Path, has_answer: bool) -> String {
    let answer = if has_answer { " and .out" } else { ", with no expected output" };
    shown(input) + answer
}

pub fn print_stressed(stressed: &Stressed, rerun: &Rerun) {
    let Stressed { solution, reference, drafts, finding, runs, .. } = stressed;
    let variant = reference.as_ref().map(|each| escape::line(&each.variant));
    let rests_on_drafts = finding.as_ref().is_none_or(Finding::rests_on_draft);
    let against = drafts
        .clone()
        .filter(|_| rests_on_drafts)
        .or(variant)
        .map(|it| format!(" against {it}"))
        .unwrap_or_default();
    let mut inputs = count((runs - stressed.rejected) as usize, "input");
    if stressed.is_exhaustive {
        inputs = format!("every valid input ({runs})");
    }
    let summary = match finding {
        Some(finding) if finding.differs_from_draft() => {
            format!("run {runs} differs from the drafted brute force")
        }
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
    let verdict = verdict_column(stressed.verdict(), finding.as_ref());
    let figures = paint(DIM, format!("(seed {}, {shrinkage_or_time})", stressed.seed));
    let mut out = format!("{verdict}  {}  {summary}  {figures}\n", escape::line(solution.name()));
    if let Some(finding) = finding {
        let mut rerun = rerun.clone();
        if let Some(dir) = &stressed.unnamed_cases_dir {
            rerun.flags.extend(["--cases".to_owned(), shown(dir)]);
        }
        let next = NextSteps {
            rerun: rerun.command(solution, &finding.result.name),
            recheck: None,
            add: rerun.add_found(solution),
        };
        out += &format!("\n{}", details(finding, stressed.has_checker, &stressed.warnings, next));
    }
    if let Some(script) = finding.as_ref().and_then(|it| it.input.as_ref()?.script.as_ref()) {
        out += &format!(
            "\n{}\n{}",
            paint(DIM, "# This Python program prints that input."),
            escape::lines(script)
        );
    }
    console::print(&out);
}
