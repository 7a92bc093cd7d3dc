//! What the commands find that work on problems and their inputs, and judge no solution.

use std::fmt;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::files::{name_below, shown};
use crate::model::Problem;
use crate::spec::Violation;

pub struct Imported {
    /// The problem as it now is in the workspace.
    pub problem: Problem,
    pub is_new: bool,
    pub new_cases: usize,
    pub new_solutions: Vec<PathBuf>,
    /// Whether anything at all was added.
    pub has_changed: bool,
    /// Those of the new cases that were cut out of a statement.
    pub samples: Vec<ImportedSample>,
    /// The input.spec that was inferred for it.
    pub new_spec: Option<String>,
    pub rules: Vec<ImportedRule>,
    pub notes: Vec<String>,
    /// Its place among the problems that came together, from 1.
    pub position: usize,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

/// A rule that a statement gave.
#[derive(Clone)]
pub struct ImportedRule {
    /// Like `tolerance = 1e-6`.
    pub setting: String,
    pub sentence: String,
}

impl fmt::Display for ImportedRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, as it says: {}", self.setting, self.sentence)
    }
}

pub struct ImportedSample {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// Why its text may be cut wrongly.
    pub doubt: Option<String>,
}

impl Imported {
    pub fn json(&self) -> Value {
        let new_solutions = self.new_solutions.iter().map(|path| name_below(path, &self.root));
        let rules = self.rules.iter().map(ImportedRule::to_string);
        let guessed = self.samples.iter().filter(|sample| sample.doubt.is_some());
        json!({
            "problem": self.problem.name,
            "title": self.problem.title,
            "new": self.is_new,
            "cases": self.problem.cases.len(),
            "new_cases": self.new_cases,
            "new_solutions": new_solutions.collect::<Value>(),
            "guessed": guessed.map(|sample| sample.name.as_str()).collect::<Value>(),
            "spec": self.new_spec,
            "notes": rules.chain(self.notes.clone()).collect::<Value>(),
            "position": self.position,
        })
    }
}

pub struct Validated {
    pub problem: String,
    /// How many inputs were checked. A transcript is none.
    pub checked: usize,
    pub invalid: Vec<InvalidInput>,
    /// Those that only a guessed spec rejects.
    pub unsure: Vec<InvalidInput>,
}

/// A stored input that the spec or the validator rejects.
pub struct InvalidInput {
    pub case: String,
    pub path: PathBuf,
    pub complaint: Complaint,
}

pub enum Complaint {
    OfSpec(Violation),
    /// Of a spec that is guessed from the samples, and so is likelier to be wrong than the input.
    OfGuessedSpec(Violation),
    OfValidator(String),
    OfDraftedValidator(String),
}

impl InvalidInput {
    /// What stands against it where that is a guess, in words that can follow "1 of 2 inputs".
    pub fn guess_in_words(&self) -> &'static str {
        match self.complaint {
            Complaint::OfDraftedValidator(_) => "rejected by the drafted validator",
            _ => "outside input.spec, whose bounds are only guessed",
        }
    }

    pub fn is_certain(&self) -> bool {
        !matches!(self.complaint, Complaint::OfGuessedSpec(_) | Complaint::OfDraftedValidator(_))
    }
}

impl Validated {
    pub fn json(&self) -> Value {
        let invalid = |InvalidInput { case, complaint, .. }: &InvalidInput| match complaint {
            Complaint::OfValidator(message) | Complaint::OfDraftedValidator(message) => {
                json!({"case": case, "message": message})
            }
            Complaint::OfSpec(violation) | Complaint::OfGuessedSpec(violation) => {
                let Violation { line, message, constraint, .. } = violation;
                json!({"case": case, "line": line, "message": message, "constraint": constraint})
            }
        };
        let [invalid, unsure] = [&self.invalid, &self.unsure]
            .map(|inputs| inputs.iter().map(invalid).collect::<Value>());
        json!({"problem": self.problem, "inputs": self.checked, "invalid": invalid, "unsure": unsure})
    }
}

impl fmt::Display for InvalidInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = shown(&self.path);
        match &self.complaint {
            Complaint::OfValidator(message) | Complaint::OfDraftedValidator(message) => {
                write!(f, "{file}: {}", message.replace('\n', "\n    "))
            }
            Complaint::OfSpec(violation) | Complaint::OfGuessedSpec(violation) => {
                let Violation { line, message, constraint, spec_line } = violation;
                write!(f, "{file}:{line}: {message}\n    input.spec:{spec_line}  {constraint}")
            }
        }
    }
}

pub struct Generated {
    pub problem: String,
    pub seed: u64,
    /// The inputs that were neither saved nor sent as events.
    pub inputs: Vec<Vec<u8>>,
    pub saved: Vec<PathBuf>,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

impl Generated {
    pub(super) fn json(&self) -> Value {
        let mut document = json!({"problem": self.problem, "seed": self.seed});
        if self.saved.is_empty() {
            document["inputs"] =
                self.inputs.iter().map(|text| String::from_utf8_lossy(text)).collect();
        } else {
            document["saved"] =
                self.saved.iter().map(|path| name_below(path, &self.root)).collect();
        }
        document
    }
}

pub struct Inferred {
    pub problem: String,
    pub spec: Option<String>,
    /// The constraints that it leaves out.
    pub unmet: Vec<String>,
    pub saved: Option<PathBuf>,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

impl Inferred {
    pub(super) fn json(&self) -> Value {
        let relative = |path: &Path| name_below(path, &self.root);
        json!({
            "problem": self.problem,
            "spec": self.spec,
            "unmet": self.unmet,
            "saved": self.saved.as_deref().map(relative),
        })
    }
}
