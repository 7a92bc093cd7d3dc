//! The runner's end-to-end tests: the built binary, on real programs and files.

#[path = "../common/mod.rs"]
mod common;
mod fixtures;

mod answers;
mod bad_input;
mod building;
mod bundling;
mod cargo_test;
mod checkers;
mod comparing;
mod interacting;
mod layouts;
mod leetcode;
mod planted_bugs;
mod running;
mod showing;
mod specs;
mod stray_processes;
mod stressing;
mod targets;
mod tour_checker;
