//! `judge bench`: which variant of a problem is fastest, and how each grows with the input.

mod growth;
mod rank;
mod scale;

use anyhow::{Context as _, Result, bail, ensure};

pub(super) use scale::curve;

use super::practice::Practice;
use super::test::has_real_rules;
use super::{Context, scores};
use crate::build::Profile;
use crate::events::{Activity, Event};
use crate::files::shown;
use crate::model::{Entry, Problem, Readiness, SolutionResult, Verdict};
use crate::outcome::{Axis, Benched, Contender, Outcome};
use crate::search::{GUESSED_BOUNDS, Inputs};
use crate::session::{Schedule, Session};
use crate::spec::Guessed;
use crate::workspace::{Planner, Settings};

pub struct Options<'a> {
    pub problem: Option<&'a str>,
    /// Also time the variants on inputs of growing size.
    pub scale: bool,
    pub rounds: Option<usize>,
    pub seed: u64,
    pub jobs: usize,
    pub settings: Settings,
}

pub fn bench(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let workspace = context.workspace()?;
    let name = workspace.problem_name(options.problem, events)?;
    let problem = workspace.problem(&name, &options.settings)?;
    let planner = Planner { allows_no_cases: options.scale, ..Planner::new(Some(&workspace), &[]) };
    let mut plan = planner.plan(workspace.pick(&[name])?.picks, &|_| Ok(problem.clone()))?;
    events.notes(&plan.notes);
    Practice::load(&workspace)?.set_aside(&mut plan.entries, false);
    for entry in &plan.entries {
        if let Readiness::Broken(error) = &entry.readiness {
            bail!("{error}");
        }
    }
    let session = context.session(Some(&workspace.root), Profile::Contest)?;
    let axis = if options.scale { Some(axis_of(&session, &problem)?) } else { None };

    let judged =
        Schedule::new(&session, events.progress_only(), options.jobs).run(&plan.entries)?;
    let mut contenders = Vec::new();
    for (entry, result) in plan.entries.into_iter().zip(judged.results) {
        // A best score counts wherever it was earned.
        if has_real_rules(Profile::Contest, &options.settings)
            && let Err(error) = scores::record(&entry, &result)
        {
            events.note(format!("{error:#}"));
        }
        contenders.push(contender(entry, result));
    }
    if let Some(objective) = problem.objective {
        rank::by_score(&problem, objective, &mut contenders);
    } else if !problem.cases.is_empty() {
        rank::by_time(&session, &problem, &mut contenders, options.rounds, events)?;
    }
    let mut benched = Benched { problem, axis, contenders };
    events.send(Event::Ranked(&benched));

    let Benched { problem, axis, contenders } = &mut benched;
    let has_something_to_say = |contender: &Contender| contender.is_right || !contender.result.ok;
    ensure!(
        contenders.iter().any(has_something_to_say),
        "no variant of {} could be timed",
        problem.name
    );
    if let Some(Axis { name: axis, limit, is_guessed }) = axis {
        if *is_guessed {
            events.note(GUESSED_BOUNDS);
        }
        let inputs = Inputs::for_checking(&session, problem)?;
        for contender in contenders.iter_mut().filter(|contender| contender.is_right) {
            let programs = rank::programs_to_time(contender, &session, problem)?;
            let variant = &contender.entry.solution.variant;
            let on_size = |size| events.progress(Activity::Scaling { variant, axis, size });
            contender.curve = Some(curve(&inputs, &programs, *limit, options.seed, &on_size)?);
        }
    }
    Ok(Outcome::Benched(Box::new(benched)))
}

fn contender(entry: Entry, result: SolutionResult) -> Contender {
    let file = entry.solution.source().and_then(|source| source.path.metadata().ok());
    let source_size = file.map_or(0, |file| file.len());
    let is_right = is_right(&entry, &result);
    let (rank, timing, nearness, curve) = Default::default();
    Contender { entry, result, source_size, is_right, rank, timing, nearness, curve }
}

/// With nothing to judge it by, a variant counts as right unless it is marked as wrong.
fn is_right(entry: &Entry, result: &SolutionResult) -> bool {
    let was_run = matches!(entry.readiness, Readiness::Ready(_)) && result.message.is_none();
    match result.verdict {
        Verdict::Ac => true,
        _ if result.tally.failed_by_draft.is_some() => false,
        Verdict::Ran | Verdict::Skip => was_run && !entry.expectation.is_failure(),
        _ => false,
    }
}

fn axis_of(session: &Session, problem: &Problem) -> Result<Axis> {
    let path = shown(&problem.dir.join("input.spec"));
    let spec = Inputs::for_checking(session, problem)?.spec;
    let spec =
        spec.with_context(|| format!("--scale draws its inputs from {path}; write that first"))?;
    let (name, limit) = spec.axis().with_context(|| {
        format!("nothing in {path} can grow; give a count a range, like n: 1..=2e5")
    })?;
    Ok(Axis { name: name.to_owned(), limit, is_guessed: spec.guessed() != Guessed::Nothing })
}
