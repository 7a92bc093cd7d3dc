//! How the programs of one language are built and run.

use std::path::PathBuf;
use std::sync::Arc;

/// A row of the language table. Commands are lists of words that may hold `{placeholders}`.
#[derive(Clone, Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// Empty where there is nothing to compile.
    pub compile: Vec<String>,
    /// Takes the place of `compile` under `--debug`, unless empty.
    pub debug_compile: Vec<String>,
    /// Never empty.
    pub run: Vec<String>,
    /// Compile a lone copy of the source under this name, as an online judge would.
    pub copy_as: Option<String>,
    pub time_factor: f64,
}

impl Language {
    pub const PLACEHOLDERS: [&str; 9] = [
        "source",
        "binary",
        "dir",
        "deps",
        "class",
        "main_class",
        "memory_mb",
        "stack_mb",
        "stack_kb",
    ];

    /// One that has no commands yet.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), time_factor: 1.0, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub language: Arc<Language>,
}
