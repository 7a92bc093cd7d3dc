//! Evaluates `cfg` conditions as far as they are the same on every judge.

use super::source::SourceFile;

#[derive(Clone, Default)]
pub struct Conditions {
    /// `None` for the user's own code, whose features are left to the compiler.
    pub features: Option<Vec<String>>,
}

impl Conditions {
    /// For `feature = "…"` at a token.
    pub fn feature(&self, file: &SourceFile, at: usize) -> Option<bool> {
        let features = self.features.as_ref().filter(|_| file.starts(at, &["feature", "="]))?;
        Some(features.iter().any(|feature| feature == file.word(at + 2).trim_matches('"')))
    }

    /// The condition that starts at a token. `None` leaves it to the compiler.
    pub fn evaluate(&self, file: &SourceFile, at: usize) -> Option<bool> {
        let mut parts = Vec::new();
        let (mut next, end) = (at + 2, file.closer(at + 1).unwrap_or(0));
        while next < end {
            if matches!(file.word(next - 1), "(" | ",") {
                parts.push(self.evaluate(file, next));
            }
            next = file.closer(next).unwrap_or(next) + 1;
        }
        let decided_by = |deciding| {
            if parts.contains(&Some(deciding)) {
                Some(deciding)
            } else {
                (!parts.contains(&None)).then_some(!deciding)
            }
        };
        match file.word(at) {
            "all" => decided_by(false),
            "any" => decided_by(true),
            "not" => parts.first().copied()?.map(|holds| !holds),
            "test" => Some(false),
            "doc" | "doctest" | "docsrs" if self.features.is_some() => Some(false),
            _ => self.feature(file, at),
        }
    }

    /// Whether the attributes that start at a token switch their item off, or make it a test.
    pub fn exclude(&self, file: &SourceFile, mut at: usize) -> bool {
        loop {
            let open = at + if file.word(at + 1) == "!" { 2 } else { 1 };
            match file.closer(open).filter(|_| file.word(at) == "#") {
                Some(_) if file.starts(open, &["[", "test", "]"]) => return true,
                Some(_)
                    if file.starts(open, &["[", "cfg", "("])
                        && self.evaluate(file, open + 3) == Some(false) =>
                {
                    return true;
                }
                Some(closer) => at = closer + 1,
                None if file.word(at).starts_with('/') => at += 1,
                None => return false,
            }
        }
    }
}
