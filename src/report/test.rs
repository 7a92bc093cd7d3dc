//! What `judge test` says to people: a line a solution, one failure in full, and a summary.

use std::collections::BTreeMap;

use super::case::{CaseView, Rerun};
use super::snippet::compiler_message;
use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, pad, paint};
use super::{console, scores};
use crate::events::Event;
use crate::model::units::{show_duration, show_size};
use crate::model::{CaseResult, Entry, Evidence, PyPy, SolutionResult, Summary, Verdict};
use crate::text::escape;
use crate::text::words::{count, list};

/// So many outputs that nothing judged are shown for each solution.
const MOST_UNJUDGED_SHOWN: usize = 3;
/// So many other cases with one verdict are named, if their names fit on a line.
const MOST_NAMES_LISTED: usize = 12;
const LARGEST_TO_READ: u64 = 1000;
const CASE_NAME_WIDTH: usize = 54;
const WIDEST_NAME_COLUMN: usize = 40;

pub struct TestReport {
    view: CaseView,
    rerun: Rerun,
    verbose: bool,
    name_width: usize,
    count_width: usize,
    pending: PendingCases,
}

/// The cases of the current solution. They wait for its headline, which needs its verdict.
#[derive(Default)]
struct PendingCases {
    /// The cases that may be shown in full.
    rendered: Vec<RenderedCase>,
    /// The names of the cases that are worth a mention, whether rendered or not.
    names: BTreeMap<Verdict, Vec<String>>,
}

struct RenderedCase {
    name: String,
    verdict: Verdict,
    text: String,
}

impl TestReport {
    pub fn new(rerun: Rerun, verbose: bool) -> Self {
        let (view, pending) = (CaseView::new(console::width(), verbose), PendingCases::default());
        Self { view, rerun, verbose, name_width: 0, count_width: 0, pending }
    }

    /// Gives a solution's part of the report when that has ended.
    pub fn read(&mut self, event: Event) -> Option<String> {
        match event {
            Event::Started(entries) => self.start(entries),
            Event::Case(entry, case) => self.add_case(entry, case),
            Event::Solution(entry, result) => return Some(self.solution(entry, result)),
            _ => {}
        }
        None
    }

    /// Under `--watch`, the last run may have been cancelled, or the terminal resized.
    fn start(&mut self, entries: &[Entry]) {
        *self = Self::new(self.rerun.clone(), self.verbose);
        let names = entries.iter().map(|entry| escape::line(entry.solution.name()));
        self.name_width = style::widest(names).min(WIDEST_NAME_COLUMN);
        let most_cases = entries.iter().map(|entry| entry.cases().len()).max().unwrap_or(0);
        self.count_width = format!("{most_cases}/{most_cases}").len();
    }

    fn add_case(&mut self, entry: &Entry, case: &CaseResult) {
        if case.verdict == Verdict::Skip || (case.verdict == Verdict::Ac && !self.verbose) {
            return;
        }
        if is_too_large_to_read(case) && !self.verbose && !entry.partial {
            return;
        }
        let names = self.pending.names.entry(case.verdict).or_default();
        let most_shown = if case.verdict == Verdict::Ran { MOST_UNJUDGED_SHOWN } else { 1 };
        if self.verbose || names.len() < most_shown {
            self.pending.rendered.push(RenderedCase {
                name: case.name.clone(),
                verdict: case.verdict,
                text: self.view.render(case, entry.has_checker()),
            });
        }
        names.push(escape::clip(&case.name, CASE_NAME_WIDTH));
    }

    fn solution(&mut self, entry: &Entry, result: &SolutionResult) -> String {
        let cases = std::mem::take(&mut self.pending);
        let failed_as_expected = result.ok && entry.expectation.is_failure();
        let shows_details = !failed_as_expected || entry.named || self.verbose;

        let mut out = self.headline(entry, result);
        if let Some(score) = &result.score
            && shows_details
        {
            out += &scores::subtask_lines(score, self.verbose);
        }
        if let Some(standing) = &result.standing {
            out += &scores::standing_sections(&self.view, standing);
        }
        match &result.message {
            Some(message) if shows_details && result.verdict == Verdict::Ce => {
                out += &format!("\n{}\n\n", compiler_message(message, self.verbose));
            }
            None if shows_details => out += &self.details(entry, result, &cases),
            _ => {}
        }
        out
    }

    fn headline(&self, entry: &Entry, result: &SolutionResult) -> String {
        let SolutionResult { verdict, ok, tally, .. } = result;
        let colour = if !ok && *verdict == Verdict::Ac {
            BAD.bold()
        } else if *ok && verdict.is_failure() {
            GOOD
        } else {
            style::of_verdict(*verdict)
        };
        let mut columns = vec![
            paint(colour, format!("{verdict:4}")),
            pad(&escape::line(entry.solution.name()), self.name_width),
        ];
        if result.message.is_none() {
            let ran = tally.judged() + tally.count(Verdict::Ran);
            let passed = format!("{}/{ran}", tally.count(Verdict::Ac));
            columns.push(format!("{passed:>0$}", self.count_width));
            let time = show_duration(tally.worst.cpu);
            let memory = show_size(tally.worst.memory);
            columns.push(paint(DIM, format!("{time:>7}  {memory:>8}")));
        }
        columns.extend(result.score.as_ref().map(scores::total));
        columns.extend(remark(entry, result));
        if tally.has(PyPy::Used) {
            columns.push(paint(NOTICE, "choose PyPy: CPython is too slow"));
        } else if *verdict == Verdict::Tle && tally.has(PyPy::Untried) {
            columns.push(paint(NOTICE, "unconfirmed without PyPy"));
        }
        format!("{}\n", columns.join("  ").trim_end())
    }

