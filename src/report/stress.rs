//! What `judge stress` found.

use std::time::Instant;

use serde_json::json;

use super::finding::{self, named_case};
use super::json::{CaseRecord, milliseconds, print_json};
use super::rerun::Rerun;
use super::style::{self, DIM, paint};
use super::{console, progress, validate, warnings};
use crate::commands::inputs::InvalidInput;
use crate::commands::stress::{Culprit, Finding, Outcome, Progress, Saved};
use crate::files;
use crate::model::Problem;
use crate::model::units::{show_duration, show_size};
use crate::spec::Extent;
use crate::text::escape;
use crate::text::words::count;

pub struct StressReport<'a> {
    pub outcome: &'a Outcome,
    pub seed: u64,
    pub rerun: Rerun,
}

pub fn print_invalid_sample(sample: &InvalidInput, problem: &Problem) {
    let lead = "a stored input counts as invalid, so the new ones may be unfair";
    validate::print_note(lead, sample, problem);
}

/// Shows the search's progress on a terminal, until the returned function is dropped.
pub fn progress_line() -> impl Fn(Progress) + Sync {
    let show = progress::progress_line();
    let started = Instant::now();
    move |progress| match progress {
        Progress::Searching(runs) => {
            let rate = runs as f64 / started.elapsed().as_secs_f64();
            show(format!("{progress}, {rate:.0} a second"));
        }
        Progress::Shrinking(_) => show(progress.to_string()),
    }
}

impl StressReport<'_> {
    fn reference_name(&self) -> String {
        self.outcome
            .reference
            .as_ref()
            .map(|reference| escape::line(&reference.variant))
            .unwrap_or_default()
    }

    /// The error to report where the reference or the judge failed, and not the target.
    fn error_message(&self) -> Option<String> {
        const JUDGE_FAILS: &str = "the judge's side fails on this input";
        match self.outcome.finding.as_ref()?.culprit {
            Culprit::Target => None,
            Culprit::Reference => Some(format!(
                "the reference, {}, fails on this input; mend it or the spec, \
                 or spare it large inputs with --max-length or --max-number",
                self.reference_name()
            )),
            Culprit::Judge if self.outcome.has_checker && self.outcome.reference.is_none() => {
                Some(format!("{JUDGE_FAILS}; if the checker needs an answer, give --against"))
            }
            Culprit::Judge => Some(JUDGE_FAILS.to_owned()),
        }
    }

    pub fn print_notes(&self) {
        let Outcome { stats, ceiling, finding, .. } = self.outcome;
        if stats.rejected > 0 {
            console::note(&format!("the validator rejected {} of the inputs", stats.rejected));
        }
        if stats.too_large > 0 || (*ceiling != Extent::UNLIMITED && finding.is_none()) {
            console::note(&self.note_on_large_inputs());
        }
        if finding.as_ref().is_some_and(|finding| finding.ran_out_of_time) {
            console::note("shrinking ran out of time, so a smaller input may fail too");
        }
        if let Some(Saved::Failed(error)) = &self.outcome.saved {
            console::error(&format!("{error:#}"));
        }
        if let Some(message) = self.error_message() {
            console::error(&message);
        }
    }

    /// Says up to what size outputs were compared, where the reference did not answer every input.
    fn note_on_large_inputs(&self) -> String {
        const ONLY_LIMITS: &str = "only limits and crashes were judged";
        let Outcome { stats, ceiling, .. } = self.outcome;
        let mut sizes = Vec::new();
        if ceiling.length < u64::MAX {
            sizes.push(format!("lengths up to about {}", stats.compared.length.saturating_add(1)));
        }
        if ceiling.magnitude < u64::MAX {
            let largest = stats.compared.magnitude.saturating_add(1);
            sizes.push(format!("numbers up to about {largest}"));
        }
        if sizes.is_empty() {
            let inputs = count(stats.too_large as usize, "input");
            return format!("the reference was too slow for {inputs}, on which {ONLY_LIMITS}");
        }
        let sizes = sizes.join(" and ");
        let compared = format!("outputs were compared for {sizes}; beyond that, {ONLY_LIMITS}");
        if stats.too_large > 0 {
            format!("the reference is too slow for large inputs, so {compared}")
        } else {
            compared
        }
    }

    pub fn print_human(&self) {
        let verdict = paint(
            style::of_verdict(self.outcome.verdict()),
            format!("{:4}", self.outcome.verdict()),
        );
        let name = escape::line(self.outcome.target.name());
        let figures = paint(DIM, format!("(seed {}, {})", self.seed, self.shrinkage_or_time()));
        let mut out = format!("{verdict}  {name}  {}  {figures}\n", self.summary());
        if let Some(finding) = &self.outcome.finding {
            out += &self.details(finding);
        }
        console::print(&out);
    }

    fn summary(&self) -> String {
        let Outcome { stats, finding, .. } = self.outcome;
        let inputs = count((stats.runs - stats.rejected) as usize, "input");
        let against = match self.outcome.reference {
            Some(_) => format!(" against {}", self.reference_name()),
            None => String::new(),
        };
        if finding.is_some() {
            format!("run {}{against}", stats.runs)
        } else if self.outcome.judged_output {
            format!("passed {inputs}{against}")
        } else {
            format!("ran {inputs} within its limits")
        }
    }

    fn shrinkage_or_time(&self) -> String {
        match &self.outcome.finding {
            Some(Finding { input, first_size, .. }) if input.len() < *first_size => {
                let before = show_size(*first_size as u64);
                format!("shrunk from {before} to {}", show_size(input.len() as u64))
            }
            _ => show_duration(self.outcome.elapsed),
        }
    }

    fn details(&self, finding: &Finding) -> String {
        let view = finding::view();
        let saved = self.outcome.saved.as_ref();
        let case = named_case(finding, saved);
        let mut out = format!("\n{}", view.render(&case, self.outcome.has_checker));
        if finding.culprit == Culprit::Target {
            out += &warnings::section(&view, &self.outcome.warnings, false);
        }
        out += &finding::unmet_section(&view, &self.outcome.unmet);
        out + &finding::saved_sections(
            &view,
            finding,
            saved,
            self.rerun.command(&self.outcome.target, &case.name),
        )
    }

    /// The file with the failing input, from the workspace's root.
    fn saved_path(&self) -> Option<String> {
        let path = self.outcome.saved.as_ref()?.input_path()?;
        Some(files::name_below(path, &self.outcome.root))
    }

    pub fn print_json(&self) {
        let Outcome { stats, elapsed, finding, .. } = self.outcome;
        let finding = finding.as_ref();
        let case = finding.map(|finding| named_case(finding, self.outcome.saved.as_ref()));
        let body = json!({
            "problem": self.outcome.target.problem,
            "solution": self.outcome.target.variant,
            "reference": self.outcome.reference.as_ref().map(|reference| &reference.variant),
            "runs": stats.runs,
            "seed": self.seed,
            "verdict": self.outcome.verdict().code(),
            "input": finding.map(|finding| String::from_utf8_lossy(&finding.input)),
            "saved": self.saved_path(),
            "case": case.as_ref().map(CaseRecord::from),
            "error": self.error_message(),
            "unmet": self.outcome.unmet,
            "rejected": stats.rejected,
            "elapsed_ms": milliseconds(*elapsed),
        });
        print_json(finding.is_none(), body);
    }
}
