//! What one Java file declares and names, as far as its tokens tell.

use std::ops::Range;

use crate::text::lexer::Token::{self, Mark, Word};
use crate::text::lexer::scan_with_places;

pub struct Unit<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// Where each token stands in the text.
    pub places: Vec<Range<usize>>,
    pub package: Vec<&'a str>,
    pub imports: Vec<Import<'a>>,
    /// The first token after the package and the imports.
    pub body: usize,
}

pub struct Import<'a> {
    pub is_static: bool,
    /// The last may be `*`.
    pub path: Vec<&'a str>,
}

impl<'a> Unit<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (tokens, places) = scan_with_places(text).into_iter().unzip();
        let mut unit =
            Self { text, tokens, places, package: Vec::new(), imports: Vec::new(), body: 0 };
        for statement in unit.tokens.split(|token| *token == Mark(';')) {
            match statement {
                [Word("package"), path @ ..] => unit.package = path_of(path),
                [Word("import"), Word("static"), path @ ..] => {
                    unit.imports.push(Import { is_static: true, path: path_of(path) })
                }
                [Word("import"), path @ ..] => {
                    unit.imports.push(Import { is_static: false, path: path_of(path) })
                }
                [] => {}
                _ => break,
            }
            unit.body = unit.tokens.len().min(unit.body + statement.len() + 1);
        }
        unit
    }

    /// The dotted name that starts at this token. It is empty in the middle of a name.
    pub fn name_at(&self, at: usize) -> Vec<&'a str> {
        // Three dots end the type of a variadic parameter.
        let follows_dot =
            matches!(self.tokens[..at], [.., before, Mark('.')] if before != Mark('.'));
        let mut name = Vec::new();
        for pair in self.tokens[at..].chunks(2).filter(|_| !follows_dot) {
            let Word(part) = pair[0] else { break };
            name.push(part);
            if pair.get(1) != Some(&Mark('.')) {
                break;
            }
        }
        name
    }

    /// Each token's place in `tokens`, with the number of braces around it.
    pub fn depths(&self) -> impl Iterator<Item = (usize, i32)> {
        let mut depth = 0;
        self.tokens.iter().enumerate().map(move |(at, token)| {
            depth += i32::from(*token == Mark('{')) - i32::from(*token == Mark('}'));
            (at, depth)
        })
    }

    /// Each type that it declares, with the number of braces around it.
    pub fn types(&self) -> Vec<(&'a str, i32)> {
        let declared = self.depths().filter_map(|(at, depth)| match self.tokens[at..] {
            [Word("class" | "interface" | "enum"), Word(name), ..]
            | [Word("record"), Word(name), Mark('(' | '<'), ..] => Some((name, depth)),
            _ => None,
        });
        declared.collect()
    }

    pub fn top_level_types(&self) -> Vec<&'a str> {
        self.types().into_iter().filter(|(_, depth)| *depth == 0).map(|(name, _)| name).collect()
    }

    pub fn has_main(&self) -> bool {
        self.tokens.windows(3).any(|tokens| tokens == [Word("void"), Word("main"), Mark('(')])
    }

    /// The fields and methods of its top-level types that are declared after `static`.
    pub fn static_members(&self) -> Vec<&'a str> {
        let mut members = Vec::new();
        let mut is_static = false;
        let mut open_brackets = 0;
        for (at, _) in self.depths().filter(|(_, depth)| *depth == 1) {
            match self.tokens[at..] {
                [Word("static"), ..] => is_static = true,
                [Mark('('), ..] => open_brackets += 1,
                [Mark(')'), ..] => open_brackets -= 1,
                [Mark(';' | '}'), ..] => is_static = false,
                [Word(name), ..]
                    if is_static && open_brackets == 0 && self.is_declaration(at, true) =>
                {
                    members.push(name)
                }
                _ => {}
            }
        }
        members
    }

    /// Whether this word is the name in a declaration, which is so if a type comes before it.
    /// In a list of fields, a comma may stand for the type.
    pub fn is_declaration(&self, at: usize, is_field_list: bool) -> bool {
        let follows_type = match self.tokens[..at] {
            [
                ..,
                Word("return" | "new" | "else" | "throw" | "case" | "assert" | "yield" | "do"),
            ] => false,
            [.., Word(_) | Mark(']')] => true,
            [.., Word(argument), Mark('>')] => {
                argument.starts_with(char::is_uppercase) && argument.contains(char::is_lowercase)
            }
            [.., Mark(',')] => is_field_list,
            _ => false,
        };
        follows_type
            && matches!(
                self.tokens.get(at + 1),
                Some(Mark('(' | '=' | ';' | ',' | ')' | ':' | '['))
            )
    }
}

fn path_of<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let part = |token: &Token<'a>| match token {
        Word(word) => Some(*word),
        Mark('*') => Some("*"),
        _ => None,
    };
    tokens.iter().filter_map(part).collect()
}
