//! What comes of bundling.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::json::{self, joined};
use super::marks;
use crate::driver::Signature;
use crate::language::{BundlePart, Candidate, Fit};
use crate::model::units::show_size;
use crate::model::{CaseResult, Expectation, Problem, Solution, Source, Verdict};
use crate::text::escape;
use crate::text::words::count;

/// The solution that is bundled or checked, and the online judge that it is for.
#[derive(Clone)]
pub struct Subject {
    pub solution: Solution,
    pub source: Source,
    /// What is called, if it is function-style. It has no methods if the judge cannot call any.
    pub signature: Option<Signature>,
    pub expectation: Expectation,
    pub problem: Arc<Problem>,
    pub is_template: bool,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

pub struct Bundled {
    pub subject: Subject,
    pub result: Result<Bundle, Refusal>,
    /// Whether the user has named no other place for the file than the report itself.
    pub is_for_stdout: bool,
    pub is_to_be_pasted: bool,
    /// The address of the site's form.
    pub page: Option<String>,
    /// Whether the browser's extension has filled in that page's form, if it was asked to.
    pub is_filled: Option<bool>,
}

pub struct Bundle {
    pub file: Candidate,
    pub proof: Proof,
    pub fit: Fit,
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
        /// The cases that only PyPy could have judged.
        too_slow: usize,
    },
}

impl Proof {
    pub const COMPILES: Self =
        Self::Ran { verdict: Verdict::Skip, judged: 0, unjudged: 0, differing: 0, too_slow: 0 };

    /// Where there is no case, compiling is the proof. An output that nothing judged is none.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Ran { verdict, .. } if verdict != Verdict::Ran)
    }

    /// What follows "it compiles alone".
    pub fn in_words(self) -> String {
        let Self::Ran { judged, unjudged, differing, too_slow, .. } = self else {
            return String::new();
        };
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
        if too_slow > 0 {
            let cases = count(too_slow, "case");
            words += &format!("; CPython is too slow on {cases}, and PyPy could not be tried");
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
    /// It uses something that the site does not have, as this says.
    SiteLacks(String),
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
            Self::SiteLacks(reason) => format!("{reason}; --no-verify skips the proof"),
            Self::TooLarge { size, limit, .. } => {
                let limit = show_size(*limit);
                format!(
                    "it is {size} bytes, over the size limit of {limit} on {}",
                    subject.problem.site.name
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

    /// What follows the reason, with a compiler's colours. A failing case is for the report to draw.
    pub fn details(&self) -> String {
        match self {
            Self::Broken(message) | Self::BrokenBundle { message, .. } => message.clone(),
            Self::TooLarge { largest_parts, .. } if !largest_parts.is_empty() => {
                let line = |part: &BundlePart| {
                    let keeper = part.kept_by.as_ref().map(|keeper| format!(", kept by {keeper}"));
                    let (size, keeper) = (show_size(part.bytes), keeper.unwrap_or_default());
                    format!("\n{}", escape::line(format!("{size:>9}  {}{keeper}", part.name)))
                };
                format!("Its largest parts:{}", largest_parts.iter().map(line).collect::<String>())
            }
            _ => String::new(),
        }
    }
}

impl Bundled {
    pub fn json(&self) -> Value {
        let mut document = json::names(&self.subject.solution);
        document["judge"] = json!(self.subject.problem.site.name);
        let fields = match &self.result {
            Ok(Bundle { file, proof, fit }) => json!({
                "bytes": file.text.len(),
                "verified": proof.is_whole(),
                "cases": if let Proof::Ran { judged, .. } = proof { *judged } else { 0 },
                "choose": fit.choice_in_words(),
                "uncovered": fit.uncovered,
                "page": self.page,
                "filled": self.is_filled,
                "source": String::from_utf8_lossy(&file.text),
            }),
            Err(refusal @ Refusal::FailsCase(case)) => json!({
                "message": format!("{}\n{}", refusal.reason(&self.subject), case.message),
                "case": json::case_with_evidence(case),
            }),
            Err(refusal) => {
                let details = escape::without_colour(&refusal.details());
                let message = format!("{}\n{details}", refusal.reason(&self.subject));
                let marks = marks::of_compiler(&details, &self.subject.solution);
                json::without_empty(json!({"message": message.trim_end(), "marks": marks}))
            }
        };
        joined(document, fields)
    }
}
