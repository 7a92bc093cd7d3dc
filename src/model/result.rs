//! What judging finds: for a case, a solution and a whole run.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::{Comparison, Entry, Verdict};

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// One end of a text that may be of any size.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    /// Of the whole text.
    pub size: u64,
}

impl Snippet {
    /// How much of a text's start is kept for display.
    pub const HEAD: usize = 8 << 10;

    pub fn extend_head(&mut self, more: &[u8]) {
        let room = Self::HEAD.saturating_sub(self.bytes.len());
        self.bytes.extend_from_slice(&more[..more.len().min(room)]);
        self.size += more.len() as u64;
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() as u64 >= self.size
    }
}

/// Both count from 1; a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn after(self, text: &[u8]) -> Self {
        let characters = |bytes: &[u8]| {
            let count = if bytes.is_ascii() {
                bytes.len()
            } else {
                bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
            };
            count as u64
        };
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count() as u64,
                column: 1 + characters(&text[last + 1..]),
            },
            None => Self { column: self.column + characters(text), ..self },
        }
    }
}

/// The part of a text around its first difference from another.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub bytes: Vec<u8>,
    /// Where `bytes` starts in the whole text.
    pub start: Position,
    /// The first byte that differs.
    pub focus: usize,
    /// The token, line or value that differs.
    pub span: Range<usize>,
    pub reaches_end: bool,
}

impl Excerpt {
    pub fn position(&self) -> Position {
        self.start.after(&self.bytes[..self.span.start])
    }

    pub fn is_whole(&self) -> bool {
        self.start == Position::START && self.reaches_end
    }
}

/// What a diff is drawn from.
#[derive(Clone, Debug)]
pub struct Difference {
    pub expected: Excerpt,
    pub actual: Excerpt,
    pub comparison: Comparison,
}

/// The first difference. The texts are escaped and cut; an empty one is the end of a line or text.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// In the solution's output.
    pub position: Position,
    pub expected: String,
    pub actual: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The last lines that a solution and an interactor said to each other.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    pub lines: VecDeque<(Speaker, Vec<u8>)>,
    /// How many came before.
    pub earlier: u64,
}

/// What a report can show of a case. Its size is bounded, whatever the case's.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Snippet,
    pub expected: Option<Snippet>,
    pub output: Snippet,
    /// Its end.
    pub stderr: Snippet,
    pub difference: Option<Difference>,
    pub dialogue: Option<Dialogue>,
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: String,
    pub hint: Option<String>,
    pub mismatch: Option<Mismatch>,
    pub evidence: Evidence,
}

impl CaseResult {
    pub fn new(name: &str, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            usage: Usage::default(),
            message: message.into(),
            hint: None,
            mismatch: None,
            evidence: Evidence::default(),
        }
    }
}

/// A solution's cases so far, added in natural order.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    verdicts: Vec<Verdict>,
    /// The most that any one case used.
    pub worst: Usage,
}

impl Tally {
    pub fn add(&mut self, case: &CaseResult) {
        self.verdicts.push(case.verdict);
        self.worst.cpu = self.worst.cpu.max(case.usage.cpu);
        self.worst.wall = self.worst.wall.max(case.usage.wall);
        self.worst.memory = self.worst.memory.max(case.usage.memory);
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&each| each == verdict).count()
    }

    pub fn judged(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.is_judged()).count()
    }

    fn verdict(&self) -> Verdict {
        let any = |verdict| self.verdicts.contains(&verdict).then_some(verdict);
        any(Verdict::Je)
            .or_else(|| self.verdicts.iter().copied().find(|verdict| verdict.is_failure()))
            .or_else(|| any(Verdict::Ac))
            .or_else(|| any(Verdict::Ran))
            .unwrap_or(Verdict::Skip)
    }
}

#[derive(Clone, Debug)]
pub struct SolutionResult {
    pub verdict: Verdict,
    /// Whether that was as expected.
    pub ok: bool,
    /// Why no case ran: the compiler's message, the reason to skip, or the judge's error.
    pub message: Option<String>,
    pub tally: Tally,
}

impl SolutionResult {
    pub fn from_cases(entry: &Entry, tally: Tally) -> Self {
        let verdict = tally.verdict();
        let ok = Self::is_expected(entry, verdict, &tally.verdicts);
        Self { verdict, ok, message: None, tally }
    }

    pub fn not_run(entry: &Entry, verdict: Verdict, message: String) -> Self {
        let ok = Self::is_expected(entry, verdict, &[verdict]);
        Self { verdict, ok, message: Some(message), tally: Tally::default() }
    }

    fn is_expected(entry: &Entry, verdict: Verdict, seen: &[Verdict]) -> bool {
        match verdict {
            Verdict::Je => false,
            Verdict::Ran | Verdict::Skip => true,
            // The case that is meant to fail may be one that was left out.
            Verdict::Ac => !entry.expectation.is_failure() || entry.partial,
            _ => seen.iter().any(|&each| entry.expectation.is_met_by(each)),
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
        *match result.verdict {
            Verdict::Je => &mut self.errors,
            Verdict::Ran | Verdict::Skip => &mut self.unjudged,
            _ if !result.ok => &mut self.failed,
            Verdict::Ac => &mut self.passed,
            _ => &mut self.failed_as_expected,
        } += 1;
    }

    pub fn judged_nothing(&self) -> bool {
        self.passed + self.failed_as_expected + self.failed + self.errors == 0
    }

    pub fn exit_code(&self) -> u8 {
        if self.errors > 0 || self.judged_nothing() { 2 } else { u8::from(self.failed > 0) }
    }
}
