//! An oracle that needs no second solution: a crash, or else a sign that the output is wrong.

use anyhow::Result;

use super::answer_form::AnswerForm;
use super::inputs::{Inputs, is_example};
use super::oracles::{Crashes, Oracle, Ran};
use super::written::Written;
use crate::files;
use crate::language::{complaint_about_rand, overflows_in, saturating};
use crate::model::{CaseResult, Verdict};
use crate::outcome::FindingKind;
use crate::session::{Programs, Trial};

/// So many stored cases show how the solution behaves when it is right.
const MOST_EXAMPLES: usize = 8;
/// Of several places that overflow, so many are tried for being harmless.
const MOST_ACQUITTED: usize = 3;

pub struct Suspicions<'a> {
    pub form: Option<AnswerForm<'a>>,
    /// The places at which it overflows on cases that it passes, as a hash does.
    wrapping_places: Vec<String>,
}

impl<'a> Suspicions<'a> {
    /// `programs` must have passed the stored cases.
    pub fn of(inputs: &'a Inputs, programs: &Programs, written: &Written) -> Result<Self> {
        let (Inputs { session, problem, .. }, solution) = (inputs, &programs.solution);
        let prints_text = !problem.interactive && solution.signature.is_none();
        let form = prints_text.then(|| AnswerForm::of(inputs, written)).flatten();
        let mut wrapping_places = Vec::new();
        let examples = problem.cases.iter().filter(|it| is_example(it));
        let warm = solution.warm().filter(|it| it.suits(problem) && !problem.interactive);
        let programs =
            Programs { solution: warm.unwrap_or_else(|| solution.clone()), ..programs.clone() };
        for case in examples.take(MOST_EXAMPLES).filter(|_| solution.watches_overflow) {
            let result = session.judge_once(Trial::new(problem, &programs, case))?;
            let overflows = overflows_in(&result.evidence.stderr.bytes);
            wrapping_places.extend(overflows.into_iter().map(|(place, _)| place));
        }
        Ok(Self { form, wrapping_places })
    }

    /// An overflow counts only if the output is another when the result stops at its type's end.
    fn overflow(&self, ran: &Ran, result: &CaseResult) -> Result<Option<String>> {
        let mut overflows = overflows_in(&result.evidence.stderr.bytes);
        overflows.retain(|(place, _)| !self.wrapping_places.contains(place));
        let solution = &ran.trial.programs.solution;
        let matters = |wrapping: &[String]| -> Result<bool> {
            let programs =
                Programs { solution: saturating(solution, wrapping), ..ran.trial.programs.clone() };
            let other = ran.inputs.session.judge_once(ran.trial.with_programs(&programs))?;
            let [own, other] = [result, &other].map(|it| (it.verdict, &it.evidence.output.bytes));
            Ok(own != other && other.0 != Verdict::Tle)
        };
        if overflows.is_empty() || !matters(&self.wrapping_places)? {
            return Ok(None);
        }
        // Each choice of places takes a server of its own, and only an ordinary run is shown.
        let mut wrapping = self.wrapping_places.clone();
        while let [(first, _), _, ..] = &overflows[..]
            && !solution.is_warm
            && wrapping.len() < self.wrapping_places.len() + MOST_ACQUITTED
        {
            wrapping.push(first.clone());
            if overflows.iter().all(|(place, _)| wrapping.contains(place)) || !matters(&wrapping)? {
                break;
            }
            overflows.retain(|(place, _)| !wrapping.contains(place));
        }
        Ok(overflows.first().map(|(place, words)| format!("{place}: {words}")))
    }
}

/// The solution has passed those.
fn is_an_answered_case(ran: &Ran) -> bool {
    let mut answered = ran.inputs.problem.cases.iter().filter(|case| case.expected.is_some());
    answered
        .any(|case| files::read_text(&case.input).is_ok_and(|text| text.as_bytes() == ran.input))
}

impl Oracle for Suspicions<'_> {
    fn rule(&self, result: &mut CaseResult) -> Option<FindingKind> {
        Crashes.rule(result)
    }

    fn suspect(&self, ran: &Ran, result: &mut CaseResult) -> Result<Option<FindingKind>> {
        let evidence = &result.evidence;
        let (kind, message, hint) =
            if let Some(words) = complaint_about_rand(&evidence.stderr.bytes) {
                (FindingKind::ReliesOnRand, words, Some("use std::mt19937, and std::shuffle"))
            } else if let Some(words) = self.overflow(ran, result)? {
                let hint = "compute it in a wider type, or take the remainder sooner";
                (FindingKind::Overflows, words, Some(hint))
            } else if let Some(words) =
                self.form.as_ref().and_then(|it| it.complaint(ran.input, &evidence.output))
            {
                (FindingKind::ImpossibleOutput, words, None)
            } else {
                return Ok(None);
            };
        if kind != FindingKind::ReliesOnRand && is_an_answered_case(ran) {
            return Ok(None);
        }
        (result.verdict, result.message, result.hint) =
            (Verdict::Wa, message, hint.map(str::to_owned));
        Ok(Some(kind))
    }
}
