//! A verdict with its reason, and what the number that a checker gives means for it.

use std::path::PathBuf;

use super::trial::Trial;
use crate::compare::Discrepancy;
use crate::model::units::show_points;
use crate::model::{Cause, Difference, Mismatch, PointScale, Verdict};

#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub hint: Option<String>,
    /// Where the output first differs from the expected one.
    pub mismatch: Option<Mismatch>,
    pub difference: Option<Box<Difference>>,
    pub credit: Option<Credit>,
    /// What the credit comes to.
    pub score: Option<f64>,
    /// The file with the input of another pass, which the helper asks for.
    pub next_input: Option<PathBuf>,
    pub cause: Option<Cause>,
    pub drafts_verdict: Option<Verdict>,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            hint: None,
            mismatch: None,
            difference: None,
            credit: None,
            next_input: None,
            score: None,
            drafts_verdict: None,
            cause: (verdict == Verdict::Tle).then_some(Cause::Timeout),
        }
    }

    pub fn wrong_answer(discrepancy: &Discrepancy) -> Self {
        Self {
            hint: discrepancy.hint.clone(),
            mismatch: Some(discrepancy.mismatch.clone()),
            difference: Some(Box::new(discrepancy.difference.clone())),
            ..Self::new(Verdict::Wa, &discrepancy.message)
        }
    }

    pub fn of_comparison(found: Option<Discrepancy>) -> Self {
        found.as_ref().map_or_else(|| Self::new(Verdict::Ac, ""), Self::wrong_answer)
    }

    pub fn with_credit(self, credit: Option<Credit>) -> Self {
        Self { credit, ..self }
    }

    pub fn with_cause(self, cause: Cause) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// A checker prints only so many decimals of a case's worth.
const ROUNDING: f64 = 1e-4;

/// A number that a checker or an interactor gave with its ruling.
#[derive(Clone, Copy)]
pub enum Credit {
    /// From testlib's `quitp`, which does not say whether the output is right.
    Points(f64),
    /// From testlib's `_pc`, for an output that is not.
    Percent(f64),
    /// For an output that is accepted, however low this is.
    Score(f64),
    /// The same, as a part of the case's worth.
    Multiplier(f64),
}

/// Gives the ruling its score, and the verdict that follows from it.
pub fn with_its_score(mut ruling: Ruling, trial: Trial) -> Ruling {
    let Trial { problem, case, .. } = trial;
    if problem.objective.is_some() && problem.helpers.judge_outputs() && !case.rules.is_transcript {
        return with_raw_score(ruling);
    }
    ruling.score = match (ruling.credit, case.worth) {
        (Some(Credit::Points(points)), _) => return with_points(ruling, points, trial),
        (Some(Credit::Percent(percent)), Some(worth)) => Some(worth * percent.min(100.0) / 100.0),
        (Some(Credit::Multiplier(share)), Some(worth)) => Some(worth * share),
        (Some(Credit::Score(score)), _) => return with_score(ruling, score, trial),
        _ => None,
    };
    ruling
}

fn with_raw_score(ruling: Ruling) -> Ruling {
    match ruling.credit {
        _ if ruling.verdict != Verdict::Ac => ruling,
        Some(Credit::Points(score) | Credit::Score(score)) => {
            Ruling { score: Some(score), ..ruling }
        }
        _ => Ruling::new(Verdict::Je, "the output was accepted with no score")
            .with_hint("under `objective`, have the checker print a line like `Score = 1234`"),
    }
}

/// Some validators share a subtask's points unevenly, so only its whole is a bound.
fn with_score(ruling: Ruling, score: f64, trial: Trial) -> Ruling {
    let subtask = trial.problem.subtasks.iter().rfind(|each| each.cases.contains(&trial.case.name));
    match subtask {
        Some(subtask) if !(0.0..=subtask.points + ROUNDING).contains(&score) => {
            let (given, most) = (show_points(score), show_points(subtask.points));
            Ruling::new(Verdict::Je, format!("the checker gave {given} of {most} points"))
        }
        _ => Ruling { score: Some(score), ..ruling },
    }
}

fn with_points(ruling: Ruling, points: f64, trial: Trial) -> Ruling {
    let worth = trial.case.worth.filter(|worth| *worth > 0.0);
    let given = show_points(points);
    let full = match (trial.problem.point_scale, worth) {
        (PointScale::Percent, _) => 100.0,
        (PointScale::Fraction, _) => 1.0,
        (PointScale::Points, Some(worth)) => worth,
        (PointScale::Points, None) => {
            let message =
                format!("not judged: it got {given} points, and nothing says how many are all");
            return Ruling { score: Some(points), ..Ruling::new(Verdict::Ran, message) }.with_hint(
                "give its group `points`, or set `checker_points` or `objective`, in problem.toml",
            );
        }
    };
    let out_of = format!("{given} of {} points", show_points(full));
    if !(0.0..=full + ROUNDING).contains(&points) {
        return Ruling::new(Verdict::Je, format!("the checker gave {out_of}"))
            .with_hint("if it gives percent, set checker_points = \"percent\" in problem.toml");
    }
    if points > 0.0 && points >= full - ROUNDING * full.min(1.0) {
        return Ruling { score: worth, ..ruling };
    }
    let score = worth.map(|worth| worth * points / full);
    let message = format!("only {out_of}: {}", ruling.message);
    Ruling { verdict: Verdict::Wa, score, message, ..ruling }
}
