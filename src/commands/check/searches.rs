//! What the steps of a check share: their time, their inputs, and the way to a saved finding.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::build::Program;
use crate::commands::infer;
use crate::events::Events;
use crate::files::shown;
use crate::model::{Case, Problem, Solution, Verdict};
use crate::outcome::{Finding, FindingKind, Saved, Step, StepResult, Subject};
use crate::search::oracles::{Oracle, ProblemRules};
use crate::search::sources::{DrawnInput, Stored, WorstCases};
use crate::search::{
    self, Budget, Effort, Failure, Guided, Inputs, LargestInputs, LimitPolicy, Reference, Round,
    Search, Stats, Tester, Written, doubts, sizes,
};
use crate::session::{Answer, Clock, Programs, Schedule, Session, TempCase};
use crate::spec::Extent;
use crate::text::shell::shell_word;
use crate::text::words::count;
use crate::workspace::Workspace;

/// The outputs of such runs were never judged.
pub const CUT_SHORT: &str = "some runs were cut short as too slow";
/// A step that only tried inputs within such bounds has not passed.
pub const GUESSED: &str = "bounds are guessed from the samples";
pub const NO_TIME: &str = "the time ran out; give a longer --duration";
/// How many inputs of mixed extremes follow the other worst cases, for each second of a check.
const MIXED_A_SECOND: u64 = 2;
/// The least time that a run is given, which is enough for any runtime to start.
const SHORTEST_RUN: Duration = Duration::from_millis(700);
/// However long the steps before it took, a step gets this much of its planned time.
const LEAST_SHARE: f64 = 0.5;
const SHORTEST_STEP: Duration = Duration::from_millis(200);

pub struct Check<'a> {
    pub subject: &'a Subject,
    pub workspace: Option<&'a Workspace>,
    /// It gives the answer of an input that is saved.
    pub reference: Option<Solution>,
    pub session: Session,
    pub written: Written,
    pub time: TimeShares,
    pub seed: u64,
    pub jobs: usize,
    pub events: Events<'a>,
    /// A problem keeps one unconfirmed finding. It is the check's first, as the later ones are
    /// mostly the same again, unless a later one has another solution against it.
    pub has_kept_a_finding: Cell<bool>,
}

