//! Cuts a sentence's chains, like `1 ≤ l ≤ r ≤ n`, into single comparisons.

use super::clause::{Clause, Weight};
use super::facts::{Condition, Fact, Sign};
use crate::statement::prose::{Chain, Formula, Reference, Relation, Term, regex};

impl Clause<'_> {
    pub(super) fn take_comparisons(&mut self) {
        // "t = 1 means …" and "if t = 1, …" say what a value means.
        let explained = regex!(r" #\d+ (means|denotes|indicates|stands for|corresponds) ");
        while self.weight == Weight::Description && self.take(explained).is_some() {}
        while let Some(found) =
            self.take(regex!(r" (?:if|when|for|where|with) (?:all |each |every |any )?(#\d+) "))
        {
            let chain = self.chain(&found[1]);
            let explains = chain.relations.iter().all(|relation| *relation == Relation::Equal);
            if explains && self.weight == Weight::Constraint {
                self.has_failed |= self.sentence.chains().count() > 1;
            }
            if !explains && !found[0].starts_with(" if") && !found[0].starts_with(" when")
                || self.is_about_indexes(&chain)
            {
                let facts = self.facts_of(&chain);
                self.add_even_if_empty(facts);
            } else if !explains {
                self.has_failed |= self.weight == Weight::Constraint;
            }
        }
        // "t = 1 or 2"
        while let Some(found) = self.take(regex!(r" (#\d+) (?:, )?or (@\d+) ")) {
            let mut chain = self.chain(&found[1]);
            if let Some(last) = chain.groups.last_mut() {
                last.extend_from_slice(self.sentence.list(&found[2]));
            }
            self.add(self.listed_values(&chain));
        }
        while let Some(found) = self.take(regex!(r" (?:either )?(#\d+) (?:, )?or (#\d+) ")) {
            let facts = self.either(&self.chain(&found[1]), &self.chain(&found[2]));
            self.add(facts);
        }
        while let Some(found) = self.take(regex!(r" (#\d+) ")) {
            let facts = self.facts_of(&self.chain(&found[1]));
            self.add_even_if_empty(facts);
        }
    }

    fn add_even_if_empty(&mut self, facts: Option<Vec<Fact>>) {
        self.has_failed |= facts.is_none();
        self.facts.extend(facts.into_iter().flatten());
    }

    fn chain(&self, placeholder: &str) -> Chain {
        match self.sentence.formula(placeholder) {
            Some(Formula::Chain(chain)) => chain.clone(),
            _ => Chain::default(),
        }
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
    fn is_about_indexes(&self, chain: &Chain) -> bool {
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

    /// `None` if any part of the chain is not understood.
    fn facts_of(&mut self, chain: &Chain) -> Option<Vec<Fact>> {
        if self.is_about_indexes(chain) {
            return Some(Vec::new());
        }
        if let Some(facts) = self.listed_values(chain).or_else(|| self.letter_range(chain)) {
            return Some(facts);
        }
        let mut facts = Vec::new();
        let mut is_whole = true;
        let has_dots = chain.terms().any(|term| *term == Term::Dots);
        // Each group with the relation that leads to it, less the groups that are only dots.
        let steps = chain.groups.iter().zip([&Relation::Equal].into_iter().chain(&chain.relations));
        let steps: Vec<_> = steps.filter(|(group, _)| group[..] != [Term::Dots]).collect();
        for pair in steps.windows(2) {
            let [(lefts, _), (rights, relation)] = pair else { continue };
            let is_real = |term: &&Term| **term != Term::Dots;
            for left in lefts.iter().filter(is_real) {
                for right in rights.iter().filter(is_real) {
                    match self.step(chain, [left, right], **relation, has_dots) {
                        Some(found) => facts.extend(found),
                        None => is_whole = false,
                    }
                }
            }
        }
        // What is understood of a chain still bounds its values.
        if !is_whole {
            self.facts.extend(facts);
            return None;
        }
        Some(facts)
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
        let id = self.values_or_items(text).pop().filter(|id| self.is_text(*id))?;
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
        self.one_of(&self.values(subject), values)
    }

    fn either(&self, first: &Chain, second: &Chain) -> Option<Vec<Fact>> {
        if let ([a, these], [b, those]) = (&first.groups[..], &second.groups[..])
            && (a, &first.relations) == (b, &second.relations)
        {
            let groups = vec![a.clone(), [&these[..], those].concat()];
            if let Some(facts) = self.listed_values(&Chain { groups, ..first.clone() }) {
                return Some(facts);
            }
        }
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
