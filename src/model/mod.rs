//! The values that every other module speaks in. Nothing here touches a file or a process.

mod event;
mod evidence;
mod expectation;
mod language;
mod preparation;
mod problem;
mod result;
mod rules;
mod site;
mod standing;
mod subtask;
pub mod units;
mod verdict;

pub use event::{Event, Reporter};
pub use evidence::{
    Dialogue, Difference, Evidence, Excerpt, FailingTest, Mismatch, Position, Snippet, Speaker,
};
pub use expectation::Expectation;
pub use language::{DIRECTIVE_LINES, HashTable, Language, Source};
pub use preparation::{Derivation, Generation, MissingCase, Preparation};
pub use problem::{Case, Entry, Origin, Problem, Protocol, Readiness, Role, Solution};
pub use result::{CaseResult, Cause, SolutionResult, Summary, Tally, Usage, Warning};
pub use rules::{Comparison, Limits, Mode, Order, Rules, Tolerance};
pub use site::Site;
pub use standing::{CaseStanding, Change, Objective, Standing};
pub use subtask::{Mark, PointScale, Score, Scoring, Subtask, SubtaskResult};
pub use verdict::Verdict;
