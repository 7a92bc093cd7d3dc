//! Java: tokens, the outline, and what one file declares and names.

use super::class_body;
use super::outline::{Outline, Visibility};
use super::tokens::Token::{self, Mark, Word};
use super::tokens::{Code, Lexeme};

pub fn code(text: &str) -> Code<'_> {
    Code::scan(text, |rest, _| match rest.as_bytes() {
        [b'"', b'"', b'"', ..] => Some(Lexeme::quoted(rest, &rest[..3])),
        [b'"' | b'\'', ..] => Some(Lexeme::quoted_on_line(rest)),
        _ => Lexeme::comment(rest),
    })
}

pub fn outline(text: &str) -> Outline {
    class_body::outline(&code(text), Visibility::Unstated)
}

pub struct JavaFile<'a> {
    pub code: Code<'a>,
    pub package: Vec<&'a str>,
    pub imports: Vec<Import<'a>>,
    /// The first token after the package and the imports.
    pub body: usize,
}

/// Java wants a file named after its public class, and to be told which class has `main`.
pub struct Classes<'a> {
    /// The name that the file must have.
    pub public: &'a str,
    /// Without its package.
    pub main: &'a str,
}

pub struct Import<'a> {
    pub is_static: bool,
    /// The last may be `*`.
    pub path: Vec<&'a str>,
}

impl<'a> JavaFile<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut file = Self { code: code(text), package: Vec::new(), imports: Vec::new(), body: 0 };
        for statement in file.code.tokens.split(|token| *token == Mark(';')) {
            match statement {
                [Word("package"), path @ ..] => file.package = path_of(path),
                [Word("import"), Word("static"), path @ ..] => {
                    file.imports.push(Import { is_static: true, path: path_of(path) })
                }
                [Word("import"), path @ ..] => {
                    file.imports.push(Import { is_static: false, path: path_of(path) })
                }
                [] => {}
                _ => break,
            }
            file.body = file.code.tokens.len().min(file.body + statement.len() + 1);
        }
        file
    }

    /// The dotted name that starts at this token. It is empty in the middle of a name.
    pub fn name_at(&self, at: usize) -> Vec<&'a str> {
        // Three dots end the type of a variadic parameter.
        let follows_dot =
            matches!(self.code.tokens[..at], [.., before, Mark('.')] if before != Mark('.'));
        let mut name = Vec::new();
        for pair in self.code.tokens[at..].chunks(2).filter(|_| !follows_dot) {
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
        self.code.tokens.iter().enumerate().map(move |(at, token)| {
            depth += i32::from(*token == Mark('{')) - i32::from(*token == Mark('}'));
            (at, depth)
        })
    }

    /// Each type that it declares, with the number of braces around it.
    pub fn types(&self) -> Vec<(&'a str, i32)> {
        let declared = self.depths().filter_map(|(at, depth)| match self.code.tokens[at..] {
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
        self.code.has(&[Word("void"), Word("main"), Mark('(')])
    }

    pub fn classes(&self) -> Classes<'a> {
        let mut has_seen_public = false;
        let mut current = "Main";
        let mut public = None;
        let mut with_main = Vec::new();
        for (at, depth) in self.depths() {
            match self.code.tokens[at..] {
                [Word("public"), ..] if depth == 0 => has_seen_public = true,
                [Word("class" | "interface" | "enum" | "record"), Word(name), ..] if depth == 0 => {
                    current = name;
                    public = public.or(has_seen_public.then_some(name));
                }
                [Word("void"), Word("main"), Mark('('), ..] if depth == 1 => {
                    with_main.push(current)
                }
                _ => {}
            }
        }
        let preferred = with_main.iter().find(|class| Some(**class) == public || **class == "Main");
        let main = preferred.or(with_main.first()).copied().or(public).unwrap_or("Main");
        Classes { public: public.unwrap_or(main), main }
    }

    /// The fields and methods of its top-level types that are declared after `static`.
    pub fn static_members(&self) -> Vec<&'a str> {
        let mut members = Vec::new();
        let mut is_static = false;
        let mut open_brackets = 0;
        for (at, _) in self.depths().filter(|(_, depth)| *depth == 1) {
            match self.code.tokens[at..] {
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
        let follows_type = match self.code.tokens[..at] {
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
                self.code.tokens.get(at + 1),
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
