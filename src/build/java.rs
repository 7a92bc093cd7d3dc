//! Java wants a file named after its public class, and to be told which class has `main`.

use crate::text::lexer::{Token, scan};

pub struct Classes {
    /// The name that the file must have.
    pub public: String,
    /// With its package.
    pub main: String,
}

pub fn classes(source: &str) -> Classes {
    use Token::{Mark, Word};
    let tokens = scan(source);
    let (mut depth, mut is_public, mut package) = (0, false, String::new());
    let (mut current, mut public, mut with_main) = ("Main", None, Vec::new());
    for at in 0..tokens.len() {
        match (depth, &tokens[at..]) {
            (_, [Mark('{'), ..]) => depth += 1,
            (_, [Mark('}'), ..]) => depth -= 1,
            (0, [Word("package"), name @ ..]) => {
                let parts = name.iter().take_while(|token| **token != Mark(';'));
                package = parts
                    .filter_map(|token| {
                        if let Word(part) = token { Some(format!("{part}.")) } else { None }
                    })
                    .collect();
            }
            (0, [Word("public"), ..]) => is_public = true,
            (0, [Word("class" | "interface" | "enum" | "record"), Word(name), ..]) => {
                current = name;
                public = public.or(is_public.then_some(*name));
            }
            (1, [Word("void"), Word("main"), Mark('('), ..]) => with_main.push(current),
            _ => {}
        }
    }
    let preferred =
        with_main.iter().copied().find(|class| Some(*class) == public || *class == "Main");
    let main = preferred.or(with_main.first().copied()).or(public).unwrap_or("Main");
    Classes { public: public.unwrap_or(main).to_owned(), main: package + main }
}
