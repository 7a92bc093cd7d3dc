//! The report for people: a line a solution, one failure in full, and a summary.

use std::collections::{BTreeMap, HashSet};

use super::case::{CaseView, Rerun, compiler_message};
use super::console;
use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, pad, paint};
use crate::model::units::{show_duration, show_size};
use crate::model::{CaseResult, Entry, Event, Reporter, SolutionResult, Summary, Verdict};
use crate::text::escape;
use crate::text::words::{count, list};

/// So many outputs that nothing judged are shown, for each solution.
const RAN_SHOWN: usize = 3;

pub struct Human {
    print: Box<dyn Fn(&str) + Send>,
    view: CaseView,
    rerun: Option<Rerun>,
    verbose: bool,
    name_width: usize,
    count_width: usize,
    /// The current solution's cases that may be shown in full.
    kept: Vec<CaseResult>,
    /// The names of all its cases that did not pass.
    names: BTreeMap<Verdict, Vec<String>>,
    /// Solutions of one problem share its errors.
    errors_shown: HashSet<String>,
}

impl Human {
    pub fn new(rerun: Option<Rerun>, verbose: bool) -> Self {
        Self {
            print: Box::new(console::print),
            view: CaseView::new(console::width(), verbose),
            rerun,
            verbose,
            name_width: 0,
            count_width: 0,
            kept: Vec::new(),
            names: BTreeMap::new(),
            errors_shown: HashSet::new(),
        }
    }

    pub fn printing_with(self, print: impl Fn(&str) + Send + 'static) -> Self {
        Self { print: Box::new(print), ..self }
    }

    fn keep(&mut self, case: &CaseResult) {
        let names = self.names.entry(case.verdict).or_default();
        let wanted = match case.verdict {
            Verdict::Skip => return,
            _ if self.verbose => true,
            Verdict::Ac => return,
            Verdict::Ran => names.len() < RAN_SHOWN,
            _ => names.is_empty(),
        };
        names.push(escape::clip(&case.name, 24));
        self.kept.extend(wanted.then(|| case.clone()));
    }

    fn solution(&mut self, entry: &Entry, result: &SolutionResult) {
        let (kept, names) = (std::mem::take(&mut self.kept), std::mem::take(&mut self.names));
        let mut out = self.headline(entry, result);
        let explains = !result.ok || entry.named || self.verbose || !entry.expectation.is_failure();
        match (&result.message, result.verdict) {
            (Some(message), Verdict::Je) => {
                (self.print)(&out);
                if self.errors_shown.insert(message.clone()) {
                    console::error(&escape::without_colour(&compiler_message(
                        message,
                        self.verbose,
                    )));
                }
                return;
            }
            (Some(message), Verdict::Ce) if explains => {
                out += &format!("\n{}\n\n", compiler_message(message, self.verbose))
            }
            (None, _) if explains => out += &self.cases(entry, result, &kept, names),
            _ => {}
        }
        (self.print)(&out);
    }

    fn headline(&self, entry: &Entry, result: &SolutionResult) -> String {
        let SolutionResult { verdict, ok, tally, .. } = result;
        let as_expected = *ok && verdict.is_failure();
        let colour = match (ok, verdict) {
            (false, Verdict::Ac) => BAD.bold(),
            _ if as_expected => GOOD,
            _ => style::of_verdict(*verdict),
        };
        let mut columns = vec![
            paint(colour, format!("{verdict:4}")),
            pad(&escape::line(entry.solution.name()), self.name_width),
        ];
        if result.message.is_none() {
            let passed = format!(
                "{}/{}",
                tally.count(Verdict::Ac),
                tally.judged() + tally.count(Verdict::Ran)
            );
            let usage = format!(
                "{:>7}  {:>8}",
                show_duration(tally.worst.cpu),
                show_size(tally.worst.memory)
            );
            columns.extend([format!("{passed:>0$}", self.count_width), paint(DIM, usage)]);
        }
        columns.extend(match (&result.message, verdict) {
            (Some(reason), Verdict::Skip) => Some(paint(DIM, escape::line(reason))),
            (_, Verdict::Je) => None,
            _ if as_expected => Some(paint(DIM, "as expected")),
            _ if !ok && entry.expectation.is_failure() => {
                Some(paint(BAD, format!("but {} was expected", entry.expectation)))
            }
            (_, Verdict::Ac) if tally.count(Verdict::Ran) > 0 => {
                Some(paint(NOTICE, format!("{} not judged", tally.count(Verdict::Ran))))
            }
            _ => None,
        });
        format!("{}\n", columns.join("  ").trim_end())
    }

    fn cases(
        &self,
        entry: &Entry,
        result: &SolutionResult,
        kept: &[CaseResult],
        mut names: BTreeMap<Verdict, Vec<String>>,
    ) -> String {
        let wanted = |case: &&CaseResult| result.ok && entry.expectation.is_met_by(case.verdict);
        let culprit = kept.iter().find(wanted).or_else(|| {
            kept.iter().find(|case| case.verdict == result.verdict && case.verdict.is_failure())
        });
        let shown: Vec<_> = match culprit.filter(|_| !self.verbose) {
            Some(culprit) => vec![culprit],
            None => kept.iter().collect(),
        };
        if shown.is_empty() {
            return String::new();
        }
        let mut out = String::new();
        for case in shown {
            out += &format!("\n{}", self.view.render(case, entry.has_checker()));
            names.entry(case.verdict).or_default().remove(0);
        }
        for (verdict, names) in names.iter().filter(|(_, names)| !names.is_empty()) {
            let fitting = (1..=12)
                .rev()
                .map(|most| list(names, most))
                .find(|list| style::width(list) <= self.view.room());
            out += &self.view.section(
                &format!("also {verdict}"),
                &[fitting.unwrap_or_else(|| count(names.len(), "case"))],
            );
        }
        if let (Some(case), Some(rerun)) = (culprit, &self.rerun) {
            out += &self.view.section("rerun", &[rerun.command(&entry.solution, &case.name)]);
        }
        out + "\n"
    }

    fn summary(&self, summary: &Summary) {
        let parts = [
            (summary.errors, "with a judge error", style::of_verdict(Verdict::Je)),
            (summary.failed, "failed", BAD.bold()),
            (summary.passed, "passed", GOOD.bold()),
            (summary.failed_as_expected, "failed as expected", BOLD),
            (summary.unjudged, "not judged", NOTICE.bold()),
        ];
        let parts: Vec<_> = parts
            .iter()
            .filter(|part| part.0 > 0)
            .map(|(number, what, colour)| paint(*colour, format!("{number} {what}")))
            .collect();
        let work =
            format!("({} in {})", count(summary.cases, "case"), show_duration(summary.elapsed));
        (self.print)(&format!("{} {}\n", parts.join(", "), paint(DIM, work)));
    }
}

impl Reporter for Human {
    fn report(&mut self, event: Event) {
        match event {
            Event::Started(entries) => {
                let widest = entries
                    .iter()
                    .map(|entry| style::width(&escape::line(entry.solution.name())))
                    .max();
                self.name_width = widest.unwrap_or(0).min(40);
                self.count_width = 1 + 2 * entries
                    .iter()
                    .map(|entry| entry.cases().len())
                    .max()
                    .unwrap_or(0)
                    .to_string()
                    .len();
            }
            Event::Case(_, case) => self.keep(case),
            Event::Solution(entry, result) => self.solution(entry, result),
            Event::Finished(summary) => self.summary(summary),
            Event::Building(_) | Event::Advanced(_) => {}
        }
    }
}
