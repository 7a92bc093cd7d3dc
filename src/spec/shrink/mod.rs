//! Makes a failing input as small as it goes.
//!
//! The shrinker edits the input's values, not the random draws behind them. So it also shrinks
//! what a generator program made, keeps a graph's shape, and copes with millions of values.

mod edit;
mod passes;
mod refit;
mod shrinker;

pub use shrinker::{CandidateResult, Shrinker};
