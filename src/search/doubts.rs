//! Decides whether a failure is confirmed: its input must be valid, and its oracle sure.

use anyhow::Result;

use super::inputs::Inputs;
use super::oracles::Oracle;
use super::sources::InputOrigin;
use super::tester::{Failure, Tester};
use crate::model::{CaseResult, Cause, PyPy, Verdict};
use crate::outcome::{Doubt, FindingKind};
use crate::session::TempCase;

pub fn about(tester: &Tester, origin: &InputOrigin, failure: &Failure) -> Vec<Doubt> {
    let of_oracle = about_oracle(tester.oracle, failure);
    let doubts = [about_input(tester.inputs, origin), of_oracle, about_run(&failure.result)];
    let mut doubts: Vec<_> = doubts.into_iter().flatten().collect();
    doubts.dedup();
    doubts
}

pub fn about_run(result: &CaseResult) -> Option<Doubt> {
    let is_unsettled = result.cause == Some(Cause::UnsettledTimeout);
    let without_pypy = (result.pypy == Some(PyPy::Untried)).then_some(Doubt::WithoutPyPy);
    let draft = result.drafts_verdict.map(|_| Doubt::Draft);
    draft.or(without_pypy).or(is_unsettled.then_some(Doubt::NoTimeToConfirm))
}

/// The drafted validator's complaint. It is asked only about an input that is in doubt anyway, so
/// that it hides no confirmed finding.
pub fn of_drafted_validator(
    inputs: &Inputs,
    origin: &InputOrigin,
    case: &mut TempCase,
    input: &[u8],
) -> Result<Option<String>> {
    if inputs.drafted_validator.is_none() || about_input(inputs, origin).is_none() {
        return Ok(None);
    }
    case.set_input(input)?;
    inputs.ask_drafted_validator(&case.case)
}

pub fn about_input(inputs: &Inputs, origin: &InputOrigin) -> Option<Doubt> {
    let spec = match origin {
        // No input is tried that the validator rejects.
        _ if inputs.validator.is_some() => None,
        InputOrigin::Stored(_) => None,
        InputOrigin::Random => inputs.making_spec(),
        InputOrigin::Worst => inputs.spec.as_ref(),
    };
    let unmet: Vec<_> = spec?.unmet().into_iter().map(str::to_owned).collect();
    (!unmet.is_empty()).then_some(Doubt::IncompleteSpec(unmet))
}

fn about_oracle(oracle: &dyn Oracle, Failure { kind, result, .. }: &Failure) -> Option<Doubt> {
    match kind {
        FindingKind::DiffersFromVariant => Some(Doubt::OtherVariant),
        FindingKind::DiffersFromDraft => Some(Doubt::Draft),
        FindingKind::ReferenceCrashes | FindingKind::HelperFails => {
            oracle.is_draft().then_some(Doubt::Draft)
        }
        // A crash too, as it came on a part of the input, which may be no input of its own.
        FindingKind::DiffersFromTestsAlone => Some(Doubt::TestsAlone),
        // A sanitizer's crash is a crash.
        FindingKind::DiffersFromCheckedBuild => {
            (result.verdict == Verdict::Wa).then_some(Doubt::CheckedBuild)
        }
        FindingKind::ReliesOnRand => Some(Doubt::RandRange),
        FindingKind::DiffersFromFreshProcess => Some(Doubt::FreshProcess),
        FindingKind::Overflows => Some(Doubt::Wrapping),
        FindingKind::ImpossibleOutput => Some(Doubt::GuessedForm),
        _ => None,
    }
}
