//! The rules in assets/phrases/, whose README has their notation.

use std::iter::Peekable;
use std::sync::LazyLock;
use std::vec::IntoIter;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use xxhash_rust::xxh3::xxh3_64;

use crate::statement::prose::lexer::is_one_word_a_letter;
use crate::statement::prose::meaning::Meaning;
use crate::text::regex;

/// What a sentence is read for. Each has its own rules.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Input,
    Output,
}

pub struct Rule {
    pub name: &'static str,
    pub topic: Topic,
    pub pattern: Pattern,
    /// A class of words has none, and is only used by other rules.
    pub meanings: Vec<Meaning>,
    /// What follows the meanings in quotes, like the letters of a class.
    pub argument: &'static str,
    /// The lines under its name: patterns, and sentences after `+` or `-`.
    pub lines: Vec<&'static str>,
}

#[derive(Clone)]
pub enum Pattern {
    Word(String),
    Slot(Slot),
    Rule(usize),
    /// It takes nothing, and holds where this class does not match.
    Not(usize),
    AnyWord,
    Start,
    End,
    Sequence(Vec<Pattern>),
    /// Each option has the [`bit_of`] every word that it can start with, which spares trying most.
    Either(Vec<(u128, Pattern)>),
    Repeated(Box<Pattern>),
}

/// The kinds of formula that a pattern can ask for.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    Names,
    Value,
    /// A value that counts the noun right after it.
    Count,
    Pair,
    Literals,
    List,
    Chain,
    /// A chain that has only equal signs.
    Equation,
}

pub static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let files = [
        (Topic::Input, include_str!("../../../../assets/phrases/words.txt")),
        (Topic::Input, include_str!("../../../../assets/phrases/lines.txt")),
        (Topic::Input, include_str!("../../../../assets/phrases/values.txt")),
        (Topic::Input, include_str!("../../../../assets/phrases/graphs.txt")),
        (Topic::Input, include_str!("../../../../assets/phrases/harmless.txt")),
        (Topic::Output, include_str!("../../../../assets/phrases/output.txt")),
    ];
    let mut rules: Vec<Rule> = Vec::new();
    for (topic, text) in files {
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match rules.last_mut() {
                Some(rule) if line.starts_with(' ') => rule.lines.push(line.trim()),
                _ => rules.push(Rule::of_heading(line, topic)),
            }
        }
    }
    let names: Vec<_> = rules.iter().map(|rule| rule.name).collect();
    let patterns = rules.iter().map(|rule| {
        let lines =
            rule.lines.iter().filter(|line| !line.is_empty() && !line.starts_with(['+', '-']));
        either(lines.map(|line| parse(line, &names)))
    });
    let patterns: Vec<_> = patterns.collect();
    let mut known = vec![None; rules.len()];
    for (rule, mut pattern) in rules.iter_mut().zip(patterns.clone()) {
        note_first_words(&mut pattern, &patterns, &mut known);
        rule.pattern = pattern;
    }
    rules
});

impl Rule {
    /// `name = pattern`, or `name: meaning meaning "argument"`.
    fn of_heading(line: &'static str, topic: Topic) -> Self {
        let (name, rest) = line.split_once([':', '=']).expect("a rule starts with its name");
        let (meanings, lines) = if name.ends_with(' ') { ("", vec![rest]) } else { (rest, vec![]) };
        let (meanings, argument) = meanings.split_once('"').unwrap_or((meanings, ""));
        Self {
            name: name.trim(),
            topic,
            pattern: Pattern::End,
            meanings: meanings.split_whitespace().map(variant_named).collect(),
            argument: argument.trim_end_matches('"'),
            lines,
        }
    }
}

/// All formulas share one.
pub fn bit_of(word: &str) -> u128 {
    let is_formula = word.starts_with(|c: char| c == '@' || c == '#' || c.is_ascii_digit());
    1 << if is_formula { 0 } else { 1 + xxh3_64(word.as_bytes()) % 127 }
}

