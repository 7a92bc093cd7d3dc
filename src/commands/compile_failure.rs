//! For a job that cannot go on without its solution's program.

use std::fmt;

use anyhow::{Error, Result};

use crate::build::{BuildError, BuildResult};
use crate::model::Solution;

/// An error that is the solution's fault, unlike all others.
#[derive(Debug)]
pub struct CompileFailure {
    pub solution: Solution,
    /// The compiler's message, in colour.
    pub message: String,
}

impl fmt::Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} does not compile", self.solution.name())
    }
}

impl std::error::Error for CompileFailure {}

pub fn require<T>(built: BuildResult<T>, solution: &Solution) -> Result<T> {
    built.map_err(|error| match error {
        BuildError::Compile(message) => {
            Error::new(CompileFailure { solution: solution.clone(), message })
        }
        other => other.into(),
    })
}
