//! Function-style solutions, as LeetCode's editor has them.
//!
//! At build time, a [`Dialect`] reads a source into an outline, `choice` picks from it the
//! [`Signature`] to call, and the language writes the program around the source. For each case,
//! `calls` checks the case against the signature, writes a request for that program's runtime, and
//! turns its reply into the answer. So no runtime knows how LeetCode writes a case.

mod calls;
pub mod case;
mod choice;
pub mod dialect;
mod json;
pub mod names;
pub mod nodes;
pub mod signature;
mod starter;

pub use calls::{BadCase, CallAnswer, Request, Returned, RuntimeRefusal};
pub use case::has_leetcodes_cases;
pub use choice::{SolutionStyle, Surroundings, find_signature};
pub use dialect::{Dialect, is_unedited_starter, without_supplied};
pub use signature::Signature;
pub use starter::starter_signature;
