//! All that differs by language.

pub mod rust;
