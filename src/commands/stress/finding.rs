//! An input on which something failed.

use crate::model::CaseResult;

/// Whose fault a failure is.
#[derive(Clone, Copy, PartialEq)]
pub enum Culprit {
    Target,
    Reference,
    /// The checker or the interactor.
    Judge,
}

pub struct Finding {
    pub culprit: Culprit,
    pub input: Vec<u8>,
    /// What the reference printed for it.
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
    /// The input's size in bytes before shrinking.
    pub first_size: usize,
    /// Shrinking was cut short, so a smaller input may fail too.
    pub ran_out_of_time: bool,
}

impl Finding {
    pub fn new(culprit: Culprit, input: Vec<u8>, result: CaseResult) -> Self {
        Self {
            culprit,
            first_size: input.len(),
            input,
            answer: None,
            result,
            ran_out_of_time: false,
        }
    }
}
