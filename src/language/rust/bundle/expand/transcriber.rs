//! Fills a rule's template with what its pattern captured.

use std::collections::HashMap;

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};

use super::Budget;
use super::matcher::{Capture, Captures};
use super::rules::{Piece, Repetition, variables};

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
