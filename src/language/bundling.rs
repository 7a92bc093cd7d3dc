//! What a language is asked for, and gives, when a solution is to become one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::project::Project;
use crate::files;
use crate::model::{Site, Source};

pub struct BundleRequest<'a> {
    pub project: &'a Project,
    pub source: &'a Source,
    pub site: &'a Site,
    /// The method to call in a function-style solution.
    pub entry: Option<&'a str>,
}

/// A bundle that has yet to be proved.
pub struct Candidate {
    pub text: Vec<u8>,
    /// The files that went into it.
    pub sources: Vec<PathBuf>,
    /// Why it holds more than the solution seems to need.
    pub fallback: Option<&'static str>,
}

impl Candidate {
    /// A file with nothing to inline, byte for byte.
    pub fn unchanged(path: &Path) -> Result<Self> {
        let text = fs::read(path).with_context(|| files::cannot_read(path))?;
        Ok(Self { text, sources: vec![path.to_owned()], fallback: None })
    }
}

/// A module's share of a bundle.
pub struct Part {
    pub name: String,
    pub bytes: u64,
    /// The code elsewhere that needs it. The solution's own modules have none.
    pub kept_by: Option<String>,
}

pub enum BundleError {
    /// The solution uses something that one file cannot hold, as this says.
    CannotInline(String),
    TooLarge {
        size: u64,
        limit: u64,
        largest_parts: Vec<Part>,
    },
    Judge(anyhow::Error),
}

impl From<anyhow::Error> for BundleError {
    fn from(error: anyhow::Error) -> Self {
        Self::Judge(error)
    }
}