/// Gives the bits of the pattern's first words, and whether it can do without any.
fn note_first_words(
    pattern: &mut Pattern,
    rules: &[Pattern],
    known: &mut [Option<(u128, bool)>],
) -> (u128, bool) {
    match pattern {
        Pattern::Word(word) => (bit_of(word), false),
        Pattern::Slot(_) => (bit_of("@"), false),
        Pattern::AnyWord => (u128::MAX, false),
        Pattern::Start | Pattern::End | Pattern::Not(_) => (0, true),
        Pattern::Repeated(item) => note_first_words(item, rules, known),
        Pattern::Rule(rule) => {
            let first = known[*rule]
                .unwrap_or_else(|| note_first_words(&mut rules[*rule].clone(), rules, known));
            *known[*rule].insert(first)
        }
        Pattern::Sequence(items) => items.iter_mut().fold((0, true), |(bits, is_open), item| {
            let (own, is_optional) = note_first_words(item, rules, known);
            if is_open { (bits | own, is_optional) } else { (bits, false) }
        }),
        Pattern::Either(options) => options.iter_mut().fold((0, false), |all, (bits, option)| {
            let (own, is_optional) = note_first_words(option, rules, known);
            *bits = if is_optional { u128::MAX } else { own };
            (all.0 | own, all.1 || is_optional)
        }),
    }
}

fn either(options: impl IntoIterator<Item = Pattern>) -> Pattern {
    Pattern::Either(options.into_iter().map(|option| (0, option)).collect())
}

fn variant_named<'a, T: Deserialize<'a>>(name: &'a str) -> T {
    T::deserialize(StrDeserializer::<Error>::new(name)).expect("the table has only known names")
}

type Tokens<'a> = Peekable<IntoIter<&'a str>>;

fn parse(line: &str, names: &[&str]) -> Pattern {
    let tokens = regex!(r"[()\[\]|*+]|[^\s()\[\]|*+]+").find_iter(line);
    let tokens: Vec<_> = tokens.map(|token| token.as_str()).collect();
    alternatives(&mut tokens.into_iter().peekable(), names)
}

/// Takes all up to the closing bracket, and that too.
fn alternatives(tokens: &mut Tokens, names: &[&str]) -> Pattern {
    let optional = |pattern| either([pattern, Pattern::Sequence(Vec::new())]);
    let (mut options, mut sequence) = (Vec::new(), Vec::new());
    while let Some(token) = tokens.next().filter(|token| ![")", "]"].contains(token)) {
        let item = match token {
            "|" => {
                options.push(Pattern::Sequence(std::mem::take(&mut sequence)));
                continue;
            }
            "(" => alternatives(tokens, names),
            "[" => optional(alternatives(tokens, names)),
            _ => single(token, names),
        };
        sequence.push(match tokens.next_if(|next| ["+", "*"].contains(next)) {
            Some("+") => Pattern::Repeated(Box::new(item)),
            Some(_) => optional(Pattern::Repeated(Box::new(item))),
            None => item,
        });
    }
    options.push(Pattern::Sequence(sequence));
    either(options)
}

fn single(token: &str, names: &[&str]) -> Pattern {
    let rule = |name: &str| {
        let found = names.iter().position(|known| *known == name.trim_end_matches('>'));
        found.unwrap_or_else(|| panic!("the table has no rule {name}"))
    };
    match token.split_at_checked(1).unwrap_or_default() {
        ("^", "") => Pattern::Start,
        ("$", "") => Pattern::End,
        ("{", "") => Pattern::Word("(".to_owned()),
        ("}", "") => Pattern::Word(")".to_owned()),
        ("$", slot) => Pattern::Slot(variant_named(slot)),
        ("<", name) => Pattern::Rule(rule(name)),
        ("!", name) if !name.is_empty() => Pattern::Not(rule(name)),
        ("~", "") => Pattern::AnyWord,
        ("~", name) => Pattern::Sequence(vec![Pattern::Not(rule(name)), Pattern::AnyWord]),
        _ if token.starts_with(is_one_word_a_letter) => {
            Pattern::Sequence(token.chars().map(|letter| Pattern::Word(letter.into())).collect())
        }
        _ if token == "/" || !token.contains('/') => Pattern::Word(token.to_owned()),
        _ => {
            let (stem, endings) = token.split_once('/').unwrap_or_default();
            let endings = [""].into_iter().chain(endings.split_terminator('/'));
            either(endings.map(|end| Pattern::Word(format!("{stem}{end}"))))
        }
    }
}
