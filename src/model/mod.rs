//! The values that every other module speaks in. Nothing here touches a file or a process.

mod evidence;
mod language;
mod problem;
mod result;
mod rules;
mod score;
mod solution;
mod trace;
pub mod units;
mod verdict;

pub use evidence::{
    Dialogue, Difference, Evidence, Excerpt, FailingTest, Mismatch, Position, Snippet, Speaker,
};
pub use language::{DIRECTIVE_LINES, HashTable, Language, Source};
pub use problem::{
    Case, Derivation, Generation, MissingCase, Objective, PointScale, Problem, Protocol, Role,
    Scoring, Status, Subtask,
};
pub use result::{
    CaseBrief, CaseResult, Cause, CommandStatus, PyPy, SolutionResult, Summary, SuspectInput,
    Tally, Usage, Warning,
};
pub use rules::{Comparison, Limits, Mode, Order, Rules, Tolerance};
pub use score::{CaseStanding, Change, Mark, Score, Standing, SubtaskResult};
pub use solution::{Entry, Expectation, Origin, Readiness, Solution};
pub use trace::{Footprint, Probe, Trace};
pub use verdict::Verdict;
