//! `judge bench`: which variant of a problem is fastest, and how each grows with the input.

mod by_score;
mod contender;
pub mod growth;
mod rank;
mod scale;
mod timing;

use anyhow::{Context, Result, bail, ensure};

pub use by_score::Placing;
pub use contender::Contender;
pub use scale::{Axis, Curve, Largest, curve};
pub use timing::Timing;

use super::inputs::InputSource;
use super::practice::Practice;
use super::scores;
use super::test::has_real_rules;
use crate::build::Profile;
use crate::commands::OnProgress;
use crate::files::shown;
use crate::model::{Entry, Event, Problem, Readiness};
use crate::process::Cancel;
use crate::session::{Schedule, Session};
use crate::workspace::{OnNote, Planner, Settings, Workspace};

pub struct Options<'a> {
    pub problem: Option<&'a str>,
    /// Also time the variants on inputs of growing size.
    pub scale: bool,
    pub rounds: Option<usize>,
    pub seed: u64,
    pub jobs: usize,
    pub settings: Settings,
}

/// A problem whose variants are ready to be compared.
pub struct Bench<'a> {
    options: &'a Options<'a>,
    pub problem: Problem,
    /// What grows under `scale`.
    pub axis: Option<Axis>,
    entries: Vec<Entry>,
    session: Session,
}

impl<'a> Bench<'a> {
    pub fn prepare(options: &'a Options, on_note: OnNote) -> Result<Self> {
        let workspace = Workspace::current()?;
        let name = workspace.problem_name(options.problem, on_note)?;
        let problem = workspace.problem(&name, &options.settings)?;
        let planner =
            Planner { allows_no_cases: options.scale, ..Planner::new(Some(&workspace), &[]) };
        let mut plan = planner.plan(workspace.pick(&[name])?.picks, &|_| Ok(problem.clone()))?;
        for note in &plan.notes {
            on_note(note);
        }
        Practice::load(&workspace)?.set_aside(&mut plan.entries, false);
        for entry in &plan.entries {
            if let Readiness::Broken(error) = &entry.readiness {
                bail!("{error}");
            }
        }
        let session = Session::new(Some(&workspace.root), Profile::Contest, Cancel::default())?;
        let axis = if options.scale { Some(axis_of(&session, &problem)?) } else { None };
        Ok(Self { options, problem, axis, entries: plan.entries, session })
    }

    /// Judges all, and times those that are right. They come in the order of their rank.
    pub fn rank(&self, on_progress: OnProgress, on_note: OnNote) -> Result<Vec<Contender>> {
        let Self { session, problem, options, .. } = self;
        let mut show_progress = |event: &Event| {
            if let Event::Building(entry) | Event::Advanced(entry) = event {
                on_progress(format!("judging {}", entry.solution.name()));
            }
        };
        let judged = Schedule::new(session, options.jobs).run(&self.entries, &mut show_progress)?;
        let mut contenders = Vec::new();
        for (entry, result) in self.entries.iter().zip(judged.results) {
            // A best score counts wherever it was earned.
            if has_real_rules(Profile::Contest, &options.settings)
                && let Err(error) = scores::record(entry, &result)
            {
                on_note(&format!("{error:#}"));
            }
            contenders.push(Contender::new(entry.clone(), result, session, problem));
        }
        if let Some(objective) = problem.objective {
            by_score::rank(problem, objective, &mut contenders);
        } else if !problem.cases.is_empty() {
            rank::rank(session, problem, &mut contenders, options.rounds, on_progress)?;
        }
        Ok(contenders)
    }

    /// Gives each contender that is right its curve, under `scale`.
    pub fn measure_curves(
        &self,
        contenders: &mut [Contender],
        on_progress: OnProgress,
    ) -> Result<()> {
        let has_something_to_say =
            |contender: &Contender| contender.programs.is_some() || !contender.result.ok;
        ensure!(
            contenders.iter().any(has_something_to_say),
            "no variant of {} could be timed",
            self.problem.name
        );
        let Some(axis) = &self.axis else { return Ok(()) };
        let inputs = InputSource::for_checking(&self.session, &self.problem)?;
        for contender in contenders {
            let Some(programs) = &contender.programs else { continue };
            let variant = &contender.entry.solution.variant;
            let on_size = |size| on_progress(format!("{variant}, {} = {size}", axis.name));
            contender.curve =
                Some(curve(&inputs, programs, axis.limit, self.options.seed, &on_size)?);
        }
        Ok(())
    }
}

fn axis_of(session: &Session, problem: &Problem) -> Result<Axis> {
    let path = shown(&problem.dir.join("input.spec"));
    let spec = InputSource::for_checking(session, problem)?.spec;
    let spec =
        spec.with_context(|| format!("--scale draws its inputs from {path}; write that first"))?;
    let (name, limit) = spec.axis().with_context(|| {
        format!("nothing in {path} can grow; give a count a range, like n: 1..=2e5")
    })?;
    Ok(Axis { name: name.to_owned(), limit })
}
