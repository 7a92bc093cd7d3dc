//! Puts inputs of the largest size to a program, several at a time.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use super::{Check, OnProgress};
use crate::commands::inputs::InputSource;
use crate::session::{TempCase, map_in_order};
use crate::spec::{Size, Spec, WorstCase};
use crate::sync::lock;
use crate::text::words::count;

/// How many inputs of mixed extremes follow the other worst cases, for each second of a check.
const MIXED_A_SECOND: u64 = 2;

/// What came of one input.
pub struct Tried<T> {
    pub case: WorstCase,
    pub input: Vec<u8>,
    pub result: T,
}

pub struct WorstInputs<'a> {
    pub inputs: &'a InputSource<'a>,
    pub spec: &'a Spec,
    /// Each is tried once, in this order. Mixed ones follow while there is time.
    pub cases: Vec<WorstCase>,
    pub deadline: Instant,
}

#[derive(Default)]
pub struct Coverage {
    pub tried: usize,
    /// How many worst cases there was no time for.
    missed: usize,
    /// A failure ended the runs, and then did not come again.
    pub was_cut_short: bool,
    /// Why the spec gave no input for one of them.
    trouble: Option<String>,
}

enum Attempt<T> {
    Tried(Tried<T>),
    /// It is the same as an earlier input, or the validator rejects it.
    Needless,
    OutOfTime(WorstCase),
    NoInput(String),
}

impl Check<'_> {
    /// Calls `run` for each input, and `consume` for each result in order, until that breaks.
    pub(super) fn try_worst<T: Send>(
        &self,
        worst: &WorstInputs,
        on_progress: OnProgress,
        run: impl Fn(&mut TempCase, &[u8]) -> Result<T> + Sync,
        mut consume: impl FnMut(Tried<T>) -> ControlFlow<()> + Send,
    ) -> Result<Coverage> {
        let seed = self.options.seed;
        let seen = Mutex::new(HashSet::new());
        let attempt = |temp: &mut Option<TempCase>, number: u64| -> Result<Attempt<T>> {
            let case = worst.cases.get(number as usize).copied().unwrap_or(WorstCase::Mixed);
            if number > 0 && Instant::now() > worst.deadline {
                return Ok(Attempt::OutOfTime(case));
            }
            on_progress(format!("the largest input, {}", case.name()));
            let input = match worst.spec.generate(seed.wrapping_add(number), Size::Worst(case)) {
                Ok(generated) => generated.text,
                Err(error) => return Ok(Attempt::NoInput(error.to_string())),
            };
            let temp = match temp {
                Some(temp) => temp,
                None => temp.insert(TempCase::new(worst.inputs.problem)?),
            };
            temp.set_input(&input)?;
            if !lock(&seen).insert(xxh3_64(&input))
                || worst.inputs.ask_validator(&temp.case)?.is_some()
            {
                return Ok(Attempt::Needless);
            }
            let result = run(temp, &input)?;
            Ok(Attempt::Tried(Tried { case, input, result }))
        };

        let mut coverage = Coverage::default();
        let mut outcome = Ok(());
        let numbers = 0..worst.cases.len() as u64 + self.budget.most_runs(MIXED_A_SECOND);
        let work = |temp: &mut _, number| ControlFlow::Continue(attempt(temp, number));
        map_in_order(self.options.jobs, numbers, work, |attempt| {
            match attempt {
                Ok(Attempt::Tried(tried)) => {
                    coverage.tried += 1;
                    return consume(tried);
                }
                Ok(Attempt::Needless) => {}
                Ok(Attempt::OutOfTime(WorstCase::Mixed)) => return ControlFlow::Break(()),
                Ok(Attempt::OutOfTime(_)) => coverage.missed += 1,
                Ok(Attempt::NoInput(error)) => {
                    coverage.trouble = error.lines().next().map(str::to_owned)
                }
                Err(error) => {
                    outcome = Err(error);
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        outcome.map(|()| coverage)
    }
}

impl Coverage {
    /// What was not tried, in words.
    pub fn left_out(&self) -> Option<String> {
        if self.tried == 0 {
            let why = self.trouble.as_deref().unwrap_or("the validator rejects them all");
            return Some(format!("no input of the largest size could be made: {why}"));
        }
        if self.was_cut_short {
            return Some(
                "it broke the time limit once, beside other runs, so later shapes were not tried"
                    .to_owned(),
            );
        }
        (self.missed > 0).then(|| {
            format!(
                "no time for {} of the largest size; give a longer --duration",
                count(self.missed, "more shape")
            )
        })
    }
}
