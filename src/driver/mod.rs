//! Function-style solutions, as LeetCode's editor has them.
//!
//! At build time, a [`Dialect`] reads a source into an `outline`, `choice` picks from it the
//! [`Signature`] to call, and the dialect writes the program around the source. For each case,
//! `calls` checks the case against the signature, writes a request for that program's runtime, and
//! turns its reply into the answer. So only `dialects` knows a language's syntax, and no runtime
//! knows how LeetCode writes a case.

mod calls;
mod case;
mod choice;
pub mod dialects;
mod editor;
mod example;
mod json;
mod names;
mod nodes;
mod signature;
mod site_only;
mod starter;
mod types;

pub use calls::{Answer, BadCase, CallAnswer, Refusal, Request};
pub use choice::{Finding, Surroundings, find_signature};
pub use dialects::Dialect;
pub use editor::{is_unedited_starter, without_supplied};
pub use example::has_leetcodes_cases;
pub use signature::Signature;
pub use starter::starter_signature;
