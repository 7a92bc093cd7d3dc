//! A solution, how it is meant to fare, and its part in a run.

use std::fmt;
use std::sync::Arc;

use super::units::show_points;
use super::{Case, Problem, Score, Source, Verdict};

/// Points are shown, and so copied into a comment, with two decimals.
const ROUNDING: f64 = 0.005;

#[derive(Clone, Debug)]
pub enum Origin {
    File(Source),
    /// The words of `--command`.
    Command(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub problem: String,
    pub variant: String,
    pub origin: Origin,
    /// The workspace knows this solution by its name. Any other goes by its path.
    pub discovered: bool,
}

impl Solution {
    pub fn name(&self) -> String {
        if self.problem.is_empty() {
            self.variant.clone()
        } else {
            format!("{}/{}", self.problem, self.variant)
        }
    }

    /// The name of a variant may have its extension.
    pub fn is_main(&self) -> bool {
        self.variant.split('.').next() == Some("main")
    }

    pub fn finds_too_large(&self, case: &Case) -> bool {
        let file_name = self.source().and_then(|source| source.path.file_name());
        case.too_large_for.iter().any(|name| file_name == Some(name.as_ref()))
    }

    pub fn is(&self, other: &Self) -> bool {
        self.source().zip(other.source()).is_some_and(|(own, other)| own.path == other.path)
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::File(source) => Some(source),
            Origin::Command(_) => None,
        }
    }
}

/// A solution as it takes part in one run.
#[derive(Clone, Debug)]
pub struct Entry {
    pub solution: Solution,
    /// The user asked for this very solution, not for its problem or a pattern.
    pub named: bool,
    pub expectation: Expectation,
    /// Only some of the problem's cases take part.
    pub partial: bool,
    pub readiness: Readiness,
}

#[derive(Clone, Debug)]
pub enum Readiness {
    Ready(Arc<Problem>),
    /// The solution is set aside, for this reason.
    Skipped(Arc<Problem>, String),
    /// The problem has cases to generate, or a time limit to measure.
    Unprepared(Arc<Problem>),
    /// The files or settings are in error, which must not stop the other solutions.
    Broken(String),
}

impl Entry {
    /// For a solution that is to pass all of a problem's cases, whatever it is marked to expect.
    pub fn ready(solution: Solution, problem: Arc<Problem>) -> Self {
        let (expectation, readiness) = (Expectation::Pass, Readiness::Ready(problem));
        Self { solution, named: true, expectation, partial: false, readiness }
    }

    pub fn has_checker(&self) -> bool {
        matches!(&self.readiness, Readiness::Ready(problem) if problem.helpers.checker.is_some())
    }

    pub fn is_set_aside(&self) -> bool {
        matches!(self.readiness, Readiness::Skipped(..))
    }

    pub fn problem(&self) -> Option<&Arc<Problem>> {
        match &self.readiness {
            Readiness::Ready(problem)
            | Readiness::Skipped(problem, _)
            | Readiness::Unprepared(problem) => Some(problem),
            Readiness::Broken(_) => None,
        }
    }

    pub fn cases(&self) -> &[Case] {
        self.problem().map_or(&[], |problem| &problem.cases)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Expectation {
    #[default]
    Pass,
    /// It gets at least one of these.
    Failure(Vec<Verdict>),
    Points {
        least: f64,
        most: f64,
    },
    /// It gets some of the points, and not all.
    Partial,
}

impl Expectation {
    pub fn any_of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        let failures: Vec<_> = verdicts.into_iter().filter(|each| each.is_failure()).collect();
        if failures.is_empty() { Self::Pass } else { Self::Failure(failures) }
    }

    /// Whether it is meant to fall short in some way.
    pub fn is_failure(&self) -> bool {
        *self != Self::Pass
    }

    pub fn is_about_points(&self) -> bool {
        matches!(self, Self::Points { .. } | Self::Partial)
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        matches!(self, Self::Failure(verdicts) if verdicts.contains(&verdict))
    }

    pub fn is_met_by_score(&self, score: &Score) -> bool {
        match self {
            Self::Points { least, most } => {
                (least - ROUNDING..=most + ROUNDING).contains(&score.points)
            }
            Self::Partial => {
                score.points > 0.0 && score.most.is_some_and(|most| score.points < most - ROUNDING)
            }
            Self::Pass | Self::Failure(_) => false,
        }
    }
}

/// As a `judge: expect` comment has it.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self {
            Self::Pass => "AC".to_owned(),
            Self::Failure(verdicts) => {
                verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join("|")
            }
            Self::Points { least, most } if least == most => {
                format!("{} points", show_points(*least))
            }
            Self::Points { least, most } => {
                format!("{} to {} points", show_points(*least), show_points(*most))
            }
            Self::Partial => "partial".to_owned(),
        })
    }
}
