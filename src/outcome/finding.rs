//! A failure that `stress` or `check` has found, and what a stress run comes to.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::doubt::Doubt;
use super::json::{self, joined, milliseconds};
use crate::files;
use crate::model::{Case, CaseResult, Solution, Verdict, Warning};

pub struct Finding {
    pub kind: FindingKind,
    /// It has the name of the case that holds the input, if one does.
    pub result: CaseResult,
    /// `None` where no search was needed to find it.
    pub input: Option<FoundInput>,
    /// With none, it is confirmed.
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FindingKind {
    /// The solution crashes, breaks a limit, or is wrong by the problem's own rules.
    Fails,
    DiffersFromVariant,
    /// It is wrong if the drafted brute force's answer is right.
    DiffersFromDraft,
    DiffersFromTestsAlone,
    DiffersFromCheckedBuild,
    DiffersFromFreshProcess,
    /// An `int` or a `long` of the JVM's overflows, and that bears on the output.
    Overflows,
    /// The samples and the statement seem to rule its output out.
    ImpossibleOutput,
    /// Its source has a modulus that is not the statement's.
    HasOtherModulus,
    /// It takes `rand()` modulo more than that can give on the site.
    ReliesOnRand,
    /// Its global arrays are over the memory limit, on a site that may count them all.
    HasHugeArrays,
    ReferenceCrashes,
    /// The checker or the interactor fails.
    HelperFails,
}

pub struct FoundInput {
    pub text: Vec<u8>,
    /// What a trusted reference printed for it, or the draft that it differs from.
    pub answer: Option<Vec<u8>>,
    /// A short Python program that prints it.
    pub script: Option<String>,
    /// Its size in bytes before shrinking.
    pub first_size: usize,
    /// Shrinking was cut short, so a smaller input may fail too.
    pub ran_out_of_time: bool,
    pub saved: Saved,
}

pub enum Saved {
    /// As a rule, because the solution is not at fault.
    No,
    New(PathBuf),
    /// As the problem's last unconfirmed finding, which is no case.
    Apart(PathBuf),
    /// The problem has this very case.
    Already(Box<Case>),
    /// A folder that cannot be written to must not cost the user the finding. With the error.
    Failed(String),
}

impl FindingKind {
    pub fn is_solutions_fault(self) -> bool {
        !matches!(self, Self::ReferenceCrashes | Self::HelperFails)
    }

    /// Whether the expected output is that of another solution, which is not trusted.
    pub fn is_against_another(self) -> bool {
        matches!(self, Self::DiffersFromVariant | Self::DiffersFromDraft)
    }
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        if self.kind.is_solutions_fault() { self.result.verdict } else { Verdict::Je }
    }

    pub fn is_confirmed(&self) -> bool {
        self.doubts.is_empty()
    }

    /// Like "unconfirmed, as this input may be invalid".
    pub fn doubts_in_words(&self) -> Option<String> {
        let reasons: Vec<_> = self.doubts.iter().map(Doubt::reason).collect();
        (!self.is_confirmed()).then(|| format!("unconfirmed, as {}", reasons.join(" and ")))
    }

    /// The constraints that its input may break, as the spec leaves them out.
    pub fn unmet(&self) -> &[String] {
        let of_new_input = self.doubts.iter().find_map(|doubt| match doubt {
            Doubt::IncompleteSpec(unmet) => Some(unmet),
            _ => None,
        });
        let of_case = self.result.suspect.as_ref().map(|suspect| &suspect.unmet);
        of_new_input.or(of_case).map_or(&[], Vec::as_slice)
    }

    /// Whether `judge test` shows the failure again on the saved case.
    pub fn fails_as_case(&self) -> bool {
        let has_answer = self.input.as_ref().is_some_and(|input| input.answer.is_some());
        self.kind == FindingKind::Fails || (self.kind.is_against_another() && has_answer)
    }

    pub fn rests_on_draft(&self) -> bool {
        self.doubts.contains(&Doubt::Draft)
    }

