//! C and C++: tokens, the preprocessor's lines, and the outline.

use super::class_body;
use super::outline::{Outline, Visibility};
use super::source_text::SourceText;
use super::tokens::Token::{Mark, Word};
use super::tokens::{Code, Lexeme, Span, leading_word};
use crate::text::{is_in_word, regex, words_of};

/// All the tokens, with `\n` as a mark wherever it ends a line for the preprocessor.
pub fn code_with_directives(text: &str) -> Code<'_> {
    Code::scan(text, |rest, _| match rest.as_bytes() {
        [b'\n', ..] => Some(Lexeme::LINE_END),
        [b'\\', b'\n', ..] => Some(Lexeme::gap(2)),
        [b'/', b'/', ..] => {
            let mut ends = rest.match_indices('\n').map(|(at, _)| at);
            Some(Lexeme::gap(ends.find(|at| !rest[..*at].ends_with('\\')).unwrap_or(rest.len())))
        }
        [b'/', b'*', ..] => Lexeme::comment(rest),
        [b'"' | b'\'', ..] => Some(Lexeme::quoted_on_line(rest)),
        // A quote in a number separates its digits.
        [b'0'..=b'9', ..] => {
            let number = rest.split(|c| !is_in_word(c) && c != '\'' && c != '.').next()?;
            Some(Lexeme { token: Some(Word(number)), length: number.len() })
        }
        _ => raw_string(rest),
    })
}

fn raw_string(rest: &str) -> Option<Lexeme<'_>> {
    const LONGEST_DELIMITER: usize = 16;
    let prefix = leading_word(rest);
    let is_raw = ["R", "LR", "uR", "UR", "u8R"].contains(&prefix);
    let inside = rest[prefix.len()..].strip_prefix('"').filter(|_| is_raw)?;
    let delimiter =
        &inside[..inside.bytes().take(LONGEST_DELIMITER + 1).position(|c| c == b'(')?];
    Some(Lexeme::raw(rest, prefix.len() + delimiter.len() + 2, &format!("){delimiter}\"")))
}

/// The tokens of each of the preprocessor's lines, without its `\n`.
fn spans_of_lines(code: &Code) -> Vec<Span> {
    let ends = code.all().filter(|at| code.is(*at, '\n')).chain([code.tokens.len()]);
    let mut start = 0;
    ends.map(|end| std::mem::replace(&mut start, end + 1)..end).collect()
}

/// The tokens outside directives.
pub fn code(text: &str) -> Code<'_> {
    let all = code_with_directives(text);
    all.only(spans_of_lines(&all).into_iter().filter(|line| !all.is(line.start, '#')).flatten())
}

/// A line with all that a backslash, a comment or a raw string joins to it.
pub struct Line<'a> {
    /// With its ending.
    pub text: &'a str,
    pub directive: Option<Directive<'a>>,
    /// It holds at most comments.
    pub is_blank: bool,
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let code = code_with_directives(text);
    let mut start = 0;
    let line = |span: Span| {
        let end = code.places.get(span.end).map_or(text.len(), |ending| ending.end);
        let directive = code.is(span.start, '#').then(|| Directive {
            name: code.word(span.start + 1).unwrap_or_default(),
            argument: &text[code.bytes(span.start + 2..span.end)],
        });
        let text = &text[std::mem::replace(&mut start, end)..end];
        Line { text, directive, is_blank: span.is_empty() }
    };
    spans_of_lines(&code).into_iter().map(line).collect()
}

pub fn directives(text: &str) -> impl Iterator<Item = Directive<'_>> {
    lines(text).into_iter().filter_map(|line| line.directive)
}

/// `#  include "a.h" // b` has the name `include` and the argument `"a.h"`.
#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub name: &'a str,
    pub argument: &'a str,
}

