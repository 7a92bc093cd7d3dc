//! A built program, and the placeholders of the language table.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;
use crate::model::units::{GB, KB, MB};
use crate::model::{Comparison, Limits, Mode, Tolerance};
use crate::process::Command;

#[derive(Clone, Debug)]
pub struct Program {
    pub(super) words: Vec<String>,
    pub(super) places: Places,
    /// Its first word is the program's path; the others come from `words`.
    pub(super) base: Command,
    pub(super) time_factor: f64,
    pub(super) memory_factor: u64,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// A method behind a driver, which prints its answer as JSON.
    LeetCode {
        answers_in_floats: bool,
    },
}

/// What LeetCode allows.
const LEETCODE_TOLERANCE: f64 = 1e-5;

impl Program {
    /// The words of `--command`, which are taken as they are and run in the current folder.
    pub fn from_words(words: &[String]) -> Result<Self> {
        let (name, args) = words
            .split_first()
            .context("--command is empty; give a program, like --command \"python3 a.py\"")?;
        let path = files::find_program(name).with_context(|| {
            format!("cannot find the program `{name}` to run; check its spelling, and that it is executable")
        })?;
        let base = Command {
            words: vec![path.into()],
            env: Vec::new(),
            dir: Some(files::current_dir().to_owned()),
        };
        Ok(Self {
            words: Vec::new(),
            places: Places::default(),
            base: base.with_args(args),
            time_factor: 1.0,
            memory_factor: 1,
            style: Style::Plain,
        })
    }

    /// The problem's limits as they hold for this program's language and profile.
    pub fn limits(&self, limits: &Limits) -> Limits {
        Limits {
            time: limits.time.mul_f64(self.time_factor),
            memory: limits.memory * self.memory_factor,
            ..*limits
        }
    }

    /// The problem's comparison, with this program's defaults where that leaves the choice open.
    pub fn comparison<'a>(&self, comparison: &'a Comparison) -> Cow<'a, Comparison> {
        match self.style {
            Style::LeetCode { answers_in_floats }
                if comparison.chosen.is_none_or(|mode| mode == Mode::Json) =>
            {
                Cow::Owned(Comparison {
                    chosen: Some(Mode::Json),
                    tolerance: comparison
                        .tolerance
                        .or(answers_in_floats.then(|| Tolerance::both(LEETCODE_TOLERANCE))),
                    ..comparison.clone()
                })
            }
            _ => Cow::Borrowed(comparison),
        }
    }

    /// A virtual machine is told the memory limit, to size its heap and stack by.
    pub fn command(&self, memory: u64, stack: u64) -> Command {
        if self.words.is_empty() {
            return self.base.clone();
        }
        // The JVM refuses a larger stack, and Node.js needs some room beyond the one it is told of.
        let stack = stack.min(GB);
        let mut places = self.places.clone();
        places.set("memory_mb", (memory / MB).to_string());
        places.set("stack_mb", (stack / MB).to_string());
        places.set("stack_kb", ((stack - stack / 16) / KB).to_string());
        self.base.clone().with_args(self.words.iter().map(|word| places.fill(word)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Places(Vec<(&'static str, OsString)>);

impl Places {
    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) {
        self.0.push((name, value.as_ref().to_owned()));
    }

    pub fn with_output(&self, dir: &Path) -> Self {
        let mut places = self.clone();
        places.set("dir", dir);
        places.set("binary", dir.join("main"));
        places
    }

    /// One pass, so that braces in a file's name stay as they are.
    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| {
                Some((self.0.iter().rfind(|(known, _)| *known == name)?, rest))
            });
            let (value, rest) =
                known.map_or((OsStr::new("{"), piece), |((_, value), rest)| (value, rest));
            filled.extend([value, OsStr::new(rest)]);
        }
        filled
    }
}
