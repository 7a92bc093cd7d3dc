//! Parses the rules of a `macro_rules!`, matches a call against one, and fills in its template.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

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

/// Stops a macro that grows without end.
pub struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, tokens: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(tokens);
        (self.0 > 0).then_some(())
    }
}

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

/// What each variable stands for in the present round of each repetition.
type Variables<'a> = HashMap<&'a str, &'a Capture>;

/// `own_crate` takes the place of `$crate`.
pub fn transcribe(
    template: &[Piece],
    captures: &Captures,
    own_crate: &str,
    budget: &mut Budget,
) -> Option<TokenStream> {
    let own_crate = Capture::Tokens(vec![Ident::new(own_crate, Span::call_site()).into()]);
    let mut values: Variables = captures.iter().map(|(name, value)| (&**name, value)).collect();
    values.insert("crate", &own_crate);
    fill(template, &values, budget)
}

fn fill(template: &[Piece], values: &Variables, budget: &mut Budget) -> Option<TokenStream> {
    let mut out: Vec<TokenTree> = Vec::new();
    for piece in template {
        budget.spend(1)?;
        match piece {
            Piece::Token(token) => out.push(token.clone()),
            Piece::Group(delimiter, inner) => {
                out.push(Group::new(*delimiter, fill(inner, values, budget)?).into());
            }
            Piece::Variable { name, .. } => {
                let Capture::Tokens(tokens) = values.get(name.as_str())? else { return None };
                budget.spend(tokens.iter().map(size).sum())?;
                out.extend(tokens.iter().cloned());
            }
            Piece::Repetition(repetition) => out.extend(fill_rounds(repetition, values, budget)?),
        }
    }
    Some(out.into_iter().collect())
}

fn fill_rounds(
    repetition: &Repetition,
    values: &Variables,
    budget: &mut Budget,
) -> Option<Vec<TokenTree>> {
    let mut repeating = Vec::new();
    for name in variables(&repetition.pieces) {
        if let Capture::Rounds(rounds) = values.get(name)? {
            repeating.push((name, rounds));
        }
    }
    let (_, first_rounds) = repeating.first()?;
    let mut out = Vec::new();
    for round in 0..first_rounds.len() {
        let mut values = values.clone();
        for (name, rounds) in &repeating {
            values.insert(name, rounds.get(round)?);
        }
        if round > 0 {
            out.extend(repetition.separator.iter().cloned());
        }
        out.extend(fill(&repetition.pieces, &values, budget)?);
    }
    Some(out)
}

fn size(token: &TokenTree) -> usize {
    match token {
        TokenTree::Group(group) => 1 + group.stream().into_iter().map(|t| size(&t)).sum::<usize>(),
        _ => 1,
    }
}
