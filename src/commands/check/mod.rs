//! `judge check`: everything worth doing before submitting, with nothing but the solution.
//!
//! Each step has a file. `hunt` searches, shrinks and saves for them, by way of `stress`.

mod budget;
mod bundle;
mod cases;
mod consistency;
mod debug;
mod hunt;
mod largest;
mod outcome;
mod rival;
mod worst_inputs;

use std::time::Duration;

use anyhow::Result;

pub use outcome::{Comparand, Failure, FoundInput, Step, StepResult, has_run_anything};

use super::OnProgress;
use super::bundle::{Bundler, Subject};
use super::inputs::InputSource;
use crate::build::{Profile, Program};
use crate::files::shown;
use crate::model::{Problem, Verdict, Warning};
use crate::process::Cancel;
use crate::session::{Programs, Session};
use crate::text::shell::shell_word;
use crate::workspace::{Location, OnNote, ensure_problem_is_known};
use budget::Budget;
use bundle::Proving;
use rival::Rivals;

pub struct Options<'a> {
    /// Which solution is checked, and for which online judge.
    pub subject: super::bundle::Options<'a>,
    pub duration: Duration,
    pub seed: u64,
    pub jobs: usize,
}

/// A check under way. Its steps are run in their order.
pub struct Check<'a> {
    options: &'a Options<'a>,
    pub subject: Subject,
    pub location: Location,
    session: Session,
    budget: Budget,
    rivals: Rivals,
    proving: Proving,
    /// The solution with its helpers, once `cases` has built them.
    programs: Option<Programs>,
    /// Its build with run-time checks, once `debug` has made that.
    checked: Option<Program>,
    /// An input that was too slow under `debug`, for `largest` to time properly.
    slow_input: Option<Vec<u8>>,
    /// Why the remaining steps are not run.
    halted: Option<String>,
}

impl<'a> Check<'a> {
    pub fn prepare(options: &'a Options, on_note: OnNote) -> Result<Self> {
        let bundler = Bundler::prepare(&options.subject, on_note)?;
        let subject = bundler.subject.clone();
        ensure_problem_is_known(&subject.solution, &subject.problem)?;
        subject.ensure_is_written()?;
        let location = Location::of(options.subject.target)?;
        let rivals = Rivals::of(&subject, location.workspace())?;
        let can_stress = rivals.exist() || subject.problem.helpers.judge_outputs();
        Ok(Self {
            options,
            session: Session::new(location.root(), Profile::Contest, Cancel::default())?,
            budget: Budget::new(options.duration, can_stress),
            proving: Proving::new(bundler),
            subject,
            location,
            rivals,
            programs: None,
            checked: None,
            slow_input: None,
            halted: None,
        })
    }

    /// The first failure ends the check, as the later steps would mostly meet the same bug.
    pub fn run(&mut self, step: Step, on_progress: OnProgress) -> StepResult {
        if let Some(reason) = &self.halted {
            return StepResult::skipped(reason);
        }
        let show = |words: String| on_progress(format!("{}: {words}", step.name()));
        let result = match (step, self.programs.clone()) {
            (Step::Cases, _) | (_, None) => self.judge_cases(&show),
            (Step::Debug, Some(programs)) => self.look_for_crashes(&programs, &show),
            (Step::Largest, Some(programs)) => self.time_largest(&programs, &show),
            (Step::Consistency, Some(programs)) => self.compare_with_itself(&programs, &show),
            (Step::Stress, Some(programs)) => self.compare_with_rival(&programs, &show),
            (Step::Bundle, Some(_)) => self.prove_bundle(&show),
        };
        self.budget.end(step);
        let result =
            result.unwrap_or_else(|error| StepResult::new(Verdict::Je, format!("{error:#}")));
        if result.verdict.is_failure() {
            self.halted = Some(format!("not run, as {} failed", step.name()));
        }
        result
    }

    /// The compiler's, about the solution.
    pub fn warnings(&self) -> &[Warning] {
        self.programs.as_ref().map_or(&[], |programs| &programs.solution.warnings)
    }

    fn problem(&self) -> &Problem {
        &self.subject.problem
    }

    /// What the problem lacks for new inputs to be made and judged, if anything.
    fn lack_of_inputs(&self) -> Option<String> {
        let problem = self.problem();
        if problem.spec.is_some() || problem.helpers.generator.is_some() {
            return problem.missing_interactor();
        }
        let spec = shown(&problem.dir.join("input.spec"));
        let infer = format!("judge infer {} --save", shell_word(&problem.name));
        let mend = if problem.interactive { String::new() } else { format!(", or try `{infer}`") };
        problem.missing_interactor().or(Some(format!("it needs {spec}; write that{mend}")))
    }

    fn inputs_of<'s>(&'s self, problem: &'s Problem) -> Result<InputSource<'s>> {
        match self.lack_of_inputs() {
            Some(_) => InputSource::for_checking(&self.session, problem),
            None => InputSource::for_making(&self.session, problem),
        }
    }
}
