//! The edits that let code mean the same once its crate has become a module.

use std::ops::Range;

use super::source::{INCLUDES, Kind as TokenKind, SourceFile};
use super::units::{Crate, Kind, Link, Program, Unit};
use crate::files::shown;

/// A range of text and what takes its place.
pub type Edit = (Range<usize>, String);

/// An exported macro lands in the bundle's root, where the solution may import it by its old name.
pub fn exported_name(krate: &Crate, name: &str) -> String {
    format!("__{}_{name}", krate.name)
}

pub struct Rewriter<'a> {
    program: &'a Program,
    unit: &'a Unit,
    krate: &'a Crate,
    file: &'a SourceFile,
    /// Up to which token the text is a `cfg` condition.
    condition_end: usize,
}

impl<'a> Rewriter<'a> {
    pub fn new(program: &'a Program, unit: &'a Unit) -> Self {
        Self {
            program,
            unit,
            krate: &program.crates[unit.krate],
            file: &program.files[unit.file],
            condition_end: 0,
        }
    }

    /// For a part of the unit's own text, in order. The error says what cannot be inlined.
    pub fn edits(&mut self, range: &Range<usize>) -> Result<Vec<Edit>, String> {
        let mut edits: Vec<Edit> = Vec::new();
        for at in self.file.within(range) {
            if edits.last().is_none_or(|(done, _)| done.end <= self.file.tokens[at].range.start) {
                let edit =
                    if self.unit.krate > 0 { self.in_library(at) } else { self.in_solution(at) };
                edits.extend(edit.map_or_else(|| self.in_any_crate(at), |edit| Ok(Some(edit)))?);
            }
        }
        Ok(edits)
    }

    fn before(&self, at: usize, text: String) -> Option<Edit> {
        let start = self.file.tokens[at].range.start;
        Some((start..start, text))
    }

    /// An attribute's range, and the token of its name.
    fn attribute(&self, at: usize) -> Option<(Range<usize>, usize)> {
        let open = at + if self.file.word(at + 1) == "!" { 2 } else { 1 };
        let closer = self
            .file
            .closer(open)
            .filter(|_| self.file.word(at) == "#" && self.file.word(open) == "[")?;
        Some((self.file.through(at, closer), open + 1))
    }

    fn is_crate_root(&self) -> bool {
        self.unit.parent.is_none()
    }

    fn in_solution(&self, at: usize) -> Option<Edit> {
        // LeetCode puts code of its own first, and nothing may come before an inner attribute.
        if !(self.program.for_leetcode && self.is_crate_root()) {
            return None;
        }
        let start = self.file.tokens[at].range.start;
        match self.attribute(at) {
            Some((range, _)) => Some((range, String::new())),
            None => (self.file.tokens[at].kind == TokenKind::DocComment)
                .then(|| (start + 1..start + 3, self.file.word(at)[1..2].to_owned())),
        }
    }

    fn in_library(&mut self, at: usize) -> Option<Edit> {
        let (file, word) = (self.file, self.file.word(at));
        let replaced = |text: String| Some((file.tokens[at].range.clone(), text));
        if file.tokens[at].kind == TokenKind::DocComment {
            return replaced(String::new());
        }
        if let Some((range, name)) = self.attribute(at) {
            let holds = || self.krate.conditions.evaluate(file, name + 2);
            let is_idle = match file.word(name) {
                _ if file.text[range.clone()].contains('$') && file.word(name) != "doc" => false,
                "doc" => !file.within(&range).any(|inner| file.word(inner) == "$"),
                "cfg" => holds() == Some(true),
                "cfg_attr" if holds() == Some(false) => true,
                "macro_export" => return Some((range, "#[macro_export]".to_owned())),
                other => self.is_crate_root() && other != "allow",
            };
            return is_idle.then(|| (range, String::new()));
        }
        if word == "cfg" || word == "cfg_attr" {
            self.condition_end =
                file.closer(at + 1).or(file.closer(at + 2)).unwrap_or(0).max(self.condition_end);
        }
        if let Some(is_on) =
            self.krate.conditions.feature(file, at).filter(|_| at < self.condition_end)
        {
            return Some((
                file.through(at, at + 2),
                if is_on { "all()" } else { "any()" }.to_owned(),
            ));
        }
        let own_root = format!("crate::{}", self.krate.name);
        match word {
            "crate"
                if file.follows(at, &["extern"])
                    || (file.follows(at, &["pub", "("]) && file.word(at + 1) == ")") =>
            {
                None
            }
            "crate" => replaced(own_root),
            _ if file.follows(at, &["macro_rules", "!"]) && self.krate.exported.contains(word) => {
                replaced(exported_name(self.krate, word))
            }
            // In the 2015 edition, an import starts at the crate's root.
            "std" | "core" | "self" | "super" => None,
            _ if self.krate.is_edition_2015
                && file.is_word(at)
                && file.follows(at, &["use"])
                && !self.krate.links.contains_key(word) =>
            {
                self.before(at, own_root + "::")
            }
            _ => None,
        }
    }