impl Check<'_> {
    pub fn problem(&self) -> &Problem {
        &self.subject.problem
    }

    /// What the problem lacks for new inputs to be made and judged, if anything.
    pub fn lack_of_inputs(&self) -> Option<String> {
        let problem = self.problem();
        if problem.spec.is_some() || problem.helpers.generator.is_some() {
            return problem.missing_interactor();
        }
        problem.missing_interactor().or(Some("it needs input.spec".to_owned()))
    }

    /// The same with the mend, for the first step that has the lack.
    pub fn lack_of_inputs_and_mend(&self) -> Option<String> {
        let (problem, lack) = (self.problem(), self.lack_of_inputs()?);
        let spec = shown(&problem.dir.join("input.spec"));
        let name = shell_word(&problem.name);
        Some(match problem.interactive || infer::spec_of(problem).ok().flatten().is_none() {
            _ if problem.missing_interactor().is_some() => lack,
            true => format!("it needs {spec}; write that"),
            false => format!("it needs {spec}; write that, or try `judge infer {name} --save`"),
        })
    }

    pub fn inputs_of<'s>(&'s self, problem: &'s Problem) -> Result<Inputs<'s>> {
        match self.lack_of_inputs() {
            Some(_) => Inputs::for_checking(&self.session, problem),
            None => Inputs::for_making(&self.session, problem),
        }
    }

    pub fn schedule(&self) -> Schedule<'_> {
        Schedule::new(&self.session, self.events, self.jobs)
    }

    /// The problem with a time limit under which one run of this program takes at most `time`.
    pub fn with_lowered_limit(&self, program: &Program, time: Duration) -> Problem {
        let mut problem = self.problem().clone();
        program.keep_within(time.max(SHORTEST_RUN), &mut Arc::make_mut(&mut problem.rules).limits);
        problem
    }

    pub fn search<'s>(
        &'s self,
        inputs: &'s Inputs,
        solution: Programs,
        oracle: &'s dyn Oracle,
        limits: LimitPolicy,
    ) -> Search<'s> {
        Search::new(Tester::new(inputs, solution, oracle, limits), self.jobs, self.events)
    }

    pub fn try_stored(
        &self,
        search: &mut Search,
        is_wanted: fn(&Case) -> bool,
        time: Duration,
    ) -> Result<Option<(DrawnInput, Failure)>> {
        search.run(
            &mut Stored::of(self.problem(), is_wanted),
            Budget { inputs: None, time: Some(time) },
        )
    }

    /// The time for a step that starts now.
    pub fn time_for(&self, step: Step) -> Duration {
        self.time.share(step, &self.session.clock)
    }

    /// Small and middling inputs, and with a reference also the largest that it can answer.
    pub fn guided<'s>(&'s self, inputs: &'s Inputs, largest: LargestInputs) -> Guided<'s> {
        let length = if largest == LargestInputs::None { sizes::LONGEST_USUAL } else { u64::MAX };
        let ceiling = Extent { length, ..Extent::UNLIMITED };
        let budget = Budget { inputs: None, time: Some(self.time.duration / 4) };
        Guided::new((inputs, &self.written), self.seed, largest, ceiling, budget)
    }

    pub fn try_guided(
        &self,
        search: &mut Search,
        source: &mut Guided,
        per_second: u64,
        time: Duration,
    ) -> Result<Option<(DrawnInput, Failure)>> {
        let inputs = source.domain_size().unwrap_or(self.time.most_runs(per_second));
        search.run(source, Budget { inputs: Some(inputs), time: Some(time) })
    }

    pub fn try_worst(
        &self,
        search: &mut Search,
        source: &mut WorstCases,
        time: Duration,
    ) -> Result<Option<(DrawnInput, Failure)>> {
        let inputs = source.shapes.len() as u64 + self.time.most_runs(MIXED_A_SECOND);
        search.run(source, Budget { inputs: Some(inputs), time: Some(time) })
    }

    /// Shrinks a failure, and saves it if the solution is at fault.
    pub fn finding(&self, search: &Search, failure: (DrawnInput, Failure)) -> Result<Finding> {
        let (problem, inputs) = (self.problem(), search.tester.inputs);
        let effort = |time| Effort { seed: self.seed, time, wants_script: false };
        let is_against_another = failure.1.result.verdict == Verdict::Wa
            && (failure.1.kind == FindingKind::Fails || failure.1.kind.is_against_another());
        let is_weak_guess = !is_against_another
            && !doubts::about(&search.tester, &failure.0.origin, &failure.1).is_empty();
        if is_weak_guess && self.has_kept_a_finding.get() {
            return search::shrink(search, failure, effort(Duration::ZERO));
        }
        // After a guess the check goes on, and the other steps need their time.
        let share = if is_weak_guess { 2 } else { 1 };
        let mut finding =
            search::shrink(search, failure, effort(self.time.for_shrinking() / share))?;
        let new_input = finding.input.as_mut().filter(|input| matches!(input.saved, Saved::No));
        let Some(input) = new_input.filter(|_| finding.kind.is_solutions_fault()) else {
            return Ok(finding);
        };
        let build = |solution| Reference::build(solution, &self.session, problem).ok();
        let reference = self.reference.clone().and_then(build);
        if let Some(reference) = reference.as_ref().filter(|_| input.answer.is_none()) {
            let mut case = TempCase::new(problem)?;
            case.set_input(&input.text)?;
            let answer = self.session.ask_once(problem, &reference.programs, &mut case);
            if let Some(Answer::Given) = self.session.in_time(answer)? {
                input.answer = case.answer()?;
            }
        }
        let brute_force =
            reference.as_ref().and_then(|each| each.source_if_brute_force(self.workspace));
        search::save(&mut finding, inputs, "check", brute_force);
        if matches!(finding.saved(), Saved::Apart(_)) {
            self.has_kept_a_finding.set(true);
        }
        Ok(finding)
    }

    /// Gives the failure, if an input that was cut short breaks the real limits too.
    pub fn confirm_slow(
        &self,
        input: Option<DrawnInput>,
        programs: &Programs,
    ) -> Result<Option<StepResult>> {
        let Some(input) = input else { return Ok(None) };
        let inputs = self.inputs_of(self.problem())?;
        // One more guess is not worth a whole time limit.
        if self.has_kept_a_finding.get() && doubts::about_input(&inputs, &input.origin).is_some() {
            return Ok(None);
        }
        let search = self.search(
            &inputs,
            programs.without_checker(),
            &ProblemRules(None),
            LimitPolicy::Real,
        );
        let mut case = TempCase::new(self.problem())?;
        let round = search.tester.test_once(&mut case, &input.text, true, false);
        let Some((Round::Failed(failure), _)) = self.session.in_time(round)? else {
            return Ok(None);
        };
        let finding = self.finding(&search, (input, failure))?;
        let message = finding.result.message.clone();
        Ok(Some(StepResult::found(finding, message)))
    }
}

