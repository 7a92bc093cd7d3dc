//! What a language's runtime says of a crash.

use crate::text::escape;

const LONGEST_HEADLINE: usize = 300;

pub struct Diagnosis {
    /// The one line that says what went wrong and where. It may be empty for a full stack or heap.
    pub headline: String,
    pub cause: CrashCause,
    /// The mend, where this language has its own.
    pub hint: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CrashCause {
    StackOverflow,
    OutOfMemory,
    Other,
}

impl Diagnosis {
    pub fn new(cause: CrashCause, headline: &str) -> Self {
        Self { headline: escape::clip(headline.trim_end(), LONGEST_HEADLINE), cause, hint: None }
    }

    pub fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

/// A program's stderr, as trimmed lines that are not empty.
pub struct Stderr<'a> {
    pub lines: Vec<&'a str>,
}

impl<'a> Stderr<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines().map(str::trim).filter(|line| !line.is_empty()).collect() }
    }

    pub fn says(&self, words: &str) -> bool {
        self.lines.iter().any(|line| line.contains(words))
    }

    /// The rest of the first line that starts with `opening`, and the lines after that one.
    pub fn after(&self, opening: &str) -> Option<(&'a str, &[&'a str])> {
        let at = self.lines.iter().position(|line| line.starts_with(opening))?;
        Some((&self.lines[at][opening.len()..], &self.lines[at + 1..]))
    }

    /// Like [`Self::after`], for words that may follow a debug print with no newline.
    pub fn after_words(&self, words: &str) -> Option<(&'a str, &[&'a str])> {
        let at = self.lines.iter().position(|line| line.contains(words))?;
        Some((self.lines[at].split_once(words)?.1, &self.lines[at + 1..]))
    }

    /// The cause, by the words with which a runtime says that its stack or its heap is full.
    pub fn cause(&self, stack_is_full: &str, heap_is_full: &str) -> CrashCause {
        if self.says(stack_is_full) {
            CrashCause::StackOverflow
        } else if self.says(heap_is_full) {
            CrashCause::OutOfMemory
        } else {
            CrashCause::Other
        }
    }
}
