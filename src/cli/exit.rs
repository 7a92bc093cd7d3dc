//! The exit codes.

use std::process::ExitCode;

use crate::model::{Summary, Verdict};

/// A worse end is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// A solution, or an input, was not as expected.
    SolutionFailed,
    /// Bad usage, bad settings, a judge error, or nothing to judge.
    Error,
    /// For a command that passes on another program's code.
    Code(u8),
}

impl Exit {
    pub fn of_summary(summary: &Summary) -> Self {
        if summary.is_success() {
            Self::Success
        } else if summary.errors == 0 && summary.failed > 0 {
            Self::SolutionFailed
        } else {
            Self::Error
        }
    }

    /// For a verdict that was not the expected one.
    pub fn of_failure(verdict: Verdict) -> Self {
        if verdict == Verdict::Je { Self::Error } else { Self::SolutionFailed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::SolutionFailed => 1,
            Exit::Error => 2,
            Exit::Code(code) => code,
        })
    }
}
