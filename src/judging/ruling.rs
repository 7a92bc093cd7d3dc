//! A verdict with its reason.

use std::path::PathBuf;

use super::credit::Credit;
use crate::compare::Discrepancy;
use crate::model::{Cause, Difference, Mismatch, Verdict};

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
