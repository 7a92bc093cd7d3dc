//! Makes the inputs of `[generate]` with their generators, and the answers with the reference.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Preparer;
use crate::commands::reference::Reference;
use crate::files::{self, name_of};
use crate::model::units::GB;
use crate::model::{Generation, MissingCase, Problem};
use crate::session::{Answer, Programs, Session, TempCase, map_in_order};
use crate::text::words::count;

/// The reference's answers are wanted even where this machine is too slow for the problem.
const LEAST_TIME: Duration = Duration::from_secs(60);

impl Preparer<'_> {
    pub(super) fn make_cases(&self, session: &Session, problem: &Problem) -> Result<()> {
        let missing = &problem.preparation.cases;
        let inputs = missing.iter().filter_map(|case| case.input.as_ref());
        let mut generators: Vec<_> = inputs.map(|input| &input.generator).collect();
        generators.dedup_by_key(|generator| &generator.path);
        self.for_each(&generators, |generator| {
            (self.on_progress)(format!("{}: building {}", problem.name, name_of(&generator.path)));
            Ok(session.helper(Some(generator)).map(drop)?)
        })?;

        let mut reference = None;
        if missing.iter().any(|case| case.needs_answer) {
            (self.on_progress)(format!("{}: building the reference", problem.name));
            reference = Some(self.reference(session, problem)?);
        }
        self.for_each(&Vec::from_iter((1..).zip(missing)), |(number, case)| {
            (self.on_progress)(format!("{}: generating {number}/{}", problem.name, missing.len()));
            make_case(session, problem, case, reference.as_ref()).with_context(|| {
                format!("mend or remove `{}` under [generate] in its problem.toml", case.name)
            })
        })?;
        (self.on_note)(&format!("{}: generated {}", problem.name, count(missing.len(), "case")));
        Ok(())
    }

    fn reference(&self, session: &Session, problem: &Problem) -> Result<Programs> {
        let solution = self.workspace()?.reference(problem, None)?;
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
        Answer::TooLarge(verdict) => bail!("the reference gets {verdict}"),
        Answer::Crashed(result) => {
            bail!("the reference gets {}: {}", result.verdict, result.message)
        }
    }
}
