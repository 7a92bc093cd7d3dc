//! The step `largest`: the time and the memory that the solution takes at the problem's limits.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;

use super::hunt::in_words;
use super::outcome::{Comparand, Step, StepResult};
use super::worst_inputs::{Coverage, Tried, WorstInputs};
use super::{Check, OnProgress};
use crate::commands::bench::{self, Largest};
use crate::commands::inputs::InputSource;
use crate::commands::stress::{Culprit, Finding};
use crate::files::{self, shown};
use crate::language::support;
use crate::model::units::{show_duration, show_rough_time, show_size};
use crate::model::{CaseResult, HashTable, Limits, Usage, Verdict};
use crate::session::{Programs, TempCase, Trial};
use crate::spec::{Guessed, Spec, WorstCase};
use crate::text::words::count;

/// Above this share of a limit, the online judge's machine may decide otherwise.
const CLOSE_TO_LIMIT: f64 = 0.7;

/// The runs so far.
#[derive(Default)]
struct Heaviest {
    /// The first that failed, or else the slowest.
    run: Option<Tried<CaseResult>>,
    memory: u64,
}

impl Heaviest {
    fn add(&mut self, tried: Tried<CaseResult>) -> ControlFlow<()> {
        let CaseResult { verdict, usage, .. } = tried.result;
        self.memory = self.memory.max(usage.memory);
        if verdict.is_failure()
            || self.run.as_ref().is_none_or(|slowest| slowest.result.usage.cpu < usage.cpu)
        {
            self.run = Some(tried);
        }
        if verdict.is_failure() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Check<'_> {
    pub(super) fn time_largest(
        &mut self,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        on_progress("waiting for the bundle's compiler".to_owned());
        self.proving.wait();
        let inputs = self.inputs_of(self.problem())?;
        let path = shown(&self.problem().dir.join("input.spec"));
        let result = match (self.lack_of_inputs(), &inputs.spec) {
            (Some(lack), _) => StepResult::skipped(lack),
            (None, None) => {
                StepResult::skipped(format!("a generator knows no sizes; write {path}"))
            }
            (None, Some(spec)) if spec.guessed() == Guessed::AllBounds => {
                StepResult::skipped(format!(
                    "the bounds in {path} are only the samples'; import the problem's page, \
                     or write them in"
                ))
            }
            (None, Some(spec)) => self.time_worst_cases(&inputs, spec, programs, on_progress)?,
        };
        if result.verdict.is_failure() {
            return Ok(result);
        }
        Ok(self.confirm_slow(self.slow_input.as_ref(), programs, on_progress)?.unwrap_or(result))
    }

    fn time_worst_cases(
        &self,
        inputs: &InputSource,
        spec: &Spec,
        programs: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        let source = &self.subject.source;
        let table = support(&source.language).weak_hash_table(&files::read_text(&source.path)?);
        let deadline = Instant::now() + self.budget.share(Step::Largest);
        let worst = WorstInputs { inputs, spec, cases: spec.worst_cases(table), deadline };
        let target = Programs { checker: None, ..programs.clone() };
        let InputSource { session, problem, .. } = inputs;
        let run = |case: &mut TempCase, _: &[u8]| {
            Ok(session.judge_once(Trial::new(problem, &target, &case.case))?)
        };
        let mut heaviest = Heaviest::default();
        let mut coverage = self.try_worst(&worst, on_progress, run, |tried| heaviest.add(tried))?;
        let Some(mut tried) = heaviest.run else {
            return Ok(StepResult::clean(&[], coverage.left_out().as_slice()));
        };

        let limits = target.solution.limits(&problem.rules.limits);
        if tried.result.timed_out() || tried.result.usage.cpu > limits.time.mul_f64(CLOSE_TO_LIMIT)
        {
            on_progress(format!("timing it alone, {}", tried.case.name()));
            coverage.was_cut_short = tried.result.verdict.is_failure();
            let mut case = TempCase::new(problem)?;
            case.set_input(&tried.input)?;
            tried.result = run(&mut case, &tried.input)?;
        }
        if tried.result.verdict.is_failure() {
            return self.explain(tried, inputs, &target, on_progress);
        }
        let usage = Usage { memory: heaviest.memory, ..tried.result.usage };
        Ok(within_limits(spec, &coverage, tried.case, usage, &limits))
    }

    fn explain(
        &self,
        mut tried: Tried<CaseResult>,
        inputs: &InputSource,
        target: &Programs,
        on_progress: OnProgress,
    ) -> Result<StepResult> {
        let message =
            format!("{}, on the largest input, {}", tried.result.message, tried.case.name());
        let hint = match tried.case {
            _ if tried.result.verdict != Verdict::Tle => None,
            WorstCase::Random => self.growth(inputs, target, on_progress),
            case => advice(case).map(str::to_owned),
        };
        let culprit =
            if tried.result.verdict == Verdict::Je { Culprit::Judge } else { Culprit::Target };
        tried.result.hint = hint.or(tried.result.hint);
        let show = in_words(on_progress);
        let finding = Finding::new(culprit, tried.input, tried.result);
        self.hunt_alone(inputs, target, &show)?
            .conclude(finding, Comparand::Trusted, |_| message.clone())
    }

    /// How the time grows, if that shows on smaller inputs.
    fn growth(
        &self,
        inputs: &InputSource,
        target: &Programs,
        on_progress: OnProgress,
    ) -> Option<String> {
        let (name, limit) = inputs.spec.as_ref()?.axis()?;
        let on_size = |size| on_progress(format!("too slow; timing it at {name} = {size}"));
        let curve = bench::curve(inputs, target, limit, self.options.seed, &on_size).ok()?;
        let mut words = format!("its time grows as {}", curve.fit?.growth.name());
        if let Largest::Predicted(seconds) = curve.largest {
            words += &format!(", to {} at {name} = {limit}", show_rough_time(seconds));
        }
        Some(words)
    }
}

fn advice(case: WorstCase) -> Option<&'static str> {
    match case {
        WorstCase::Colliding(HashTable::GccUnorderedMap) => {
            Some("these keys share one bucket; use std::map, or a hash with a random seed")
        }
        WorstCase::Colliding(HashTable::PythonDict) => Some(
            "these keys collide in a dict; xor each key with one random number, or sort instead",
        ),
        WorstCase::ManyTests => {
            Some("look for work that is as large in a tiny test, like clearing a whole array")
        }
        _ => None,
    }
}

