//! The only caller of `judging`. It builds programs, runs cases side by side, runs a timeout again
//! alone, and gives results in order.

mod clock;
mod failing_test;
mod first_tests;
mod one_test;
mod ordered;
mod pypy;
mod schedule;
mod timeouts;
mod validity;
mod workers;

pub use crate::judging::{Programs, Response, TempCase, Trial};
pub use clock::Clock;
pub use failing_test::spec_with_tests;
pub use one_test::OneTest;
pub use ordered::{MOST_AHEAD, map_in_order};
pub use schedule::{FirstFailure, Schedule};
pub use validity::{check_input, suspect_input};
pub use workers::{Answer, Session};
