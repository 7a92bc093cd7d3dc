//! Inlines the local `#include "…"` files of a C or C++ source.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::directives::{self, Directive};
use crate::files::{self, LARGEST_TEXT};
use crate::language::bundling::Candidate;
use crate::model::units::show_size;

pub fn inline_headers(path: &Path) -> Result<Candidate> {
    let mut inliner = Inliner::default();
    inliner.inline(&path.canonicalize()?, false)?;
    if inliner.sources.len() == 1 {
        return Candidate::unchanged(path);
    }
    Ok(Candidate { text: inliner.text.into_bytes(), sources: inliner.sources, fallback: None })
}

/// How sure it is that a header which counts only once has been included.
#[derive(PartialEq)]
enum Included {
    Surely,
    /// Inside an `#if`, so only the compiler knows.
    Perhaps,
}

#[derive(Default)]
struct Inliner {
    text: String,
    sources: Vec<PathBuf>,
    /// The files that are being inlined.
    open: Vec<PathBuf>,
    guarded: HashMap<PathBuf, Included>,
}

impl Inliner {
    fn inline(&mut self, path: &Path, is_conditional: bool) -> Result<()> {
        let is_open = self.open.iter().any(|open| open == path);
        if is_open || self.guarded.get(path) == Some(&Included::Surely) {
            return Ok(());
        }
        let size = self.text.len() as u64;
        ensure!(size <= LARGEST_TEXT, "the headers come to more than {}", show_size(LARGEST_TEXT));
        let text = files::read_text(path)?;
        let all: Vec<_> = directives::lines(&text).filter_map(|(_, found)| found).collect();
        let is_once = all.iter().any(Directive::is_pragma_once);
        let has_guard = has_include_guard(&all);
        // Where only the compiler knows whether it came before, `#pragma once` becomes a guard.
        let needs_guard = is_once && (is_conditional || self.guarded.contains_key(path));
        if is_once || has_guard {
            let included = if is_conditional { Included::Perhaps } else { Included::Surely };
            self.guarded.insert(path.to_owned(), included);
        }

        let number = self.number_of(path);
        if needs_guard {
            let guard = format!("BUNDLED_HEADER_{number}");
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.open.push(path.to_owned());
        self.copy_lines(path, &text, is_conditional, has_guard)?;
        self.open.pop();
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(())
    }

    fn number_of(&mut self, path: &Path) -> usize {
        self.sources.iter().position(|source| source == path).unwrap_or_else(|| {
            self.sources.push(path.to_owned());
            self.sources.len() - 1
        })
    }

    fn copy_lines(
        &mut self,
        path: &Path,
        text: &str,
        is_conditional: bool,
        has_guard: bool,
    ) -> Result<()> {
        let mut open_conditions = -i32::from(has_guard);
        for (line, directive) in directives::lines(text) {
            let Some(directive) = directive else {
                self.text += line;
                continue;
            };
            if let Some(header) = directive.header().filter(|header| header.is_quoted)
                && let Ok(found) = path.with_file_name(header.name).canonicalize()
                && found.is_file()
            {
                self.inline(&found, is_conditional || open_conditions > 0)?;
                // What follows may open a comment.
                if header.rest.contains("/*") {
                    self.text += &format!("{}\n", header.rest);
                }
                continue;
            }
            match directive.name {
                "if" | "ifdef" | "ifndef" => open_conditions += 1,
                "endif" => open_conditions -= 1,
                _ if directive.is_pragma_once() && self.open.len() > 1 => continue,
                _ => {}
            }
            self.text += line;
        }
        Ok(())
    }
}

fn has_include_guard(directives: &[Directive]) -> bool {
    let [test, definition, .., last] = directives else { return false };
    test.name == "ifndef"
        && definition.name == "define"
        && definition.argument.split(' ').next() == Some(test.argument)
        && last.name == "endif"
}
