//! A verdict with its reason.

use crate::model::{Difference, Mismatch, Verdict};

#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub hint: Option<String>,
    /// Where the output first differs from the expected one.
    pub mismatch: Option<Mismatch>,
    pub difference: Option<Box<Difference>>,
    /// Some program ran out of time, which other work on the machine may have caused.
    pub timed_out: bool,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            hint: None,
            mismatch: None,
            difference: None,
            timed_out: verdict == Verdict::Tle,
        }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