    /// Whether the drafted brute force is all that speaks against the solution.
    pub fn differs_from_draft(&self) -> bool {
        self.kind == FindingKind::DiffersFromDraft && self.result.drafts_verdict.is_none()
    }

    pub fn saved(&self) -> &Saved {
        self.input.as_ref().map_or(&Saved::No, |input| &input.saved)
    }

    /// The fields that `stress` and a step of `check` share. Paths start at `root`.
    pub(super) fn json(finding: Option<&Self>, root: &Path) -> Value {
        let (saved, kept) = match finding.map(Self::saved) {
            Some(Saved::New(path)) => (Some(path), None),
            Some(Saved::Already(case)) => (Some(&case.input), None),
            Some(Saved::Apart(path)) => (None, Some(path)),
            Some(Saved::No | Saved::Failed(_)) | None => (None, None),
        };
        json!({
            "case": finding.map(|finding| json::case_with_evidence(&finding.result)),
            "confirmed": finding.map(Self::is_confirmed),
            "doubts": finding.map(|finding| finding.doubts.iter().map(Doubt::json).collect::<Value>()),
            "saved": saved.map(|path| files::name_below(path, root)),
            "new_case": finding.map(|finding| matches!(finding.saved(), Saved::New(_))),
            "kept": kept.map(|path| files::name_below(path, root)),
        })
    }
}

pub struct Stressed {
    pub solution: Solution,
    pub reference: Option<Solution>,
    /// The drafts that the outputs were held against, in words.
    pub drafts: Option<String>,
    /// The problem's folder, if neither the solution's place nor a flag tells it.
    pub unnamed_cases_dir: Option<PathBuf>,
    pub seed: u64,
    /// Whether more than the solution's limits and its exit code were judged.
    pub judged_output: bool,
    /// Whether the inputs stayed within bounds that only the samples suggest.
    pub are_bounds_guessed: bool,
    pub has_checker: bool,
    /// The compiler's, about the solution.
    pub warnings: Vec<Warning>,
    /// The number of inputs up to and with the one that failed.
    pub runs: u64,
    /// How many of those the validator rejected.
    pub rejected: u64,
    /// The time of the search, without the shrinking.
    pub elapsed: Duration,
    /// Whether those were all the inputs that the spec allows.
    pub is_exhaustive: bool,
    /// Whether a run was still going when the time ran out.
    pub has_cut_a_run: bool,
    pub finding: Option<Finding>,
    /// The constraints that the spec leaves out.
    pub unmet: Vec<String>,
    /// What the search could not do.
    pub notes: Vec<String>,
    /// What went wrong, where that was not the solution.
    pub error: Option<String>,
    /// The folder that paths in JSON start from.
    pub root: PathBuf,
}

impl Stressed {
    pub fn verdict(&self) -> Verdict {
        let rests_on_a_guess = self.are_bounds_guessed || self.drafts.is_some();
        let is_whole = self.judged_output && !rests_on_a_guess && !self.has_cut_a_run;
        let clean = if is_whole { Verdict::Ac } else { Verdict::Ran };
        self.finding.as_ref().map_or(clean, Finding::verdict)
    }

    pub(super) fn json(&self) -> Value {
        let finding = self.finding.as_ref();
        let input = finding.and_then(|finding| finding.input.as_ref());
        let fields = json!({
            "reference": self.reference.as_ref().map(|reference| &reference.variant),
            "runs": self.runs,
            "seed": self.seed,
            "verdict": self.verdict().code(),
            "input": input.map(|input| String::from_utf8_lossy(&input.text)),
            "generator": input.map(|input| &input.script),
            "exhaustive": self.is_exhaustive,
            "error": self.error,
            "unmet": self.unmet,
            "rejected": self.rejected,
            "notes": self.notes,
            "elapsed_ms": milliseconds(self.elapsed),
        });
        joined(json::names(&self.solution), joined(fields, Finding::json(finding, &self.root)))
    }
}
