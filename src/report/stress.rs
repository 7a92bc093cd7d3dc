//! What `judge stress` found.

use std::path::Path;
use std::time::Instant;

use serde_json::json;

use super::case::{CaseView, Rerun};
use super::json::{CaseRecord, milliseconds};
use super::style::{self, DIM, paint};
use super::{console, print_json};
use crate::files;
use crate::jobs::stress::{Culprit, Finding, Outcome, Progress};
use crate::model::units::{show_duration, show_size};
use crate::model::{CaseResult, Solution, Verdict};
use crate::spec::Extent;
use crate::text::escape;
use crate::text::words::count;

/// A shrunk input is the point of the report, so more of it is shown than of a stored one.
const INPUT_LINES: usize = 12;

pub struct StressReport<'a> {
    pub target: &'a Solution,
    pub reference: Option<&'a Solution>,
    pub judges_output: bool,
    pub has_checker: bool,
    pub seed: u64,
    pub outcome: &'a Outcome,
    /// The input's file.
    pub saved: Option<&'a Path>,
    /// What the JSON's paths are relative to.
    pub root: &'a Path,
    pub rerun: Rerun,
}

/// A line on a terminal, for as long as the function lives.
pub fn progress_line() -> impl Fn(Progress) + Sync {
    let (show, started) = (super::progress_line(), Instant::now());
    move |progress| {
        show(match progress {
            Progress::Searching(runs) => {
                format!(
                    "{runs} inputs, {:.0} a second",
                    runs as f64 / started.elapsed().as_secs_f64()
                )
            }
            Progress::Shrinking(bytes) => {
                format!("found a failure; shrinking it, now {}", show_size(bytes as u64))
            }
        })
    }
}

impl StressReport<'_> {
    fn verdict(&self) -> Verdict {
        match &self.outcome.finding {
            Some(Finding { culprit: Culprit::Target, result, .. }) => result.verdict,
            Some(_) => Verdict::Je,
            None if self.judges_output => Verdict::Ac,
            None => Verdict::Ran,
        }
    }

    fn reference_name(&self) -> String {
        self.reference.map(|reference| escape::line(&reference.variant)).unwrap_or_default()
    }

    /// Who failed, where it is not the target.
    fn excuse(&self) -> Option<String> {
        match self.outcome.finding.as_ref()?.culprit {
            Culprit::Target => None,
            Culprit::Reference => Some(format!(
                "the reference, {}, fails on this input; mend it or the spec, or spare it large inputs with --max-length or --max-number",
                self.reference_name()
            )),
            Culprit::Judge if self.has_checker && self.reference.is_none() => {
                Some("the judge's side fails on this input; if the checker needs an answer, give --against".to_owned())
            }
            Culprit::Judge => Some("the judge's side fails on this input".to_owned()),
        }
    }

    pub fn print_notes(&self) {
        let Outcome { stats, ceiling, finding, .. } = self.outcome;
        if stats.rejected > 0 {
            console::note(&format!("the validator rejected {} of the inputs", stats.rejected));
        }
        if stats.too_large > 0 || (*ceiling != Extent::UNLIMITED && finding.is_none()) {
            let limits = [
                ("lengths", ceiling.length, stats.compared.length),
                ("numbers", ceiling.magnitude, stats.compared.magnitude),
            ];
            let lowered =
                limits.iter().filter(|(_, most, _)| *most < u64::MAX).map(|(what, _, reached)| {
                    format!("{what} up to about {}", reached.saturating_add(1))
                });
            console::note(&match lowered.collect::<Vec<_>>().join(" and ") {
                none if none.is_empty() => format!(
                    "the reference was too slow for {}, on which only limits and crashes were judged",
                    count(stats.too_large as usize, "input")
                ),
                reached if stats.too_large > 0 => format!(
                    "the reference is too slow for large inputs, so outputs were compared for {reached}; beyond that, only limits and crashes were judged"
                ),
                reached => {
                    format!(
                        "outputs were compared for {reached}; beyond that, only limits and crashes were judged"
                    )
                }
            });
        }
        if finding.as_ref().is_some_and(|finding| finding.ran_out_of_time) {
            console::note("shrinking ran out of time, so a smaller input may fail too");
        }
        self.excuse().iter().for_each(|excuse| console::error(excuse));
    }

    pub fn print_human(&self) {
        let Outcome { stats, elapsed, finding, .. } = self.outcome;
        let inputs = count((stats.runs - stats.rejected) as usize, "input");
        let against = self
            .reference
            .map(|_| format!(" against {}", self.reference_name()))
            .unwrap_or_default();
        let (what, figures) = match finding {
            Some(Finding { input, first_size, .. }) if input.len() < *first_size => (
                format!("run {}{against}", stats.runs),
                format!(
                    "shrunk from {} to {}",
                    show_size(*first_size as u64),
                    show_size(input.len() as u64)
                ),
            ),
            Some(_) => (format!("run {}{against}", stats.runs), show_duration(*elapsed)),
            None if self.judges_output => {
                (format!("passed {inputs}{against}"), show_duration(*elapsed))
            }
            None => (format!("ran {inputs} within its limits"), show_duration(*elapsed)),
        };
        let mut out = format!(
            "{}  {}  {what}  {}\n",
            paint(style::of_verdict(self.verdict()), format!("{:4}", self.verdict())),
            escape::line(self.target.name()),
            paint(DIM, format!("(seed {}, {figures})", self.seed))
        );
        if let Some(finding) = finding {
            out += &self.details(finding);
        }
        console::print(&out);
    }

    fn case(&self, finding: &Finding) -> CaseResult {
        let name = match (finding.culprit, self.saved) {
            (Culprit::Reference, _) => "this input, in the reference".to_owned(),
            (_, Some(path)) => files::stem_of(path),
            (_, None) => "this input".to_owned(),
        };
        CaseResult { name, ..finding.result.clone() }
    }

    fn details(&self, finding: &Finding) -> String {
        let (view, case) = (
            CaseView { input_lines: INPUT_LINES, ..CaseView::new(console::width(), false) },
            self.case(finding),
        );
        let mut out = format!("\n{}", view.render(&case, self.has_checker));
        if let Some(path) = self.saved {
            let answer =
                if finding.answer.is_some() { " and .out" } else { ", with no expected output" };
            out += &view.section("saved", &[escape::line(files::shown(path)) + answer]);
            out += &view.section("rerun", &[self.rerun.command(self.target, &case.name)]);
        }
        out
    }

    pub fn print_json(&self) {
        let Outcome { stats, elapsed, finding, .. } = self.outcome;
        let finding = finding.as_ref();
        print_json(
            finding.is_none(),
            json!({
                "problem": self.target.problem,
                "solution": self.target.variant,
                "reference": self.reference.map(|reference| &reference.variant),
                "runs": stats.runs,
                "seed": self.seed,
                "verdict": self.verdict().code(),
                "input": finding.map(|finding| String::from_utf8_lossy(&finding.input)),
                "saved": self.saved.map(|path| path.strip_prefix(self.root).unwrap_or(path).to_string_lossy()),
                "case": finding.map(|finding| CaseRecord::from(&self.case(finding))),
                "error": self.excuse(),
                "rejected": stats.rejected,
                "elapsed_ms": milliseconds(*elapsed),
            }),
        );
    }
}
