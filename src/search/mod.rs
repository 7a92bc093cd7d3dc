//! Looks for an input on which a solution fails, and makes that input small.
//!
//! A [`Search`] draws inputs from a *source* for as long as its [`Budget`] lasts, and has a
//! [`Tester`] put each to the solution. An *oracle* says whether what came of it is a failure. Any
//! source goes with any oracle. A failure is confirmed unless there are [`doubts`] about either.

mod answer_form;
mod budget;
mod corpus;
pub mod doubts;
mod drawn;
mod guided;
mod inputs;
pub mod oracles;
mod pacing;
mod reference;
mod searching;
mod shrink;
pub mod sizes;
pub mod sources;
mod suspicions;
mod tester;
mod warm;
mod written;

pub use budget::Budget;
pub use guided::{Guided, LargestInputs, ReferenceTooSlow};
pub use inputs::{GUESSED_BOUNDS, Inputs, NoValidInput, is_example, is_small, random_seed};
pub use reference::{Reference, drafts_in_words, find_reference, find_reference_or_draft, save};
pub use searching::{Search, Stats};
pub use shrink::{Effort, shrink};
pub use suspicions::Suspicions;
pub use tester::{Failure, LimitPolicy, Round, Tester};
pub use written::Written;
