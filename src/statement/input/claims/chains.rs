//! Cuts a sentence's chains, like `1 ≤ l ≤ r ≤ n`, into single comparisons.

use super::facts::{Condition, Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::prose::{Chain, Phrase, Reference, Relation, Term};

impl SentenceReader<'_> {
    pub(super) fn all_of(&self, chains: &[Chain]) -> Option<Vec<Fact>> {
        let steps = chains.iter().flat_map(|chain| self.steps_of(chain));
        Some(steps.collect::<Option<Vec<_>>>()?.concat())
    }

    /// "t = 1 or 2", or two comparisons.
    pub(super) fn either_or(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let (first, others) = phrase.chains.split_first()?;
        let mut listed = first.clone();
        let is_alike = |other: &Chain| {
            (&other.groups[0], &other.relations) == (&first.groups[0], &first.relations)
        };
        listed.groups[1].extend(others.iter().flat_map(|other| other.groups[1].clone()));
        listed.groups[1].extend_from_slice(&phrase.values);
        let listed = self.listed_values(&listed).filter(|_| others.iter().all(is_alike));
        listed.or_else(|| if let [second] = others { self.either(first, second) } else { None })
    }

    pub(super) fn is_index(&self, term: &Term) -> bool {
        let (base, _) = term.split_offset();
        let is_letter = base.plain_name().is_some_and(|name| {
            let is_subscript = |each: &&Reference| {
                each.subscripts.iter().any(|subscript| subscript.plain_name() == Some(name))
            };
            ["i", "j"].contains(&name) || self.sentence.compared().any(|each| is_subscript(&each))
        });
        is_letter && self.names.resolve(&base, self.at).is_empty()
    }

    /// Like `1 ≤ i < j ≤ N`, which only says which items something is about.
    pub(super) fn is_about_indexes(&self, chain: &Chain) -> bool {
        let is_item =
            |term: &Term| term.references().iter().any(|each| !each.subscripts.is_empty());
        // `l_k ≤ j ≤ r_k` says which places a row covers.
        if let [first, middle, _] = &chain.groups[..]
            && first.iter().all(is_item)
            && middle.iter().all(|term| self.is_index(term))
        {
            return true;
        }
        // An item as the last bound, as in `1 ≤ j ≤ k_i`, still only counts.
        let bounded = if chain.groups.len() > 2 { chain.groups.len() - 1 } else { 2 };
        chain.terms().any(|term| self.is_index(term))
            && !chain.groups.iter().take(bounded).flatten().any(is_item)
    }

    /// The facts of each single comparison, which are `None` where that is not understood.
    pub(super) fn steps_of(&self, chain: &Chain) -> Vec<Option<Vec<Fact>>> {
        if self.is_about_indexes(chain) {
            return Vec::new();
        }
        if let Some(facts) = self.listed_values(chain).or_else(|| self.letter_range(chain)) {
            return vec![Some(facts)];
        }
        let has_dots = chain.terms().any(|term| *term == Term::Dots);
        // Each group with the relation that leads to it, less the groups that are only dots.
        let steps = chain.groups.iter().zip([&Relation::Equal].into_iter().chain(&chain.relations));
        let steps: Vec<_> = steps.filter(|(group, _)| group[..] != [Term::Dots]).collect();
        let mut pairs: Vec<_> = steps.windows(2).map(|pair| (pair[0].0, pair[1])).collect();
        // In `1 ≤ u ≠ v ≤ n`, both have both bounds.
        if let [(low, _), (first, above), (second, Relation::Unequal), high] = steps[..] {
            pairs.extend([(low, (second, above)), (first, high)]);
        }
        let mut facts = Vec::new();
        for (lefts, (rights, relation)) in pairs {
            for left in &Term::as_families(lefts) {
                for right in &Term::as_families(rights) {
                    facts.push(self.step(chain, [left, right], *relation, has_dots));
                }
            }
        }
        facts
    }

    /// `'0' ≤ s[i] ≤ '9'`
    fn letter_range(&self, chain: &Chain) -> Option<Vec<Fact>> {
        let terms: Vec<_> = chain.terms().collect();
        let [first @ (Term::Text(_) | Term::Number(_)), Term::Variable(text), last] = terms[..]
        else {
            return None;
        };
        let is_of_letter = matches!(first, Term::Text(_))
            || !text.subscripts.is_empty() && self.sentence.words.contains(" characters ");
        let (first, last) = first
            .spelling()
            .zip(last.spelling())
            .filter(|_| is_of_letter && last.reference().is_none())?;
        let is_of_all = text.subscripts.iter().all(|each| each.plain_name().is_some());
        (is_of_all && chain.relations == [Relation::AtMost; 2]).then_some(())?;
        let letters = first.parse::<char>().ok()?..=last.parse().ok().filter(char::is_ascii)?;
        let id = self.names.values(text, true, self.at).pop().filter(|id| self.is_text(*id))?;
        Some(vec![Fact::Letters(id, letters.collect())])
    }

    /// `t = 1, 2, 3`
    fn listed_values(&self, chain: &Chain) -> Option<Vec<Fact>> {
        let ([subject, values], [Relation::Equal]) = (&chain.groups[..], &chain.relations[..])
        else {
            return None;
        };
        let ([Term::Variable(subject)], [_, _, ..]) = (&subject[..], &values[..]) else {
            return None;
        };
        self.one_of(&self.names.values(subject, false, self.at), values)
    }

    fn either(&self, first: &Chain, second: &Chain) -> Option<Vec<Fact>> {
        let facts = |chain: &Chain| -> Option<Vec<Fact>> {
            let facts = chain.steps().map(|(pair, relation)| match (&pair[0][..], &pair[1][..]) {
                ([left], [right]) => self.step(chain, [left, right], *relation, false),
                _ => None,
            });
            Some(facts.collect::<Option<Vec<_>>>()?.concat())
        };
        let (first, second) = (facts(first)?, facts(second)?);
        let value = |facts: &[Fact]| match facts {
            [
                Fact::Compare(Condition {
                    left: Term::Quantity(id),
                    sign: Sign::Equal,
                    right: Term::Number(number),
                }),
            ] => Some((*id, *number)),
            _ => None,
        };
        Some(match (&first[..], &second[..], value(&first), value(&second)) {
            ([Fact::Distinct(a)], [Fact::Distinct(b)], ..) => {
                vec![Fact::Distinct([&a[..], b].concat())]
            }
            ([Fact::Compare(a)], [Fact::Compare(b)], ..) => {
                vec![Fact::Either(a.clone(), b.clone())]
            }
            (bounds, _, _, Some((id, number))) | (_, bounds, Some((id, number)), _) => {
                // Without the other value, the bounds would reject a sample and be dropped.
                [&[Fact::Also(id, number)], bounds].concat()
            }
            _ => return None,
        })
    }

    /// `(x, y) ≠ (0, 0)`
    pub(super) fn unequal_somewhere(&self, lefts: &[Term], rights: &[Term]) -> Option<Vec<Fact>> {
        let ([a, b], [c, d]) = (lefts, rights) else { return None };
        let unequal = |left, right| Chain::of_two(left, Relation::Unequal, right);
        self.either(&unequal(a, c), &unequal(b, d))
    }
}
