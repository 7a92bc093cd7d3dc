//! Guesses, without expanding it, what a macro call among a module's items makes.

use std::collections::HashSet;
use std::ops::Range;

use super::source::SourceFile;
use super::units::{Kind, Program};

const DEFINERS: [&str; 10] =
    ["struct", "enum", "union", "trait", "fn", "const", "static", "type", "mod", "macro_rules"];

#[derive(Default)]
pub struct Products {
    /// The names that it may define.
    pub names: HashSet<String>,
    /// The names for which it may implement something.
    pub subjects: HashSet<String>,
    defines_arguments: bool,
}

impl Products {
    pub fn of_call(program: &Program, call: usize) -> Self {
        let mut products = Self::default();
        let (mut waiting, mut seen, mut arguments) =
            (vec![call], HashSet::from([call]), Vec::new());
        while let Some(unit) = waiting.pop().map(|unit| &program.units[unit]) {
            let file = &program.files[unit.file];
            let tokens = file.within(&unit.range);
            // A definition's own `macro_rules! name` is no product.
            let body = tokens
                .clone()
                .find(|&at| file.word(at) == "!" && file.is_word(at.saturating_sub(1)))
                .unwrap_or(tokens.start);
            products.scan(file, body + 1..tokens.end);
            if matches!(unit.kind, Kind::MacroCall) {
                arguments.extend(
                    (body..tokens.end)
                        .filter(|&at| file.is_word(at))
                        .map(|at| file.word(at).to_owned()),
                );
            }
            let called: HashSet<_> =
                tokens.filter(|&at| file.word(at + 1) == "!").map(|at| file.word(at)).collect();
            let is_called = |other: &usize| matches!(&program.units[*other].kind, Kind::MacroDefinition(name) if called.contains(name.as_str()));
            waiting.extend(
                (0..program.units.len()).filter(is_called).filter(|&other| seen.insert(other)),
            );
        }
        if products.defines_arguments {
            let is_keyword_or_primitive =
                |word: &String| syn::parse_str::<syn::Ident>(word).is_err() || is_primitive(word);
            products
                .names
                .extend(arguments.iter().filter(|word| !is_keyword_or_primitive(word)).cloned());
        }
        products.subjects.extend(arguments);
        products
    }

    fn scan(&mut self, file: &SourceFile, Range { start: mut at, end }: Range<usize>) {
        while at < end {
            let word = file.word(at);
            let is_keyword =
                !file.follows(at, &["'"]) && !file.follows(at, &["$"]) && !file.follows(at, &["*"]);
            if is_keyword && DEFINERS.contains(&word) {
                let name = (at + 1..end)
                    .find(|&next| !["ref", "mut", "fn", "!"].contains(&file.word(next)))
                    .unwrap_or(end);
                self.defines_arguments |= file.word(name) == "$";
                self.names.extend(file.is_word(name).then(|| file.word(name).to_owned()));
            }
            // What stands in the body of an impl, a trait or a function is not the module's.
            if is_keyword && ["impl", "trait", "fn"].contains(&word) {
                let body =
                    (at..end).find(|&next| ["{", ";"].contains(&file.word(next))).unwrap_or(end);
                let header = (at..body).filter(|&next| word == "impl" && file.is_word(next));
                self.subjects.extend(header.map(|next| file.word(next).to_owned()));
                at = file.closer(body).unwrap_or(body);
            }
            at += 1;
        }
    }
}

fn is_primitive(word: &str) -> bool {
    let is_number = word
        .strip_prefix(['i', 'u', 'f'])
        .is_some_and(|size| ["8", "16", "32", "64", "128", "size"].contains(&size));
    is_number || ["bool", "char", "str"].contains(&word)
}
