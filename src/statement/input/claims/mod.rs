//! What a statement's sentences say about the values of a layout.
//!
//! `chains` reads the formulas of a sentence, and the other rules its words, in the order that
//! `clause` gives. A sentence that has anything else that may restrict an input is not understood.

mod chains;
mod clause;
mod comparisons;
mod facts;
mod lists;
mod long_numbers;
mod names;
mod numbers;
mod texts;
mod vocabulary;

use std::collections::BTreeSet;

pub use facts::{Claims, Condition, Fact, GraphWord, Sign};

use super::layout::{Field, Layout, Part};
use super::observe::Observed;
use crate::statement::prose::{Prose, Section, Term, regex};
use clause::{Clause, Weight};
use facts::Claim;
use names::Names;

/// Sentences after so many facts are not read, and so stay unmet.
const MOST_CLAIMS: usize = 500;

pub fn read(prose: &Prose, layout: &Layout, observed: &mut Observed) -> Claims {
    names::mark_texts(prose, layout, observed);
    long_numbers::mark(prose, layout, observed);
    let names = Names::new(prose, layout, observed);
    let mut claims = Claims::default();
    for (at, sentence) in prose.sentences.iter().enumerate() {
        let Some(weight) = Weight::of(sentence, layout.is_leetcode) else { continue };
        if claims.claims.len() >= MOST_CLAIMS {
            claims.not_understood.extend((weight != Weight::Story).then_some(at));
            continue;
        }
        for (weight, words) in weight.clauses(&sentence.words) {
            let words = vocabulary::normalised(&words);
            let facts = Vec::new();
            let clause = Clause {
                names: &names,
                layout,
                seen: &observed.seen,
                sentence,
                at,
                weight,
                words,
                facts,
                has_failed: false,
            };
            clause.add_to(&mut claims);
        }
    }
    claims.claims.extend(implied_claims(prose, &names, &claims.claims));
    claims.length_names = names.length_names();
    claims
}

/// What a statement leaves unsaid, because its samples or the `stated` claims show it.
fn implied_claims(prose: &Prose, names: &Names, stated: &[Claim]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for text in names.layout.fields().filter(|field| names.is_text(field.id)) {
        let mut facts = vec![
            implied_length(text, prose, names, stated),
            implied_letters(text, prose, names, stated),
        ];
        if names.observed.seen[text.id].is_long_number {
            facts.push(Some(Fact::Letters(text.id, ('0'..='9').collect())));
            facts.push(Some(Fact::Unpadded(text.id)));
        }
        let claim = |fact| Claim { fact, sentence: text.sentence, is_tentative: true };
        claims.extend(facts.into_iter().flatten().map(claim));
    }
    claims.extend(most_tests(names, stated));
    // It takes effect only on n − 1 edges, which are a tree whether or not a rule has read so.
    claims.push(Claim { fact: Fact::Graph(GraphWord::Tree), sentence: 0, is_tentative: true });
    claims
}

/// With no bound of their own, there are at most as many tests as a sum over them allows.
fn most_tests(names: &Names, stated: &[Claim]) -> Vec<Claim> {
    let [Part::Row(first_line), Part::List(_)] = names.layout.root.children() else {
        return Vec::new();
    };
    let [Part::Value(count)] = &first_line[..] else { return Vec::new() };
    let tests = Term::Quantity(count.id);
    let is_bound = |claim: &Claim| matches!(&claim.fact, Fact::Compare(each) if each.left == tests);
    let limit = stated.iter().find_map(|claim| match &claim.fact {
        Fact::Total(_, limit @ Term::Number(_)) => Some(limit.clone()),
        _ => None,
    });
    let Some(limit) = limit.filter(|_| !stated.iter().any(is_bound)) else { return Vec::new() };
    let facts = [
        Fact::compare(Term::Number(1), Sign::AtMost, tests.clone()),
        Fact::compare(tests, Sign::AtMost, limit),
    ];
    facts.map(|fact| Claim { fact, sentence: count.sentence, is_tentative: true }).into()
}

/// "n, the number of stones" is the length of the string of stones that follows.
fn implied_length(text: &Field, prose: &Prose, names: &Names, stated: &[Claim]) -> Option<Fact> {
    let (layout, seen) = (names.layout, &names.observed.seen);
    let left = Term::Quantity(text.id - 1);
    let is_bounded = |claim: &Claim| match &claim.fact {
        Fact::Compare(each) => each.left == left || each.right == left && each.sign == Sign::Equal,
        _ => false,
    };
    let span = seen[text.id - 1].span.filter(|(_, longest)| *longest > 1)?;
    let is_its_length = |field: &&Field| {
        let words = prose.sentences.get(field.sentence).map_or("", |sentence| &sentence.words);
        field.id < text.id
            && layout.quantities[text.id].scope.starts_with(&layout.quantities[field.id].scope)
            && seen[field.id].span == Some(span)
            && regex!(" (length|number of|size|width) ").is_match(words)
    };
    let count = layout.fields().filter(is_its_length).last()?;
    let right = Term::Quantity(count.id);
    (!stated.iter().any(is_bounded)).then(|| Fact::compare(left.clone(), Sign::Equal, right))
}

/// The samples' letters are all there are if the input's section explains each of them.
fn implied_letters(text: &Field, prose: &Prose, names: &Names, stated: &[Claim]) -> Option<Fact> {
    let seen = &names.observed.seen[text.id].letters;
    let is_enough = |claim: &Claim| match &claim.fact {
        Fact::Letters(id, letters) => *id == text.id && letters.is_superset(seen),
        _ => false,
    };
    let mut explained = BTreeSet::new();
    for (_, sentence) in prose.section(Section::Input) {
        for term in sentence.terms_in(&sentence.words) {
            if let Term::Text(letter) = term {
                explained.extend(letter.parse::<char>());
            }
        }
    }
    (explained.is_superset(seen) && !stated.iter().any(is_enough))
        .then(|| Fact::Letters(text.id, seen.clone()))
}
