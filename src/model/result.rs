//! What judging finds: for a case, a solution and a whole run.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Entry, Evidence, Mark, Mismatch, Score, Standing, Trace, Verdict};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Usage {
    /// The larger of each.
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
        }
    }
}

/// What lies behind a verdict, where the judge acts on that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The solution or a helper ran out of time, which other work on the machine may have caused.
    Timeout,
    /// The same, and a search had no time left to run it again alone, or under PyPy.
    UnsettledTimeout,
    StackOverflow,
    /// It is SKIP because the solution need not run it, not because it could not.
    Spared,
    /// It is RAN because the case has no answer that the output could differ from.
    NoAnswer,
}

/// What PyPy had to do with a case that was too slow under CPython, or came after one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PyPy {
    Used,
    /// The site has it, and it could not be run here. So the TLE is unconfirmed.
    Untried,
}

/// Why a stored input may be to blame for a failure, and not the solution.
#[derive(Clone, Debug)]
pub struct SuspectInput {
    pub reason: String,
    /// What the spec leaves out, if the input was made from it.
    pub unmet: Vec<String>,
    /// The files to delete if the input is invalid. There are none for a sample.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: String,
    pub hint: Option<String>,
    pub mismatch: Option<Mismatch>,
    /// The points or the raw score that a checker gave.
    pub score: Option<f64>,
    pub cause: Option<Cause>,
    pub pypy: Option<PyPy>,
    /// The ruling of a drafted helper, which makes it RAN, or else an unconfirmed finding.
    pub drafts_verdict: Option<Verdict>,
    pub evidence: Evidence,
    pub trace: Option<Trace>,
    /// It is looked for only at a solution's first unexpected failure.
    pub suspect: Option<Box<SuspectInput>>,
}

/// A case's result without its evidence, which is small enough to keep for every case.
#[derive(Clone, Debug)]
pub struct CaseBrief {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: String,
    pub hint: Option<String>,
    pub mismatch: Option<Box<Mismatch>>,
    /// The number of the failing test, where the input has several.
    pub test: Option<usize>,
    pub score: Option<f64>,
    pub pypy: Option<PyPy>,
    pub drafts_verdict: Option<Verdict>,
    pub suspect: Option<Box<SuspectInput>>,
}

impl CaseResult {
    pub fn brief(&self) -> CaseBrief {
        CaseBrief {
            name: self.name.clone(),
            verdict: self.verdict,
            usage: self.usage,
            message: self.message.clone(),
            hint: self.hint.clone(),
            mismatch: self.mismatch.clone().map(Box::new),
            test: self.evidence.test.as_ref().map(|test| test.number),
            score: self.score,
            pypy: self.pypy,
            drafts_verdict: self.drafts_verdict,
            suspect: self.suspect.clone(),
        }
    }

    pub fn spared(name: &str, reason: &str) -> Self {
        Self { cause: Some(Cause::Spared), ..Self::new(name, Verdict::Skip, reason) }
    }

    /// Takes a draft's word for a failure, as a search does.
    pub fn believe_draft(&mut self) {
        self.verdict = self.drafts_verdict.filter(|it| it.is_failure()).unwrap_or(self.verdict);
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.cause, Some(Cause::Timeout | Cause::UnsettledTimeout))
    }

    /// Whether it wanted a ruling and got none, which keeps its solution from AC.
    fn is_open(&self) -> bool {
        !self.verdict.is_judged() && !matches!(self.cause, Some(Cause::Spared | Cause::NoAnswer))
    }

    pub fn new(name: &str, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            usage: Usage::default(),
            message: message.into(),
            hint: None,
            mismatch: None,
            score: None,
            cause: None,
            pypy: None,
            drafts_verdict: None,
            evidence: Evidence::default(),
            trace: None,
            suspect: None,
        }
    }
}

/// A solution's cases so far, added in natural order.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub cases: Vec<CaseBrief>,
    /// By the cases' names. Only a scored problem needs them.
    pub marks: HashMap<String, Mark>,
    /// The cases that are not judged, and whose output is not the expected one.
    pub differing: usize,
    /// The cases that wanted a ruling and got none.
    pub open: usize,
    /// The first case that a drafted helper holds against the solution.
    pub failed_by_draft: Option<Box<CaseResult>>,
    /// The most that any one case used.
    pub worst: Usage,
}

impl Tally {
    pub fn add(&mut self, entry: &Entry, case: &CaseResult) {
        self.cases.push(case.brief());
        self.differing += usize::from(case.verdict == Verdict::Ran && case.mismatch.is_some());
        self.open += usize::from(case.is_open());
        if case.drafts_verdict.is_some_and(|it| it.is_failure() && it != Verdict::Je) {
            self.failed_by_draft.get_or_insert_with(|| Box::new(case.clone()));
        }
        self.worst = self.worst.max(case.usage);
        if entry.problem().is_some_and(|problem| problem.is_scored()) {
            self.marks.insert(case.name.clone(), Mark { verdict: case.verdict, score: case.score });
        }
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.cases.iter().map(|case| case.verdict)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts().filter(|&each| each == verdict).count()
    }

