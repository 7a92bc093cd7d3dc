//! Java wants a file named after its public class, and to be told which class has `main`.

use crate::text::lexer::Token::{self, Mark, Word};
use crate::text::lexer::scan;

pub struct Classes {
    /// The name that the file must have.
    pub public: String,
    /// With its package.
    pub main: String,
}

pub fn of(source: &str) -> Classes {
    let tokens = scan(source);
    let mut depth = 0;
    let mut package = String::new();
    let mut has_seen_public = false;
    let mut current = "Main";
    let mut public = None;
    let mut with_main = Vec::new();
    for at in 0..tokens.len() {
        match tokens[at..] {
            [Mark('{'), ..] => depth += 1,
            [Mark('}'), ..] => depth -= 1,
            [Word("package"), ..] if depth == 0 => package = package_prefix(&tokens[at + 1..]),
            [Word("public"), ..] if depth == 0 => has_seen_public = true,
            [Word("class" | "interface" | "enum" | "record"), Word(name), ..] if depth == 0 => {
                current = name;
                if has_seen_public && public.is_none() {
                    public = Some(name);
                }
            }
            [Word("void"), Word("main"), Mark('('), ..] if depth == 1 => with_main.push(current),
            _ => {}
        }
    }
    let preferred = with_main.iter().find(|class| Some(**class) == public || **class == "Main");
    let main = preferred.or(with_main.first()).copied().or(public).unwrap_or("Main");
    Classes { public: public.unwrap_or(main).to_owned(), main: package + main }
}

/// `a.b;` as `a.b.`
fn package_prefix(tokens: &[Token]) -> String {
    let mut prefix = String::new();
    for token in tokens.iter().take_while(|token| **token != Mark(';')) {
        if let Word(part) = token {
            prefix += &format!("{part}.");
        }
    }
    prefix
}
