//! Derives a time limit from the solutions that must meet it, as Kattis does.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Preparer;
use crate::model::units::{LONGEST_TIME_LIMIT, show_duration};
use crate::model::{Derivation, Entry, Event, Problem, Verdict};
use crate::session::{Schedule, Session};
use crate::text::escape::without_colour;
use crate::text::words::list;
use crate::workspace::{Pick, Planner, Settings, save_settings};

/// The limit while they are measured. A run that breaks it is left out.
const LONGEST_RUN: Duration = Duration::from_secs(30);

impl Preparer<'_> {
    pub(super) fn derive_time_limit(
        &self,
        session: &Session,
        planned: &Problem,
        derivation: &Derivation,
    ) -> Result<()> {
        let (slowest, variant) = self.slowest_run(session, &self.entries(planned, derivation)?)?;
        let steps = slowest.mul_f64(derivation.factor).div_duration_f64(derivation.resolution);
        let limit = derivation.resolution.mul_f64(steps.ceil().max(1.0)).min(LONGEST_TIME_LIMIT);
        save_settings(planned, &Settings { time_limit: Some(limit), ..Settings::default() })?;
        (self.on_note)(&format!(
            "{}: its time limit is now {}, as {variant} takes {} here and the factor is {}",
            planned.name,
            show_duration(limit),
            show_duration(slowest),
            derivation.factor
        ));
        Ok(())
    }

    /// A solution that the user has removed is passed over.
    fn entries(&self, planned: &Problem, derivation: &Derivation) -> Result<Vec<Entry>> {
        let workspace = self.workspace()?;
        let found = derivation
            .solutions
            .iter()
            .flat_map(|name| workspace.find_variant(&planned.name, name));
        let picks = found.map(|solution| Pick { solution, named: true }).collect();
        let flags = Settings { time_limit: Some(LONGEST_RUN), ..Settings::default() };
        Ok(Planner::new(None, &[]).plan(picks, &|_| self.load(planned, &flags))?.entries)
    }

    /// Gives its time, without the allowance for its language, and its variant.
    fn slowest_run(&self, session: &Session, entries: &[Entry]) -> Result<(Duration, String)> {
        let total: usize = entries.iter().map(|entry| entry.cases().len()).sum();
        let on_progress = self.on_progress;
        let mut done = 0;
        let mut slowest = None;
        let mut error = None;
        let mut has_passed = false;
        let mut left_out = Vec::new();
        let mut observe = |event: &Event| match event {
            Event::Building(entry) => on_progress(format!("building {}", entry.solution.name())),
            Event::Advanced(entry) => {
                done += 1;
                on_progress(format!(
                    "{}: measuring the time limit, {done}/{total}",
                    entry.solution.problem
                ));
            }
            Event::Case(_, case) if case.verdict == Verdict::Je => {
                error = Some(case.message.clone())
            }
            Event::Case(entry, case) if ![Verdict::Tle, Verdict::Skip].contains(&case.verdict) => {
                let factor =
                    entry.solution.source().map_or(1.0, |source| source.language.time_factor);
                let run = (case.usage.cpu.div_f64(factor), entry.solution.variant.clone());
                slowest = slowest.take().max(Some(run));
                has_passed |= !case.verdict.is_failure();
            }
            Event::Solution(_, result) if result.verdict == Verdict::Je => {
                error = result.message.clone().or(error.take());
            }
            Event::Solution(entry, result)
                if [Verdict::Ce, Verdict::Skip, Verdict::Tle].contains(&result.verdict) =>
            {
                let (name, verdict) = (entry.solution.name(), result.verdict);
                left_out.push(format!("{name} ({verdict})"));
            }
            _ => {}
        };
        Schedule::new(session, self.jobs).run(entries, &mut observe)?;
        if let Some(error) = error {
            bail!("{}", without_colour(&error));
        }
        let slowest = slowest.filter(|_| has_passed);
        let slowest = slowest
            .context("none of the solutions under [derive_time_limit] passes a case here")?;
        if !left_out.is_empty() {
            (self.on_note)(&format!("the time limit may be too low for {}", list(&left_out, 4)));
        }
        Ok(slowest)
    }
}
