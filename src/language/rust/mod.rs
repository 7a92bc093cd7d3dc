//! Rust.

pub mod bundle;
