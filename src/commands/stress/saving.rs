//! Saves a failing input as a case, once.

use std::path::{Path, PathBuf};

use super::finding::Finding;
use crate::model::{Case, Problem};
use crate::workspace::store::{self, CaseContent};

pub enum Saved {
    New(PathBuf),
    /// The problem has this very case.
    Already(Case),
    /// A folder that cannot be written to must not cost the user the finding.
    Failed(anyhow::Error),
}

impl Saved {
    pub fn input_path(&self) -> Option<&Path> {
        match self {
            Self::New(path) => Some(path),
            Self::Already(case) => Some(&case.input),
            Self::Failed(_) => None,
        }
    }
}

/// A `brute_force` that has given the finding no answer is spared the case.
pub fn save(
    finding: &Finding,
    problem: &Problem,
    prefix: &str,
    brute_force: Option<&Path>,
) -> Saved {
    let content = CaseContent {
        input: &finding.input,
        answer: finding.answer.as_deref(),
        too_large_for: brute_force.filter(|_| finding.answer.is_none()),
    };
    if let Some(case) = store::find_same(problem, content) {
        return Saved::Already(case.clone());
    }
    match store::save_numbered(&problem.dir, prefix, content) {
        Ok(path) => Saved::New(path),
        Err(error) => Saved::Failed(error),
    }
}