impl<'a> Directive<'a> {
    pub fn header(&self) -> Option<HeaderName<'a>> {
        let is_include = ["include", "include_next", "import", "embed"].contains(&self.name);
        if is_include { HeaderName::parse(self.argument) } else { None }
    }

    pub fn is_pragma_once(&self) -> bool {
        self.name == "pragma" && self.argument == "once"
    }

    pub fn opens_branch(&self) -> bool {
        self.name.starts_with("if") || self.name.starts_with("el")
    }

    pub fn closes_branch(&self) -> bool {
        self.name == "endif" || self.name.starts_with("el")
    }

    /// Each `__has_include(…)` in it, with the header unless a macro names that.
    pub fn questions(&self) -> Vec<(&'a str, Option<HeaderName<'a>>)> {
        if !self.argument.contains("__has_include") {
            return Vec::new();
        }
        let call = regex!(r#"__has_include(?:_next)?\s*\(\s*((?:"[^"]*"|[^)])*)\)"#);
        let parts = call.captures_iter(self.argument).filter_map(|it| it.get(0).zip(it.get(1)));
        parts.map(|(call, name)| (call.as_str(), HeaderName::parse(name.as_str()))).collect()
    }

    /// The macro of a guard that this directive opens and `next` defines.
    pub fn guard(&self, next: &Self) -> Option<&'a str> {
        let name = match (self.name, &code(self.argument).tokens[..]) {
            ("ifndef", [Word(name)])
            | ("if", [Mark('!'), Word("defined"), Word(name)])
            | ("if", [Mark('!'), Word("defined"), Mark('('), Word(name), Mark(')')]) => *name,
            _ => return None,
        };
        next.defined_name().filter(|defined| *defined == name)
    }

    pub fn defined_name(&self) -> Option<&'a str> {
        (self.name == "define").then(|| leading_word(self.argument))
    }
}

/// A header as an `#include` names it.
pub struct HeaderName<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
}

impl<'a> HeaderName<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let closer = match text.chars().next()? {
            '"' => '"',
            '<' => '>',
            _ => return None,
        };
        Some(Self { name: text[1..].split_once(closer)?.0, is_quoted: closer == '"' })
    }
}

pub fn has_main(text: &str) -> bool {
    let is_macro_for_it = |directive: Directive| {
        directive.name == "define" && words_of(directive.argument).any(|word| word == "main")
    };
    text.contains("main")
        && (code(text).has(&[Word("main"), Mark('(')]) || directives(text).any(is_macro_for_it))
}

pub fn outline(text: &str) -> Outline {
    let mut outline = class_body::outline(&code(text), Visibility::Private);
    for definition in directives(text).filter(|directive| directive.name == "define") {
        let code = code(definition.argument);
        // A macro's words may be anywhere that its name is.
        outline.words.extend(code.words(1..code.tokens.len()));
        // The site's driver passes a real `int`, whatever the name stands for in places.
        if let Some(name) = code.word(0).filter(|name| *name != "int" && !code.is(1, '(')) {
            outline.aliases.push((name.to_owned(), code.written(1..code.tokens.len())));
        }
    }
    outline
}

/// The version in a line like `// judge: std c++17`.
pub fn standard_in(line: &str) -> Option<&str> {
    let comment =
        regex!(r"(?i)^\s*/[/*]+\s*judge:\s*-?std[\s=:]*(?:c|gnu)?(?:\+\+|pp|xx)?\s*(\d\w)\b");
    Some(comment.captures(line)?.get(1)?.as_str())
}

/// The source without comments, indentation and empty lines.
pub fn compact(source: &SourceText) -> Vec<u8> {
    let code = code_with_directives(source);
    let mut short = Vec::new();
    for line in spans_of_lines(&code).into_iter().filter(|line| !line.is_empty()) {
        for at in line.clone() {
            if at > line.start && !code.gap_before(at).trim_start_matches("\\\n").is_empty() {
                short.push(b' ');
            }
            short.extend(&source.saved()[code.places[at].clone()]);
        }
        short.extend(code.is(line.end, '\n').then_some(b'\n'));
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compacting_keeps_literals_and_the_ends_of_macros() {
        let source = "  // a \\\n b\n#define M a\\\n   b \\\n\nin\\\nt/**/x = 1'0; // c\n\n\
                      auto s = R\"(  //\n\n)\" \"  /*\" '\"';  \n";
        let short = "#define M a b\nint x = 1'0;\nauto s = R\"(  //\n\n)\" \"  /*\" '\"';\n";
        assert_eq!(compact(&SourceText::new(source.into())), short.as_bytes());
    }

    #[test]
    fn only_the_preprocessors_own_lines_are_directives() {
        let source = "R\"(\n#include <a>\n)\" '\"' /*\n#include <b>\n*/\n// \\\n#include <c>\n\
                      /* */ # include /* */ \"d\" /*\n*/\n\"/*\"\n#include<e>";
        let headers = directives(source).filter_map(|directive| directive.header());
        assert_eq!(headers.map(|header| header.name).collect::<Vec<_>>(), ["d", "e"]);
    }
}
