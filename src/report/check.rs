//! What `judge check` found: a line a step, the failure in full, and what was not checked.

use std::time::Duration;

use serde_json::{Value, json};

use super::case::CaseView;
use super::finding::{self, MAY_BE_INVALID, named_case};
use super::json::{CaseRecord, milliseconds, print_json};
use super::rerun::Rerun;
use super::snippet::compiler_message;
use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, paint, wrap};
use super::{bundle, console, warnings};
use crate::commands::check::{
    Check, Comparand, Failure, FoundInput, Step, StepResult, has_run_anything,
};
use crate::commands::stress::{Culprit, Saved};
use crate::model::Verdict;
use crate::model::units::show_duration;
use crate::text::escape;

/// The columns before a step's message.
const MARGIN: usize = 19;

pub struct CheckReport {
    pub seed: u64,
    pub rerun: Rerun,
    pub results: Vec<(Step, StepResult)>,
}

impl CheckReport {
    pub fn failure(&self) -> Option<&(Step, StepResult)> {
        self.results.iter().find(|(_, result)| result.verdict.is_failure())
    }

    pub fn print_title(&self, check: &Check) {
        let name = paint(BOLD, escape::line(check.subject.solution.name()));
        console::print(&format!("{name}  {}\n", paint(DIM, format!("(seed {})", self.seed))));
    }

    /// After a failure, the summary names the steps that were not run.
    pub fn print_step(&self, check: &Check, step: Step, result: &StepResult) {
        if self.failure().is_some() {
            return;
        }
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
        let verdict = paint(style::of_verdict(result.verdict), format!("{:4}", result.verdict));
        let message = lines.join(&format!("\n{:MARGIN$}", ""));
        let mut out = format!("{verdict}  {:11}  {message}\n", step.name());
        if let Some(failure) = &result.failure {
            out += &format!(
                "\n{}\n",
                self.details(check, step, failure, &result.unmet).trim_matches('\n')
            );
            out.push('\n');
        }
        console::print(&out);
    }

    fn details(&self, check: &Check, step: Step, failure: &Failure, unmet: &[String]) -> String {
        let subject = &check.subject;
        let has_checker = subject.problem.helpers.checker.is_some();
        let view = CaseView::new(console::width(), false);
        let remarks = warnings::section(&view, check.warnings(), false)
            + &finding::unmet_section(&view, unmet);
        match failure {
            Failure::Compile(message) => compiler_message(message, false),
            Failure::Bundle(refusal) => bundle::details(subject, refusal),
            Failure::Case(case) => {
                let rerun = self.rerun.command(&subject.solution, &case.name);
                view.render(case, has_checker) + &remarks + &view.section("rerun", &[rerun])
            }
            Failure::Input(found) => {
                let FoundInput { finding, saved, comparand, .. } = &**found;
                let view = CaseView { expected_label: label_of(*comparand), ..finding::view() };
                let case = named_case(finding, saved.as_ref());
                let mut out = view.render(&case, has_checker);
                if finding.culprit == Culprit::Target {
                    out += &remarks;
                }
                let rerun = self.rerun_of(check, step, found, &case.name);
                out + &finding::saved_sections(&view, finding, saved.as_ref(), rerun)
            }
        }
    }

    fn rerun_of(&self, check: &Check, step: Step, found: &FoundInput, case: &str) -> String {
        let solution = &check.subject.solution;
        if !found.fails_as_case {
            return self.rerun.line("check", solution, &[]);
        }
        let mut rerun = self.rerun.clone();
        if step == Step::Debug && !check.subject.source.language.debug_compile.is_empty() {
            rerun.flags.push("--debug".to_owned());
        }
        rerun.command(solution, case)
    }

    fn names_with(&self, verdict: Verdict) -> Vec<&'static str> {
        let results = self.results.iter().filter(|(_, result)| result.verdict == verdict);
        results.map(|(step, _)| step.name()).collect()
    }

    pub fn print_summary(&self, elapsed: Duration) {
        let has_warning = self.results.iter().any(|(_, result)| result.warning.is_some());
        let passed = self.names_with(Verdict::Ac);
        let mut clean = "no bug found".to_owned();
        if passed.len() < Step::ALL.len() {
            clean += &format!(" in {} of {} steps", passed.len(), Step::ALL.len());
        }
        let headline = match self.failure() {
            Some((step, _)) => paint(BAD.bold(), format!("{} failed", step.name())),
            None if !has_run_anything(&self.results) => paint(NOTICE.bold(), "nothing was checked"),
            None if !passed.contains(&"cases") || passed.len() * 2 <= Step::ALL.len() => {
                paint(NOTICE.bold(), "too little was checked to tell")
            }
            None if has_warning => paint(NOTICE.bold(), format!("{clean}, but mind the warning")),
            None => paint(GOOD.bold(), clean),
        };
        let mut parts = Vec::new();
        for (verdict, label) in [
            (Verdict::Ac, "passed"),
            (Verdict::Ran, "checked in part"),
            (Verdict::Skip, "not checked"),
        ] {
            let names = self.names_with(verdict);
            if !names.is_empty() {
                parts.push(format!("{label}: {}", names.join(", ")));
            }
        }
        let mut out =
            format!("{headline} {}\n", paint(DIM, format!("({})", show_duration(elapsed))));
        for line in wrap(&parts.join("; "), console::width()) {
            out += &format!("{line}\n");
        }
        console::print(&out);
    }

    pub fn print_errors(&self) {
        for (_, result) in &self.results {
            if let Some(Saved::Failed(error)) = result.saved() {
                console::error(&format!("{error:#}"));
            }
        }
    }

    pub fn print_json(&self, check: &Check, elapsed: Duration) {
        let steps = self.results.iter().map(|(step, result)| step_json(check, *step, result));
        let body = json!({
            "problem": check.subject.solution.problem,
            "solution": check.subject.solution.variant,
            "seed": self.seed,
            "steps": steps.collect::<Value>(),
            "elapsed_ms": milliseconds(elapsed),
        });
        print_json(self.failure().is_none() && has_run_anything(&self.results), body);
    }
}

fn label_of(comparand: Comparand) -> Option<&'static str> {
    match comparand {
        Comparand::Trusted => None,
        Comparand::TestsAlone => Some("tests alone"),
        Comparand::CheckedBuild => Some("with checks"),
        Comparand::OtherVariant => Some("the other"),
    }
}

fn step_json(check: &Check, step: Step, result: &StepResult) -> Value {
    let mut message = escape::without_colour(&result.message);
    let mut record =
        json!({"name": step.name(), "verdict": result.verdict.code(), "message": null});
    match &result.failure {
        Some(Failure::Compile(compilers)) => {
            message += &format!(":\n{}", escape::without_colour(compilers))
        }
        Some(Failure::Case(case)) => record["case"] = json!(CaseRecord::from(&**case)),
        Some(Failure::Input(found)) => {
            record["case"] =
                json!(CaseRecord::from(&named_case(&found.finding, found.saved.as_ref())));
        }
        Some(Failure::Bundle(_)) | None => {}
    }
    if let Some(path) = result.saved().and_then(Saved::input_path) {
        record["saved"] = json!(check.location.relative(path));
    }
    if !result.unmet.is_empty() {
        message += &format!("; {MAY_BE_INVALID}");
        record["unmet"] = json!(result.unmet);
    }
    if let Some(warning) = &result.warning {
        message += &format!("; warning: {warning}");
        record["warning"] = json!(warning);
    }
    record["message"] = json!(message);
    record
}
