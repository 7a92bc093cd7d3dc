//! The rules of a `macro_rules!`, parsed.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::syntax::rust_parser::is_mark;

pub struct Rule {
    pub pattern: Vec<Piece>,
    pub template: Vec<Piece>,
}

pub enum Piece {
    Token(TokenTree),
    Group(Delimiter, Vec<Piece>),
    /// `$name:fragment` in a pattern. In a template it is `$name`, and the fragment is empty.
    Variable {
        name: String,
        fragment: String,
    },
    Repetition(Repetition),
}

/// `$(pieces) separator operator`
pub struct Repetition {
    pub pieces: Vec<Piece>,
    pub separator: Vec<TokenTree>,
    /// `*`, `+` or `?`.
    pub operator: char,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Pattern,
    Template,
}

/// `None` if the rules are malformed, or take a statement, whose end `syn` sees elsewhere.
pub fn parse(rules: &TokenStream) -> Option<Vec<Rule>> {
    let tokens: Vec<_> = rules.clone().into_iter().collect();
    let mut rules = Vec::new();
    for rule in tokens.split(|token| is_mark(token, ';')).filter(|rule| !rule.is_empty()) {
        let [TokenTree::Group(pattern), _, _, TokenTree::Group(template)] = rule else {
            return None;
        };
        rules.push(Rule {
            pattern: parse_pieces(pattern.stream(), Side::Pattern)?,
            template: parse_pieces(template.stream(), Side::Template)?,
        });
    }
    Some(rules)
}

fn parse_pieces(stream: TokenStream, side: Side) -> Option<Vec<Piece>> {
    let mut tokens = stream.into_iter();
    let mut pieces = Vec::new();
    while let Some(token) = tokens.next() {
        pieces.push(match token {
            _ if is_mark(&token, '$') => parse_after_dollar(&mut tokens, side)?,
            TokenTree::Group(group) => {
                Piece::Group(group.delimiter(), parse_pieces(group.stream(), side)?)
            }
            _ => Piece::Token(token),
        });
    }
    Some(pieces)
}

fn parse_after_dollar(tokens: &mut impl Iterator<Item = TokenTree>, side: Side) -> Option<Piece> {
    match tokens.next()? {
        TokenTree::Ident(name) => {
            let fragment = match side {
                Side::Pattern => tokens.nth(1)?.to_string(),
                Side::Template => String::new(),
            };
            (fragment != "stmt").then(|| Piece::Variable { name: name.to_string(), fragment })
        }
        TokenTree::Group(group) => {
            let pieces = parse_pieces(group.stream(), side)?;
            let mut separator = Vec::new();
            loop {
                let token = tokens.next()?;
                if let Some(operator) = "*+?".chars().find(|&mark| is_mark(&token, mark)) {
                    return Some(Piece::Repetition(Repetition { pieces, separator, operator }));
                }
                separator.push(token);
            }
        }
        _ => None,
    }
}

/// The names of the variables among the pieces, at any depth.
pub fn variables(pieces: &[Piece]) -> Vec<&str> {
    let mut names = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Token(_) => {}
            Piece::Variable { name, .. } => names.push(name.as_str()),
            Piece::Group(_, pieces) | Piece::Repetition(Repetition { pieces, .. }) => {
                names.extend(variables(pieces));
            }
        }
    }
    names
}