    fn in_any_crate(&self, at: usize) -> Result<Option<Edit>, String> {
        let (file, word) = (self.file, self.file.word(at));
        if let Some((range, name)) = self.attribute(at) {
            return Ok((file.word(name) == "path"
                && !self.unit.children.is_empty()
                && matches!(self.unit.kind, Kind::Module(_)))
            .then(|| (range, String::new())));
        }
        if !file.is_word(at)
            || file.follows(at, &["$"])
            || (file.follows(at, &["."]) && !file.follows(at, &[".", "."]))
        {
            return Ok(None);
        }
        let is_call = file.word(at + 1) == "!" && file.closer(at + 2).is_some();
        if is_call && INCLUDES.contains(&word) {
            return Err(format!(
                "{} has an `{word}!` whose file cannot be told or read; give it a plain path",
                shown(&file.path)
            ));
        }
        let has_colons = file.follows(at, &[":", ":"]);
        let is_absolute = has_colons
            && (at < 3
                || !(file.is_word(at - 3) || file.word(at - 3) == ">")
                || KEYWORDS_BEFORE_PATHS.contains(&file.word(at - 3))
                || file.follows(at - 2, &["-", ">"])
                || file.follows(at - 2, &["=", ">"]));
        if (has_colons && !is_absolute) || self.is_in_use_group(at) {
            return Ok(None);
        }
        let is_imported = file.follows(at, &["use"]) && [";", "as"].contains(&file.word(at + 1));
        if let Some(owner) =
            self.program.macro_owner(self.unit.krate, word).filter(|_| is_call || is_imported)
        {
            return Ok(self.before(at, format!("crate::{}::", self.program.crates[owner].name)));
        }
        match self.krate.links.get(word).filter(|_| is_imported || file.starts(at + 1, &[":", ":"]))
        {
            None => Ok(None),
            Some(Link::Refused(reason, _)) => Err(format!(
                "{reason}, so it cannot be inlined; do without it, or bundle for a judge that offers it"
            )),
            Some(Link::Inlined(linked)) => {
                let name = &self.program.crates[*linked].name;
                // There the module stands where the crate stood, so the user's text can stay.
                let is_in_root = self.unit.krate == 0
                    && self.unit.module == self.krate.root
                    && !matches!(self.unit.kind, Kind::MacroDefinition(_) | Kind::Module(_));
                if is_in_root && name == word && file.starts(at, &[word, ";"]) {
                    return Ok(Some((file.tokens[at].range.clone(), format!("{word} as _"))));
                }
                let stays = is_in_root && name == word && !is_absolute;
                Ok((!stays).then(|| {
                    (
                        file.through(if is_absolute { at - 2 } else { at }, at),
                        format!("crate::{name}"),
                    )
                }))
            }
        }
    }

    /// Whether a word continues a path from outside its braces, as in `use a::{word::b}`.
    fn is_in_use_group(&self, at: usize) -> bool {
        let file = self.file;
        let mut openers = (at.saturating_sub(500)..at)
            .rev()
            .filter(|&open| file.closer(open).is_some_and(|closer| closer > at));
        ["{", ","].contains(&file.word(at.wrapping_sub(1)))
            && openers.next().is_some_and(|open| file.follows(open, &[":", ":"]))
    }
}

const KEYWORDS_BEFORE_PATHS: [&str; 13] = [
    "use", "as", "impl", "for", "in", "dyn", "mut", "return", "match", "if", "let", "where",
    "while",
];
