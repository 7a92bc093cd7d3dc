//! One variant as it takes part in a benchmark.

use super::by_score::Placing;
use super::scale::Curve;
use super::timing::Timing;
use crate::model::{Entry, Problem, Readiness, SolutionResult, Verdict};
use crate::session::{Programs, Session};

pub struct Contender {
    pub entry: Entry,
    pub result: SolutionResult,
    pub source_size: u64,
    /// `None` for one that is wrong or was not run.
    pub programs: Option<Programs>,
    pub timing: Option<Timing>,
    /// Takes the place of `timing` where the problem has an objective.
    pub placing: Option<Placing>,
    pub curve: Option<Curve>,
}

impl Contender {
    pub fn new(entry: Entry, result: SolutionResult, session: &Session, problem: &Problem) -> Self {
        let mut programs = None;
        if is_right(&entry, &result) {
            // The output has been judged, and a checker's time would only lengthen the wait.
            let built = session.programs(&entry.solution, problem).ok();
            programs = built.map(|programs| Programs { checker: None, ..programs });
        }
        let file = entry.solution.source().and_then(|source| source.path.metadata().ok());
        let source_size = file.map_or(0, |file| file.len());
        Self { entry, result, source_size, programs, timing: None, placing: None, curve: None }
    }

    /// Times can be compared only for the same cases.
    pub fn can_be_timed(&self) -> bool {
        self.programs.is_some() && self.result.tally.count(Verdict::Skip) == 0
    }

    pub fn disqualify(&mut self, verdict: Verdict) {
        self.programs = None;
        self.result.verdict = verdict;
        self.result.ok = false;
    }
}

/// With nothing to judge it by, a variant counts as right unless it is marked as wrong.
fn is_right(entry: &Entry, result: &SolutionResult) -> bool {
    let was_run = matches!(entry.readiness, Readiness::Ready(_)) && result.message.is_none();
    match result.verdict {
        Verdict::Ac => true,
        Verdict::Ran | Verdict::Skip => was_run && !entry.expectation.is_failure(),
        _ => false,
    }
}
