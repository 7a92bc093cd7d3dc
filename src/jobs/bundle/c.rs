//! Inlines the local `#include "…"` files of a C or C++ source.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Candidate;
use crate::files::{self, LARGEST_TEXT};
use crate::model::units::show_size;

#[derive(Default)]
struct Inliner {
    text: String,
    sources: Vec<PathBuf>,
    /// The files that are being inlined.
    open: Vec<PathBuf>,
    /// The headers that count only once, and whether they have been included outside any `#if`.
    guarded: HashMap<PathBuf, bool>,
}

pub fn draft(path: &Path) -> Result<Candidate> {
    let mut inliner = Inliner::default();
    inliner.inline(&path.canonicalize()?, false)?;
    let text = if inliner.sources.len() == 1 { fs::read(path)? } else { inliner.text.into_bytes() };
    Ok(Candidate { text, sources: inliner.sources, fallback: None })
}

/// `#  include "a.h"` as `("include", "\"a.h\"")`.
fn directive(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start().strip_prefix('#')?.trim();
    let (name, argument) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    Some((name, argument.trim_start()))
}

/// Each line, with its directive unless a block comment hides it.
fn lines(text: &str) -> impl Iterator<Item = (&str, Option<(&str, &str)>)> {
    let mut in_comment = false;
    text.split_inclusive('\n').map(move |line| {
        let found = directive(line).filter(|_| !in_comment);
        let mut rest = line;
        loop {
            let marks: &[&str] = if in_comment { &["*/"] } else { &["/*", "//", "\""] };
            let Some((at, mark)) =
                marks.iter().filter_map(|mark| Some((rest.find(mark)?, *mark))).min()
            else {
                break;
            };
            rest = &rest[at + mark.len()..];
            match mark {
                "//" => break,
                "\"" => rest = rest.split_once('"').map_or("", |(_, after)| after),
                _ => in_comment = !in_comment,
            }
        }
        (line, found)
    })
}

impl Inliner {
    fn inline(&mut self, path: &Path, is_conditional: bool) -> Result<()> {
        if self.guarded.get(path) == Some(&true) || self.open.iter().any(|open| open == path) {
            return Ok(());
        }
        ensure!(
            self.text.len() as u64 <= LARGEST_TEXT,
            "the headers come to more than {}",
            show_size(LARGEST_TEXT)
        );
        let text = files::read_text(path)?;
        let directives: Vec<_> = lines(&text).filter_map(|(_, directive)| directive).collect();
        let is_once = directives
            .iter()
            .any(|(name, argument)| *name == "pragma" && argument.starts_with("once"));
        let has_guard = matches!(directives[..], [("ifndef", name), ("define", defined), .., ("endif", _)] if defined.split(' ').next() == Some(name));
        // Where only the compiler knows whether it came before, `#pragma once` becomes a guard.
        let needs_guard = is_once && (is_conditional || self.guarded.contains_key(path));
        if is_once || has_guard {
            self.guarded.insert(path.to_owned(), !is_conditional);
        }
        if !self.sources.iter().any(|source| source == path) {
            self.sources.push(path.to_owned());
        }
        if needs_guard {
            let number = self.sources.iter().position(|source| source == path).unwrap_or_default();
            self.text +=
                &format!("#ifndef BUNDLED_HEADER_{number}\n#define BUNDLED_HEADER_{number}\n");
        }

        self.open.push(path.to_owned());
        let mut depth = -i32::from(has_guard);
        for (line, directive) in lines(&text) {
            let header = |argument: &str| {
                let (name, rest) = argument.strip_prefix('"')?.split_once('"')?;
                Some((
                    path.parent()?
                        .join(name)
                        .canonicalize()
                        .ok()
                        .filter(|header| header.is_file())?,
                    rest.to_owned(),
                ))
            };
            if let Some(("include", argument)) = directive
                && let Some((header, rest)) = header(argument)
            {
                self.inline(&header, is_conditional || depth > 0)?;
                // What follows may open a comment.
                self.text.extend(rest.contains("/*").then(|| rest + "\n"));
                continue;
            }
            match directive {
                Some(("pragma", argument))
                    if argument.starts_with("once") && self.open.len() > 1 =>
                {
                    continue;
                }
                Some(("if" | "ifdef" | "ifndef", _)) => depth += 1,
                Some(("endif", _)) => depth -= 1,
                _ => {}
            }
            self.text += line;
        }
        self.open.pop();
        self.text.extend(needs_guard.then_some("#endif\n"));
        Ok(())
    }
}