    pub fn has(&self, pypy: PyPy) -> bool {
        self.cases.iter().any(|case| case.pypy == Some(pypy))
    }

    pub fn judged(&self) -> usize {
        self.verdicts().filter(|verdict| verdict.is_judged()).count()
    }

    /// JE if any case is; else the first failure; else the most that can be said.
    fn verdict(&self) -> Verdict {
        if self.count(Verdict::Je) > 0 {
            return Verdict::Je;
        }
        if let Some(failure) = self.verdicts().find(|verdict| verdict.is_failure()) {
            return failure;
        }
        match (self.count(Verdict::Ac), self.count(Verdict::Ran)) {
            (0, 0) => Verdict::Skip,
            (1.., _) if self.open == 0 => Verdict::Ac,
            _ => Verdict::Ran,
        }
    }
}

/// One thing that a compiler said of the user's own code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warning {
    pub path: PathBuf,
    pub line: u32,
    pub message: String,
    /// It is of a kind that is more often a bug than not, and in the solution itself.
    pub points_to_bug: bool,
}

#[derive(Clone, Debug)]
pub struct SolutionResult {
    pub verdict: Verdict,
    /// Whether the verdict was the expected one.
    pub ok: bool,
    /// Why no case ran: the compiler's message, the reason to skip, or the judge's error.
    pub message: Option<String>,
    pub tally: Tally,
    /// For a scored problem, once every case has had its turn.
    pub score: Option<Score>,
    pub standing: Option<Standing>,
    /// The most serious come first.
    pub warnings: Vec<Warning>,
}

impl SolutionResult {
    pub fn from_cases(entry: &Entry, tally: Tally) -> Self {
        let mut verdict = tally.verdict();
        let is_whole = tally.judged() > 0
            && verdict != Verdict::Je
            && tally.marks.len() == entry.cases().len();
        let scored = entry.problem().filter(|problem| problem.is_scored() && is_whole);
        let score = scored.map(|problem| Score::of(problem, &tally.marks));
        let mut subtasks = score.iter().flat_map(|score| &score.subtasks);
        if verdict == Verdict::Ac && subtasks.any(|subtask| subtask.verdict == Verdict::Ran) {
            verdict = Verdict::Ran;
        }
        let ok = match &score {
            _ if !entry.expectation.is_about_points() || verdict == Verdict::Ran => {
                Self::is_expected(entry, verdict, tally.verdicts())
            }
            Some(score) if !entry.partial => entry.expectation.is_met_by_score(score),
            // Some of the cases say nothing of the total.
            _ => verdict != Verdict::Je,
        };
        Self { verdict, ok, message: None, tally, score, standing: None, warnings: Vec::new() }
    }

    pub fn not_run(entry: &Entry, verdict: Verdict, message: &str) -> Self {
        let ok = Self::is_expected(entry, verdict, [verdict].into_iter());
        Self {
            verdict,
            ok,
            message: Some(message.to_owned()),
            tally: Tally::default(),
            score: None,
            standing: None,
            warnings: Vec::new(),
        }
    }

    fn is_expected(
        entry: &Entry,
        verdict: Verdict,
        mut seen: impl Iterator<Item = Verdict>,
    ) -> bool {
        match verdict {
            Verdict::Je => false,
            Verdict::Ran | Verdict::Skip => true,
            // The case that is meant to fail may be one that was left out.
            Verdict::Ac => !entry.expectation.is_failure() || entry.partial,
            _ => seen.any(|each| entry.expectation.is_met_by(each)),
        }
    }
}

/// How a run's solutions ended; each counts once.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub passed: usize,
    pub failed_as_expected: usize,
    pub failed: usize,
    pub errors: usize,
    pub unjudged: usize,
    pub cases: usize,
    pub elapsed: Duration,
}

impl Summary {
    pub fn add(&mut self, result: &SolutionResult) {
        self.cases += result.tally.judged();
        let count = match result.verdict {
            Verdict::Je => &mut self.errors,
            Verdict::Ran | Verdict::Skip => &mut self.unjudged,
            _ if !result.ok => &mut self.failed,
            Verdict::Ac => &mut self.passed,
            _ => &mut self.failed_as_expected,
        };
        *count += 1;
    }

    pub fn judged_nothing(&self) -> bool {
        self.cases + self.failed_as_expected + self.failed + self.errors == 0
    }

    pub fn status(&self) -> CommandStatus {
        if self.errors > 0 || self.judged_nothing() {
            CommandStatus::Error
        } else if self.failed > 0 {
            CommandStatus::SolutionFailed
        } else {
            CommandStatus::Success
        }
    }
}

/// What a command's exit code says. A worse end is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CommandStatus {
    Success,
    /// A solution, or an input, was not as expected.
    SolutionFailed,
    /// Bad usage, bad settings, a judge error, or nothing to judge.
    Error,
    /// For a command that passes on another program's code.
    Code(u8),
}

impl CommandStatus {
    /// For a solution that is meant to pass.
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Je => Self::Error,
            _ if verdict.is_failure() => Self::SolutionFailed,
            _ => Self::Success,
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::SolutionFailed => 1,
            Self::Error => 2,
            Self::Code(code) => code,
        }
    }
}
