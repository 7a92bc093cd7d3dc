//! The names that a piece of code uses, by where each could be defined.
//!
//! This goes by tokens alone. A name that could be of several sorts is listed as each.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};

use crate::language::rust::bundle::source::KEYWORDS_BEFORE_PATHS;
use crate::language::rust::bundle::tree::name_of;
use crate::syntax::rust_parser::is_mark;
use crate::text::words_of;

#[derive(Default)]
pub struct Mentions {
    /// Names to look up in the module that the code stands in.
    pub plain: BTreeSet<String>,
    /// Names after `::`, which may lie in any module that the bundle has.
    pub qualified: BTreeSet<String>,
    /// Methods, associated functions and associated constants.
    pub members: BTreeSet<String>,
    pub macros: BTreeSet<String>,
    /// Names that start a path, as a crate's does.
    pub path_starts: BTreeSet<String>,
    /// Functions and constants that the code defines, perhaps to implement a trait.
    pub defined: BTreeSet<String>,
    /// Whether a `use …::*` within the code may bring in anything of a library.
    pub has_glob_import: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Code,
    /// Within a macro, which may put a word anywhere, or within a `use`.
    Anywhere,
}

impl Mentions {
    pub fn in_code(code: &TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(code.clone(), Position::Code);
        mentions
    }

    pub fn in_macro_rules(rules: &TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(rules.clone(), Position::Anywhere);
        mentions
    }

    fn scan(&mut self, stream: TokenStream, outer: Position) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut position = outer;
        for (at, token) in tokens.iter().enumerate() {
            let before = &tokens[..at];
            let after = &tokens[at + 1..];
            match token {
                TokenTree::Ident(word) if word == "use" => {
                    self.has_glob_import |= is_library_glob(after);
                    position = Position::Anywhere;
                }
                TokenTree::Ident(word) => self.add_word(name_of(word), before, after, position),
                TokenTree::Group(group) if is_macro_input(before) => {
                    self.scan(group.stream(), Position::Anywhere);
                }
                TokenTree::Group(group) => self.scan(group.stream(), position),
                TokenTree::Literal(literal) if position == Position::Anywhere => {
                    self.plain.extend(format_arguments(&literal.to_string()));
                }
                _ if is_mark(token, ';') => position = outer,
                _ => {}
            }
        }
    }

    fn add_word(&mut self, name: String, before: &[TokenTree], after: &[TokenTree], at: Position) {
        if ends_with(before, "$") || ends_with(before, "'") {
            return;
        }
        let starts_path = starts_with(after, "::") || ends_with_word(before, &["use"]);
        if starts_path && !continues_path(before) {
            self.path_starts.insert(name.clone());
        }
        if at == Position::Anywhere || starts_with(after, "!") {
            self.macros.insert(name.clone());
        }
        if at == Position::Anywhere {
            self.qualified.insert(name.clone());
            self.members.insert(name.clone());
            self.plain.insert(name);
        } else if ends_with(before, "::") {
            self.qualified.insert(name.clone());
            self.members.insert(name);
        } else if ends_with(before, ".") && !ends_with(before, "..") {
            // Without a call after it, the name is a field's.
            let has_arguments = matches!(after.first(), Some(TokenTree::Group(_)));
            if has_arguments || starts_with(after, "::") {
                self.members.insert(name);
            }
        } else if ends_with_word(before, &["fn"]) {
            self.defined.insert(name);
        } else {
            if ends_with_word(before, &["const"]) {
                self.defined.insert(name.clone());
            }
            self.plain.insert(name);
        }
    }
}

/// Whether brackets after these tokens are a macro's: `name!(…)` or `macro_rules! name {…}`.
fn is_macro_input(before: &[TokenTree]) -> bool {
    match before {
        [start @ .., mark] if is_mark(mark, '!') => {
            matches!(start.last(), Some(TokenTree::Ident(_) | TokenTree::Group(_)))
                && !ends_with_word(start, &KEYWORDS_BEFORE_PATHS)
        }
        [start @ .., mark, _] => is_mark(mark, '!') && ends_with_word(start, &["macro_rules"]),
        _ => false,
    }
}

/// Whether the import that starts with these tokens has a `*` and is not the standard library's.
fn is_library_glob(import: &[TokenTree]) -> bool {
    let is_standard = matches!(import.first(), Some(TokenTree::Ident(word)) if word == "std");
    let mut tokens = import.iter().take_while(|token| !is_mark(token, ';'));
    !is_standard && tokens.any(|token| token.to_string().contains('*'))
}

/// The names that a format string may capture, as in `"{VALUE:WIDTH$}"`.
fn format_arguments(literal: &str) -> Vec<String> {
    let placeholders = literal.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
    let words = placeholders.flat_map(|(inside, _)| words_of(inside));
    // A width may have the flag `0` before it.
    let names = words.map(|word| word.trim_start_matches('0'));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn continues_path(before: &[TokenTree]) -> bool {
    let [start @ .., _, _] = before else { return false };
    ends_with(before, "::")
        && matches!(start.last(), Some(TokenTree::Ident(_)))
        && !ends_with_word(start, &KEYWORDS_BEFORE_PATHS)
}

pub fn starts_with(tokens: &[TokenTree], marks: &str) -> bool {
    tokens.len() >= marks.len()
        && tokens.iter().zip(marks.chars()).all(|(token, mark)| is_mark(token, mark))
}

pub fn ends_with(tokens: &[TokenTree], marks: &str) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(marks.len())..], marks)
}

pub fn ends_with_word(tokens: &[TokenTree], words: &[&str]) -> bool {
    matches!(tokens.last(), Some(TokenTree::Ident(last)) if words.iter().any(|word| last == word))
}
