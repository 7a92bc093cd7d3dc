//! What says that a run of the solution is a failure.

use anyhow::Result;

use super::inputs::Inputs;
use crate::model::{CaseResult, Verdict};
use crate::outcome::FindingKind;
use crate::session::{Answer, Programs, TempCase, Trial};
use crate::spec::renumbered;

/// A run of the solution, as it was asked for.
pub struct Ran<'a> {
    pub inputs: &'a Inputs<'a>,
    pub trial: Trial<'a>,
    pub input: &'a [u8],
}

pub trait Oracle: Sync {
    /// What kind of failure the solution's result is, if it is one. It may reword the result.
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind>;

    /// The same for a result that `rule` has passed, by signs that are less sure.
    fn suspect(&self, _ran: &Ran, _result: &mut CaseResult) -> Result<Option<FindingKind>> {
        Ok(None)
    }

    /// The inputs that a LeetCode-style solution is to be called with first, in the same process.
    fn earlier_inputs(&self) -> &[Vec<u8>] {
        &[]
    }

    /// The program whose output is the expected one, if there is one.
    fn reference(&self) -> Option<&Programs> {
        None
    }

    /// Gives the case its expected output. `reference` is that program, or a quicker form of it.
    fn ask(&self, inputs: &Inputs, reference: &Programs, case: &mut TempCase) -> Result<Answer> {
        inputs.session.ask_once(inputs.problem, reference, case)
    }

    fn kind_if_reference_crashes(&self) -> FindingKind {
        FindingKind::ReferenceCrashes
    }

    /// Whether its answers may be stored. One from the solution itself could later reject the
    /// mended solution.
    fn is_trusted(&self) -> bool {
        false
    }

    /// Whether its reference is a draft, which may then be to blame for a failure on the judge's side.
    fn is_draft(&self) -> bool {
        false
    }
}

/// `wrong_answer` is what a WA means. Every other failure is the solution's own.
fn failure(result: &CaseResult, wrong_answer: Option<FindingKind>) -> Option<FindingKind> {
    match result.verdict {
        Verdict::Wa => wrong_answer,
        verdict => verdict.is_failure().then_some(FindingKind::Fails),
    }
}

/// Only a crash or a broken limit counts.
pub struct Crashes;

impl Oracle for Crashes {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        failure(result, None)
    }
}

/// The problem's own rules and helpers, with the answers of its reference if it has one.
pub struct ProblemRules(pub Option<Programs>);

impl Oracle for ProblemRules {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        failure(result, Some(FindingKind::Fails))
    }

    fn reference(&self) -> Option<&Programs> {
        self.0.as_ref()
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// Another solution, which may be the one that is wrong.
pub struct OtherVariant(pub Programs);

impl Oracle for OtherVariant {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        failure(result, Some(FindingKind::DiffersFromVariant))
    }

    fn reference(&self) -> Option<&Programs> {
        Some(&self.0)
    }
}

/// A brute force that a model wrote, which may be the one that is wrong.
pub struct DraftedBruteForce(pub Programs);

impl Oracle for DraftedBruteForce {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        failure(result, Some(FindingKind::DiffersFromDraft))
    }

    fn is_draft(&self) -> bool {
        true
    }

    fn reference(&self) -> Option<&Programs> {
        Some(&self.0)
    }
}

/// The solution itself, built with run-time checks.
pub struct CheckedBuild(pub Programs);

impl Oracle for CheckedBuild {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        hint_at(result, "look for a variable that is read before it is set, or a missing return");
        failure(result, Some(FindingKind::DiffersFromCheckedBuild))
    }

    fn reference(&self) -> Option<&Programs> {
        Some(&self.0)
    }

    fn kind_if_reference_crashes(&self) -> FindingKind {
        FindingKind::DiffersFromCheckedBuild
    }
}

/// The solution itself, run on each of an input's tests alone.
pub struct TestsAlone(pub Programs);

impl Oracle for TestsAlone {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        hint_at(result, "look for state that is not cleared between tests, or input left unread");
        failure(result, Some(FindingKind::DiffersFromTestsAlone))
    }

    fn reference(&self) -> Option<&Programs> {
        Some(&self.0)
    }

    fn ask(&self, inputs: &Inputs, programs: &Programs, case: &mut TempCase) -> Result<Answer> {
        /// With more tests than this, a run takes several.
        const MOST_RUNS: usize = 12;
        let Inputs { session, problem, spec, .. } = inputs;
        let input = case.input()?;
        let Some(tests) = spec.as_ref().and_then(|spec| spec.tests_of(&input)) else {
            return session.ask_once(problem, programs, case);
        };
        let per_run = tests.count().div_ceil(MOST_RUNS).max(1);
        let mut answers = String::new();
        for first in (0..tests.count()).step_by(per_run) {
            case.set_input(&tests.input_of(first..tests.count().min(first + per_run)))?;
            let answer = session.ask_once(problem, programs, case)?;
            if !matches!(answer, Answer::Given) {
                case.set_input(&input)?;
                return Ok(answer);
            }
            let output = case.answer()?.unwrap_or_default();
            answers +=
                renumbered(&String::from_utf8_lossy(&output), |number| number + first).trim_end();
            answers.push('\n');
        }
        case.set_input(&input)?;
        case.set_answer(answers.as_bytes())?;
        Ok(Answer::Given)
    }

    fn kind_if_reference_crashes(&self) -> FindingKind {
        FindingKind::DiffersFromTestsAlone
    }
}

/// A LeetCode-style solution itself, in a process that has had no other test. On the site, one
/// process has them all.
pub struct FreshProcess {
    pub programs: Programs,
    pub earlier_inputs: Vec<Vec<u8>>,
    /// Those of the cases that have these inputs.
    pub earlier_names: Vec<String>,
}

impl Oracle for FreshProcess {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        if result.verdict.is_failure() {
            result.hint = Some(format!(
                "it was called on {} before this; look for a global, static or class variable, or \
                 a default argument, that a call does not reset",
                self.earlier_names.join(", ")
            ));
        }
        result.verdict.is_failure().then_some(FindingKind::DiffersFromFreshProcess)
    }

    fn earlier_inputs(&self) -> &[Vec<u8>] {
        &self.earlier_inputs
    }

    fn reference(&self) -> Option<&Programs> {
        Some(&self.programs)
    }

    fn kind_if_reference_crashes(&self) -> FindingKind {
        FindingKind::Fails
    }
}

/// In place of the comparer's hint, which takes the expected side for right.
fn hint_at(result: &mut CaseResult, likely_cause: &str) {
    if result.verdict == Verdict::Wa {
        result.hint = Some(likely_cause.to_owned());
    }
}
