//! What `judge check` found: a line a step, the failure in full, and what was not checked.

use super::case::Rerun;
use super::finding::NextSteps;
use super::snippet::compiler_message;
use super::style::{BAD, BOLD, DIM, GOOD, NOTICE, paint, wrap};
use super::{bundle, console, finding};
use crate::files::shown;
use crate::model::units::show_duration;
use crate::model::{Role, Verdict};
use crate::outcome::{
    Checked, Finding, FindingKind, Saved, Step, StepFailure, StepResult, Subject, UnreachedLine,
};
use crate::text::escape;
use crate::text::shell::shell_word;

/// The columns before a step's message.
const MARGIN: usize = 19;
const MOST_UNREACHED: usize = 5;

pub fn print_title(subject: &Subject, seed: u64) {
    let name = paint(BOLD, escape::line(subject.solution.name()));
    console::print(&format!("{name}  {}\n", paint(DIM, format!("(seed {seed})"))));
}

pub fn print_step(subject: &Subject, step: Step, result: &StepResult, rerun: &Rerun) {
    let room = console::width() - MARGIN;
    let mut lines: Vec<_> = escape::lines(escape::without_colour(&result.message))
        .lines()
        .flat_map(|line| wrap(line, room))
        .collect();
    if let Some(warning) = &result.warning {
        lines.extend(
            wrap(&format!("warning: {warning}"), room)
                .iter()
                .map(|line| paint(NOTICE.bold(), line)),
        );
    }
    let verdict = finding::verdict_column(result.verdict, result.finding());
    let message = lines.join(&format!("\n{:MARGIN$}", ""));
    let mut out = format!("{verdict}  {:11}  {message}\n", step.name());
    // An unconfirmed finding waits for the summary, as a later step may have a sure one.
    if !result.is_unconfirmed() {
        out += &details(subject, step, result, rerun, None);
    }
    console::print(&out);
}

fn details(
    subject: &Subject,
    step: Step,
    result: &StepResult,
    rerun: &Rerun,
    recheck: Option<String>,
) -> String {
    let details = match &result.failure {
        None => return String::new(),
        Some(StepFailure::Compile(message)) => compiler_message(message, false),
        Some(StepFailure::Bundle(refusal)) => bundle::details(subject, refusal),
        Some(StepFailure::Finding(found)) => {
            let has_checker = subject.problem.helper_or_draft(Role::Checker).is_some();
            let next = NextSteps {
                rerun: rerun_of(subject, step, found, rerun.clone()),
                recheck,
                add: rerun.add_found(&subject.solution),
            };
            finding::details(found, has_checker, &result.compiler_warnings, next)
        }
    };
    format!("\n{}\n\n", details.trim_matches('\n'))
}

fn rerun_of(subject: &Subject, step: Step, finding: &Finding, mut rerun: Rerun) -> String {
    if !finding.fails_as_case() && !matches!(finding.saved(), Saved::Apart(_)) {
        return rerun.line("check", &subject.solution, &[]);
    }
    let is_checked_crash = finding.kind == FindingKind::DiffersFromCheckedBuild
        && finding.result.verdict == Verdict::Re;
    let has_debug_build = !subject.source.language.debug_compile.is_empty();
    if (step == Step::Debug || is_checked_crash) && has_debug_build
        || finding.kind == FindingKind::Overflows
    {
        rerun.flags.push("--debug".to_owned());
    }
    rerun.command(&subject.solution, &finding.result.name)
}

fn unreached_lines(Checked { subject, unreached, .. }: &Checked) -> String {
    let Some(last) = unreached.iter().take(MOST_UNREACHED).next_back() else {
        return String::new();
    };
    let path = escape::line(shown(&subject.source.path));
    let mut out = format!("\nNo traced input reached this code in {path}, so read it again:\n");
    let digits = last.line.to_string().len();
    for UnreachedLine { line, text } in unreached.iter().take(MOST_UNREACHED) {
        let text = escape::clip(text, console::width().saturating_sub(digits + 4));
        out += &format!("  {}  {text}\n", paint(DIM, format!("{line:digits$}")));
    }
    if unreached.len() > MOST_UNREACHED {
        out += &format!(
            "  {}\n",
            paint(DIM, format!("and {} more", unreached.len() - MOST_UNREACHED))
        );
    }
    out + "\n"
}

pub fn print_summary(checked: &Checked, rerun: &Rerun) {
    let steps_with = |verdict: Verdict| {
        let steps = checked.steps.iter().filter(|(_, result)| result.verdict == verdict);
        steps.map(|(step, _)| *step).collect::<Vec<_>>()
    };
    let (passed, all) = (steps_with(Verdict::Ac), Step::ALL.len());
    let mut clean = "no bug found".to_owned();
    if passed.len() < all {
        clean += &format!(" in {} of {all} steps", passed.len());
    }
    let has_warning = checked.steps.iter().any(|(_, result)| result.warning.is_some());
    let mut out = unreached_lines(checked);
    let headline = match checked.failed_step() {
        Some((step, result)) if result.is_unconfirmed() => {
            let Checked { subject, seed, .. } = checked;
            let recheck = rerun.line("check", &subject.solution, &["--seed", &seed.to_string()]);
            out += &details(subject, *step, result, rerun, Some(recheck));
            paint(NOTICE.bold(), format!("{} may have found a bug", step.name()))
        }
        Some((step, _)) => paint(BAD.bold(), format!("{} failed", step.name())),
        None if !checked.has_run_anything() => paint(NOTICE.bold(), "nothing was checked"),
        None if !checked.is_conclusive() => paint(NOTICE.bold(), "too little was checked to tell"),
        None if has_warning => paint(NOTICE.bold(), format!("{clean}, but mind the warning")),
        None => paint(GOOD.bold(), clean),
    };
    let unconfirmed = checked.steps.iter().filter(|(_, result)| result.is_unconfirmed());
    let mut parts = Vec::new();
    for (label, steps) in [
        ("unconfirmed", unconfirmed.map(|(step, _)| *step).collect()),
        ("passed", passed),
        ("checked in part", steps_with(Verdict::Ran)),
        ("not checked", steps_with(Verdict::Skip)),
    ] {
        let names: Vec<_> = steps.into_iter().map(Step::name).collect();
        if !names.is_empty() {
            parts.push(format!("{label}: {}", names.join(", ")));
        }
    }
    out += &format!("{headline} {}\n", paint(DIM, format!("({})", show_duration(checked.elapsed))));
    for line in wrap(&parts.join("; "), console::width()) {
        out += &format!("{line}\n");
    }
    if let Some(lacking) = checked.lacking {
        let command =
            format!("judge draft {} {lacking}", shell_word(&checked.subject.problem.name));
        out += &format!("{} {command}\n", paint(DIM, "a second opinion, outside a rated round:"));
    }
    console::print(&out);
}
