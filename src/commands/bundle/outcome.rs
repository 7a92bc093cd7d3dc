//! What came of bundling.

use super::subject::Subject;
use crate::language::{BundlePart, Candidate};
use crate::model::units::show_size;
use crate::model::{CaseResult, Verdict};
use crate::text::words::count;

pub enum Outcome {
    Bundled(Bundle),
    Refused(Refusal),
}

pub struct Bundle {
    pub file: Candidate,
    pub proof: Proof,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    Skipped,
    /// It compiles alone, and has run on these cases.
    Ran {
        verdict: Verdict,
        judged: usize,
        unjudged: usize,
        differing: usize,
    },
}

impl Proof {
    pub const COMPILES: Self =
        Self::Ran { verdict: Verdict::Skip, judged: 0, unjudged: 0, differing: 0 };

    /// Where there is no case, compiling is the proof. An output that nothing judged is none.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Ran { verdict, .. } if verdict != Verdict::Ran)
    }

    /// What follows "it compiles alone".
    pub fn in_words(self) -> String {
        let Self::Ran { judged, unjudged, differing, .. } = self else { return String::new() };
        let mut words = String::new();
        if judged > 0 {
            words += &format!(" and passes {}", count(judged, "case"));
        }
        if unjudged > 0 {
            words += &format!("; {} could not be judged", count(unjudged, "case"));
        }
        if differing > 0 {
            words += &format!(", and on {differing} its output is not the expected one");
        }
        words
    }
}

/// Why there is no bundle, when that is the solution's doing and not the judge's.
pub enum Refusal {
    CannotInline(String),
    TooLarge {
        size: u64,
        limit: u64,
        largest_parts: Vec<BundlePart>,
    },
    /// The solution itself does not compile.
    Broken(String),
    /// It compiles here, but not alone as the site would compile it.
    BrokenBundle {
        message: String,
        /// How the site's build may differ from the local one, like "under edition 2024".
        conditions: Option<String>,
    },
    FailsCase(Box<CaseResult>),
    /// It is marked as meant to fail, and does not.
    Unexpected(Verdict),
}

impl Refusal {
    pub fn reason(&self, subject: &Subject) -> String {
        match self {
            Self::CannotInline(reason) => reason.clone(),
            Self::TooLarge { size, limit, .. } => {
                let limit = show_size(*limit);
                format!(
                    "it is {size} bytes, over the size limit of {limit} on {}",
                    subject.site.name
                )
            }
            Self::Broken(_) => "it does not compile".to_owned(),
            Self::BrokenBundle { conditions, .. } => {
                let mut reason =
                    "it compiles here, but its bundle does not compile alone".to_owned();
                if let Some(conditions) = conditions {
                    reason += &format!(" {conditions}");
                }
                reason
            }
            Self::FailsCase(case) => format!(
                "it gets {} on the case {}; --no-verify skips the proof",
                case.verdict, case.name
            ),
            Self::Unexpected(verdict) => {
                format!("it gets {verdict}, but is marked `judge: expect {}`", subject.expectation)
            }
        }
    }

    pub(super) fn may_be_a_compile_error(&self) -> bool {
        matches!(self, Self::BrokenBundle { .. } | Self::CannotInline(_))
    }
}
