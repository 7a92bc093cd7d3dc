//! An input's text as values, with every constraint checked on the way.

mod list_rules;
mod lists;
mod reader;
mod scanner;

pub use reader::read;
