//! What a source declares, in no language's terms. Types are still as they are written.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::text::is_in_word;

/// Code that reaches one of these prints.
const OUTPUT_WORDS: [&str; 5] = ["print", "console", "stdout", "open", "writeSync"];

pub type Words = BTreeSet<String>;

#[derive(Default)]
pub struct Outline {
    pub classes: Vec<Class>,
    /// Those outside any class.
    pub functions: Vec<Function>,
    /// Each name that stands for a type, with that type.
    pub aliases: Vec<(String, String)>,
    /// All the words outside comments and strings.
    pub words: Words,
    /// The words of the code that runs as soon as the file is loaded.
    pub top_level: Words,
    /// It lacks what every file of its language starts with, and so can be no program.
    pub is_fragment: bool,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    /// Where its definition lies in the source.
    pub span: Range<usize>,
    pub base: Option<String>,
    pub constructors: Vec<Function>,
    pub methods: Vec<Function>,
}

#[derive(Clone, Default)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<Variable>,
    /// It is `void` if nothing is returned, and empty if the source does not say.
    pub result: String,
    /// In a language where types may be left out, its body has no `return` with a value.
    pub never_returns: bool,
    pub visibility: Visibility,
    /// Why a driver cannot call it, whatever its types.
    pub obstacle: Option<Obstacle>,
    /// The words of its body.
    pub body: Words,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Generic,
    HoldsReference,
    OutsideImpl,
    /// An object is made, and the method does not take it.
    LacksSelf,
    /// No object is made, and the method takes one.
    TakesSelf,
    ConsumesSelf,
}

#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    /// It is empty if the source does not say.
    pub written: String,
    pub has_default: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Private,
    #[default]
    Unstated,
    Public,
}

impl Outline {
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().rfind(|class| class.name == name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.class(name).is_some()
            || self.aliases.iter().any(|(alias, _)| alias == name)
            || self.all_functions().any(|function| function.name == name)
    }

    pub fn all_functions(&self) -> impl Iterator<Item = &Function> {
        self.classes.iter().flat_map(Class::members).chain(&self.functions)
    }

    /// The words of some code, of the functions and classes that it names, and so on.
    pub fn reached_from<'a>(&'a self, code: &'a Words) -> BTreeSet<&'a str> {
        let mut reached = BTreeSet::new();
        let mut pending: Vec<_> = code.iter().collect();
        while let Some(word) = pending.pop() {
            if !reached.insert(word.as_str()) {
                continue;
            }
            let named = self.all_functions().filter(|function| function.name == *word);
            let constructors = self.class(word).into_iter().flat_map(|class| &class.constructors);
            pending.extend(named.chain(constructors).flat_map(|function| &function.body));
        }
        reached
    }

    pub fn prints_on_loading(&self) -> bool {
        !self.reached_from(&self.top_level).is_disjoint(&OUTPUT_WORDS.into())
    }

    /// A written type with the source's own aliases spelt out.
    pub fn without_aliases(&self, written: &str) -> String {
        /// Aliases may go round in a circle, and grow as they do.
        const MOST_ROUNDS: usize = 8;
        const LONGEST_TYPE: usize = 1000;
        let mut spelt = written.to_owned();
        for _ in 0..MOST_ROUNDS {
            if spelt.len() <= LONGEST_TYPE {
                spelt = self.with_aliases_replaced(&spelt);
            }
        }
        spelt
    }

    fn with_aliases_replaced(&self, written: &str) -> String {
        let mut replaced = String::new();
        for piece in written.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            let alias = self.aliases.iter().find(|(name, _)| name == word);
            replaced += alias.map_or(word, |(_, meaning)| meaning);
            replaced += &piece[word.len()..];
        }
        replaced
    }
}

impl Class {
    pub fn members(&self) -> impl Iterator<Item = &Function> {
        self.constructors.iter().chain(&self.methods)
    }
}

impl Function {
    pub fn takes(&self, count: usize) -> bool {
        (self.required()..=self.parameters.len()).contains(&count)
    }

    /// How many of its parameters have no default.
    pub fn required(&self) -> usize {
        self.parameters.iter().take_while(|parameter| !parameter.has_default).count()
    }
}
