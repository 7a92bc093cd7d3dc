//! Matches a macro call's arguments against a rule's pattern.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use super::Budget;
use super::rules::{Piece, Repetition, variables};
use crate::syntax::rust_parser::is_mark;

/// Each of these is one token to rustc, and several here.
const LONG_OPERATORS: [&str; 25] = [
    "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..",
];

pub enum Capture {
    Tokens(Vec<TokenTree>),
    /// One for each round of a repetition.
    Rounds(Vec<Capture>),
}

pub type Captures = HashMap<String, Capture>;

pub fn match_all(pattern: &[Piece], tokens: &[TokenTree], budget: &mut Budget) -> Option<Captures> {
    let mut captures = Captures::new();
    let rest = match_start(pattern, tokens, &mut captures, budget)?;
    rest.is_empty().then_some(captures)
}

/// Returns the tokens that are left.
fn match_start<'a>(
    pattern: &[Piece],
    mut tokens: &'a [TokenTree],
    captures: &mut Captures,
    budget: &mut Budget,
) -> Option<&'a [TokenTree]> {
    for piece in pattern {
        budget.spend(1)?;
        tokens = match piece {
            Piece::Token(wanted) => strip_start(tokens, std::slice::from_ref(wanted))?,
            Piece::Group(delimiter, pattern) => {
                let [TokenTree::Group(group), rest @ ..] = tokens else { return None };
                if group.delimiter() != *delimiter {
                    return None;
                }
                let inner: Vec<_> = group.stream().into_iter().collect();
                captures.extend(match_all(pattern, &inner, budget)?);
                rest
            }
            Piece::Variable { name, fragment } => {
                let length = fragment_length(fragment, tokens, budget)?;
                let (taken, rest) = tokens.split_at_checked(length)?;
                captures.insert(name.clone(), capture(fragment, taken));
                rest
            }
            Piece::Repetition(repetition) => match_rounds(repetition, tokens, captures, budget)?,
        };
    }
    Some(tokens)
}

fn match_rounds<'a>(
    repetition: &Repetition,
    mut tokens: &'a [TokenTree],
    captures: &mut Captures,
    budget: &mut Budget,
) -> Option<&'a [TokenTree]> {
    let mut rounds: Vec<Captures> = Vec::new();
    while repetition.operator != '?' || rounds.is_empty() {
        let separator = if rounds.is_empty() { &[] } else { &repetition.separator[..] };
        let Some(start) = strip_start(tokens, separator) else { break };
        let mut round = Captures::new();
        match match_start(&repetition.pieces, start, &mut round, budget) {
            Some(rest) if rest.len() < tokens.len() => tokens = rest,
            _ => break,
        }
        rounds.push(round);
    }
    if repetition.operator == '+' && rounds.is_empty() {
        return None;
    }
    for name in variables(&repetition.pieces) {
        let each = rounds.iter_mut().filter_map(|round| round.remove(name));
        captures.insert(name.to_owned(), Capture::Rounds(each.collect()));
    }
    Some(tokens)
}

fn strip_start<'a>(tokens: &'a [TokenTree], wanted: &[TokenTree]) -> Option<&'a [TokenTree]> {
    let (start, rest) = tokens.split_at_checked(wanted.len())?;
    let is_same = |(token, wanted): (&TokenTree, &TokenTree)| {
        !matches!(token, TokenTree::Group(_)) && token.to_string() == wanted.to_string()
    };
    start.iter().zip(wanted).all(is_same).then_some(rest)
}

/// As in rustc, a parsed fragment gets invisible brackets, so other macros see it as one token.
fn capture(fragment: &str, tokens: &[TokenTree]) -> Capture {
    if ["tt", "ident", "lifetime"].contains(&fragment) {
        return Capture::Tokens(tokens.to_vec());
    }
    let whole = Group::new(Delimiter::None, tokens.iter().cloned().collect());
    Capture::Tokens(vec![whole.into()])
}

/// How many of the tokens a fragment such as `ty` takes, if they start with one.
fn fragment_length(fragment: &str, tokens: &[TokenTree], budget: &mut Budget) -> Option<usize> {
    match fragment {
        "tt" => tokens.first().map(|_| token_length(tokens)),
        "ident" => matches!(tokens.first()?, TokenTree::Ident(word) if word != "_").then_some(1),
        "lifetime" => is_mark(tokens.first()?, '\'').then_some(2),
        _ => {
            budget.spend(tokens.len())?;
            let count_rest = |input: ParseStream| {
                skip_fragment(fragment, input)?;
                Ok(input.parse::<TokenStream>()?.into_iter().count())
            };
            tokens.len().checked_sub(count_rest.parse2(tokens.iter().cloned().collect()).ok()?)
        }
    }
}

fn skip_fragment(fragment: &str, input: ParseStream) -> syn::Result<()> {
    match fragment {
        "block" => input.parse::<syn::Block>().map(drop),
        "expr" | "expr_2021" => input.parse::<syn::Expr>().map(drop),
        "item" => input.parse::<syn::Item>().map(drop),
        "literal" => input.parse::<syn::Lit>().map(drop),
        "meta" => input.parse::<syn::Meta>().map(drop),
        "pat" => syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => syn::Pat::parse_single(input).map(drop),
        "path" => input.parse::<syn::TypePath>().map(drop),
        "ty" => input.parse::<syn::Type>().map(drop),
        "vis" => input.parse::<syn::Visibility>().map(drop),
        _ => Err(input.error("no such fragment")),
    }
}

/// How many of the tokens rustc counts as the first one.
fn token_length(tokens: &[TokenTree]) -> usize {
    let mut joined_marks = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(mark) = token else { break };
        joined_marks.push(mark.as_char());
        if mark.spacing() == Spacing::Alone {
            break;
        }
    }
    if joined_marks == "'" {
        return 2;
    }
    let operator = LONG_OPERATORS.iter().find(|operator| joined_marks.starts_with(**operator));
    operator.map_or(1, |operator| operator.len())
}