    fn details(&self, entry: &Entry, result: &SolutionResult, cases: &PendingCases) -> String {
        let deciding = deciding_case(entry, result, &cases.rendered);
        let shown = match deciding {
            Some(case) if !self.verbose => std::slice::from_ref(case),
            _ => &cases.rendered,
        };
        let has_failed = result.verdict.is_failure() && result.verdict != Verdict::Je;
        let warnings = if has_failed || self.verbose {
            self.view.warnings(&result.warnings)
        } else {
            String::new()
        };
        if shown.is_empty() {
            return warnings;
        }
        let mut out = String::new();
        for case in shown {
            out.push('\n');
            out += &case.text;
        }
        for (verdict, names) in &cases.names {
            // The cases that are shown are the first of their verdict.
            let shown_count = shown.iter().filter(|case| case.verdict == *verdict).count();
            let others = &names[shown_count..];
            if !others.is_empty() {
                out += &self.view.section(&format!("also {verdict}"), &[self.one_line_of(others)]);
            }
        }
        out += &warnings;
        if let Some(case) = deciding {
            out += &self.view.section("rerun", &[self.rerun.command(&entry.solution, &case.name)]);
        }
        out + "\n"
    }

    /// Lists as many of the names as fit on a line.
    fn one_line_of(&self, names: &[String]) -> String {
        (1..=MOST_NAMES_LISTED)
            .rev()
            .map(|most| list(names, most))
            .find(|line| style::width(line) <= self.view.room())
            .unwrap_or_else(|| count(names.len(), "case"))
    }

    pub fn summary(summary: &Summary) -> String {
        let groups = [
            (summary.errors, "with a judge error", style::of_verdict(Verdict::Je)),
            (summary.failed, "failed", BAD.bold()),
            (summary.passed, "passed", GOOD.bold()),
            (summary.failed_as_expected, "failed as expected", BOLD),
            (summary.unjudged, "not judged", NOTICE.bold()),
        ];
        let mut parts = Vec::new();
        for (number, what, colour) in groups {
            if number > 0 {
                parts.push(paint(colour, format!("{number} {what}")));
            }
        }
        let cases = count(summary.cases, "case");
        let work = paint(DIM, format!("({cases} in {})", show_duration(summary.elapsed)));
        format!("{} {work}\n", parts.join(", "))
    }
}

/// Such a case is there for its time, and the headline counts it as not judged.
fn is_too_large_to_read(case: &CaseResult) -> bool {
    let Evidence { input, output, expected, difference, .. } = &case.evidence;
    let has_answer = expected.is_some() || difference.is_some();
    case.verdict == Verdict::Ran && !has_answer && input.size.max(output.size) > LARGEST_TO_READ
}

/// The words at the end of a headline, where the verdict alone would mislead.
fn remark(entry: &Entry, result: &SolutionResult) -> Option<String> {
    let unjudged = result.tally.count(Verdict::Ran);
    let skipped = result.tally.count(Verdict::Skip);
    match result.verdict {
        Verdict::Skip => {
            let reason = result.message.as_deref().unwrap_or("every case is too large for it");
            Some(paint(DIM, escape::line(reason)))
        }
        Verdict::Je => None,
        _ if entry.partial && entry.expectation.is_about_points() => None,
        verdict if result.ok && verdict.is_failure() => Some(paint(DIM, "as expected")),
        _ if !result.ok && entry.expectation.is_failure() => {
            Some(paint(BAD, format!("but {} was expected", entry.expectation)))
        }
        Verdict::Ran if result.tally.failed_by_draft.is_some() => {
            let name = escape::clip(&result.tally.failed_by_draft.as_ref()?.name, CASE_NAME_WIDTH);
            Some(paint(NOTICE, format!("by the draft, it fails {name}")))
        }
        Verdict::Ran if result.tally.judged() > 0 => {
            Some(paint(NOTICE, format!("{} not judged", unjudged.max(result.tally.open))))
        }
        Verdict::Ac if unjudged > 0 => Some(paint(NOTICE, format!("{unjudged} not judged"))),
        Verdict::Ac if skipped > 0 => Some(paint(DIM, format!("{skipped} skipped as too large"))),
        _ => None,
    }
}

/// The first case that failed as the solution is meant to, or else the first with its verdict.
fn deciding_case<'a>(
    entry: &Entry,
    result: &SolutionResult,
    cases: &'a [RenderedCase],
) -> Option<&'a RenderedCase> {
    let failures = || cases.iter().filter(|case| case.verdict.is_failure());
    failures()
        .find(|case| result.ok && entry.expectation.is_met_by(case.verdict))
        .or_else(|| failures().find(|case| case.verdict == result.verdict))
}
