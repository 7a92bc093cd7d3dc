//! The `# unmet:` lines, in which a spec says what it leaves out or only guesses.

use std::fmt;

use crate::text::words::list;

/// What starts such a line.
pub const UNMET: &str = "# unmet:";
/// What ends one where bounds come from the samples and not from the statement.
const GUESSED: &str = " are guessed from the samples";
const ALL_BOUNDS: &str = "bounds";

#[derive(Clone, Copy, PartialEq)]
pub enum Guessed {
    Nothing,
    SomeBounds,
    AllBounds,
}

/// One such line. It is shown as a spec has it.
pub struct Unmet {
    pub text: String,
    pub guessed: Guessed,
}

impl Unmet {
    pub fn constraint(text: String) -> Self {
        Self { text, guessed: Guessed::Nothing }
    }

    pub fn all_bounds_guessed() -> Self {
        Self { text: format!("{ALL_BOUNDS}{GUESSED}"), guessed: Guessed::AllBounds }
    }

    pub fn bounds_guessed(names: &[String]) -> Self {
        let text = format!("the bounds of {}{GUESSED}", list(names, 8));
        Self { text, guessed: Guessed::SomeBounds }
    }

    /// A stored spec keeps the cause only in the line's words.
    pub fn from_line(line: &str) -> Option<Self> {
        let text = line.trim().strip_prefix(UNMET)?.trim();
        let guessed = match text.strip_suffix(GUESSED) {
            None => Guessed::Nothing,
            Some(ALL_BOUNDS) => Guessed::AllBounds,
            Some(_) => Guessed::SomeBounds,
        };
        Some(Self { text: text.to_owned(), guessed })
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{UNMET} {}", self.text)
    }
}
