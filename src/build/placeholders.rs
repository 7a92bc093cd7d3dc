//! Fills in the `{names}` in a language's commands.

use std::ffi::{OsStr, OsString};
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Placeholders(Vec<(&'static str, OsString)>);

impl Placeholders {
    pub fn set(&mut self, name: &'static str, value: impl AsRef<OsStr>) {
        self.0.retain(|(known, _)| *known != name);
        self.0.push((name, value.as_ref().to_owned()));
    }

    pub fn set_output(&mut self, dir: &Path, file_name: &str) {
        self.set("dir", dir);
        self.set("binary", dir.join(file_name));
    }

    /// Works in one pass, so that braces in a file's name stay as they are.
    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            if let Some((name, rest)) = piece.split_once('}')
                && let Some((_, value)) = self.0.iter().find(|(known, _)| *known == name)
            {
                filled.push(value);
                filled.push(rest);
            } else {
                filled.push("{");
                filled.push(piece);
            }
        }
        filled
    }
}
