//! Problems with their cases, helpers and subtasks, as discovery finds them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Rules, Source};
use crate::site::Site;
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
    /// It is the problem's last unconfirmed finding, which runs only when the user names it.
    pub is_unconfirmed: bool,
    /// It is cut out of the case that has its name, and its files are temporary.
    pub is_one_test: bool,
}

impl Case {
    pub fn is_sample(&self) -> bool {
        self.name.contains("sample")
    }

    /// Whether its name says that the judge made its input.
    pub fn was_generated(&self) -> bool {
        ["check-", "stress-", "gen-", "max-"].iter().any(|prefix| self.name.starts_with(prefix))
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
            is_unconfirmed: false,
            is_one_test: false,
        }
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
    pub status: Option<Status>,
    pub tags: Vec<String>,
    /// The online judge that its solutions are for.
    pub site: Arc<Site>,
    pub reference: Option<String>,
    pub entry: Option<String>,
    pub protocol: Protocol,
    pub interactive: bool,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The most runs on one case, for a multi-pass problem.
    pub passes: Option<u32>,
    pub helpers: Helpers,
    /// The helpers that are marked `judge: draft`. They lie apart, so that none decides anything.
    pub drafts: Helpers,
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

    pub fn has_unconfirmed_case(&self) -> bool {
        self.cases.iter().any(|case| case.is_unconfirmed)
    }

    pub fn is_scored(&self) -> bool {
        self.objective.is_some() || !self.subtasks.is_empty()
    }

    /// The user's own, or else a draft.
    pub fn helper_or_draft(&self, role: Role) -> Option<&Source> {
        self.helpers.with_role(role).or(self.drafts.with_role(role))
    }

    /// What rules on an output that nothing else has judged, if a draft does.
    pub fn drafted_judge(&self) -> Option<Role> {
        let role = if self.interactive { Role::Interactor } else { Role::Checker };
        self.drafts.with_role(role).map(|_| role)
    }

    /// Whether a helper, if only a drafted one, can tell a wrong output with no answer to go by.
    pub fn has_judge(&self) -> bool {
        self.helpers.judge_outputs() || self.drafted_judge().is_some()
    }

    pub fn lacks_own_interactor(&self) -> bool {
        self.interactive && self.helpers.interactor.is_none()
    }

    pub fn can_run(&self, case: &Case) -> bool {
        case.rules.is_transcript || self.missing_interactor().is_none()
    }

    /// Why only its transcripts can be run, if so.
    pub fn missing_interactor(&self) -> Option<String> {
        (self.lacks_own_interactor() && self.drafts.interactor.is_none()).then(|| {
            let name = shell_word(&self.name);
            format!(
                "it is interactive; start an interactor with `judge new {name} --helper interactor`"
            )
        })
    }
}

/// How the user says that they stand with a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Solved,
    Upsolve,
}

impl Status {
    pub const ALL: [Self; 2] = [Self::Solved, Self::Upsolve];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Upsolve => "upsolve",
        }
    }
}

/// Which raw scores are better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    Max,
    Min,
}

impl Objective {
    pub const NAMED: [(&str, Self); 2] = [("max", Self::Max), ("min", Self::Min)];

    pub fn is_better(self, score: f64, than: f64) -> bool {
        match self {
            Self::Max => score > than,
            Self::Min => score < than,
        }
    }

    pub fn best_of(self, scores: impl Iterator<Item = f64>) -> Option<f64> {
        scores.reduce(|best, score| if self.is_better(score, best) { score } else { best })
    }
}

/// How a subtask's points follow from its cases.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scoring {
    /// None unless every case is AC.
    #[default]
    All,
    /// As many as its worst case earns.
    Min,
    /// Each case earns an equal part.
    Sum,
}

impl Scoring {
    pub const NAMED: [(&str, Self); 3] =
        [("all", Self::All), ("min", Self::Min), ("sum", Self::Sum)];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, scoring)| *scoring == self).map_or("", |(name, _)| name)
    }
}

/// What the number means that a testlib checker gives as points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PointScale {
    #[default]
    Points,
    Percent,
    Fraction,
}

impl PointScale {
    pub const NAMED: [(&str, Self); 3] =
        [("points", Self::Points), ("percent", Self::Percent), ("fraction", Self::Fraction)];
}

#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    pub points: f64,
    pub scoring: Scoring,
    /// The names of its own cases.
    pub cases: BTreeSet<String>,
    /// The names of the cases that must be AC for it to earn anything.
    pub required: BTreeSet<String>,
}

impl Subtask {
    pub fn depends_on(&self, case: &str) -> bool {
        self.cases.contains(case) || self.required.contains(case)
    }

    /// The most that one of its cases can earn.
    pub fn worth_of_a_case(&self) -> f64 {
        match self.scoring {
            Scoring::Sum => self.points / self.cases.len() as f64,
            Scoring::All | Scoring::Min => self.points,
        }
    }
}

/// What a problem lacks until it is first judged, as an import runs nothing.
#[derive(Clone, Debug, Default)]
pub struct Preparation {
    pub cases: Vec<MissingCase>,
    pub time_limit: Option<Derivation>,
}

impl Preparation {
    pub fn is_needed(&self) -> bool {
        !self.cases.is_empty() || self.time_limit.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct MissingCase {
    pub name: String,
    /// `None` where the input is there, and only the answer is not.
    pub input: Option<Generation>,
    pub needs_answer: bool,
}

#[derive(Clone, Debug)]
pub struct Generation {
    pub generator: Source,
    pub args: Vec<String>,
    /// The file that it writes the input to, in place of stdout.
    pub file: Option<String>,
}

/// The time limit is the slowest run of these variants, times the factor, rounded up to a multiple
/// of the resolution.
#[derive(Clone, Debug)]
pub struct Derivation {
    pub solutions: Vec<String>,
    pub factor: f64,
    pub resolution: Duration,
}
