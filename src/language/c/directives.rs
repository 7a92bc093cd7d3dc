//! The preprocessor's lines in a C or C++ source.

/// `#  include "a.h"` has the name `include` and the argument `"a.h"`.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub name: &'a str,
    pub argument: &'a str,
}

/// A header as an `#include` names it.
pub struct HeaderName<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
    /// What follows the name on its line.
    pub rest: &'a str,
}

impl<'a> HeaderName<'a> {
    /// Reads the `"name"` or `<name>` that `text` starts with.
    pub fn parse(text: &'a str) -> Option<Self> {
        let closer = match text.chars().next()? {
            '"' => '"',
            '<' => '>',
            _ => return None,
        };
        let (name, rest) = text[1..].split_once(closer)?;
        Some(Self { name, is_quoted: closer == '"', rest })
    }
}

impl<'a> Directive<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let rest = line.trim_start().strip_prefix('#')?.trim();
        let end = rest.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(rest.len());
        Some(Self { name: &rest[..end], argument: rest[end..].trim_start() })
    }

    pub fn header(&self) -> Option<HeaderName<'a>> {
        let is_include = ["include", "include_next", "import", "embed"].contains(&self.name);
        if is_include { HeaderName::parse(self.argument) } else { None }
    }

    pub fn is_pragma_once(&self) -> bool {
        self.name == "pragma" && self.argument.starts_with("once")
    }
}

/// Each line with its ending, and with its directive unless a block comment hides that.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, Option<Directive<'_>>)> {
    let mut in_comment = false;
    text.split_inclusive('\n').map(move |line| {
        let directive = if in_comment { None } else { Directive::parse(line) };
        in_comment = ends_in_comment(line, in_comment);
        (line, directive)
    })
}

pub fn included(text: &str) -> impl Iterator<Item = HeaderName<'_>> {
    lines(text).filter_map(|(_, directive)| directive?.header())
}

fn ends_in_comment(mut rest: &str, mut in_comment: bool) -> bool {
    loop {
        let marks: &[&str] = if in_comment { &["*/"] } else { &["/*", "//", "\""] };
        let first_mark = marks.iter().filter_map(|mark| Some((rest.find(mark)?, *mark))).min();
        let Some((at, mark)) = first_mark else { return in_comment };
        rest = &rest[at + mark.len()..];
        match mark {
            "//" => return false,
            "\"" => rest = rest.split_once('"').map_or("", |(_, after)| after),
            _ => in_comment = !in_comment,
        }
    }
}
