//! Problems, their cases and their solutions, as discovery finds them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Expectation, Objective, PointScale, Preparation, Rules, Source, Subtask};
use crate::text::shell::shell_word;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// The file names of the solutions that are known to break a limit on it, and are meant to.
    pub too_large_for: Vec<String>,
    /// The most points that it can earn, if it is in a subtask.
    pub worth: Option<f64>,
    pub rules: Arc<Rules>,
}

impl Case {
    pub fn is_sample(&self) -> bool {
        self.name.contains("sample")
    }

    /// An input that is not among the problem's cases, and so is in no group.
    pub fn unanswered(input: &Path, problem: &Problem) -> Self {
        Self {
            name: "a new input".to_owned(),
            input: input.to_owned(),
            expected: None,
            too_large_for: Vec::new(),
            worth: None,
            rules: problem.rules.clone(),
        }
    }

    pub fn is_too_large_for(&self, solution: &Solution) -> bool {
        let file_name = solution.source().and_then(|source| source.path.file_name());
        self.too_large_for.iter().any(|name| file_name == Some(name.as_ref()))
    }
}

/// How checker, interactor and validator are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// That of the tools for heuristic contests.
    AtCoder,
}

impl Protocol {
    pub const NAMED: [(&str, Self); 3] =
        [("testlib", Self::Testlib), ("kattis", Self::Kattis), ("atcoder", Self::AtCoder)];
}

/// The programs that belong to a problem.
#[derive(Clone, Debug, Default)]
pub struct Helpers {
    pub checker: Option<Source>,
    pub interactor: Option<Source>,
    pub generator: Option<Source>,
    pub validator: Option<Source>,
}

/// What a helper does for a problem. Its file is named after that.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Validator,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Checker, Self::Interactor, Self::Generator, Self::Validator];

    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Validator => "validator",
        }
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl Helpers {
    pub fn with_role(&self, role: Role) -> Option<&Source> {
        match role {
            Role::Checker => self.checker.as_ref(),
            Role::Interactor => self.interactor.as_ref(),
            Role::Generator => self.generator.as_ref(),
            Role::Validator => self.validator.as_ref(),
        }
    }

    pub fn slot_of(&mut self, role: Role) -> &mut Option<Source> {
        match role {
            Role::Checker => &mut self.checker,
            Role::Interactor => &mut self.interactor,
            Role::Generator => &mut self.generator,
            Role::Validator => &mut self.validator,
        }
    }

    /// Whether they can tell a wrong output with no expected one to go by.
    pub fn judge_outputs(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    pub dir: PathBuf,
    pub title: Option<String>,
    pub url: Option<String>,
    pub reference: Option<String>,
    pub entry: Option<String>,
    pub protocol: Protocol,
    pub interactive: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The most runs on one case, for a multi-pass problem.
    pub passes: Option<u32>,
    pub helpers: Helpers,
    /// They may hold `{seed}`.
    pub generator_args: Vec<String>,
    /// The folder with the files that are added to every solution.
    pub include: Option<PathBuf>,
    pub preparation: Preparation,
    /// The path of `input.spec`.
    pub spec: Option<PathBuf>,
    pub statement: Option<PathBuf>,
    /// For a case that no group matches.
    pub rules: Arc<Rules>,
    /// In natural order.
    pub cases: Vec<Case>,
    pub subtasks: Vec<Subtask>,
    pub point_scale: PointScale,
    /// With one, the checker gives raw scores.
    pub objective: Option<Objective>,
    /// What the user should know about files and settings that have no effect.
    pub notes: Vec<String>,
}

impl Problem {
    /// Makes every solution run on every case, also those that are known to be too large for it.
    pub fn spare_no_solution(&mut self) {
        for case in &mut self.cases {
            case.too_large_for.clear();
        }
    }

    pub fn is_scored(&self) -> bool {
        self.objective.is_some() || !self.subtasks.is_empty()
    }

    pub fn lacks_interactor(&self) -> bool {
        self.interactive && self.helpers.interactor.is_none()
    }

    /// Why only its transcripts can be judged, if so.
    pub fn missing_interactor(&self) -> Option<String> {
        self.lacks_interactor().then(|| {
            let name = shell_word(&self.name);
            format!(
                "it is interactive; start an interactor with `judge new {name} --helper interactor`"
            )
        })
    }
}

#[derive(Clone, Debug)]
pub enum Origin {
    File(Source),
    /// The words of `--command`.
    Command(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub problem: String,
    pub variant: String,
    pub origin: Origin,
    /// The workspace knows this solution by its name. Any other goes by its path.
    pub discovered: bool,
}

impl Solution {
    pub fn name(&self) -> String {
        if self.problem.is_empty() {
            self.variant.clone()
        } else {
            format!("{}/{}", self.problem, self.variant)
        }
    }

    /// The name of a variant may have its extension.
    pub fn is_main(&self) -> bool {
        self.variant.split('.').next() == Some("main")
    }

    pub fn is(&self, other: &Self) -> bool {
        self.source().zip(other.source()).is_some_and(|(own, other)| own.path == other.path)
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::File(source) => Some(source),
            Origin::Command(_) => None,
        }
    }
}

/// A solution as it takes part in one run.
#[derive(Clone, Debug)]
pub struct Entry {
    pub solution: Solution,
    /// The user asked for this very solution, not for its problem or a pattern.
    pub named: bool,
    pub expectation: Expectation,
    /// Only some of the problem's cases take part.
    pub partial: bool,
    pub readiness: Readiness,
}

#[derive(Clone, Debug)]
pub enum Readiness {
    Ready(Arc<Problem>),
    /// The solution is set aside, for this reason.
    Skipped(Arc<Problem>, String),
    /// The problem has cases to generate, or a time limit to measure.
    Unprepared(Arc<Problem>),
    /// The files or settings are in error, which must not stop the other solutions.
    Broken(String),
}

impl Entry {
    pub fn has_checker(&self) -> bool {
        matches!(&self.readiness, Readiness::Ready(problem) if problem.helpers.checker.is_some())
    }

    pub fn problem(&self) -> Option<&Arc<Problem>> {
        match &self.readiness {
            Readiness::Ready(problem)
            | Readiness::Skipped(problem, _)
            | Readiness::Unprepared(problem) => Some(problem),
            Readiness::Broken(_) => None,
        }
    }

    pub fn cases(&self) -> &[Case] {
        self.problem().map_or(&[], |problem| &problem.cases)
    }
}
