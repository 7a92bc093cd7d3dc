//! Why there is no program to run.

use std::io;

use crate::model::Verdict;
use crate::process::{self, Cancelled};
use crate::text::escape;

pub type BuildResult<T> = Result<T, BuildError>;

#[derive(Clone, Debug)]
pub enum BuildError {
    /// The source is at fault. This holds the compiler's message, in colour.
    Compile(String),
    /// It cannot be built here, for this reason.
    Unavailable(String),
    /// The judge or the machine is at fault.
    Judge(String),
    Cancelled,
}

impl BuildError {
    pub fn compiler_killed() -> Self {
        Self::Judge("the compiler was killed; the machine may be out of memory".to_owned())
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Compile(_) => Verdict::Ce,
            Self::Unavailable(_) => Verdict::Skip,
            Self::Judge(_) | Self::Cancelled => Verdict::Je,
        }
    }

    pub fn message(&self) -> &str {
        match self {
            Self::Compile(message) | Self::Unavailable(message) | Self::Judge(message) => message,
            Self::Cancelled => "cancelled",
        }
    }
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        process::halt_if_interrupted();
        if error.is::<Cancelled>() { Self::Cancelled } else { Self::Judge(format!("{error:#}")) }
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        anyhow::Error::from(error).context("cannot prepare the build").into()
    }
}

/// For a command that cannot go on without the program.
impl From<BuildError> for anyhow::Error {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Cancelled => Cancelled.into(),
            other => Self::msg(escape::without_colour(other.message())),
        }
    }
}
