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

    pub fn is_rust(&self) -> bool {
        self.name == "rust"
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub language: Arc<Language>,
}
