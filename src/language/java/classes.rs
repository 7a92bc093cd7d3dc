//! Java wants a file named after its public class, and to be told which class has `main`.

use super::unit::Unit;
use crate::text::lexer::Token::{Mark, Word};

pub struct Classes {
    /// The name that the file must have.
    pub public: String,
    /// With its package.
    pub main: String,
}

pub fn of(source: &str) -> Classes {
    let unit = Unit::parse(source);
    let mut has_seen_public = false;
    let mut current = "Main";
    let mut public = None;
    let mut with_main = Vec::new();
    for (at, depth) in unit.depths() {
        match unit.tokens[at..] {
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
    let full_name = [&unit.package[..], &[main]].concat().join(".");
    Classes { public: public.unwrap_or(main).to_owned(), main: full_name }
}