/// Which of the worst cases a search has not tried, in words.
pub fn untried_shapes(stats: &Stats, source: &WorstCases) -> Option<String> {
    if stats.worst == 0 && (stats.ran_out_of_time || stats.tried() == 0) {
        return Some(
            "no time for an input of the largest size; give a longer --duration".to_owned(),
        );
    }
    if stats.worst == 0 {
        let why = stats.trouble.as_deref().unwrap_or("the validator rejects them all");
        return Some(format!("no input of the largest size could be made: {why}"));
    }
    let missed = source.shapes.len().saturating_sub(stats.tried() as usize);
    (missed > 0).then(|| {
        let shapes = count(missed, "more shape");
        format!("no time for {shapes} of the largest size; give a longer --duration")
    })
}

/// Like "12 inputs", for the random ones of a search.
pub fn inputs_in_words(stats: &Stats, source: &Guided, noun: &str) -> String {
    if source.is_exhausted_by(stats.judged) {
        return format!("every valid input ({})", stats.judged);
    }
    count(stats.random as usize, noun)
}

/// Shares a check's time among its steps. What one leaves goes to those after it.
pub struct TimeShares {
    pub duration: Duration,
    /// The steps that search, each with its weight.
    weights: Vec<(Step, f64)>,
}

impl TimeShares {
    pub fn new(duration: Duration, can_compare_runs: bool, can_stress: bool) -> Self {
        let mut weights = vec![(Step::Debug, 4.0), (Step::Largest, 3.0)];
        weights.extend(can_compare_runs.then_some((Step::Consistency, 1.5)));
        weights.extend(can_stress.then_some((Step::Stress, 4.0)));
        Self { duration, weights }
    }

    fn share(&self, step: Step, clock: &Clock) -> Duration {
        let weight_of = |counts: &dyn Fn(Step) -> bool| -> f64 {
            self.weights.iter().filter(|(each, _)| counts(*each)).map(|(_, weight)| weight).sum()
        };
        let own = weight_of(&|each| each == step);
        let left = self.duration.saturating_sub(clock.now());
        let least = self.duration.mul_f64(LEAST_SHARE * own / weight_of(&|_| true));
        left.mul_f64(own / weight_of(&|each| each >= step).max(1.0)).max(least).max(SHORTEST_STEP)
    }

    /// So many inputs a second of the whole duration are enough, and a quick solution ends early.
    fn most_runs(&self, per_second: u64) -> u64 {
        (self.duration.as_secs_f64().max(1.0) * per_second as f64) as u64
    }

    fn for_shrinking(&self) -> Duration {
        (self.duration / 3).max(Duration::from_secs(2))
    }
}