fn within_limits(
    spec: &Spec,
    coverage: &Coverage,
    slowest: WorstCase,
    usage: Usage,
    limits: &Limits,
) -> StepResult {
    let time = format!("{} of {}", show_duration(usage.cpu), show_duration(limits.time));
    let memory = format!("{} of {}", show_size(usage.memory), show_size(limits.memory));
    let mut done =
        vec![format!("at most {time} and {memory} on {}", count(coverage.tried, "input"))];
    done.extend(
        spec.most_tests_tried()
            .map(|tests| format!("with up to {} of full size", count(tests as usize, "test"))),
    );
    let mut left_out = Vec::from_iter(coverage.left_out());
    if spec.guessed() == Guessed::SomeBounds {
        left_out.push("some bounds in input.spec are only the samples'".to_owned());
    }

    let mut warnings = Vec::new();
    let time_share = usage.cpu.div_duration_f64(limits.time);
    if time_share > CLOSE_TO_LIMIT {
        warnings.push(format!("{:.0}% of the time limit ({})", time_share * 100.0, slowest.name()));
    }
    let memory_share = usage.memory as f64 / limits.memory as f64;
    if memory_share > CLOSE_TO_LIMIT {
        warnings.push(format!("{:.0}% of the memory limit", memory_share * 100.0));
    }
    let warning = (!warnings.is_empty()).then(|| format!("it takes {}", warnings.join(" and ")));
    StepResult { warning, ..StepResult::clean(&done, &left_out) }
}
