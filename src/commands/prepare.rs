//! Does what an import has left for the first run: it generates cases, and measures a time limit.
//! Each result is stored as it comes, so an interrupted run is taken up where it stopped.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};

use super::Context;
use crate::build::Profile;
use crate::events::Activity;
use crate::files::{self, name_of};
use crate::model::units::{GB, LONGEST_TIME_LIMIT, show_duration};
use crate::model::{Derivation, Entry, Generation, MissingCase, Problem, Verdict};
use crate::search::Reference;
use crate::session::{Answer, Programs, Schedule, Session, TempCase, map_in_order};
use crate::text::escape::without_colour;
use crate::text::words::{count, list};
use crate::workspace::directives::is_drafted;
use crate::workspace::{Location, Pick, Planner, Settings, Workspace, save_settings};

/// The reference's answers are wanted even where this machine is too slow for the problem.
const LEAST_TIME: Duration = Duration::from_secs(60);
/// The limit while solutions are measured. A run that breaks it is left out.
const LONGEST_RUN: Duration = Duration::from_secs(30);

pub struct Preparer<'a> {
    pub location: &'a Location,
    pub jobs: usize,
    pub context: &'a Context<'a>,
}

impl Preparer<'_> {
    /// `planned` says what is needed. It may have a run's flags, which must not shape what is kept.
    pub fn prepare(&self, planned: &Problem) -> Result<()> {
        let name = &planned.name;
        let session = self.context.session(self.location.root(), Profile::Contest)?;
        if !planned.preparation.cases.is_empty() {
            self.make_cases(&session, &self.load(planned, &Settings::default())?)
                .with_context(|| format!("cannot generate the cases of {name}"))?;
        }
        if let Some(derivation) = &planned.preparation.time_limit {
            self.derive_time_limit(&session, planned, derivation).with_context(|| {
                format!(
                    "cannot derive the time limit of {name}; set time_limit in its problem.toml"
                )
            })?;
        }
        Ok(())
    }

    fn load(&self, planned: &Problem, flags: &Settings) -> Result<Problem> {
        let problem = self.location.problem_in(&planned.dir, flags)?;
        Ok(Problem { name: planned.name.clone(), ..problem })
    }

    fn workspace(&self) -> Result<&Workspace> {
        self.location.workspace().context("that takes its solutions, so import it into a workspace")
    }

    fn make_cases(&self, session: &Session, problem: &Problem) -> Result<()> {
        let events = self.context.events;
        let missing = &problem.preparation.cases;
        let inputs = missing.iter().filter_map(|case| case.input.as_ref());
        let mut generators: Vec<_> = inputs.map(|input| &input.generator).collect();
        generators.dedup_by_key(|generator| &generator.path);
        self.for_each(&generators, |generator| {
            events.progress(Activity::Building(&name_of(&generator.path)));
            Ok(session.helper(Some(generator)).map(drop)?)
        })?;

        let mut reference = None;
        if missing.iter().any(|case| case.needs_answer) {
            events.progress(Activity::Building("the reference"));
            reference = Some(self.reference(session, problem)?);
        }
        self.for_each(&Vec::from_iter(missing.iter().enumerate()), |&(done, case)| {
            events.progress(Activity::Generating {
                problem: &problem.name,
                done,
                of: missing.len(),
            });
            make_case(session, problem, case, reference.as_ref()).with_context(|| {
                format!("mend or remove `{}` under [generate] in its problem.toml", case.name)
            })
        })?;
        events.note(format!("{}: generated {}", problem.name, count(missing.len(), "case")));
        Ok(())
    }

    fn reference(&self, session: &Session, problem: &Problem) -> Result<Programs> {
        let solution = self.workspace()?.reference(problem, None)?.filter(|it| !is_drafted(it));
        let solution = solution.context("their answers need the `reference`")?;
        let interactor = session.helper(problem.helpers.interactor.as_ref())?;
        Ok(Programs { interactor, ..Reference::build(solution, session, problem)?.programs })
    }

    /// Works side by side, and stops at the first error.
    fn for_each<T: Sync>(&self, items: &[T], work: impl Fn(&T) -> Result<()> + Sync) -> Result<()> {
        let mut outcome = Ok(());
        let work = |(): &mut (), at: u64| ControlFlow::Continue(work(&items[at as usize]));
        map_in_order(self.jobs, 0..items.len() as u64, work, |result| {
            outcome = result;
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }

    /// The limit follows from the solutions that must meet it, as on Kattis.
    fn derive_time_limit(
        &self,
        session: &Session,
        planned: &Problem,
        derivation: &Derivation,
    ) -> Result<()> {
        let (slowest, variant) = self.slowest_run(session, &self.entries(planned, derivation)?)?;
        let steps = slowest.mul_f64(derivation.factor).div_duration_f64(derivation.resolution);
        let limit = derivation.resolution.mul_f64(steps.ceil().max(1.0)).min(LONGEST_TIME_LIMIT);
        save_settings(planned, &Settings { time_limit: Some(limit), ..Settings::default() })?;
        self.context.events.note(format!(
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
        let events = self.context.events;
        let judged = Schedule::new(session, events.progress_only(), self.jobs).run(entries)?;
        let mut slowest = None;
        let mut has_passed = false;
        let mut left_out = Vec::new();
        for (Entry { solution, .. }, result) in entries.iter().zip(&judged.results) {
            let cases = &result.tally.cases;
            if result.verdict == Verdict::Je {
                let of_case = cases.iter().find(|case| case.verdict == Verdict::Je);
                let error = result.message.as_ref().or(of_case.map(|case| &case.message));
                bail!("{}", without_colour(error.map_or("", String::as_str)));
            }
            if [Verdict::Ce, Verdict::Skip, Verdict::Tle].contains(&result.verdict) {
                left_out.push(format!("{} ({})", solution.name(), result.verdict));
            }
            let factor =
                solution.source().and_then(|source| source.language.time_factor).unwrap_or(1.0);
            for case in
                cases.iter().filter(|case| ![Verdict::Tle, Verdict::Skip].contains(&case.verdict))
            {
                slowest =
                    slowest.max(Some((case.usage.cpu.div_f64(factor), solution.variant.clone())));
                has_passed |= !case.verdict.is_failure();
            }
        }
        let slowest = slowest.filter(|_| has_passed);
        let slowest = slowest
            .context("none of the solutions under [derive_time_limit] passes a case here")?;
        if !left_out.is_empty() {
            events.note(format!("the time limit may be too low for {}", list(&left_out, 4)));
        }
        Ok(slowest)
    }
}

fn make_case(
    session: &Session,
    problem: &Problem,
    missing: &MissingCase,
    reference: Option<&Programs>,
) -> Result<()> {
    let stored = problem.cases.iter().find(|case| case.name == missing.name);
    let path_with = |extension: &str| problem.dir.join(format!("{}.{extension}", missing.name));
    let input = stored.map_or_else(|| path_with("in"), |case| case.input.clone());
    if let Some(Generation { generator, args, file }) = &missing.input
        && let Some(program) = session.helper(Some(generator))?
    {
        let text = session.generate(problem, &program, args, file.as_deref());
        files::create(
            &input,
            &text.with_context(|| format!("{} failed", name_of(&generator.path)))?,
        )?;
    }
    let Some(reference) = reference.filter(|_| missing.needs_answer) else { return Ok(()) };

    let mut temp = TempCase::new(problem)?;
    temp.case.input = input;
    let limits = &mut Arc::make_mut(&mut temp.case.rules).limits;
    limits.time = limits.time.max(LEAST_TIME);
    limits.memory = limits.memory.max(2 * GB);
    limits.output = Some(GB);
    match session.ask(problem, reference, &mut temp)? {
        Answer::Given => {
            files::create(&path_with("out"), &temp.answer()?.unwrap_or_default()).map(drop)
        }
        Answer::BrokeLimit(verdict) => bail!("the reference gets {verdict}"),
        Answer::Crashed(result) => {
            bail!("the reference gets {}: {}", result.verdict, result.message)
        }
    }
}
